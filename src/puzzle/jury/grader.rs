//! A legacy package's own grader, which makes a group's verdict and points of its members'.

use super::{Fault, JuryProgram};
use crate::base::compare::number;
use crate::program::sandbox::Extras;
use crate::record::score::{CustomGrading, GraderError, Mark, Scorer, Value};
use crate::record::{Group, Member, Verdict};
use itertools::Itertools;
use std::collections::BTreeMap;

pub struct CustomGrader {
    pub program: JuryProgram,
    /// By the name of the group.
    pub flags: BTreeMap<String, Vec<String>>,
}

impl CustomGrader {
    /// Gives `group`, and each within it, the points of a program that passes every case.
    pub fn set_most_points(&self, group: &mut Group) -> Result<(), GraderError> {
        if !group.has_custom_grader() {
            return Ok(());
        }
        for member in group.members.iter_mut().flatten() {
            if let Member::Group(inner) = member {
                self.set_most_points(inner)?;
            }
        }
        let mut scorer = Scorer::new(&[], |_| Some(Mark::PASSED)).with_custom(Some(self));
        let perfect = scorer.total(std::slice::from_ref(group));
        scorer.grader_error.map_or(Ok(()), Err)?;
        group.points = perfect.map(|value| value.points);
        Ok(())
    }
}

impl CustomGrading for CustomGrader {
    fn grade(&self, group: &Group, members: &[Value]) -> Result<Value, GraderError> {
        // A grader has no word for this, and might give such a program points for trying.
        if let Some(unbuilt) = members
            .iter()
            .find(|one| one.verdict == Verdict::CompileError)
        {
            return Ok(Value {
                points: 0.0,
                ..*unbuilt
            });
        }
        let line = |one: &Value| format!("{} {}\n", code_of(one.verdict), one.points);
        let extras = Extras {
            args: self.flags.get(&group.name).cloned().unwrap_or_default(),
            ..Extras::default()
        };
        let input = String::from_iter(members.iter().map(line));
        let output = self.program.text_for(&input, extras)?;
        let unreadable =
            || Fault::NoGrade.of(&self.program.title, &self.program.quote(output.as_bytes()));
        Ok(read(&output).ok_or_else(unreadable)?)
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
