import java.util.*;
import java.io.*;
import java.math.*;

/**
 * Auto-generated code below aims at helping you parse
 * the standard input according to the problem statement.
 **/
class Solution {

    public static void main(String args[]) {
        Scanner in = new Scanner(System.in);
        int nbTiles = in.nextInt();
        HashMap<Character, Integer> values = new HashMap<>();
        for (int i = 0; i < nbTiles; i++) {
            String character = in.next();
            values.put(character.charAt(0), in.nextInt());
        }
        int width = in.nextInt();
        int height = in.nextInt();
        if (in.hasNextLine()) {
            in.nextLine();
        }
        char[][][] g = new char[3][height][];
        for (int k = 0; k < 3; k++)
            for (int i = 0; i < height; i++) g[k][i] = in.nextLine().toCharArray();
        in.close();

        TreeMap<String, Integer> words = new TreeMap<>();
        int played = 0;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                if (g[1][y][x] == g[2][y][x]) continue;
                played++;
                for (int dx = 0; dx < 2; dx++) {
                    int dy = 1 - dx, a = x, b = y, sum = 0, mult = 1;
                    while (a >= dx && b >= dy && g[2][b - dy][a - dx] != '.') { a -= dx; b -= dy; }
                    String word = "";
                    for (; a < width && b < height && g[2][b][a] != '.'; a += dx, b += dy) {
                        int v = values.get(g[2][b][a]);
                        if (g[1][b][a] == '.') {
                            switch (g[0][b][a]) {
                                case 'l': v *= 2; break;
                                case 'L': v *= 3; break;
                                case 'w': mult *= 2; break;
                                case 'W': mult *= 3; break;
                            }
                        }
                        sum += v;
                        word += g[2][b][a];
                    }
                    if (word.length() > 1) words.put(word, sum * mult);
                }
            }
        }
        System.err.println("played " + played);
        int total = 0;
        for (String w : words.keySet()) {
            System.out.println(w + " " + words.get(w));
            total += words.get(w);
        }
        if (played == 7) {
            System.out.println("Bonus 50");
            total += 50;
        }
        System.out.println("Total " + total);
    }
}
