//! Which variables can be mistaken for each other.
//!
//! Some compilers report one error at a time, so an edit that cannot compile is costly. Scopes and
//! types are only guessed here, well enough to avoid most.

use super::query::{Match, Parsed, is_among};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;
use std::ops::Range;
use tree_sitter::Node;

/// The kinds of node at whose end a declaration ends. An assignment's ends with its function.
const BLOCKS: &str = "block compound_statement statement_block class_body for_statement for_range_loop \
    enhanced_for_statement for_expression method_declaration function_declaration arrow_function function_item";
const FUNCTION: &str = "function_definition";
/// The kinds of node whose first child holds other values.
const CONTAINERS: &str =
    "subscript subscript_expression array_access index_expression array_declarator";
const NUMBER_TYPES: &str = "int long short unsigned double float char";

pub struct Variables<'a> {
    /// The names that are declared together.
    groups: Vec<Vec<&'a str>>,
    /// Where each is declared.
    declarations: BTreeSet<usize>,
    all: Vec<Variable<'a>>,
}

struct Variable<'a> {
    name: &'a str,
    scope: Range<usize>,
    /// Its declared type, unless that is a number's or there is none, and whether it holds others.
    kind: (Option<&'a str>, bool),
}

impl<'a> Variables<'a> {
    /// The names that `query` captures with one `@group`, or with none, belong together.
    pub fn new(parsed: &'a Parsed<'_>, query: &str) -> Self {
        let (mut groups, mut declarations) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
        for Match { captures, .. } in parsed.matches(query) {
            let (group, name) = (
                captures.get("group").map(Node::start_byte),
                captures["name"],
            );
            groups.entry(group).or_default().push(parsed.text_of(name));
            declarations.insert(name.start_byte());
        }
        let names = parsed
            .matches("(identifier) @it")
            .into_iter()
            .map(|found| found.captures["it"])
            .collect_vec();
        let holds_others =
            |name: &&Node<'_>| is_first_of(**name, |parent| is_among(parent, CONTAINERS));
        let containers = BTreeSet::from_iter(
            names
                .iter()
                .filter(holds_others)
                .map(|&name| parsed.text_of(name)),
        );
        let is_set =
            |name: &Node<'_>| declarations.contains(&name.start_byte()) || is_assigned(*name);
        let variable = |node: Node<'_>| {
            let (name, around) = (parsed.text_of(node), || {
                successors(node.parent(), Node::parent)
            });
            let is_python = parsed.tree.root_node().kind() == "module";
            let scope = around()
                .find(|one| one.kind() == FUNCTION || (!is_python && is_among(*one, BLOCKS)));
            let scope = scope.unwrap_or(parsed.tree.root_node()).byte_range();
            let declared = around()
                .take(3)
                .find_map(|one| one.child_by_field_name("type"))
                .map(|one| parsed.text_of(one));
            let is_number = |text: &&str| {
                text.split(' ')
                    .all(|word| NUMBER_TYPES.split(' ').contains(&word))
            };
            Variable {
                name,
                scope: if is_python {
                    scope
                } else {
                    node.end_byte()..scope.end
                },
                kind: (
                    declared.filter(|text| !is_number(text)),
                    containers.contains(name),
                ),
            }
        };
        let all = names.iter().copied().filter(is_set).map(variable).collect();
        Self {
            groups: groups.into_values().collect(),
            declarations,
            all,
        }
    }

    /// The names that are declared right beside `name`, if `node` is a use of it.
    pub fn beside(&self, node: Node<'_>, name: &str) -> Vec<String> {
        let neighbours = self.groups.iter().flat_map(|group| group.windows(2));
        let is_use = !is_assigned(node) && !self.declarations.contains(&node.start_byte());
        let others = neighbours
            .filter(|pair| is_use && pair.contains(&name))
            .flatten();
        let is_in_scope = |other: &&&str| self.in_scope(node).any(|one| one.name == **other);
        others
            .unique()
            .filter(is_in_scope)
            .map(|&other| other.to_owned())
            .collect()
    }

    /// Every variable of its kind, if `node` is a variable and is not declared here.
    pub fn alike(&self, node: Node<'_>, name: &str) -> Vec<String> {
        let is_use = !self.declarations.contains(&node.start_byte());
        let own = self
            .in_scope(node)
            .filter(|one| is_use && one.name == name)
            .last();
        let others = self
            .in_scope(node)
            .filter(|other| own.is_some_and(|own| own.kind == other.kind));
        others
            .map(|other| other.name)
            .unique()
            .map(str::to_owned)
            .collect()
    }

    fn in_scope(&self, node: Node<'_>) -> impl Iterator<Item = &Variable<'a>> {
        let at = node.start_byte();
        self.all.iter().filter(move |one| one.scope.contains(&at))
    }
}

/// In Python, that declares it too.
fn is_assigned(name: Node<'_>) -> bool {
    is_first_of(name, |parent| parent.kind().ends_with("assignment"))
}

fn is_first_of(node: Node<'_>, is_wanted: impl Fn(Node<'_>) -> bool) -> bool {
    node.parent()
        .is_some_and(|parent| is_wanted(parent) && parent.child(0) == Some(node))
}
