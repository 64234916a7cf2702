//! Comparing word by word under a package's flags, such as `float_tolerance 1e-6`.

#![cfg_attr(not(test), no_main)]

use arbitrary::{Arbitrary, Unstructured};
use std::fmt;
use tilejudge::internals::base::compare::{TestlibReply, TokenRules, number};
use tilejudge::internals::base::text::visible;

pub struct Input<'a> {
    flags: &'a [u8],
    expected: &'a [u8],
    actual: &'a [u8],
}

/// A line of flags, a line that is expected, and then the output, so that a seed can be typed.
impl<'a> Arbitrary<'a> for Input<'a> {
    fn arbitrary(data: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let mut parts = data.bytes(data.len())?.splitn(3, |&byte| byte == b'\n');
        Ok(Self {
            flags: parts.next().unwrap_or_default(),
            expected: parts.next().unwrap_or_default(),
            actual: parts.next().unwrap_or_default(),
        })
    }
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input<'_>| check(input));

pub fn check(input: Input<'_>) {
    let (expected, actual) = (input.expected, input.actual);
    let line = String::from_utf8_lossy(input.flags);

    // Read as what a testlib checker says, the line gives no points that cannot be added up.
    if let Some(TestlibReply::Points(points)) = TestlibReply::read(7, &line) {
        assert!(points.is_finite() && points >= 0.0);
    }

    let mut flags: Vec<_> = line.split_whitespace().map(String::from).collect();
    let Ok(rules) = TokenRules::from_flags(&flags) else {
        return;
    };
    assert!(rules.compare(expected, expected).is_ok());
    flags.retain(|flag| !flag.ends_with("_sensitive"));
    let looser = TokenRules::from_flags(&flags).expect("the other flags are as they were");
    if rules.compare(expected, actual).is_err() {
        return;
    }

    // A looser rule rejects nothing more, and neither does the text that a diff is made from.
    assert!(looser.compare(expected, actual).is_ok());
    let aligned = rules.aligned(expected, actual);
    assert!(rules.compare(&aligned, actual).is_ok());
    // Only a number passes for a number.
    if number(expected).is_some() {
        let words = actual.split(|byte| byte.is_ascii_whitespace() || *byte == 0x0b);
        assert_eq!(words.filter_map(number).count(), 1);
    }
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "flags: {}", visible(self.flags))?;
        writeln!(f, "expected: {}", visible(self.expected))?;
        writeln!(f, "actual: {}", visible(self.actual))
    }
}
