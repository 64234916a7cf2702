//! Weaves many mutants into one source, as `weaving.toml` says for its language.
//!
//! Each statement that has mutants becomes an `if`, with one arm for the statement as it was, and
//! one for each of them. The program is called with two more arguments: the milliseconds after
//! which it may end itself, and the number of the mutant to be. With 0, it is the original.

use super::query::{Parsed, is_among};
use super::{Mutant, Mutants, filled};
use crate::program::Source;
use itertools::Itertools;
use serde::Deserialize;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;
use tree_sitter::Node;

/// What a woven program writes to stderr in place of crashing, and when it ends itself.
pub const CRASHED: &str = "the mutant has crashed";
pub const TIMED_OUT: &str = "the mutant has timed out";

static TABLE: LazyLock<BTreeMap<String, Rules>> = LazyLock::new(|| {
    toml::from_str(include_str!("weaving.toml")).expect("the embedded table is valid")
});

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Rules {
    /// The kinds of node that can stand in an arm. A declaration cannot, as its scope would end.
    statements: String,
    /// The query for `Variables`.
    siblings: String,
    /// The kinds of node that must stay ahead of `before`.
    preamble: String,
    /// What goes around the code.
    before: String,
    after: String,
    insert: Option<Insertion>,
    /// What opens the original's arm, a mutant's and the last mutant's, and what closes that.
    guards: [String; 4],
    is_indented: bool,
}

/// A text that goes after each `@it` of a query.
#[derive(Deserialize)]
struct Insertion {
    after: String,
    text: String,
}

/// What weaving needs to know of one source.
pub struct Loom {
    rules: &'static Rules,
    /// Where the code after the preamble starts.
    start: usize,
    insertions: Vec<usize>,
}

/// A source that can be any of some mutants.
pub struct Woven {
    pub source: Source,
    /// The first has the number 1.
    pub mutants: Vec<Mutant>,
    /// For each line from the first, the places in `mutants` of those that it is there for.
    owners: Vec<Range<usize>>,
}

/// A statement, and the places of its mutants. With none, it is the place of an insertion.
struct Slot {
    span: Range<usize>,
    mutants: Range<usize>,
}

struct Weaver<'a> {
    rules: &'a Rules,
    original: &'a str,
    mutants: &'a [Mutant],
    /// Those still to come, with the next one last.
    slots: Vec<Slot>,
    /// What each line gets besides its own indentation.
    indentation: String,
    text: String,
    owners: Vec<Range<usize>>,
}

impl Loom {
    pub fn new(language: &str, parsed: &Parsed<'_>) -> Self {
        let (rules, root) = (&TABLE[language], parsed.tree.root_node());
        let mut cursor = root.walk();
        let preamble = root
            .children(&mut cursor)
            .filter(|node| is_among(*node, &rules.preamble));
        let insertions = rules
            .insert
            .iter()
            .flat_map(|one| parsed.matches(&one.after));
        Self {
            rules,
            start: preamble.last().map_or(0, |node| node.end_byte()),
            insertions: insertions
                .map(|found| found.captures["it"].end_byte())
                .collect(),
        }
    }

    pub fn siblings(&self) -> &str {
        &self.rules.siblings
    }

    /// The innermost statement around a node that can stand in an arm.
    pub fn statement_around(&self, node: Node<'_>, parsed: &Parsed<'_>) -> Option<Range<usize>> {
        let has_own_lines = |span: &Range<usize>| {
            let rest = parsed.text[span.end..]
                .lines()
                .next()
                .unwrap_or_default()
                .trim();
            margin(parsed.text, span.start).trim().is_empty()
                && (rest.is_empty() || rest.starts_with('#'))
        };
        let around = std::iter::successors(Some(node), Node::parent)
            .filter(|one| is_among(*one, &self.rules.statements));
        let mut spans = around.map(|one| one.start_byte().max(self.start)..one.end_byte());
        spans.find(|span| {
            span.start <= node.start_byte() && (!self.rules.is_indented || has_own_lines(span))
        })
    }
}

impl Mutants<'_> {
    /// Those that have no `woven_size` are left out.
    pub fn weave(&self, mut mutants: Vec<Mutant>) -> Woven {
        let (
            Loom {
                rules,
                start,
                insertions,
            },
            original,
        ) = (&self.loom, &*self.source.text);
        let order = |span: &Range<usize>| (span.start, Reverse(span.end));
        mutants.retain(|one| one.statement.is_some());
        mutants.sort_by_key(|one| one.statement.as_ref().map(order));
        let mut slots = Vec::from_iter(insertions.iter().map(|&at| Slot {
            span: at..at,
            mutants: 0..0,
        }));
        let mut first = 0;
        for (count, span) in mutants
            .iter()
            .filter_map(|one| one.statement.clone())
            .dedup_with_count()
        {
            slots.push(Slot {
                span,
                mutants: first..first + count,
            });
            first += count;
        }
        slots.sort_by_key(|slot| Reverse(order(&slot.span)));

        let (indentation, text, owners) = Default::default();
        let mut weaver = Weaver {
            rules,
            original,
            mutants: &mutants,
            slots,
            indentation,
            text,
            owners,
        };
        weaver.add(
            &format!("{}\n{}", &original[..*start], with_signs(&rules.before)),
            0..0,
        );
        weaver.copy(*start..original.len());
        weaver.add(&format!("\n{}\n", with_signs(&rules.after)), 0..0);
        let Weaver { text, owners, .. } = weaver;
        Woven {
            source: self.source.with_text(text),
            mutants,
            owners,
        }
    }
}

impl Woven {
    /// The places in `mutants` of those that a line is there for.
    pub fn owners_of(&self, line: usize) -> Range<usize> {
        self.owners
            .get(line.wrapping_sub(1))
            .cloned()
            .unwrap_or_default()
    }
}

impl Weaver<'_> {
    /// Each line that ends in `text` is there for `owners`.
    fn add(&mut self, text: &str, owners: Range<usize>) {
        self.owners
            .extend(text.matches('\n').map(|_| owners.clone()));
        self.text += &text.replace('\n', &format!("\n{}", self.indentation));
    }

    /// Adds a part of the original, with the mutants in it.
    fn copy(&mut self, mut part: Range<usize>) {
        while let Some(slot) = self.slots.pop_if(|next| next.span.end <= part.end) {
            self.add(&self.original[part.start..slot.span.start], 0..0);
            part.start = slot.span.end;
            match self
                .rules
                .insert
                .as_ref()
                .filter(|_| slot.mutants.is_empty())
            {
                Some(insertion) => self.add(&with_signs(&insertion.text), 0..0),
                None => self.add_arms(slot),
            }
        }
        self.add(&self.original[part], 0..0);
    }

    fn add_arms(&mut self, Slot { span, mutants }: Slot) {
        let [first, next, last, end] = &self.rules.guards;
        let guard = |template: &str, at: usize| {
            filled(template, |name| match name {
                "first" | "number" => Some((at + 1).to_string()),
                "last" => Some(mutants.end.to_string()),
                _ => None,
            })
        };
        // An error in what stands before it is no mutant's.
        if !self.rules.is_indented {
            self.add("\n", 0..0);
        }
        self.add_arm(&guard(first, mutants.start), &span, mutants.clone(), None);
        for at in mutants.clone() {
            let template = if at + 1 < mutants.end { next } else { last };
            self.add_arm(
                &guard(template, at),
                &span,
                at..at + 1,
                Some(&self.mutants[at]),
            );
        }
        self.add(end, 0..0);
    }

    /// Adds a guard that is there for `owners`, and below it the statement at `span` as `mutant`
    /// has it.
    fn add_arm(
        &mut self,
        guard: &str,
        span: &Range<usize>,
        owners: Range<usize>,
        mutant: Option<&Mutant>,
    ) {
        let (outer, mut line_break) = (self.indentation.len(), "\n".to_owned());
        if self.rules.is_indented {
            self.indentation += if self.original.contains("\n\t") {
                "\t"
            } else {
                " "
            };
            line_break += margin(self.original, span.start);
        }
        self.add(&[guard, &line_break].concat(), owners.clone());
        match mutant {
            Some(mutant) => self.add(
                &mutant.applied_to(self.original, span.clone()),
                owners.clone(),
            ),
            None => self.copy(span.clone()),
        }
        self.indentation.truncate(outer);
        self.add(&line_break, if mutant.is_some() { owners } else { 0..0 });
    }
}

/// What stands before a place on its line.
fn margin(text: &str, at: usize) -> &str {
    text[..at].rsplit('\n').next().unwrap_or_default()
}

fn with_signs(text: &str) -> String {
    text.replace("{crashed}", CRASHED)
        .replace("{timed_out}", TIMED_OUT)
}
