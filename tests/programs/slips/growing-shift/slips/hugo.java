import java.io.*;

class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int shift = Integer.parseInt(br.readLine());
        String text = br.readLine();
        String abc = "abcdefghijklmnopqrstuvwxyz";
        String coded = "";
        int count = 0;
        for (int i = 0; i < text.length(); i++) {
            char ch = text.charAt(i);
            int pos = abc.indexOf(Character.toLowerCase(ch));
            if (pos == -1) {
                coded += ch;
                if (ch == ' ')
                    shift++;
            } else {
                char next = abc.charAt((pos + shift) % 26);
                if (Character.isUpperCase(ch))
                    Character.toUpperCase(next);
                if (next != ch)
                    count++;
                coded += next;
            }
        }
        System.out.println(coded);
        System.out.println("Changed: " + count);
    }
}
