//! Text to a move.

use super::solve::{Illegal, IllegalMove, solve};
use super::{Cell, Grid, Move, Premium, RACK, SolvedMove, Tile};
use crate::base::text::{Diagnostic, Lines, Token, counted};
use rustc_hash::FxHashSet;

/// Whether `text` has the shape of a Scrabble input, valid or not.
pub fn resembles(text: &str) -> bool {
    let is_count = |line: &str| line.parse::<usize>().is_ok();
    let is_tile = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        words.len() == 2 && words[0].chars().count() == 1
    };
    let is_premium_row = |line: &str| {
        line.chars()
            .all(|c| c.is_whitespace() || Premium::from_symbol(c).is_some())
    };
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.next().is_some_and(is_count)
        && lines.next().is_some_and(is_tile)
        && lines.any(is_premium_row)
}

/// Parses and solves an input.
pub fn load(text: &str) -> Result<SolvedMove, Diagnostic> {
    let mut lines = Lines::new(text)?;
    let tiles = tile_set(&mut lines)?;
    let size = size(&mut lines)?;
    // The stated size may be far more than the text holds.
    let room = size.width.saturating_mul(size.height).min(text.len() / 3);
    let mut cells = Vec::with_capacity(room);

    read_board(&mut lines, size, "the board of premiums", |_, symbol| {
        cells.push(empty_cell(symbol)?);
        Ok(())
    })?;
    read_board(
        &mut lines,
        size,
        "the board before the move",
        |place, face| {
            cells[place].face = tiles.lookup(face)?;
            Ok(())
        },
    )?;
    let rows = read_board(
        &mut lines,
        size,
        "the board after the move",
        |place, face| play_on(&mut cells[place], face, &tiles),
    )?;
    if let Some(extra) = lines.next() {
        return Err(extra.refuse(
            "extra-line",
            "the input goes on after the third board",
            "remove this line, or correct the height",
        ));
    }

    let width = size.width;
    let play = Move {
        tiles: tiles.list,
        grid: Grid { width, cells },
    };
    solve(play).map_err(|IllegalMove { reason, place }| {
        CellFault::from(reason).at(rows[place / width], place % width)
    })
}

/// The cell that a character of the board of premiums stands for.
fn empty_cell(symbol: char) -> Result<Cell, CellFault> {
    match Premium::from_symbol(symbol) {
        Some(premium) => Ok(Cell {
            premium,
            ..Cell::default()
        }),
        None => Err(CellFault::new(
            "unknown-premium",
            format!("`{symbol}` is not a premium"),
            "use l, L, w, W, or . for a plain cell",
        )),
    }
}

/// Brings a cell up to date with its character on the board after the move.
fn play_on(cell: &mut Cell, face: char, tiles: &TileSet) -> Result<(), CellFault> {
    let Some(old) = cell.face else {
        cell.face = tiles.lookup(face)?;
        cell.is_new = cell.face.is_some();
        return Ok(());
    };
    if old == face {
        return Ok(());
    }
    let change = if face == '.' { "removed" } else { "changed" };
    Err(CellFault::new(
        "old-tile-changed",
        format!("the old tile `{old}` is {change}"),
        format!("write `{old}` here"),
    ))
}

/// What is wrong with one cell, before it is known where the cell stands in the text.
struct CellFault {
    code: &'static str,
    message: String,
    help: String,
}

impl CellFault {
    fn new(code: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            help: help.into(),
        }
    }

    fn at(self, row: Token<'_>, column: usize) -> Diagnostic {
        let cell = row.cells().nth(column).map_or(row, |(_, cell)| cell);
        cell.refuse(self.code, self.message, self.help)
    }
}

impl From<Illegal> for CellFault {
    fn from(reason: Illegal) -> Self {
        match reason {
            Illegal::NoNewTile => Self::new(
                "no-new-tile",
                "this board is the same as the one before the move",
                "add the tiles that are played",
            ),
            Illegal::TooManyTiles => Self::new(
                "too-many-tiles",
                format!("a move places at most {RACK} tiles"),
                "put earlier moves on the second board too",
            ),
            Illegal::NotInLine => Self::new(
                "not-in-line",
                "this new tile is out of line with the others",
                "play all new tiles in one row or one column",
            ),
            Illegal::Gap => Self::new(
                "gap",
                "this cell leaves a gap between the new tiles",
                "fill it, or play only one side of it",
            ),
            Illegal::NoWord => Self::new(
                "no-word",
                "this tile forms no word",
                "play it beside another tile",
            ),
            Illegal::Overflow => Self::new(
                "overflow",
                "the score of this word does not fit in 64 bits",
                "give the tiles smaller values",
            ),
        }
    }
}

#[derive(Clone, Copy)]
struct BoardSize {
    width: usize,
    height: usize,
}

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
        CellFault::new(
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

fn size(lines: &mut Lines<'_>) -> Result<BoardSize, Diagnostic> {
    let line = lines.require("the board's width and height")?;
    let side = |token: Token<'_>| token.text.parse().ok().filter(|&side| side > 0);
    if let Some((width, height)) = pair(line)
        && let (Some(width), Some(height)) = (side(width), side(height))
    {
        return Ok(BoardSize { width, height });
    }
    Err(line.refuse(
        "board-size",
        "expected the board's width and height",
        "write two numbers above 0, such as `15 15`, \
         and check the number of tiles on the first line",
    ))
}

/// Passes each cell of one board to `visit`, and returns the board's lines.
fn read_board<'a>(
    lines: &mut Lines<'a>,
    BoardSize { width, height }: BoardSize,
    name: &str,
    mut visit: impl FnMut(usize, char) -> Result<(), CellFault>,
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
        let found = symbols.len();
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
        for (column, &symbol) in symbols.iter().enumerate() {
            visit(row * width + column, symbol).map_err(|fault| fault.at(line, column))?;
        }
        rows.push(line);
    }
    Ok(rows)
}
