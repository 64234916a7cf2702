//! A board as SVG. Cells that look alike share one path, which keeps a page of many boards small.

use crate::base::text::printable_line;
use crate::search::Drawing;
use askama::Template;
use std::collections::BTreeMap;

/// The side of a cell, in the picture's units.
const SIDE: usize = 40;
const MAX_CELLS: usize = 900;
/// On the page, in pixels.
const MAX_HEIGHT: usize = 480;

/// A board that is ready to be drawn.
#[derive(Default, Template)]
#[template(path = "board.html")]
pub struct Board<'a> {
    caption: &'a str,
    width: usize,
    height: usize,
    /// In pixels.
    max_width: usize,
    /// The outlines of the plain cells, of the pieces, and of the pieces that stand out.
    cells: String,
    pieces: String,
    framed: String,
    /// By colour.
    backgrounds: BTreeMap<&'static str, String>,
    /// The corners of the line.
    line: String,
    labels: Vec<Label>,
}

struct Label {
    x: usize,
    y: usize,
    /// The CSS class.
    kind: &'static str,
    text: String,
}

impl<'a> Board<'a> {
    /// There is none for a board that is too large to read.
    pub fn new(drawing: &'a Drawing) -> Option<Self> {
        let faces: Vec<_> = drawing.faces.chars().collect();
        let rows = faces.len().checked_div(drawing.width)?;
        if rows == 0 || faces.len() > MAX_CELLS {
            return None;
        }
        let (width, height) = (drawing.width * SIDE, rows * SIDE);
        let centres = drawing.path.iter().map(|&cell| corner(drawing, cell));
        let centres = centres.map(|(x, y)| format!("{},{} ", x + SIDE / 2, y + SIDE / 2));
        let mut board = Self {
            caption: &drawing.caption,
            width,
            height,
            max_width: (width * 3 / 2).min(MAX_HEIGHT * width / height),
            line: centres.collect(),
            ..Self::default()
        };
        let mut keys = drawing.background_keys.chars();
        for (cell, face) in faces.into_iter().enumerate() {
            board.add_cell(drawing, cell, face, keys.next());
        }
        Some(board)
    }

    fn add_cell(&mut self, drawing: &Drawing, cell: usize, face: char, key: Option<char>) {
        let (x, y) = corner(drawing, cell);
        let square = |inset: usize| {
            let side = SIDE - 2 * inset;
            format!("M{} {}h{side}v{side}h-{side}z", x + inset, y + inset)
        };
        let mut label = |across: usize, down: usize, kind, text: &str| {
            let (x, y, text) = (x + across, y + down, printable_line(text).into_owned());
            self.labels.push(Label { x, y, kind, text });
        };
        let background = drawing.backgrounds.iter().find(|one| Some(one.key) == key);
        match background {
            Some(own) => *self.backgrounds.entry(own.colour).or_default() += &square(1),
            None => self.cells += &square(1),
        }
        let pieces = match drawing.framed.contains(&cell) {
            true => &mut self.framed,
            false => &mut self.pieces,
        };
        match (face, background) {
            (' ', None) => {}
            (' ', Some(background)) => label(20, 24, "premium", background.label),
            (_, None) => {
                *pieces += &square(3);
                label(20, 27, "face", &face.to_string());
            }
            (_, Some(background)) => {
                *pieces += &square(5);
                label(20, 33, "small", background.label);
                label(20, 22, "face", &face.to_string());
            }
        }
        let step = drawing.path.iter().position(|&step| step == cell);
        if let Some(step) = step.filter(|_| drawing.is_path_numbered) {
            label(10, 12, "small", &(step + 1).to_string());
        }
    }
}

/// A cell's top left corner.
fn corner(drawing: &Drawing, cell: usize) -> (usize, usize) {
    (cell % drawing.width * SIDE, cell / drawing.width * SIDE)
}
