import java.util.*;

class Base { static int runs; }

// It has no initialiser, and names the field through a subclass.
class Main extends Base {
    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        System.out.println(n);
        if (n >= 5) System.out.println(++Main.runs);
    }
}
