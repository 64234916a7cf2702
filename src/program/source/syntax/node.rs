//! A node of tree-sitter's tree, with the text that it stands for.

use std::ops::{ControlFlow, Range};
use tree_sitter::{Language, ParseOptions, Parser, Tree};

/// The parser reports its progress every 100 steps. Text that is no code can take it minutes.
const MAX_PROGRESS_REPORTS: usize = 20_000;

/// The tree of a text, unless it takes far more work than any solution does.
pub fn parse(language: &Language, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(language).ok()?;
    let mut reports = 0;
    let mut count = |_: &tree_sitter::ParseState| {
        reports += 1;
        match reports {
            ..MAX_PROGRESS_REPORTS => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    };
    let options = ParseOptions::new().progress_callback(&mut count);
    let mut rest = |at: usize, _| text.as_bytes().get(at..).unwrap_or_default();
    parser.parse_with_options(&mut rest, None, Some(options))
}

#[derive(Clone, Copy)]
pub struct Node<'a> {
    raw: tree_sitter::Node<'a>,
    source: &'a str,
    /// How far it lies below the root.
    depth: usize,
}

impl<'a> Node<'a> {
    pub fn root(tree: &'a Tree, source: &'a str) -> Self {
        let (raw, depth) = (tree.root_node(), 0);
        Self { raw, source, depth }
    }

    fn child(self, raw: tree_sitter::Node<'a>) -> Self {
        let depth = self.depth + 1;
        Self { raw, depth, ..self }
    }

    pub fn is_root(self) -> bool {
        self.depth == 0
    }

    /// Whether it lies in no block, namespace or `#if`.
    pub fn is_outermost(self) -> bool {
        self.depth == 1
    }

    pub fn kind(self) -> &'a str {
        self.raw.kind()
    }

    /// `kinds` has spaces between them.
    pub fn is_any(self, kinds: &str) -> bool {
        let kind = self.kind();
        kinds.split(' ').any(|listed| listed == kind)
    }

    pub fn is_comment(self) -> bool {
        self.kind().ends_with("comment")
    }

    pub fn range(self) -> Range<usize> {
        self.raw.byte_range()
    }

    pub fn text(self) -> &'a str {
        self.source.get(self.range()).unwrap_or_default()
    }

    pub fn field(self, name: &str) -> Option<Self> {
        Some(self.child(self.raw.child_by_field_name(name)?))
    }

    /// The text of its field `name`.
    pub fn name(self) -> Option<String> {
        Some(self.field("name")?.text().to_owned())
    }

    /// Of a call.
    pub fn first_argument(self) -> Option<Self> {
        self.field("arguments")?.children().nth(1)
    }

    /// Each child that has this field's name.
    pub fn fields(self, name: &str) -> Vec<Self> {
        let mut cursor = self.raw.walk();
        let raw = self.raw.children_by_field_name(name, &mut cursor);
        raw.map(|raw| self.child(raw)).collect()
    }

    pub fn children(self) -> std::vec::IntoIter<Self> {
        let mut cursor = self.raw.walk();
        let children = self.raw.children(&mut cursor).map(|raw| self.child(raw));
        children.collect::<Vec<_>>().into_iter()
    }

    /// Itself and what lies below it, in the order of the text. It goes down only where `enters`.
    pub fn walk(self, enters: impl Fn(&Self) -> bool) -> impl Iterator<Item = Self> {
        let mut waiting = vec![self];
        std::iter::from_fn(move || {
            let node = waiting.pop()?;
            if node.raw.child_count() > 0 && enters(&node) {
                waiting.extend(node.children().rev());
            }
            Some(node)
        })
    }

    /// The nodes of these kinds, at any depth.
    pub fn find(self, kinds: &str) -> impl Iterator<Item = Self> {
        self.walk(|_| true).filter(|node| node.is_any(kinds))
    }

    /// Its code's tokens, without comments and the insides of strings.
    pub fn tokens(self) -> Vec<&'a str> {
        let is_prose = |node: &Self| {
            let ends = ["comment", "_content", "_fragment", "char_literal"];
            ends.iter().any(|end| node.kind().ends_with(end))
        };
        let mut tokens = Vec::new();
        for node in self.walk(|node| !is_prose(node)) {
            match node.kind() {
                // The body of a macro is not parsed.
                "preproc_arg" => tokens.extend(super::split(node.text())),
                _ if is_prose(&node) || node.raw.child_count() > 0 || node.raw.is_missing() => {}
                _ => tokens.push(node.text()),
            }
        }
        tokens
    }

    /// What it has between quotes, if it is a string.
    pub fn string(self) -> Option<String> {
        const QUOTES: [char; 3] = ['"', '\'', '`'];
        let ends = ["string", "string_literal", "string_expression"];
        ends.iter().find(|end| self.kind().ends_with(*end))?;
        let (_, rest) = self.text().split_once(QUOTES)?;
        let (inside, _) = rest.rsplit_once(QUOTES)?;
        Some(inside.replace("\\\\", "\\"))
    }

    /// Its strings, each with its place.
    pub fn strings(self) -> impl Iterator<Item = (String, Range<usize>)> {
        let nodes = self.walk(|_| true);
        nodes.filter_map(|node| Some((node.string()?, node.range())))
    }
}
