//! What a puzzle's groups come to, given what one program did on each case.

use crate::record::{
    Aggregate, Credit, Grader, Group, GroupScore, Member, Outcome, Passes, Scoring, Verdict,
};

/// What one program did on one case.
#[derive(Clone, Copy)]
pub struct Mark {
    pub verdict: Verdict,
    pub credit: Option<Credit>,
}

impl Mark {
    /// A case that was passed, without a word from the checker.
    pub const PASSED: Self = Self {
        verdict: Verdict::Accepted,
        credit: None,
    };

    /// There is none where a fault of the case or of the judge stood in the way.
    pub fn of(outcome: &Outcome) -> Option<Self> {
        (!outcome.verdict.is_unjudged()).then_some(Self {
            verdict: outcome.verdict,
            credit: outcome.credit,
        })
    }

    pub fn is_passed(self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The part of the case's worth that it earns.
    pub fn share(self) -> f64 {
        match self.credit {
            Some(Credit::Share(share)) => share,
            _ => f64::from(self.is_passed()),
        }
    }

    fn points(self) -> Option<f64> {
        match self.credit {
            Some(Credit::Points(points)) => Some(points),
            _ => None,
        }
    }
}

/// What a group, or a member of one, comes to.
#[derive(Clone, Copy)]
pub struct Value {
    pub verdict: Verdict,
    pub points: f64,
}

impl Value {
    pub fn is_passed(self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

/// Why a package's own grader has given no value.
pub type GraderError = Box<dyn std::error::Error + Send + Sync>;

/// A package's own grader, or what is known of it.
pub trait CustomGrading {
    /// What it makes of a group whose members have these values.
    fn grade(&self, group: &Group, members: &[Value]) -> Result<Value, GraderError>;
}

pub struct Scored<'a> {
    pub group: &'a Group,
    /// `None` if it is worth points, and none of its cases could be judged.
    pub value: Option<Value>,
    /// Why it gives less than its members earn. It names no case, as that may be hidden.
    reason: Option<String>,
}

/// Scores one program. It asks for a case's mark only if that bears on the points.
pub struct Scorer<'a, F> {
    /// The ids of all of the puzzle's cases.
    cases: &'a [&'a str],
    mark: F,
    custom: Option<&'a dyn CustomGrading>,
    pub grader_error: Option<GraderError>,
    /// Each group that has been scored, inner ones first.
    pub scored: Vec<Scored<'a>>,
}

impl<'a, F: FnMut(&str) -> Option<Mark>> Scorer<'a, F> {
    /// `mark` gives `None` for a case that could not be judged, which is left out.
    pub fn new(cases: &'a [&'a str], mark: F) -> Self {
        Self {
            cases,
            mark,
            custom: None,
            grader_error: None,
            scored: Vec::new(),
        }
    }

    /// Without this, a group that has a package's own grader has no value.
    pub fn with_custom(self, grader: Option<&'a impl CustomGrading>) -> Self {
        let custom = grader.map(|one| one as _);
        Self { custom, ..self }
    }

    /// The sum of some groups, unless one of them has no value.
    pub fn total(&mut self, groups: &'a [Group]) -> Option<Value> {
        let values: Vec<_> = groups.iter().map(|group| self.score(group)).collect();
        let values: Vec<_> = values.into_iter().collect::<Option<_>>()?;
        Some(Value {
            verdict: worst(&values),
            points: aggregate(Aggregate::Sum, &values),
        })
    }

    /// What a report lists of `groups`: those, at any depth, that hold cases themselves.
    pub fn listed(&self, groups: impl IntoIterator<Item = &'a Group>) -> Vec<GroupScore> {
        let mut listed = Vec::new();
        for group in groups {
            let first = listed.len();
            let inner = group.inner_groups().count();
            if group.members.as_ref().is_none_or(|all| all.len() > inner) {
                listed.push(GroupScore {
                    name: group.name.clone(),
                    points: self.value_of(&group.name).map(|value| value.points),
                    max: group.points,
                    reasons: Vec::new(),
                });
            }
            listed.extend(self.listed(group.inner_groups().collect::<Vec<_>>()));
            let scored = self.scored.iter().find(|one| one.group.name == group.name);
            let reason = scored.and_then(|one| one.reason.as_ref());
            for own in &mut listed[first..] {
                own.reasons.extend(reason.cloned());
            }
        }
        listed
    }

    /// What the group of this name came to, if it was scored.
    pub fn value_of(&self, name: &str) -> Option<Value> {
        let found = self.scored.iter().find(|scored| scored.group.name == name);
        found?.value
    }

    fn score(&mut self, group: &'a Group) -> Option<Value> {
        let bar = self.scored.iter().find(|earlier| {
            let is_failed = earlier.value.is_some_and(|value| !value.is_passed());
            is_failed && group.requires.contains(&earlier.group.name)
        });
        let bar = bar.map(|earlier| &earlier.group.name);
        let name = &group.name;
        let value = match group.scoring {
            _ if bar.is_some() => Some(Value {
                verdict: Verdict::NotRun,
                points: 0.0,
            }),
            Scoring::Grader(grader) => self.by_grader(group, grader),
            _ => self.by_worth(group),
        };
        let reason = match bar {
            Some(bar) => Some(format!("{name} gives no points unless {bar} is passed")),
            None if group.scoring == Scoring::Sum => None,
            None => value.and_then(|value| self.shortfall(group, value)),
        };
        self.scored.push(Scored {
            group,
            value,
            reason,
        });
        value
    }

    /// Why a group that has come to `value` is not the sum of the groups in it, if it is not.
    fn shortfall(&self, group: &Group, value: Value) -> Option<String> {
        let (name, mut sum, mut failed, mut skipped) = (&group.name, 0.0, None, None);
        for inner in group.inner_groups() {
            match self.value_of(&inner.name) {
                Some(own) => {
                    sum += own.points;
                    failed = failed.or((!own.is_passed()).then_some(&inner.name));
                }
                None => skipped = skipped.or(failed.and(Some(&inner.name))),
            }
        }
        let how = match group.scoring {
            Scoring::Grader(grader) => grader.aggregate,
            Scoring::Min => Aggregate::Min,
            Scoring::Sum | Scoring::All => Aggregate::Sum,
        };
        let is_short = value.points < sum;
        let is_void = !value.is_passed() && group.scoring != Scoring::Min;
        Some(match (failed, skipped, how) {
            (Some(failed), ..) if is_short && is_void => {
                format!("{name} gives no points, as {failed} in it is not passed")
            }
            (None, ..) if is_short && is_void => {
                format!("{name} gives no points, as a case in it is not passed")
            }
            (Some(failed), Some(skipped), _) => {
                format!("{skipped} and the groups after it count only if {failed} is passed")
            }
            (.., Aggregate::Min) if is_short => format!("{name} gives the least of its groups"),
            (.., Aggregate::Max) if is_short => format!("{name} gives the most of its groups"),
            (.., Aggregate::Mean) if is_short => format!("{name} gives the mean of its groups"),
            _ => return None,
        })
    }

    fn by_worth(&mut self, group: &'a Group) -> Option<Value> {
        let mut marks = Vec::new();
        let mut values = Vec::new();
        if group.members.is_none() {
            marks.extend(self.cases.iter().filter_map(|case| (self.mark)(case)));
        }
        for member in group.members.iter().flatten() {
            match member {
                Member::Case(case) => marks.extend((self.mark)(case)),
                Member::Group(inner) => values.push(self.score(inner)?),
            }
        }
        if marks.is_empty() && values.is_empty() && group.points != Some(0.0) {
            return None;
        }
        let most = group.points.unwrap_or_default();
        // Adding the shares first keeps a full score exact.
        let shares: f64 = marks.iter().map(|mark| mark.share()).sum();
        let has_plain_sum = values.is_empty() && !marks.is_empty() && group.points.is_some();
        values.extend(marks.iter().map(|mark| Value {
            verdict: mark.verdict,
            points: mark.points().unwrap_or(most * mark.share()),
        }));
        let verdict = worst(&values);
        let points = match group.scoring {
            Scoring::All => most * f64::from(verdict == Verdict::Accepted),
            Scoring::Min => aggregate(Aggregate::Min, &values),
            _ if has_plain_sum => most * shares / marks.len() as f64,
            _ => aggregate(Aggregate::Sum, &values),
        };
        Some(Value { verdict, points })
    }

    fn by_grader(&mut self, group: &'a Group, grader: Grader) -> Option<Value> {
        let mut values = Vec::new();
        for member in group.members.iter().flatten() {
            let value = match member {
                Member::Group(inner) if grader.ignores_sample && inner.name == "sample" => continue,
                Member::Group(inner) => self.score(inner)?,
                Member::Case(case) => match (self.mark)(case) {
                    Some(mark) if mark.is_passed() => Value {
                        verdict: mark.verdict,
                        points: mark.points().unwrap_or(grader.accept_score),
                    },
                    Some(mark) => Value {
                        verdict: mark.verdict,
                        points: grader.reject_score,
                    },
                    None => continue,
                },
            };
            values.push(value);
            if grader.stops_at_failure && !value.is_passed() {
                break;
            }
        }
        if values.is_empty() && group.points != Some(0.0) {
            return None;
        }
        if grader.is_custom {
            let graded = self.custom?.grade(group, &values);
            return graded.map_err(|error| self.grader_error = Some(error)).ok();
        }
        let is_passed = match grader.passes {
            Passes::IfAllDo => values.iter().all(|value| value.is_passed()),
            Passes::IfAnyDoes => values.is_empty() || values.iter().any(|value| value.is_passed()),
            Passes::Always => true,
        };
        let (verdict, points) = match values.iter().find(|value| !value.is_passed()) {
            _ if is_passed => (Verdict::Accepted, aggregate(grader.aggregate, &values)),
            Some(first) if grader.has_first_error => (first.verdict, 0.0),
            _ => (worst(&values), 0.0),
        };
        Some(Value { verdict, points })
    }
}

fn worst(values: &[Value]) -> Verdict {
    values
        .iter()
        .map(|value| value.verdict)
        .max()
        .unwrap_or_default()
}

/// It is 0 for no values.
fn aggregate(how: Aggregate, values: &[Value]) -> f64 {
    let points = values.iter().map(|value| value.points);
    let result = match how {
        Aggregate::Sum => points.reduce(|sum, next| sum + next),
        Aggregate::Mean => points
            .map(|one| one / values.len() as f64)
            .reduce(|sum, next| sum + next),
        Aggregate::Min => points.reduce(f64::min),
        Aggregate::Max => points.reduce(f64::max),
    };
    result.unwrap_or_default()
}
