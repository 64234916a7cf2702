//! Compiles many mutants at once, and leaves out those that do not compile.

use super::{BuildError, Builder, Options, Result, Variant};
use crate::program::{Code, Executable, Locator, Mutant, Mutants, Woven};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::ops::Range;

/// How often the compiler is run for one set of mutants.
const MAX_TRIES: usize = 20;

impl Builder {
    /// Programs that can each be any of some of the `wanted` mutants.
    pub fn prepare_woven(
        &self,
        all: &Mutants<'_>,
        wanted: Vec<Mutant>,
        mut options: Options,
    ) -> Result<Vec<(Woven, Executable)>> {
        options.variant = Variant::Woven;
        let (mut waiting, mut built) = (vec![wanted], Vec::new());
        for _ in 0..MAX_TRIES {
            let Some(mutants) = waiting.pop() else { break };
            let woven = all.weave(mutants);
            match self.prepare(Code::Source(woven.source.clone()), options) {
                Ok(executable) => built.push((woven, executable)),
                Err(BuildError::Rejected(message)) => waiting.extend(next_tries(woven, &message)),
                Err(error) => return Err(error),
            }
            waiting.retain(|mutants| !mutants.is_empty());
        }
        Ok(built)
    }
}

/// The mutants that the compiler's `message` does not point to. If it points to none, each half of
/// them is tried by itself.
fn next_tries(woven: Woven, message: &str) -> Vec<Vec<Mutant>> {
    let (source, is_error) = (&woven.source, |line: &&str| !line.contains(": note: "));
    let locator = Locator::new(source, &source.name, None);
    let places = message
        .lines()
        .filter(is_error)
        .filter_map(|line| locator.in_line(line));
    let own = places.filter(|place| place.file == source.name);
    let owners = Vec::from_iter(own.map(|place| woven.owners_of(place.line as usize)));
    // An error in the original's own lines, such as a variable without a value, is in all copies.
    if owners.iter().any(Range::is_empty)
        && !woven.mutants.iter().map(|one| one.is_loss).all_equal()
    {
        let (losses, others) = woven.mutants.into_iter().partition(|one| one.is_loss);
        return vec![losses, others];
    }
    let blamed = BTreeSet::from_iter(owners.into_iter().flatten());
    tracing::debug!(
        "{} of {} mutants are left out, as they do not compile",
        blamed.len(),
        woven.mutants.len()
    );
    let sound = woven
        .mutants
        .into_iter()
        .enumerate()
        .filter(|(at, _)| !blamed.contains(at));
    let mut mutants = Vec::from_iter(sound.map(|(_, mutant)| mutant));
    match mutants.len() {
        _ if !blamed.is_empty() => vec![mutants],
        0 | 1 => Vec::new(),
        count => vec![mutants.split_off(count / 2), mutants],
    }
}
