//! Whether a word can be traced on the board, in bounded time.
//!
//! Sets of dice are 16-bit masks. A long word is traced from the end that has its rarer letters.
//! A first pass narrows each letter to the dice from which the rest could follow if dice were
//! reusable. The search proper remembers dead states, and drops a branch as soon as too few dice
//! can still be reached.

use super::{Board, DICE, SIDE};

/// A set of dice, with one bit for each.
pub type Dice = u16;

/// The dice that touch one in `dice`.
pub const fn touching(dice: Dice) -> Dice {
    const RIGHT_COLUMN: Dice = 0x8888;
    const LEFT_COLUMN: Dice = 0x1111;
    let beside = (dice & !RIGHT_COLUMN) << 1 | (dice & !LEFT_COLUMN) >> 1;
    beside | (dice | beside) << SIDE | (dice | beside) >> SIDE
}

/// The numbers of the dice in a set, lowest first.
pub fn each(mut dice: Dice) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let die = (dice != 0).then(|| dice.trailing_zeros() as usize)?;
        dice &= dice - 1;
        Some(die)
    })
}

/// States are only remembered once a word has proved hard, as the table is costly to clear.
const MEMO_AFTER: u32 = 200;

/// From this length it pays to count a word's letters, and to choose the end to start from.
const LONG_WORD: usize = 8;

/// Low when the rare letters come first, where they cut the search short.
fn freedom<'a>(allowed: impl Iterator<Item = &'a Dice>) -> u32 {
    allowed
        .zip((1..=DICE as u32).rev())
        .map(|(dice, weight)| dice.count_ones() * weight)
        .sum()
}

/// Finds the paths of words on one board.
pub struct Searcher {
    board: Board,
    /// The dice that show each of A to Z.
    capitals: [Dice; 26],
    /// The dice that each letter of the current word may use.
    allowed: [Dice; DICE],
    path: [u8; DICE],
    length: usize,
    /// For each set of used dice, the last dice from which the word cannot be finished.
    dead: Vec<Dice>,
    /// How many dice the last search entered.
    pub steps: u32,
    /// From how many steps on it prunes and remembers. That must not change any answer.
    pub memo_after: u32,
}

impl Searcher {
    pub fn new(board: &Board) -> Self {
        let mut capitals = [0; 26];
        for (die, &letter) in board.iter().enumerate() {
            if letter.is_ascii_uppercase() {
                capitals[letter as usize - 'A' as usize] |= 1 << die;
            }
        }
        Self {
            board: *board,
            capitals,
            allowed: [0; DICE],
            path: [0; DICE],
            length: 0,
            dead: Vec::new(),
            steps: 0,
            memo_after: MEMO_AFTER,
        }
    }

    /// The dice that show `letter`.
    pub fn showing(&self, letter: char) -> Dice {
        if letter.is_ascii_uppercase() {
            return self.capitals[letter as usize - 'A' as usize];
        }
        (0..DICE)
            .filter(|&die| self.board[die] == letter)
            .fold(0, |dice, die| dice | 1 << die)
    }

    /// The dice that spell `word`, in order.
    pub fn trace(&mut self, word: &str) -> Option<&[u8]> {
        (self.steps, self.length) = (0, 0);
        self.dead.clear();
        for letter in word.chars() {
            *self.allowed.get_mut(self.length)? = self.showing(letter);
            self.length += 1;
        }
        let allowed = &mut self.allowed[..self.length];
        let mut backwards = false;
        if allowed.len() >= LONG_WORD {
            if allowed.iter().any(|&dice| {
                allowed.iter().filter(|&&other| other == dice).count() > dice.count_ones() as usize
            }) {
                return None;
            }
            backwards = freedom(allowed.iter().rev()) < freedom(allowed.iter());
        }
        if backwards {
            allowed.reverse();
        }
        for at in (1..allowed.len()).rev() {
            allowed[at - 1] &= touching(allowed[at]);
        }
        let found = self.extend(0, Dice::MAX, 0);
        let path = &mut self.path[..self.length];
        if backwards {
            path.reverse();
        }
        found.then_some(path)
    }

    fn extend(&mut self, at: usize, near: Dice, used: Dice) -> bool {
        if at == self.length {
            return true;
        }
        let options = self.allowed[at] & near & !used;
        if self.steps >= self.memo_after && options != 0 {
            self.dead.resize(1 << DICE, 0);
            if !self.has_room(at, options, used) {
                return false;
            }
        }
        for die in each(options) {
            let (bit, state) = (1 << die, usize::from(used | 1 << die));
            if self.dead.get(state).is_some_and(|dead| dead & bit != 0) {
                continue;
            }
            self.steps += 1;
            self.path[at] = die as u8;
            if self.extend(at + 1, touching(bit), used | bit) {
                return true;
            }
            if let Some(dead) = self.dead.get_mut(state) {
                *dead |= bit;
            }
        }
        false
    }

    /// Whether the rest of the word could be walked from `options` over enough free dice.
    fn has_room(&self, at: usize, options: Dice, used: Dice) -> bool {
        let mut layers = [0; DICE];
        layers[at] = options;
        for next in at + 1..self.length {
            layers[next] = touching(layers[next - 1]) & self.allowed[next] & !used;
        }
        let mut reached = layers[self.length - 1];
        for next in (at..self.length - 1).rev() {
            layers[next] &= touching(layers[next + 1]);
            reached |= layers[next];
            if (reached.count_ones() as usize) < self.length - next {
                return false;
            }
        }
        true
    }

    /// How many dice plain backtracking tries if it follows every path, or `None` above `limit`.
    pub fn plain_cost(&self, word: &str, limit: u32) -> Option<u32> {
        // Nothing more is tried once the last letter has matched.
        let mut letters = [0; DICE];
        let before_last = word.len().saturating_sub(1).min(DICE);
        for (dice, letter) in letters.iter_mut().zip(word.chars()) {
            *dice = self.showing(letter);
        }
        let budget = limit.checked_sub(DICE as u32)?;
        Some(limit - spend(&letters[..before_last], Dice::MAX, 0, budget)?)
    }
}

/// What is left of `budget` after trying the neighbours of every die that continues the word.
fn spend(letters: &[Dice], near: Dice, used: Dice, mut budget: u32) -> Option<u32> {
    const NEIGHBOURS: [u32; DICE] = [3, 5, 5, 3, 5, 8, 8, 5, 5, 8, 8, 5, 3, 5, 5, 3];
    let Some((&showing, rest)) = letters.split_first() else {
        return Some(budget);
    };
    for die in each(showing & near & !used) {
        budget = budget.checked_sub(NEIGHBOURS[die])?;
        let near = touching(1 << die);
        if rest.first().is_some_and(|next| next & near & !used != 0) {
            budget = spend(rest, near, used | 1 << die, budget)?;
        }
    }
    Some(budget)
}
