//! Holds a source to its puzzle's rules, and adds the puzzle's files to it.

use crate::program::build::{Code, Languages};
use crate::puzzle::SourceRules;
use crate::record::{Outcome, Verdict};

/// The code to build, or the outcome that it has on every case.
pub fn admit(
    code: &Code,
    rules: &SourceRules,
    languages: &Languages,
) -> Result<Code, Box<Outcome>> {
    let refuse = |verdict, message: String| Err(Box::new(Outcome::error(verdict, message)));
    let Code::Source(source) = code else {
        return Ok(code.clone());
    };
    if let Some(allowed) = &rules.languages
        && !allowed.contains(&source.language)
    {
        let message = format!("this puzzle must be solved in {}", allowed.join(" or "));
        return refuse(Verdict::JudgeError, message);
    }
    if let Some(most) = rules.max_size
        && source.size_in_bytes().div_ceil(1024) > most.0 as usize
    {
        let message = format!("this puzzle allows at most {} KiB of code", most.0);
        return refuse(Verdict::CompileError, message);
    }
    let included = match rules.included_in(&source.language) {
        [] => Ok(source.clone()),
        included => source.including(included, languages),
    };
    match included {
        Ok(mut source) => {
            source.flags = (rules.flags.get(&source.language).cloned()).unwrap_or_default();
            Ok(Code::Source(source))
        }
        Err(why) => refuse(
            Verdict::JudgeError,
            format!("cannot add the puzzle's files: {why}"),
        ),
    }
}
