//! The list of edits that a puzzle offers to the shrinker.

use crate::search::{Edit, Shrink};
use std::ops::Range;

/// The edits that are offered for one input.
pub struct Edits<'a, Input> {
    pub input: &'a Input,
    solve: fn(Input) -> Option<Box<dyn Shrink>>,
    pub list: Vec<Edit<'a>>,
}

impl<'a, Input: Clone> Edits<'a, Input> {
    /// `solve` returns `None` for an edited input that has no answer.
    pub fn new(input: &'a Input, solve: fn(Input) -> Option<Box<dyn Shrink>>) -> Self {
        Self {
            input,
            solve,
            list: Vec::new(),
        }
    }

    /// Offers an edit, which is made on a copy of the input.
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
pub fn spans(len: usize) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut width = len;
    loop {
        width = width.div_ceil(2).max(1);
        for start in (0..len).step_by(width) {
            spans.push(start..len.min(start + width));
        }
        if width == 1 {
            return spans;
        }
    }
}

/// What a letter becomes if the `old` ones are swapped for the `new` ones, in their order.
pub fn renamed(letter: char, old: &[char], new: impl Iterator<Item = char>) -> char {
    let pair = old.iter().zip(new).find(|&(&old, _)| old == letter);
    pair.map_or(letter, |(_, new)| new)
}
