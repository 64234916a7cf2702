//! Reduces an input for as long as a predicate holds.

use crate::base::digest::Digest;
use rustc_hash::FxHashSet;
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

/// The simplest input that was found.
pub struct Shrunk {
    pub input: String,
    /// No single edit keeps the predicate true. False if the predicate called a halt first.
    pub is_minimal: bool,
}

/// What one pass over an input's neighbours came to.
enum Step {
    Simpler { edit: usize, input: Box<dyn Shrink> },
    Minimal,
    Halted,
}

/// Shrinks `current` while `holds` returns `Continue(true)`, or until it breaks.
///
/// Every input that `holds` sees is fair, new, and simpler than the last one that held.
pub fn shrink(
    mut current: Box<dyn Shrink>,
    mut holds: impl FnMut(&str) -> ControlFlow<(), bool>,
) -> Shrunk {
    let mut tried = FxHashSet::default();
    // Going on from the last edit that worked saves retrying all of the bolder ones after each
    // step.
    let mut first_edit = 0;
    loop {
        let is_minimal = match step(&*current, first_edit, &mut tried, &mut holds) {
            Step::Simpler { edit, input } => {
                first_edit = edit;
                current = input;
                continue;
            }
            Step::Minimal => true,
            Step::Halted => false,
        };
        return Shrunk {
            input: current.input(),
            is_minimal,
        };
    }
}

fn step(
    current: &dyn Shrink,
    first_edit: usize,
    tried: &mut FxHashSet<Digest>,
    holds: &mut impl FnMut(&str) -> ControlFlow<(), bool>,
) -> Step {
    let to_beat = current.complexity(&current.input());
    let edits = current.neighbours();
    let first_edit = first_edit.min(edits.len());
    for edit in (first_edit..edits.len()).chain(0..first_edit) {
        let Some(candidate) = edits[edit]() else {
            continue;
        };
        let text = candidate.input();
        if candidate.complexity(&text) >= to_beat
            || !tried.insert(Digest::of([&text]))
            || !candidate.is_fair()
        {
            continue;
        }
        match holds(&text) {
            ControlFlow::Continue(true) => {
                return Step::Simpler {
                    edit,
                    input: candidate,
                };
            }
            ControlFlow::Continue(false) => {}
            ControlFlow::Break(()) => return Step::Halted,
        }
    }
    Step::Minimal
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// A text that shrinks by losing one character, and is unfair if it starts with `!`.
    pub struct Letters(pub String);

    impl Shrink for Letters {
        fn input(&self) -> String {
            self.0.clone()
        }

        fn complexity(&self, input: &str) -> Complexity {
            Complexity {
                bytes: input.len(),
                clutter: 0,
                oddness: 0,
            }
        }

        fn is_fair(&self) -> bool {
            !self.0.starts_with('!')
        }

        fn neighbours(&self) -> Vec<Edit<'_>> {
            let without = |at| -> Edit<'_> {
                Box::new(move || {
                    let mut text = self.0.clone();
                    text.remove(at);
                    Some(Box::new(Self(text)))
                })
            };
            (0..self.0.len()).map(without).collect()
        }
    }

    fn letters(text: &str) -> Box<dyn Shrink> {
        Box::new(Letters(text.to_owned()))
    }

    #[test]
    fn keeps_what_the_predicate_needs_and_nothing_else() {
        let shrunk = shrink(letters("xaybz"), |text| {
            ControlFlow::Continue(text.contains('a') && text.contains('b'))
        });
        assert_eq!((shrunk.input.as_str(), shrunk.is_minimal), ("ab", true));
    }

    #[test]
    fn the_predicate_sees_no_unfair_input_and_none_twice() {
        let mut seen = Vec::new();
        let shrunk = shrink(letters("aaa!bb"), |text| {
            assert!(
                !text.starts_with('!') && !seen.contains(&text.to_owned()),
                "{text}"
            );
            seen.push(text.to_owned());
            ControlFlow::Continue(text.ends_with("!bb"))
        });
        assert_eq!(shrunk.input, "a!bb");
    }

    #[test]
    fn a_halt_returns_the_best_so_far_and_says_so() {
        let shrunk = shrink(letters("abcd"), |text| match text.len() {
            3 => ControlFlow::Continue(true),
            _ => ControlFlow::Break(()),
        });
        assert_eq!((shrunk.input.as_str(), shrunk.is_minimal), ("bcd", false));
    }
}
