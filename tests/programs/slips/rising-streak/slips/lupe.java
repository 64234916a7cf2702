import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        ArrayList<Integer> list = new ArrayList<>();
        for (int i = 0; i < n; i++)
            list.add(in.nextInt());
        int[] run = new int[n];
        Arrays.fill(run, 1);
        for (int i = n - 2; i > 0; i--) {
            if (list.get(i) < list.get(i + 1))
                run[i] = run[i + 1] + 1;
        }
        int pos = 0;
        for (int i = 1; i < n; i++) {
            if (run[i] > run[pos])
                pos = i;
        }
        int first = list.get(pos);
        int last = list.get(pos + run[pos] - 1);
        System.out.printf("%d %d %d%n", run[pos], pos + 1, last - first);
    }
}
