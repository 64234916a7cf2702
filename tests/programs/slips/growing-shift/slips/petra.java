import java.util.Scanner;

class Main {
    static char rotate(char c, int by) {
        if (Character.isUpperCase(c)) {
            return (char) ('A' + (c - 'A' + by) % 26);
        }
        if (Character.isLetterOrDigit(c)) {
            return (char) ('a' + (c - 'a' + by) % 26);
        }
        return c;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int k = Integer.parseInt(input.nextLine());
        String[] words = input.nextLine().split(" ");
        int changed = 0;
        for (int w = 0; w < words.length; w++) {
            char[] letters = words[w].toCharArray();
            for (int j = 0; j < letters.length; j++) {
                char r = rotate(letters[j], k + w);
                if (r != letters[j]) {
                    changed++;
                }
                letters[j] = r;
            }
            words[w] = new String(letters);
        }
        System.out.println(String.join(" ", words));
        System.out.println("Changed: " + changed);
    }
}
