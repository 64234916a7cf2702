//! New cases for the mistakes of a made-up puzzle.

use super::mistakes::{CATALOGUE, sample};
use super::neighbours::Letters;
use tilejudge::internals::base::random::{Seed, Size};
use tilejudge::internals::search::{CaseMaker, Sample, Shrink, Survivors};

/// Its inputs with `h` depend on a house rule.
struct Maker;

impl CaseMaker for Maker {
    fn generate(&self, _: Seed, index: usize, _: Size) -> Option<String> {
        Some(["xx", "hbc", "xcx", "xbxcx"][index % 4].to_owned())
    }

    fn sample(&self, input: &str) -> Option<Sample> {
        Some(sample(input))
    }

    fn shrinkable(&self, input: &str) -> Option<Box<dyn Shrink>> {
        Some(Box::new(Letters(input.to_owned())))
    }

    fn needs_house_rule(&self, input: &str) -> bool {
        input.contains('h')
    }
}

#[test]
fn one_small_case_catches_all_that_it_can_of_what_survives() {
    let mut survivors = Survivors::new(&CATALOGUE);
    survivors.add_case(|| Some(sample("xa")));
    let ids: Vec<_> = survivors
        .mistakes()
        .iter()
        .map(|mistake| mistake.id)
        .collect();
    assert_eq!(ids, ["b", "c"]);
    let case = survivors.next_case(&Maker).unwrap();
    assert_eq!((case.mistake.id, case.input.as_str()), ("c", "bc"));
    assert!(survivors.next_case(&Maker).is_none());
}
