//! What the files come to, and where their errors point.

use tilejudge::internals::base::limits::Millis;
use tilejudge::internals::base::text::Diagnostic;
use tilejudge::internals::puzzle::manifest::*;

fn document(text: &str) -> Document {
    Document(text.to_owned())
}

#[track_caller]
fn assert_refused<T>(result: Result<T, Diagnostic>, line: usize, words: &str) {
    let Err(error) = result else {
        panic!("{words}: it was accepted");
    };
    let text = error.render("file");
    assert!(error.line() == line && text.contains(words), "{text}");
}

#[test]
fn a_fault_in_puzzle_toml_has_its_line_and_a_fix() {
    let deep = format!("\nname = {}{}", "[".repeat(20), "]".repeat(20));
    let table = [
        ("name = 'a'\ntolerence = 1", 2, "write `tolerance`"),
        ("\n[limits]\ntime = 0", 3, "seconds"),
        ("tolerance = nan", 1, "not negative"),
        (
            "# compare\ntolerance = 1\ncompare = 'exact'",
            3,
            "word by word",
        ),
        ("checker = 'a.py'\ntolerance = 1", 1, "keep only one"),
        ("checker_protocol = 'katis'", 1, "write `kattis`"),
        ("[groups.a]\npoints = -1", 2, "from 0"),
        ("[groups.a]\nscoring = 'all'", 1, "add `points`"),
        ("[groups.a]\npoints = ''", 2, "an empty value"),
        ("format = '1'", 1, "a whole number"),
        ("\nlimits = 1", 2, "a table of keys"),
        ("solution = model.py", 1, "text in quotes"),
        ("\ntolerance = 0,001", 2, "decimal point"),
        ("limits = { time = 1,5, memory = 9 }", 1, "decimal point"),
        ("tolerance = '0,001'", 1, "decimal point"),
        ("solution = \"src\\model.py\"", 1, "`/` between folders"),
        ("name = “a”", 1, "curly quote"),
        ("my puzzle", 1, "`key = value`"),
        ("[groups.a]\npoints = 1\ncases = '[x'", 3, "glob"),
        ("what = 1\nformat = 2", 2, "upgrade"),
        (&deep, 2, "more than 16 deep"),
    ];
    for (text, line, words) in table {
        assert_refused(PuzzleToml::parse(&document(text)), line, words);
    }
}

#[test]
fn what_cannot_be_judged_is_refused_by_name() {
    let table = [
        (
            "type:\n- scoring\n- submit-answer",
            3,
            "submit-answer problems",
        ),
        ("grading:\n  objective: min", 2, "lowest score wins"),
        ("problem_format_version: 2031-01", 1, "version 2031-01"),
        (
            "problem_format_version: 2025-09\nvalidator_flags: a",
            2,
            "only the legacy",
        ),
        ("limits:\n  memroy: 5", 2, "write `memory`"),
        ("limits:\n  time_multiplier: 0.5", 2, "from 1"),
    ];
    for (text, line, words) in table {
        assert_refused(Problem::parse(&document(text)), line, words);
    }
    let group = |text| LegacyGroupYaml::parse(&document(text), &LegacyGroupYaml::default());
    assert_refused(group("grader_flags: min best"), 1, "`best`");
    assert_refused(group("range: 5"), 1, "two numbers");
    assert_refused(
        GroupYaml::parse(&document("static_validation_score: 1")),
        1,
        "static",
    );
}

#[test]
fn yaml_that_is_too_deep_or_grows_through_aliases_is_refused() {
    let deep = format!("name: {}{}", "[".repeat(17), "]".repeat(17));
    let mut bomb = "name:\n- &a0 [x, x, x, x, x, x, x, x]\n".to_owned();
    for level in 1..12 {
        let aliases = vec![format!("*a{}", level - 1); 8].join(", ");
        bomb += &format!("- &a{level} [{aliases}]\n");
    }
    for text in [deep, bomb] {
        assert!(Problem::parse(&document(&text)).is_err(), "{text}");
    }
}

#[test]
fn the_time_limit_is_rounded_up_to_whole_steps() {
    let limit = |text: &str, slowest| {
        let problem = Problem::parse(&document(text)).unwrap();
        problem.timing.limit_for(Millis(slowest)).0
    };
    assert_eq!(
        [limit("", 0), limit("", 200), limit("# x", 201)],
        [1000, 1000, 2000]
    );
    let current = "problem_format_version: 2025-09\nlimits: {time_resolution: 0.25}";
    assert_eq!(limit(current, 130), 500);
}

#[test]
fn constants_are_filled_in_and_other_braces_stay() {
    let text = "constants: {n: 5, e: {value: 0.5, tex: half}}";
    let constants = Problem::parse(&document(text)).unwrap().constants;
    assert_eq!(
        constants.fill("{{{n}}} {{e.tex}} {{e.value}} {{m}} {{1,2}} {{n"),
        "{5} half 0.5 {{m}} {{1,2}} {{n"
    );
}

#[test]
fn validator_arguments_may_be_text_a_list_or_a_table() {
    let table = [
        ("a 1e-6", "a 1e-6"),
        ("[a, 2]", "a 2"),
        ("{valid: [a], other: [b]}", "a"),
        ("{name: valid, flags: a b}", "a b"),
        ("{name: other, flags: a}", ""),
    ];
    for (value, expected) in table {
        let keys = GroupYaml::parse(&document(&format!("input_validator_args: {value}"))).unwrap();
        let args = keys.input_validator_args.unwrap().of("valid.py");
        assert_eq!(args.join(" "), expected);
    }
}

#[test]
fn a_folders_own_entry_replaces_its_rule_and_a_glob_adds_one() {
    let text = "wrong_answer: {permitted: [AC, WA, TLE]}\n\
                '*/{a,b}.py': {score: [1, 2], secret/big: {required: [TLE]}}";
    let file = SubmissionsYaml::parse(&document(text), Edition::Current).unwrap();
    let rules = |name| {
        let rules = file.about(name).flat_map(|entry| &entry.rules);
        let facts = rules.map(|rule| (rule.permitted.len(), rule.required.len(), rule.time_use));
        facts.collect::<Vec<_>>()
    };
    assert_eq!(rules("wrong_answer/c.py"), [(3, 1, TimeUse::Neither)]);
    assert_eq!(
        rules("accepted/a.py"),
        [
            (4, 4, TimeUse::Neither),
            (4, 1, TimeUse::Upper),
            (1, 4, TimeUse::Lower)
        ]
    );
    assert_eq!(rules("other/c.py"), []);
}
