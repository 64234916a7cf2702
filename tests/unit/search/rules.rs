//! A small puzzle: repeat each number of the input on a line. A part is one number.

use tilejudge::internals::base::digest::Digest;
use tilejudge::internals::search::{
    Attempt, Behaviour, Blame, Examine, Parts, Reading, Rule, RuleKind, Symptom, Table, attribute,
};

const fn rule(id: &'static str, kind: RuleKind) -> Rule {
    Rule { id, text: "", kind }
}

static EVEN: Rule = rule("even", RuleKind::Substance);
static LARGE: Rule = rule("large", RuleKind::Substance);
static LAYOUT: Rule = rule("layout", RuleKind::Layout);
static MISSING: Symptom = Symptom {
    summary: "numbers are left out",
    verb: "leaves out",
    noun: "number",
    blame: Blame::Unknown,
    follows: &[],
};

struct Numbers(Vec<usize>);

impl Examine for Numbers {
    fn tables(&self) -> Vec<Table> {
        vec![Table::new(&MISSING, &self.0, |&number, row| {
            row.about(&EVEN)
                .flag("ending in an even digit", number % 2 == 0);
            row.about(&LARGE).count("of {} or more", number);
        })]
    }

    fn read(&self, output: &str) -> Reading {
        let mut reading = Reading::default();
        reading.has_foreign_text = output.contains(char::is_alphabetic);
        for (place, number) in self.0.iter().enumerate() {
            if !output.lines().any(|line| line == number.to_string()) {
                reading.add(&MISSING, place);
            }
        }
        reading
    }

    fn depends_on(&self) -> Vec<&'static Rule> {
        Vec::new()
    }
}

fn lines(numbers: impl Iterator<Item = usize>) -> String {
    numbers.map(|number| format!("{number}\n")).collect()
}

/// What is said of a program, which gives `None` to crash, on 50 inputs of two numbers each.
fn explained(program: impl Fn(&[usize]) -> Option<String>) -> Vec<String> {
    let mut runs = Vec::new();
    for input in (0..50).map(|at| vec![at, at + 50]) {
        let (expected, output) = (lines(input.iter().copied()), program(&input));
        runs.push((expected, output, Parts::new(Box::new(Numbers(input)))));
    }
    let mut attempts = Vec::new();
    for (expected, output, parts) in &runs {
        attempts.push(Attempt {
            is_misprinted: false,
            expected,
            behaviour: match output {
                Some(output) if output == expected => Behaviour::Right,
                Some(output) => Behaviour::Printed(Digest::of([output])),
                None => Behaviour::Crashed,
            },
            output: output.as_deref(),
            parts: Some(parts),
        });
    }
    let causes = attribute(&[&EVEN, &LARGE, &LAYOUT], &attempts).causes;
    let mut said = Vec::new();
    for cause in causes {
        let rule = cause.rule.map_or("no rule", |rule| rule.id);
        said.push(format!("{rule}: {}", cause.fact));
    }
    said
}

fn keeping(is_kept: impl Fn(usize) -> bool) -> Vec<String> {
    explained(|input| Some(lines(input.iter().copied().filter(|&one| is_kept(one)))))
}

#[test]
fn the_feature_that_parts_wrong_from_right_names_the_rule_with_its_counts() {
    assert_eq!(
        keeping(|number| number % 2 == 1),
        ["even: It leaves out all 50 numbers ending in an even digit, and none of the other 50."]
    );
    assert_eq!(
        keeping(|number| number < 80),
        ["large: It leaves out all 20 numbers of 80 or more, and none of the other 80."]
    );
}

#[test]
fn no_rule_is_named_for_a_fault_that_no_feature_explains_or_for_one_failure() {
    assert_eq!(keeping(|number| number % 7 != 3), [""; 0]);
    assert_eq!(keeping(|number| number != 40), [""; 0]);
    assert_eq!(keeping(|_| true), [""; 0]);
}

#[test]
fn a_crash_is_put_down_to_what_the_inputs_share() {
    let program = |input: &[usize]| (input[1] < 90).then(|| lines(input.iter().copied()));
    assert_eq!(
        explained(program),
        [
            "large: It crashes on all 10 inputs with a number of 90 or more, and none of the other 40."
        ]
    );
}

#[test]
fn debug_text_is_said_to_be_that() {
    let said = explained(|input| Some(format!("read it\n{}", lines(input.iter().copied()))));
    assert_eq!(
        said,
        [
            "layout: On 50 of 50 inputs it prints the right answer and other text, such as `read it`. \
          Debug text and prompts go to stderr."
        ]
    );
}

#[test]
fn no_output_a_fixed_one_and_one_that_is_always_wrong_break_no_one_rule() {
    let start = |said: Vec<String>| said.join("|").split('.').next().unwrap().to_owned();
    assert_eq!(
        [
            start(explained(|_| Some(String::new()))),
            start(explained(|_| Some("0\n50\n".to_owned()))),
            start(explained(|input| Some(lines(
                input.iter().map(|one| one + 1000)
            )))),
        ],
        [
            "no rule: It prints nothing on all 50 inputs",
            "no rule: It prints the same on all 50 inputs",
            "no rule: It fails on all 50 inputs",
        ]
    );
}

#[test]
fn a_prompt_is_extra_text_and_a_longer_number_is_not() {
    let extra = |output| {
        let attempt = Attempt {
            is_misprinted: false,
            expected: "12\n",
            behaviour: Behaviour::Printed(Digest::of([output])),
            output: Some(output),
            parts: None,
        };
        attempt.extra_text()
    };
    assert_eq!(
        ["Enter n: 12\n", "12\ndone\n", "312\n", "12\n"].map(extra),
        [Some("Enter n:"), Some("done"), None, None]
    );
}
