using System;
using System.Linq;
using System.Collections.Generic;

class Solution
{
    record Cell(char Premium, bool IsNew, char Face);

    static void Main(string[] args)
    {
        var value = Enumerable.Range(0, int.Parse(Console.ReadLine())).Select(_ => Console.ReadLine()).ToDictionary(l => l[0], l => int.Parse(l[2..]));
        int[] size = Console.ReadLine().Split(' ').Select(int.Parse).ToArray();
        int w = size[0], h = size[1];
        var rows = Enumerable.Range(0, 3 * h).Select(_ => Console.ReadLine()).ToList();
        Cell At(int y, int x) => y == h || x == w ? new('.', false, '.') : new(rows[y][x], rows[h + y][x] != rows[2 * h + y][x], rows[2 * h + y][x]);
        var across = from y in Enumerable.Range(0, h) from x in Enumerable.Range(0, w + 1) select At(y, x);
        var down = from x in Enumerable.Range(0, w) from y in Enumerable.Range(0, h + 1) select At(y, x);
        SortedDictionary<string, int> words = new(StringComparer.Ordinal);
        List<Cell> run = [];
        foreach (var cell in across.Concat(down))
        {
            if (cell.Face != '.') { run.Add(cell); continue; }
            int Times(Cell c, string kinds) => c.IsNew ? kinds.IndexOf(c.Premium) + 2 : 1;
            if (run.Count > 1 && run.Any(c => c.IsNew))
                words[string.Concat(run.Select(c => c.Face))] = run.Aggregate(run.Sum(c => value[c.Face] * Times(c, "lL")), (s, c) => s * Times(c, "wW"));
            run.Clear();
        }
        foreach (var (word, score) in words) Console.WriteLine($"{word} {score}");
        Console.WriteLine(across.Count(c => c.IsNew) == 7 ? $"Bonus 50\nTotal {words.Values.Sum() + 50}" : $"Total {words.Values.Sum()}");
    }
}
