import java.util.*;

class Main {
    static String money(long cents) {
        long whole = cents / 100;
        long rest = cents % 100;
        if (rest <= 10) {
            return whole + ".0" + rest;
        }
        return whole + "." + rest;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int people = Integer.parseInt(in.nextLine());
        long all = 0;
        for (int p = 1; p <= people; p++) {
            String[] f = in.nextLine().split(" ");
            int hours = Integer.parseInt(f[1]);
            long rate = Math.round(Double.parseDouble(f[2]) * 100);
            long pay = 0;
            for (int h = 1; h <= hours; h++) {
                pay += h > 40 ? rate * 3 / 2 : rate;
            }
            long tax = pay > 30000 ? (pay - 30000) / 5 : 0;
            all += pay - tax;
            System.out.println(f[0] + ": gross " + money(pay) + " tax " + money(tax) + " net " + money(pay - tax));
        }
        System.out.println("Total net: " + money(all));
    }
}
