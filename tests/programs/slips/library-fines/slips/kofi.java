import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        Map<String, Integer> books = new HashMap<>();
        Map<String, Integer> fines = new TreeMap<>();
        for (int i = 0; i < n; i++) {
            String name = sc.next();
            int late = Math.max(0, sc.nextInt() - 14);
            int fine = Math.min(50, late * 3);
            books.put(name, books.getOrDefault(name, 0) + 1);
            fines.put(name, fines.getOrDefault(name, 0) + fine);
        }
        for (String name : books.keySet()) {
            System.out.println(name + " " + books.get(name) + " " + fines.get(name));
        }
        String most = "-";
        int max = 0;
        for (String name : fines.keySet()) {
            if (fines.get(name) > max) {
                max = fines.get(name);
                most = name;
            }
        }
        System.out.println("Most: " + most);
    }
}
