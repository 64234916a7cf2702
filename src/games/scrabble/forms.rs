//! The forms that Scrabble's mistakes come in.

use super::grid::Axis;

/// Which of a tile's two words is scored first, and so gets the premium.
#[derive(Clone, Copy)]
pub enum FirstWord {
    Across,
    Down,
    /// The one along the move.
    Main,
}

/// When a premium is looked up with its row and column swapped.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transposed {
    Always,
    InWordsDown,
}

/// What is added up, in place of multiplying word premiums.
#[derive(Clone, Copy)]
pub enum Added {
    /// Two triples make 6.
    Factors,
    /// Two triples make 5.
    Extras,
}

/// Which of several word premiums count.
#[derive(Clone, Copy)]
pub enum Counted {
    Last,
    First,
    Largest,
    OneOfEachKind,
}

/// Which characters are taken for tiles.
#[derive(Clone, Copy)]
pub enum Faces {
    Letters,
    CapitalsAndBlank,
    LettersDigitsAndBlank,
}

/// When the words that cross the move are missed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Missed {
    Always,
    IfThereIsAMainWord,
}

/// Where a word is counted once for each of its new tiles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Repeated {
    InListAndTotal,
    InTotal,
}

/// The directions that a wrong bound applies to.
pub const AXES: [&[Axis]; 3] = [&[Axis::Across], &[Axis::Down], &Axis::BOTH];

/// What is taken for the width and the height.
#[derive(Clone, Copy)]
pub enum Sides {
    Swapped,
    WidthTwice,
    HeightTwice,
}

/// How a count is compared with seven.
#[derive(Clone, Copy)]
pub enum Seven {
    AtLeast,
    Exactly,
}

impl Seven {
    /// Whether `count` passes this comparison.
    pub fn is_met_by(self, count: usize) -> bool {
        match self {
            Self::AtLeast => count >= 7,
            Self::Exactly => count == 7,
        }
    }
}

/// Where the bonus line is printed.
#[derive(Clone, Copy)]
pub enum BonusLine {
    First,
    SortedAmongWords,
    AfterTotal,
}

/// The order in which words are found.
#[derive(Clone, Copy)]
pub enum Found {
    AcrossFirst,
    MainFirst,
    MainLast,
}

/// How words are sorted by score, in place of by their letters.
#[derive(Clone, Copy)]
pub enum ByScore {
    HighestFirst,
    LowestFirst,
}

/// How words are compared, in place of by code point.
#[derive(Clone, Copy)]
pub enum Collation {
    Locale,
    InLowerCase,
    InUpperCase,
}
