//! The note that CodinGame has another version of a language, where that could explain a failure.

use super::Judge;
use crate::puzzle::Puzzle;
use crate::record::Verdict;

/// What toolchains say of a part of the language or of its library that they do not have. A plain
/// syntax error or an unknown variable is far more often a slip, and is left out.
const UNKNOWN_FEATURE: [&str; 28] = [
    // C and C++
    "did you forget to",
    "has no member named",
    "is not a member of",
    "only available with",
    // Rust and Go
    "is not in GOROOT",
    "no method named",
    "requires go1",
    "unstable",
    // Python
    "cannot import name",
    "has no attribute",
    "No module named",
    "'type' object is not subscriptable",
    "unexpected keyword argument",
    // Java, Kotlin and C#
    "does not contain a definition",
    "is not available in C#",
    "nresolved reference",
    "preview feature",
    "symbol:   class",
    "symbol:   method",
    // JavaScript and TypeScript
    "is not a function",
    "target library",
    // PHP, Ruby, Perl, Lua and Bash
    "attempt to call a nil value",
    "bad substitution",
    "Call to undefined",
    "invalid option",
    "this is only v",
    "undefined method",
    "Undefined subroutine",
];
/// With these, it is a missing value that lacks the member.
const NO_VALUE: [&str; 2] = ["'NoneType'", " for nil"];

impl Judge {
    /// `printed` is the compiler's message or the program's stderr.
    pub(super) fn version_note(
        &self,
        puzzle: &Puzzle,
        language: &str,
        verdict: Verdict,
        printed: &str,
    ) -> Option<String> {
        let is_sign = |line: &str| {
            let has = |words: &&str| line.contains(words);
            UNKNOWN_FEATURE.iter().any(has) && !NO_VALUE.iter().any(has)
        };
        let is_codingames = self.by_folder || puzzle.game.is_some();
        let is_error = matches!(verdict, Verdict::CompileError | Verdict::RuntimeError);
        if !is_codingames || !is_error || !printed.lines().any(is_sign) {
            return None;
        }
        let theirs = self.builder.differing_version(language)?;
        let ours = self.builder.version(language)?;
        Some(format!(
            "If it works on CodinGame, the version may be why: \
             {language} is {ours} here, and {theirs} there."
        ))
    }
}
