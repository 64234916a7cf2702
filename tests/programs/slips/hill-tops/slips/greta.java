import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int rows = sc.nextInt();
        int cols = sc.nextInt();
        int[][] a = new int[rows][cols];
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++)
                a[r][c] = sc.nextInt();
        int[] dr = {-1, 1, 0, 0};
        int[] dc = {0, 0, -1, 1};
        int tops = 0;
        int sum = 0;
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < cols; c++) {
                boolean top = true;
                for (int d = 0; d < 4; d++) {
                    int nr = r + dr[d];
                    int nc = c + dc[d];
                    if (nr < 0 || nr >= rows || nc < 0 || nc >= cols)
                        break;
                    if (a[nr][nc] >= a[r][c])
                        top = false;
                }
                if (top) {
                    tops++;
                    sum += a[r][c];
                }
                System.out.print(top ? "^" : ".");
            }
            System.out.println();
        }
        System.out.println("Tops: " + tops + " Sum: " + sum);
    }
}
