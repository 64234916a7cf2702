import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner kb = new Scanner(System.in);
        int records = kb.nextInt();
        String[] who = new String[records];
        int[] count = new int[records];
        int[] owes = new int[records];
        int used = 0;
        for (int r = 0; r < records; r++) {
            String name = kb.next();
            int days = kb.nextInt();
            int index = used;
            for (int k = 0; k < used; k++) {
                if (who[k] == name)
                    index = k;
            }
            if (index == used) {
                who[used] = name;
                used++;
            }
            count[index]++;
            if (days > 14)
                owes[index] += Math.min(3 * (days - 14), 50);
        }
        int top = 0;
        for (int k = 0; k < used; k++) {
            System.out.println(who[k] + " " + count[k] + " " + owes[k]);
            if (owes[k] > owes[top])
                top = k;
            else if (owes[k] == owes[top] && who[k].compareTo(who[top]) < 0)
                top = k;
        }
        if (owes[top] == 0)
            System.out.println("Most: -");
        else
            System.out.println("Most: " + who[top]);
    }
}
