//! What a source file says of itself: whether a program starts at it, what it imports, and what it
//! defines. Each language's file reads that off tree-sitter's tree.
//!
//! This only serves to tell which file is the program. What a program needs is left to its toolchain.

mod c;
mod csharp;
mod go;
pub mod java;
mod javascript;
pub(super) mod node;
mod other;
pub mod python;
mod rust;

use super::Source;
use crate::base::files::NamedFile;
use crate::program::languages::{Languages, Modules};
use node::Node;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

/// A name that every file is taken to mention. What extends it, as Go's `init` does, is always needed.
pub const EVERY_FILE: &str = "*";

/// More would only cost time.
const MAX_IMPORTS: usize = 500;

/// Whether a program can start at a file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Runnable {
    #[default]
    No,
    /// As with a script that only defines things, or a `main` under `#if`.
    Maybe,
    Yes,
}

/// What one file's code says.
#[derive(Default)]
pub struct Outline {
    pub runnable: Runnable,
    /// Its package or namespace.
    pub scope: String,
    pub imports: Vec<Import>,
    pub items: Vec<Item>,
    /// Its texts in quotes, but for those of its imports.
    pub strings: Vec<String>,
    /// JavaScript: it has `import` or `export` statements.
    pub has_module_syntax: bool,
    /// JavaScript: it has what only an ES module can, such as an `await` at its top level.
    pub needs_es_module: bool,
}

/// A file, a module or a package that a source names.
pub struct Import {
    /// As it is written, without quotes. C's `<` is kept.
    pub path: String,
    /// Where it stands, with its quotes.
    pub place: Range<usize>,
}

/// One declaration or statement at the top level.
#[derive(Default)]
pub struct Item {
    pub runs: Runs,
    /// The names that it defines.
    pub names: Vec<String>,
    /// No other file can use those, as with C's `static`.
    pub is_private: bool,
    /// The types that it adds to, as a Go method or a partial class does.
    pub extends: Vec<String>,
    /// Every word of its code.
    pub words: BTreeSet<String>,
    pub reads_stdin: bool,
}

/// When an item runs without being called by its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Runs {
    #[default]
    Never,
    /// Where the program starts at its file, as `main` does.
    AsEntry,
    /// Where its file is imported, as a default export may.
    AsHelper,
    Always,
}

/// How one language's tree is read.
pub(super) struct Grammar {
    pub language: fn() -> tree_sitter::Language,
    /// The kinds of node whose children count as being at the top level.
    groups: &'static str,
    /// What shows that stdin is read, with `, ` between the signs.
    reads_stdin: &'static str,
    /// Fills in an item from its node, and adds what that says of the whole file.
    read_item: fn(Node<'_>, &mut Item, &mut Outline),
}

impl Grammar {
    pub fn of(source: &Source, languages: &Languages) -> Option<&'static Self> {
        Some(match languages.get(&source.language).modules? {
            Modules::C if source.extension == "c" => &c::C,
            Modules::C => &c::CPP,
            Modules::Csharp => &csharp::GRAMMAR,
            Modules::Go => &go::GRAMMAR,
            Modules::Java => &java::GRAMMAR,
            Modules::Javascript if source.extension == "ts" => &javascript::TYPESCRIPT,
            Modules::Javascript => &javascript::JAVASCRIPT,
            Modules::Python => &python::GRAMMAR,
            Modules::Rust => &rust::GRAMMAR,
            Modules::Kotlin => return None,
        })
    }

    fn outline(&self, text: &str) -> Option<Outline> {
        let tree = node::parse(&(self.language)(), text)?;
        let root = Node::root(&tree, text);
        let is_group = |node: &Node<'_>| node.is_root() || node.is_any(self.groups);
        let mut outline = Outline::default();
        for node in root.walk(is_group).filter(|node| !is_group(node)) {
            let mut item = Item::of(&node.tokens(), self.reads_stdin);
            item.reads_stdin |= node.strings().any(|(text, _)| text.contains("/dev/stdin"));
            (self.read_item)(node, &mut item, &mut outline);
            outline.items.push(item);
        }
        outline.imports.truncate(MAX_IMPORTS);
        let imported: BTreeSet<_> = outline.imports.iter().map(|one| one.place.start).collect();
        let strings = root
            .strings()
            .filter(|(_, at)| !imported.contains(&at.start));
        outline.strings.extend(strings.map(|(text, _)| text));
        Some(outline)
    }
}

impl Item {
    fn of(tokens: &[&str], reads_stdin: &str) -> Self {
        let mut signs = reads_stdin.split(", ").chain(["stdin", "Stdin", "STDIN"]);
        let words = tokens.iter().filter(|token| token.starts_with(is_in_word));
        Self {
            words: words.map(|&word| word.to_owned()).collect(),
            reads_stdin: signs.any(|sign| has_run(tokens, sign)),
            ..Self::default()
        }
    }
}

impl Outline {
    /// Reads a source. Code that does not compile is read as far as it can be.
    pub fn of(source: &Source, languages: &Languages) -> Self {
        let parsed = Grammar::of(source, languages).and_then(|one| one.outline(&source.text));
        parsed.unwrap_or_else(|| other::outline(source, languages.get(&source.language).modules))
    }

    /// The same for a file that is not decoded yet. One that is no text says nothing.
    pub fn of_file(file: &NamedFile, language: &str, languages: &Languages) -> Self {
        let source = Source::of_file(file, language, languages);
        source.map_or(Self::default(), |source| Self::of(&source, languages))
    }

    /// Every word of the code.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let words = self.items.iter().flat_map(|item| &item.words);
        words.map(String::as_str).chain([EVERY_FILE])
    }

    /// Whether the code has this word.
    pub fn has_word(&self, word: &str) -> bool {
        self.items.iter().any(|item| item.words.contains(word))
    }

    /// The names that it defines at its top level.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.items.iter().flat_map(|item| &item.names);
        names.map(String::as_str)
    }

    /// Whether it imports a file of this name, has that name in quotes, or uses a class of it.
    pub fn refers_to(&self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let imports = |one: &Import| one.path.split(['/', '.', '\\']).any(|part| part == stem);
        let is_class = stem.len() > 1 && stem.starts_with(char::is_uppercase);
        self.imports.iter().any(imports)
            || (self.strings.iter()).any(|text| text.rsplit(['/', '\\']).next() == Some(&name))
            || (is_class && self.has_word(&stem) && self.names().all(|name| name != stem))
    }

    /// Notes that the program starts at `item`, perhaps or surely.
    fn starts_at(&mut self, item: &mut Item, runnable: Runnable) {
        item.runs = Runs::AsEntry;
        self.may_run(runnable);
    }

    fn may_run(&mut self, runnable: Runnable) {
        self.runnable = self.runnable.max(runnable);
    }

    fn import(&mut self, path: impl Into<String>, node: Node<'_>) {
        let (path, place) = (path.into(), node.range());
        self.imports.push(Import { path, place });
    }
}

impl Source {
    /// Whether the words of `phrase` follow each other in its code, outside comments and strings.
    pub fn has_phrase(&self, phrase: &str, languages: &Languages) -> bool {
        let could = split(phrase).iter().all(|word| self.text.contains(word));
        let grammar = Grammar::of(self, languages).filter(|_| could);
        match grammar.and_then(|one| node::parse(&(one.language)(), &self.text)) {
            Some(tree) => has_run(&Node::root(&tree, &self.text).tokens(), phrase),
            None => could && has_run(&split(&self.text), phrase),
        }
    }

    /// Whether its code starts with `start`, comments and spaces aside.
    pub fn starts_with(&self, start: &str, languages: &Languages) -> bool {
        let grammar = Grammar::of(self, languages);
        let tree = grammar.and_then(|one| node::parse(&(one.language)(), &self.text));
        let first = tree.as_ref().and_then(|tree| {
            let mut top = Node::root(tree, &self.text).children();
            top.find(|node| !node.is_comment())
        });
        let code = &self.text[first.map_or(0, |node| node.range().start)..];
        split(code).starts_with(&split(start))
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The words and single symbols of a text that has no tree.
fn split(text: &str) -> Vec<&str> {
    let tokens = text.split_inclusive(|c| !is_in_word(c)).flat_map(|piece| {
        let (word, symbol) = piece.split_at(piece.trim_end_matches(|c| !is_in_word(c)).len());
        [word, symbol.trim()]
    });
    tokens.filter(|token| !token.is_empty()).collect()
}

/// Whether `tokens` have those of `phrase` in a row.
fn has_run(tokens: &[&str], phrase: &str) -> bool {
    let wanted = split(phrase);
    !wanted.is_empty() && tokens.windows(wanted.len()).any(|run| run == wanted)
}
