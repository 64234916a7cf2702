import java.util.*;

class Main {
    static int[][] map;

    static int get(int i, int j) {
        if (i < 0 || j < 0 || i >= map.length || j >= map[0].length)
            return 0;
        return map[i][j];
    }

    public static void main(String[] args) {
        Scanner s = new Scanner(System.in);
        int n = s.nextInt();
        int m = s.nextInt();
        map = new int[n][m];
        for (int i = 0; i < n; i++)
            for (int j = 0; j < m; j++)
                map[i][j] = s.nextInt();
        int howMany = 0;
        int heights = 0;
        for (int i = 0; i < n; i++) {
            StringBuilder line = new StringBuilder();
            for (int j = 0; j < m; j++) {
                int v = map[i][j];
                if (v > get(i - 1, j) && v > get(i + 1, j) && v > get(i, j - 1) && v > get(i, j + 1)) {
                    line.append('^');
                    howMany++;
                    heights += v;
                } else {
                    line.append('.');
                }
            }
            System.out.println(line);
        }
        System.out.printf("Tops: %d Sum: %d%n", howMany, heights);
    }
}
