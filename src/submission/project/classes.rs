//! Java and C#. A file needs whatever declares a type that it names.

use super::{Facts, File, Project, Start};
use crate::build::{Modules, tokens};
use crate::files::NamedFile;

const DECLARES: [&str; 5] = ["class", "enum", "interface", "record", "struct"];
/// What every file of a C# program needs, and a file with a `global using` defines.
const GLOBAL_USINGS: &str = "global using";
/// What the .NET SDK's `ImplicitUsings` adds to those that every C# program has here.
const IMPLICIT_USINGS: &str = "global using System.IO; global using System.Threading; \
                               global using System.Threading.Tasks;";

pub fn study(file: &File<'_>) -> Facts {
    let tokens = tokens(file.text());
    let mut facts = Facts::default();
    let mut declared = Vec::new();
    let mut has_main = false;
    // For each open brace, whether it is a namespace's.
    let mut open = Vec::new();
    let mut statement_start = 0;
    for at in 0..tokens.len() {
        let statement = &tokens[statement_start..at];
        let is_top = open.iter().all(|&is_namespace| is_namespace);
        match tokens[at..] {
            ["package" | "namespace", name, ..] if is_top => name.clone_into(&mut facts.scope),
            [word, name, ..] if DECLARES.contains(&word) && !DECLARES.contains(&name) => {
                declared.push(name);
                if is_top {
                    facts.defines.insert(name.to_owned());
                }
            }
            ["(", ..] if is_top && statement.contains(&"delegate") => {
                facts.defines.extend(name_before_generics(statement));
            }
            // An extension method is called without its class's name.
            ["(", "this", ..] if statement.contains(&"static") => {
                facts.defines.extend(name_before_generics(statement));
            }
            ["void", "main", "(", ..] => has_main |= file.is_in(Modules::Java),
            ["Main", "(", ..] => {
                has_main |= file.is_in(Modules::Csharp) && statement.contains(&"static")
            }
            [";" | "{", ..] if open.is_empty() && file.is_in(Modules::Csharp) => {
                has_main |= is_top_level_statement(statement)
            }
            _ => {}
        }
        match tokens[at] {
            "{" => open.push(statement.first() == Some(&"namespace")),
            "}" => drop(open.pop()),
            _ => {}
        }
        if matches!(tokens[at], "{" | "}" | ";") {
            statement_start = at + 1;
        }
    }
    let words = tokens.iter().flat_map(|token| token.split('.'));
    let others = words.filter(|word| !declared.contains(word));
    facts.mentions = others.map(str::to_owned).collect();
    if file.is_in(Modules::Csharp) {
        // Code between the braces of an interpolated string names types too.
        let interpolated = file
            .text()
            .lines()
            .filter(|line| line.contains("$\"") || line.contains("$@\""));
        let words =
            interpolated.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
        facts.mentions.extend(
            words
                .filter(|word| !declared.contains(word))
                .map(str::to_owned),
        );
        if tokens.windows(2).any(|pair| pair == ["global", "using"]) {
            facts.defines.insert(GLOBAL_USINGS.to_owned());
        }
        facts.mentions.insert(GLOBAL_USINGS.to_owned());
    }
    facts.start = if has_main { Start::Yes } else { Start::No };
    facts
}

fn name_before_generics(statement: &[&str]) -> Option<String> {
    let end = match statement.last() {
        Some(&">") => statement.iter().rposition(|token| *token == "<")?,
        _ => statement.len(),
    };
    Some((*statement[..end].last()?).to_owned())
}

fn is_top_level_statement(statement: &[&str]) -> bool {
    let is_declaration = statement
        .iter()
        .any(|word| DECLARES.contains(word) || *word == "delegate");
    let is_heading = matches!(
        statement,
        [] | ["using" | "global" | "namespace" | "extern" | "[" | "#", ..]
    );
    !is_declaration && !is_heading
}

/// Whether `user` can mean the `name` that `file` declares.
pub fn can_see(user: &File<'_>, file: &File<'_>, name: &str) -> bool {
    let (own, other) = (&user.facts.scope, &file.facts.scope);
    if name == GLOBAL_USINGS {
        return super::paths::lies_in(&user.path, file.folder());
    }
    if user.is_in(Modules::Csharp) {
        // Another file's `global using` may bring any namespace in.
        return true;
    }
    let is_imported = || {
        [name, "*"]
            .iter()
            .any(|last| user.text().contains(&format!("{other}.{last}")))
    };
    own == other || (!other.is_empty() && is_imported())
}

/// Makes the files that each hold a part of one C# type need each other.
pub fn join_partial_types(project: &mut Project<'_>) {
    let mut pairs = Vec::new();
    for (name, definers) in &project.definers {
        let is_partial = |&at: &usize| {
            let text = project.files[at].text();
            DECLARES
                .iter()
                .any(|kind| text.contains(&format!("partial {kind} {name}")))
        };
        let parts: Vec<_> = definers.iter().copied().filter(is_partial).collect();
        for &one in &parts {
            let folder = project.files[one].folder();
            let is_near =
                |&other: &usize| super::paths::lies_in(&project.files[other].path, folder);
            let helpers = parts
                .iter()
                .copied()
                .filter(|&other| project.files[other].start() != Start::Yes);
            pairs.extend(helpers.filter(is_near).map(|other| (one, other)));
        }
    }
    pairs.sort_unstable();
    for (one, other) in pairs {
        project.files[one].facts.imports.push(other);
    }
}

/// The file of `using` lines that a C# program has been written to rely on, if it has.
pub fn implicit_usings(project: &Project<'_>, gathered: &[usize]) -> Option<NamedFile> {
    let manifests = project.manifests_above(gathered[0], |name| name.ends_with(".csproj"));
    let is_asked_for = |(_, text): &(_, String)| {
        ["enable", "true"]
            .iter()
            .any(|value| text.contains(&format!("<ImplicitUsings>{value}")))
    };
    let lacks_using = |&at: &usize| {
        let file = &project.files[at];
        let types = ["StreamReader", "StreamWriter", "TextReader", "TextWriter"];
        types.iter().any(|name| file.facts.mentions.contains(*name))
            && !file.text().contains("System.IO")
    };
    let is_needed = manifests.first().is_some_and(is_asked_for) || gathered.iter().any(lacks_using);
    is_needed.then(|| NamedFile::new("implicit-usings.cs", IMPLICIT_USINGS))
}
