//! The forms that Boggle's mistakes come in.

/// When a die is used again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reuse {
    LaterInThePath,
    /// A die even counts as its own neighbour.
    AlsoAtOnce,
}

/// A step from one die to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    UpLeft,
    Up,
    UpRight,
    Left,
    Stay,
    Right,
    DownLeft,
    Down,
    DownRight,
}

impl Direction {
    /// In the order of two nested loops from -1 to 1.
    pub const ALL: [Self; 9] = [
        Self::UpLeft,
        Self::Up,
        Self::UpRight,
        Self::Left,
        Self::Stay,
        Self::Right,
        Self::DownLeft,
        Self::Down,
        Self::DownRight,
    ];

    /// The eight that lead to another die.
    pub const MOVING: [Self; 8] = [
        Self::UpLeft,
        Self::Up,
        Self::UpRight,
        Self::Left,
        Self::Right,
        Self::DownLeft,
        Self::Down,
        Self::DownRight,
    ];

    /// How many rows it goes down.
    pub fn down(self) -> i32 {
        self as i32 / 3 - 1
    }

    /// How many columns it goes to the right.
    pub fn right(self) -> i32 {
        self as i32 % 3 - 1
    }
}

/// How the dice of a path are remembered.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Marks {
    /// Row -1 and row 3 share a flag.
    GridOfFlags,
    /// Row -1 and row 3 are told apart.
    SetOfCoordinates,
}

/// An edge of the board.
#[derive(Clone, Copy)]
pub enum Edge {
    Top,
    Left,
    Bottom,
    Right,
}

/// The edges that a wrong bound leaves out.
pub const EDGES: [&[Edge]; 6] = [
    &[Edge::Top],
    &[Edge::Left],
    &[Edge::Bottom],
    &[Edge::Right],
    &[Edge::Top, Edge::Left],
    &[Edge::Bottom, Edge::Right],
];

/// When marks that were never taken back are at last cleared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cleared {
    ForEachStart,
    ForEachWord,
}

/// What is asked of a word's letters, in place of a path.
#[derive(Clone, Copy)]
pub enum Letters {
    EnoughOfEach,
    OneOfEach,
}

/// How a word with three or more writers comes to score.
#[derive(Clone, Copy)]
pub enum Pairs {
    OnlyTwoWritersCancel,
    /// The last of an odd number of writers keeps the word.
    StruckTwoAtATime,
}

/// The points that words of one length are wrongly given.
#[derive(Clone, Copy)]
pub struct Points {
    /// 8 stands for all longer words too.
    pub length: usize,
    pub points: i64,
}

/// The wrong entries of the points table that are catalogued.
pub const POINTS: [Points; 12] = [
    Points {
        length: 4,
        points: 2,
    },
    Points {
        length: 5,
        points: 1,
    },
    Points {
        length: 5,
        points: 3,
    },
    Points {
        length: 6,
        points: 2,
    },
    Points {
        length: 6,
        points: 4,
    },
    Points {
        length: 6,
        points: 5,
    },
    Points {
        length: 7,
        points: 4,
    },
    Points {
        length: 7,
        points: 6,
    },
    Points {
        length: 7,
        points: 11,
    },
    Points {
        length: 8,
        points: 5,
    },
    Points {
        length: 8,
        points: 8,
    },
    Points {
        length: 8,
        points: 10,
    },
];

/// What a score is compared with, in place of the best one so far.
#[derive(Clone, Copy)]
pub enum Rival {
    Zero,
    PreviousPlayer,
}

/// How a player's words are sorted, in place of keeping their order.
#[derive(Clone, Copy)]
pub enum WordOrder {
    Alphabetical,
    FewestPointsFirst,
    MostPointsFirst,
}

/// A heading of the output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Heading {
    Scores,
    Words,
}

/// How the letter case of a name is changed.
#[derive(Clone, Copy)]
pub enum NameCase {
    Upper,
    Capitalised,
}
