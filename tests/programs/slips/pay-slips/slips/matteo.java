import java.util.Locale;
import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Locale.setDefault(Locale.US);
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        double totalNet = 0;
        for (int i = 0; i < n; i++) {
            String name = sc.next();
            int hours = sc.nextInt();
            double rate = sc.nextDouble();
            int overtime = 0;
            if (hours > 40) {
                overtime = hours - 40;
            }
            double gross = hours * rate + overtime * rate * 1.5;
            double taxable = Math.max(gross - 300, 0);
            double tax = taxable * 0.20;
            double net = gross - tax;
            totalNet += net;
            System.out.printf("%s: gross %.2f tax %.2f net %.2f%n", name, gross, tax, net);
        }
        System.out.printf("Total net: %.2f%n", totalNet);
    }
}
