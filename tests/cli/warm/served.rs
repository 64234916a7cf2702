//! Which programs a host serves, and which it leaves to a fresh process.

use super::{GRADE, warm_cases};
use crate::support::{TestDir, needs};

/// Each program echoes its input, and from case 3 on it also runs the line beside its name. Gives
/// the names of those that were served warm on case 4.
fn served_among(file: &str, frame: &str, lines: &[(&str, &str)]) -> Vec<String> {
    let dir = TestDir::with_echo_cases(4);
    for (name, line) in lines {
        dir.write(&format!("class/{name}/{file}"), frame.replace("LINE", line));
    }
    let ran = dir.run(&format!("{GRADE} -j 1 --time-limit 10"), 0);
    let names = lines.iter().map(|(name, _)| name.to_string());
    names
        .filter(|name| warm_cases(&ran, name).contains(&"4".into()))
        .collect()
}

#[test]
#[ignore = "slow"]
fn a_python_program_that_could_depend_on_addresses_or_see_its_host_runs_cold() {
    needs!("python3");
    let lines = [
        ("values", "list({(n, 1), 'a'}); sorted(n, key=lambda c: c)"),
        (
            "usual",
            "import heapq, math; from itertools import *; it = iter(n); heapq.heapify([\
                   (math.inf + n.count(next(it)), p) for p in set(product(n, n))])",
        ),
        ("no-set", "class P: pass\n    id = [P() in {1, 2}]"),
        ("objects", "class P: pass\n    list({P(), P()})"),
        ("bare", "list(set(object() for _ in n))"),
        ("functions", "def f(): pass\n    list({f, len})"),
        ("iterators", "list({map(int, c) for c in n})"),
        ("nan", "list({float('nan') for c in n})"),
        (
            "made-nan",
            "inf = float('inf'); list({inf - inf for c in n})",
        ),
        ("folded-nan", "list({1e999 * 0, 1})"),
        ("errors", "list({ValueError(c) for c in n})"),
        ("mapped", "list(set(map(ValueError, n)))"),
        (
            "partial",
            "import functools; list({functools.partial(max, c) for c in n})",
        ),
        (
            "count",
            "from itertools import count as up; list({up(1), up(2)})",
        ),
        ("matches", "import re; list(set(re.finditer('.', n)))"),
        ("methods", "a = [].pop; b = a; list({b, 1})"),
        ("generators", "def g(): yield 1\n    list({g(), g()})"),
        ("views", "class P: pass\n    list({P(): 1}.keys() - [])"),
        ("id", "sorted([[], []], key=id)"),
        ("finalizer", "class P:\n        def __del__(self): pass"),
        ("command", "open('/proc/self/cmdline').read()"),
        ("clock", "from time import process_time"),
    ];
    let frame = "n = input()\nif n > '2':\n    LINE\nprint(n)";
    assert_eq!(
        served_among("main.py", frame, &lines),
        ["values", "usual", "no-set"]
    );
}

#[test]
#[ignore = "slow"]
fn a_java_run_that_takes_an_identity_hash_or_fills_its_stack_runs_cold() {
    needs!("javac");
    let lines = [
        (
            "values",
            "Set<Object> s = new HashSet<>(); s.add(\"a\" + n); s.forEach(x -> new Main());",
        ),
        ("arrays", "new HashSet<>().add(new int[0]);"),
        ("lambdas", "new HashSet<Runnable>().add(() -> {});"),
        ("builders", "new HashSet<>().add(new StringBuilder());"),
        ("classes", "new HashSet<>().add(new Main().getClass());"),
        ("shuffled", "Set.of(1, 2, 3).iterator();"),
        (
            "collisions",
            "Set<Object> s = new HashSet<>(); \
             for (int i = 0; i < 99; i++) s.add(Arrays.asList(i, -31 * i));",
        ),
        (
            "stack",
            "try { down(2_000_000); } catch (Throwable full) {}",
        ),
        (
            "cast",
            "try { n = (Integer) (Object) new Main(); } \
             catch (Exception e) { System.err.println(e); }",
        ),
    ];
    let frame = "import java.util.*; class Main {
        static void down(int left) { if (left > 0) down(left - 1); }
        public static void main(String[] args) {
            int n = new Scanner(System.in).nextInt();
            if (n > 2) { LINE }
            System.out.println(n);
        } }";
    assert_eq!(served_among("Main.java", frame, &lines), ["values"]);
}

#[test]
#[ignore = "slow"]
fn the_programs_of_the_benchmarks_class_are_served_warm() {
    needs!("python3", "javac", "node");
    let dir = TestDir::new();
    dir.copy("cases/scrabble", "cases/scrabble");
    dir.copy("tests/programs/class", "class");
    let ran = dir.run(
        "grade --submissions class --format json -j 1 --time-limit 10",
        0,
    );
    let cases = ran.results(&["submission"]);
    let cases = cases.iter().filter(|name| *name == "alice").count();
    for name in "alice bruno chloe dmitri elena greta hugo ines oscar priya".split(' ') {
        // The first and the 16th are compared with a cold run.
        assert_eq!(warm_cases(&ran, name).len(), cases - 2, "{name}");
    }
}
