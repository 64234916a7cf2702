import java.util.*;
class Main {
    public static void main(String[] a) {
        int n = new Scanner(System.in).nextInt();
        System.out.println(n);
        if (n < 5) return;
        System.out.println(System.getProperty("seen") + " " + Integer.getInteger("count", 0) + " " + System.getProperty("line.separator").length());
        System.setProperty("seen", "yes");
        System.getProperties().put("count", "" + n);
        System.setProperty("line.separator", "\r\n");
    }
}
