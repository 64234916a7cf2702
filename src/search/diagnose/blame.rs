//! Which rule one symptom is put down to. Naming none is better than naming a wrong one.

use super::catalogue::Rule;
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

/// The rule that is broken, unless the evidence leaves that open, and the feature that points to
/// it, if one does. Other symptoms have shown that the `known` rules are broken, so less is asked
/// of their features.
pub fn blame<'a>(
    blame: Blame,
    inputs: &[Marked<'a>],
    known: &[&Rule],
) -> Option<(&'static Rule, Option<Split<'a>>)> {
    let (usual, needs_precision) = match blame {
        Blame::Always(rule) | Blame::Usually(rule) => (Some(rule), true),
        Blame::Otherwise(rule) => (Some(rule), false),
        Blame::Unknown => (None, true),
    };
    let splits = Split::all(inputs);
    let mut shared = splits.clone();
    shared.retain(|Split { feature, sides, .. }| {
        let is_likely = Some(feature.rule) == usual || known.contains(&feature.rule);
        (sides.coverage() >= SHARED && sides.strength() > MARGIN)
            && (sides.precision() >= PRECISE || !needs_precision || is_likely)
    });
    let strength = |split: Option<Split<'_>>| split.map_or(0.0, |split| split.sides.strength());
    let best = strongest(&shared);
    let significant = best.filter(|_| strength(best) >= SIGNIFICANT);
    if let Blame::Always(rule) = blame {
        return Some((rule, significant));
    }

    // Features that are precise together beat one that is only shared.
    if let Some((split, together)) = precise_together(splits, inputs)
        && together.strength() > strength(significant) + MARGIN
    {
        return Some((split.feature.rule, Some(split)));
    }
    let failed = inputs.iter().filter(|(_, marks)| marks.contains(&true));
    let rule = match significant {
        Some(split) => split.feature.rule,
        None => usual.filter(|_| failed.count() >= MIN_INPUTS)?,
    };
    let mut rivals = shared.iter().filter(|split| split.feature.rule != rule);
    let is_open = rivals.any(|rival| rival.sides.strength() > strength(best) - MARGIN);
    (!is_open).then_some((rule, significant))
}

/// The first of the strongest, as a table lists its plainer features first.
fn strongest<'a>(splits: &[Split<'a>]) -> Option<Split<'a>> {
    let last_first = splits.iter().copied().rev();
    last_first.max_by(|one, other| one.sides.strength().total_cmp(&other.sides.strength()))
}

/// Features of one rule, each of them precise, that cover the wrong parts between them. It gives
/// the strongest, and the parts by whether they have any.
fn precise_together<'a>(
    mut splits: Vec<Split<'a>>,
    inputs: &[Marked<'_>],
) -> Option<(Split<'a>, Sides)> {
    splits.retain(|one| one.sides.precision() >= SHARED && one.sides.strength() >= SIGNIFICANT);
    let strongest = strongest(&splits)?;
    splits.retain(|split| split.feature.rule == strongest.feature.rule);
    let has_any = |table: &_, place| splits.iter().any(|split| split.has(table, place));
    let together = Sides::by(inputs, has_any);
    (together.coverage() >= SHARED).then_some((strongest, together))
}
