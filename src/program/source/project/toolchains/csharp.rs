//! C#.

use super::{Assembly, File, names};
use crate::base::files::NamedFile;

/// What the .NET SDK's `ImplicitUsings` adds to those that every C# program has here.
const IMPLICIT_USINGS: &str = "global using System.IO; global using System.Threading; \
                               global using System.Threading.Tasks;";
/// A program that has one of these types, and no `using` for it, relies on those.
const IO_TYPES: &str = "File Path StreamReader StreamWriter TextReader TextWriter";

impl Assembly<'_> {
    pub(super) fn for_csharp(&mut self) {
        self.compile_together(|_| true);
        let project = self.project;
        let manifest = project.above(self.entry(), ".csproj").into_iter().next();
        let settings = manifest.and_then(File::manifest).unwrap_or_default();
        let elements = |name| {
            settings
                .split('<')
                .filter_map(move |rest| rest.strip_prefix(name))
        };
        let included = |element: &str| {
            element
                .split('"')
                .nth(1)
                .unwrap_or_default()
                .replace('\\', "/")
        };

        // A helper may have a `Main` of its own.
        if let Some(class) = elements("StartupObject>").next() {
            self.layout.args.push(format!("-main:{class}"));
        }

        let lacks_using = |file: &File| {
            let is_used =
                |name| file.outline.has_word(name) && !project.definers.contains_key(name);
            IO_TYPES.split(' ').any(is_used) && !file.text().contains("System.IO")
        };
        let mut usings = String::new();
        if elements("ImplicitUsings>").any(|value| ["enable", "true"].contains(&value))
            || self
                .gathered
                .iter()
                .any(|&at| lacks_using(&project.files[at]))
        {
            usings += IMPLICIT_USINGS;
        }
        for element in elements("Using Include") {
            let kind = if element.contains("Static=") {
                "static "
            } else {
                ""
            };
            usings += &format!("global using {kind}{};", included(element));
        }
        if !usings.is_empty() {
            self.added
                .push(NamedFile::new("implicit-usings.cs", usings));
            self.layout.args.push("implicit-usings.cs".to_owned());
        }

        let by_default = manifest.map(|file| names::stem(&file.path));
        let namespace = elements("RootNamespace>")
            .next()
            .or(by_default)
            .unwrap_or_default();
        for path in elements("EmbeddedResource Include").map(included) {
            let found = project.find_path(self.gathered[0], &path, |_| true);
            if let Some(at) = found.filter(|at| self.rest.contains(at)) {
                let (file, name) = (self.saved(at), path.replace('/', "."));
                self.layout
                    .args
                    .push(format!("-resource:{file},{namespace}.{name}"));
            }
        }
    }
}
