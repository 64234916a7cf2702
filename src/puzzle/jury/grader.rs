//! A legacy package's own grader, which makes a group's verdict and points of its members'.

use super::{Fault, JuryError, JuryProgram};
use crate::base::compare::number;
use crate::program::sandbox::Extras;
use crate::record::score::{Mark, Scorer, Value};
use crate::record::{Group, Member, Verdict};
use itertools::Itertools;
use std::cell::OnceCell;
use std::collections::BTreeMap;

pub struct CustomGrader {
    pub program: JuryProgram,
    /// By the name of the group.
    pub flags: BTreeMap<String, Vec<String>>,
}

/// The grader at work on one program's groups. It keeps the first error.
pub struct Consultation<'a> {
    grader: &'a CustomGrader,
    error: OnceCell<JuryError>,
}

impl CustomGrader {
    pub fn consultation(&self) -> Consultation<'_> {
        Consultation {
            grader: self,
            error: OnceCell::new(),
        }
    }

    /// Gives `group`, and each within it, the points of a program that passes every case.
    pub fn set_most_points(&self, group: &mut Group) -> Result<(), JuryError> {
        if !group.has_custom_grader() {
            return Ok(());
        }
        for member in group.members.iter_mut().flatten() {
            if let Member::Group(inner) = member {
                self.set_most_points(inner)?;
            }
        }
        let consultation = self.consultation();
        let ask = |group: &_, members: &_| consultation.ask(group, members);
        let perfect = Scorer::new(&[], |_| Some(Mark::PASSED))
            .with_custom(&ask)
            .total(std::slice::from_ref(group));
        group.points = perfect.map(|value| value.points);
        consultation.error.into_inner().map_or(Ok(()), Err)
    }

    fn run(&self, group: &Group, members: &[Value]) -> Result<Value, JuryError> {
        let line = |one: &Value| format!("{} {}\n", code_of(one.verdict), one.points);
        let extras = Extras {
            args: self.flags.get(&group.name).cloned().unwrap_or_default(),
            ..Extras::default()
        };
        let input = String::from_iter(members.iter().map(line));
        let output = self.program.text_for(&input, extras)?;
        read(&output).ok_or_else(|| {
            Fault::NoGrade.of(&self.program.title, &self.program.quote(output.as_bytes()))
        })
    }
}

impl Consultation<'_> {
    pub fn ask(&self, group: &Group, members: &[Value]) -> Option<Value> {
        let value = self.grader.run(group, members);
        value.map_err(|error| self.error.set(error)).ok()
    }

    pub fn error(&self) -> Option<&JuryError> {
        self.error.get()
    }
}

/// A grader need know only these four.
fn code_of(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::WrongAnswer | Verdict::OutputLimit => "WA",
        Verdict::TimeLimit | Verdict::NotRun => "TLE",
        _ => "RTE",
    }
}

fn read(output: &str) -> Option<Value> {
    let (code, points) = output.split_whitespace().collect_tuple()?;
    let verdict = match code {
        "AC" => Verdict::Accepted,
        "WA" | "OLE" => Verdict::WrongAnswer,
        "TLE" => Verdict::TimeLimit,
        "RTE" | "MLE" => Verdict::RuntimeError,
        _ => return None,
    };
    let points = number(points.as_bytes())?;
    // The format ignores the points of a group that fails.
    let points = if verdict == Verdict::Accepted {
        points
    } else {
        0.0
    };
    Some(Value { verdict, points })
}
