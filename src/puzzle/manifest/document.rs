//! Reads TOML and YAML within limits, and gives every error a line and a fix.

use super::Pattern;
use crate::base::limits::Mib;
use crate::base::text::{Diagnostic, nearest};
use serde::de::DeserializeOwned;
use std::ops::Range;

/// The largest file that describes a puzzle.
pub const MAX_MANIFEST: Mib = Mib(1);
/// How deeply lists and tables may lie in each other.
const MAX_DEPTH: usize = 16;
/// The most values in a YAML file, with each alias written out.
const MAX_YAML_VALUES: usize = 100_000;

/// The text of one file.
#[derive(Clone, Debug, Default)]
pub struct Document(pub String);

impl Document {
    pub fn toml<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let convert = |error: toml::de::Error| {
            let span = error.span().unwrap_or_default();
            self.parser_error(span, error.message())
        };
        let table: toml::Table = toml::from_str(&self.0).map_err(|error: toml::de::Error| {
            let slip = error.span().and_then(|span| self.slip_in_line(span.start));
            slip.unwrap_or_else(|| convert(error))
        })?;
        if let Some((key, _)) = table.iter().find(|(_, value)| depth(value) >= MAX_DEPTH) {
            let cause = format!("tables and lists lie more than {MAX_DEPTH} deep");
            return self.refuse(&[key], &cause, "flatten them");
        }
        toml::from_str(&self.0).map_err(convert)
    }

    /// Parses it as YAML. An empty file has the default values.
    pub fn yaml<T: DeserializeOwned + Default>(&self) -> Result<T, Diagnostic> {
        let options = serde_saphyr::options! {
            budget: serde_saphyr::budget! { max_depth: MAX_DEPTH, max_nodes: MAX_YAML_VALUES },
            alias_limits: serde_saphyr::alias_limits! {
                max_total_replayed_events: MAX_YAML_VALUES
            },
            with_snippet: false,
        };
        let parsed = serde_saphyr::from_str_with_options::<Option<T>>(&self.0, options);
        parsed.map(Option::unwrap_or_default).map_err(|error| {
            let place = error.location();
            let start = place.map_or(0, |place| self.offset(place.line(), place.column()));
            let rest = &self.0[start..];
            let length = rest.find([':', '\n']).unwrap_or(rest.len());
            let message = error.to_string();
            let (cause, _) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
            self.parser_error(start..start + length, cause)
        })
    }

    /// Fails at the last of `keys`, each of which is sought after the one before.
    pub fn refuse<T>(&self, keys: &[&str], cause: &str, fix: &str) -> Result<T, Diagnostic> {
        let next = |span: Range<usize>, key: &&str| self.find(key, span.end).unwrap_or(span);
        Err(self.error_at(keys.iter().fold(0..0, next), cause, fix))
    }

    /// A glob that is written at `keys`.
    pub(super) fn glob(&self, keys: &[&str], glob: &str) -> Result<Pattern, Diagnostic> {
        Pattern::new(glob).or_else(|why| self.refuse(keys, &why.to_string(), "correct the glob"))
    }

    fn error_at(&self, span: Range<usize>, cause: &str, fix: &str) -> Diagnostic {
        Diagnostic::new("bad-puzzle", &self.0, span, cause, fix)
    }

    /// Where `key` next stands as a word of its own, outside a comment.
    fn find(&self, key: &str, from: usize) -> Option<Range<usize>> {
        let is_part = |c: char| c.is_alphanumeric() || c == '_';
        let mut line_start = from;
        for line in self.0[from..].split_inclusive('\n') {
            let code = line.split('#').next().unwrap_or_default();
            for (at, _) in code.match_indices(key) {
                let end = at + key.len();
                if !code[..at].ends_with(is_part) && !code[end..].starts_with(is_part) {
                    return Some(line_start + at..line_start + end);
                }
            }
            line_start += line.len();
        }
        None
    }

    /// The byte at a line and a column, which count from 1.
    fn offset(&self, line: u64, column: u64) -> usize {
        let [line, column] = [line, column].map(|number| number.saturating_sub(1) as usize);
        let start: usize = self.0.split_inclusive('\n').take(line).map(str::len).sum();
        let place = self.0[start..].char_indices().nth(column);
        place.map_or(start, |(at, _)| start + at)
    }

    /// The cause of a syntax error at `at`, if its line has a habit from outside TOML.
    fn slip_in_line(&self, at: usize) -> Option<Diagnostic> {
        let before = &self.0[..self.0.floor_char_boundary(at)];
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = self.0[start..].lines().next()?;
        let code = line.split('#').next()?;
        let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
        let is_decimal_comma = |at: usize| {
            let whole = code[..at].rsplit('=').next().unwrap_or_default();
            let fraction = code[at + 1..].split([',', '}']).next().unwrap_or_default();
            is_number(whole) && is_number(fraction)
        };
        let first = |marks: &[char], is_slip: &dyn Fn(usize) -> bool| {
            let (at, mark) = code.match_indices(marks).find(|&(at, _)| is_slip(at))?;
            Some(start + at..start + at + mark.len())
        };
        if let Some(span) = first(&[','], &is_decimal_comma) {
            let fix = "write a decimal point, as in 0.001, and no comma between thousands";
            return Some(self.error_at(span, "this number has a comma", fix));
        } else if let Some(span) = first(&['\\'], &|at| code[..at].contains('"')) {
            let fix = "write `/` between folders, or use single quotes";
            return Some(self.error_at(span, "in double quotes, `\\` starts an escape", fix));
        }
        let span = first(&['“', '”', '„', '‘', '’'], &|_| true)?;
        Some(self.error_at(span, "this is a curly quote", "write a straight one, `\"`"))
    }

    /// Moves the choices that serde lists in `message` to the fix.
    fn parser_error(&self, span: Range<usize>, message: &str) -> Diagnostic {
        let span = self.0.floor_char_boundary(span.start)..self.0.ceil_char_boundary(span.end);
        let (cause, fix) = match message.split_once(", expected ") {
            Some((cause, choices)) if cause.starts_with("unknown") => {
                let written = cause.split('`').nth(1).unwrap_or_default();
                let names = choices.split(['`', ',', ' ']);
                let fix = match nearest(written, names) {
                    Some(meant) => format!("write `{meant}`"),
                    None => format!("remove it, or write {choices}"),
                };
                let cause = cause.replacen("field", "key", 1);
                (cause.replacen("variant", "value", 1), fix)
            }
            Some((cause, wanted)) => (cause.to_owned(), format!("write {}", plainly(wanted))),
            None => match message.strip_prefix("missing field ") {
                Some(key) => (format!("{key} is missing"), format!("add {key} below this")),
                None => (message.to_owned(), "correct this line".to_owned()),
            },
        };
        self.error_at(span, &cause, &fix)
    }
}

/// What a parser expects, in words that need no knowledge of Rust.
fn plainly(wanted: &str) -> &str {
    match wanted {
        "i32" | "i64" | "u32" | "u64" | "usize" => "a whole number, without quotes",
        "f32" | "f64" => "a number, without quotes",
        "a boolean" => "true or false, without quotes",
        "a sequence" => "a list, in square brackets",
        "a string" => "text, in quotes",
        "literal string" => "text in quotes, and only plain spaces around it",
        "`=`" => "`key = value`, or start a comment with `#`",
        _ if wanted == "a map" || wanted.starts_with("struct ") => "a table of keys and values",
        _ => wanted,
    }
}

fn depth(value: &toml::Value) -> usize {
    let deepest = match value {
        toml::Value::Array(list) => list.iter().map(depth).max(),
        toml::Value::Table(table) => table.values().map(depth).max(),
        _ => return 0,
    };
    1 + deepest.unwrap_or(0)
}
