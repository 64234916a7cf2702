//! C and C++.

use super::{Grammar, Item, Node, Outline, Runnable, has_run};

pub const C: Grammar = Grammar {
    language: || tree_sitter_c::LANGUAGE.into(),
    ..CPP
};

pub const CPP: Grammar = Grammar {
    language: || tree_sitter_cpp::LANGUAGE.into(),
    groups: "declaration_list linkage_specification namespace_definition preproc_elif \
             preproc_else preproc_if preproc_ifdef template_declaration",
    reads_stdin: "cin, getchar, getchar_unlocked, gets, read(0, scanf, scanf_s, STDIN_FILENO, \
                  wcin",
    read_item,
};

fn read_item(node: Node<'_>, item: &mut Item, outline: &mut Outline) {
    for include in node.find("preproc_include") {
        if let Some(path) = include.field("path") {
            outline.import(path.text().trim_matches(['"', '>']), path);
        }
    }
    if node.is_any("function_definition declaration") {
        item.is_private = node.text().starts_with("static");
        let is_extern = node.text().starts_with("extern");
        for declarator in node.fields("declarator") {
            let is_prototype = node.kind() == "declaration"
                && declarator.kind() != "init_declarator"
                && declarator.find("parameter_list").next().is_some();
            if !is_prototype && !is_extern {
                item.names.extend(declared_by(declarator));
            }
        }
    }
    item.is_private |= node.field("name").is_some();
    item.names.extend(node.name());
    // The body of a macro is not parsed.
    for body in node.find("preproc_arg") {
        let quoted = body.text().split('"').skip(1).step_by(2);
        (outline.strings).extend(quoted.map(|text| text.replace("\\\\", "\\")));
    }

    // Where the code does not parse, `main` is in no function's node.
    let is_broken = node.find("ERROR").next().is_some() || node.kind() == "expression_statement";
    let is_main = item.names == ["main"];
    if is_main || (is_broken && has_run(&node.tokens(), "main(")) {
        // One under `#if` may be a helper's own test.
        match node.is_outermost() {
            true => outline.starts_at(item, Runnable::Yes),
            false => outline.starts_at(item, Runnable::Maybe),
        }
        item.names.retain(|name| name != "main");
    }
}

/// The name in a declarator, without its class or namespace.
fn declared_by(declarator: Node<'_>) -> Option<String> {
    let is_outside = |node: &Node<'_>| node.is_any("parameter_list argument_list");
    let mut nodes = declarator.walk(|node| !is_outside(node));
    let name = nodes.find(|node| node.is_any("identifier operator_name"))?;
    Some(name.text().to_owned())
}
