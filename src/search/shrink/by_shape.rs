//! Shrinks an input whose grammar is unknown.
//!
//! It guesses which numbers count which lines, tokens, columns or blocks, and which numbers refer
//! to those. It takes such things out together, and lets the caller say whether the result is
//! legal. A wrong guess costs a few calls; a right one halves the input with each.

use super::neighbours::Shrunk;
use super::{nesting, values};
use crate::base::digest::Digest;
use crate::search::shape::counts::{Evidence, LIKELY};
use crate::search::shape::guesses::{Cut, Readings};
use crate::search::shape::layout::Layout;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::ControlFlow;

/// What the caller says of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    Illegal,
    /// It is legal, and does not show the failure.
    Passes,
    Fails,
}

/// How hard one round tries.
#[derive(Clone, Copy)]
struct Effort {
    least_evidence: Evidence,
    /// How many illegal candidates in a row, or failures of any kind, end the work on a reading.
    most_illegal: usize,
    most_misses: usize,
    /// How many new candidates end a round that finds nothing, besides one for each token. In a
    /// tiny input nearly everything can be read as a count, so there are readings without end.
    most_candidates: usize,
}

const QUICK: Effort = Effort {
    least_evidence: LIKELY,
    most_illegal: 3,
    most_misses: 10,
    most_candidates: 10,
};
const CAREFUL: Effort = Effort {
    least_evidence: 0,
    most_illegal: 6,
    most_misses: 30,
    most_candidates: 40,
};
const THOROUGH: Effort = Effort {
    least_evidence: Evidence::MIN,
    most_illegal: 60,
    most_misses: usize::MAX,
    most_candidates: 60,
};

/// Above this many tokens, values are not simplified one by one until nothing else helps.
const FEW_TOKENS: usize = 60;

/// The caller has ended the work.
struct Halted;

/// Whether a step has made the input simpler.
type Step = Result<bool, Halted>;

/// Shrinks `input`, which fails. `test` replies to up to `width` candidates at a time, or breaks.
///
/// The result does not depend on `width`: candidates count in their order.
pub fn reduce(
    input: &str,
    width: usize,
    test: impl FnMut(&[String]) -> ControlFlow<(), Vec<Reply>>,
) -> Shrunk {
    let mut reducer = Reducer {
        best: input.to_owned(),
        replies: FxHashMap::default(),
        seen: FxHashSet::default(),
        width: width.max(1),
        test,
    };
    let is_minimal = reducer.run().is_ok();
    Shrunk {
        input: reducer.best,
        is_minimal,
    }
}

struct Reducer<T> {
    best: String,
    replies: FxHashMap<Digest, Reply>,
    /// The candidates whose turn has come. Unlike `replies`, they do not depend on `width`.
    seen: FxHashSet<Digest>,
    width: usize,
    test: T,
}

/// How a series of candidates has gone since the last that failed.
struct Patience {
    effort: Effort,
    illegal: usize,
    misses: usize,
}

impl Patience {
    fn new(effort: Effort) -> Self {
        Self {
            effort,
            illegal: 0,
            misses: 0,
        }
    }

    fn is_spent(&self) -> bool {
        self.illegal >= self.effort.most_illegal || self.misses >= self.effort.most_misses
    }
}

impl<T: FnMut(&[String]) -> ControlFlow<(), Vec<Reply>>> Reducer<T> {
    /// Each kind of step is tried only when the cheaper ones before it do nothing.
    fn run(&mut self) -> Result<(), Halted> {
        loop {
            while self.cut(QUICK)? || self.unnest()? {}
            // Small values would look like counts and references, so a large input keeps its own.
            let is_large = Layout::new(&self.best).tokens.len() > FEW_TOKENS;
            let is_simpler = (is_large && self.cut(CAREFUL)?)
                || self.simplify_all_at_once()? | (!is_large && self.simplify_each(false)?)
                || self.cut(CAREFUL)?
                || self.cut(THOROUGH)?
                || self.cut_blindly()?
                || self.simplify_each(true)?;
            if !is_simpler {
                return Ok(());
            }
        }
    }

    /// Works through the readings until one takes something out.
    fn cut(&mut self, effort: Effort) -> Step {
        let text = self.best.clone();
        let layout = Layout::new(&text);
        let most_seen = self.seen.len() + effort.most_candidates + layout.tokens.len();
        for reading in Readings::of(&layout).all {
            if self.seen.len() >= most_seen {
                break;
            }
            if reading.evidence >= effort.least_evidence
                && self.halve(&layout, &reading.cut, effort)?
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Takes out halves of the things, then quarters, and so on, from the end to the start.
    fn halve(&mut self, layout: &Layout<'_>, cut: &Cut, effort: Effort) -> Step {
        let mut patience = Patience::new(effort);
        let mut is_kept = vec![true; cut.size()];
        let mut is_simpler = false;
        if let Cut::Dimension(dimension) = cut
            && !dimension.references.tokens.is_empty()
        {
            let in_use = dimension.in_use(layout);
            if self
                .first_failing([cut.keeping(layout, &in_use)], &mut patience)?
                .is_some()
            {
                (is_kept, is_simpler) = (in_use, true);
            }
        }
        let mut kept: Vec<_> = (0..cut.size()).filter(|&at| is_kept[at]).collect();
        let mut chunk = kept.len().div_ceil(2);
        // Those from here on have been tried at this size of chunk.
        let mut end = kept.len();
        while !kept.is_empty() && !patience.is_spent() {
            let candidates = kept[..end].rchunks(chunk).map(|removed| {
                let mut is_kept = is_kept.clone();
                removed.iter().for_each(|&at| is_kept[at] = false);
                cut.keeping(layout, &is_kept)
            });
            if let Some(number) = self.first_failing(candidates, &mut patience)? {
                let removed_end = end - number * chunk;
                end = removed_end.saturating_sub(chunk);
                kept.drain(end..removed_end)
                    .for_each(|at| is_kept[at] = false);
                is_simpler = true;
                if chunk < kept.len() {
                    continue;
                }
            } else if chunk == 1 {
                break;
            }
            chunk = chunk.min(kept.len()).div_ceil(2);
            end = kept.len();
        }
        Ok(is_simpler)
    }

    fn unnest(&mut self) -> Step {
        let text = self.best.clone();
        let layout = Layout::new(&text);
        let candidates = nesting::edits(&text)
            .into_iter()
            .map(|patches| layout.patched(patches));
        Ok(self
            .first_failing(candidates, &mut Patience::new(CAREFUL))?
            .is_some())
    }

    fn cut_blindly(&mut self) -> Step {
        let text = self.best.clone();
        let layout = Layout::new(&text);
        let edits = values::blind_cuts(&layout).into_iter();
        self.any_failing(edits.map(|patches| layout.patched(patches)))
    }

    fn simplify_all_at_once(&mut self) -> Step {
        let mut is_simpler = false;
        loop {
            let text = self.best.clone();
            let layout = Layout::new(&text);
            let edits = values::all_at_once(&layout, &Readings::of(&layout).counts).into_iter();
            if !self.any_failing(edits.map(|patches| layout.patched(patches)))? {
                return Ok(is_simpler);
            }
            is_simpler = true;
        }
    }

    fn simplify_each(&mut self, is_thorough: bool) -> Step {
        let start = self.best.clone();
        let layout = Layout::new(&start);

        // A token keeps its place when another is replaced.
        for tokens in values::targets(&layout, &Readings::of(&layout).counts) {
            loop {
                let text = self.best.clone();
                let layout = Layout::new(&text);
                let candidates = values::simpler(layout.word(tokens[0]), is_thorough).into_iter();
                let with = |word: String| {
                    layout.patched(
                        tokens
                            .iter()
                            .map(|&token| layout.replace(token, &word))
                            .collect(),
                    )
                };
                if !self.any_failing(candidates.map(with))? {
                    break;
                }
            }
        }
        Ok(self.best != start)
    }

    fn any_failing(&mut self, candidates: impl IntoIterator<Item = String>) -> Step {
        let mut endless = Patience::new(Effort {
            most_illegal: usize::MAX,
            ..THOROUGH
        });
        Ok(self.first_failing(candidates, &mut endless)?.is_some())
    }

    /// Takes the first candidate that is simpler than the best so far and fails, and gives its
    /// place.
    fn first_failing(
        &mut self,
        candidates: impl IntoIterator<Item = String>,
        patience: &mut Patience,
    ) -> Result<Option<usize>, Halted> {
        let best = self.best.clone();
        let is_simpler = |(_, text): &(usize, String)| (text.len(), text) < (best.len(), &best);
        let mut candidates = candidates.into_iter().enumerate().filter(is_simpler);
        while !patience.is_spent() {
            let (places, texts): (Vec<_>, Vec<_>) = candidates.by_ref().take(self.width).unzip();
            if texts.is_empty() {
                break;
            }
            for ((place, reply), text) in places.into_iter().zip(self.ask(&texts)?).zip(texts) {
                self.seen.insert(Digest::of([&text]));
                if reply == Reply::Fails {
                    self.best = text;
                    *patience = Patience::new(patience.effort);
                    return Ok(Some(place));
                }
                patience.misses += 1;
                patience.illegal = if reply == Reply::Illegal {
                    patience.illegal + 1
                } else {
                    0
                };
                if patience.is_spent() {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// No text is tested twice.
    fn ask(&mut self, texts: &[String]) -> Result<Vec<Reply>, Halted> {
        let key = |text: &String| Digest::of([text]);
        let mut unknown = texts.to_vec();
        unknown.retain(|text| !self.replies.contains_key(&key(text)));
        unknown.dedup();
        if !unknown.is_empty() {
            let replies = (self.test)(&unknown).continue_value().ok_or(Halted)?;
            self.replies.extend(unknown.iter().map(key).zip(replies));
        }
        Ok(texts.iter().map(|text| self.replies[&key(text)]).collect())
    }
}
