//! Runs and their scores.

mod rubric;
mod score;

use std::collections::HashSet;
use tilejudge::internals::record::{PuzzleId, Settings, Shard};

#[test]
fn the_settings_hash_changes_with_what_bears_on_a_verdict_and_nothing_else() {
    let digest = |json: &str| serde_json::from_str::<Settings>(json).unwrap().digest();
    let limits = |time: u32| {
        let others = r#""memory_mib": 1, "output_mib": 1, "processes": 1, "scratch_mib": 1"#;
        format!(r#"{{"limits": {{"time_ms": {time}, {others}}}}}"#)
    };
    let differing = [
        "{}",
        r#"{"compare": "tokens"}"#,
        r#"{"exit_code": "ignore"}"#,
        r#"{"house_rules": "ignore"}"#,
        r#"{"sanitize": true}"#,
        &limits(1),
        &limits(2),
    ];
    assert_eq!(HashSet::from(differing.map(digest)).len(), differing.len());
    let selection = r#"{"cold": true, "only": ["ada"], "fail_fast": true, "score": "rules"}"#;
    assert_eq!(digest(selection), digest("{}"));
}

#[test]
fn any_plain_name_is_an_id_and_no_other() {
    let read = |name: &str| name.parse::<PuzzleId>().map(|id| id.to_string());
    assert_eq!(read("Add-Them_2"), Ok("add-them_2".to_owned()));
    for name in ["", "../x", "a b", "=1", "-x", "<b>", &"a".repeat(101)] {
        assert!(read(name).is_err(), "{name}");
    }
}

#[test]
fn every_row_goes_to_one_shard_and_shares_differ_by_one_at_most() {
    for (rows, count) in [(0, 3), (2, 5), (100, 7), (1000, 3), (40_001, 16)] {
        let shares: Vec<_> = (1..=count)
            .map(|index| Shard { index, count }.take((0..rows).collect()))
            .collect();
        assert!(
            shares.iter().all(|share| share.len() - rows / count <= 1),
            "{rows} rows in {count}"
        );
        let mut all = shares.concat();
        all.sort_unstable();
        assert_eq!(all, (0..rows).collect::<Vec<_>>());
    }
}

#[test]
fn a_shard_counts_from_one() {
    assert_eq!("2/8".parse(), Ok(Shard { index: 2, count: 8 }));
    for bad in ["0/2", "3/2", "1/0", "1", "a/b", "-1/2"] {
        assert!(bad.parse::<Shard>().is_err(), "{bad}");
    }
}
