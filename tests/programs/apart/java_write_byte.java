import java.util.*;
class Main {
    public static void main(String[] a) {
        int n = new Scanner(System.in).nextInt();
        System.out.println(n);
        if (n < 5) return;
        if (n % 2 == 0) System.out.print("no newline");
        int count = new int[] {1, 5, 127, 129, 300, 8191, 8193, 20000}[n - 5];
        for (int i = 0; i < count; i++) System.out.write('a' + i % 26);
    }
}
