//! Second opinions on the solution's output for a new input.

use crate::base::limits::Millis;
use crate::commands::judge::{Executor, Judge, Prepared};
use crate::program::{Code, Executable, Source};
use crate::puzzle::cases::Pair;
use crate::puzzle::{Input, Loaded, Puzzle};
use crate::record::{Outcome, Verdict};
use std::sync::OnceLock;

/// Why an input would make a bad case.
#[derive(Debug, thiserror::Error)]
pub enum Objection {
    #[error("the solution has undefined behaviour: {0}")]
    Undefined(String),
    #[error("the solution is not deterministic: it answers differently when it is run again")]
    Unsteady,
    #[error("a right program comes near a limit")]
    NearLimit,
    #[error("the solution and {0} disagree, so one of them is wrong")]
    Disputed(String),
    #[error("it cannot be judged")]
    Unjudged,
}

/// A puzzle's right programs. Each is built on first need.
pub struct Referees<'a> {
    puzzle: &'a Puzzle,
    judge: &'a Judge,
    sanitized: OnceLock<Option<Executable>>,
    /// The solution comes first, and has no name.
    programs: Vec<Referee<'a>>,
}

struct Referee<'a> {
    name: Option<&'a str>,
    source: &'a Source,
    executor: OnceLock<Option<Box<dyn Executor>>>,
}

impl<'a> Referees<'a> {
    pub fn new(puzzle: &'a Puzzle, loaded: &'a Loaded, judge: &'a Judge) -> Self {
        let programs = loaded
            .spec(&puzzle.id)
            .into_iter()
            .flat_map(|spec| spec.right_programs(puzzle));
        let referee = |(name, source)| Referee {
            name,
            source,
            executor: OnceLock::new(),
        };
        Self {
            puzzle,
            judge,
            sanitized: OnceLock::new(),
            programs: programs.map(referee).collect(),
        }
    }

    pub fn objection_to(&self, input: &Input) -> Option<Objection> {
        let case = Pair::solved(self.puzzle, input.clone());
        self.undefined_behaviour(&case).or_else(|| {
            self.programs
                .iter()
                .find_map(|one| self.opinion_of(one, &case))
        })
    }

    fn undefined_behaviour(&self, case: &Pair<'_>) -> Option<Objection> {
        let solution = Code::Source(self.programs.first()?.source.clone());
        let sanitized = self
            .sanitized
            .get_or_init(|| self.judge.prepare_sanitized(&solution, self.puzzle));
        let outcome = self
            .judge
            .unless_undefined(Outcome::default(), sanitized.as_ref()?, case)
            .ok()?;
        let place = outcome.location.map(|place| format!("look at {place}"));
        (outcome.verdict == Verdict::RuntimeError)
            .then(|| Objection::Undefined(place.unwrap_or("run it with sanitizers".into())))
    }

    /// One that cannot be built here has none.
    fn opinion_of(&self, referee: &Referee<'_>, case: &Pair<'_>) -> Option<Objection> {
        let limit = self.puzzle.limits.time_ms;
        let prepare = || match self.judge.prepare_timed(
            &Code::Source(referee.source.clone()),
            self.puzzle,
            limit,
        ) {
            Ok(Prepared::Ready(executor)) => Some(executor),
            _ => None,
        };
        let judged = self
            .judge
            .judge(referee.executor.get_or_init(prepare).as_deref()?, case);
        let (verdict, time) = judged.map_or((Verdict::JudgeError, None), |one| {
            (one.verdict, one.time_ms)
        });
        match (verdict, referee.name) {
            // A right program must pass on a slower machine too.
            (Verdict::Accepted, _) => {
                (time > Some(Millis(limit.0 / 2))).then_some(Objection::NearLimit)
            }
            (Verdict::WrongAnswer | Verdict::RuntimeError, Some(name)) => {
                Some(Objection::Disputed(name.to_owned()))
            }
            (Verdict::WrongAnswer | Verdict::RuntimeError, None) => Some(Objection::Unsteady),
            _ if verdict.is_failure() => Some(Objection::NearLimit),
            _ => Some(Objection::Unjudged),
        }
    }
}
