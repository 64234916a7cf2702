//! The fewest small cases that catch every exposed suspect.

use super::hunt::{Fate, Lab, Place};
use super::pool::Candidate;
use crate::puzzle::Input;
use crate::search::{ByShape, Habit, Reply, Shrinker};
use itertools::{Itertools, iproduct};
use rayon::prelude::*;
use std::cmp::Reverse;
use std::ops::ControlFlow;

/// How many inputs are compared, besides the first that caught each suspect.
const COMPARED: usize = 30;
/// A larger input has been needed for its size, and would take long to shrink.
const MAX_SHRUNK_BYTES: usize = 20_000;
/// How many smaller inputs are tried for one case in C, for each minute of the budget.
const SHRINK_STEPS: usize = 300;
/// Comparing and shrinking end once this part of the budget is gone, in percent.
const LAST_STEP: u32 = 85;

/// A case to add.
pub struct NewCase {
    pub input: Input,
    /// The suspects that it is there for. A rich case has none.
    pub catches: Vec<usize>,
    /// The habit of the cases that it breaks, which only a proposal may.
    pub breaks: Option<Habit>,
}

impl<'a> Lab<'a, '_> {
    /// The inputs that cases are chosen from: small ones, of which those of the full size come first.
    pub(super) fn compared(&self) -> impl Iterator<Item = Place> {
        self.pool
            .usual
            .iter()
            .positions(Candidate::is_small)
            .rev()
            .map(Place::Usual)
    }

    pub fn cover(&self, fates: &[Fate]) -> Vec<NewCase> {
        let exposed = |(suspect, fate): (usize, &Fate)| {
            if let Fate::Exposed(place) = *fate {
                Some((suspect, place))
            } else {
                None
            }
        };
        let mut left = fates.iter().enumerate().filter_map(exposed).collect_vec();
        let places = left
            .iter()
            .map(|(_, place)| *place)
            .chain(self.compared().take(COMPARED))
            .unique()
            .collect_vec();
        let pairs = iproduct!(left.clone(), places).collect_vec();
        self.console.begin("choosing cases", pairs.len());
        let is_caught = |&((suspect, first), place): &((usize, Place), Place)| {
            let specimen = &self.at(place).specimen;
            self.console.advance(1);
            let is_affordable = || {
                !self.budget.is_spent(LAST_STEP)
                    && (matches!(first, Place::Large(_))
                        || self.suspects.is_quick(suspect, specimen))
            };
            // A fault that a small input shows should get a small case.
            let is_alike = matches!(first, Place::Large(_)) == matches!(place, Place::Large(_));
            place == first
                || (is_alike && is_affordable() && self.suspects.is_caught(suspect, specimen))
        };
        let caught: Vec<_> = pairs.into_par_iter().filter(is_caught).collect();
        let mut catches = caught
            .into_iter()
            .map(|((suspect, _), place)| (place, suspect))
            .into_group_map();

        let mut chosen = Vec::new();
        while !left.is_empty() {
            let worth = |(place, caught): &(&Place, &Vec<usize>)| {
                (
                    caught.len(),
                    Reverse((self.at(**place).input().text.len(), **place)),
                )
            };
            let Some((&place, _)) = catches.iter().max_by_key(worth) else {
                break;
            };
            let caught = catches.remove(&place).unwrap_or_default();
            if self.pool.is_sound(self.at(place)) {
                left.retain(|(suspect, _)| !caught.contains(suspect));
                catches
                    .values_mut()
                    .for_each(|others| others.retain(|suspect| !caught.contains(suspect)));
                chosen.push((self.at(place), caught));
            }
        }
        self.console.begin("shrinking them", chosen.len());
        let shrunk = |(candidate, catches): (&Candidate<'a>, Vec<usize>)| NewCase {
            input: self.shrunk(candidate, &catches),
            catches,
            breaks: None,
        };
        chosen
            .into_par_iter()
            .with_max_len(1)
            .map(shrunk)
            .inspect(|_| self.console.advance(1))
            .collect()
    }

    /// The smallest sound input that is made of `start`, and still catches all these suspects.
    fn shrunk(&self, start: &Candidate<'a>, suspects: &[usize]) -> Input {
        let (source, start) = (&self.pool.sources[0], start.input());
        if !source.can_shrink() || start.text.len() > MAX_SHRUNK_BYTES {
            return start.clone();
        }
        let (mut steps, mut suspects, mut tries_left) =
            (Vec::new(), suspects.to_vec(), self.affordable(SHRINK_STEPS));
        Shrinker::run(&start.text, &mut ByShape, 1, &mut |text, _| {
            if tries_left == 0 || self.budget.is_spent(LAST_STEP) {
                return ControlFlow::Break(());
            }
            let Ok(Some(input)) = source.solved_if_legal(start.with_text(text), "a shrunk input")
            else {
                return ControlFlow::Continue(Reply::Illegal);
            };
            tries_left -= 1;
            let candidate = self.pool.candidate(input);
            ControlFlow::Continue(
                match suspects
                    .iter()
                    .position(|&one| !self.suspects.is_caught(one, &candidate.specimen))
                {
                    // It is the likeliest to get past the next one too.
                    Some(escaped) => {
                        suspects[..=escaped].rotate_right(1);
                        Reply::Passes
                    }
                    None => {
                        steps.push(candidate);
                        Reply::Fails
                    }
                },
            )
        });
        steps
            .iter()
            .rfind(|step| self.pool.is_sound(step))
            .map_or(start, Candidate::input)
            .clone()
    }
}
