//! Mutants: copies of a program that each have one slip.
//!
//! `slips` finds the places in a source at which people slip. `weave` puts many mutants into one
//! source, which is compiled once, and told by its last argument which of them to be. A
//! repair of a wrong program is a mutant too, and `hints` has those that its output suggests.

mod hints;
mod query;
mod slips;
mod variables;
mod weave;

pub use hints::Hints;
pub use weave::{CRASHED, TIMED_OUT, Woven};

use super::Source;
use super::syntax::Grammar;
use super::syntax::node::parse;
use crate::base::text::{clip, printable_line};
use crate::program::languages::{Languages, Modules};
use itertools::Itertools;
use query::Parsed;
use std::ops::Range;
use weave::Loom;

/// The languages that have mutants, as a message names them.
pub const LANGUAGES_WITH_MUTANTS: &str = "C, C++, Java, JavaScript, Python or Rust";
const MAX_REPAIRED_BYTES: usize = 12_000;
const MAX_QUOTED_CHARS: usize = 40;

/// One change to the file at which a program starts.
#[derive(Clone, Debug)]
pub struct Mutant {
    /// What is changed, in words: ``line 7, `<` for `<=` ``.
    pub slip: String,
    /// It may take large numbers or a large input to show.
    pub needs_size: bool,
    /// It lacks a statement, which a compiler may miss only at a later one.
    pub is_loss: bool,
    /// It is one of very many edits that are seldom the right one.
    pub is_far_fetched: bool,
    span: Range<usize>,
    replacement: String,
    /// The statement around the change. Without one, the mutant needs a build of its own.
    statement: Option<Range<usize>>,
}

/// All the mutants of one source.
pub struct Mutants<'a> {
    source: &'a Source,
    loom: Loom,
    pub list: Vec<Mutant>,
}

impl<'a> Mutants<'a> {
    /// `None` if its language has none.
    pub fn of(source: &'a Source, languages: &Languages) -> Option<Self> {
        Self::find(source, languages, None)
    }

    /// The edits of one line that may mend a wrong program, the likeliest first.
    pub fn repairs(source: &'a Source, languages: &Languages, hints: &Hints) -> Option<Self> {
        // Each edit is parsed, and a long program has too many.
        if source.text.len() > MAX_REPAIRED_BYTES {
            return None;
        }
        let mut repairs = Self::find(source, languages, Some(hints))?;
        repairs
            .list
            .retain(|one| !source.text[one.span.clone()].contains('\n'));
        let grammar = (Grammar::of(source, languages)?.language)();
        let has_error =
            |text: &str| parse(&grammar, text).is_none_or(|tree| tree.root_node().has_error());
        if !has_error(&source.text) {
            let is_sound =
                |one: &Mutant| !has_error(&one.applied_to(&source.text, 0..source.text.len()));
            repairs
                .list
                .retain(|one| one.is_far_fetched || is_sound(one));
        }
        repairs.list.sort_by_key(|one| one.is_far_fetched);
        Some(repairs)
    }

    fn find(source: &'a Source, languages: &Languages, hints: Option<&Hints>) -> Option<Self> {
        let name = match (languages.get(&source.language).modules?, &*source.extension) {
            (Modules::C, "c") => "c",
            (Modules::C, _) => "cpp",
            (Modules::Java, _) => "java",
            (Modules::Javascript, "ts") | (Modules::Csharp | Modules::Go | Modules::Kotlin, _) => {
                return None;
            }
            (Modules::Javascript, _) => "javascript",
            (Modules::Python, _) => "python",
            (Modules::Rust, _) => "rust",
        };
        let tree = parse(&(Grammar::of(source, languages)?.language)(), &source.text)?;
        let parsed = Parsed {
            tree,
            text: &source.text,
        };
        let loom = Loom::new(name, &parsed);
        let list = slips::find(name, &parsed, &loom, hints);
        Some(Self { source, loom, list })
    }

    /// Keeps about `most` of them, from all over the source.
    pub fn thin_out(&mut self, most: usize) {
        let (all, mut place) = (self.list.len(), 0);
        self.list.retain(|mutant| {
            place += 1;
            mutant.needs_size || place * most % all < most
        });
    }

    /// The source of one mutant by itself.
    pub fn alone(&self, mutant: &Mutant) -> Source {
        self.source
            .with_text(mutant.applied_to(&self.source.text, 0..self.source.text.len()))
    }

    /// The number of the line that a mutant starts on, and that line before and after the change.
    pub fn line_of(&self, mutant: &Mutant) -> (usize, &'a str, String) {
        let (text, span) = (&*self.source.text, &mutant.span);
        let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[span.end..]
            .find('\n')
            .map_or(text.len(), |at| span.end + at);
        (
            text[..start].matches('\n').count() + 1,
            &text[start..end],
            mutant.applied_to(text, start..end),
        )
    }
}

impl Mutant {
    /// How many bytes it adds to a woven source, if it can be in one.
    pub fn woven_size(&self) -> Option<usize> {
        self.statement.as_ref().map(Range::len)
    }

    /// The part of `text` that holds the change, with that made.
    fn applied_to(&self, text: &str, part: Range<usize>) -> String {
        [
            &text[part.start..self.span.start],
            &self.replacement,
            &text[self.span.end..part.end],
        ]
        .concat()
    }
}

/// A piece of code for a message.
fn quoted(code: &str) -> String {
    format!(
        "`{}`",
        printable_line(&clip(&code.split_whitespace().join(" "), MAX_QUOTED_CHARS))
    )
}

/// `template` with a value for each `{name}` that has one.
fn filled(template: &str, value_of: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| {
        let known = piece
            .split_once('}')
            .and_then(|(name, rest)| Some(value_of(name)? + rest));
        text + &known.unwrap_or_else(|| format!("{{{piece}"))
    })
}
