//! The files that DOMjudge and its tools add to a package.

use super::kattis::Reader;
use super::{BadPuzzle, Manifest};
use crate::puzzle::cases::DOMJUDGE_INI;
use crate::puzzle::manifest::Seconds;

/// Holds just the seconds.
const TIMELIMIT: &str = ".timelimit";

impl Reader<'_> {
    /// The limit in `.timelimit`, or else in `domjudge-problem.ini`.
    pub(super) fn domjudge_time_limit(&self) -> Result<Option<Seconds>, BadPuzzle> {
        let (own, ini) = (self.file(TIMELIMIT)?, self.file(DOMJUDGE_INI)?);
        let alone = Some(own.document.0.trim()).filter(|text| !text.is_empty());
        let (file, text) = match (alone, value(&ini, "timelimit")) {
            (Some(text), _) => (&own, text),
            (None, Some(text)) => (&ini, text),
            (None, None) => return Ok(None),
        };
        let refuse = |fix| file.error(&[text], "this is no time limit", fix);
        text.parse().map(Some).map_err(refuse)
    }

    /// Refuses a program that lies on DOMjudge's server, and that the package does not bring.
    pub(super) fn refuse_domjudge_programs(&self, has_checker: bool) -> Result<(), BadPuzzle> {
        let ini = self.file(DOMJUDGE_INI)?;
        for (key, usual) in [("special_run", "run"), ("special_compare", "compare")] {
            if value(&ini, key).is_some_and(|name| name != usual) && !has_checker {
                let message = "this names a program that is not in the package";
                return Err(ini.error(
                    &[key],
                    message,
                    "add it as an output validator, or remove this line",
                ));
            }
        }
        Ok(())
    }

    fn file(&self, name: &str) -> Result<Manifest, BadPuzzle> {
        let path = self.root.join(name);
        self.bounds.check(&path)?;
        Manifest::read_if_there(path)
    }
}

/// What the last line such as `key = 'value' ; comment` gives, unless that is empty.
fn value<'a>(ini: &'a Manifest, key: &str) -> Option<&'a str> {
    let mut pairs = ini
        .document
        .0
        .lines()
        .filter_map(|line| line.split_once('='));
    let (_, rest) = pairs.rfind(|(name, _)| name.trim().eq_ignore_ascii_case(key))?;
    let value = rest
        .split([';', '#'])
        .next()?
        .trim()
        .trim_matches(['\'', '"']);
    Some(value.trim()).filter(|value| !value.is_empty())
}
