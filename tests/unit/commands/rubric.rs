//! Grades by rules, of made-up programs with faults of substance and of spacing.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tilejudge::internals::base::compare::{Answer, Comparison};
use tilejudge::internals::base::random::{Seed, Size};
use tilejudge::internals::base::text::excerpt;
use tilejudge::internals::commands::grade::conclude;
use tilejudge::internals::puzzle::{Checker, Input, Puzzle, Puzzles};
use tilejudge::internals::record::{
    CaseResult, CaseText, Outcome, Run, RunKind, ScoreBy, Settings, Verdict,
};
use tilejudge::internals::search::{CaseMaker, Sample, Variant};

const CASES: usize = 24;
const PROGRAMS: usize = 40;
const MISSPACINGS: [(&str, &str); 7] = [
    ("\n", " \n"),
    ("\n", "\r\n"),
    ("\n", "\n\n"),
    ("\n\n", "\n"),
    ("\n", " "),
    (" ", "  "),
    (" ", "\t"),
];

/// What a program prints on each case. It may have a catalogued mistake, a fault that is in no
/// catalogue, and wrong spacing on some of the cases or on all.
fn outputs(puzzle: &Puzzle, cases: &[Sample], random: &mut ChaCha8Rng) -> Vec<String> {
    let mut below = |bound: usize| random.next_u32() as usize % bound;
    let variants = Variant::all(puzzle.mistakes());
    let mistakes = Vec::from_iter((below(3) > 0).then(|| variants[below(variants.len())]));
    let (has_slip, digit) = (below(3) == 0, below(10).to_string());
    let ((right, wrong), one_in) = (MISSPACINGS[below(MISSPACINGS.len())], 1 + below(4));
    let output = |case: &Sample| {
        let mut output = (case.model.predict(&mistakes).outputs.pop()).unwrap_or_default();
        if has_slip {
            output = output.replacen(&format!("{digit}\n"), "7\n", 1);
        }
        match below(one_in) {
            0 => output.replace(right, wrong),
            _ => output,
        }
    };
    cases.iter().map(output).collect()
}

/// Each program's share of the points, where the puzzle alone says how outputs are compared.
fn shares(puzzle: &Puzzle, cases: &[Sample], class: &[Vec<String>], mode: Comparison) -> Vec<f64> {
    let settings = Settings {
        score: ScoreBy::Rules,
        ..Settings::default()
    };
    let mut run = Run::new(RunKind::Programs, settings);
    for (number, case) in cases.iter().enumerate() {
        let (id, puzzle) = (number.to_string().into(), puzzle.id.clone());
        (run.cases).push(CaseText::new(id, puzzle, &case.input, &case.expected));
    }
    for (name, outputs) in class.iter().enumerate() {
        for (number, (case, output)) in cases.iter().zip(outputs).enumerate() {
            let input = Input::new(case.input.clone());
            let answer = Answer::from(case.expected.clone());
            let judged = mode.check(&input, &answer, output.as_bytes()).unwrap();
            let kept = Outcome::max_output_chars(&case.expected);
            let wrong = Outcome {
                verdict: Verdict::WrongAnswer,
                actual: Some(excerpt(output.as_bytes(), kept).into()),
                output_digest: judged.digest,
                ..Outcome::default()
            };
            run.results.push(CaseResult {
                submission: name.to_string().into(),
                puzzle: puzzle.id.clone(),
                case: number.to_string().into(),
                outcome: match judged.is_accepted {
                    true => Outcome::default(),
                    false => wrong,
                },
            });
        }
    }
    conclude(&mut run);
    run.rubrics.iter().map(|rubric| rubric.share).collect()
}

#[test]
fn a_looser_comparison_can_only_raise_a_grade_by_rules() {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for puzzle in Puzzles::built_in(&Settings::default()).named() {
        let case = |index| puzzle.sample(&puzzle.generate(Seed(1), index, Size::percent(30))?);
        let cases: Vec<_> = (0..CASES).filter_map(case).collect();
        let class = Vec::from_iter((0..PROGRAMS).map(|_| outputs(puzzle, &cases, &mut random)));
        let [exact, lines, tokens] = [Comparison::Exact, Comparison::Lines, Comparison::Tokens]
            .map(|mode| shares(puzzle, &cases, &class, mode));
        for at in 0..PROGRAMS {
            let grades = [exact[at], lines[at], tokens[at]];
            assert!(grades.is_sorted(), "{} {at}: {grades:?}", puzzle.id);
        }
        assert!(exact != lines && lines != tokens, "no grade is raised");
    }
}
