//! Which rule one symptom is put down to. Naming none is better than naming a wrong one.

use super::Rule;
use super::parts::Blame;
use super::split::{Marked, Sides, Split};

/// The share of the wrong parts that a feature must cover to count as shared by them.
const SHARED: f64 = 0.95;
/// The share of a feature's parts that must go wrong for it to count as precise.
const PRECISE: f64 = 0.85;
/// Chance gives a feature this strength about once in 1,000 times.
const SIGNIFICANT: f64 = 10.0;
/// Features that are closer in strength than this explain the wrong parts equally well.
const MARGIN: f64 = 2.0;
/// That the wrong parts share no feature says nothing until they are of this many inputs.
const MIN_INPUTS: usize = 2;

/// A rule, and the feature that points to it, if one does.
pub struct Blamed {
    pub rule: &'static Rule,
    pub split: Option<Split>,
}

/// The rule that is broken, unless the evidence leaves that open. Other symptoms have shown that
/// the `known` rules are, so less is asked of their features.
pub fn blame(blame: Blame, inputs: &[Marked<'_>], known: &[&Rule]) -> Option<Blamed> {
    let splits = Split::all(inputs);
    let (usual, needs_precision) = match blame {
        Blame::Always(rule) | Blame::Usually(rule) => (Some(rule), true),
        Blame::Otherwise(rule) => (Some(rule), false),
        Blame::Unknown => (None, true),
    };
    let may_explain = |split: &&Split| {
        let is_precise = split.sides.precision() >= PRECISE;
        let is_likely = Some(split.feature.rule) == usual || known.contains(&split.feature.rule);
        split.sides.coverage() >= SHARED
            && split.sides.strength() > MARGIN
            && (is_precise || !needs_precision || is_likely)
    };
    let shared: Vec<_> = splits.iter().filter(may_explain).copied().collect();
    let best = strongest(&shared);
    let significant = best.filter(|split| split.sides.strength() >= SIGNIFICANT);
    if let Blame::Always(rule) = blame {
        return Some(Blamed {
            rule,
            split: significant,
        });
    }

    let least = best.map_or(0.0, |split| split.sides.strength()) - MARGIN;
    let all_point_to = |rule: &Rule| {
        let mut rivals = shared.iter().filter(|split| split.sides.strength() > least);
        rivals.all(|split| split.feature.rule == rule)
    };
    let by_feature = |split: Split| Blamed {
        rule: split.feature.rule,
        split: Some(split),
    };
    // Features that are precise together beat one that is only shared.
    let together = precise_together(&splits, inputs).filter(|together| {
        together.strength > significant.map_or(0.0, |split| split.sides.strength()) + MARGIN
    });
    if let Some(together) = together {
        return Some(by_feature(together.strongest));
    }
    if let Some(split) = significant {
        return all_point_to(split.feature.rule).then(|| by_feature(split));
    }
    let failed = inputs.iter().filter(|input| input.is_wrong.contains(&true));
    let is_enough = failed.count() >= MIN_INPUTS;
    let rule = usual.filter(|rule| is_enough && all_point_to(rule))?;
    Some(Blamed { rule, split: None })
}

/// The first of the strongest, as a table lists its plainer features first.
fn strongest(splits: &[Split]) -> Option<Split> {
    let by_strength =
        |left: &Split, right: &Split| left.sides.strength().total_cmp(&right.sides.strength());
    splits.iter().copied().rev().max_by(by_strength)
}

/// Features of one rule, each of them precise, that cover the wrong parts between them.
struct Together {
    strongest: Split,
    strength: f64,
}

fn precise_together(splits: &[Split], inputs: &[Marked<'_>]) -> Option<Together> {
    let is_precise =
        |split: &Split| split.sides.precision() >= SHARED && split.sides.strength() >= SIGNIFICANT;
    let mut precise: Vec<_> = splits.iter().copied().filter(is_precise).collect();
    let strongest = strongest(&precise)?;
    precise.retain(|split| split.feature.rule == strongest.feature.rule);
    let any = Sides::by(inputs, |table, place| {
        precise.iter().any(|split| split.has(table, place))
    });
    (any.coverage() >= SHARED).then(|| Together {
        strongest,
        strength: any.strength(),
    })
}
