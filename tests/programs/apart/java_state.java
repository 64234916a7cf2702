import java.util.*;

class Main {
    static int runs;
    enum Counter { ONE; int value; }

    static int depth(int left) { return left == 0 ? 0 : 1 + depth(left - 1); }

    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        System.out.println(n);
        if (n < 5) return;
        System.out.println(++runs + " " + ++Counter.ONE.value + " " + 1 / (n - 7));
        Runnable late = () -> {
            System.out.println(depth(30000));
            try { System.exit(0); } finally { System.out.println("after the exit"); }
        };
        new Thread(null, late, "late", 1 << 26).start();
    }
}
