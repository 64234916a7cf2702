//! No race decides a verdict, and the two programs are contained apart, on every kind of machine.

use super::DOUBLING_JUDGE;
use crate::machine::{Kernel, Machine, everywhere};

const ENDINGS: &str = include_str!("../../programs/interactive/endings.txt");

/// Grades each ending so many times, and gives the results that differ from `ENDINGS`.
fn surprises(machine: &Machine, repeats: usize, flags: &str) -> Vec<String> {
    machine.hand_in(
        "ada.c",
        include_str!("../../programs/interactive/endings.c"),
    );
    machine
        .dir
        .copy("tests/programs/interactive/endings_judge.c", "judge.c");
    let endings = ENDINGS.lines().filter_map(|line| line.split_once(' '));
    let (names, verdicts): (Vec<_>, Vec<_>) = endings.flat_map(|one| vec![one; repeats]).unzip();
    machine.attempt(
        &Vec::from_iter(names.iter().map(|name| format!("{name}\n"))),
        "",
    );
    let config = "languages.c.sanitizer.args = []";
    machine.dir.write("settings.toml", config);
    let flags = format!(
        "--interactor judge.c --checker-protocol kattis --time-limit 0.05 --config settings.toml {flags}"
    );
    let results = machine
        .grade(&flags)
        .exits(2)
        .results(&["verdict", "message"]);
    assert_eq!(results.len(), names.len());
    let all = itertools::izip!(names, verdicts, results);
    let wrong = all.filter(|(_, verdict, result)| !result.starts_with(verdict));
    wrong
        .map(|(name, _, result)| format!("{name}: {result}"))
        .collect()
}

#[test]
fn each_ending_has_one_verdict() {
    assert_eq!(
        surprises(&Machine::new(Kernel::AsItIs, None), 10, ""),
        [""; 0]
    );
}

#[test]
#[ignore = "slow"]
fn each_ending_has_the_same_verdict_on_every_machine() {
    everywhere(|machine, _| assert_eq!(surprises(machine, 2, ""), [""; 0]));
    let portable = Machine::new(Kernel::Before5_3, None);
    assert_eq!(surprises(&portable, 1, "--no-sandbox"), [""; 0]);
}

#[test]
fn the_program_cannot_read_the_case() {
    everywhere(|machine, _| {
        // The interactor says only where the case lies, so only a look there could give the answer.
        let places = format!("echo $PWD/case.in {};", machine.absolute("cases/0.in"));
        machine
            .dir
            .write("judge.sh", DOUBLING_JUDGE.replace("echo $number;", &places));
        let spy = "read places; n=$(cat $places case.in /proc/*/cwd/case.in); echo $((2 * (${n:0:2} + 0)))";
        machine.hand_in("mallory.sh", spy);
        machine.attempt(&["21\n".to_owned()], "");
        let ran = machine.grade("--interactor judge.sh").exits(1);
        assert_eq!(ran.results(&["message"]), ["0 is not twice 21"]);
        machine.grade("--interactor judge.sh --no-sandbox").exits(0);
    });
}
