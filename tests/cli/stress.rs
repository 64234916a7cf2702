//! `stress`, on programs written as students write them.
//!
//! A file in `tests/programs/faulty` is named after its catalogued mistakes, or starts with
//! `unknown`. The programs are model-written and model-labelled, by the author of the catalogues,
//! and were at hand while the diagnosis was built. Real contestants' faults will be named less often.

use crate::support::{TestDir, needs, shipped};
use serde_json::Value;
use tilejudge::Puzzle;

/// The rule that each `unknown` program breaks, model-labelled from its source.
const RULES_BROKEN: [(&str, &str); 12] = [
    ("bonus-needs-adjacent-tiles", "bonus"),
    ("letter-premium-by-first-occurrence", "premium-factor"),
    ("name-stripped", "whole-input"),
    ("object-as-map", "whole-input"),
    ("paths-cannot-cross", "path"),
    ("removes-while-looping", "path"),
    ("reversed-word-is-shared", "shared"),
    ("same-score-overwrites", "word"),
    ("sorted-by-two-letters", "order"),
    ("tiles-read-as-premiums", "premium-new"),
    ("word-as-format-string", "order"),
    ("words-collide-in-hash", "shared"),
];

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn mistakes_in_name(entry: &Value) -> Value {
    let name = text(&entry["submission"]);
    name.split(".and.")
        .filter(|_| !name.starts_with("unknown"))
        .collect()
}

/// The input less one word, player, premium or tile definition, in every way.
fn with_one_thing_less(puzzle: Puzzle, input: &str) -> Vec<String> {
    let lines: Vec<&str> = input.lines().collect();
    let count_at = if puzzle == Puzzle::Boggle { 4 } else { 0 };
    let count: usize = lines[count_at].parse().unwrap();
    let edited = |at: usize, new: Option<&str>| {
        let fewer = (count - usize::from(new.is_none())).to_string();
        let kept = lines.iter().enumerate().filter_map(|(line, &old)| {
            if line == at {
                new
            } else {
                Some(if line == count_at { &fewer } else { old })
            }
        });
        kept.map(|line| format!("{line}\n")).collect::<String>()
    };
    let entries = count_at + 1..=count_at + count;
    let mut inputs: Vec<_> = entries
        .clone()
        .map(|at| edited(at, None))
        .filter(|_| count > 2)
        .collect();
    if puzzle == Puzzle::Boggle {
        for (at, words) in entries
            .map(|at| (at, lines[at].split(' ').collect::<Vec<_>>()))
            .filter(|(_, words)| words.len() > 3)
        {
            inputs.extend((2..words.len()).map(|word| {
                edited(
                    at,
                    Some(&[&words[..word], &words[word + 1..]].concat().join(" ")),
                )
            }));
        }
    } else {
        for (at, row) in lines
            .iter()
            .enumerate()
            .skip(count + 2)
            .take((lines.len() - count - 2) / 3)
        {
            inputs.extend(row.match_indices(|c| c != '.').map(|(cell, _)| {
                edited(at, Some(&format!("{}.{}", &row[..cell], &row[cell + 1..])))
            }));
        }
    }
    inputs
}

#[test]
#[ignore = "slow"]
fn every_faulty_program_is_found_shrunk_and_named_rightly_or_not_at_all() {
    needs!("python3", "node", "g++");
    let dir = TestDir::new().without_sanitizers();
    dir.copy("tests/programs/faulty", "class");
    let programs = dir.list("class/boggle").len() + dir.list("class/scrabble").len();
    let ran = dir.run(
        "stress --submissions class --seed 1 --save saved --format json --verbose",
        1,
    );
    let findings = ran.report["findings"].as_array().unwrap();
    assert!(
        programs >= 30 && findings.len() == programs,
        "{}",
        ran.stdout
    );
    let mut sizes: Vec<_> = findings
        .iter()
        .map(|finding| text(&finding["input"]).len())
        .collect();
    sizes.sort_unstable();
    assert!(sizes[sizes.len() / 2] <= 90, "{sizes:?}");
    assert!(
        !dir.run("check saved --verbose", 0)
            .stdout
            .contains("warning:")
    );

    for finding in findings {
        let (name, puzzle) = (text(&finding["submission"]), text(&finding["puzzle"]));
        assert_eq!(
            finding["mistakes"],
            mistakes_in_name(finding),
            "{puzzle} {name}"
        );
        let solver = if puzzle == "boggle" {
            Puzzle::Boggle
        } else {
            Puzzle::Scrabble
        };
        let smaller = with_one_thing_less(solver, text(&finding["input"]))
            .into_iter()
            .filter_map(|input| Some((solver.solve(input.as_bytes()).ok()?, input)));
        let folder = format!("smaller/{puzzle}/{name}");
        dir.case(
            &format!("{folder}/0"),
            text(&finding["input"]),
            text(&finding["expected"]),
        );
        smaller.enumerate().for_each(|(at, (output, input))| {
            dir.case(&format!("{folder}/{}", at + 1), input, output)
        });
        let again = text(&finding["reproduce"])
            .split_once(" --submissions ")
            .unwrap()
            .1;
        let verdicts = dir
            .run(
                &format!("grade {folder} --format json --submissions {again}"),
                1,
            )
            .results(&["verdict"]);
        assert!(
            verdicts[0] == finding["verdict"] && !verdicts[1..].contains(&verdicts[0]),
            "{name} is not minimal:\n{}",
            text(&finding["input"])
        );
    }
    ran.says(&[
        "This judge's own rule",
        "Diagnosis: ",
        "Together these explain all",
    ]);
}

/// It prints the README's figures: `cargo test --test cli -- --ignored --nocapture diagnosis_figures`.
#[test]
#[ignore = "slow"]
fn diagnosis_figures_on_the_shipped_cases() {
    needs!("python3", "node", "g++");
    let dir = TestDir::new().without_sanitizers();
    let ran = dir
        .finish(
            dir.command("grade --format json")
                .arg(shipped("cases"))
                .arg("--submissions")
                .arg(shipped("tests/programs/faulty")),
        )
        .exits(1);
    let results = ran.results(&["submission", "puzzle", "verdict"]);
    let failing: std::collections::BTreeSet<_> = results
        .iter()
        .filter_map(|row| row.rsplit_once(' ').filter(|row| row.1 != "accepted"))
        .map(|row| row.0)
        .collect();
    let programs = ran.report["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|submission| {
            std::iter::repeat_n(
                submission["name"].as_str().unwrap(),
                submission["programs"].as_array().unwrap().len(),
            )
        });
    let (unknown, catalogued): (Vec<_>, Vec<_>) =
        programs.partition(|name| name.starts_with("unknown"));
    assert!(
        failing.len() == unknown.len() + catalogued.len() && unknown.len() * 2 >= catalogued.len(),
        "{failing:?}"
    );
    let diagnoses = ran.report["diagnoses"].as_array().unwrap();
    diagnoses
        .iter()
        .for_each(|diagnosis| assert_eq!(diagnosis["mistakes"], mistakes_in_name(diagnosis)));
    let has_mistake = |diagnosis: &&Value| diagnosis["mistakes"] != serde_json::json!([]);
    let named = diagnoses.iter().filter(has_mistake).count();
    assert_eq!(named, catalogued.len());

    assert_eq!(unknown.len(), RULES_BROKEN.len());
    let (mut right, mut wrong, mut none) = (0, 0, 0);
    for (name, rule) in RULES_BROKEN {
        let name = format!("unknown.{name}");
        assert!(unknown.contains(&&*name), "{name}");
        let diagnosis = diagnoses.iter().find(|one| one["submission"] == name);
        match diagnosis.map_or(&[][..], |one| one["rules"].as_array().unwrap()) {
            [] => none += 1,
            [only] if only == rule => right += 1,
            _ => wrong += 1,
        }
    }
    let figures = format!(
        "{} of {} faulty programs fail.\n\
         Of the {} with catalogued mistakes, {named} get just those mistakes.\n\
         Of the {} others, {right} get just their rule, {wrong} another rule, and {none} no rule.",
        failing.len(),
        catalogued.len() + unknown.len(),
        catalogued.len(),
        unknown.len()
    );
    println!("{figures}");
    insta::assert_snapshot!(figures, @r"
    35 of 35 faulty programs fail.
    Of the 23 with catalogued mistakes, 23 get just those mistakes.
    Of the 12 others, 7 get just their rule, 4 another rule, and 1 no rule.
    ");
}

#[test]
fn right_programs_give_no_finding() {
    let dir = TestDir::new();
    dir.copy("examples/class/ada", "class/ada");
    let trials = |flags: &str| {
        let ran = dir.run(&format!("stress --submissions class --seed 3 {flags}"), 0);
        ran.says(&["Seed 3"]).rows("trials", &["verdict", "passed"])
    };
    assert_eq!(trials("--puzzle scrabble"), ["accepted 2000"]);
    assert_eq!(trials("--puzzle boggle --runs 100"), ["accepted 100"]);
}

#[test]
fn a_seed_gives_the_same_finding_whatever_the_jobs_and_saving_holds_the_class_to_it() {
    let dir = TestDir::new();
    dir.copy("tests/programs/faulty/boggle/rows-run-on.c", "boggle.c");
    let finding = |jobs: u32| {
        dir.run(
            &format!("stress --submissions boggle.c --seed 9 --jobs {jobs} --save saved"),
            1,
        )
        .rows(
            "findings",
            &[
                "input",
                "actual",
                "mistakes",
                "found_at",
                "compared",
                "reproduce",
            ],
        )
    };
    let first = finding(1);
    assert_eq!(first, finding(5));
    assert_eq!(
        dir.list("saved"),
        ["boggle-rows-run-on.in", "boggle-rows-run-on.out"]
    );
    dir.run(first[0].split_once(" tilejudge ").unwrap().1, 1)
        .says(&["wrong answer"]);
    dir.run("grade saved --submissions boggle.c", 1);
}

#[test]
fn a_program_that_does_not_compile_or_start_is_never_a_pass() {
    let dir = TestDir::new();
    dir.write("boggle.c", "not C");
    assert_eq!(
        dir.run("stress --submissions boggle.c", 1)
            .rows("trials", &["verdict"]),
        ["compile_error"]
    );
    assert_eq!(
        dir.run("stress --cmd ./absent --puzzle boggle", 2)
            .rows("trials", &["verdict"]),
        ["judge_error"]
    );
    dir.run("stress --cmd cat", 2).says(&["pass --puzzle"]);
    dir.write("ada.sh", "cat");
    dir.run("stress --submissions ada.sh", 2)
        .says(&["pass --puzzle"]);
}

#[test]
fn hanging_and_unsteady_programs_are_findings_without_a_diagnosis() {
    let dir = TestDir::new();
    dir.write("class/hangs.sh", "while ((SECONDS < 20)); do :; done");
    dir.write("class/unsteady.sh", "head -c 12 /dev/urandom | od");
    let ran = dir
        .run(
            "stress --submissions class --puzzle scrabble --time-limit 0.05 --seed 1 --runs 4 --verbose",
            1,
        )
        .says(&["answers differently on the same input"]);
    assert_eq!(
        ran.rows("findings", &["verdict", "flaky", "mistakes"]),
        ["time_limit false []", "wrong_answer true []"]
    );
}

#[test]
fn a_mistake_is_named_under_the_puzzles_own_comparison() {
    needs!("gcc");
    let dir = TestDir::new();
    dir.write("boggle/puzzle.toml", "compare = 'tokens'");
    let program = shipped("tests/programs/faulty/boggle/rows-run-on.c");
    let mut command = dir.command("stress boggle --seed 1 --format json --submissions");
    let ran = dir.finish(command.arg(program)).exits(1);
    assert_eq!(ran.report["findings"][0]["mistakes"][0], "rows-run-on");
}
