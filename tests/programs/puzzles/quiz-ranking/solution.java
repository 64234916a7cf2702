import java.io.*;
import java.util.*;

public class solution {
    static class Player implements Comparable<Player> {
        String name;
        int points, seconds;

        public int compareTo(Player other) {
            if (points != other.points) return other.points - points;
            if (seconds != other.seconds) return seconds - other.seconds;
            return name.compareTo(other.name);
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        int n = Integer.parseInt(in.readLine().trim());
        Player[] p = new Player[n];
        for (int i = 0; i < n; i++) {
            String[] parts = in.readLine().split(" ");
            p[i] = new Player();
            p[i].name = parts[0];
            p[i].points = Integer.parseInt(parts[1]);
            p[i].seconds = Integer.parseInt(parts[2]);
        }
        Arrays.sort(p);
        StringBuilder out = new StringBuilder();
        int place = 1;
        for (int i = 0; i < n; i++) {
            if (i > 0 && (p[i].points != p[i - 1].points || p[i].seconds != p[i - 1].seconds)) {
                place = i + 1;
            }
            out.append(place).append(' ').append(p[i].name).append('\n');
        }
        System.out.print(out);
    }
}
