//! Filling in a gradebook, on any bytes. No cell outside the grades' column changes.

#![cfg_attr(not(test), no_main)]

use arbitrary::Arbitrary;
use std::fmt;
use tilejudge::internals::base::text::visible;
use tilejudge::internals::course::gradebook::properties::only_the_grades_change;

#[derive(Arbitrary)]
pub struct Input<'a> {
    /// A Canvas export or a Moodle worksheet.
    file: &'a [u8],
}

#[cfg(not(test))]
libfuzzer_sys::fuzz_target!(|input: Input<'_>| check(input));

pub fn check(input: Input<'_>) {
    only_the_grades_change(input.file);
}

/// What `cargo fuzz fmt` and a crash show.
impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&visible(self.file))
    }
}
