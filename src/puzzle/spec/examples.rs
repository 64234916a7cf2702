//! The programs under a puzzle's `submissions/`, and what each must do.

use super::{Manifest, PuzzleError};
use crate::program::Source;
use crate::puzzle::cases::{PuzzleFolder, SUBMISSIONS};
use crate::puzzle::jury::{Hints, NoProgram, ProgramReader};
use crate::puzzle::listing::Bounds;
use crate::puzzle::manifest::{Edition, Rule, SubmissionsYaml, TimeUse};
use crate::record::{Group, Scoring};
use itertools::Itertools;

/// The languages that start fastest, and so make the best solution for thousands of inputs.
const QUICKEST_FIRST: [&str; 5] = ["c", "cpp", "rust", "go", "python"];

/// A puzzle's example submissions.
#[derive(Default)]
pub struct Examples {
    pub programs: Vec<ExampleProgram>,
    /// For each that cannot be run or has no rule, its name and the reason.
    pub left_out: Vec<String>,
}

/// One program whose verdicts are laid down.
pub struct ExampleProgram {
    /// Its path below `submissions/`.
    pub name: String,
    pub source: Source,
    pub rules: Vec<Rule>,
    is_model: bool,
}

impl ExampleProgram {
    /// The folder that it lies in, such as `wrong_answer`.
    pub fn folder(&self) -> &str {
        self.name.split('/').next().unwrap_or_default()
    }

    /// Whether its times bound the time limit from this side.
    pub fn decides(&self, side: TimeUse) -> bool {
        self.rules.iter().any(|rule| rule.time_use == side)
    }

    /// Whether a package's grader, and not each case, says if it is right.
    pub fn is_judged_by_grader(&self, groups: &[Group]) -> bool {
        let has_grader = |group: &Group| matches!(group.scoring, Scoring::Grader(_));
        groups.iter().any(has_grader) && ["accepted", "partially_accepted"].contains(&self.folder())
    }
}

impl Examples {
    /// Reads them. A `submissions/` with none of the usual folders is a class, and has none.
    pub(in crate::puzzle) fn read(
        puzzle: &PuzzleFolder,
        reader: ProgramReader<'_>,
        edition: Edition,
    ) -> Result<Self, PuzzleError> {
        let (top, bounds) = (puzzle.path.join(SUBMISSIONS), Bounds(&puzzle.real));
        let mut examples = Self::default();
        if !SubmissionsYaml::folders().any(|usual| top.join(usual).is_dir()) {
            return Ok(examples);
        }
        let manifest = Manifest::read(top.join("submissions.yaml"))?;
        let yaml = manifest.parse(|document| SubmissionsYaml::parse(document, edition))?;
        for (folder, path) in bounds.list(&top)? {
            for (program, path) in bounds.list(&path)? {
                let name = format!("{folder}/{program}");
                let entries = yaml.about(&name).collect_vec();
                let hints = Hints {
                    language: entries.iter().find_map(|entry| entry.language.as_deref()),
                    entry: entries.iter().find_map(|entry| entry.entrypoint.as_deref()),
                    may_have_scripts: false,
                };
                let source = match entries.is_empty() {
                    true => Err(NoProgram::NoVerdict),
                    false => reader.read(&path, hints),
                };
                match source {
                    Err(reason) => examples.left_out.push(format!("{name}: {reason}")),
                    Ok(source) => examples.programs.push(ExampleProgram {
                        name,
                        source,
                        rules: entries.iter().flat_map(|one| one.rules.clone()).collect(),
                        is_model: entries.iter().any(|entry| entry.is_model),
                    }),
                }
            }
        }
        Ok(examples)
    }

    /// The accepted programs, with the one that is best as a solution first.
    pub(super) fn solutions(&self) -> Vec<Source> {
        let accepted = (self.programs.iter()).filter(|one| one.folder() == "accepted");
        let best_first = accepted.sorted_by_key(|one| {
            let language = &one.source.language;
            let place = QUICKEST_FIRST.iter().position(|quick| quick == language);
            (!one.is_model, place.unwrap_or(QUICKEST_FIRST.len()))
        });
        best_first.map(|one| one.source.clone()).collect()
    }
}
