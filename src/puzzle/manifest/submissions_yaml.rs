//! What a puzzle's example submissions must do: by their folders, and by `submissions.yaml`.

use super::values::Scalar;
use super::{Document, Edition, OneOrMany, Pattern};
use crate::base::text::Diagnostic;
use crate::record::Verdict;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// One of the four verdicts that the package format knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Code {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    Wrong,
    #[serde(rename = "TLE")]
    Slow,
    #[serde(rename = "RTE")]
    Crash,
}

use Code::{Accepted, Crash, Slow, Wrong};

const ANY: &[Code] = &[Accepted, Wrong, Slow, Crash];

impl Code {
    /// There is none unless the program ran and was judged.
    pub fn of(verdict: Verdict) -> Option<Self> {
        match verdict {
            Verdict::Accepted => Some(Accepted),
            Verdict::WrongAnswer | Verdict::OutputLimit => Some(Wrong),
            Verdict::TimeLimit => Some(Slow),
            Verdict::RuntimeError | Verdict::MemoryLimit => Some(Crash),
            _ => None,
        }
    }

    pub fn verdict(self) -> Verdict {
        match self {
            Accepted => Verdict::Accepted,
            Wrong => Verdict::WrongAnswer,
            Slow => Verdict::TimeLimit,
            Crash => Verdict::RuntimeError,
        }
    }
}

/// Which side of the time limit a program's times decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeUse {
    Neither,
    /// The limit must be well above them.
    Lower,
    /// The limit must be well below the slowest.
    Upper,
}

/// One demand on an example submission.
#[derive(Clone, Debug)]
pub struct Rule {
    /// The cases and groups that it is about, unless it is about all.
    pub cases: Option<Pattern>,
    /// Every case must get one of these.
    pub permitted: Vec<Code>,
    /// Some case must get one of these.
    pub required: Vec<Code>,
    pub score: Option<RangeInclusive<f64>>,
    /// The checker must say this on some case.
    pub message: Option<String>,
    pub time_use: TimeUse,
}

impl Rule {
    pub fn permits(&self, verdict: Verdict) -> bool {
        Code::of(verdict).is_some_and(|code| self.permitted.contains(&code))
    }

    /// Whether this is a verdict that some case must get.
    pub fn requires(&self, verdict: Verdict) -> bool {
        Code::of(verdict).is_some_and(|code| self.required.contains(&code))
    }
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Keys {
    language: Option<String>,
    entrypoint: Option<String>,
    model_solution: bool,
    authors: IgnoredAny,
    permitted: Option<Vec<Code>>,
    required: Option<Vec<Code>>,
    score: Option<OneOrMany>,
    message: Option<Scalar>,
    use_for_time_limit: Option<Scalar>,
    /// Any other key is a glob of cases.
    #[serde(flatten)]
    by_cases: BTreeMap<String, Keys>,
}

/// What is said of the submissions that one glob fits.
#[derive(Debug)]
pub struct Entry {
    programs: Pattern,
    pub language: Option<String>,
    pub entrypoint: Option<String>,
    pub is_model: bool,
    pub rules: Vec<Rule>,
}

/// The file, laid over the rules of the usual folders.
#[derive(Debug)]
pub struct SubmissionsYaml(Vec<Entry>);

impl SubmissionsYaml {
    /// Reads the file. An empty document gives the usual folders' rules.
    pub fn parse(document: &Document, edition: Edition) -> Result<Self, Diagnostic> {
        let mut all: BTreeMap<String, Option<Keys>> = document.yaml()?;

        for (folder, permitted, required) in usual_folders(edition) {
            let keys = all
                .entry(folder.to_owned())
                .or_default()
                .get_or_insert_default();
            keys.permitted.get_or_insert(permitted.to_vec());
            keys.required.get_or_insert(required.to_vec());
            // In the legacy format, only accepted programs decide the limit.
            if edition == Edition::Legacy && !permitted.contains(&Slow) && folder != "accepted" {
                (keys.use_for_time_limit).get_or_insert(Scalar("false".to_owned()));
            }
        }
        let mut entries = Vec::new();
        for (glob, keys) in all {
            let keys = keys.unwrap_or_default();
            let mut rules = vec![rule(document, &[&glob], &keys)?];
            for (cases, inner) in &keys.by_cases {
                rules.push(rule(document, &[&glob, cases], inner)?);
            }
            entries.push(Entry {
                programs: document.glob(&[&glob], &glob)?,
                language: keys.language,
                entrypoint: keys.entrypoint,
                is_model: keys.model_solution,
                rules,
            });
        }
        Ok(Self(entries))
    }

    /// The entries for the program at `name`, below `submissions/`.
    pub fn about(&self, name: &str) -> impl Iterator<Item = &Entry> {
        self.0.iter().filter(move |entry| entry.programs.fits(name))
    }

    /// The folders whose names say what their programs must do.
    pub fn folders() -> impl Iterator<Item = &'static str> {
        usual_folders(Edition::Current).into_iter().map(|row| row.0)
    }
}

/// Each folder, what it permits, and what it requires.
fn usual_folders(edition: Edition) -> [(&'static str, &'static [Code], &'static [Code]); 7] {
    let (when_slow, when_crashing): (&[Code], &[Code]) = match edition {
        Edition::Legacy => (&[Accepted, Wrong, Slow], ANY),
        Edition::Draft | Edition::Current => (&[Accepted, Slow], &[Accepted, Crash]),
    };
    [
        ("accepted", &[Accepted], ANY),
        ("partially_accepted", ANY, ANY),
        ("wrong_answer", &[Accepted, Wrong], &[Wrong]),
        ("time_limit_exceeded", when_slow, &[Slow]),
        ("run_time_error", when_crashing, &[Crash]),
        ("rejected", ANY, &[Wrong, Slow, Crash]),
        ("brute_force", &[Accepted, Slow, Crash], &[Slow, Crash]),
    ]
}

/// The rule at `path`: a glob of programs, and perhaps one of cases below that.
fn rule(document: &Document, path: &[&str], keys: &Keys) -> Result<Rule, Diagnostic> {
    let refuse = |cause: &str| document.refuse(path, cause, "correct it");
    let cases = path
        .get(1)
        .map(|glob| document.glob(path, glob))
        .transpose()?;
    if let Some(key) = keys.by_cases.keys().next().filter(|_| cases.is_some()) {
        return refuse(&format!("unknown key `{key}`"));
    }
    let mut permitted = keys.permitted.clone().unwrap_or(ANY.to_vec());
    let mut required = keys.required.clone().unwrap_or(ANY.to_vec());
    let time_use = match keys.use_for_time_limit.as_ref().map(|text| text.0.as_str()) {
        Some("false") => TimeUse::Neither,
        Some("lower") => {
            permitted.retain(|&code| code != Slow);
            TimeUse::Lower
        }
        Some("upper") => {
            required = vec![Slow];
            TimeUse::Upper
        }
        None | Some("true") if required == [Slow] => TimeUse::Upper,
        None | Some("true") if !permitted.contains(&Slow) => TimeUse::Lower,
        None | Some("true") => TimeUse::Neither,
        Some(_) => return refuse("use_for_time_limit is true, false, lower or upper"),
    };
    let ends = keys.score.iter().flat_map(|ends| &ends.0);
    let score = match Vec::from_iter(ends.map(|end| end.parse::<f64>()))[..] {
        [] if keys.score.is_none() => None,
        [Ok(score)] => Some(score..=score),
        [Ok(low), Ok(high)] => Some(low..=high),
        _ => return refuse("a score is a number, or a list of two"),
    };
    Ok(Rule {
        cases,
        permitted,
        required,
        score,
        message: keys.message.clone().map(|text| text.0),
        time_use,
    })
}
