//! A puzzle's rules, the mistakes that are known to break them, and what comes of those.

/// One rule of a puzzle.
#[derive(Debug, PartialEq, Eq)]
pub struct Rule {
    pub id: &'static str,
    pub text: &'static str,
    pub kind: RuleKind,
}

/// What a rule is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleKind {
    /// What the answer is.
    Substance,
    /// How the answer is printed.
    Layout,
    /// How it is printed where the statement leaves that open. It is this judge's own.
    House,
}

impl Rule {
    pub fn is_house_rule(&self) -> bool {
        self.kind == RuleKind::House
    }
}

/// One entry of a puzzle's catalogue.
#[derive(Debug)]
pub struct Mistake {
    pub id: &'static str,
    /// What the program does.
    pub summary: &'static str,
    /// The rule that this breaks.
    pub rule: &'static Rule,
    pub hint: &'static str,
    /// How many forms the mistake comes in, such as the sizes of a buffer that is too small.
    pub forms: usize,
}

/// A mistake in one of its forms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The mistake's place in the catalogue.
    pub mistake: usize,
    /// The form's place among the mistake's forms.
    pub form: usize,
}

impl Variant {
    /// Every form of every mistake, in the catalogue's order.
    pub fn all(catalogue: &[Mistake]) -> Vec<Self> {
        let mut variants = Vec::new();
        for (mistake, entry) in catalogue.iter().enumerate() {
            variants.extend((0..entry.forms).map(|form| Self { mistake, form }));
        }
        variants
    }
}

/// A model of how faulty programs treat one input.
pub trait Predict: Send + Sync {
    /// What a program that makes just these mistakes does.
    fn predict(&self, variants: &[Variant]) -> Prediction;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Prediction {
    /// There is none if it crashes. There are several if the mistakes lead to a question that no
    /// legal input raises, such as who wins a tie, which programs answer in different ways.
    pub outputs: Vec<String>,
    /// It went past the end of an array, where some languages crash and others go on.
    pub overran: bool,
}

impl Prediction {
    /// Whether this is one of the outputs.
    pub fn prints(&self, expected: &str) -> bool {
        self.outputs.iter().any(|output| output == expected)
    }
}
