import java.io.*;
import java.util.*;
import java.util.stream.*;

class Solution {
    record Cell(char tile, int value, boolean fresh, char premium) {
        int factor(String kinds) { return fresh ? kinds.indexOf(premium) + 2 : 1; }
    }

    record Word(String text, int score) {
        static Word of(List<Cell> run) {
            return new Word(
                run.stream().map(c -> String.valueOf(c.tile())).collect(Collectors.joining()),
                run.stream().mapToInt(c -> c.value() * c.factor("lL")).sum()
                    * run.stream().mapToInt(c -> c.factor("wW")).reduce(1, (a, b) -> a * b));
        }
    }

    static Stream<List<Cell>> runs(List<Cell> line) {
        return IntStream.range(0, line.size())
            .filter(i -> i == 0 || line.get(i - 1).tile() == '.')
            .mapToObj(i -> line.stream().skip(i).takeWhile(c -> c.tile() != '.').toList());
    }

    public static void main(String[] args) {
        var lines = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
        int n = Integer.parseInt(lines.get(0));
        var values = lines.subList(1, n + 1).stream()
            .collect(Collectors.toMap(l -> l.charAt(0), l -> Integer.parseInt(l.substring(2))));
        int[] size = Arrays.stream(lines.get(n + 1).split(" ")).mapToInt(Integer::parseInt).toArray();
        int w = size[0], h = size[1];
        var rows = IntStream.range(n + 2, n + 2 + h).mapToObj(y -> IntStream.range(0, w).mapToObj(x -> {
            char t = lines.get(y + 2 * h).charAt(x);
            return new Cell(t, values.getOrDefault(t, 0), t != lines.get(y + h).charAt(x), lines.get(y).charAt(x));
        }).toList()).toList();
        var columns = IntStream.range(0, w).mapToObj(x -> rows.stream().map(r -> r.get(x)).toList());
        var words = Stream.concat(rows.stream(), columns)
            .flatMap(Solution::runs)
            .filter(r -> r.size() > 1 && r.stream().anyMatch(Cell::fresh))
            .map(Word::of)
            .sorted(Comparator.comparing(Word::text))
            .collect(Collectors.toCollection(ArrayList::new));
        if (rows.stream().flatMap(List::stream).filter(Cell::fresh).count() == 7) words.add(new Word("Bonus", 50));
        words.add(new Word("Total", words.stream().mapToInt(Word::score).sum()));
        words.stream().map(x -> String.format("%s %d", x.text(), x.score())).forEach(System.out::println);
    }
}
