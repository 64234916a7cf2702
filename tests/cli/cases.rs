//! `generate`, `check` and `bless`.

use crate::support::{GAME, MOVE, RESULT, SCORE, TestDir, shipped};

#[test]
fn generate_is_seeded_legal_and_overwrites_nothing() {
    let dir = TestDir::new();
    for puzzle in ["boggle", "scrabble"] {
        let contents = |folder: &str| {
            dir.list(folder)
                .iter()
                .map(|name| dir.read(&format!("{folder}/{name}")))
                .collect::<Vec<_>>()
        };
        let generate = |seed: u32, folder: &str, code| {
            dir.run(
                &format!(
                    "generate --puzzle {puzzle} --count 30 --seed {seed} --out {puzzle}/{folder}"
                ),
                code,
            )
        };
        for (seed, folder) in [(5, "a"), (5, "b"), (6, "c")] {
            generate(seed, folder, 0);
        }
        let [a, b, c] = ["a", "b", "c"].map(|folder| contents(&format!("{puzzle}/{folder}")));
        assert!(a.len() == 60 && a == b && a != c);
        dir.run(&format!("check {puzzle}/a"), 0)
            .says(&["30 cases: 30 legal"]);

        let mine = format!("{puzzle}/d/{puzzle}-5-0030.out");
        dir.write(&mine, "mine");
        generate(5, "d", 2).says(&[&mine]);
        assert_eq!(contents(&format!("{puzzle}/d")), ["mine"]);
    }
}

#[test]
fn the_shipped_cases_pass_a_strict_check() {
    let dir = TestDir::new();
    dir.finish(dir.command("check --strict").arg(shipped("cases")))
        .exits(0)
        .says(&["0 warnings"]);
}

#[test]
fn check_warns_of_unusual_cases_duplicates_and_survivors() {
    let dir = TestDir::new();
    dir.case("cases/q", GAME.replace("N L X W", "N L Q W"), RESULT);
    dir.case("cases/one", MOVE, SCORE);
    dir.case("cases/two", MOVE.replace('\n', "\r\n"), SCORE);
    let ran = dir.run("check", 0).says(&[
        "q  unusual",
        "no Q on the board",
        "duplicate of one",
        "bonus-missing",
        "shared-words-count",
    ]);
    assert!(!ran.stdout.contains("no-diagonals"));
    dir.run("check --strict", 1);
}

#[test]
fn check_fails_on_a_refused_or_contradicted_case() {
    let dir = TestDir::new();
    dir.case("cases/refused", GAME.replace("\n6\n", "\n7\n"), RESULT);
    dir.case("cases/wrong", MOVE, "OF 6\nTotal 6\n");
    insta::assert_snapshot!(dir.run("check --strict", 2).snapshot());
}

#[test]
#[ignore = "slow"]
fn strengthen_adds_a_few_small_cases_that_leave_no_survivor() {
    let dir = TestDir::new();
    dir.case("cases/boggle/example", GAME, RESULT);
    dir.case("cases/scrabble/example", MOVE, SCORE);
    dir.run("check --strengthen", 0);
    dir.run("check --strict", 0);
    for puzzle in ["boggle", "scrabble"] {
        let mut sizes: Vec<_> = dir
            .list(&format!("cases/{puzzle}"))
            .iter()
            .filter(|name| name.ends_with(".in"))
            .map(|name| dir.read(&format!("cases/{puzzle}/{name}")).len())
            .collect();
        sizes.sort_unstable();
        assert!(
            sizes.len() <= 20 && sizes[sizes.len() / 2] < 500,
            "{sizes:?}"
        );
    }
    assert!(!dir.run("check --strengthen", 0).stdout.contains("added"));
}

#[test]
fn bless_writes_what_is_missing_and_rewrites_only_with_force() {
    let dir = TestDir::new();
    dir.write("cases/new.in", MOVE);
    dir.write("cases/input/2.txt", GAME);
    dir.case("cases/saved-on-windows", MOVE, "OF 5\r\nTotal 5\r\n");
    dir.run("bless", 0).says(&["2 written, 1 already right"]);
    assert_eq!(
        [dir.read("cases/new.out"), dir.read("cases/output/2.txt")],
        [SCORE, RESULT]
    );

    dir.write("cases/new.out", "OF 6\nTotal 5\n");
    dir.run("bless", 2).says(&["--force", "- OF 6"]);
    assert_eq!(dir.read("cases/new.out"), "OF 6\nTotal 5\n");
    insta::assert_snapshot!(dir.run("bless --force", 0).snapshot());
    assert_eq!(
        [
            dir.read("cases/new.out"),
            dir.read("cases/saved-on-windows.out")
        ],
        [SCORE, "OF 5\r\nTotal 5\r\n"]
    );
}
