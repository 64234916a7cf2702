//! The list of edits that a puzzle offers to the shrinker.

use super::Problem;
use std::ops::Range;

/// An edit that is only carried out when the shrinker comes to it. `None` if the result has no answer.
pub type Edit<'a> = Box<dyn Fn() -> Option<Box<dyn Problem>> + 'a>;

pub struct Edits<'a, Input> {
    pub input: &'a Input,
    solve: fn(Input) -> Option<Box<dyn Problem>>,
    pub list: Vec<Edit<'a>>,
}

impl<'a, Input: Clone> Edits<'a, Input> {
    pub fn new(input: &'a Input, solve: fn(Input) -> Option<Box<dyn Problem>>) -> Self {
        Self {
            input,
            solve,
            list: Vec::new(),
        }
    }

    pub fn add(&mut self, edit: impl Fn(&mut Input) + 'a) {
        let (input, solve) = (self.input, self.solve);
        self.list.push(Box::new(move || {
            let mut edited = input.clone();
            edit(&mut edited);
            solve(edited)
        }));
    }
}

/// Ranges that cover `0..len`: halves, then quarters, down to single items.
pub fn spans(len: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = std::iter::successors(Some(len.div_ceil(2).max(1)), |&width| {
        (width > 1).then(|| width.div_ceil(2))
    });
    widths.flat_map(move |width| {
        (0..len)
            .step_by(width)
            .map(move |start| start..len.min(start + width))
    })
}
