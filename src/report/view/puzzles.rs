//! What a report keeps of its puzzles' rules, so that it is scored and shown alike without their
//! files.

use crate::puzzle::{Puzzle, Puzzles};
use crate::record::{PuzzleId, Run};

/// Notes each puzzle of `run` whose id does not tell which rules it has.
pub fn note_rules(run: &mut Run, puzzles: &Puzzles) {
    let built_in = Puzzles::built_in(&run.settings);
    for puzzle in run
        .puzzles
        .iter()
        .filter_map(|one| puzzles.get(&one.puzzle))
    {
        if built_in.get(&puzzle.id).map_or(&[][..], Puzzle::rules) != puzzle.rules() {
            let mut bases = built_in.named().iter();
            let base = bases.find(|base| base.rules() == puzzle.rules());
            let base = base.map_or(PuzzleId::NONE, |base| base.id.clone());
            run.rules_of.insert(puzzle.id.clone(), base);
        }
    }
}

/// The puzzles of a stored run, as far as diagnosis, the rubric and the reports need them.
pub fn puzzles_of(run: &Run) -> Puzzles {
    let (limits, mode) = (
        run.settings.limits.unwrap_or_default(),
        run.settings.compare,
    );
    let puzzle = |(id, base): (&PuzzleId, &PuzzleId)| Puzzle {
        id: id.clone(),
        ..Puzzle::built_in(base, limits, mode)
            .unwrap_or_else(|| Puzzle::plain(id.clone(), limits, mode))
    };
    let own = run.rules_of.iter().map(puzzle).collect();
    Puzzles::new(&run.settings, own, true)
}
