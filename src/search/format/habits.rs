//! What all the cases keep to, though a statement demands it only about half the time. Without a
//! validator nothing can tell, so a few inputs break one, and say so.

use super::constraints::Constraint;
use super::{Format, Scale};
use crate::base::random::Random;

/// How many inputs are drawn in search of one that breaks a habit.
const DRAWS: usize = 20;
const SCALE: Scale = Scale::UpTo(10);

/// One habit of a format's cases.
#[derive(Clone, Copy)]
pub struct Habit {
    constraint: Constraint,
    /// What an input has that breaks it.
    pub breach: &'static str,
}

impl Format {
    pub fn habits(&self) -> impl Iterator<Item = Habit> {
        self.constraints.iter().filter_map(|&constraint| {
            let breach = match constraint {
                Constraint::NoTwinEdges(..) => "the same pair on two lines",
                Constraint::Among { .. } => "a name that has not come before",
                Constraint::Ascending(_) | Constraint::Descending(_) => "a list that is not sorted",
                _ => return None,
            };
            Some(Habit { constraint, breach })
        })
    }

    /// An input that keeps to all of the format but `habit`.
    pub fn draw_breaking(&self, habit: Habit, random: &mut Random) -> Option<String> {
        let mut loose = self.clone();
        for list in [&mut loose.constraints, &mut loose.options] {
            list.retain(|one| *one != habit.constraint);
        }
        let mut drawn = (0..DRAWS).filter_map(|_| loose.draw(SCALE, random));
        drawn.find(|text| !self.admits(text))
    }
}
