//! What is built once for all programs: a language's libraries, and its precompiled files.

use super::BuildError;
use super::compile::complaint;
use super::memo::Memo;
use super::recipe::Recipe;
use super::workspace::{Workspace, unconfined};
use crate::base::digest::Digest;
use crate::base::limits::{Limits, Mib, Millis};
use crate::program::cache::{Build, Cache};
use crate::program::languages::{Languages, Libraries, Texts, Toolchain};
use crate::program::sandbox::{Launcher, Spec, WorkingDir};
use std::path::Path;

const LIBRARY_LIMITS: Limits = Limits {
    time_ms: Millis(1_800_000),
    memory_mib: Mib(16_384),
    processes: 8192,
    ..Limits::COMPILER
};
const PRECOMPILING_LIMITS: Limits = Limits {
    time_ms: Millis(60_000),
    ..Limits::COMPILER
};
/// Precompiling costs about what this many builds would save. So it is done once that many have
/// gone without it, in this run or in earlier ones.
const BUILDS_WITHOUT: u64 = 4;

#[derive(Default)]
pub struct Prebuilt {
    /// By language.
    pub libraries: Memo<Result<Build, BuildError>>,
    /// Precompiled files by their key: those that the cache had, and those that this run has made.
    found: Memo<Option<Build>>,
    made: Memo<Option<Build>>,
}

impl Prebuilt {
    /// A language's libraries, which are built on first need.
    pub fn libraries(
        &self,
        language: &str,
        libraries: &Libraries,
        toolchain: &Toolchain,
        workspace: &Workspace,
    ) -> Result<Build, BuildError> {
        let command = |folder: &Path| {
            let mut values = toolchain.placeholders.clone();
            values.set_path("libraries", folder);
            let (words, env) = (&libraries.build, values.variables(&libraries.env));
            let folder = WorkingDir::Folder(folder.to_owned());
            unconfined(&values.expand_all(words), &env, LIBRARY_LIMITS, folder)
        };
        self.libraries.get(language, || {
            let (cache, language) = (workspace.cache()?, language.to_owned());
            let key = Digest::of([toolchain.identity.as_ref(), b"libraries"]);
            (cache.find(key))
                .map_or_else(|| make(cache, key, &libraries.files, command), Ok)
                .map_err(|one| {
                    one.if_rejected(|message| BuildError::NoLibraries { language, message })
                })
        })
    }

    /// `recipe` with the language's precompiled files, if its source may use them and they are there.
    /// No worker waits while another makes them.
    pub fn with_precompiled<'a>(
        &self,
        recipe: &Recipe<'a>,
        toolchain: &Toolchain,
        languages: &Languages,
    ) -> Option<Recipe<'a>> {
        let (source, cache) = (recipe.source, recipe.workspace.cache().ok()?);
        let precompiled = recipe.language.precompiled.as_ref()?;
        // Anything before a header, such as a `#pragma`, could change what the header means.
        let suits = |start| source.others.is_empty() && source.starts_with(start, languages);
        if recipe.sanitizer.is_some() || !precompiled.starts_with.as_deref().is_none_or(suits) {
            return None;
        }
        let is_contained = recipe.workspace.protections.is_some();
        let terms = (&precompiled.files, &precompiled.build, &source.flags);
        let key = Digest::of([format!("{} {is_contained} {terms:?}", toolchain.identity)]);
        let precompile = || {
            let mut recipe = recipe.clone();
            recipe.values.set_list("flags", &source.flags);
            let made = make(cache, key, &precompiled.files, |folder| {
                let folder = WorkingDir::Folder(folder.to_owned());
                recipe.spec(&precompiled.build, PRECOMPILING_LIMITS, folder)
            });
            cache.forget_misses(key);
            made.ok()
        };
        let name = key.to_string();
        let found = self.found.get(&name, || cache.find(key));
        let is_missed = found.is_none() && self.made.if_made(&name).is_none();
        if is_missed && cache.count_miss(key).ok()? > BUILDS_WITHOUT {
            self.made.begin(&name, precompile);
        }
        let mut recipe = recipe.clone();
        let build = found.or_else(|| self.made.if_made(&name)?)?;
        recipe.add_folder("precompiled", &build.folder);
        (recipe.compile.first_mut()?).splice(1..1, precompiled.args.clone());
        Some(recipe)
    }
}

/// Runs a command beside `files`, and keeps the folder with what it printed.
fn make(
    cache: &Cache,
    key: Digest,
    files: &Texts,
    command: impl FnOnce(&Path) -> Result<Spec, BuildError>,
) -> Result<Build, BuildError> {
    let draft = cache.draft(key)?;
    for (name, text) in files {
        draft.put(name, text)?;
    }
    let execution = Launcher::new(command(draft.path())?).run(b"")?;
    if !execution.succeeded() {
        return Err(BuildError::Rejected(complaint(&execution, None)));
    }
    draft.put("stdout", execution.stdout)?;
    Ok(cache.publish(draft, Mib(u32::MAX))?)
}
