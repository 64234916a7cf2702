package school.week3;

import java.util.*;

public class Solution {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int[] value = new int[128];
        for (int n = in.nextInt(); n > 0; n--) value[in.next().charAt(0)] = in.nextInt();
        int w = in.nextInt(), h = in.nextInt(), played = 0, total = 0;
        String[] boards = {"", "", ""};
        for (int i = 0; i < 3 * h; i++) boards[i / h] += in.next() + ".";
        String before = boards[1], after = boards[2];
        TreeMap<String, Integer> words = new TreeMap<>();
        for (int cell = 0; cell < after.length(); cell++) {
            if (before.charAt(cell) == after.charAt(cell)) continue;
            played++;
            for (int step : new int[] {1, w + 1}) {
                int at = cell, sum = 0, factor = 1;
                while (at >= step && after.charAt(at - step) != '.') at -= step;
                String word = "";
                for (; at < after.length() && after.charAt(at) != '.'; at += step) {
                    int kind = before.charAt(at) == '.' ? ".lLwW".indexOf(boards[0].charAt(at)) : 0;
                    word += after.charAt(at);
                    sum += value[after.charAt(at)] * (kind < 3 ? kind + 1 : 1);
                    factor *= kind < 3 ? 1 : kind - 1;
                }
                if (word.length() > 1 && words.put(word, sum * factor) == null) total += sum * factor;
            }
        }
        words.forEach((word, score) -> System.out.println(word + " " + score));
        System.out.println(played == 7 ? "Bonus 50\nTotal " + (total + 50) : "Total " + total);
    }
}
