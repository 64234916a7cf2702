//! Rust.

use super::{Grammar, Item, Node, Outline, Runnable, has_run};

pub const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_rust::LANGUAGE.into(),
    groups: "",
    reads_stdin: "",
    read_item,
};

fn read_item(node: Node<'_>, item: &mut Item, outline: &mut Outline) {
    for module in node.find("mod_item") {
        if let (Some(name), None) = (module.field("name"), module.field("body")) {
            outline.import(name.text(), name);
        }
    }
    // As in `#[path = "…"]` and `include!("…")`.
    for string in node.find("string_literal") {
        if let Some(path) = string.string().filter(|path| path.ends_with(".rs")) {
            outline.import(path.trim_end_matches(".rs"), string);
        }
    }
    let of_type = node.field("type").filter(|_| node.kind() == "impl_item");
    let of_type = of_type.and_then(|one| one.find("type_identifier").next());
    item.names = Vec::from_iter(of_type.map(|name| name.text().to_owned()));
    item.names.extend(node.name());
    if node.kind() == "function_item" && item.names == ["main"] {
        outline.starts_at(item, Runnable::Yes);
    } else if has_run(&node.tokens(), "fn main(") {
        // A macro may write it.
        outline.starts_at(item, Runnable::Maybe);
    }
}
