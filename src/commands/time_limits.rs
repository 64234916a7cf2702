//! A package's time limit is measured once for a run. The journal keeps it, so that `--resume` and
//! `--regrade` hold everyone to the same one.

use super::session::Session;
use crate::base::digest::Digest;
use crate::base::files::{self, MAX_CASE};
use crate::base::limits::Millis;
use crate::cli::console;
use crate::program::build::Code;
use crate::puzzle::cases::CaseFiles;
use crate::puzzle::load::Definition;
use crate::puzzle::manifest::Seconds;
use crate::record::Outcome;
use crate::report::out_dir::Journal;
use rayon::prelude::*;

/// The limits that were just measured, each under its key in the journal.
#[derive(Default)]
pub struct Measured(Vec<(Digest, Millis)>);

impl Measured {
    /// Gives each package without a time limit the one in `journal`, or else measures one.
    pub fn settle(session: &mut Session, journal: Option<&Journal>) -> Self {
        let mut open = Vec::new();
        for at in 0..session.definitions.len() {
            let definition = &session.definitions[at];
            let Some(key) = key_of(definition, session) else {
                continue;
            };
            let id = definition.id.clone();
            match journal.and_then(|journal| journal.recall(key)?.time_ms) {
                Some(limit) => {
                    console::note(&format!(
                        "{id}: the time limit is {limit}, as in the earlier run"
                    ));
                    session.definitions[at].limits.time = Some(Seconds(limit));
                    session.puzzles.set_time_limit(&id, limit);
                }
                None => open.push((key, id)),
            }
        }
        session.measure_time_limits();
        if crate::base::interrupt::requested() {
            return Self::default();
        }
        let limit = |(key, id)| Some((key, session.puzzles.get(&id)?.limits.time_ms));
        Self(open.into_iter().filter_map(limit).collect())
    }

    /// Keeps them for a later run.
    pub fn record(&self, journal: &Journal) {
        for &(key, limit) in &self.0 {
            let outcome = Outcome {
                time_ms: Some(limit),
                ..Outcome::default()
            };
            journal.record(key, &outcome);
        }
    }
}

/// A hash of all that a measured limit depends on. `None` if the puzzle's limit is not measured.
fn key_of(definition: &Definition, session: &Session) -> Option<Digest> {
    let timing = definition.package.as_ref()?.timing;
    if definition.error.is_some() || session.flag_limits.or(&definition.limits).time.is_some() {
        return None;
    }
    let mut parts = vec![
        Digest::of(["time limit", definition.id.as_str()]),
        session.settings.digest(),
        Digest::of([timing.multiplier.to_le_bytes()]),
        Digest::of([timing.limit_for(Millis(0)).0.to_le_bytes()]),
    ];
    parts.extend(session.puzzles.get(&definition.id)?.identity);
    let builder = &session.judge.builder;
    for example in &definition.examples.programs {
        let code = Code::Source(example.source.clone());
        parts.extend([
            Digest::of([&example.name]),
            code.fingerprint(&builder.languages),
        ]);
        parts.extend(builder.toolchain_identity(&code));
    }
    let is_own = |case: &&CaseFiles| case.named.as_ref() == Some(&definition.id);
    let cases: Vec<_> = match &definition.all_cases {
        Some(all) => all.iter().collect(),
        None => session.cases.iter().filter(is_own).collect(),
    };
    parts.par_extend(cases.into_par_iter().map(digest_of_case));
    Some(Digest::of(parts))
}

fn digest_of_case(case: &CaseFiles) -> Digest {
    let paths = [case.location.input(), case.location.expected()];
    let paths = paths.into_iter().flatten();
    Digest::of(paths.map(|path| files::read(path, MAX_CASE).unwrap_or_default()))
}
