//! Runs tree-sitter's queries on a source.

use rustc_hash::FxHashMap;
use tree_sitter::{Node, Query, QueryCursor, StreamingIterator, Tree};

pub struct Parsed<'a> {
    pub tree: Tree,
    pub text: &'a str,
}

/// One place at which a query's pattern fits.
pub struct Match<'a> {
    /// The pattern's place in the query.
    pub pattern: usize,
    pub captures: FxHashMap<String, Node<'a>>,
}

impl Parsed<'_> {
    pub fn matches(&self, query: &str) -> Vec<Match<'_>> {
        let query = Query::new(&self.tree.language(), query)
            .expect("the embedded queries fit their grammars");
        let mut cursor = QueryCursor::new();
        let mut all = cursor.matches(&query, self.tree.root_node(), self.text.as_bytes());
        let mut found = Vec::new();
        while let Some(one) = all.next() {
            let name = |index: u32| query.capture_names()[index as usize].to_owned();
            let captures = one
                .captures()
                .iter()
                .map(|capture| (name(capture.index), capture.node));
            found.push(Match {
                pattern: one.pattern_index,
                captures: captures.collect(),
            });
        }
        found
    }

    pub fn text_of(&self, node: Node<'_>) -> &str {
        &self.text[node.byte_range()]
    }
}

pub fn is_among(node: Node<'_>, kinds: &str) -> bool {
    kinds.split_whitespace().any(|kind| kind == node.kind())
}
