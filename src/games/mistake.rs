//! Mistakes that the naive solvers can be made to make.

use std::cell::Cell;

/// Ends the name of a case whose answer depends on a rule that the statement leaves open.
pub const HOUSE_RULE_SUFFIX: &str = "-house-rule";

/// One entry of a puzzle's catalogue.
#[derive(Debug)]
pub struct Mistake {
    pub id: &'static str,
    /// What the program does.
    pub summary: &'static str,
    /// The rule that this breaks.
    pub rule: &'static str,
    pub hint: &'static str,
    /// The lengths, counts or forms that the mistake comes in.
    pub values: &'static [u32],
}

impl Mistake {
    /// Starts the rule of a mistake that the statement leaves open.
    const HOUSE_RULE: &str = "This judge's own rule";

    pub fn breaks_house_rule(&self) -> bool {
        self.rule.starts_with(Self::HOUSE_RULE)
    }
}

/// A mistake with one of its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fault {
    /// The place in the catalogue.
    pub mistake: usize,
    pub value: u32,
}

impl Fault {
    pub fn all(catalogue: &[Mistake]) -> Vec<Self> {
        let faults = catalogue.iter().enumerate();
        faults
            .flat_map(|(mistake, entry)| {
                entry
                    .values
                    .iter()
                    .map(move |&value| Self { mistake, value })
            })
            .collect()
    }
}

/// What a program with some faults does on an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prediction {
    /// None if it crashes. Several if the faults lead to a question that no legal input raises, such
    /// as who wins a tie, which programs that are alike in all else answer differently.
    pub outputs: Vec<String>,
    /// It went past the end of an array, where some languages crash and others go on.
    pub overran: bool,
}

impl Prediction {
    pub fn prints(&self, expected: &str) -> bool {
        self.outputs.iter().any(|output| output == expected)
    }
}

/// The faults that are switched on in one run of a naive solver.
pub struct Switches<'a> {
    faults: &'a [Fault],
    overran: Cell<bool>,
    /// The number of this run of the solver. Its digits are the answers to the open questions.
    run: usize,
    /// How many ways there are to answer the questions that this run has met.
    ways: Cell<usize>,
}

impl<'a> Switches<'a> {
    /// Runs a naive solver, which returns `None` for a crash.
    pub fn predict(faults: &'a [Fault], solve: impl Fn(&Self) -> Option<String>) -> Prediction {
        let mut switches = Self {
            faults,
            overran: false.into(),
            run: 0,
            ways: 1.into(),
        };
        let (mut outputs, mut runs) = (Vec::new(), 1);
        while switches.run < runs {
            outputs.extend(solve(&switches));
            runs = runs.max(switches.ways.replace(1));
            switches.run += 1;
        }
        Prediction {
            outputs,
            overran: switches.overran.get(),
        }
    }

    /// One of the answers to an open question; the solver is run again for each. Without faults, the first.
    pub fn either<T: Copy>(&self, answers: &[T]) -> T {
        let choices = if self.faults.is_empty() {
            1
        } else {
            answers.len()
        };
        answers[self.run / self.ways.replace(self.ways.get() * choices) % choices]
    }

    pub fn value(&self, slip: impl Into<usize>) -> Option<usize> {
        let mistake = slip.into();
        self.faults
            .iter()
            .find(|fault| fault.mistake == mistake)
            .map(|fault| fault.value as usize)
    }

    pub fn has(&self, slip: impl Into<usize>) -> bool {
        self.value(slip).is_some()
    }

    /// How many of `wanted` items fit in the array that `slip` makes too small.
    pub fn fit(&self, slip: impl Into<usize>, wanted: usize) -> usize {
        let room = self.value(slip).unwrap_or(usize::MAX);
        self.overran.set(self.overran.get() || wanted > room);
        wanted.min(room)
    }

    /// `number` in the integer type whose largest value `slip` gives.
    pub fn wrap(&self, slip: impl Into<usize>, number: i64) -> i64 {
        match self.value(slip) {
            Some(127) => i64::from(number as i8),
            Some(255) => i64::from(number as u8),
            Some(32767) => i64::from(number as i16),
            Some(_) => i64::from(number as u16),
            None => number,
        }
    }
}

/// Declares `Slip`, with a variant for each mistake, and `CATALOGUE` in the same order.
macro_rules! catalogue {
    (@values) => { &[0] };
    (@values $values:expr) => { &$values };
    ($($rule:literal { $($slip:ident $id:literal $(in $values:expr)? => $summary:literal, $hint:literal;)* })*) => {
        #[derive(Clone, Copy)]
        pub enum Slip { $($($slip,)*)* }

        impl From<Slip> for usize {
            fn from(slip: Slip) -> usize {
                slip as usize
            }
        }

        pub static CATALOGUE: &[$crate::games::Mistake] = &[$($($crate::games::Mistake {
            id: $id,
            summary: $summary,
            rule: $rule,
            hint: $hint,
            values: catalogue!(@values $($values)?),
        },)*)*];
    };
}
pub(super) use catalogue;
