//! JavaScript and TypeScript.

use super::names::Aside;
use super::{Assembly, File};
use crate::base::files::NamedFile;
use serde_json::{Value, json};

impl Assembly<'_> {
    /// Node takes a file for a module or not as the nearest `package.json` says.
    pub(super) fn for_node(&mut self) {
        let (files, entry) = (&self.project.files, self.entry());
        let code = || self.gathered.iter().map(|&at| &files[at]);
        let is_module = match entry.is_typescript() {
            // The compiler turns every other kind of module into CommonJS.
            true => {
                code().any(|file| file.outline.needs_es_module)
                    && code().all(|file| !file.text().contains("require("))
            }
            false => {
                code().any(|file| file.path.ends_with(".js") && file.outline.has_module_syntax)
            }
        };
        if self.gathered.len() == 1 && self.rest.is_empty() && !(is_module && entry.is_typescript())
        {
            return;
        }
        let manifest = self.project.above(entry, "package.json").into_iter().next();
        let settings = manifest.and_then(|file| serde_json::from_str(&file.manifest()?).ok());
        let mut settings = settings.filter(Value::is_object).unwrap_or(json!({}));
        settings["type"] = if is_module { "module" } else { "commonjs" }.into();
        let path = format!(
            "{}/package.json",
            self.in_build(manifest.map_or("", |file| file.folder()))
        );
        self.layout.files.replace(&path, &settings.to_string());
        if entry.is_typescript() {
            let is_replaced =
                |file: &File| file.aside == Some(Aside::Output) && file.path.ends_with(".js");
            self.rest.retain(|&at| !is_replaced(&files[at]));
            // The compiler still takes one of these if it is imported.
            let unused = self.all_saved(
                self.rest
                    .iter()
                    .copied()
                    .filter(|&at| files[at].is_typescript()),
            );
            let ours = self
                .project
                .languages
                .get(entry.language())
                .files
                .get("tsconfig.json");
            let ours = ours.and_then(|text| serde_json::from_str(text).ok());
            let mut settings: Value = ours.filter(Value::is_object).unwrap_or(json!({}));
            settings["exclude"] = unused.into();
            if let (true, Some(options)) = (is_module, settings["compilerOptions"].as_object_mut())
            {
                options.insert("module".to_owned(), "es2022".into());
            }
            self.added
                .push(NamedFile::new("tsconfig.json", settings.to_string()));
        }
    }
}
