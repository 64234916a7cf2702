//! Legal and fair moves from any choices.

mod coincide;

use super::bounds::{MAX_SIDE, MAX_TILES, MAX_VALUE, MIN_SIDE, MIN_TILES};
use super::grid::Axis;
use super::solve::{new_runs, solve};
use super::{Cell, Grid, Move, Place, Premium, RACK, SolvedMove, Span, Tile};
use crate::base::random::{Choices, Size};
use itertools::Itertools;
use std::iter::successors;

/// Tiles that mean something else to a parser, a regular expression or the premium board.
const TRICKY_FACES: &[u8] = b"!~01_aAlLwW-*?\\\"'#$%&[(,:zZ9";

struct Maker<'a, 'b> {
    choices: &'a mut Choices<'b>,
    grid: Grid,
    /// The faces that the board draws on. Few of them make words recur.
    faces: Vec<char>,
    /// Pushes the ranges to their tops together.
    extreme: bool,
}

/// A legal and fair move of at most `size`, whatever the choices are.
pub fn generate(choices: &mut Choices<'_>, size: Size) -> SolvedMove {
    let extreme = size == Size::FULL && choices.one_in(12);
    let coincides = size == Size::FULL && !extreme && choices.one_in(8);
    let tiles = tile_set(choices, size, extreme);
    let longest = size.cap(RACK, MAX_SIDE);
    let [width, height] = match choices.below(10) {
        _ if extreme || coincides => [MAX_SIDE, MAX_SIDE],
        0 => [MIN_SIDE, MIN_SIDE],
        1 => [longest, longest],
        2 => [longest, MIN_SIDE],
        3 => [MIN_SIDE, longest],
        _ => std::array::from_fn(|_| choices.edgy(MIN_SIDE, longest)),
    };
    let mut faces: Vec<_> = tiles.iter().map(|tile| tile.face).collect();
    if choices.one_in(3) {
        choices.shuffle(&mut faces);
        faces.truncate(choices.between(2, 4));
    }
    let cells = vec![Cell::default(); width * height];
    let mut maker = Maker {
        choices,
        grid: Grid { width, cells },
        faces,
        extreme,
    };
    maker.lay_premiums();
    let mut new = match coincides {
        true => maker.play_between_twin_cells(),
        false => maker.lay_tiles(),
    };
    maker.tell_words_apart(&mut new);
    let grid = maker.grid;
    solve(Move { tiles, grid }).expect("a generated move is legal by construction")
}

fn tile_set(choices: &mut Choices<'_>, size: Size, extreme: bool) -> Vec<Tile> {
    let count = match extreme && choices.one_in(2) {
        true => MAX_TILES,
        false => choices.edgy(MIN_TILES, size.cap(6, MAX_TILES)),
    };
    let faces = faces(choices, count);
    let (style, top) = (choices.below(8), MAX_VALUE as usize);
    let tile = |face: char| {
        let value = match style {
            _ if face == '_' && choices.one_in(2) => 0,
            0 => choices.between(1, 3),
            1 => choices.pick(&[0, 0, 1]),
            2 => choices.between(top - 2, top),
            3 | 4 => choices.between(1, top),
            _ => choices.edgy(0, top),
        } as i64;
        Tile { face, value }
    };
    let faces = faces.into_iter().take(count);
    faces.map(char::from).map(tile).collect()
}

/// Distinct faces, of which the first `count` make the tile set.
fn faces(choices: &mut Choices<'_>, count: usize) -> Vec<u8> {
    const BLANK: usize = 26;
    let mut faces: Vec<u8> = (b'A'..=b'Z').chain(*b"_0?a").collect();
    let mut odd = match choices.below(12) {
        // The alphabet in order.
        0..=2 => return faces,
        // Any of the capitals and the blank.
        3..=6 => {
            choices.shuffle(&mut faces[..=BLANK]);
            return faces;
        }
        // The alphabet with the blank in it.
        7 | 8 => {
            faces.swap(choices.below(count), BLANK);
            return faces;
        }
        9 => (b'!'..=b'~').filter(|&face| face != b'.').collect(),
        10 => TRICKY_FACES.to_vec(),
        _ => b"aAbBcC01".to_vec(),
    };
    choices.shuffle(&mut odd);
    faces.retain(|face| !odd.contains(face));
    [odd, faces].concat()
}

impl Maker<'_, '_> {
    fn lay_premiums(&mut self) {
        let (kinds, in_sixteen): (&[Premium], _) = match self.choices.below(16) {
            0..=4 if self.extreme => (&[Premium::TripleWord], 16),
            0 => (&Premium::SPECIAL, 0),
            1 => (&Premium::SPECIAL[..2], 8),
            2 => (&Premium::SPECIAL[2..], 10),
            _ => (&Premium::SPECIAL, self.choices.pick(&[2, 4, 4, 8, 8, 16])),
        };
        for cell in self.grid.cells.iter_mut().filter(|_| in_sixteen > 0) {
            let roll = self.choices.below(64);
            if roll / 4 < in_sixteen {
                cell.premium = kinds[roll % kinds.len()];
            }
        }
    }

    fn put(&mut self, place: Place, is_new: bool) {
        let cell = &mut self.grid.cells[place];
        (cell.face, cell.is_new) = (Some(self.choices.pick(&self.faces)), is_new);
    }

    fn is_empty(&self, place: Place) -> bool {
        self.grid.cells[place].face.is_none()
    }

    fn any_place(&mut self) -> Place {
        let (width, height) = (self.grid.width, self.grid.height());
        let mut along = |side: usize| match self.choices.below(6) {
            0 => 0,
            1 => side - 1,
            _ => self.choices.below(side),
        };
        along(height) * width + along(width)
    }

    /// Lays the old tiles and the move. Returns the new tiles in an order whose every start is a
    /// legal move.
    fn lay_tiles(&mut self) -> Vec<Place> {
        let (start, axis) = (self.any_place(), self.choices.pick(&Axis::BOTH));
        let count = match self.extreme && self.choices.one_in(2) {
            true => RACK,
            false => self.choices.pick(&[1, 1, 2, 2, 3, 4, 5, 6, 7, 7, 7]),
        };
        match self.choices.below(16) {
            1 if !self.extreme => self.play(start, axis, count.max(2)),
            2..=4 => self.play_in_crowd(start, axis, count),
            5..=10 if self.extreme => self.play_in_crowd(start, axis, count),
            _ => {
                self.lay_old_words(start);
                let anchors: Vec<_> = (0..self.grid.cells.len())
                    .filter(|&place| self.is_empty(place) && self.grid.touches_old(place))
                    .collect();
                let anchor = self.choices.pick(&anchors);
                self.play(anchor, axis, count)
            }
        }
    }

    /// Crossing words that form one group, and always leave a cell empty.
    fn lay_old_words(&mut self, start: Place) {
        let mut old = vec![start];
        self.put(start, false);
        let longest = self.choices.pick(&[1, 3, 5, 7, MAX_SIDE - 1]);
        for _ in 0..self.choices.edgy(1, self.grid.cells.len() / 8) {
            let (from, axis) = (self.choices.pick(&old), self.choices.pick(&Axis::BOTH));
            let mut ends = [from, from];
            for _ in 0..self.choices.between(1, longest) {
                let Some(place) = self.grow(&mut ends, axis, |_| true) else {
                    break;
                };
                if self.is_empty(place) && old.len() + 1 < self.grid.cells.len() {
                    self.put(place, false);
                    old.push(place);
                }
            }
        }
    }

    /// Moves one end of a line out to the next cell that passes `test`.
    fn grow(
        &mut self,
        ends: &mut [Place; 2],
        axis: Axis,
        test: impl Fn(Cell) -> bool,
    ) -> Option<Place> {
        let (grid, first) = (&self.grid, self.choices.below(2));
        [first, 1 - first].into_iter().find_map(|end| {
            let step = |&place: &Place| match end {
                0 => grid.previous(place, axis),
                _ => grid.next(place, axis),
            };
            ends[end] =
                successors(step(&ends[end]), step).find(|&place| test(grid.cells[place]))?;
            Some(ends[end])
        })
    }

    /// Plays up to `count` tiles outward from `anchor`, over any old ones.
    fn play(&mut self, anchor: Place, axis: Axis, count: usize) -> Vec<Place> {
        let (mut new, mut ends) = (vec![anchor], [anchor, anchor]);
        self.put(anchor, true);
        while new.len() < count
            && let Some(place) = self.grow(&mut ends, axis, |cell| cell.face.is_none())
        {
            self.put(place, true);
            new.push(place);
        }
        new
    }

    /// Plays first, then fills most of the board around the move, which makes long words and many
    /// of them.
    fn play_in_crowd(&mut self, anchor: Place, axis: Axis, count: usize) -> Vec<Place> {
        let mut new = self.play(anchor, axis, count);
        let gaps = self.choices.pick(&[0, 0, 1, 3, 5]);
        for place in 0..self.grid.cells.len() {
            if self.is_empty(place) && (gaps == 0 || self.choices.below(16) >= gaps) {
                self.put(place, false);
            }
        }
        // Two tiles in a line beside the anchor make sure of a group that the move joins.
        let beside = self.grow(&mut [anchor; 2], axis.crossing(), |_| true);
        let beside = beside.unwrap_or(anchor);
        let partner = self.grow(&mut [beside; 2], axis, |_| true);
        self.put(beside, false);
        self.put(partner.unwrap_or(beside), false);
        self.grid.keep_only(&self.grid.group(beside));
        // An old tile in the middle of the move, joined to the group through its neighbour.
        if new.len() > 2 && self.choices.one_in(4) && self.grid.touches_old(new[1]) {
            self.grid.cells[new.remove(1)].is_new = false;
        }
        new
    }

    /// The second of two new words that are spelled alike.
    fn twin(&self, new: &[Place]) -> Option<Span> {
        let runs = new_runs(&self.grid, &new.iter().copied().sorted().collect_vec()).ok()?;
        let faces = |run: Span| run.places().map(|place| self.grid.cells[place].face);
        let is_twin = |&at: &usize| runs[..at].iter().any(|&run| faces(run).eq(faces(runs[at])));
        (1..runs.len()).find(is_twin).map(|at| runs[at])
    }

    /// Respells identical new words. Where the faces are too few for that, plays fewer tiles.
    fn tell_words_apart(&mut self, new: &mut Vec<Place>) {
        for attempt in 1.. {
            let Some(twin) = self.twin(new) else { return };
            let has_several = new.len() > 1;
            if let Some(last) = new.pop_if(|_| attempt > 12 && has_several) {
                self.grid.cells[last].clear();
                continue;
            }
            // A lone tile's two words share no other cell, so respelling an old tile parts them.
            let old: Vec<_> = twin.places().filter(|place| !new.contains(place)).collect();
            let respells_new = old.is_empty() || (has_several && attempt % 2 == 0);
            let place = self.choices.pick(if respells_new { new } else { &old });
            let face = &mut self.grid.cells[place].face;
            let mut others = self.faces.clone();
            others.retain(|&other| Some(other) != *face);
            *face = Some(self.choices.pick(&others));
        }
    }
}
