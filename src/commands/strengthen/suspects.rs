//! The programs that new cases are to catch: mutants, and those in `submissions/wrong_answer`.

use super::Budget;
use crate::base::files::shown;
use crate::commands::judge::mutants::{Family, Pace};
use crate::commands::judge::{Cost, Executor, Judge, Prepared};
use crate::commands::session::Session;
use crate::program::{Code, LANGUAGES_WITH_MUTANTS, Mutants, Source};
use crate::puzzle::Spec;
use crate::puzzle::cases::Pair;
use crate::record::Verdict;
use itertools::Itertools;
use rayon::prelude::*;
use std::sync::OnceLock;

/// For each minute of the budget: how many programs are mutated, and how many mutants each gets.
const FAMILIES: usize = 3;
const MUTANTS: usize = 400;
/// How many of them get a build of their own.
const ALONE: usize = 6;

pub struct Suspects<'a> {
    judge: &'a Judge,
    /// Each with the name of its original.
    pub families: Vec<(String, Family)>,
    pub all: Vec<Suspect<'a>>,
    /// How many runs of the dearest of the mutated programs take as long as 100 of one in C.
    pub speed: usize,
}

pub enum Suspect<'a> {
    Mutant {
        family: usize,
        number: usize,
    },
    Wrong {
        name: &'a str,
        executor: Box<dyn Executor>,
    },
}

/// What a suspect does on a case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Conduct {
    Passes,
    Fails,
    /// It fails by being in an endless loop, which is costly to see.
    Hangs,
    Unknown,
}

/// A case or a new input, with what is known of the suspects on it.
pub struct Specimen<'a> {
    pub case: Pair<'a>,
    paces: Vec<OnceLock<Option<Pace>>>,
    conduct: Vec<OnceLock<Conduct>>,
}

impl<'a> Suspects<'a> {
    /// `probe` is the smallest case.
    pub fn new(
        session: &'a Session<'_>,
        spec: &'a Spec,
        probe: &Pair<'_>,
        budget: Budget,
    ) -> anyhow::Result<Self> {
        let (judge, puzzle) = (&session.judge, probe.puzzle);
        let right = spec.right_programs(puzzle).collect_vec();
        let admitted = right
            .iter()
            .filter_map(|(_, source)| judge.admitted(source, puzzle))
            .collect_vec();
        let with_mutants = admitted
            .iter()
            .filter_map(|source| Some((source, Mutants::of(source, &judge.builder.languages)?)));
        let chosen = with_mutants.take(budget.buys(FAMILIES)).collect_vec();
        anyhow::ensure!(
            !chosen.is_empty(),
            "there are no mutants for {}; add a solution in {LANGUAGES_WITH_MUTANTS} to submissions/accepted",
            right
                .iter()
                .map(|(_, source)| &source.language)
                .unique()
                .join(" or ")
        );
        let speed_of = |source: &Source| match judge.cost_to_prepare(&Code::Source(source.clone()))
        {
            Cost::Compiler => 100,
            Cost::Interpreter => 40,
            Cost::Jit => 24,
        };
        let speed = chosen
            .iter()
            .map(|(source, _)| speed_of(source))
            .fold(100, Ord::min);
        let family = |(source, mut mutants): (&Source, Mutants<'_>)| {
            mutants.thin_out(budget.buys(MUTANTS));
            anyhow::Ok((
                shown(source.path.file_name().unwrap_or_default().as_ref()),
                judge.prepare_family(source, &mutants, probe, ALONE)?,
            ))
        };
        let families: Vec<_> = chosen
            .into_par_iter()
            .map(family)
            .collect::<Result<_, _>>()?;

        let wrong = spec
            .examples
            .programs
            .par_iter()
            .filter(|one| one.folder() == "wrong_answer");
        let mut all = Vec::from_par_iter(wrong.filter_map(|program| {
            match judge.prepare(&Code::Source(program.source.clone()), puzzle) {
                Ok(Prepared::Ready(executor)) => Some(Suspect::Wrong {
                    name: &program.name,
                    executor,
                }),
                _ => None,
            }
        }));
        for (family, (_, Family { mutants, .. })) in families.iter().enumerate() {
            all.extend((0..mutants.len()).map(|number| Suspect::Mutant { family, number }));
        }
        Ok(Self {
            judge,
            families,
            all,
            speed,
        })
    }

    pub fn specimen<'c>(&self, case: Pair<'c>) -> Specimen<'c> {
        let (paces, conduct) = (
            vec![OnceLock::new(); self.families.len()],
            vec![OnceLock::new(); self.all.len()],
        );
        Specimen {
            case,
            paces,
            conduct,
        }
    }

    /// What the suspect at this place does. It is run only once on each specimen.
    pub fn conduct(&self, suspect: usize, specimen: &Specimen<'_>) -> Conduct {
        *specimen.conduct[suspect].get_or_init(|| match self.verdict(suspect, specimen) {
            Some(Verdict::Accepted) => Conduct::Passes,
            Some(Verdict::WrongAnswer) => Conduct::Fails,
            // It may only be slower than its original, and still within the limit.
            Some(Verdict::TimeLimit) if !self.is_quick(suspect, specimen) => Conduct::Unknown,
            // Any other failure would be the wrong one for its folder.
            Some(_) if self.is_wrong(suspect) => Conduct::Unknown,
            Some(Verdict::TimeLimit) => Conduct::Hangs,
            Some(other) if other.is_failure() => Conduct::Fails,
            _ => Conduct::Unknown,
        })
    }

    pub fn is_caught(&self, suspect: usize, specimen: &Specimen<'_>) -> bool {
        matches!(
            self.conduct(suspect, specimen),
            Conduct::Fails | Conduct::Hangs
        )
    }

    /// Whether a run of the suspect on it takes next to no time.
    pub fn is_quick(&self, suspect: usize, specimen: &Specimen<'_>) -> bool {
        match self.all[suspect] {
            Suspect::Mutant { family, .. } => self.pace(family, specimen) == Some(Pace::Quick),
            Suspect::Wrong { .. } => true,
        }
    }

    pub fn is_wrong(&self, suspect: usize) -> bool {
        matches!(self.all[suspect], Suspect::Wrong { .. })
    }

    /// Whether large inputs are worth their time.
    pub fn needs_size(&self, suspect: usize) -> bool {
        match self.all[suspect] {
            Suspect::Mutant { family, number } => {
                self.families[family].1.mutants[number].0.needs_size
            }
            Suspect::Wrong { .. } => true,
        }
    }

    /// What a message calls it.
    pub fn name(&self, suspect: usize) -> String {
        match self.all[suspect] {
            Suspect::Mutant { family, number } => {
                let (file, Family { mutants, .. }) = &self.families[family];
                let prefix = if self.families.len() > 1 {
                    format!("{file}, ")
                } else {
                    String::new()
                };
                format!("{prefix}{},", mutants[number].0.slip)
            }
            Suspect::Wrong { name, .. } => name.to_owned(),
        }
    }

    fn pace(&self, family: usize, specimen: &Specimen<'_>) -> Option<Pace> {
        *specimen.paces[family].get_or_init(|| {
            self.judge
                .pace_for(&self.families[family].1, &specimen.case)
        })
    }

    fn verdict(&self, suspect: usize, specimen: &Specimen<'_>) -> Option<Verdict> {
        Some(match &self.all[suspect] {
            &Suspect::Mutant { family, number } => {
                let (_, member) = &self.families[family].1.mutants[number];
                self.judge
                    .judge_mutant(member, &specimen.case, self.pace(family, specimen)?)
            }
            Suspect::Wrong { executor, .. } => {
                self.judge.judge(&**executor, &specimen.case).ok()?.verdict
            }
        })
    }
}
