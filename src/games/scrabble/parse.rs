//! Text to a move.

use super::solve::{Illegal, solve};
use super::{Cell, Grid, Move, Place, Premium, SolvedMove, Tile};
use crate::base::text::{Diagnostic, Lines, Token, counted};
use itertools::Itertools;
use rustc_hash::FxHashSet;

/// Whether `text` has the shape of a Scrabble input, valid or not.
pub fn resembles(text: &str) -> bool {
    let is_count = |line: &str| line.parse::<usize>().is_ok();
    let is_tile = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        words.len() == 2 && words[0].chars().count() == 1
    };
    let is_premium = |c: char| c.is_whitespace() || Premium::from_symbol(c).is_some();
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.next().is_some_and(is_count)
        && lines.next().is_some_and(is_tile)
        && lines.any(|line| line.chars().all(is_premium))
}

/// Parses and solves an input.
pub fn load(text: &str) -> Result<SolvedMove, Diagnostic> {
    let mut lines = Lines::new(text)?;
    let (tiles, faces) = tile_set(&mut lines)?;
    let size @ (width, height) = size(&mut lines)?;
    // The stated size may be far more than the text holds.
    let mut cells = Vec::with_capacity(width.saturating_mul(height).min(text.len() / 3));

    read_board(&mut lines, size, "the board of premiums", |symbol| {
        cells.push(symbol.empty_cell()?);
        Ok(())
    })?;
    read_board(&mut lines, size, "the board before the move", |symbol| {
        cells[symbol.place].face = symbol.face(&faces)?;
        Ok(())
    })?;
    let rows = read_board(&mut lines, size, "the board after the move", |symbol| {
        symbol.play_on(&mut cells[symbol.place], &faces)
    })?;
    if let Some(extra) = lines.next() {
        let help = "remove this line, or correct the height";
        return Err(extra.refuse(
            "extra-line",
            "the input goes on after the third board",
            help,
        ));
    }

    let grid = Grid { width, cells };
    solve(Move { tiles, grid }).map_err(|(reason, place)| {
        let (code, help) = match reason {
            Illegal::NoNewTile => ("no-new-tile", "add the tiles that are played"),
            Illegal::TooManyTiles => (
                "too-many-tiles",
                "put earlier moves on the second board too",
            ),
            Illegal::NotInLine => ("not-in-line", "play all new tiles in one row or one column"),
            Illegal::Gap => ("gap", "fill it, or play only one side of it"),
            Illegal::NoWord => ("no-word", "play it beside another tile"),
            Illegal::Overflow => ("overflow", "give the tiles smaller values"),
        };
        cell_of(rows[place / width], place % width).refuse(code, reason.to_string(), help)
    })
}

fn tile_set(lines: &mut Lines<'_>) -> Result<(Vec<Tile>, FxHashSet<char>), Diagnostic> {
    let what = "the number of tiles";
    let count: usize = lines.require(what)?.number(what)?;
    let mut tiles = Vec::with_capacity(count.min(64));
    let mut faces = FxHashSet::with_capacity_and_hasher(count.min(64), Default::default());
    for _ in 0..count {
        let line = lines.require("a tile and its value")?;
        let malformed = || {
            let help = format!(
                "write it as `A 1`; if the tile set ends before here, it has fewer than {}",
                counted(count, "tile")
            );
            line.refuse("tile", "expected one character and its value", help)
        };
        let (name, value) = line.words().collect_tuple().ok_or_else(malformed)?;
        let face: char = name.text.parse().map_err(|_| malformed())?;
        if face == '.' {
            let message = "`.` marks an empty cell, so it cannot be a tile";
            return Err(name.refuse("dot-tile", message, "use another character"));
        }
        if !faces.insert(face) {
            let message = format!("the tile `{face}` is defined twice");
            return Err(name.refuse("duplicate-tile", message, "keep one of its lines"));
        }
        let value = value.number("the tile's value")?;
        tiles.push(Tile { face, value });
    }
    Ok((tiles, faces))
}

/// The width and the height.
fn size(lines: &mut Lines<'_>) -> Result<(usize, usize), Diagnostic> {
    let line = lines.require("the board's width and height")?;
    let side = |token: Token<'_>| token.text.parse().ok().filter(|&side| side > 0);
    if let Some((Some(width), Some(height))) = line.words().map(side).collect_tuple() {
        return Ok((width, height));
    }
    let help = "write two numbers above 0, such as `15 15`, \
                and check the number of tiles on the first line";
    Err(line.refuse("board-size", "expected the board's width and height", help))
}

/// Passes each cell of one board to `visit`, and returns the board's lines.
fn read_board<'a>(
    lines: &mut Lines<'a>,
    (width, height): (usize, usize),
    name: &str,
    mut visit: impl FnMut(Symbol<'_>) -> Result<(), Diagnostic>,
) -> Result<Vec<Token<'a>>, Diagnostic> {
    let mut rows = Vec::with_capacity(height.min(64));
    let mut symbols = Vec::with_capacity(width.min(64));
    for row in 0..height {
        let line = match lines.next() {
            Some(line) => line,
            None => lines.require(&format!("row {} of {name}", row + 1))?,
        };
        symbols.clear();
        // Decoding and testing each character is much of the time that a large batch takes.
        if line.text.bytes().all(|byte| byte.is_ascii_graphic()) {
            symbols.extend(line.text.bytes().map(char::from));
        } else {
            symbols.extend(line.text.chars().filter(|symbol| !symbol.is_whitespace()));
        }
        if symbols.len() != width {
            let found = counted(symbols.len(), "cell");
            let message = format!("this row of {name} has {found}, not {width}");
            let help = "give every row the stated width, with . for an empty cell";
            return Err(line.refuse("row-width", message, help));
        }
        for (column, &text) in symbols.iter().enumerate() {
            visit(Symbol {
                text,
                line: &line,
                column,
                place: row * width + column,
            })?;
        }
        rows.push(line);
    }
    Ok(rows)
}

fn cell_of(line: Token<'_>, column: usize) -> Token<'_> {
    line.cells().nth(column).map_or(line, |(_, cell)| cell)
}

/// One character of a board.
#[derive(Clone, Copy)]
struct Symbol<'a> {
    text: char,
    line: &'a Token<'a>,
    column: usize,
    place: Place,
}

impl Symbol<'_> {
    /// What it stands for on the board of premiums.
    #[inline]
    fn empty_cell(self) -> Result<Cell, Diagnostic> {
        let premium = Premium::from_symbol(self.text).ok_or_else(|| {
            let message = format!("`{}` is not a premium", self.text);
            let help = "use l, L, w, W, or . for a plain cell";
            cell_of(*self.line, self.column).refuse("unknown-premium", message, help)
        })?;
        let empty = Cell::default();
        Ok(Cell { premium, ..empty })
    }

    /// What it stands for on a board of tiles.
    #[inline]
    fn face(self, faces: &FxHashSet<char>) -> Result<Option<char>, Diagnostic> {
        match self.text {
            '.' => Ok(None),
            face if faces.contains(&face) => Ok(Some(face)),
            _ => Err(self.unknown(faces)),
        }
    }

    /// Brings a cell up to date with its character on the board after the move.
    #[inline]
    fn play_on(self, cell: &mut Cell, faces: &FxHashSet<char>) -> Result<(), Diagnostic> {
        match cell.face {
            None => {
                cell.face = self.face(faces)?;
                cell.is_new = cell.face.is_some();
                Ok(())
            }
            Some(old) if old == self.text => Ok(()),
            Some(old) => Err(self.changed(old)),
        }
    }

    #[cold]
    fn unknown(self, faces: &FxHashSet<char>) -> Diagnostic {
        let face = self.text;
        let mut other_cases = face.to_uppercase().chain(face.to_lowercase());
        let help = match other_cases.find(|other| faces.contains(other)) {
            Some(other) => format!(
                "tiles are case-sensitive: write `{other}`, or add `{face}` to the tile set"
            ),
            None => "add it to the tile set, or write . for an empty cell".to_owned(),
        };
        let message = format!("`{face}` is not in the tile set");
        cell_of(*self.line, self.column).refuse("unknown-tile", message, help)
    }

    #[cold]
    fn changed(self, old: char) -> Diagnostic {
        let message = match self.text {
            '.' => format!("the old tile `{old}` is removed"),
            _ => format!("the old tile `{old}` is changed"),
        };
        let help = format!("write `{old}` here");
        cell_of(*self.line, self.column).refuse("old-tile-changed", message, help)
    }
}
