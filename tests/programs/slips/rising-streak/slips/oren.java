import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        int[] temp = new int[n];
        for (int i = 0; i < n; i++) {
            temp[i] = sc.nextInt();
        }
        int bestLength = 0;
        int bestStart = 0;
        int start = 0;
        while (start < n) {
            int stop = start;
            while (stop + 1 < n && temp[stop + 1] > temp[stop]) {
                stop++;
            }
            int length = stop - start + 1;
            if (length >= bestLength) {
                bestLength = length;
                bestStart = start;
            }
            start = stop + 1;
        }
        int rise = temp[bestStart + bestLength - 1] - temp[bestStart];
        System.out.println(bestLength + " " + (bestStart + 1) + " " + rise);
    }
}
