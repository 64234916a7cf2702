//! Text to a move.

use super::solve::{Illegal, solve};
use super::{Cell, Grid, Move, Premium, RACK, SolvedMove, Tile};
use crate::text::{Diagnostic, Lines, Token, counted};
use rustc_hash::FxHashSet;

/// Whether `text` has the shape of a Scrabble input, valid or not.
pub fn resembles(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_tile = |line: &str| matches!(line.split_whitespace().collect::<Vec<_>>()[..], [face, _] if face.chars().count() == 1);
    lines
        .next()
        .is_some_and(|count| count.parse::<usize>().is_ok())
        && lines.next().is_some_and(is_tile)
        && lines.any(|line| {
            line.chars()
                .all(|c| c.is_whitespace() || Premium::from_symbol(c).is_some())
        })
}

/// Parses and solves an input.
pub fn load(text: &str) -> Result<SolvedMove, Diagnostic> {
    let mut lines = Lines::new(text)?;
    let tiles = tile_set(&mut lines)?;
    let (width, height) = size(&mut lines)?;
    let mut cells = Vec::with_capacity(width.saturating_mul(height).min(text.len() / 3));

    read_board(
        &mut lines,
        (width, height),
        "the board of premiums",
        |_, symbol| {
            let premium = Premium::from_symbol(symbol).ok_or_else(|| {
                (
                    "unknown-premium",
                    format!("`{symbol}` is not a premium"),
                    "use l, L, w, W, or . for a plain cell".to_owned(),
                )
            })?;
            cells.push(Cell {
                premium,
                ..Cell::default()
            });
            Ok(())
        },
    )?;
    read_board(
        &mut lines,
        (width, height),
        "the board before the move",
        |place, face| {
            cells[place].face = tiles.lookup(face)?;
            Ok(())
        },
    )?;
    let rows = read_board(
        &mut lines,
        (width, height),
        "the board after the move",
        |place, face| {
            let cell = &mut cells[place];
            match cell.face {
                Some(old) if old != face => {
                    let change = if face == '.' { "removed" } else { "changed" };
                    return Err((
                        "old-tile-changed",
                        format!("the old tile `{old}` is {change}"),
                        format!("write `{old}` here"),
                    ));
                }
                Some(_) => {}
                None => {
                    cell.face = tiles.lookup(face)?;
                    cell.is_new = cell.face.is_some();
                }
            }
            Ok(())
        },
    )?;
    if let Some(extra) = lines.next() {
        return Err(extra.refuse(
            "extra-line",
            "the input goes on after the third board",
            "remove this line, or correct the height",
        ));
    }

    solve(Move {
        tiles: tiles.list,
        grid: Grid { width, cells },
    })
    .map_err(|(illegal, place)| {
        let row = rows[place / width];
        let (code, message, help) = words_for(illegal);
        row.cells()
            .nth(place % width)
            .map_or(row, |cell| cell.1)
            .refuse(code, message, help)
    })
}

fn words_for(illegal: Illegal) -> (&'static str, String, &'static str) {
    let (code, message, help) = match illegal {
        Illegal::NoNewTile => (
            "no-new-tile",
            "this board is the same as the one before the move",
            "add the tiles that are played",
        ),
        Illegal::TooManyTiles => {
            return (
                "too-many-tiles",
                format!("a move places at most {RACK} tiles"),
                "put earlier moves on the second board too",
            );
        }
        Illegal::NotInLine => (
            "not-in-line",
            "this new tile is out of line with the others",
            "play all new tiles in one row or one column",
        ),
        Illegal::Gap => (
            "gap",
            "this cell leaves a gap between the new tiles",
            "fill it, or play only one side of it",
        ),
        Illegal::NoWord => (
            "no-word",
            "this tile forms no word",
            "play it beside another tile",
        ),
        Illegal::Overflow => (
            "overflow",
            "the score of this word does not fit in 64 bits",
            "give the tiles smaller values",
        ),
    };
    (code, message.to_owned(), help)
}

/// The code, cause and fix of a fault in one cell.
type CellFault = (&'static str, String, String);

struct TileSet {
    list: Vec<Tile>,
    faces: FxHashSet<char>,
}

impl TileSet {
    #[inline]
    fn lookup(&self, face: char) -> Result<Option<char>, CellFault> {
        match face {
            '.' => Ok(None),
            _ if self.faces.contains(&face) => Ok(Some(face)),
            _ => Err(self.unknown(face)),
        }
    }

    #[cold]
    fn unknown(&self, face: char) -> CellFault {
        let help = match face
            .to_uppercase()
            .chain(face.to_lowercase())
            .find(|other| self.faces.contains(other))
        {
            Some(other) => format!(
                "tiles are case-sensitive: write `{other}`, or add `{face}` to the tile set"
            ),
            None => "add it to the tile set, or write . for an empty cell".to_owned(),
        };
        (
            "unknown-tile",
            format!("`{face}` is not in the tile set"),
            help,
        )
    }
}

fn pair(line: Token<'_>) -> Option<(Token<'_>, Token<'_>)> {
    let mut words = line.words();
    words
        .next()
        .zip(words.next())
        .filter(|_| words.next().is_none())
}

fn tile_set(lines: &mut Lines<'_>) -> Result<TileSet, Diagnostic> {
    let count: usize = lines
        .require("the number of tiles")?
        .number("the number of tiles")?;
    let room = count.min(64);
    let mut tiles = TileSet {
        list: Vec::with_capacity(room),
        faces: FxHashSet::with_capacity_and_hasher(room, Default::default()),
    };
    for _ in 0..count {
        let line = lines.require("a tile and its value")?;
        let malformed = || {
            let help = format!(
                "write it as `A 1`; if the tile set ends before here, it has fewer than {}",
                counted(count, "tile")
            );
            line.refuse("tile", "expected one character and its value", help)
        };
        let (name, value) = pair(line).ok_or_else(malformed)?;
        let face: char = name.text.parse().map_err(|_| malformed())?;
        if face == '.' {
            return Err(name.refuse(
                "dot-tile",
                "`.` marks an empty cell, so it cannot be a tile",
                "use another character",
            ));
        }
        if !tiles.faces.insert(face) {
            return Err(name.refuse(
                "duplicate-tile",
                format!("the tile `{face}` is defined twice"),
                "keep one of its lines",
            ));
        }
        tiles.list.push(Tile {
            face,
            value: value.number("the tile's value")?,
        });
    }
    Ok(tiles)
}

fn size(lines: &mut Lines<'_>) -> Result<(usize, usize), Diagnostic> {
    let line = lines.require("the board's width and height")?;
    let refuse = || {
        let help = "write two numbers above 0, such as `15 15`, and check the number of tiles on the first line";
        line.refuse("board-size", "expected the board's width and height", help)
    };
    let side = |token: Token<'_>| token.text.parse().ok().filter(|&side| side > 0);
    pair(line)
        .and_then(|(width, height)| side(width).zip(side(height)))
        .ok_or_else(refuse)
}

/// Passes each cell of one board to `visit`, and returns the board's lines.
fn read_board<'a>(
    lines: &mut Lines<'a>,
    (width, height): (usize, usize),
    name: &str,
    mut visit: impl FnMut(usize, char) -> Result<(), CellFault>,
) -> Result<Vec<Token<'a>>, Diagnostic> {
    let mut rows = Vec::with_capacity(height.min(64));
    for row in 0..height {
        let line = match lines.next() {
            Some(line) => line,
            None => lines.require(&format!("row {} of {name}", row + 1))?,
        };
        let symbols = || line.text.chars().filter(|symbol| !symbol.is_whitespace());
        let found = symbols().count();
        if found != width {
            let message = format!(
                "this row of {name} has {}, not {width}",
                counted(found, "cell")
            );
            return Err(line.refuse(
                "row-width",
                message,
                "give every row the stated width, with . for an empty cell",
            ));
        }
        for (column, symbol) in symbols().enumerate() {
            visit(row * width + column, symbol).map_err(|(code, message, help)| {
                line.cells()
                    .nth(column)
                    .map_or(line, |cell| cell.1)
                    .refuse(code, message, help)
            })?;
        }
        rows.push(line);
    }
    Ok(rows)
}
