//! What is compiled once to make later builds faster, such as a C++ header.
//!
//! It is only ever a saving: where it is missing or a build fails with it, the build goes without.

use super::builder::Context;
use super::language::Precompiled;
use super::toolchain::Toolchain;
use super::{Build, Builder, Languages, Source};
use crate::base::digest::Digest;
use crate::base::limits::{Limits, Millis};
use crate::program::sandbox::{Launcher, WorkingDir};
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

/// Making it costs about what this many builds would save. So it is made once that many have gone
/// without it, in this run or in earlier ones.
const BUILDS_WITHOUT: u64 = 4;
const LIMITS: Limits = Limits {
    time_ms: Millis(60_000),
    ..Limits::COMPILER
};

/// One language's precompiled files for each set of flags, as far as this run has them.
#[derive(Default)]
pub(super) struct PrecompiledState(Mutex<FxHashMap<Digest, Arc<Making>>>);

#[derive(Default)]
struct Making {
    looked_up: OnceLock<()>,
    is_attempted: AtomicBool,
    build: OnceLock<Build>,
}

impl Precompiled {
    /// Anything before a header, such as a `#pragma`, could change what the header means.
    fn suits(&self, source: &Source, languages: &Languages) -> bool {
        self.starts_with
            .as_ref()
            .is_none_or(|start| source.others.is_empty() && source.starts_with(start, languages))
    }

    fn key(&self, toolchain: &Toolchain, is_contained: bool, flags: &[String]) -> Digest {
        let files = self.files.iter().flat_map(|(name, text)| [name, text]);
        Digest::of([
            toolchain.identity,
            Digest::of(files),
            Digest::of(&self.build),
            Digest::of(flags),
            Digest::of([[u8::from(is_contained)]]),
        ])
    }
}

impl Builder {
    /// `context` with the language's precompiled files, if `source` may use them and they are there.
    pub(super) fn with_precompiled<'a>(
        &self,
        source: &Source,
        context: &Context<'a>,
    ) -> Option<Context<'a>> {
        let precompiled = context.language.precompiled.as_ref()?;
        if context.sanitizer.is_some() || !precompiled.suits(source, &self.languages) {
            return None;
        }
        let folder = self.precompiled(source, precompiled, context)?;
        let mut context = context.clone();
        context.values.set_path("precompiled", &folder);
        context.readable.push(folder);
        context.first_args = &precompiled.args;
        Some(context)
    }

    /// No worker waits while another makes them.
    fn precompiled(
        &self,
        source: &Source,
        precompiled: &Precompiled,
        context: &Context<'_>,
    ) -> Option<PathBuf> {
        let (toolchain, cache) = (self.toolchain(&source.language).ok()?, self.cache().ok()?);
        let key = precompiled.key(toolchain, self.protections.is_some(), &source.flags);
        let all = self.state(&source.language).precompiled.0.lock();
        let state = (all
            .unwrap_or_else(PoisonError::into_inner)
            .entry(key)
            .or_default())
        .clone();
        let mut context = context.clone();
        context.values.set_list("flags", source.flags.clone());
        let keep = |build: Option<Build>| build.map(|build| state.build.get_or_init(|| build));
        state.looked_up.get_or_init(|| {
            keep(cache.find(key));
        });
        if state.build.get().is_none()
            && cache.count_miss(key) > BUILDS_WITHOUT
            && !state.is_attempted.swap(true, Ordering::Relaxed)
        {
            keep(self.precompile(key, precompiled, &context));
            cache.forget_misses(key);
        }
        Some(state.build.get()?.folder.clone())
    }

    fn precompile(
        &self,
        key: Digest,
        precompiled: &Precompiled,
        context: &Context<'_>,
    ) -> Option<Build> {
        let cache = self.cache().ok()?;
        let draft = cache.draft(key).ok()?;
        for (name, text) in &precompiled.files {
            draft.put(name, text).ok()?;
        }
        let folder = WorkingDir::Folder(draft.path().to_owned());
        let spec = self.spec(&precompiled.build, context, LIMITS, folder);
        if !Launcher::new(spec.ok()?).run(b"").ok()?.succeeded() {
            return None;
        }
        cache.publish(draft, LIMITS.scratch_mib).ok()
    }
}

#[cfg(test)]
mod tests {
    use crate::program::build::{Languages, Source};

    #[test]
    fn the_header_is_only_for_sources_that_include_it_first() {
        let languages = Languages::new(toml::Table::new()).unwrap();
        let header = languages.get("cpp").precompiled.as_ref().unwrap();
        let sources = [
            ("// Ada\n\n#include<bits/stdc++.h>\nint main() {}", true),
            (
                "#pragma GCC optimize(\"Ofast\")\n#include <bits/stdc++.h>",
                false,
            ),
            ("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>", false),
            ("// #include <bits/stdc++.h>\n#include <cstdio>", false),
        ];
        for (text, is_suited) in sources {
            let source = Source::built_in("cpp", text, &languages);
            assert_eq!(header.suits(&source, &languages), is_suited, "{text}");
        }
    }
}
