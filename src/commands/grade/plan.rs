//! What is to be judged, and in which order the results are listed.

use super::case_set::Summary;
use super::grading::Grading;
use crate::base::digest::Digest;
use crate::record::{PuzzleId, RunKind, ScoreBy, Shard, ShardMark};
use rayon::prelude::*;

/// One result that is to be found.
pub struct Task {
    /// The contestant's place in the roster.
    pub submission: usize,
    /// The case's index.
    pub case: usize,
    /// `None` for the puzzle's own solution, and for a case whose puzzle is unknown.
    pub program: Option<ProgramTask>,
}

/// One program on one case.
#[derive(Clone, Copy)]
pub struct ProgramTask {
    /// The program's place in the roster.
    pub index: usize,
    /// What the result is stored under in the journal.
    pub key: Digest,
    /// The journal has an entry under this if the program's warm and cold runs have differed.
    pub trust_key: Digest,
    /// A result that is stored there may be kept.
    pub may_reuse: bool,
}

/// The tasks of this run or shard.
pub struct Plan {
    pub tasks: Vec<Task>,
    pub shard: Option<ShardMark>,
    /// `None` if planning read no case.
    pub summaries: Option<Vec<Summary>>,
}

impl Grading<'_> {
    /// Lists what is to be judged, and keeps this shard's share.
    pub(super) fn plan(&self) -> Plan {
        let on_reference = |case| Task {
            submission: 0,
            case,
            program: None,
        };
        // Nothing needs to be known of a case beforehand, so each is read only once.
        if self.kind == RunKind::Reference && self.shard.is_none() {
            return Plan {
                tasks: (0..self.cases.len()).map(on_reference).collect(),
                shard: None,
                summaries: None,
            };
        }

        let summaries = self.cases.summaries();
        let mut fingerprints = self.fingerprints();
        let mut tasks = if self.kind == RunKind::Reference {
            fingerprints.push(self.settings.digest());
            summaries
                .iter()
                .map(|case| on_reference(case.index))
                .collect()
        } else {
            self.program_tasks(&summaries, &fingerprints)
        };
        let mut mark = None;
        if let Some(shard) = self.shard {
            // Every shard takes in every case, so that shards of differing folders cannot be
            // merged.
            if self.settings.score == ScoreBy::Rules {
                fingerprints.push(Digest::of(["rules"]));
            }
            let everything = fingerprints
                .iter()
                .chain(summaries.iter().map(|case| &case.digest));
            mark = Some(ShardMark {
                shard,
                plan: Digest::of(everything),
            });
            let is_bound = |one: &Task, next: &Task| {
                let puzzle = |task: &Task| {
                    let at = summaries.partition_point(|case| case.index < task.case);
                    &summaries[at].puzzle
                };
                let groups = self
                    .cases
                    .puzzles
                    .get(puzzle(one))
                    .map(|one| &one.groups[..]);
                groups.is_some_and(Shard::needs_whole_programs)
                    && (one.submission, puzzle(one)) == (next.submission, puzzle(next))
            };
            tasks = shard.take_together(tasks, is_bound);
        }
        Plan {
            tasks,
            shard: mark,
            summaries: Some(summaries),
        }
    }

    /// For each program, a hash of it, its puzzle and the settings.
    fn fingerprints(&self) -> Vec<Digest> {
        let settings = self.settings.digest();
        let languages = &self.judge.builder.languages;
        let programs = self.roster.programs.par_iter();
        programs
            .map(|program| {
                let code = program.code.fingerprint(languages);
                let puzzle = self.cases.puzzles.get(&program.puzzle);
                let identity = puzzle.and_then(|puzzle| puzzle.identity.as_ref());
                let parts = [
                    settings.as_ref(),
                    program.submission.as_bytes(),
                    code.as_ref(),
                ];
                // A puzzle's included files may refer to the source by its name.
                let has_files =
                    puzzle.is_some_and(|puzzle| !puzzle.source_rules.included.is_empty());
                let name = program
                    .code
                    .source()
                    .filter(|_| has_files)
                    .map(|source| source.name.as_bytes());
                Digest::of(
                    parts
                        .into_iter()
                        .chain(identity.map(Digest::as_ref))
                        .chain(name),
                )
            })
            .collect()
    }

    /// Each contestant's programs in turn, each on its puzzle's cases, and then the cases of no
    /// puzzle.
    fn program_tasks(&self, summaries: &[Summary], fingerprints: &[Digest]) -> Vec<Task> {
        let cases_of = |puzzle: &PuzzleId| -> Vec<&Summary> {
            summaries
                .iter()
                .filter(|case| case.puzzle == *puzzle)
                .collect()
        };
        let mut programs = self.roster.programs.iter().enumerate().peekable();
        let mut tasks = Vec::new();
        for (submission, contestant) in self.roster.submissions.iter().enumerate() {
            let may_reuse = (self.may_reuse)(&contestant.name);
            while let Some((index, program)) =
                programs.next_if(|(_, program)| program.submission == contestant.name)
            {
                // Shards may run on machines with different tools, and measure different time
                // limits, so only the journal takes those in.
                let toolchain = self.judge.builder.toolchain_identity(&program.code);
                let puzzle = self.cases.puzzles.get(&program.puzzle);
                let own = puzzle.filter(|puzzle| puzzle.identity.is_some());
                let time_limit =
                    own.map(|puzzle| Digest::of([puzzle.limits.time_ms.0.to_le_bytes()]));
                let trust_key = Digest::of([fingerprints[index].as_ref(), b"cold"]);
                for case in cases_of(&program.puzzle) {
                    let parts = [fingerprints[index], case.digest];
                    let key = Digest::of(parts.into_iter().chain(toolchain).chain(time_limit));
                    tasks.push(Task {
                        submission,
                        case: case.index,
                        program: Some(ProgramTask {
                            index,
                            key,
                            trust_key,
                            may_reuse,
                        }),
                    });
                }
            }
            for case in cases_of(&PuzzleId::UNKNOWN) {
                tasks.push(Task {
                    submission,
                    case: case.index,
                    program: None,
                });
            }
        }
        tasks
    }
}
