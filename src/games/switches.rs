//! How a naive solver is told which mistakes to make.

use crate::search::{Prediction, Variant};
use std::cell::Cell;

/// A mistake as a naive solver names it. `Form` is the type of its forms, or `()` if it has one.
#[derive(Clone, Copy)]
pub struct Switch<Form: 'static> {
    /// The mistake's place in the catalogue.
    pub mistake: usize,
    pub forms: &'static [Form],
}

/// An integer type that is too small for a score.
#[derive(Clone, Copy)]
pub enum Integer {
    I8,
    U8,
    I16,
    U16,
}

/// One end of a list, a word or a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    First,
    Last,
}

/// The mistakes that are switched on in one pass of a naive solver.
pub struct Switches<'a> {
    variants: &'a [Variant],
    overran: Cell<bool>,
    /// The number of this pass, from 0. It decides what [`Self::either`] returns.
    pass: usize,
    /// How many combinations the calls of [`Self::either`] in this pass have offered so far.
    combinations: Cell<usize>,
}

impl<'a> Switches<'a> {
    /// Runs a naive solver, which returns `None` for a crash, once for each combination of choices.
    pub fn predict(variants: &'a [Variant], solve: impl Fn(&Self) -> Option<String>) -> Prediction {
        let mut switches = Self {
            variants,
            overran: Cell::new(false),
            pass: 0,
            combinations: Cell::new(1),
        };
        let mut outputs = Vec::new();
        let mut passes = 1;
        while switches.pass < passes {
            outputs.extend(solve(&switches));
            passes = passes.max(switches.combinations.replace(1));
            switches.pass += 1;
        }
        Prediction {
            outputs,
            overran: switches.overran.get(),
        }
    }

    /// Picks one of the ways in which programs deal with a situation that no legal input leads to.
    ///
    /// The passes count through all combinations as an odometer does: the first call's choice
    /// changes with every pass, and the next call's each time that the first has come round.
    pub fn either<T: Copy>(&self, choices: &[T]) -> T {
        if self.variants.is_empty() {
            return choices[0];
        }
        let earlier_combinations = self.combinations.get();
        self.combinations.set(earlier_combinations * choices.len());
        choices[self.pass / earlier_combinations % choices.len()]
    }

    /// The form in which a mistake is made, if it is made.
    pub fn form<Form: Copy>(&self, switch: Switch<Form>) -> Option<Form> {
        let mut variants = self.variants.iter();
        let variant = variants.find(|variant| variant.mistake == switch.mistake)?;
        Some(switch.forms[variant.form])
    }

    /// Whether a mistake is made, in any form.
    pub fn has<Form: Copy>(&self, switch: Switch<Form>) -> bool {
        self.form(switch).is_some()
    }

    /// How many of `wanted` items fit in an array, if this mistake makes it too small. A program
    /// that runs past the end may go on or crash, and either counts as reproduced.
    pub fn fit(&self, switch: Switch<usize>, wanted: usize) -> usize {
        let room = self.form(switch).unwrap_or(usize::MAX);
        if wanted > room {
            self.overran.set(true);
        }
        wanted.min(room)
    }

    /// What is left of `number`, if this mistake keeps it in too small an integer.
    pub fn wrap(&self, switch: Switch<Integer>, number: i64) -> i64 {
        match self.form(switch) {
            Some(Integer::I8) => i64::from(number as i8),
            Some(Integer::U8) => i64::from(number as u8),
            Some(Integer::I16) => i64::from(number as i16),
            Some(Integer::U16) => i64::from(number as u16),
            None => number,
        }
    }
}

/// Declares `RULES` and `CATALOGUE`, a constant in `rule` for each rule, and a [`Switch`] constant
/// for each mistake.
///
/// A rule is written as `Kind NAME "id" "text"`, and followed by the mistakes that break it, as
/// `SWITCH "id" FORMS => "summary", "hint";`. `FORMS` is `in Type = [values]`, or `enum Name {..}`
/// for forms of the mistake's own, or is left out if it has just one.
macro_rules! catalogue {
    (@switch $switch:ident) => {
        catalogue!(@switch $switch in () = [()]);
    };
    (@switch $switch:ident enum $name:ident { $($(#[$doc:meta])* $form:ident),* $(,)? }) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub enum $name { $($(#[$doc])* $form),* }
        catalogue!(@switch $switch in $name = [$($name::$form),*]);
    };
    (@switch $switch:ident in $type:ty = $forms:expr) => {
        pub const $switch: $crate::games::switches::Switch<$type> =
            $crate::games::switches::Switch { mistake: Number::$switch as usize, forms: &$forms };
    };
    ($($kind:ident $rule:ident $rule_id:literal $text:literal {
        $($switch:ident $id:literal $(enum $name:ident $variants:tt)? $(in $type:ty = $forms:expr)?
            => $summary:literal, $hint:literal;)*
    })*) => {
        pub mod rule {
            use $crate::search::{Rule, RuleKind};

            $(pub const $rule: &Rule = &Rule { id: $rule_id, text: $text, kind: RuleKind::$kind };)*
        }

        pub static RULES: &[&$crate::search::Rule] = &[$(rule::$rule,)*];

        /// Numbers the mistakes in their order.
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Number { $($($switch,)*)* }

        $($(catalogue!(@switch $switch $(enum $name $variants)? $(in $type = $forms)?);)*)*

        pub static CATALOGUE: &[$crate::search::Mistake] = &[$($($crate::search::Mistake {
            id: $id,
            summary: $summary,
            rule: rule::$rule,
            hint: $hint,
            forms: $switch.forms.len(),
        },)*)*];
    };
}
pub(super) use catalogue;
