//! A board as SVG. Cells that look alike share one path, which keeps a page of many boards small.

use crate::search::Drawing;
use askama::Template;
use std::collections::BTreeMap;

/// The side of a cell, in the picture's units.
const SIDE: usize = 40;
const MAX_CELLS: usize = 900;
/// On the page, in pixels.
const MAX_HEIGHT: usize = 480;

/// A board that is ready to be drawn.
#[derive(Template)]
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
        let corner = |cell: usize| (cell % drawing.width * SIDE, cell / drawing.width * SIDE);
        let centres = drawing.path.iter().map(|&cell| corner(cell));
        let centres = centres.map(|(x, y)| format!("{},{} ", x + SIDE / 2, y + SIDE / 2));
        let mut board = Self {
            caption: &drawing.caption,
            width,
            height,
            max_width: (width * 3 / 2).min(MAX_HEIGHT * width / height),
            cells: String::new(),
            pieces: String::new(),
            framed: String::new(),
            backgrounds: BTreeMap::new(),
            line: centres.collect(),
            labels: Vec::new(),
        };
        let mut keys = drawing.background_keys.chars();
        for (cell, face) in faces.into_iter().enumerate() {
            board.add_cell(drawing, cell, corner(cell), face, keys.next());
        }
        Some(board)
    }

    fn add_cell(
        &mut self,
        drawing: &Drawing,
        cell: usize,
        (x, y): (usize, usize),
        face: char,
        key: Option<char>,
    ) {
        let square = |inset: usize| {
            let side = SIDE - 2 * inset;
            format!("M{} {}h{side}v{side}h-{side}z", x + inset, y + inset)
        };
        let mut label = |across: usize, down: usize, kind, text: String| {
            let (x, y) = (x + across, y + down);
            self.labels.push(Label { x, y, kind, text });
        };
        let background = drawing.backgrounds.iter().find(|one| Some(one.key) == key);
        let has_piece = face != ' ';
        match background {
            Some(background) => {
                *self.backgrounds.entry(background.colour).or_default() += &square(1);
                let (down, kind) = if has_piece {
                    (33, "small")
                } else {
                    (24, "premium")
                };
                label(20, down, kind, background.label.to_owned());
            }
            None => self.cells += &square(1),
        }
        if has_piece {
            let (inset, down) = if background.is_some() {
                (5, 22)
            } else {
                (3, 27)
            };
            match drawing.framed.contains(&cell) {
                true => self.framed += &square(inset),
                false => self.pieces += &square(inset),
            }
            let face = crate::base::text::printable_line(&face.to_string()).into_owned();
            label(20, down, "face", face);
        }
        let step = drawing.path.iter().position(|&step| step == cell);
        if let Some(step) = step.filter(|_| drawing.is_path_numbered) {
            label(10, 12, "small", (step + 1).to_string());
        }
    }
}
