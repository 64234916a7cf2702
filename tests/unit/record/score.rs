//! Scores of small runs that are written out as JSON.

use serde_json::{Value, json};
use tilejudge::internals::record::score::{Mark, Scorer, scores};
use tilejudge::internals::record::{Credit, Group, Run, Score, Verdict};

/// Scores a run of three cases, in which `a/1` and `a/2` share 30 points and `b/1` has 70.
fn score_of(submission: Value, verdicts: &[&str]) -> Score {
    let result = |(case, verdict)| json!({"submission": "ada", "puzzle": "mean", "case": case, "verdict": verdict});
    let groups = json!([
        {"name": "a", "points": 30, "members": ["a/1", "a/2"]},
        {"name": "b", "points": 70, "members": ["b/1", "b/broken"]},
    ]);
    let cases = ["a/1", "a/2", "b/1", "b/broken"];
    let results: Vec<_> = cases.into_iter().zip(verdicts).map(result).collect();
    let run = json!({
        "format": 1,
        "submissions": [submission],
        "puzzles": [{"puzzle": "mean", "cases": 3, "groups": groups}],
        "results": results,
    });
    scores(&Run::from_json(run.to_string().as_bytes()).unwrap()).remove(0)
}

#[test]
fn a_groups_points_are_shared_among_its_usable_cases() {
    let score = score_of(
        json!({"name": "ada"}),
        &["accepted", "time_limit", "accepted", "case_error"],
    );
    assert_eq!(
        (score.points, score.max, score.passed, score.total),
        (Some(85.0), Some(100.0), 2, 3)
    );
    assert_eq!(
        (score.groups[0].points, score.groups[1].points),
        (Some(15.0), Some(70.0))
    );
}

#[test]
fn a_judge_error_or_a_missing_result_leaves_no_points() {
    for verdicts in [
        &["accepted", "judge_error", "accepted"][..],
        &["accepted", "accepted"],
    ] {
        let score = score_of(json!({"name": "ada"}), verdicts);
        assert_eq!((score.points, score.passed, score.total), (None, 2, 2));
    }
}

#[test]
fn no_program_is_zero_unless_a_file_may_be_it() {
    let with_file = |needs_attention: bool| {
        let file = json!({"file": "x", "reason": "", "needs_attention": needs_attention});
        let score = score_of(json!({"name": "ada", "skipped": [file]}), &[]);
        (score.points, score.total)
    };
    assert_eq!(
        [with_file(false), with_file(true)],
        [(Some(0.0), 3), (None, 0)]
    );
}

fn verdict_of(case: &str) -> Verdict {
    match case {
        "-" => Verdict::WrongAnswer,
        _ => Verdict::Accepted,
    }
}

/// The points for `groups`, where a case's name says how it went: `+` passes, `-` fails, `?` is not
/// judged, `x0.5` is a share and `7` is points.
fn points(groups: Value) -> Option<f64> {
    let groups: Vec<Group> = serde_json::from_value(groups).unwrap();
    let mark = |case: &str| {
        let credit = match case.strip_prefix('x') {
            Some(share) => Some(Credit::Share(share.parse().unwrap())),
            None => case.parse().ok().map(Credit::Points),
        };
        let verdict = verdict_of(case);
        (case != "?").then_some(Mark { verdict, credit })
    };
    Some(Scorer::new(&[], mark).total(&groups)?.points)
}

#[test]
fn each_way_of_scoring_gives_its_own_points() {
    let table = [
        ("sum", json!(["+", "-", "x0.5", "+", "?"]), Some(25.0)),
        ("all", json!(["+", "+", "?"]), Some(40.0)),
        ("all", json!(["+", "-"]), Some(0.0)),
        ("min", json!(["+", "x0.25"]), Some(10.0)),
        ("sum", json!(["?"]), None),
    ];
    for (scoring, members, expected) in table {
        let group = json!({"name": "a", "points": 40, "scoring": scoring, "members": members});
        assert_eq!(points(json!([group])), expected, "{group}");
    }
    assert_eq!(
        points(json!([{"name": "a", "members": ["7", "-", "2.5"]}])),
        Some(9.5)
    );
}

#[test]
fn a_group_gives_nothing_unless_those_that_it_requires_are_passed() {
    let after = |first: &str| {
        points(json!([
            {"name": "a", "points": 1, "members": [first, "+"]},
            {"name": "b", "points": 10, "members": ["+"], "requires": ["a"]},
        ]))
    };
    assert_eq!([after("+"), after("-")], [Some(11.0), Some(0.5)]);
}

#[test]
fn the_legacy_grader_follows_its_flags() {
    let table = [
        (true, "if_all_do", "sum", 0.0),
        (true, "always", "sum", 9.0),
        (false, "if_any_does", "sum", 12.0),
        (false, "always", "mean", 3.0),
        (false, "always", "min", 1.0),
        (false, "always", "max", 5.0),
    ];
    for (stops, passes, aggregate, expected) in table {
        let grader = json!({
            "stops_at_failure": stops, "ignores_sample": true, "passes": passes,
            "aggregate": aggregate, "accept_score": 3, "reject_score": 1,
        });
        let sample = json!({"name": "sample", "points": 0, "members": ["-"]});
        let members = json!([sample, "+", "5", "-", "+"]);
        let group = json!({"name": "data", "scoring": {"grader": grader}, "members": members});
        assert_eq!(points(json!([group])), Some(expected), "{grader}");
    }
}

#[test]
fn a_total_that_is_not_the_sum_of_its_groups_has_a_reason() {
    let reasons = |stops: bool, passes: &str, aggregate: &str, cases: [&str; 2]| {
        let grader = json!({
            "stops_at_failure": stops, "ignores_sample": false, "passes": passes,
            "aggregate": aggregate, "accept_score": 1, "reject_score": 0,
        });
        let members = json!([
            {"name": "a", "points": 40, "members": [cases[0]]},
            {"name": "b", "points": 60, "members": [cases[1]]},
        ]);
        let group = json!([{"name": "secret", "scoring": {"grader": grader}, "members": members}]);
        let groups: Vec<Group> = serde_json::from_value(group).unwrap();
        let mut scorer = Scorer::new(&[], |case| {
            Some(Mark {
                verdict: verdict_of(case),
                credit: None,
            })
        });
        let total = scorer.total(&groups).unwrap().points;
        format!("{total}: {}", scorer.listed(&groups)[1].reasons.join("; "))
    };
    assert_eq!(
        [
            reasons(true, "if_all_do", "sum", ["+", "-"]),
            reasons(true, "always", "sum", ["-", "+"]),
            reasons(false, "always", "min", ["+", "+"]),
            reasons(false, "always", "sum", ["+", "-"]),
        ],
        [
            "0: secret gives no points, as b in it is not passed",
            "0: b and the groups after it count only if a is passed",
            "40: secret gives the least of its groups",
            "40: ",
        ]
    );
}
