//! JavaScript and TypeScript.

use super::{Grammar, Item, Node, Outline, Runnable, Runs, has_run};

const FUNCTIONS: &str = "arrow_function class class_declaration function_declaration \
                         function_expression generator_function_declaration method_definition";

pub const JAVASCRIPT: Grammar = Grammar {
    language: || tree_sitter_javascript::LANGUAGE.into(),
    groups: "",
    reads_stdin: "prompt(, readFile(0, readFileSync(0, readline(, readSync(0",
    read_item,
};

pub const TYPESCRIPT: Grammar = Grammar {
    language: || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
    ..JAVASCRIPT
};

fn read_item(node: Node<'_>, item: &mut Item, outline: &mut Outline) {
    outline.may_run(Runnable::Maybe);
    for path in node.walk(|_| true).filter_map(imported_by) {
        outline.import(path.string().unwrap_or_default(), path);
    }
    let tokens = node.tokens();
    let runs_at_once = || node.walk(|one| !one.is_any(FUNCTIONS));
    outline.has_module_syntax |= node.is_any("import_statement export_statement");
    outline.needs_es_module |=
        has_run(&tokens, "import.meta") || runs_at_once().any(|one| one.kind() == "await");

    let declaration = node.field("declaration").unwrap_or(node);
    let declarator = (declaration.children()).find(|one| one.kind() == "variable_declarator");
    let value = declarator.map_or(Some(declaration), |one| one.field("value"));
    item.names.extend(declarator.unwrap_or(declaration).name());
    let asks_if_run = node.field("condition").is_some_and(|condition| {
        let signs = ["require.main", "import.meta", "process.argv[1]"];
        signs.iter().any(|sign| condition.text().contains(sign))
    });
    let is_export = ["module.exports", "exports.", "export default"]
        .iter()
        .any(|start| has_run(&tokens[..tokens.len().min(3)], start));
    item.runs = if is_export {
        Runs::AsHelper
    } else if value.is_some_and(|value| value.is_any(FUNCTIONS)) {
        Runs::Never
    } else if asks_if_run {
        Runs::AsEntry
    } else {
        Runs::Always
    };
    let calls = runs_at_once().any(|one| one.kind() == "call_expression");
    if calls && declarator.is_none() && !is_export && node.kind() != "import_statement" {
        outline.may_run(Runnable::Yes);
    }
}

/// The path of an `import`, an `export … from` or a `require`.
fn imported_by(node: Node<'_>) -> Option<Node<'_>> {
    let path = match node.kind() {
        "import_statement" | "export_statement" | "import_require_clause" => node.field("source"),
        "call_expression" if ["require", "import"].contains(&node.field("function")?.text()) => {
            node.first_argument()
        }
        _ => None,
    };
    path.filter(|path| path.kind() == "string")
}
