//! The files that DOMjudge and its tools add to a package.

use super::Reader;
use crate::puzzle::PuzzleError;
use crate::puzzle::cases::DOMJUDGE_INI;
use crate::puzzle::manifest::LimitsTable;
use crate::puzzle::spec::Manifest;

/// Gives `limits` the time in `.timelimit` or else in the ini file, unless they have one. Refuses a
/// program that lies on DOMjudge's server, and that the package does not bring.
pub fn read(
    reader: &Reader<'_>,
    limits: &mut LimitsTable,
    has_checker: bool,
) -> Result<(), PuzzleError> {
    let read = |name| {
        reader.bounds.check(&reader.root.join(name))?;
        Manifest::read(reader.root.join(name))
    };
    let (alone, ini) = (read(".timelimit")?, read(DOMJUDGE_INI)?);
    for (key, usual) in [("special_run", "run"), ("special_compare", "compare")] {
        if !["", usual].contains(&value(&ini, key)) && !has_checker {
            let cause = "this names a program that is not in the package";
            let fix = "add it as an output validator, or remove this line";
            return ini.refuse(&[key], cause, fix);
        }
    }
    for (file, text) in [
        (&alone, alone.document.0.trim()),
        (&ini, value(&ini, "timelimit")),
    ] {
        if limits.time.is_none() && !text.is_empty() {
            let refuse = |fix| file.refuse(&[text], "this is no time limit", fix);
            limits.time = Some(text.parse().or_else(refuse)?);
        }
    }
    Ok(())
}

/// What the last line such as `key = 'value' ; comment` gives, or else nothing.
fn value<'a>(ini: &'a Manifest, key: &str) -> &'a str {
    let mut pairs = ini.document.0.lines().flat_map(|line| line.split_once('='));
    let pair = pairs.rfind(|(name, _)| name.trim().eq_ignore_ascii_case(key));
    let value = pair.and_then(|(_, rest)| rest.split([';', '#']).next());
    value.unwrap_or("").trim_matches([' ', '\t', '\'', '"'])
}
