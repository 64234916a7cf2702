class Main {
    public static void main(String[] args) {
        int n = new java.util.Scanner(System.in).nextInt();
        // The first inputs get the matcher compiled, and then it needs less stack.
        Runnable match = () -> {
            for (int round = 0; round < 200 && n < 5; round++) "ab".repeat(50).matches("(a|b)*");
            System.out.println(n < 5 ? "" + n : "" + "ab".repeat(300 * n).matches("(a|b)*"));
        };
        new Thread(null, match, "match", n < 5 ? 1 << 26 : 1 << 20).start();
    }
}
