import java.io.*;
import java.util.*;
class Main {
    public static void main(String[] a) {
        int n = new Scanner(System.in).nextInt();
        System.out.println(n);
        if (n < 5) return;
        PrintWriter out = new PrintWriter(System.out);
        for (int i = 0; i < (n - 4) * 900; i++) out.println(i);
        try { if (n % 2 == 0) System.exit(0); }
        finally { if (n % 4 != 1) out.close(); }
    }
}
