//! `--regrade`: one contestant is judged anew, and the class's results are kept. Other work that is
//! graded in place of a hand-in is an appeal, which the `--out` folder keeps for later runs.

mod old_grade;
mod work;

pub use old_grade::OldGrade;

use super::console;
use crate::files::shown;
use crate::out_dir::{Appeals, StoredAppeal};
use crate::record::{Appeal, PuzzleId, Run, Settings};
use crate::submission::{Roster, Search};
use crate::text::listed;
use anyhow::Context;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::Arc;
use work::{NewWork, stored_work};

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

/// The appeals of a run: those that are stored, and those that its flags add or end.
pub struct Hearing {
    stored: Appeals,
    /// The appeals that are not stored yet, each with its work.
    new: Vec<(Appeal, PathBuf)>,
    ended: Vec<Appeal>,
    /// The contestants that `--regrade` names.
    pub regraded: Vec<Arc<str>>,
    /// The appeals that hold in this run.
    pub upheld: Vec<Appeal>,
}

impl Hearing {
    /// Puts the work of each appeal in `roster`, which `class` found. Nothing is stored yet.
    pub fn hold(
        flags: &[Regrade],
        roster: &mut Roster,
        class: &Search<'_>,
        settings: &Settings,
    ) -> anyhow::Result<Self> {
        let mut hearing = Self {
            stored: Appeals::read(class.out)?,
            new: Vec::new(),
            ended: Vec::new(),
            regraded: Vec::new(),
            upheld: Vec::new(),
        };
        let mut new_work = Vec::new();
        for flag in flags {
            let name = roster.find(&flag.name)?;
            let mut contestants = roster.submissions.iter();
            let contestant = contestants
                .find(|one| one.name == name)
                .expect("it is found");
            if let Some(path) = &flag.work {
                let work = NewWork::read(path, contestant, class)?;
                let appeal = work.appeal;
                // What is given again, or covered in full, need not be found again.
                hearing
                    .stored
                    .all
                    .retain(|StoredAppeal { appeal: old, .. }| {
                        let is_covered = old.puzzles.iter().all(|id| appeal.puzzles.contains(id));
                        *old == appeal || !(old.is_against(contestant) && is_covered)
                    });
                hearing.new.push((appeal, work.root));
                new_work.push(work.roster);
            } else {
                let is_own = |StoredAppeal { appeal, .. }: &mut StoredAppeal| {
                    appeal.is_against(contestant)
                        || (appeal.is_of(contestant) && !puzzles_for(appeal, class).is_empty())
                };
                let own = hearing.stored.all.extract_if(.., is_own);
                hearing.ended.extend(own.map(|one| one.appeal));
            }
            hearing.regraded.push(name);
        }
        for stored in hearing.stored.all.clone() {
            if hearing.new.iter().all(|(new, _)| *new != stored.appeal) {
                hearing.uphold(&stored, roster, class, settings)?;
            }
        }
        for ((appeal, _), work) in hearing.new.iter().zip(new_work) {
            roster.replace_work(&appeal.submission, work, class.wanted.ids.len());
            hearing.upheld.push(appeal.clone());
        }
        Ok(hearing)
    }

    /// Puts the work of a stored appeal in `roster`, or says why it does not hold.
    fn uphold(
        &mut self,
        stored: &StoredAppeal,
        roster: &mut Roster,
        class: &Search<'_>,
        settings: &Settings,
    ) -> anyhow::Result<()> {
        let appeal = &stored.appeal;
        let name = &appeal.submission;
        let ids = puzzles_for(appeal, class);
        // The folder may serve several assignments.
        if ids.is_empty() && !roster.submissions.iter().any(|one| appeal.is_against(one)) {
            return Ok(());
        }
        let pass_over = |why: &str| {
            console::warn(&format!("the appeal of {name} does not hold, as {why}"));
            Ok(())
        };
        let contestant = match roster.submissions.iter().find(|one| appeal.is_of(one)) {
            None if roster.is_single || !settings.only.is_empty() => return Ok(()),
            None => return pass_over("there is no such contestant"),
            Some(contestant) if !appeal.is_against(contestant) => {
                // A later appeal has taken its place.
                let stored = self.stored.all.iter().map(|one| &one.appeal);
                let mut all = stored.chain(self.new.iter().map(|(new, _)| new));
                if all.any(|other| other.is_against(contestant)) {
                    return Ok(());
                }
                return pass_over("the hand-in has changed");
            }
            Some(_) if ids.is_empty() && settings.has_some_cases() => return Ok(()),
            Some(_) if ids.is_empty() => {
                let puzzles = listed(appeal.puzzles.iter().map(PuzzleId::as_str));
                return pass_over(&format!("it is for {puzzles}, which is not graded here"));
            }
            Some(contestant) => contestant.name.clone(),
        };
        let copy = (self.stored.work_of(stored)).context("the copy of its work is missing");
        let work = copy.and_then(|copy| stored_work(appeal, &copy, class, ids));
        let work = work.map_err(|error| {
            anyhow::anyhow!(
                "cannot grade the appeal of {name}: {error:#}; give it again with \
                 --regrade '{name}=PATH', or end it with --regrade '{name}'"
            )
        })?;
        roster.replace_work(&contestant, work, class.wanted.ids.len());
        self.upheld.push(Appeal {
            submission: contestant,
            ..appeal.clone()
        });
        Ok(())
    }

    /// Stores what the flags have changed.
    pub fn store(&mut self) -> anyhow::Result<()> {
        if self.new.is_empty() && self.ended.is_empty() {
            return Ok(());
        }
        for (appeal, work) in &self.new {
            self.stored.add(appeal.clone(), Some(work))?;
        }
        self.stored.save()?;
        for Appeal {
            submission, name, ..
        } in &self.ended
        {
            console::note(&format!(
                "The appeal of {submission} has ended: the hand-in is graded, and not {name}"
            ));
        }
        Ok(())
    }
}

/// Those of an appeal's puzzles that are being graded.
fn puzzles_for<'a>(appeal: &Appeal, class: &Search<'a>) -> Vec<&'a PuzzleId> {
    let ids = class.wanted.ids.iter().copied();
    ids.filter(|id| appeal.puzzles.contains(id)).collect()
}

/// Fails if showing `run` in `out` would undo an appeal that is stored there.
pub fn check_appeals(run: &Run, out: &Path) -> anyhow::Result<()> {
    let appeals = Appeals::read(out)?;
    for stored in &appeals.all {
        let appeal = &stored.appeal;
        let is_graded = run
            .puzzles
            .iter()
            .any(|one| appeal.puzzles.contains(&one.puzzle));
        let mut contestants = run.submissions.iter();
        let Some(contestant) = contestants.find(|one| appeal.is_against(one) && is_graded) else {
            continue;
        };
        let is_same = |one: &Appeal| {
            one.is_of(contestant) && (one.work, &one.entry) == (appeal.work, &appeal.entry)
        };
        let mut work = appeals.work_of(stored).unwrap_or("PATH".into());
        work.extend(&appeal.entry);
        let (name, out, work) = (&contestant.name, shown(out), shown(&work));
        anyhow::ensure!(
            run.appeals.iter().any(is_same),
            "this run lacks the appeal of {name}, which holds in {out}; grade it, or each of its \
             shards, again with --regrade '{name}={work}', or pass another --out"
        );
    }
    Ok(())
}

/// Makes the appeals of merged shards hold in `out` too. `shard` is the folder of one of them.
pub fn adopt_appeals(run: &Run, shard: &Path, out: &Path) -> anyhow::Result<()> {
    if run.appeals.is_empty() {
        return Ok(());
    }
    let (theirs, mut own) = (Appeals::read(shard)?, Appeals::read(out)?);
    for appeal in &run.appeals {
        let stored = theirs.all.iter().find(|one| one.appeal == *appeal);
        let work = stored.and_then(|stored| theirs.work_of(stored));
        own.add(appeal.clone(), work.as_deref())?;
    }
    Ok(own.save()?)
}
