//! The edits for an input whose grammar is unknown.
//!
//! Things are taken out together with their count and what refers to them, as far as those can be
//! guessed. A wrong guess costs a few illegal candidates; a right one halves the input with each.

use super::patches;
use super::shrinker::{Edits, Halted, Patience, Reply, Shrinker};
use crate::search::shape::{Evidence, LIKELY, Layout, Patch, Shape, Things};
use itertools::Itertools;

/// How hard one round of cuts tries.
struct Effort {
    least_evidence: Evidence,
    /// With each guess.
    patience: Patience,
    /// How many new candidates end a round that finds nothing, besides one for each token. In a
    /// tiny input nearly everything can be read as a count, so there are guesses without end.
    candidates: usize,
}

const QUICK: Effort = Effort {
    least_evidence: LIKELY,
    patience: Patience::new(3, 10),
    candidates: 10,
};
const CAREFUL: Effort = Effort {
    least_evidence: 0,
    patience: Patience::new(6, 30),
    candidates: 40,
};
const THOROUGH: Effort = Effort {
    least_evidence: Evidence::MIN,
    patience: Patience::new(60, usize::MAX),
    candidates: 60,
};

/// Above this many tokens, values are not simplified one by one until nothing else helps.
const FEW_TOKENS: usize = 60;

/// Whether a step has made the input simpler.
type Step = Result<bool, Halted>;

/// Offers any text that is shorter, or as long and earlier in the alphabet. It may well be illegal.
pub struct ByShape;

impl Edits for ByShape {
    /// Each kind of step is tried only when the cheaper ones before it do nothing.
    fn offer(&mut self, shrinker: &mut Shrinker<'_>) -> Step {
        // Small values would look like counts and references, so a large input keeps its own.
        let is_large = shrinker.best.split_ascii_whitespace().count() > FEW_TOKENS;
        Ok(cut(shrinker, &QUICK)?
            || patch(shrinker, CAREFUL.patience, patches::unnested)?
            || (is_large && cut(shrinker, &CAREFUL)?)
            || simplify_together(shrinker)? | (!is_large && simplify_each(shrinker, false)?)
            || cut(shrinker, &CAREFUL)?
            || cut(shrinker, &THOROUGH)?
            || patch(shrinker, Patience::ENDLESS, patches::blind_cuts)?
            || simplify_each(shrinker, true)?)
    }
}

/// Works through the guesses until one takes something out.
fn cut(shrinker: &mut Shrinker<'_>, effort: &Effort) -> Step {
    let text = shrinker.best.clone();
    let layout = Layout::new(&text);
    let most_replies = shrinker.replies.len() + effort.candidates + layout.tokens.len();
    for (things, evidence) in Shape::of(&layout).guesses {
        if shrinker.best != text || shrinker.replies.len() >= most_replies {
            break;
        }
        if evidence >= effort.least_evidence {
            halve(shrinker, &layout, &things, effort.patience)?;
        }
    }
    Ok(shrinker.best != text)
}

/// Takes out halves of the things, then quarters, and so on, from the end to the start.
fn halve(
    shrinker: &mut Shrinker<'_>,
    layout: &Layout<'_>,
    things: &Things,
    patience: Patience,
) -> Result<(), Halted> {
    let mut misses = Vec::new();
    let mut is_kept = vec![true; things.size()];
    // Where there are references, it is likely that only the things that they name matter.
    if let Things::Dimension(dimension) = things
        && !dimension.references.tokens.is_empty()
    {
        let is_named = dimension.named_by(layout, |_| true);
        let candidate = [things.keeping(layout, &is_named)];
        if first_simpler(shrinker, candidate, patience, &mut misses)?.is_some() {
            is_kept = is_named;
        }
    }
    let mut kept = is_kept.iter().positions(|&is_kept| is_kept).collect_vec();
    let mut chunk = kept.len().div_ceil(2);
    // Those from here on have been tried at this size of chunk.
    let mut end = kept.len();
    while !kept.is_empty() && !patience.is_spent(&misses) {
        let candidates = kept[..end].rchunks(chunk).map(|removed| {
            let mut is_kept = is_kept.clone();
            removed.iter().for_each(|&at| is_kept[at] = false);
            things.keeping(layout, &is_kept)
        });
        if let Some(number) = first_simpler(shrinker, candidates, patience, &mut misses)? {
            let removed_end = end - number * chunk;
            end = removed_end.saturating_sub(chunk);
            for at in kept.drain(end..removed_end) {
                is_kept[at] = false;
            }
            if chunk < kept.len() {
                continue;
            }
        } else if chunk == 1 {
            break;
        }
        chunk = chunk.min(kept.len()).div_ceil(2);
        end = kept.len();
    }
    Ok(())
}

fn simplify_together(shrinker: &mut Shrinker<'_>) -> Step {
    let start = shrinker.best.clone();
    while patch(shrinker, Patience::ENDLESS, patches::simpler_columns)? {}
    Ok(shrinker.best != start)
}

fn simplify_each(shrinker: &mut Shrinker<'_>, is_thorough: bool) -> Step {
    let start = shrinker.best.clone();
    // A token keeps its place when another is replaced.
    for tokens in patches::equal_and_single_tokens(&Layout::new(&start)) {
        let simpler = |layout: &Layout<'_>| patches::simpler_tokens(layout, &tokens, is_thorough);
        while patch(shrinker, Patience::ENDLESS, simpler)? {}
    }
    Ok(shrinker.best != start)
}

/// Offers the best input with each of some lists of patches, until one is taken.
fn patch(
    shrinker: &mut Shrinker<'_>,
    patience: Patience,
    edits: impl Fn(&Layout<'_>) -> Vec<Vec<Patch>>,
) -> Step {
    let text = shrinker.best.clone();
    let layout = Layout::new(&text);
    let candidates = edits(&layout).into_iter().map(|one| layout.patched(one));
    Ok(first_simpler(shrinker, candidates, patience, &mut Vec::new())?.is_some())
}

/// Offers those of the candidates that are simpler, and gives the place of the one that is taken.
fn first_simpler(
    shrinker: &mut Shrinker<'_>,
    candidates: impl IntoIterator<Item = String>,
    patience: Patience,
    misses: &mut Vec<Reply>,
) -> Result<Option<usize>, Halted> {
    let best = shrinker.best.clone();
    let is_simpler = |(_, text): &(usize, String)| (text.len(), text) < (best.len(), &best);
    let simpler = candidates.into_iter().enumerate().filter(is_simpler);
    shrinker.first_failing(simpler, patience, misses)
}
