//! What may set the words and players that a program gets wrong apart from the others.

mod words;

use super::catalogue::rule::*;
use super::routes::{across_edges, is_spelled_by};
use super::search::{Dice, Searcher, touching};
use super::symptoms::{self, Kind, Written, written};
use super::{Player, SolvedGame};
use crate::search::{Rule, Table};
use rustc_hash::FxHashMap;

/// The lengths that have points of their own.
const LENGTHS: [(usize, &str); 6] = [
    (3, "of 3 letters"),
    (4, "of 4 letters"),
    (5, "of 5 letters"),
    (6, "of 6 letters"),
    (7, "of 7 letters"),
    (8, "of 8 letters"),
];

/// A game, with what its words' features are looked up in.
struct Context<'a> {
    solved: &'a SolvedGame,
    searcher: Searcher,
    all: Vec<Written<'a>>,
    /// The seats of those who wrote each word, once for each copy.
    writers: FxHashMap<&'a str, Vec<usize>>,
    /// The first and the last seat that wrote a longer word with each text in it.
    inside: FxHashMap<&'a str, [usize; 2]>,
    /// The texts that are inside a longer word, with the seat that wrote that, and the first place
    /// on that notepad of such a word.
    inside_own: FxHashMap<(&'a str, usize), usize>,
}

/// A table for each symptom.
pub fn tables(solved: &SolvedGame) -> Vec<Table> {
    let context = Context::new(solved);
    let seats: Vec<_> = (0..solved.game.players.len()).collect();
    let game = [solved];
    vec![
        context.cuts(&seats),
        context.players_missing(&seats),
        context.points(),
        context.words_missing(),
        Table::of(&symptoms::WORD_INVENTED, &seats).done(),
        context.false_words(),
        context.repeats(),
        context.shared_words(),
        context.sums(&seats),
        winners(&game),
        context.lists(&seats),
        Table::of(&symptoms::WORDS_REORDERED, &seats)
            .flag(LISTING, "with several scoring words", |&seat| {
                context.count(seat, Kind::Scoring) > 1
            })
            .flag(REPEAT, "repeating a scoring word", |&seat| {
                context.count(seat, Kind::Repeat) > 0
            })
            .done(),
        Table::of(&symptoms::PLAYERS_REORDERED, &game).done(),
    ]
}

/// The rules that a program must keep to get this game right.
pub fn depends_on(solved: &SolvedGame) -> Vec<&'static Rule> {
    let searcher = Searcher::new(&solved.game.board);
    let all = written(solved);
    let has = |kind| all.iter().any(|word| word.kind == kind);
    let loops =
        |word: &Written<'_>| word.kind == Kind::False && is_spelled_by(&searcher, word.text, again);
    let rare = [
        (DIE_ONCE, all.iter().any(loops)),
        (REPEAT, has(Kind::Repeat)),
        (SHARED, has(Kind::Shared)),
    ];
    let mut rules = vec![PATH, POINTS, WHOLE_INPUT, WINNER, LISTING];
    rules.extend(rare.iter().filter(|pair| pair.1).map(|pair| pair.0));
    rules
}

/// The dice that could follow if a die could be used again, even at once.
fn again(dice: Dice) -> Dice {
    dice | touching(dice)
}

fn length(word: &Written<'_>) -> usize {
    word.text.chars().count()
}

fn winners(game: &[&SolvedGame]) -> Table {
    let is_last = |solved: &&SolvedGame| solved.winner + 1 == solved.tallies.len();
    Table::of(&symptoms::WRONG_WINNER, game)
        .flag(WINNER, "won by the first player", |game| game.winner == 0)
        .flag(WINNER, "won by the last player", is_last)
        .flag(WINNER, "not won by the first player", |game| {
            game.winner > 0
        })
        .flag(WINNER, "not won by the last player", |game| !is_last(game))
        .flag(WINNER, "won with 1 point", |game| {
            game.tallies[game.winner].score == 1
        })
        .flag(WINNER, "where a loser scores too", |game| {
            game.tallies.iter().filter(|tally| tally.score > 0).count() > 1
        })
        .done()
}

impl<'a> Context<'a> {
    fn new(solved: &'a SolvedGame) -> Self {
        let mut context = Self {
            solved,
            searcher: Searcher::new(&solved.game.board),
            all: written(solved),
            writers: FxHashMap::default(),
            inside: FxHashMap::default(),
            inside_own: FxHashMap::default(),
        };
        for (seat, player) in solved.game.players.iter().enumerate() {
            for word in &player.words {
                context.writers.entry(word).or_default().push(seat);
            }
        }
        for word in context.all.iter().filter(|word| word.text.len() <= 32) {
            let size = word.text.len();
            let spans = (0..size).flat_map(|start| (start + 3..=size).map(move |end| start..end));
            for text in spans.filter_map(|span| word.text.get(span)) {
                if text.len() < size && context.writers.contains_key(text) {
                    context.inside.entry(text).or_insert([word.seat; 2])[1] = word.seat;
                    context
                        .inside_own
                        .entry((text, word.seat))
                        .or_insert(word.at);
                }
            }
        }
        context
    }

    fn player(&self, seat: usize) -> &Player {
        &self.solved.game.players[seat]
    }

    fn is_last(&self, seat: usize) -> bool {
        seat + 1 == self.solved.tallies.len()
    }

    fn words(&self, kind: Kind) -> Vec<Written<'a>> {
        let of_kind = self.all.iter().filter(|word| word.kind == kind);
        of_kind.copied().collect()
    }

    fn count(&self, seat: usize, kind: Kind) -> usize {
        let from_seat = &self.all[self.all.partition_point(|word| word.seat < seat)..];
        let own = from_seat.iter().take_while(|word| word.seat == seat);
        own.filter(|word| word.kind == kind).count()
    }

    fn cuts(&self, seats: &[usize]) -> Table {
        Table::of(&symptoms::CUT_SHORT, seats)
            .count(WHOLE_INPUT, "with a name of {} or more letters", |&seat| {
                self.player(seat).name.len()
            })
            .count(WHOLE_INPUT, "with a word of {} or more letters", |&seat| {
                let lengths = self.player(seat).words.iter().map(|word| word.len());
                lengths.max().unwrap_or(0)
            })
            .count(
                WHOLE_INPUT,
                "with a line of {} or more characters",
                |&seat| self.player(seat).line_length(),
            )
            .count(WHOLE_INPUT, "with {} or more words", |&seat| {
                self.player(seat).words.len()
            })
            .done()
    }

    fn players_missing(&self, seats: &[usize]) -> Table {
        let name = |&seat: &usize| self.player(seat).name.as_str();
        Table::of(&symptoms::PLAYER_MISSING, seats)
            .flag(LISTING, "without points", |&seat| {
                self.solved.tallies[seat].score == 0
            })
            .flag(WHOLE_INPUT, "in the first place", |&seat| seat == 0)
            .flag(WHOLE_INPUT, "in the last place", |&seat| self.is_last(seat))
            .count(WHOLE_INPUT, "in place {} or later", |&seat| seat + 1)
            .count(
                WHOLE_INPUT,
                "after the first, in a game of {} or more",
                |&seat| if seat > 0 { seats.len() } else { 0 },
            )
            .count(WHOLE_INPUT, "with a name of {} or more letters", |seat| {
                name(seat).len()
            })
            .flag(WHOLE_INPUT, "with `writes` in the name", |seat| {
                name(seat).contains("writes")
            })
            .done()
    }

    fn false_words(&self) -> Table {
        let is_spelled = |text: &str, next| is_spelled_by(&self.searcher, text, next);
        Table::of(&symptoms::FALSE_WORD_SCORES, &self.words(Kind::False))
            .flag(DIE_ONCE, "spelled only by coming back to a die", |word| {
                is_spelled(word.text, touching)
            })
            .flag(DIE_ONCE, "spelled only by using a die twice", |word| {
                is_spelled(word.text, again)
            })
            .flag(PATH, "spelled by crossing an edge of the board", |word| {
                is_spelled(word.text, across_edges)
            })
            .flag(PATH, "with every letter somewhere on the board", |word| {
                is_spelled(word.text, |dice| if dice == 0 { 0 } else { Dice::MAX })
            })
            .flag(PATH, "traceable up to the last letter", |word| {
                let last = word.text.char_indices().last().map_or(0, |last| last.0);
                is_spelled(&word.text[..last], touching)
            })
            .done()
    }

    fn repeats(&self) -> Table {
        Table::of(&symptoms::REPEAT_SCORES, &self.words(Kind::Repeat))
            .flag(REPEAT, "not straight after the same word", |word| {
                self.player(word.seat).words[word.at - 1] != word.text
            })
            .done()
    }

    fn shared_words(&self) -> Table {
        let writers = |word: &Written<'_>| {
            let mut seats = self.writers[word.text].clone();
            seats.dedup();
            seats
        };
        Table::of(&symptoms::SHARED_SCORES, &self.words(Kind::Shared))
            .flag(SHARED, "of the first player to write it", |word| {
                writers(word).first() == Some(&word.seat)
            })
            .flag(SHARED, "of the last player to write it", |word| {
                writers(word).last() == Some(&word.seat)
            })
            .flag(SHARED, "written by just two players", |word| {
                writers(word).len() == 2
            })
            .count(SHARED, "written by {} or more players", |word| {
                writers(word).len()
            })
            .flag(SHARED, "not written by every player", |word| {
                writers(word).len() < self.solved.tallies.len()
            })
            .flag(SHARED, "shared with the first player alone", |word| {
                writers(word) == [0, word.seat]
            })
            .flag(SHARED, "shared with the last player alone", |word| {
                writers(word) == [word.seat, self.solved.tallies.len() - 1]
            })
            .done()
    }

    fn points(&self) -> Table {
        let words = self.words(Kind::Scoring);
        let mut table = Table::of(&symptoms::WRONG_POINTS, &words);
        for (letters, phrase) in LENGTHS {
            table = table.flag(POINTS, phrase, |word| length(word) == letters);
        }
        table.count(POINTS, "of {} or more letters", length).done()
    }

    fn sums(&self, seats: &[usize]) -> Table {
        let has = |kind| move |&seat: &usize| self.count(seat, kind) > 0;
        Table::of(&symptoms::WRONG_SUM, seats)
            .flag(POINTS, "after the first", |&seat| seat > 0)
            .flag(POINTS, "with several scoring words", |&seat| {
                self.count(seat, Kind::Scoring) > 1
            })
            .count(POINTS, "with {} or more points", |&seat| {
                self.solved.tallies[seat].score as usize
            })
            .flag(REPEAT, "repeating a scoring word", has(Kind::Repeat))
            .flag(SHARED, "with a shared word", has(Kind::Shared))
            .flag(
                PATH,
                "with a word that is not on the board",
                has(Kind::False),
            )
            .done()
    }

    fn lists(&self, seats: &[usize]) -> Table {
        let score = |seat: usize| self.solved.tallies[seat].score;
        Table::of(&symptoms::WRONG_LIST, seats)
            .flag(LISTING, "without points", |&seat| score(seat) == 0)
            .flag(LISTING, "with 1 point", |&seat| score(seat) == 1)
            .flag(LISTING, "in the last place", |&seat| self.is_last(seat))
            .flag(LISTING, "with a word that scores nothing", |&seat| {
                self.count(seat, Kind::Scoring) < self.player(seat).words.len()
            })
            .flag(REPEAT, "repeating a scoring word", |&seat| {
                self.count(seat, Kind::Repeat) > 0
            })
            .done()
    }
}
