//! Go.

use super::{EVERY_FILE, Grammar, Item, Node, Outline, Runnable, Runs};

pub const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_go::LANGUAGE.into(),
    groups: "const_declaration type_declaration var_declaration var_spec_list",
    reads_stdin: "fmt.Scan, fmt.Scanf, fmt.Scanln",
    read_item,
};

fn read_item(node: Node<'_>, item: &mut Item, outline: &mut Outline) {
    let names = node.fields("name");
    item.names = names.iter().map(|name| name.text().to_owned()).collect();
    match (node.kind(), node.name().as_deref()) {
        ("package_clause", _) => {
            let name = node.tokens().pop();
            name.unwrap_or_default().clone_into(&mut outline.scope);
        }
        ("import_declaration", _) => {
            for path in node.find("import_spec").filter_map(|one| one.field("path")) {
                outline.import(path.string().unwrap_or_default(), path);
            }
        }
        ("method_declaration", _) => {
            let receiver = node.field("receiver");
            let of_type = receiver.and_then(|one| one.find("type_identifier").next());
            item.extends = Vec::from_iter(of_type.map(|name| name.text().to_owned()));
        }
        ("function_declaration", Some("init")) => {
            item.extends.push(EVERY_FILE.to_owned());
            item.runs = Runs::Always;
        }
        ("function_declaration", Some("main")) if outline.scope == "main" => {
            item.names.clear();
            outline.starts_at(item, Runnable::Yes);
        }
        _ => {}
    }
}
