//! Legal and fair games from any choices.

mod coincide;
mod words;

use super::bounds::{MAX_LINE, MAX_NAME, MAX_PLAIN_COST, MAX_PLAYERS, MIN_PLAYERS};
use super::search::Searcher;
use super::solve::{Tie, solve};
use super::{Board, DICE, Game, MIN_WORD, Player, SolvedGame, Word};
use crate::base::random::{Choices, Size};
use compact_str::CompactString;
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
    let (searcher, game) = (
        Searcher::new(&board),
        Game {
            board,
            players: Vec::new(),
        },
    );
    let mut maker = Maker {
        choices,
        game,
        searcher,
        kinds,
        lengths,
        cost_left: MAX_PLAIN_COST - RESERVED_COST,
        max_word_cost: MAX_WORD_COST,
    };
    maker.seat_players(size);
    maker.settle()
}

fn board(choices: &mut Choices<'_>) -> Board {
    let mut faces = *FACES;
    choices.shuffle(&mut faces);
    let variety = choices.pick(&[4, 6, 8, 8, 12, 12, 25, 25, 25, 25, DICE, DICE, 5, 3, 2, 1]);
    std::array::from_fn(|die| {
        char::from(if variety == DICE {
            faces[die]
        } else {
            choices.pick(&faces[..variety])
        })
    })
}

/// Three letters that no die shows.
pub fn dud(board: &Board) -> Word {
    let absent = FACES
        .iter()
        .map(|&face| char::from(face))
        .find(|face| !board.contains(face));
    std::iter::repeat_n(absent.unwrap_or('Q'), MIN_WORD).collect()
}

impl Maker<'_, '_> {
    fn seat_players(&mut self, size: Size) {
        let scale = if size == Size::FULL {
            self.choices.below(128)
        } else {
            0
        };
        if scale == 122 {
            return self.fill_every_notepad();
        }
        let (crowded, has_long_notepad) = (scale == 127, scale >= 123);
        let most_players = size.cap(3, MAX_PLAYERS);
        let count = match self.choices.below(3) {
            _ if crowded => MAX_PLAYERS,
            0 => self.choices.between(MIN_PLAYERS, 3),
            1 => self.choices.between(MIN_PLAYERS, most_players.min(6)),
            _ => self.choices.edgy(MIN_PLAYERS, most_players),
        };
        let most_words = self.choices.pick(&[
            1,
            2,
            4,
            4,
            6,
            8,
            size.cap(4, 12),
            size.cap(4, 120 / count + 4),
        ]);
        let (long_notepad, name_style) = (self.choices.below(count), self.choices.below(4));
        for seat in 0..count {
            let name = self.name(name_style, size);
            self.game.players.push(Player {
                name,
                words: Vec::new(),
            });
            let is_long = has_long_notepad && seat == long_notepad;
            self.max_word_cost = if crowded || is_long {
                MAX_BULK_WORD_COST
            } else {
                MAX_WORD_COST
            };
            if is_long {
                self.fill_notepad();
                continue;
            }
            if crowded {
                self.lengths = (MIN_WORD, MIN_WORD + 2);
            }
            for _ in 0..if crowded {
                110
            } else {
                self.choices.between(1, most_words)
            } {
                let word = self.word();
                if !self.write(word) && crowded {
                    self.write(dud(&self.game.board));
                }
            }
            if self.game.players[seat].words.is_empty() {
                self.game.players[seat].words.push(dud(&self.game.board));
            }
        }
        if self.choices.one_in(12) {
            let word = self.path(Kind::OnBoard);
            self.give_everyone(&word);
        }
        if !crowded && !has_long_notepad {
            self.add_coincidence();
        }
    }

    /// The longest input there is. Its words are long, and so no more than a right program that
    /// compares each with every other can take.
    fn fill_every_notepad(&mut self) {
        const DUDS_OF_A_LINE: u32 = (MAX_LINE / DICE) as u32 + 1;
        self.lengths = (8, DICE);
        self.max_word_cost = MAX_BULK_WORD_COST * 2;
        let share = self.cost_left / MAX_PLAYERS as u32;
        for seat in 0..MAX_PLAYERS {
            let name = self.name(1, Size::FULL);
            let words = Vec::new();
            self.game.players.push(Player { name, words });
            // A word whose first letter is on no die costs one try of each.
            self.cost_left = share - DUDS_OF_A_LINE * DICE as u32;
            loop {
                let room = MAX_LINE - self.game.players[seat].line_length();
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
                    self.game.players[seat].words.push(word);
                }
            }
        }
    }

    fn name(&mut self, style: usize, size: Size) -> CompactString {
        let mut name: CompactString = match if style == 3 {
            self.choices.below(5)
        } else {
            style
        } {
            0 => self.choices.pick(&NAMES).into(),
            3 => self.path(Kind::OnBoard),
            4 => self.earlier_word().unwrap_or_else(|| NAMES[0].into()),
            _ => {
                let (length, mixed_case) = (
                    self.choices.edgy(1, size.cap(3, MAX_NAME)),
                    self.choices.one_in(4),
                );
                let letters = (0..length).map(|at| {
                    let capital = if mixed_case {
                        self.choices.one_in(2)
                    } else {
                        at == 0
                    };
                    char::from(if capital { b'A' } else { b'a' } + self.choices.below(26) as u8)
                });
                letters.collect()
            }
        };
        // At most 19 names are taken, so one of 26 endings is free.
        let stem = name.len().min(MAX_NAME - 1);
        for ending in 'a'..='z' {
            if self.game.players.iter().all(|player| player.name != name) {
                break;
            }
            name.truncate(stem);
            name.push(ending);
        }
        name
    }

    /// Writes words until the last player's line is as long as it may be.
    fn fill_notepad(&mut self) {
        let usual = (self.lengths, self.kinds.clone());
        self.lengths = self
            .choices
            .pick(&[(MIN_WORD, MIN_WORD), (MIN_WORD, 8), (8, 9)]);
        self.kinds.extend([Kind::OnBoard; 12]);
        let seat = self.game.players.len() - 1;
        if self.choices.one_in(4) {
            let name = &mut self.game.players[seat].name;
            let padded: CompactString = name
                .chars()
                .chain(std::iter::repeat('x'))
                .take(MAX_NAME)
                .collect();
            if self.game.players.iter().all(|player| player.name != padded) {
                self.game.players[seat].name = padded;
            }
        }
        let mut room = MAX_LINE - self.game.players[seat].line_length();
        while room > MIN_WORD {
            if room <= DICE + 1 {
                self.lengths = (room - 1, room - 1);
            }
            let mut word = if room <= DICE + 1 {
                self.path(Kind::OnBoard)
            } else {
                self.word()
            };
            word.truncate(room - 1);
            let length = word.len();
            if self.write(word) {
                room -= length + 1;
            } else if self.write(dud(&self.game.board)) {
                room -= MIN_WORD + 1;
            } else {
                break;
            }
        }
        if self.game.players[seat].words.is_empty() {
            self.game.players[seat].words.push(dud(&self.game.board));
        }
        (self.lengths, self.kinds) = usual;
    }

    fn afford(&mut self, word: &str, copies: u32) -> bool {
        let cost = self
            .searcher
            .plain_cost(word, self.max_word_cost.min(self.cost_left / copies));
        self.cost_left -= cost.unwrap_or(0) * copies;
        cost.is_some()
    }

    /// Adds a word to the last notepad, unless it is too costly to search for.
    fn write(&mut self, word: Word) -> bool {
        let affordable = self.afford(&word, 1);
        if affordable && let Some(player) = self.game.players.last_mut() {
            player.words.push(word);
        }
        affordable
    }

    fn give_everyone(&mut self, word: &Word) {
        if self.afford(word, self.game.players.len() as u32) {
            for player in self
                .game
                .players
                .iter_mut()
                .filter(|player| player.line_length() + word.len() < MAX_LINE)
            {
                player
                    .words
                    .insert(self.choices.between(0, player.words.len()), word.clone());
            }
        }
    }

    /// Solves the game, first taking words away from all but one of any tied leaders.
    fn settle(mut self) -> SolvedGame {
        let dud = dud(&self.game.board);
        loop {
            let Tie {
                game,
                tallies,
                mut leaders,
                score,
            } = match solve(self.game) {
                Ok(mut solved) => {
                    // At a large table the last player would seldom win.
                    if self.choices.one_in(8) {
                        seat_winner_last(&mut solved);
                    }
                    return solved;
                }
                Err(tie) => tie,
            };
            self.game = *game;
            let chosen = leaders.swap_remove(self.choices.below(leaders.len()));
            let players = &mut self.game.players;
            if score == 0 {
                // This gives someone a point, so the next round ends in the branch below at worst.
                let word: Word = self.game.board[..MIN_WORD].iter().collect();
                replace(players, &word, &dud);
                players[chosen].words[0] = word;
                continue;
            }
            for rival in leaders {
                if let Some(at) = tallies[rival]
                    .fates
                    .iter()
                    .position(|fate| fate.points() > 0)
                {
                    let word = players[rival].words[at].clone();
                    replace(players, &word, &dud);
                }
            }
        }
    }
}

fn seat_winner_last(solved: &mut SolvedGame) {
    let last = solved.tallies.len() - 1;
    solved.game.players.swap(solved.winner, last);
    solved.tallies.swap(solved.winner, last);
    solved.winner = last;
}

fn replace(players: &mut [Player], word: &Word, by: &Word) {
    players
        .iter_mut()
        .flat_map(|player| &mut player.words)
        .filter(|other| *other == word)
        .for_each(|other| other.clone_from(by));
}
