//! Java, and the names that `javac` and `java` need, read from a source file of any name.

use super::{Grammar, Item, Node, Outline, Runnable, node, split};

pub(super) const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_java::LANGUAGE.into(),
    groups: "",
    reads_stdin: "FileDescriptor.in, IO.readln, StdIn, System.console, System.in",
    read_item,
};

fn read_item(node: Node<'_>, item: &mut Item, outline: &mut Outline) {
    let heading = Heading::of(&node.tokens());
    outline.scope += &heading.package.unwrap_or_default();
    item.names = heading.types;
    if !heading.with_main.is_empty() {
        outline.starts_at(item, Runnable::Yes);
    }
}

/// The names that a Java source decides.
#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// The stem that the file must have: that of its public type.
    pub file: String,
    /// The class with `main`, with its package.
    pub main: String,
}

/// Longer than any name that a file can have with `.class` after it.
const MAX_NAME_BYTES: usize = 250;
const USUAL_CLASS: &str = "Solution";
const KINDS_OF_TYPE: [&str; 5] = ["class", "interface", "@interface", "enum", "record"];

/// Finds the names. A source that has none gets CodinGame's.
pub fn names(source: &str) -> Names {
    let heading = Heading::of_text(source);
    let (public, with_main) = (heading.public, heading.with_main);
    let usual = (with_main.iter()).find(|&name| name == "Solution" || name == "Main");
    // A helper class may have a `main` of its own, to test itself.
    let public_with_main = with_main.iter().find(|&name| Some(name) == public.as_ref());
    let main = (usual.or(public_with_main).or(with_main.first()))
        .or(public.as_ref())
        .map_or(USUAL_CLASS, String::as_str);
    // Under another name it is the compiler that refuses such a class, and not the file system.
    let file = Some(public.as_deref().unwrap_or(main)).filter(|one| one.len() <= MAX_NAME_BYTES);
    Names {
        file: file.unwrap_or(USUAL_CLASS).to_owned(),
        main: heading.package.map_or(String::new(), |one| one + ".") + main,
    }
}

/// The path that `javac` insists on for a source at `path`: that of its public type.
pub fn required_path(path: &str, source: &str) -> String {
    let public = Heading::of_text(source).public;
    match public.filter(|name| name.len() <= MAX_NAME_BYTES) {
        Some(name) => format!("{}{name}.java", path.trim_end_matches(|c| c != '/')),
        None => path.to_owned(),
    }
}

/// A source's top-level declarations. They are read off the tokens, which are right even where the
/// grammar is older than the code.
#[derive(Default)]
struct Heading {
    package: Option<String>,
    types: Vec<String>,
    public: Option<String>,
    /// The types that can be started.
    with_main: Vec<String>,
}

impl Heading {
    fn of_text(source: &str) -> Self {
        match node::parse(&(GRAMMAR.language)(), source) {
            Some(tree) => Self::of(&Node::root(&tree, source).tokens()),
            None => Self::of(&split(source)),
        }
    }

    fn of(tokens: &[&str]) -> Self {
        let is_name =
            |word: &str| word.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c));
        let starts_arguments = |word| [")", "final", "java", "String"].contains(&word);
        let mut heading = Self::default();
        let mut is_public = false;
        let mut depth = 0_usize;
        for at in 0..tokens.len() {
            match (depth, &tokens[at..]) {
                (_, ["{", ..]) => depth += 1,
                (_, ["}", ..]) => depth = depth.saturating_sub(1),
                (0, ["package", rest @ ..]) if heading.package.is_none() => {
                    let name = rest.iter().take_while(|&&token| token != ";");
                    heading.package = Some(name.copied().collect());
                }
                (0, ["public", ..]) => is_public = true,
                (0, [kind, name, ..]) if KINDS_OF_TYPE.contains(kind) && is_name(name) => {
                    heading.types.push((*name).to_owned());
                    if std::mem::take(&mut is_public) {
                        heading.public.get_or_insert((*name).to_owned());
                    }
                }
                (1, ["void", "main", "(", first, ..]) if starts_arguments(first) => {
                    heading.with_main.extend(heading.types.last().cloned());
                }
                _ => {}
            }
        }
        heading
    }
}
