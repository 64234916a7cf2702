//! The working behind a score, and where another program's score departs from it.

use super::grid::{Axis, Grid, Place};
use super::render::{self, LAYERS};
use super::solve::Values;
use super::{BONUS, Move, NewWord, Premium, RACK, SolvedMove};
use crate::base::text::{clip, counted, push_line};
use crate::games::layout_difference;
use crate::search::explanation::{Background, Drawing};

/// A word's sum, and the premiums under it that no longer count.
fn arithmetic(solved: &SolvedMove, values: &Values, word: &NewWord) -> String {
    let (mut terms, mut factors, mut spent) = (Vec::new(), String::new(), Vec::new());
    for cell in word.run.places().map(|place| solved.play.grid.cells[place]) {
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
    let spent = match &spent[..] {
        [] => String::new(),
        [only] => format!("; {only} was used by an earlier move"),
        [others @ .., last] => format!(
            "; {} and {last} were used by earlier moves",
            others.join(", ")
        ),
    };
    let sum = terms.join(" + ");
    if factors.is_empty() {
        format!("{sum}{spent}")
    } else {
        format!("({sum}){factors}{spent}")
    }
}

/// How the answer comes about, word by word.
pub fn working(solved: &SolvedMove) -> String {
    let mut text = String::new();
    for row in solved.play.grid.rows() {
        let cells = row.iter().map(|cell| match cell.face {
            Some(face) if cell.is_new => format!("[{face}]"),
            _ => format!(" {} ", cell.after()),
        });
        push_line!(text, "{}", cells.collect::<String>().trim_end());
    }
    text += "New tiles are in brackets.\n\n";
    let values = solved.play.values();
    for word in &solved.words {
        push_line!(
            text,
            "{} {} = {}",
            word.text,
            word.score,
            arithmetic(solved, &values, word)
        );
    }
    if solved.bonus {
        push_line!(text, "Bonus {BONUS} for playing {RACK} tiles");
    }
    push_line!(text, "Total {}", solved.total);
    text
}

/// The tile set, then the three boards side by side.
pub fn sketch(play: &Move) -> String {
    let tiles: Vec<_> = play
        .tiles
        .iter()
        .map(|tile| format!("{} {}", tile.face, tile.value))
        .collect();
    let width = play.grid.width.clamp("premiums".len(), 100) + 2;
    let mut text = format!(
        "tiles: {}\n\n{:width$}{:width$}after\n",
        tiles.join(", "),
        "premiums",
        "before"
    );
    for row in play.grid.rows() {
        let [premiums, before, after] =
            LAYERS.map(|layer| row.iter().map(|&cell| layer(cell)).collect::<String>());
        push_line!(text, "{premiums:width$}{before:width$}{after}");
    }
    text
}

/// An output, read as `name number` lines.
struct Claims<'a> {
    words: Vec<(&'a str, i64)>,
    bonus: Option<i64>,
    total: Option<i64>,
}

fn claims(actual: &str) -> Option<Claims<'_>> {
    let lines = actual
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
        .map(|line| {
            let (name, number) = line.rsplit_once(' ')?;
            Some((name.trim_end(), number.parse().ok()?))
        });
    let mut words: Vec<(&str, i64)> = lines.collect::<Option<_>>()?;
    let mut take = |label: &str| {
        words
            .iter()
            .rposition(|word| word.0.eq_ignore_ascii_case(label))
            .map(|at| words.remove(at).1)
    };
    let (total, bonus) = (take("Total"), take("Bonus"));
    Some(Claims {
        words,
        bonus,
        total,
    })
}

/// The new words that `claims` lacks or scores wrongly. Those that it matches are taken out of it.
fn disputes<'a>(
    solved: &'a SolvedMove,
    claims: &mut Claims<'_>,
) -> Vec<(&'a NewWord, Option<i64>)> {
    let claimed = solved.words.iter().map(|word| {
        let at = claims.words.iter().position(|claim| claim.0 == word.text);
        (word, at.map(|at| claims.words.remove(at).1))
    });
    claimed
        .filter(|(word, score)| *score != Some(word.score))
        .collect()
}

/// What `actual` gets wrong, in the puzzle's own terms.
pub fn differences(solved: &SolvedMove, actual: &str) -> Vec<String> {
    let Some(mut claims) = claims(actual) else {
        return vec![
            "the output is not in the statement's format: each line is a word and a number"
                .to_owned(),
        ];
    };
    let values = solved.play.values();
    let mut found = Vec::new();
    for (word, claimed) in disputes(solved, &mut claims) {
        let working = arithmetic(solved, &values, word);
        found.push(match claimed {
            Some(score) => format!(
                "{} scores {}, not {score}: {working}",
                word.text, word.score
            ),
            None => format!(
                "{} is missing; it scores {}: {working}",
                word.text, word.score
            ),
        });
    }
    for (word, _) in &claims.words {
        let is_new = solved.words.iter().any(|new| new.text == *word);
        found.push(format!(
            "{} is {}",
            clip(word, 40),
            if is_new {
                "listed too often"
            } else {
                "not a new word"
            }
        ));
    }
    let played = counted(
        solved.play.grid.places(|cell| cell.is_new).count(),
        "new tile",
    );
    match (solved.bonus, claims.bonus) {
        (true, None) => found.push(format!("the bonus for {played} is missing")),
        (true, Some(bonus)) if bonus != BONUS => {
            found.push(format!("the bonus is {BONUS}, not {bonus}"))
        }
        (false, Some(_)) => found.push(format!("there is no bonus line for {played}")),
        _ => {}
    }
    match claims.total {
        None => found.push("the total is missing".to_owned()),
        Some(total) if total != solved.total => {
            found.push(format!("the total is {}, not {total}", solved.total))
        }
        Some(_) => {}
    }
    if found.is_empty() {
        found.push(layout_difference(&render::output(solved), actual));
    }
    found
}

/// How a premium's cell is drawn.
fn background(premium: Premium) -> Option<Background> {
    let (label, colour) = match premium {
        Premium::None => return None,
        Premium::DoubleLetter => ("2L", "#c4e4f7"),
        Premium::TripleLetter => ("3L", "#7fb7ee"),
        Premium::DoubleWord => ("2W", "#f8c9d4"),
        Premium::TripleWord => ("3W", "#f08c83"),
    };
    Some(Background {
        key: premium.symbol(),
        label,
        colour,
    })
}

/// Where `word` stands on the board: as a whole line of tiles if it does, or else as a part of one.
fn locate(grid: &Grid, word: &str) -> Option<Vec<Place>> {
    let letters: Vec<_> = word.chars().map(Some).collect();
    let mut in_part = None;
    for start in grid.places(|cell| cell.face.is_some() && Some(&cell.face) == letters.first()) {
        for axis in Axis::BOTH {
            let line = std::iter::successors(Some(start), |&place| grid.next(place, axis));
            let path: Vec<_> = line.take(letters.len()).collect();
            if path
                .iter()
                .map(|&place| &grid.cells[place].face)
                .eq(&letters)
            {
                if grid.run(start, axis).len == path.len() {
                    return Some(path);
                }
                in_part.get_or_insert(path);
            }
        }
    }
    in_part
}

/// The board, with the new tiles and the first word that `actual` gets wrong.
pub fn drawing(solved: &SolvedMove, actual: &str) -> Drawing {
    let grid = &solved.play.grid;
    let mut drawing = Drawing {
        width: grid.width,
        faces: grid
            .cells
            .iter()
            .map(|cell| cell.face.unwrap_or(' '))
            .collect(),
        framed: grid.places(|cell| cell.is_new).collect(),
        ..Drawing::default()
    };
    if let Some(mut claims) = claims(actual) {
        let disputed = disputes(solved, &mut claims).first().map(|(word, _)| *word);
        let marked = match disputed {
            Some(word) => Some((word.text.as_str(), word.run.places().collect())),
            None => (claims.words.iter()).find_map(|&(word, _)| Some((word, locate(grid, word)?))),
        };
        if let Some((word, path)) = marked {
            drawing.path = path;
            drawing.caption = format!("The line runs through {}. ", clip(word, 40));
        }
    }
    drawing.caption += "New tiles have a frame.";

    let is_on_board = |premium: &Premium| grid.cells.iter().any(|cell| cell.premium == *premium);
    drawing.backgrounds = Premium::SPECIAL
        .into_iter()
        .filter(is_on_board)
        .filter_map(background)
        .collect();
    if !drawing.backgrounds.is_empty() {
        drawing.background_keys = grid
            .cells
            .iter()
            .map(|cell| cell.premium.symbol())
            .collect();
        drawing.caption += " 2L and 3L multiply a tile; 2W and 3W a word.";
    }
    drawing
}
