import java.io.*;
import java.util.*;

class Main {
    static BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    static PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    static StringTokenizer st;
    static int[] val = new int[65536];
    static List<String> res = new ArrayList<>();
    static int total;

    static String next() throws IOException {
        while (st == null || !st.hasMoreTokens()) st = new StringTokenizer(br.readLine());
        return st.nextToken();
    }

    public static void main(String[] args) throws IOException {
        for (int n = Integer.parseInt(next()); n > 0; n--) val[next().charAt(0)] = Integer.parseInt(next());
        int w = Integer.parseInt(next()), h = Integer.parseInt(next()), cnt = 0;
        char[][] g = new char[3][32 * 32];
        for (char[] b : g) {
            Arrays.fill(b, '.');
            for (int i = 1; i <= h; i++) next().getChars(0, w, b, i * 32 + 1);
        }
        for (int i = 32; i < 32 * 31; i++) {
            if (g[1][i] != g[2][i]) cnt++;
            for (int d : new int[] {1, 32}) {
                if (g[2][i] == '.' || g[2][i - d] != '.' || g[2][i + d] == '.') continue;
                StringBuilder sb = new StringBuilder();
                int s = 0, m = 1;
                boolean any = false;
                for (int j = i; g[2][j] != '.'; j += d) {
                    char p = g[1][j] == '.' ? g[0][j] : '.';
                    any |= g[1][j] == '.';
                    s += val[g[2][j]] * (p == 'l' ? 2 : p == 'L' ? 3 : 1);
                    m *= p == 'w' ? 2 : p == 'W' ? 3 : 1;
                    sb.append(g[2][j]);
                }
                if (any) { res.add(sb + " " + s * m); total += s * m; }
            }
        }
        Collections.sort(res);
        for (String r : res) out.println(r);
        if (cnt == 7) { out.println("Bonus 50"); total += 50; }
        out.println("Total " + total);
        out.close();
    }
}
