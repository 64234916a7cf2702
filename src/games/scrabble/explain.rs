//! The working behind a score, and where another program's score departs from it.

use super::grid::{Axis, Grid, Place};
use super::render::{self, LAYERS};
use super::solve::Values;
use super::{BONUS, Move, NewWord, Premium, RACK, SolvedMove, Tile};
use crate::base::text::{clip, counted, push_line};
use crate::games::{Explain, layout_difference};
use crate::search::{Background, Drawing};
use itertools::Itertools;

const NOT_THE_FORMAT: &str =
    "the output is not in the statement's format: each line is a word and a number";

/// How each premium's cell is drawn: its label and its colour.
const BACKGROUNDS: [(Premium, &str, &str); 4] = [
    (Premium::DoubleLetter, "2L", "#c4e4f7"),
    (Premium::TripleLetter, "3L", "#7fb7ee"),
    (Premium::DoubleWord, "2W", "#f8c9d4"),
    (Premium::TripleWord, "3W", "#f08c83"),
];

impl Explain for SolvedMove {
    fn working(&self) -> String {
        let (grid, values, mut text) = (&self.play.grid, self.play.values(), String::new());
        for row in grid.rows() {
            let cells = row.iter().map(|cell| match cell.face {
                Some(face) if cell.is_new => format!("[{face}]"),
                _ => format!(" {} ", cell.after()),
            });
            push_line!(text, "{}", cells.collect::<String>().trim_end());
        }
        text += "New tiles are in brackets.\n\n";
        for word in &self.words {
            let sum = arithmetic(grid, &values, word);
            push_line!(text, "{} {} = {sum}", word.text, word.score);
        }
        if self.bonus {
            push_line!(text, "Bonus {BONUS} for playing {RACK} tiles");
        }
        push_line!(text, "Total {}", self.total);
        text
    }

    /// The tile set, then the three boards side by side.
    fn sketch(&self) -> String {
        let Move { tiles, grid } = &self.play;
        let shown = |Tile { face, value }: &Tile| format!("{face} {value}");
        let mut text = format!("tiles: {}\n\n", tiles.iter().map(shown).join(", "));
        let width = grid.width.clamp("premiums".len(), 100) + 2;
        push_line!(text, "{:width$}{:width$}after", "premiums", "before");
        for row in grid.rows() {
            let [premiums, before, after] =
                LAYERS.map(|layer| row.iter().map(|&cell| layer(cell)).collect::<String>());
            push_line!(text, "{premiums:width$}{before:width$}{after}");
        }
        text
    }

    fn differences(&self, actual: &str) -> Vec<String> {
        let Some(claims) = Claims::read(self, actual) else {
            return vec![NOT_THE_FORMAT.to_owned()];
        };
        let (grid, values, mut found) = (&self.play.grid, self.play.values(), Vec::new());
        for (word @ NewWord { text, score, .. }, claimed) in claims.wrong {
            let sum = arithmetic(grid, &values, word);
            found.push(match claimed {
                Some(claimed) => format!("{text} scores {score}, not {claimed}: {sum}"),
                None => format!("{text} is missing; it scores {score}: {sum}"),
            });
        }
        for (word, _) in claims.extra {
            found.push(match self.words.iter().any(|new| new.text == word) {
                true => format!("{} is listed too often", clip(word, 40)),
                false => format!("{} is not a new word", clip(word, 40)),
            });
        }
        let played = counted(grid.played().count(), "new tile");
        match (self.bonus, claims.bonus) {
            (true, Some(BONUS)) | (false, None) => {}
            (true, Some(bonus)) => found.push(format!("the bonus is {BONUS}, not {bonus}")),
            (true, None) => found.push(format!("the bonus for {played} is missing")),
            (false, Some(_)) => found.push(format!("there is no bonus line for {played}")),
        }
        match claims.total {
            Some(total) if total == self.total => {}
            Some(total) => found.push(format!("the total is {}, not {total}", self.total)),
            None => found.push("the total is missing".to_owned()),
        }
        if found.is_empty() {
            found.push(layout_difference(&render::output(self), actual));
        }
        found
    }

    /// The board, with the new tiles and the first word that `actual` gets wrong.
    fn drawing(&self, actual: &str) -> Drawing {
        let (grid, cells) = (&self.play.grid, &self.play.grid.cells);
        let mut drawing = Drawing {
            width: grid.width,
            faces: cells.iter().map(|cell| cell.face.unwrap_or(' ')).collect(),
            framed: grid.played().collect(),
            ..Drawing::default()
        };
        let marked = Claims::read(self, actual).and_then(|claims| match claims.wrong.first() {
            Some(&(word, _)) => Some((word.text.as_str(), word.run.places().collect())),
            None => (claims.extra.iter()).find_map(|&(word, _)| Some((word, locate(grid, word)?))),
        });
        if let Some((word, path)) = marked {
            drawing.path = path;
            drawing.caption = format!("The line runs through {}. ", clip(word, 40));
        }
        drawing.caption += "New tiles have a frame.";

        for (premium, label, colour) in BACKGROUNDS {
            if cells.iter().any(|cell| cell.premium == premium) {
                let key = premium.symbol();
                drawing.backgrounds.push(Background { key, label, colour });
            }
        }
        if !drawing.backgrounds.is_empty() {
            drawing.background_keys = cells.iter().map(|cell| cell.premium.symbol()).collect();
            drawing.caption += " 2L and 3L multiply a tile; 2W and 3W a word.";
        }
        drawing
    }
}

/// A word's sum, and the premiums under it that no longer count.
fn arithmetic(grid: &Grid, values: &Values, word: &NewWord) -> String {
    let (mut terms, mut factors, mut spent) = (Vec::new(), String::new(), Vec::new());
    for cell in word.run.places().map(|place| grid.cells[place]) {
        let (face, premium) = (cell.after(), cell.earned());
        terms.push(match premium.letter_factor() {
            1 => format!("{face} {}", values[&face]),
            factor => format!("{face} {}×{factor}", values[&face]),
        });
        if premium.word_factor() > 1 {
            factors += &format!(" × {}", premium.word_factor());
        }
        if premium != cell.premium {
            spent.push(format!("the {} under {face}", cell.premium.symbol()));
        }
    }
    let sum = match factors.is_empty() {
        true => terms.join(" + "),
        false => format!("({}){factors}", terms.join(" + ")),
    };
    match &spent[..] {
        [] => sum,
        [only] => format!("{sum}; {only} was used by an earlier move"),
        [others @ .., last] => {
            let others = others.join(", ");
            format!("{sum}; {others} and {last} were used by earlier moves")
        }
    }
}

/// An output of `name number` lines, held against the move.
struct Claims<'a> {
    /// The new words that it lacks, or gives a wrong score.
    wrong: Vec<(&'a NewWord, Option<i64>)>,
    /// The lines that no new word accounts for.
    extra: Vec<(&'a str, i64)>,
    bonus: Option<i64>,
    total: Option<i64>,
}

impl<'a> Claims<'a> {
    /// `None` if a line has another form.
    fn read(solved: &'a SolvedMove, actual: &'a str) -> Option<Self> {
        let mut lines: Vec<(&str, i64)> = Vec::new();
        for line in actual.lines().filter(|line| !line.trim().is_empty()) {
            let (name, number) = line.trim().rsplit_once(' ')?;
            lines.push((name.trim_end(), number.parse().ok()?));
        }
        let [total, bonus] = ["Total", "Bonus"].map(|label| {
            let at = (lines.iter()).rposition(|line| line.0.eq_ignore_ascii_case(label))?;
            Some(lines.remove(at).1)
        });
        let mut wrong = Vec::new();
        for word in &solved.words {
            let at = lines.iter().position(|line| line.0 == word.text);
            let score = at.map(|at| lines.remove(at).1);
            if score != Some(word.score) {
                wrong.push((word, score));
            }
        }
        Some(Self {
            wrong,
            extra: lines,
            bonus,
            total,
        })
    }
}

/// Where `word` stands on the board: as a whole line of tiles if it does, or else as a part of one.
fn locate(grid: &Grid, word: &str) -> Option<Vec<Place>> {
    let letters: Vec<_> = word.chars().map(Some).collect();
    let mut in_part = None;
    let starts = grid.places(|cell| Some(&cell.face) == letters.first());
    for (start, axis) in starts.cartesian_product(Axis::BOTH) {
        let line = std::iter::successors(Some(start), |&place| grid.next(place, axis));
        let path: Vec<_> = line.take(letters.len()).collect();
        if path.iter().map(|&at| &grid.cells[at].face).eq(&letters) {
            if grid.run(start, axis).len == path.len() {
                return Some(path);
            }
            in_part.get_or_insert(path);
        }
    }
    in_part
}
