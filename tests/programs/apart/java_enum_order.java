import java.util.*;

class Main {
    enum Letter { A, B, C, D, E, F, G, H }

    public static void main(String[] args) {
        int n = new Scanner(System.in).nextInt();
        System.out.println(n < 6 ? n : new HashSet<>(Arrays.asList(Letter.values())));
    }
}
