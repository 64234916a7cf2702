//! Reading `puzzle.toml` and a package's YAML, on any bytes. An error points to a line of the file,
//! and has a fix. Any name gives a puzzle id that a report can hold.

#![cfg_attr(not(test), no_main)]

use arbitrary::Arbitrary;
use std::fmt;
use tilejudge::internals::base::text::{decode, name_key, visible};
use tilejudge::internals::puzzle::manifest::{
    Document, Edition, GroupYaml, LegacyGroupYaml, Pattern, Problem, PuzzleToml, SubmissionsYaml,
};
use tilejudge::internals::record::PuzzleId;

#[derive(Arbitrary)]
pub struct Input<'a> {
    /// It is read as each kind of file, and its first line as a glob and as a name.
    file: &'a [u8],
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input<'_>| check(input));

pub fn check(input: Input<'_>) {
    let Ok(file) = decode(input.file) else { return };
    let text = &*file.text;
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
    // A glob that fits a folder fits what lies in it.
    if let Ok(pattern) = Pattern::new(first_line) {
        assert!(!pattern.fits_exactly("a/b") || pattern.fits("a/b/c"));
    }
    let id = PuzzleId::from_name(first_line);
    assert_eq!(id.as_str().parse(), Ok(id.clone()));
    assert_eq!(name_key(&format!("{first_line} !")), name_key(first_line));
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&visible(self.file))
    }
}
