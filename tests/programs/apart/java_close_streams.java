import java.io.*;
import java.util.*;
class Main {
    public static void main(String[] a) throws IOException {
        int n = new Scanner(System.in).nextInt();
        System.out.println(n);
        if (n < 5) return;
        System.out.println(System.in.markSupported() + " " + System.in.available() + " " + System.in.getClass().getName() + " " + System.out.getClass().getName());
        System.in.close();
        try { System.out.println(System.in.read()); } catch (IOException e) { System.out.println(e.getMessage()); }
        System.err.close();
        System.out.close();
        System.out.println("lost");
        if (n % 2 == 0 && System.out.checkError()) System.exit(3);
    }
}
