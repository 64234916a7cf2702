//! Shrinking by the edits of a made-up puzzle.

use std::ops::ControlFlow;
use tilejudge::internals::search::shrink::{Complexity, Edit, Shrink, shrink};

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
