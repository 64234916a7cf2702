//! Python.

use super::{Grammar, Item, Node, Outline, Runnable, Runs, node};

pub(super) const GRAMMAR: Grammar = Grammar {
    language: || tree_sitter_python::LANGUAGE.into(),
    groups: "decorated_definition",
    reads_stdin: "fileinput, input(, iter(input, open(0, raw_input, read(0",
    read_item,
};

fn read_item(node: Node<'_>, item: &mut Item, outline: &mut Outline) {
    outline.may_run(Runnable::Maybe);
    node.find("import_statement import_from_statement")
        .for_each(|statement| read_import(statement, outline));
    for call in node.find("call") {
        let callee = call.field("function").map_or("", Node::text);
        if (callee.ends_with("import_module") || callee == "__import__")
            && let Some(name) = call.first_argument()
        {
            outline.import(name.string().unwrap_or_default(), name);
        }
    }
    if node.is_any("function_definition class_definition decorator") {
        return item.names.extend(node.name());
    }
    let condition = node.field("condition");
    item.runs = match condition.is_some_and(|one| one.text().contains("__name__")) {
        true => Runs::AsEntry,
        false => Runs::Always,
    };
    // A helper too assigns, and sets the path or the limit on recursion.
    let is_setup = |node: &Node<'_>| {
        node.is_any("assignment function_definition class_definition")
            || node.text().starts_with("sys.path")
            || node.text().starts_with("sys.set")
    };
    let mut actions = node.walk(|one| !is_setup(one)).filter(|one| !is_setup(one));
    if actions.any(|one| one.is_any("call print_statement")) {
        outline.may_run(Runnable::Yes);
    }
}

/// In `from a import b`, `b` may be a module too.
fn read_import(statement: Node<'_>, outline: &mut Outline) {
    let mut package = String::new();
    if let Some(module) = statement.field("module_name") {
        outline.import(module.text(), module);
        package = module.text().to_owned();
        package += if package.ends_with('.') { "" } else { "." };
    }
    for name in statement.fields("name") {
        let name = name.field("name").unwrap_or(name);
        outline.import(format!("{package}{}", name.text()), name);
    }
}

/// Whether the code has a statement that Python 3 rejects, or calls a function that it lacks.
pub fn is_python2(code: &str) -> bool {
    let Some(tree) = node::parse(&(GRAMMAR.language)(), code) else {
        return false;
    };
    let root = Node::root(&tree, code);
    let is_gone = |name: &Node<'_>| ["raw_input", "xrange"].contains(&name.text());
    let callees = root.find("call").filter_map(|call| call.field("function"));
    let calls = callees.filter(is_gone).count();
    // Code for both versions has a line such as `xrange = range`.
    (calls > 0 && calls == root.find("identifier").filter(is_gone).count())
        || root.find("print_statement exec_statement").next().is_some()
}
