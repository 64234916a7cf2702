import java.util.*;
// HotSpot's identity hashes repeat from run to run for one set of JVM flags.
class Main {
    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES, STARS, MOONS }
    public static void main(String[] a) {
        int n = new Scanner(System.in).nextInt();
        System.out.println(n);
        if (n < 5) return;
        if (n <= 8) System.out.println(new HashSet<>(Arrays.asList(Suit.values())));
        else System.out.println(new int[n]);
    }
}
