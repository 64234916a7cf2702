//! `--regrade`: one contestant is judged anew, and the class's results are kept.

use crate::files::shown;
use crate::submission::{Roster, Search};
use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

/// A value of `--regrade`.
#[derive(Clone)]
pub struct Regrade {
    name: String,
    /// The work to grade in place of what was handed in.
    pub work: Option<PathBuf>,
}

impl FromStr for Regrade {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, work) = match text.split_once('=') {
            Some((name, work)) => (name, Some(work)),
            None => (text, None),
        };
        if name.is_empty() || work == Some("") {
            return Err("write NAME, or NAME=PATH");
        }
        Ok(Self {
            name: name.to_owned(),
            work: work.map(PathBuf::from),
        })
    }
}

impl Regrade {
    /// Puts any new work in `roster`, and returns the contestant's name. `class` found that roster.
    pub fn apply(&self, roster: &mut Roster, class: &Search<'_>) -> anyhow::Result<Arc<str>> {
        let name = roster.find(&self.name)?;
        let Some(root) = &self.work else {
            return Ok(name);
        };
        let search = Search {
            root,
            is_single: true,
            ..*class
        };
        let work = search.roster()?;
        let skipped = || work.submissions.iter().flat_map(|one| &one.skipped);
        if work.programs.is_empty() {
            let why = skipped()
                .find(|file| file.needs_attention)
                .or(skipped().next());
            let why = why.map_or("it is empty".to_owned(), |file| {
                format!("{}: {}", file.file, file.reason)
            });
            anyhow::bail!("no program in {}: {why}", shown(root));
        }
        roster.replace_work(&name, work, class.wanted.ids.len());
        Ok(name)
    }
}
