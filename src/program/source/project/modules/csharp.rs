//! C#.

use super::{Assembly, File};
use crate::base::files::NamedFile;

/// What the .NET SDK's `ImplicitUsings` adds to those that every C# program has here.
const IMPLICIT_USINGS: &str = "global using System.IO; global using System.Threading; \
                               global using System.Threading.Tasks;";
/// A program that has one of these types, and no `using` for it, relies on those.
const IO_TYPES: &str = "File Path StreamReader StreamWriter TextReader TextWriter";
const USINGS_FILE: &str = "implicit-usings.cs";

pub fn instruct(program: &mut Assembly<'_>) {
    program.compile_together(|_| true);
    let project = program.project;
    let manifest = project.above(program.entry, ".csproj").next();
    let settings = manifest.and_then(File::manifest).unwrap_or_default();
    let elements = |name| {
        settings
            .split('<')
            .filter_map(move |one| one.strip_prefix(name))
    };
    let included = |element: &str| element.split('"').nth(1).unwrap_or("").replace('\\', "/");
    // A helper may have a `Main` of its own.
    let main = elements("StartupObject>").next();
    let mut args = Vec::from_iter(main.map(|class| format!("-main:{class}")));

    let lacks_using = |file: &&File| {
        let is_used = |name| file.outline.has_word(name) && !project.definers.contains_key(name);
        IO_TYPES.split(' ').any(is_used) && !file.text().contains("System.IO")
    };
    let mut usings = String::new();
    let asks_for_them = elements("ImplicitUsings>").any(|one| ["enable", "true"].contains(&one));
    if asks_for_them || program.code.iter().any(lacks_using) {
        usings += IMPLICIT_USINGS;
    }
    for element in elements("Using Include") {
        usings += match element.contains("Static=") {
            true => "global using static",
            false => "global using",
        };
        usings += &format!(" {};", included(element));
    }
    if !usings.is_empty() {
        program.added.push(NamedFile::new(USINGS_FILE, usings));
        args.push(USINGS_FILE.to_owned());
    }

    let namespace = elements("RootNamespace>").next();
    let namespace = namespace.or(manifest.map(File::stem)).unwrap_or_default();
    for path in elements("EmbeddedResource Include").map(included) {
        let found = project.find_path(program.entry, &path, |_| true);
        if let Some(file) = found.filter(|file| program.rest.contains(file)) {
            let (file, name) = (program.saved(file), path.replace('/', "."));
            args.push(format!("-resource:{file},{namespace}.{name}"));
        }
    }
    program.layout.args = args;
}
