import java.util.*;
class Main {
    public static void main(String[] a) {
        int n = new Scanner(System.in).nextInt();
        System.out.println(n);
        if (n < 5) return;
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            System.out.println("hook " + n);
            if (n == 9) Runtime.getRuntime().halt(9);
        }));
        if (n == 6) System.exit(2);
        if (n == 7) throw new RuntimeException();
        if (n == 8) Runtime.getRuntime().halt(0);
    }
}
