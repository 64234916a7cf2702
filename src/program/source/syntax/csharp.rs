//! C#.

use super::{EVERY_FILE, Grammar, Item, Node, Outline, Runnable};

pub const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_c_sharp::LANGUAGE.into(),
    groups: "declaration_list file_scoped_namespace_declaration namespace_declaration \
             preproc_else preproc_if",
    reads_stdin: "Console.In, Console.Read, OpenStandardInput, ReadLine, ReadToEnd",
    read_item,
};

fn read_item(node: Node<'_>, item: &mut Item, outline: &mut Outline) {
    let mut is_main = node.kind() == "global_statement";
    if node.kind() == "using_directive" && node.text().starts_with("global") {
        item.extends.push(EVERY_FILE.to_owned());
    } else if node.kind().ends_with("_declaration") && !node.kind().contains("namespace") {
        item.names.extend(node.name());
        if node.children().any(|child| child.text() == "partial") {
            item.extends.extend(node.name());
        }
    }
    for method in node.find("method_declaration") {
        let is_static = method.children().any(|child| child.text() == "static");
        let parameters = method.field("parameters");
        is_main |= is_static && method.name().as_deref() == Some("Main");
        // An extension method is called without its class's name.
        if parameters.is_some_and(|list| list.tokens().starts_with(&["(", "this"])) {
            item.names.extend(method.name());
        }
    }
    if is_main {
        outline.starts_at(item, Runnable::Yes);
    }
}
