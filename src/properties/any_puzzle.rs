//! The invariants of what serves any puzzle: its files, its comparison and its shrinking.

use crate::base::compare::{TestlibReply, TokenRules, number};
use crate::base::digest::Digest;
use crate::base::random::Choices;
use crate::base::text::{decode, name_key};
use crate::puzzle::manifest::{
    Document, Edition, GroupYaml, LegacyGroupYaml, Pattern, Problem, PuzzleToml, SubmissionsYaml,
};
use crate::record::PuzzleId;
use crate::search::{Reply, mutate, reduce};
use std::ops::ControlFlow;

/// Each error points inside the file. Any text gives an id that a report can hold.
pub fn manifest_parser(bytes: &[u8]) {
    let Ok(decoded) = decode(bytes) else { return };
    let text = &*decoded.text;
    let document = Document(text.to_owned());
    let problem = Problem::parse(&document);
    if let Ok(problem) = &problem {
        let filled = problem.constants.fill(text);
        assert!(filled == text || text.contains("{{"));
    }
    let errors = [
        problem.err(),
        PuzzleToml::parse(&document).err(),
        GroupYaml::parse(&document).err(),
        LegacyGroupYaml::parse(&document, &LegacyGroupYaml::default()).err(),
        SubmissionsYaml::parse(&document, Edition::Current).err(),
    ];
    for error in errors.into_iter().flatten() {
        assert!((1..=text.split('\n').count()).contains(&error.line()));
        assert!(error.render("file").contains("help"));
    }
    let first_line = text.lines().next().unwrap_or_default();
    if let Ok(pattern) = Pattern::new(first_line) {
        assert!(!pattern.fits_exactly("a/b") || pattern.fits("a/b/c"));
    }
    let id = PuzzleId::from_name(first_line);
    assert_eq!(id.as_str().parse(), Ok(id.clone()));
    assert_eq!(name_key(&format!("{first_line} !")), name_key(first_line));
}

/// The lines are flags, an expected output and an output. Loosening a rule rejects nothing more,
/// and no word passes for a number that is none.
pub fn tolerance(bytes: &[u8]) {
    let mut parts = bytes.splitn(3, |&byte| byte == b'\n');
    let [flags, expected, actual] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let flags = String::from_utf8_lossy(flags);
    if let Some(TestlibReply::Points(points)) = TestlibReply::read(7, &flags) {
        assert!(points.is_finite() && points >= 0.0);
    }
    let mut flags: Vec<_> = flags.split_whitespace().map(String::from).collect();
    let Ok(rules) = TokenRules::from_flags(&flags) else {
        return;
    };
    assert_eq!(rules.compare(expected, expected), Ok(()));
    let is_accepted = rules.compare(expected, actual).is_ok();
    assert!(
        !is_accepted
            || rules
                .compare(&rules.aligned(expected, actual), actual)
                .is_ok()
    );
    if is_accepted && number(expected).is_some() {
        let word = actual.split(|byte| byte.is_ascii_whitespace() || *byte == 0x0b);
        assert_eq!(word.filter_map(number).count(), 1);
    }
    flags.retain(|flag| !flag.ends_with("_sensitive"));
    let looser = TokenRules::from_flags(&flags).expect("the other flags are as they were");
    assert!(!is_accepted || looser.compare(expected, actual).is_ok());
}

/// Whatever the replies are, each candidate is shorter or earlier than the input, and the result is
/// one that failed.
pub fn shrinker(bytes: &[u8]) {
    const MAX_BYTES: usize = 300;
    const MAX_CALLS: usize = 40;
    let input = String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_BYTES)]);
    let reply = |text: &String| match Digest::of([text]).as_ref()[0] % 8 {
        0 => Reply::Fails,
        1..4 => Reply::Passes,
        _ => Reply::Illegal,
    };
    let mut calls = 0..MAX_CALLS;
    let shrunk = reduce(&input, 2, |texts| {
        assert!(
            texts
                .iter()
                .all(|text| (text.len(), &**text) < (input.len(), &*input))
        );
        match calls.next() {
            Some(_) => ControlFlow::Continue(texts.iter().map(reply).collect()),
            None => ControlFlow::Break(()),
        }
    });
    assert!(shrunk.input == input || reply(&shrunk.input) == Reply::Fails);
    let mutant = || mutate(&input, &mut Choices::new(bytes));
    assert_eq!(mutant(), mutant());
}
