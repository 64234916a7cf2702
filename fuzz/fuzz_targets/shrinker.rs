//! Shrinking and mutating the input of any puzzle. Whatever the validator and the program reply,
//! each candidate is simpler than the input, and the result is one that failed.

#![cfg_attr(not(test), no_main)]

use arbitrary::Arbitrary;
use std::fmt;
use std::ops::ControlFlow;
use tilejudge::internals::base::digest::Digest;
use tilejudge::internals::base::random::Choices;
use tilejudge::internals::base::text::visible;
use tilejudge::internals::search::{ByShape, Reply, Shrinker, mutate};

const MAX_BYTES: usize = 300;
const MAX_CALLS: usize = 80;

#[derive(Arbitrary)]
pub struct Input<'a> {
    /// Its start is the text to shrink. All of it decides the mutation.
    bytes: &'a [u8],
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input<'_>| check(input));

pub fn check(Input { bytes }: Input<'_>) {
    let input = String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_BYTES)]);
    let mut calls = 0..MAX_CALLS;
    let shrunk = Shrinker::run(&input, &mut ByShape, 2, &mut |text, next| {
        for &text in next.iter().chain([&text]) {
            assert!((text.len(), text) < (input.len(), &*input));
        }
        match calls.next() {
            Some(_) => ControlFlow::Continue(reply(text)),
            None => ControlFlow::Break(()),
        }
    });
    assert!(shrunk.input == input || reply(&shrunk.input) == Reply::Fails);

    let mutant = || mutate(&input, &mut Choices::new(bytes));
    assert_eq!(mutant(), mutant(), "the same bytes give the same mutation");
}

/// A reply that follows no rule, but is the same each time.
fn reply(text: &str) -> Reply {
    match Digest::of([text]).as_ref()[0] % 8 {
        0 => Reply::Fails,
        1..4 => Reply::Passes,
        _ => Reply::Illegal,
    }
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&visible(self.bytes))
    }
}
