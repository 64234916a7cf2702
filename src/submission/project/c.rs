//! C and C++. A file needs what it includes, the source that has each header's name, and whatever
//! defines a function that it calls.

use super::{Facts, File, Project, Start, paths};
use crate::build::{Modules, is_header, tokens};
use crate::submission::names;
use std::ops::Range;

pub fn study(project: &Project<'_>, at: usize) -> Facts {
    let file = &project.files[at];
    let mut facts = Facts::default();
    for (range, is_quoted) in includes(file.text()) {
        let written = &file.text()[range.clone()];
        // A name in angle brackets is the system's, unless the author has pointed the compiler to
        // a folder of headers.
        let fits = |other: &File<'_>| {
            let is_pointed_to = || {
                ["include", "inc"]
                    .iter()
                    .any(|top| other.path.ends_with(&format!("{top}/{written}")))
            };
            other.is_in(Modules::C) && (is_quoted || is_pointed_to())
        };
        if let Some(found) = project.find_path(at, written, fits) {
            facts.imports.push(found);
            if !is_quoted || paths::relative(file.folder(), &project.files[found].path) != written {
                facts.misleads.push((range.start - 1..range.end + 1, found));
            }
        }
    }
    if is_header(&file.path) {
        facts.imports.extend(partner(project, at));
    }
    facts.start = if is_header(&file.path) {
        Start::No
    } else {
        start(file.text())
    };
    read_names(&code_of(file.text(), true), &mut facts);
    facts
}

/// What replaces a name in an `#include` that does not lead to its file.
pub fn mended(path: &str) -> String {
    format!("\"{path}\"")
}

/// The files that `gathered` include, which must not be compiled by themselves too.
pub fn is_included(project: &Project<'_>, at: usize, gathered: &[usize]) -> bool {
    let name = names::file_name(&project.files[at].path);
    gathered
        .iter()
        .map(|&other| project.files[other].text())
        .any(|text| {
            let mut written = includes(text).into_iter().map(|(range, _)| &text[range]);
            written.any(|path| {
                path.rsplit(['/', '\\'])
                    .next()
                    .is_some_and(|last| last.eq_ignore_ascii_case(name))
            })
        })
}

/// Where each included name stands, and whether it is in quotes.
fn includes(text: &str) -> Vec<(Range<usize>, bool)> {
    let mut found = Vec::new();
    let mut line_end = 0;
    for line in text.split_inclusive('\n') {
        line_end += line.len();
        let directive = line.trim_start().strip_prefix('#').map(str::trim_start);
        let Some(rest) = directive.and_then(|rest| rest.strip_prefix("include")) else {
            continue;
        };
        let rest = rest.trim_start();
        if let Some(name) = rest.strip_prefix(['"', '<'])
            && let Some(length) = name.find(['"', '>'])
        {
            let start = line_end - name.len();
            found.push((start..start + length, rest.starts_with('"')));
        }
    }
    found
}

/// The nearest source that has a header's name, and is no program itself.
fn partner(project: &Project<'_>, header: usize) -> Option<usize> {
    let own = &project.files[header].path;
    let is_partner = |file: &File<'_>| {
        file.is_in(Modules::C)
            && file.is_unit()
            && names::stem(&file.path).eq_ignore_ascii_case(names::stem(own))
            && start(file.text()) != Start::Yes
    };
    let partners = project
        .files
        .iter()
        .enumerate()
        .filter(|(_, file)| is_partner(file));
    let best =
        partners.max_by_key(|(_, file)| (file.aside.is_none(), paths::nearness(own, &file.path)));
    Some(best?.0)
}

/// A `main` under `#if` may be a helper's own test.
fn start(text: &str) -> Start {
    let has_main = |code: &str| tokens(code).windows(2).any(|pair| pair == ["main", "("]);
    if has_main(&code_of(text, false)) {
        Start::Yes
    } else if has_main(text) {
        Start::Maybe
    } else {
        Start::No
    }
}

/// The text without the preprocessor's lines, and perhaps without what lies under an `#if`.
fn code_of(text: &str, with_conditional: bool) -> String {
    let mut code = String::new();
    let mut depth = 0_usize;
    let mut is_continued = false;
    for line in text.split_inclusive('\n') {
        let directive = line.trim_start().strip_prefix('#').map(str::trim_start);
        match directive {
            Some(words) if words.starts_with("if") => depth += 1,
            Some(words) if words.starts_with("endif") => depth = depth.saturating_sub(1),
            None if !is_continued && (with_conditional || depth == 0) => code += line,
            _ => {}
        }
        is_continued = (is_continued || directive.is_some()) && line.trim_end().ends_with('\\');
    }
    code
}

/// A method that is defined outside its class goes by `Class::method`.
fn read_names(code: &str, facts: &mut Facts) {
    let tokens = tokens(code);
    let mut own = Vec::new();
    // For each open brace, the class that it opens, and whether what is inside is at the top level.
    let mut open: Vec<(Option<&str>, bool)> = Vec::new();
    let mut statement_start = 0;
    for (at, &token) in tokens.iter().enumerate() {
        let statement = &tokens[statement_start..at];
        let is_top = open.last().is_none_or(|(_, is_top)| *is_top);
        match (token, statement) {
            ("(", [.., name]) => {
                facts.mentions.insert((*name).to_owned());
                if let Some((Some(class), _)) = open.last() {
                    facts.mentions.insert(format!("{class}::{name}"));
                }
            }
            (";", ["extern", ..]) => facts.mentions.extend(declared(statement)),
            ("{" | ";", _) if is_top => {
                let is_prototype = token == ";" && is_function(statement);
                let name = declared(statement).filter(|_| !is_prototype);
                match statement.contains(&"static") {
                    true => own.extend(name),
                    false => facts.defines.extend(name),
                }
            }
            _ => {}
        }
        match token {
            "{" => {
                let is_scope = statement.contains(&"namespace") || statement == ["extern"];
                let class = statement
                    .windows(2)
                    .rfind(|pair| ["class", "struct"].contains(&pair[0]));
                open.push((
                    class
                        .map(|pair| pair[1])
                        .filter(|_| !is_function(statement)),
                    is_scope,
                ));
            }
            "}" => drop(open.pop()),
            _ => {}
        }
        if matches!(token, "{" | "}" | ";") {
            statement_start = at + 1;
        }
    }
    let defines = &facts.defines;
    facts
        .mentions
        .retain(|name| !own.contains(name) && !defines.contains(name));
}

fn is_function(statement: &[&str]) -> bool {
    statement.iter().find(|token| ["(", "="].contains(token)) == Some(&"(")
}

/// The function or variable that a statement at the top level is about.
fn declared(statement: &[&str]) -> Option<String> {
    const OF_TYPES: [&str; 3] = ["namespace", "typedef", "using"];
    let end = statement
        .iter()
        .position(|token| ["(", "=", "["].contains(token));
    match statement[..end.unwrap_or(statement.len())] {
        [first, ..] if OF_TYPES.contains(&first) => None,
        ["class" | "struct" | "enum" | "union", _] => None,
        [.., class, ":", ":", name] => Some(format!("{class}::{name}")),
        [_, .., name] => Some(name.to_owned()),
        _ => None,
    }
}
