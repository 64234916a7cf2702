//! The one loop that tests candidates, whichever edits propose them.

use crate::base::digest::Digest;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::ops::ControlFlow;

/// What the caller says of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Illegal,
    /// It is legal, and does not show the failure.
    Passes,
    Fails,
}

/// The caller has ended the work.
pub struct Halted;

/// A way to simplify inputs.
pub trait Edits {
    /// Offers the shrinker inputs that are simpler than its best. Says whether it took any.
    fn offer(&mut self, shrinker: &mut Shrinker<'_>) -> Result<bool, Halted>;
}

/// The simplest input that was found.
pub struct Shrunk {
    pub input: String,
    /// No edit makes it simpler. False if the caller ended the work first.
    pub is_minimal: bool,
}

/// Replies to a candidate, or ends the work. It is also shown those that may come next, so that it
/// can run them side by side.
type Test<'a> = dyn FnMut(&str, &[&str]) -> ControlFlow<(), Reply> + 'a;

pub struct Shrinker<'a> {
    /// The last input that failed.
    pub(super) best: String,
    pub(super) replies: FxHashMap<Digest, Reply>,
    width: usize,
    test: &'a mut Test<'a>,
}

/// When to give up on a series of candidates.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    /// After so many illegal ones in a row.
    pub illegal: usize,
    /// After so many in a row that do not fail.
    pub misses: usize,
}

impl Patience {
    pub const ENDLESS: Self = Self::new(usize::MAX, usize::MAX);

    pub const fn new(illegal: usize, misses: usize) -> Self {
        Self { illegal, misses }
    }

    /// Whether it is used up by these replies, which came since the last failure.
    pub fn is_spent(self, misses: &[Reply]) -> bool {
        let latest = misses.iter().rev();
        let illegal = latest.take_while(|&&reply| reply == Reply::Illegal);
        misses.len() >= self.misses || illegal.count() >= self.illegal
    }
}

impl<'a> Shrinker<'a> {
    /// Shrinks `input`, which fails, until the edits have nothing simpler that does.
    ///
    /// `test` is shown up to `width` candidates at a time, and is asked about none twice. What it is
    /// asked, and so the result, does not depend on `width`.
    pub fn run(input: &str, edits: &mut dyn Edits, width: usize, test: &'a mut Test<'a>) -> Shrunk {
        let mut shrinker = Self {
            best: input.to_owned(),
            replies: FxHashMap::default(),
            width,
            test,
        };
        let mut step = Ok(true);
        while let Ok(true) = step {
            step = edits.offer(&mut shrinker);
        }
        Shrunk {
            input: shrinker.best,
            is_minimal: step.is_ok(),
        }
    }

    /// Takes the first candidate that fails as the best, and gives its tag. `misses` are the replies
    /// since the last that failed, in a series that may go on over several calls.
    pub(super) fn first_failing<Tag>(
        &mut self,
        mut candidates: impl Iterator<Item = (Tag, String)>,
        patience: Patience,
        misses: &mut Vec<Reply>,
    ) -> Result<Option<Tag>, Halted> {
        loop {
            let (tags, mut texts): (Vec<_>, Vec<_>) = candidates.by_ref().take(self.width).unzip();
            if texts.is_empty() {
                return Ok(None);
            }
            for (at, tag) in tags.into_iter().enumerate() {
                let reply = self.reply(&texts[at], &texts[at + 1..])?;
                if reply == Reply::Fails {
                    self.best = texts.swap_remove(at);
                    misses.clear();
                    return Ok(Some(tag));
                }
                misses.push(reply);
                if patience.is_spent(misses) {
                    return Ok(None);
                }
            }
        }
    }

    fn reply(&mut self, text: &str, next: &[String]) -> Result<Reply, Halted> {
        let key = Digest::of([text]);
        if let Some(&known) = self.replies.get(&key) {
            return Ok(known);
        }
        let is_new = |text: &&str| !self.replies.contains_key(&Digest::of([text]));
        let next = next.iter().map(String::as_str).filter(is_new).collect_vec();
        let reply = (self.test)(text, &next).continue_value().ok_or(Halted)?;
        self.replies.insert(key, reply);
        Ok(reply)
    }
}
