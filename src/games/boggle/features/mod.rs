//! What may set the players and games that a program gets wrong apart from the others.

mod words;

use super::catalogue::rule::*;
use super::routes::is_spelled_by;
use super::search::Searcher;
use super::symptoms::{self, Kind, Written, written};
use super::{Player, SolvedGame};
use crate::search::{Examine, Reading, Row, Rule, Table};
use words::{Words, or_again};

impl Examine for SolvedGame {
    fn tables(&self) -> Vec<Table> {
        let words = Words::new(self);
        let seats = Seat::all(self, &words.all);
        vec![
            Table::new(&symptoms::CUT_SHORT, &seats, cut_short),
            Table::new(&symptoms::PLAYER_MISSING, &seats, player_missing),
            words.table(&symptoms::WRONG_POINTS, Kind::Scoring, Words::points),
            words.table(&symptoms::WORD_MISSING, Kind::Scoring, Words::missing),
            Table::new(&symptoms::WORD_INVENTED, &seats, |_, _| {}),
            words.table(&symptoms::FALSE_WORD_SCORES, Kind::False, Words::not_there),
            words.table(&symptoms::REPEAT_SCORES, Kind::Repeat, Words::repeat),
            words.table(&symptoms::SHARED_SCORES, Kind::Shared, Words::shared),
            Table::new(&symptoms::WRONG_SUM, &seats, wrong_sum),
            Table::new(&symptoms::WRONG_WINNER, &[self], wrong_winner),
            Table::new(&symptoms::WRONG_LIST, &seats, wrong_list),
            Table::new(&symptoms::WORDS_REORDERED, &seats, words_reordered),
            Table::new(&symptoms::PLAYERS_REORDERED, &[self], |_, _| {}),
        ]
    }

    fn read(&self, output: &str) -> Reading {
        symptoms::read(self, output)
    }

    fn depends_on(&self) -> Vec<&'static Rule> {
        let (searcher, all) = (Searcher::new(&self.game.board), written(self));
        let of_kind = |kind| all.iter().filter(move |word| word.kind == kind);
        let loops = |word: &Written<'_>| is_spelled_by(&searcher, word.text, or_again);
        let mut rules = vec![PATH, POINTS, WHOLE_INPUT, WINNER, LISTING];
        rules.extend(of_kind(Kind::False).any(loops).then_some(DIE_ONCE));
        rules.extend(of_kind(Kind::Repeat).next().map(|_| REPEAT));
        rules.extend(of_kind(Kind::Shared).next().map(|_| SHARED));
        rules
    }
}

/// A player in a game.
struct Seat<'a> {
    player: &'a Player,
    /// Counted from 1, up to the number of players.
    number: usize,
    players: usize,
    score: usize,
    notepad: &'a [Written<'a>],
}

impl<'a> Seat<'a> {
    fn all(solved: &'a SolvedGame, written: &'a [Written<'a>]) -> Vec<Self> {
        let seats = solved.results().enumerate();
        let seats = seats.map(|(seat, (player, tally))| Self {
            player,
            number: seat + 1,
            players: solved.tallies.len(),
            score: tally.score as usize,
            notepad: symptoms::notepad(written, seat),
        });
        seats.collect()
    }

    fn count(&self, kind: Kind) -> usize {
        self.notepad.iter().filter(|word| word.kind == kind).count()
    }

    fn has(&self, kind: Kind) -> bool {
        self.count(kind) > 0
    }
}

fn cut_short(&Seat { player, .. }: &Seat<'_>, row: &mut Row) {
    let longest = player.words.iter().map(|word| word.len()).max();
    let line = player.line_length();
    row.about(WHOLE_INPUT)
        .count("with a name of {} or more letters", player.name.len())
        .count("with a word of {} or more letters", longest.unwrap_or(0))
        .count("with a line of {} or more characters", line)
        .count("with {} or more words", player.words.len());
}

fn player_missing(seat: &Seat<'_>, row: &mut Row) {
    let name = &seat.player.name;
    let players = if seat.number > 1 { seat.players } else { 0 };
    row.about(LISTING).flag("without points", seat.score == 0);
    row.about(WHOLE_INPUT)
        .flag("in the first place", seat.number == 1)
        .flag("in the last place", seat.number == seat.players)
        .count("in place {} or later", seat.number)
        .count("after the first, in a game of {} or more", players)
        .count("with a name of {} or more letters", name.len())
        .flag("with `writes` in the name", name.contains("writes"));
}

fn wrong_sum(seat: &Seat<'_>, row: &mut Row) {
    let has_false_word = seat.has(Kind::False);
    row.about(POINTS)
        .flag("after the first", seat.number > 1)
        .flag("with several scoring words", seat.count(Kind::Scoring) > 1)
        .count("with {} or more points", seat.score);
    row.about(REPEAT)
        .flag("repeating a scoring word", seat.has(Kind::Repeat));
    row.about(SHARED)
        .flag("with a shared word", seat.has(Kind::Shared));
    row.about(PATH)
        .flag("with a word that is not on the board", has_false_word);
}

fn wrong_list(seat: &Seat<'_>, row: &mut Row) {
    let all_score = seat.count(Kind::Scoring) == seat.player.words.len();
    row.about(LISTING)
        .flag("without points", seat.score == 0)
        .flag("with 1 point", seat.score == 1)
        .flag("in the last place", seat.number == seat.players)
        .flag("with a word that scores nothing", !all_score);
    row.about(REPEAT)
        .flag("repeating a scoring word", seat.has(Kind::Repeat));
}

fn words_reordered(seat: &Seat<'_>, row: &mut Row) {
    row.about(LISTING)
        .flag("with several scoring words", seat.count(Kind::Scoring) > 1);
    row.about(REPEAT)
        .flag("repeating a scoring word", seat.has(Kind::Repeat));
}

fn wrong_winner(solved: &&SolvedGame, row: &mut Row) {
    let (tallies, winner) = (&solved.tallies, solved.winner);
    let scorers = tallies.iter().filter(|tally| tally.score > 0).count();
    row.about(WINNER)
        .flag("won by the first player", winner == 0)
        .flag("won by the last player", winner + 1 == tallies.len())
        .flag("not won by the first player", winner > 0)
        .flag("not won by the last player", winner + 1 < tallies.len())
        .flag("won with 1 point", tallies[winner].score == 1)
        .flag("where a loser scores too", scorers > 1);
}
