//! Why a file is not graded, in the words that teachers and contestants read.

use crate::record::PuzzleId;

/// Why a file is in no program. A list of names is already joined.
#[derive(Clone, PartialEq, Debug, thiserror::Error)]
pub enum Reason {
    #[error("it is a symlink, which is not followed; put the file itself in its place")]
    Symlink,
    #[error("{0}")]
    Unreadable(String),
    #[error("its name is too long for a file, or has a NUL in it")]
    ImpossibleName,
    #[error("it holds what was typed into a form, and is no source file")]
    Typed,
    #[error("it is unclear which of the attempts of {0} is the last; keep one")]
    UnorderedAttempts(String),
    #[error("a later attempt has a file of this name")]
    Replaced,
    #[error("it is an archive; unpack it")]
    Archive,
    #[error("it is an archive, but {0}")]
    BadArchive(String),
    #[error("it is an archive with nothing to grade in it")]
    EmptyArchive,
    #[error("it is not code")]
    NotCode,
    #[error("it has no extension to tell its language by")]
    NoExtension,
    #[error("no language has the extension .{0}; tilejudge.toml can add one")]
    UnknownExtension(String),
    #[error("it is in {0}, and {1} must be solved in {2}")]
    WrongLanguage(String, PuzzleId, String),
    #[error("it is unclear which of {0} is the program for {1}; keep one")]
    Unclear(String, PuzzleId),
    #[error("{0}, or if they are different people's, give each a folder")]
    MayBeSeveralPeoples(Box<Self>),
    #[error("it is for {0}, which is not being graded")]
    OtherPuzzle(PuzzleId),
    #[error("it is for an exercise that is not being graded")]
    OtherExercise,
    #[error("its path names none of {0}; rename it, or pass --puzzle")]
    NamesNoneOf(String),
    #[error("its path names no puzzle")]
    NamesNoPuzzle,
    #[error("its path names no puzzle; the nearest is {0}")]
    NearlyNames(String),
    #[error("its name fits {0}; name it after one")]
    NamesSeveral(String),
    #[error("{0} has no cases")]
    NoCases(PuzzleId),
    #[error("{}", .0.reason())]
    Aside(super::names::Aside),
    #[error("no program that is graded seems to use it")]
    Unused,
}

impl Reason {
    pub fn unreadable(error: impl ToString) -> Self {
        Self::Unreadable(error.to_string())
    }
}
