//! What the targets share.

/// Fuzzes one of `tilejudge::properties`. `cargo fuzz fmt`, `tmin` and a crash print an input as
/// the named function of `properties::shown` does.
#[macro_export]
macro_rules! target {
    ($property:ident, shown as $shown:ident) => {
        use libfuzzer_sys::arbitrary::{Arbitrary, Result, Unstructured};

        struct Input<'a>(&'a [u8]);

        impl<'a> Arbitrary<'a> for Input<'a> {
            fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
                bytes.bytes(bytes.len()).map(Self)
            }
        }

        impl std::fmt::Debug for Input<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(&tilejudge::properties::shown::$shown(self.0))
            }
        }

        libfuzzer_sys::fuzz_target!(|input: Input<'_>| tilejudge::properties::$property(input.0));
    };
}
