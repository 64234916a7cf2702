//! A package that has no time limit gets the one that its accepted programs call for. The journal
//! keeps it, so that `--resume` and `--regrade` hold everyone to the same one.

use super::check::examples::Runner;
use super::session::Session;
use crate::base::digest::Digest;
use crate::base::files::{self, MAX_CASE};
use crate::base::interrupt;
use crate::base::limits::Millis;
use crate::program::Code;
use crate::puzzle::Spec;
use crate::puzzle::cases::CaseFiles;
use crate::record::{Outcome, Status};
use crate::report::out_dir::Journal;
use rayon::prelude::*;

impl Session<'_> {
    /// Takes each missing limit from `journal`, or else measures it. Gives the journal's entries
    /// for those that were measured.
    pub fn settle_time_limits(&mut self, journal: Option<&Journal>) -> Vec<(Digest, Outcome)> {
        let lacking = self
            .loaded
            .specs
            .iter()
            .filter(|spec| self.lacks_limit(spec));
        let mut keys: Vec<_> = lacking
            .filter_map(|spec| Some((spec.id.clone(), self.key_of(spec)?)))
            .collect();
        keys.retain(|(id, key)| {
            let stored = journal.and_then(|journal| journal.recall(*key)?.time_ms);
            if let Some(limit) = stored {
                self.console.note(&format!(
                    "{id}: the time limit is {limit}, as in the earlier run"
                ));
                self.loaded.set_time_limit(id, limit);
            }
            stored.is_none()
        });

        let runner = Runner::new(
            &self.loaded,
            |spec| self.lacks_limit(spec),
            &self.judge,
            self.console,
        );
        runner.measure();
        let mut limits = Vec::new();
        for runs in &runner.puzzles {
            let (id, time) = (&runs.spec.id, runs.time_limit());
            self.console
                .note(&format!("{id}: {time}; --time-limit sets another"));
            for (program, standing) in runs.standings() {
                if standing.status != Status::Success {
                    let (name, reason) = (&program.name, standing.details);
                    self.console.warn(&format!(
                        "{id}: the limit may be too low, as {name} fails here: {reason}"
                    ));
                }
            }
            limits.push((id.clone(), time.limit));
        }
        drop(runner);

        let mut entries = Vec::new();
        for (id, limit) in limits {
            self.loaded.set_time_limit(&id, limit);
            let outcome = Outcome {
                time_ms: Some(limit),
                ..Outcome::default()
            };
            let key = keys
                .iter()
                .find(|(own, _)| *own == id && !interrupt::requested());
            entries.extend(key.map(|(_, key)| (*key, outcome)));
        }
        entries
    }

    fn lacks_limit(&self, spec: &Spec) -> bool {
        let puzzle = self.loaded.puzzles.get(&spec.id);
        spec.needs_time_limit
            && spec.error.is_none()
            && puzzle.is_some_and(|one| one.fault.is_none())
    }

    /// A hash of all that a measured limit depends on.
    fn key_of(&self, spec: &Spec) -> Option<Digest> {
        let timing = spec.package.as_ref()?.timing;
        let mut parts = vec![
            Digest::of(["time limit", spec.id.as_str()]),
            self.settings.digest(),
            Digest::of([timing.multiplier.to_le_bytes()]),
            Digest::of([timing.limit_for(Millis(0)).0.to_le_bytes()]),
        ];
        parts.extend(self.loaded.puzzles.get(&spec.id)?.identity);
        let builder = &self.judge.builder;
        for example in &spec.examples.programs {
            let code = Code::Source(example.source.clone());
            parts.extend([
                Digest::of([&example.name]),
                code.fingerprint(&builder.languages),
            ]);
            parts.extend(builder.toolchain_identity(&code));
        }
        let cases = spec.all_cases_among(&self.loaded.cases);
        parts.par_extend(cases.into_par_iter().map(digest_of_case));
        Some(Digest::of(parts))
    }
}

fn digest_of_case(case: &CaseFiles) -> Digest {
    let paths = [case.location.input(), case.location.expected()];
    let paths = paths.into_iter().flatten();
    Digest::of(paths.map(|path| files::read(path, MAX_CASE).unwrap_or_default()))
}
