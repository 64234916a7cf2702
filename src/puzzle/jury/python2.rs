//! Tells Python 2 by its code. Old packages have it without a `#!` line.

use tree_sitter::{Node, Parser};

/// Functions that Python 3 lacks.
const GONE: [&str; 2] = ["raw_input", "xrange"];

/// Whether the code has a statement that Python 3 rejects, or calls a function that it lacks.
pub fn is_python2(code: &[u8]) -> bool {
    let mut parser = Parser::new();
    let is_ready = parser
        .set_language(&tree_sitter_python::LANGUAGE.into())
        .is_ok();
    let Some(tree) = is_ready.then(|| parser.parse(code, None)).flatten() else {
        return false;
    };
    let is_called = |name: Node<'_>| name.parent().is_some_and(|parent| parent.kind() == "call");
    let (mut calls_one, mut defines_one) = (false, false);
    let mut waiting = vec![tree.root_node()];
    while let Some(node) = waiting.pop() {
        match node.kind() {
            "print_statement" | "exec_statement" => return true,
            "identifier" if node.utf8_text(code).is_ok_and(|name| GONE.contains(&name)) => {
                // Code for both versions has a line such as `xrange = range`.
                calls_one |= is_called(node);
                defines_one |= !is_called(node);
            }
            _ => waiting.extend(node.named_children(&mut node.walk())),
        }
    }
    calls_one && !defines_one
}
