//! Broken rules, house rules and `--score rules`, on programs with one small edit each.

use crate::support::{TestDir, needs};
use serde_json::json;

const RIGHT: &str = include_str!("../../examples/class/ada/scrabble.c");
const SORT: &str = "strcmp(a, b)";
/// Orders by the first tile alone, and then backwards. No catalogued mistake does that.
const ODD_SORT: &str = "*(char *)a == *(char *)b ? strcmp(b, a) : strcmp(a, b)";
const BY_LETTER: &str = "strcasecmp(a, b) ? strcasecmp(a, b) : strcmp(a, b)";

fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(RIGHT.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

/// The shipped Scrabble cases, less the many that were made for one catalogued mistake each.
fn cases() -> TestDir {
    let dir = TestDir::new();
    dir.copy("cases/scrabble", "cases/scrabble");
    for name in dir.list("cases/scrabble") {
        if name.starts_with("catches-") || name.starts_with("any-character-") {
            std::fs::remove_file(dir.path(&format!("cases/scrabble/{name}"))).unwrap();
        }
    }
    dir
}

/// Those cases, and a class with a slip each.
fn class() -> TestDir {
    let dir = cases();
    dir.write("class/right.c", RIGHT);
    dir.write("class/order.c", edited(&[(SORT, ODD_SORT)]));
    dir.write("class/factor.c", edited(&[("'W' ? 3", "'W' ? 4")]));
    let talks = ("puts(found[i]);", r#"printf("at %d\n%s\n", i, found[i]);"#);
    dir.write("class/talks.c", edited(&[talks]));
    dir.write("class/silent.c", "int main(void) { return 0; }");
    dir.write("class/fixed.sh", "echo OF 5; echo Total 5");
    dir
}

#[test]
fn one_slip_is_put_down_to_its_rule_and_costs_that_rule() {
    let dir = class();
    let ran = dir.run("grade --submissions class --score rules --verbose", 1);
    let lines = ran.stdout.lines().map(str::trim);
    let is_diagnosis = |line: &&str| {
        ["Diagnosis:", "It ", "On ", "Rule:"]
            .iter()
            .any(|start| line.starts_with(start))
    };
    insta::assert_snapshot!(Vec::from_iter(lines.filter(is_diagnosis)).join("\n"));
    assert_eq!(
        ran.rows("scores", &["submission", "points"]),
        [
            "factor 87.5",
            "fixed 0.0",
            "order 87.5",
            "right 100.0",
            "silent 0.0",
            "talks 87.5"
        ]
    );
    assert_eq!(
        ran.rows("diagnoses", &["submission", "mistakes", "rules"]),
        [
            r#"factor [] ["premium-factor"]"#,
            "fixed [] []",
            r#"order [] ["order"]"#,
            "silent [] []",
            r#"talks [] ["order"]"#,
        ]
    );
    let page = dir.read("reports/feedback/factor.html");
    assert_eq!(page.matches("12.5 of 12.5").count(), 7, "{page}");
    assert!(page.contains("broken"));

    for shard in 1..=2 {
        let line =
            format!("grade --submissions class --score rules --shard {shard}/2 --out s{shard}");
        dir.finish(&mut dir.command(&line));
    }
    let merged = dir.run("report s1 s2", 1);
    for list in ["scores", "diagnoses", "rubrics"] {
        assert_eq!(merged.report[list], ran.report[list]);
    }
}

#[test]
fn stress_names_the_rule_too_and_never_calls_the_cause_unknown() {
    let dir = class();
    let ran = dir.run(
        "stress --submissions class --puzzle scrabble --seed 1 --runs 400",
        1,
    );
    assert!(!ran.stdout.contains("No one rule"), "{}", ran.stdout);
    assert_eq!(
        ran.rows("findings", &["submission", "rules"]),
        [
            r#"factor ["premium-factor"]"#,
            "fixed []",
            r#"order ["order"]"#,
            "silent []",
            r#"talks ["order"]"#,
        ]
    );
}

#[test]
fn premiums_that_count_only_along_the_move_break_the_rule_on_which_count() {
    let dir = TestDir::new();
    let is_down = "static int is_down(void) {
        int rows = 0;
        for (int y = 0; y < height; y++) rows += strcmp(before[y], after[y]) != 0;
        return rows > 1;
    }
    static void score_from";
    let edits = [
        ("static void score_from", is_down),
        ("== '.' ? premium", "== '.' && dy == is_down() ? premium"),
    ];
    dir.write("scrabble.c", edited(&edits));
    let ran = dir.run("stress --submissions scrabble.c --seed 1", 1);
    assert_eq!(ran.rows("findings", &["rules"]), [r#"["premium-new"]"#]);
}

#[test]
fn the_evidence_of_a_rule_is_kept_from_a_contestant_if_hidden_cases_are_counted_in_it() {
    let dir = class();
    dir.write(
        "cases/scrabble/puzzle.toml",
        "[groups.exam]\ncases = ['[a-m]*']\npoints = 50\nhidden = true\n\
         [groups.open]\ncases = ['[n-z]*']\npoints = 50",
    );
    let evidence = "earning a W";
    dir.run("grade --submissions class --only factor", 1)
        .says(&[evidence]);
    let page = dir.read("reports/feedback/factor.html");
    assert!(page.contains("words get the wrong score") && !page.contains(evidence));
}

#[test]
#[ignore = "slow"]
fn a_house_rule_hides_no_other_fault_and_can_be_switched_off() {
    let dir = cases();
    dir.write("class/locale.c", edited(&[(SORT, BY_LETTER)]));
    let rare = ("total += sum * factor;", "total += sum * factor % 65536;");
    dir.write("class/worse.c", edited(&[(SORT, BY_LETTER), rare]));
    let stress = "stress --submissions class --puzzle scrabble --seed 1 --runs 250";
    let fields = ["submission", "house_rule"];
    assert_eq!(
        dir.run(stress, 1).rows("findings", &fields),
        ["locale true", "worse null", "worse true"]
    );
    let ran = dir.run(&format!("{stress} --house-rules ignore"), 1);
    assert_eq!(ran.rows("findings", &fields), ["worse null"]);

    let grade = "grade --submissions class/locale.c --score rules";
    let ran = dir.run(grade, 1);
    assert_eq!(ran.report["diagnoses"][0]["rules"], json!(["house-order"]));
    dir.write("tilejudge.toml", "house_rules = 'ignore'");
    assert_eq!(dir.run(grade, 0).rows("scores", &["points"]), ["100.0"]);
}

#[test]
fn another_puzzle_has_no_rules_but_its_programs_habits_are_told() {
    let dir = TestDir::with_echo_cases(5);
    dir.write("ada.sh", "echo -n 'Number: '; cat");
    dir.run("grade --submissions ada.sh --puzzle none", 1)
        .says(&["leave out \"Number:\"", "The other cases that it fails"]);
}

#[test]
#[ignore = "slow"]
fn a_search_without_pruning_gets_an_input_that_is_well_over_the_limit() {
    needs!("python3");
    let dir = TestDir::new();
    dir.copy("tests/programs/slow/boggle.py", "boggle.py");
    let ran = dir
        .run(
            "stress --submissions boggle.py --seed 1 --time-limit 0.4",
            1,
        )
        .says(&["Its time grows with the length of the longest word"]);
    assert_eq!(
        ran.rows("findings", &["verdict", "flaky"]),
        ["time_limit false"]
    );
    let again = &ran.rows("findings", &["reproduce"])[0];
    let line = again.strip_prefix("tilejudge ").unwrap();
    let (line, _) = line.split_once(" --time-limit").unwrap();
    let ran = dir.run(&format!("{line} --time-limit 0.6"), 1);
    assert_eq!(ran.results(&["verdict"]), ["time_limit"]);
}
