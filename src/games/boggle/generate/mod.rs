//! Legal and fair games from any choices.

mod words;

use super::bounds::{MAX_LINE, MAX_NAME, MAX_PLAIN_COST, MAX_PLAYERS, MIN_PLAYERS};
use super::search::Searcher;
use super::solve::solve;
use super::{Board, DICE, Game, MIN_WORD, Player, SolvedGame, Word};
use crate::base::random::{Choices, Size};
use compact_str::CompactString;
use std::iter::{repeat, repeat_n};
use words::{KINDS, Kind};

const FACES: &[u8; 25] = b"ABCDEFGHIJKLMNOPRSTUVWXYZ";
/// Names that trip careless parsing, among ordinary ones.
const NAMES: [&str; 16] = [
    "Ann",
    "Anna",
    "ann",
    "Bo",
    "Bob",
    "Joey",
    "McCoy",
    "Zed",
    "writes",
    "Rewrites",
    "is",
    "winner",
    "constructor",
    "toString",
    "null",
    "length",
];
/// A costlier word is passed over, which keeps generating quick.
const MAX_WORD_COST: u32 = 1000;
/// The same in a game of hundreds of words, which also spares programs in slow languages.
const MAX_BULK_WORD_COST: u32 = 120;
/// Kept back for each player's first word and for breaking a tie.
const RESERVED_COST: u32 = 4000;

struct Maker<'a, 'b> {
    choices: &'a mut Choices<'b>,
    game: Game,
    searcher: Searcher,
    /// This game's own mix; a kind that is listed twice is twice as likely.
    kinds: Vec<Kind>,
    lengths: (usize, usize),
    cost_left: u32,
    max_word_cost: u32,
}

/// A fair game of at most `size`, whatever the choices are.
pub fn generate(choices: &mut Choices<'_>, size: Size) -> SolvedGame {
    let board = board(choices);
    let mut kinds = vec![Kind::OnBoard; choices.between(1, 4)];
    kinds.extend(KINDS.into_iter().filter(|_| choices.one_in(2)));
    let longest = size.cap(8, DICE);
    let lengths = match choices.below(8) {
        0 => (MIN_WORD, MIN_WORD + 1),
        1..=4 => (MIN_WORD, 8),
        5 | 6 => (MIN_WORD, longest),
        _ => (longest - 2, longest),
    };
    let players = Vec::new();
    let mut maker = Maker {
        choices,
        game: Game { board, players },
        searcher: Searcher::new(&board),
        kinds,
        lengths,
        cost_left: MAX_PLAIN_COST - RESERVED_COST,
        max_word_cost: MAX_WORD_COST,
    };
    maker.seat_players(size);
    settle(maker.game, choices)
}

fn board(choices: &mut Choices<'_>) -> Board {
    let mut faces = *FACES;
    choices.shuffle(&mut faces);
    let variety = choices.pick(&[4, 6, 8, 8, 12, 12, 25, 25, 25, 25, DICE, DICE, 5, 3, 2, 1]);
    std::array::from_fn(|die| match variety {
        DICE => faces[die].into(),
        _ => choices.pick(&faces[..variety]).into(),
    })
}

/// Three letters that no die shows.
pub fn dud(board: &Board) -> Word {
    let absent = (FACES.map(char::from).into_iter()).find(|face| !board.contains(face));
    repeat_n(absent.unwrap_or('Q'), MIN_WORD).collect()
}

impl Maker<'_, '_> {
    /// The player who is writing, and who was seated last.
    fn writer(&mut self) -> &mut Player {
        let last = self.game.players.len() - 1;
        &mut self.game.players[last]
    }

    fn seat_players(&mut self, size: Size) {
        // A few games of full size have a line, or twenty, as long as a line may be.
        let (is_crowded, has_long_notepad) = match size {
            Size::FULL => match self.choices.below(128) {
                122 => return self.fill_every_notepad(),
                roll => (roll == 127, roll >= 123),
            },
            _ => (false, false),
        };
        let most_players = size.cap(3, MAX_PLAYERS);
        let count = match self.choices.below(3) {
            _ if is_crowded => MAX_PLAYERS,
            0 => self.choices.between(MIN_PLAYERS, 3),
            1 => self.choices.between(MIN_PLAYERS, most_players.min(6)),
            _ => self.choices.edgy(MIN_PLAYERS, most_players),
        };
        let (many, very_many) = (size.cap(4, 12), size.cap(4, 120 / count + 4));
        let most_words = self.choices.pick(&[1, 2, 4, 4, 6, 8, many, very_many]);
        let (long_notepad, name_style) = (self.choices.below(count), self.choices.below(4));
        for seat in 0..count {
            self.seat_player(name_style, size);
            self.max_word_cost = MAX_BULK_WORD_COST;
            if has_long_notepad && seat == long_notepad {
                self.fill_notepad();
            } else if is_crowded {
                self.lengths = (MIN_WORD, MIN_WORD + 2);
                for _ in 0..110 {
                    let word = self.word();
                    self.write_or_dud(word);
                }
            } else {
                self.max_word_cost = MAX_WORD_COST;
                for _ in 0..self.choices.between(1, most_words) {
                    let word = self.word();
                    self.write(word);
                }
            }
            if self.writer().words.is_empty() {
                self.writer().words = vec![dud(&self.game.board)];
            }
        }
        if self.choices.one_in(12) {
            let word = self.path(Kind::OnBoard);
            self.give_everyone(&word);
        }
        if !has_long_notepad {
            self.add_coincidence();
        }
    }

    /// The longest input there is. Its words are long, and so only about 3,000, which a right
    /// program that compares each with every other can take.
    fn fill_every_notepad(&mut self) {
        const DUDS_OF_A_LINE: u32 = (MAX_LINE / DICE) as u32 + 1;
        self.lengths = (8, DICE);
        self.max_word_cost = MAX_BULK_WORD_COST * 2;
        let share = self.cost_left / MAX_PLAYERS as u32;
        for _ in 0..MAX_PLAYERS {
            self.seat_player(1, Size::FULL);
            // A word whose first letter is on no die costs one try of each.
            self.cost_left = share - DUDS_OF_A_LINE * DICE as u32;
            loop {
                let room = MAX_LINE - self.writer().line_length();
                // Whatever is left must hold a word of its own.
                let length = match room.saturating_sub(1) {
                    0 => break,
                    all if all <= DICE => all,
                    more => (more - MIN_WORD - 1).min(DICE),
                };
                let word = self.word();
                let fits = room > 2 * DICE && word.len() >= self.lengths.0;
                if !(fits && self.write(word)) {
                    let mut word = dud(&self.game.board);
                    word.extend((MIN_WORD..length).map(|_| self.any_letter()));
                    self.writer().words.push(word);
                }
            }
        }
    }

    /// Adds a player with an empty notepad. Style 3 mixes the others, and names that are words.
    fn seat_player(&mut self, mut style: usize, size: Size) {
        if style == 3 {
            style = self.choices.below(5);
        }
        let mut name = match style {
            0 => self.choices.pick(&NAMES).into(),
            3 => self.path(Kind::OnBoard),
            4 => self.earlier_word().unwrap_or_else(|| NAMES[0].into()),
            _ => self.made_up_name(size),
        };
        // At most 19 names are taken, so one of 26 endings is free.
        let stem = name.len().min(MAX_NAME - 1);
        for ending in 'a'..='z' {
            if self.game.seat_of(&name).is_none() {
                break;
            }
            name.truncate(stem);
            name.push(ending);
        }
        let words = Vec::new();
        self.game.players.push(Player { name, words });
    }

    fn made_up_name(&mut self, size: Size) -> CompactString {
        let choices = &mut *self.choices;
        let (length, is_mixed) = (choices.edgy(1, size.cap(3, MAX_NAME)), choices.one_in(4));
        let letter = |at| {
            let is_capital = if is_mixed { choices.one_in(2) } else { at == 0 };
            char::from(if is_capital { b'A' } else { b'a' } + choices.below(26) as u8)
        };
        (0..length).map(letter).collect()
    }

    /// Writes words until the writer's line is as long as it may be.
    fn fill_notepad(&mut self) {
        let usual = (self.lengths, self.kinds.clone());
        self.lengths = (self.choices).pick(&[(MIN_WORD, MIN_WORD), (MIN_WORD, 8), (8, 9)]);
        self.kinds.extend([Kind::OnBoard; 12]);
        if self.choices.one_in(4) {
            let letters = self.writer().name.chars().chain(repeat('x'));
            let padded: CompactString = letters.take(MAX_NAME).collect();
            if self.game.seat_of(&padded).is_none() {
                self.writer().name = padded;
            }
        }
        let mut room = MAX_LINE - self.writer().line_length();
        while room > MIN_WORD {
            let mut word = if room <= DICE + 1 {
                self.lengths = (room - 1, room - 1);
                self.path(Kind::OnBoard)
            } else {
                self.word()
            };
            word.truncate(room - 1);
            match self.write_or_dud(word) {
                Some(length) => room -= length + 1,
                None => break,
            }
        }
        (self.lengths, self.kinds) = usual;
    }

    fn afford(&mut self, word: &str, copies: u32) -> bool {
        let limit = self.max_word_cost.min(self.cost_left / copies);
        let cost = self.searcher.plain_cost(word, limit);
        self.cost_left -= cost.unwrap_or(0) * copies;
        cost.is_some()
    }

    /// Adds a word to the writer's notepad, unless it is too costly to search for.
    fn write(&mut self, word: Word) -> bool {
        let is_affordable = self.afford(&word, 1);
        if is_affordable {
            self.writer().words.push(word);
        }
        is_affordable
    }

    /// Returns the length of what is written.
    fn write_or_dud(&mut self, word: Word) -> Option<usize> {
        let length = word.len();
        match self.write(word) {
            true => Some(length),
            false => self.write(dud(&self.game.board)).then_some(MIN_WORD),
        }
    }

    fn give_everyone(&mut self, word: &Word) {
        if !self.afford(word, self.game.players.len() as u32) {
            return;
        }
        for player in &mut self.game.players {
            if player.line_length() + word.len() < MAX_LINE {
                let at = self.choices.between(0, player.words.len());
                player.words.insert(at, word.clone());
            }
        }
    }

    /// Now and then, makes the writer the double of another player, whom a program may then take
    /// for one. No line may be near its limit.
    fn add_coincidence(&mut self) {
        let seat = self.choices.below(self.game.players.len() - 1);
        let other = self.game.players[seat].clone();
        match self.choices.below(24) {
            22 if other.words.iter().all(|word| self.afford(word, 1)) => {
                self.writer().words = other.words;
            }
            23 => self.move_letter_into_name(&other),
            _ => {}
        }
    }

    /// `Bo` writes `ATOM` and `BoA` writes `TOM`, so that name and word read alike when joined.
    fn move_letter_into_name(&mut self, other: &Player) {
        let Some(word) = other.words.iter().find(|word| word.len() > MIN_WORD) else {
            return;
        };
        let (first, rest) = word.split_at(1);
        let name = other.name.clone() + first;
        if self.game.seat_of(&name).is_none() && name.len() <= MAX_NAME && self.write(rest.into()) {
            self.writer().name = name;
        }
    }
}

/// Solves a game, first taking words away from all but one of any tied leaders.
fn settle(mut game: Game, choices: &mut Choices<'_>) -> SolvedGame {
    let dud = dud(&game.board);
    let mut solved = loop {
        let mut tie = match solve(game) {
            Ok(solved) => break solved,
            Err(tie) => tie,
        };
        game = *tie.game;
        let chosen = tie.leaders.swap_remove(choices.below(tie.leaders.len()));
        if tie.tallies[chosen].score == 0 {
            // This gives someone a point, so the next round ends in the loop below at worst.
            let word: Word = game.board[..MIN_WORD].iter().collect();
            game.replace(&word, &dud);
            game.players[chosen].words[0] = word;
        }
        for rival in tie.leaders {
            let mut fates = tie.tallies[rival].fates.iter();
            if let Some(at) = fates.position(|fate| fate.points() > 0) {
                let word = game.players[rival].words[at].clone();
                game.replace(&word, &dud);
            }
        }
    };
    // At a large table the last player would seldom win.
    if choices.one_in(8) {
        let last = solved.tallies.len() - 1;
        solved.game.players.swap(solved.winner, last);
        solved.tallies.swap(solved.winner, last);
        solved.winner = last;
    }
    solved
}
