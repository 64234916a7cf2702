//! Reads `slips.toml` and `repairs.toml`, and finds each of their edits in a source.

use super::hints::Hints;
use super::query::{Match, Parsed};
use super::variables::Variables;
use super::weave::Loom;
use super::{Mutant, filled, quoted};
use itertools::Itertools;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use tree_sitter::Node;

static SLIPS: LazyLock<Table> = LazyLock::new(|| Table::read(include_str!("slips.toml")));
static REPAIRS: LazyLock<Table> = LazyLock::new(|| Table::read(include_str!("repairs.toml")));

/// What a program's own constant may have to be, whatever the solution has.
const USUAL_CONSTANTS: [&str; 6] = ["0", "1", "2", "-1", "1000000000", "-1000000000"];
/// From here on, a number is a size or an infinity, and a slip makes it too small.
const LARGE: f64 = 1000.0;
const SMALL_INFINITY: f64 = 1e9;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    slip: Vec<Slip>,
    /// What is written in place of each.
    operators: BTreeMap<String, Vec<String>>,
    names: Names,
}

#[derive(Deserialize)]
struct Names {
    pairs: Vec<[String; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Slip {
    #[serde(rename = "in")]
    languages: Vec<String>,
    /// One pattern of a query. An edit that concerns two statements captures their block as `@within`.
    find: String,
    change: Change,
    #[serde(default)]
    needs_size: bool,
}

/// What becomes of the node that is captured as `@it`.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    /// Each of these texts, in which `{NAME}` is a capture.
    To(Vec<String>),
    /// It is a statement, and this empty one takes its place.
    Lose(String),
    /// In all of it, the first of each pair becomes the second. The first pair names the slip.
    Throughout(Vec<[String; 2]>),
    /// As `operators` says.
    Operator,
    /// As `names` says.
    Name,
    /// A number beside it, or a smaller infinity.
    Number,
    /// A variable that is declared beside it.
    Variable,
    /// Any variable of its kind that is in scope.
    AnyVariable,
    /// Any number that is usual, or that the hints have.
    Constant,
    /// A literal text, as the hints suggest.
    Text,
    /// There is no `@it`: `@a` and `@b` change places.
    Swap,
}

/// What an edit depends on, besides the node that it changes.
struct Context<'a> {
    table: &'a Table,
    parsed: &'a Parsed<'a>,
    variables: &'a Variables<'a>,
    hints: &'a Hints,
}

impl Table {
    fn read(text: &str) -> Self {
        toml::from_str(text).expect("the embedded tables are valid")
    }
}

/// The slips or, given `hints`, all that may undo one. They are in the order of the text.
pub fn find(
    language: &str,
    parsed: &Parsed<'_>,
    loom: &Loom,
    hints: Option<&Hints>,
) -> Vec<Mutant> {
    let (variables, none) = (&Variables::new(parsed, loom.siblings()), Hints::default());
    // The table of repairs has more operators and names for the queries of the slips.
    let shared =
        (SLIPS.slip.iter()).filter(|slip| matches!(slip.change, Change::Operator | Change::Name));
    let mut tables = vec![(&*SLIPS, &none, SLIPS.slip.iter().collect_vec())];
    tables.extend(hints.map(|hints| {
        (
            &*REPAIRS,
            hints,
            REPAIRS.slip.iter().chain(shared).collect(),
        )
    }));
    let mut mutants = Vec::new();
    for (table, hints, mut slips) in tables {
        let context = Context {
            table,
            parsed,
            variables,
            hints,
        };
        slips.retain(|slip| slip.languages.iter().any(|one| one == language));
        let query = slips
            .iter()
            .map(|slip| format!("({})", slip.find))
            .join("\n");
        for found in parsed.matches(&query) {
            mutants.extend(slips[found.pattern].mutants(&found, &context, loom));
        }
    }
    let key = |one: &Mutant| (one.span.start, one.span.end, one.replacement.clone());
    mutants
        .into_iter()
        .sorted_by_key(key)
        .unique_by(key)
        .collect()
}

impl Slip {
    fn mutants(&self, found: &Match<'_>, context: &Context<'_>, loom: &Loom) -> Vec<Mutant> {
        let (parsed, capture) = (context.parsed, |name: &str| {
            found.captures.get(name).copied()
        });
        let Some((first, last)) = capture("it")
            .zip(capture("it"))
            .or(capture("a").zip(capture("b")))
        else {
            return Vec::new();
        };
        let span = first.start_byte()..last.end_byte();
        let (old, line) = (&parsed.text[span.clone()], first.start_position().row + 1);
        let is_large = matches!(self.change, Change::Number) && value_of(old) >= Some(LARGE);
        // Two nodes that change places lie in one statement.
        let statement = loom.statement_around(capture("within").unwrap_or(first), parsed);
        let mutant = |replacement: String| Mutant {
            slip: match &self.change {
                Change::Lose(_) => format!("line {line}, without {}", quoted(old)),
                Change::Throughout(pairs) => format!(
                    "{} for {} throughout",
                    quoted(&pairs[0][1]),
                    quoted(&pairs[0][0])
                ),
                _ => format!("line {line}, {} for {}", quoted(&replacement), quoted(old)),
            },
            needs_size: self.needs_size || is_large,
            is_loss: matches!(self.change, Change::Lose(_)),
            is_far_fetched: matches!(self.change, Change::AnyVariable),
            span: span.clone(),
            replacement,
            statement: statement.clone(),
        };
        let replacements = self.change.replacements(found, [first, last], context);
        replacements
            .into_iter()
            .filter(|new| new != old)
            .map(mutant)
            .collect()
    }
}

impl Change {
    /// What may stand in place of all from `node` to `last`.
    fn replacements(
        &self,
        found: &Match<'_>,
        [node, last]: [Node<'_>; 2],
        context: &Context<'_>,
    ) -> Vec<String> {
        let Context {
            table,
            parsed,
            variables,
            hints,
        } = context;
        let old = parsed.text_of(node);
        let capture = |name: &str| Some(parsed.text_of(*found.captures.get(name)?).to_owned());
        match self {
            Self::To(templates) => templates
                .iter()
                .map(|template| filled(template, capture))
                .collect(),
            Self::Lose(empty) => vec![empty.clone()],
            Self::Throughout(pairs) if !old.contains(&pairs[0][0]) => Vec::new(),
            Self::Throughout(pairs) => vec![
                pairs
                    .iter()
                    .fold(old.to_owned(), |text, [from, to]| text.replace(from, to)),
            ],
            Self::Operator => table.operators.get(old).cloned().unwrap_or_default(),
            Self::Name => {
                let pairs = table
                    .names
                    .pairs
                    .iter()
                    .filter(|pair| pair.iter().any(|name| name == old));
                pairs.flatten().cloned().collect()
            }
            Self::Number => other_numbers(old),
            Self::Variable => variables.beside(node, old),
            Self::AnyVariable => variables.alike(node, old),
            // One huge array would overflow the stack of all that are woven with it.
            Self::Constant
                if node
                    .parent()
                    .is_some_and(|one| one.kind() == "array_declarator") =>
            {
                Vec::new()
            }
            Self::Constant => {
                let own = value_of(old)
                    .filter(|_| !old.contains('.'))
                    .map(|_| format!("{old}.0"));
                let usual = USUAL_CONSTANTS.into_iter().map(str::to_owned);
                usual
                    .chain(hints.numbers.iter().cloned())
                    .chain(own)
                    .collect()
            }
            Self::Text => hints.texts(old),
            Self::Swap => vec![
                [
                    parsed.text_of(last),
                    &parsed.text[node.end_byte()..last.start_byte()],
                    old,
                ]
                .concat(),
            ],
        }
    }
}

/// A literal's digits, and the letters after them that give its type.
fn split_number(literal: &str) -> (String, &str) {
    let (digits, suffix) = literal.split_at(
        literal
            .find(['l', 'L', 'u', 'U', 'i', 'f', 'n'])
            .unwrap_or(literal.len()),
    );
    (digits.replace(['_', '\''], ""), suffix)
}

fn value_of(literal: &str) -> Option<f64> {
    split_number(literal).0.parse().ok()
}

fn other_numbers(literal: &str) -> Vec<String> {
    let (digits, suffix) = split_number(literal);
    let numbers = match (digits.parse::<i64>(), value_of(literal)) {
        (Ok(_), Some(value)) if value > 2.0 * SMALL_INFINITY => vec![SMALL_INFINITY.to_string()],
        (Ok(whole), Some(LARGE..)) => vec![(whole / 10).to_string()],
        (Ok(whole), _) => vec![(whole + 1).to_string(), (whole - 1).to_string()],
        (_, Some(value @ LARGE..)) => vec![format!("{:e}", SMALL_INFINITY.min(value / 1000.0))],
        _ => Vec::new(),
    };
    numbers.into_iter().map(|number| number + suffix).collect()
}
