//! A Boggle board with a word to find on it, for `path_search` and `worst_search`.

use arbitrary::Arbitrary;
use std::fmt;
use std::sync::LazyLock;
use tilejudge::internals::games::boggle::search::Searcher;
use tilejudge::internals::games::boggle::{Board, DICE, SIDE};

/// A hill climb over boards and words reaches 14,000; plain backtracking takes millions.
const MAX_STEPS: u32 = 30_000;

/// The dice that touch each die.
pub static NEIGHBOURS: LazyLock<[Vec<usize>; DICE]> = LazyLock::new(|| {
    let distance = |one: usize, other: usize| {
        let rows = (one / SIDE).abs_diff(other / SIDE);
        rows.max((one % SIDE).abs_diff(other % SIDE))
    };
    let around = |die| (0..DICE).filter(move |&other| distance(die, other) == 1);
    std::array::from_fn(|die| around(die).collect())
});

/// One of a few short alphabets. Few letters, mostly the same one, make the worst cases.
#[derive(Arbitrary, Clone, Copy)]
pub struct Alphabet(u8);

impl Alphabet {
    const ALL: [&[char]; 6] = [
        &['A', 'A', 'B', 'É'],
        &['A', 'A', 'A', 'A', 'B', 'É'],
        &['A', 'A', 'A', 'B', 'É', 'C'],
        &['B', 'É', 'C', 'D'],
        &['B', 'É', 'C', 'D', 'Z'],
        &['A', 'B', 'É', 'C', 'D', 'Z'],
    ];

    fn letter(self, pick: u8) -> char {
        let letters = Self::ALL[usize::from(self.0) % Self::ALL.len()];
        letters[usize::from(pick) % letters.len()]
    }
}

/// A word of 1 to 17 letters, which is one more than any board can spell.
#[derive(Arbitrary)]
pub struct Word {
    /// Whether each letter is taken from a die of its own, so that counting letters cannot rule
    /// the word out. Otherwise it is any letter of the alphabet.
    is_anagram: bool,
    length: u8,
    picks: [u8; DICE + 1],
}

/// What the search is asked.
pub struct Query {
    pub board: Board,
    pub word: String,
}

impl Query {
    pub fn new(alphabet: Alphabet, dice: [u8; DICE], word: &Word) -> Self {
        let board = dice.map(|pick| alphabet.letter(pick));
        let mut unused = board.to_vec();
        let letter = |&pick: &u8| match unused.len() {
            _ if !word.is_anagram => Some(alphabet.letter(pick)),
            0 => None,
            left => Some(unused.remove(usize::from(pick) % left)),
        };
        let picks = &word.picks[..=usize::from(word.length) % word.picks.len()];
        let word = picks.iter().filter_map(letter).collect();
        Self { board, word }
    }

    /// The same word, on the board as `change` leaves it.
    pub fn on(&self, change: fn(&Board) -> Board) -> Self {
        Self {
            board: change(&self.board),
            word: self.word.clone(),
        }
    }

    /// The search gives this answer in few steps, with a real path if there is one.
    pub fn assert_search_says(&self, exists: bool) {
        let mut searcher = Searcher::new(&self.board);
        let path = searcher.trace(&self.word);
        assert_eq!(path.is_some(), exists, "the search is wrong on\n{self}");
        if let Some(path) = path {
            self.assert_is_spelled_by(path);
        }
        self.assert_took_few_steps(&searcher);
    }

    pub fn assert_is_spelled_by(&self, path: &[u8]) {
        let dice = || path.iter().map(|&die| usize::from(die));
        let letters = dice().map(|die| self.board[die]);
        assert!(letters.eq(self.word.chars()), "the path spells the word");
        for (from, to) in dice().zip(dice().skip(1)) {
            assert!(NEIGHBOURS[from].contains(&to), "each die touches the last");
        }
        let used = dice().fold(0_u32, |used, die| used | 1 << die).count_ones();
        assert_eq!(used as usize, path.len(), "no die is used twice");
    }

    pub fn assert_took_few_steps(&self, searcher: &Searcher) {
        let steps = searcher.steps;
        assert!(steps <= MAX_STEPS, "{steps} steps on\n{self}");
    }
}

impl fmt::Display for Query {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.board.chunks(SIDE) {
            writeln!(f, "{} {} {} {}", row[0], row[1], row[2], row[3])?;
        }
        writeln!(f, "{}", self.word)
    }
}
