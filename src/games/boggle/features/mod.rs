//! What may set the words and players that a program gets wrong apart from the others.

use super::catalogue::rule::*;
use super::routes::{Needs, Routes, across_edges, is_spelled_by};
use super::search::{Dice, Searcher, touching};
use super::symptoms::{self, Kind, Written, written};
use super::{Player, SolvedGame};
use crate::analysis::{Rule, Table};
use rustc_hash::{FxHashMap, FxHashSet};

/// In the order of [`Needs::directions`].
const STEPS: [(usize, &str); 8] = [
    (0, "needing a step up and left"),
    (1, "needing a step up"),
    (2, "needing a step up and right"),
    (3, "needing a step left"),
    (5, "needing a step right"),
    (6, "needing a step down and left"),
    (7, "needing a step down"),
    (8, "needing a step down and right"),
];
/// For each edge, the phrase for starting on it, and that for stepping onto it.
const EDGES: [[&str; 2]; 4] = [
    ["starting in the top row", "going on into the top row"],
    ["starting in the bottom row", "going on into the bottom row"],
    [
        "starting in the left column",
        "going on into the left column",
    ],
    [
        "starting in the right column",
        "going on into the right column",
    ],
];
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
    /// The texts that are inside a longer word, with the seat that wrote that.
    inside_own: FxHashSet<(&'a str, usize)>,
}

/// A word that scores, and how it is traced.
struct Traced<'a> {
    word: Written<'a>,
    routes: Routes,
    /// How many words are written before it in the game, and how long its line is up to its end.
    earlier_words: usize,
    column: usize,
}

/// A table for each symptom.
pub fn tables(solved: &SolvedGame) -> Vec<Table> {
    let context = Context::new(solved);
    let seats: Vec<_> = (0..solved.game.players.len()).collect();
    let game = [solved];
    vec![
        context.players_missing(&seats),
        context.words_missing(),
        Table::of(&symptoms::WORD_INVENTED, &seats).done(),
        context.false_words(),
        context.repeats(),
        context.shared_words(),
        context.points(),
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
            inside_own: FxHashSet::default(),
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
                    context.inside_own.insert((text, word.seat));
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

    fn players_missing(&self, seats: &[usize]) -> Table {
        let name = |&seat: &usize| self.player(seat).name.as_str();
        Table::of(&symptoms::PLAYER_MISSING, seats)
            .flag(LISTING, "without points", |&seat| {
                self.solved.tallies[seat].score == 0
            })
            .flag(WHOLE_INPUT, "in the first place", |&seat| seat == 0)
            .flag(WHOLE_INPUT, "in the last place", |&seat| self.is_last(seat))
            .count(WHOLE_INPUT, "in place {} or later", |&seat| seat + 1)
            .count(WHOLE_INPUT, "with a name of {} or more letters", |seat| {
                name(seat).len()
            })
            .flag(WHOLE_INPUT, "with `writes` in the name", |seat| {
                name(seat).contains("writes")
            })
            .done()
    }

    fn traced(&self) -> Vec<Traced<'a>> {
        let mut traced = Vec::new();
        let mut scoring = self.words(Kind::Scoring).into_iter().peekable();
        let mut earlier_words = 0;
        for (seat, player) in self.solved.game.players.iter().enumerate() {
            let of_words: usize = player.words.iter().map(|word| word.len() + 1).sum();
            let mut column = player.line_length() - of_words;
            for (at, text) in player.words.iter().enumerate() {
                column += text.len() + 1;
                if let Some(word) = scoring.next_if(|word| (word.seat, word.at) == (seat, at)) {
                    traced.push(Traced {
                        word,
                        routes: Routes::of(&self.searcher, text),
                        earlier_words,
                        column,
                    });
                }
                earlier_words += 1;
            }
        }
        traced
    }

    fn words_missing(&self) -> Table {
        let words = self.traced();
        let needs =
            |one: &Traced<'_>, test: &dyn Fn(Needs) -> bool| one.routes.needs.is_some_and(test);
        let is_twin = |face: char| self.searcher.showing(face).count_ones() > 1;
        let mut table = Table::of(&symptoms::WORD_MISSING, &words)
            .flag(PATH, "needing a diagonal step", |one| {
                needs(one, &|needs| needs.has_diagonal)
            })
            .flag(PATH, "with a letter that occurs twice", |one| {
                let text = one.word.text;
                text.chars().any(|face| text.matches(face).count() > 1)
            })
            .flag(PATH, "with a letter that is on several dice", |one| {
                one.word.text.chars().any(is_twin)
            })
            .flag(PATH, "with a first letter that is on several dice", |one| {
                one.word.text.starts_with(is_twin)
            })
            .flag(PATH, "not starting on the first die that fits", |one| {
                one.routes.has_false_start
            })
            .flag(PATH, "with a start that leads to a dead end", |one| {
                one.routes.has_dead_end
            })
            .flag(PATH, "ending on a die without a free neighbour", |one| {
                needs(one, &|needs| needs.ends_boxed_in)
            })
            .flag(PATH, "searched for after another word", |one| {
                one.earlier_words > 0
            });
        for (direction, phrase) in STEPS {
            table = table.flag(PATH, phrase, |one| {
                needs(one, &|needs| needs.directions[direction])
            });
        }
        for (edge, [starts, enters]) in EDGES.into_iter().enumerate() {
            table = table
                .flag(PATH, starts, |one| {
                    needs(one, &|needs| needs.starts_on[edge])
                })
                .flag(PATH, enters, |one| needs(one, &|needs| needs.enters[edge]));
        }
        for (die, phrase) in [(0, "needing the first die"), (15, "needing the last die")] {
            table = table.flag(PATH, phrase, |one| {
                needs(one, &|needs| needs.dice >> die & 1 == 1)
            });
        }
        for (letters, phrase) in LENGTHS {
            table = table.flag(POINTS, phrase, |one| length(&one.word) == letters);
        }
        table
            .count(POINTS, "of {} or more letters", |one| length(&one.word))
            .flag(REPEAT, "written twice by one player", |one| {
                self.writers[one.word.text].len() > 1
            })
            .flag(REPEAT, "inside a longer word of the same player", |one| {
                self.inside_own.contains(&(one.word.text, one.word.seat))
            })
            .flag(SHARED, "inside a longer word of another player", |one| {
                let seats = self.inside.get(one.word.text);
                seats.is_some_and(|&seats| seats != [one.word.seat; 2])
            })
            .flag(WHOLE_INPUT, "at the start of a notepad", |one| {
                one.word.at == 0
            })
            .flag(WHOLE_INPUT, "at the end of a notepad", |one| {
                one.word.at + 1 == self.player(one.word.seat).words.len()
            })
            .flag(WHOLE_INPUT, "at the end of the input", |one| {
                self.is_last(one.word.seat)
                    && one.word.at + 1 == self.player(one.word.seat).words.len()
            })
            .flag(WHOLE_INPUT, "of the first player", |one| one.word.seat == 0)
            .flag(WHOLE_INPUT, "of the last player", |one| {
                self.is_last(one.word.seat)
            })
            .count(WHOLE_INPUT, "of player {} or a later one", |one| {
                one.word.seat + 1
            })
            .count(WHOLE_INPUT, "in place {} of a notepad or later", |one| {
                one.word.at + 1
            })
            .count(
                WHOLE_INPUT,
                "ending in column {} of a line or later",
                |one| one.column,
            )
            .count(WHOLE_INPUT, "after {} or more words of the input", |one| {
                one.earlier_words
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
