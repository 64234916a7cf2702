//! The edits of a puzzle that knows its own grammar.

use super::shrinker::{Edits, Halted, Patience, Reply, Shrinker, Shrunk};
use std::ops::ControlFlow;

/// How hard an input is to take in. The fields are compared in their order, and lower is simpler.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    pub bytes: usize,
    /// How many of those a reader must look at, which filler is not.
    pub clutter: usize,
    /// How far its letters and numbers are from the plainest ones.
    pub oddness: usize,
}

/// An edit that is only carried out when the shrinker comes to it. It may turn out impossible.
pub type Edit<'a> = Box<dyn Fn() -> Option<Box<dyn Shrink>> + 'a>;

/// An input that can be made smaller.
pub trait Shrink {
    /// The input as a program receives it.
    fn input(&self) -> String;

    /// The complexity of `input`, which is this input's own text.
    fn complexity(&self, input: &str) -> Complexity;

    /// Whether the input may be given to a program.
    fn is_fair(&self) -> bool;

    /// The inputs one edit away, boldest edit first. They need not be fair or simpler.
    fn neighbours(&self) -> Vec<Edit<'_>>;
}

/// Offers those of an input's neighbours that are fair and simpler.
pub struct Neighbours {
    current: Box<dyn Shrink>,
    /// Going on from the last edit that worked saves retrying the bolder ones after each step.
    first: usize,
}

impl Neighbours {
    pub fn of(current: Box<dyn Shrink>) -> Self {
        Self { current, first: 0 }
    }
}

impl Edits for Neighbours {
    fn offer(&mut self, shrinker: &mut Shrinker<'_>) -> Result<bool, Halted> {
        let to_beat = self.current.complexity(&shrinker.best);
        let edits = self.current.neighbours();
        let first = self.first.min(edits.len());
        let candidates = (first..edits.len()).chain(0..first).filter_map(move |at| {
            let current = edits[at]()?;
            let text = current.input();
            let is_wanted = current.complexity(&text) < to_beat && current.is_fair();
            is_wanted.then(|| (Self { current, first: at }, text))
        });
        let taken = shrinker.first_failing(candidates, Patience::ENDLESS, &mut Vec::new())?;
        Ok(taken.map(|next| *self = next).is_some())
    }
}

/// Shrinks `start` to the simplest input of which `holds` is true, or until that breaks.
pub fn shrink(
    start: Box<dyn Shrink>,
    mut holds: impl FnMut(&str) -> ControlFlow<(), bool>,
) -> Shrunk {
    let input = start.input();
    let reply = |holds| if holds { Reply::Fails } else { Reply::Passes };
    let mut test = |text: &str, _: &[&str]| holds(text).map_continue(reply);
    Shrinker::run(&input, &mut Neighbours::of(start), 1, &mut test)
}
