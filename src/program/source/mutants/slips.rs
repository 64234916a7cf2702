//! Reads `slips.toml`, and finds each of its slips in a source.

use super::query::{Match, Parsed};
use super::weave::Loom;
use super::{Mutant, filled, quoted};
use itertools::Itertools;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;
use tree_sitter::Node;

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    toml::from_str(include_str!("slips.toml")).expect("the embedded table is valid")
});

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
    /// One pattern of a query.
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
}

/// The variables that can be mistaken for each other.
struct Siblings<'a> {
    groups: Vec<Vec<&'a str>>,
    /// Where each is declared.
    declarations: BTreeSet<usize>,
}

pub fn find(language: &str, parsed: &Parsed<'_>, loom: &Loom) -> Vec<Mutant> {
    let slips = Vec::from_iter(
        TABLE
            .slip
            .iter()
            .filter(|slip| slip.languages.iter().any(|one| one == language)),
    );
    let query = slips
        .iter()
        .map(|slip| format!("({})", slip.find))
        .join("\n");
    let siblings = Siblings::new(parsed, loom.siblings());
    let mut mutants = Vec::new();
    for found in parsed.matches(&query) {
        let (slip, node) = (slips[found.pattern], found.captures["it"]);
        let (old, line) = (parsed.text_of(node), node.start_position().row + 1);
        for replacement in slip.change.replacements(&found, parsed, &siblings) {
            let is_large = matches!(slip.change, Change::Number) && value_of(old) >= Some(LARGE);
            mutants.extend((replacement != old).then(|| Mutant {
                slip: match &slip.change {
                    Change::Lose(_) => format!("line {line}, without {}", quoted(old)),
                    Change::Throughout(pairs) => format!(
                        "{} for {} throughout",
                        quoted(&pairs[0][1]),
                        quoted(&pairs[0][0])
                    ),
                    _ => format!("line {line}, {} for {}", quoted(&replacement), quoted(old)),
                },
                needs_size: slip.needs_size || is_large,
                is_loss: matches!(slip.change, Change::Lose(_)),
                span: node.byte_range(),
                replacement,
                statement: loom.statement_around(node, parsed),
            }));
        }
    }
    let key = |one: &Mutant| (one.span.start, one.span.end, one.replacement.clone());
    mutants
        .into_iter()
        .sorted_by_key(key)
        .unique_by(key)
        .collect()
}

impl Change {
    fn replacements(
        &self,
        found: &Match<'_>,
        parsed: &Parsed<'_>,
        siblings: &Siblings<'_>,
    ) -> Vec<String> {
        let node = found.captures["it"];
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
            Self::Operator => TABLE.operators.get(old).cloned().unwrap_or_default(),
            Self::Name => {
                let pairs = TABLE
                    .names
                    .pairs
                    .iter()
                    .filter(|pair| pair.iter().any(|name| name == old));
                pairs.flatten().cloned().collect()
            }
            Self::Number => other_numbers(old),
            Self::Variable => siblings.of(node, old),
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

impl<'a> Siblings<'a> {
    /// The names that `query` captures with one `@group`, or with none, belong together.
    fn new(parsed: &'a Parsed<'_>, query: &str) -> Self {
        let (mut groups, mut declarations) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
        for Match { captures, .. } in parsed.matches(query) {
            let (group, name) = (
                captures.get("group").map(Node::start_byte),
                captures["name"],
            );
            groups.entry(group).or_default().push(parsed.text_of(name));
            declarations.insert(name.start_byte());
        }
        Self {
            groups: groups.into_values().collect(),
            declarations,
        }
    }

    /// The names that stand right beside `name`, if `node` is a use of it.
    fn of(&self, node: Node<'_>, name: &str) -> Vec<String> {
        let neighbours = self.groups.iter().flat_map(|group| group.windows(2));
        // In Python, that declares it too, and for the whole of its function.
        let is_assigned = node
            .parent()
            .is_some_and(|one| one.kind().ends_with("assignment") && one.child(0) == Some(node));
        let is_use = !is_assigned && !self.declarations.contains(&node.start_byte());
        let others = neighbours
            .filter(|pair| is_use && pair.contains(&name))
            .flatten();
        others.unique().map(|&other| other.to_owned()).collect()
    }
}
