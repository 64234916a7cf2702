//! What is built once for all programs: a language's libraries, and its precompiled files.

use super::compile::complaint;
use super::recipe::Recipe;
use super::trusted::unconfined;
use super::{BuildError, Builder, Result};
use crate::base::digest::Digest;
use crate::base::limits::{Limits, Mib, Millis};
use crate::program::cache::Build;
use crate::program::languages::Texts;
use crate::program::sandbox::{Spec, WorkingDir};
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

impl Builder {
    /// A language's libraries, if it has any. They are built on first need.
    pub fn libraries(&self, name: &str) -> Result<Option<Build>> {
        let Some(libraries) = &self.languages.get(name).libraries else {
            return Ok(None);
        };
        let toolchain = self.toolchain(name)?;
        let command = |folder: &Path| {
            let mut values = toolchain.placeholders.clone();
            values.set_path("libraries", folder);
            let (words, env) = (&libraries.build, values.variables(&libraries.env));
            let folder = WorkingDir::Folder(folder.to_owned());
            unconfined(&values.expand_all(words), &env, LIBRARY_LIMITS, folder)
        };
        let built = self.known.libraries.get(name, || {
            let key = Digest::of([toolchain.identity.as_ref(), b"libraries"]);
            let found = self.cache()?.find(key);
            found.map_or_else(|| self.prebuild(key, &libraries.files, command), Ok)
        });
        let language = name.to_owned();
        let explain = |message| BuildError::NoLibraries { language, message };
        built.map(Some).map_err(|error| error.if_rejected(explain))
    }

    /// Whether the libraries that were built for a language, if any, are still all there.
    pub fn libraries_are_whole(&self, language: &str) -> bool {
        let built = self.known.libraries.if_made(language);
        built.and_then(Result::ok).is_none_or(|one| one.is_whole())
    }

    /// Runs a command beside `files`, and keeps the folder with what it printed.
    fn prebuild(
        &self,
        key: Digest,
        files: &Texts,
        command: impl Fn(&Path) -> Result<Spec>,
    ) -> Result<Build> {
        let draft = self.cache()?.draft(key)?;
        for (name, text) in files {
            draft.put(name, text)?;
        }
        let execution = command(draft.path())?.run_once()?;
        if !execution.succeeded() {
            return Err(BuildError::Rejected(complaint(&execution, None)));
        }
        draft.put("stdout", execution.stdout)?;
        Ok(self.cache()?.publish(draft, Mib(u32::MAX))?)
    }
}

impl Recipe<'_> {
    /// It, with the language's precompiled files, if its source may use them and they are there. No
    /// worker waits while another makes them.
    pub fn with_precompiled(&self) -> Option<Self> {
        let (source, builder) = (self.source, self.builder);
        let precompiled = self.language.precompiled.as_ref()?;
        // Anything before a header, such as a `#pragma`, could change what the header means.
        let suits =
            |start| source.others.is_empty() && source.starts_with(start, &builder.languages);
        if self.sanitizer.is_some() || !precompiled.starts_with.as_deref().is_none_or(suits) {
            return None;
        }
        let (cache, is_contained) = (builder.cache().ok()?, builder.protections.is_some());
        let terms = (&precompiled.files, &precompiled.build, &source.flags);
        let terms = format!("{} {is_contained} {terms:?}", self.toolchain.identity);
        let key = Digest::of([&terms]);
        let precompile = || {
            let mut recipe = self.clone();
            recipe.values.set_list("flags", &source.flags);
            let made = builder.prebuild(key, &precompiled.files, |folder| {
                let folder = WorkingDir::Folder(folder.to_owned());
                recipe.spec(&precompiled.build, PRECOMPILING_LIMITS, folder)
            });
            cache.forget_misses(key);
            made.ok()
        };
        let (known, name) = (&builder.known, key.to_string());
        let found = known.found_precompiled.get(&name, || cache.find(key));
        let made = || known.made_precompiled.if_made(&name);
        if found.is_none() && made().is_none() && cache.count_miss(key).ok()? > BUILDS_WITHOUT {
            known.made_precompiled.begin(&name, precompile);
        }
        let mut recipe = self.clone();
        recipe.add_folder("precompiled", &found.or_else(|| made()?)?.folder);
        (recipe.compile.first_mut()?).splice(1..1, precompiled.args.clone());
        Some(recipe)
    }
}
