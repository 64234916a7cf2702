//! `--regrade`: one contestant is judged anew, and the class's results are kept. Other work that is
//! graded in place of a hand-in is an appeal, which the `--out` folder keeps for later runs.

mod old_grade;
mod puzzles;
mod work;

pub use old_grade::OldGrade;

use super::Console;
use super::session::Session;
use crate::base::files::shown;
use crate::base::text::listed;
use crate::commands::grade::CaseSet;
use crate::course::submission::{Roster, Search};
use crate::record::{Appeal, PuzzleId, Run, Settings, Submission};
use crate::report::out_dir::{Appeals, StoredAppeal};
use anyhow::Context;
use puzzles::{Match, Matches, RunPuzzles};
use std::collections::BTreeSet;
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
pub struct Hearing<'a> {
    console: &'a dyn Console,
    stored: Appeals,
    /// The appeals that are not stored yet, each with its work.
    new: Vec<(Appeal, PathBuf)>,
    ended: Vec<Appeal>,
    /// The contestants that `--regrade` names.
    regraded: Vec<Arc<str>>,
    /// The appeals that hold in this run.
    upheld: Vec<Appeal>,
}

impl<'a> Hearing<'a> {
    /// Puts the work of each appeal in `roster`, which `class` found. Nothing is stored yet.
    pub fn hold(
        session: &Session<'a>,
        roster: &mut Roster,
        class: &Search<'_>,
        cases: &CaseSet<'_>,
    ) -> anyhow::Result<Self> {
        let (flags, settings) = (&session.config.regrades, &session.settings);
        let mut hearing = Self {
            console: session.console,
            stored: Appeals::read(class.out)?,
            new: Vec::new(),
            ended: Vec::new(),
            regraded: Vec::new(),
            upheld: Vec::new(),
        };
        if flags.is_empty() && hearing.stored.all.is_empty() {
            return Ok(hearing);
        }
        let puzzles = RunPuzzles::new(&class.wanted.ids, cases);
        let mut new_work = Vec::new();
        for flag in flags {
            let name = roster.find(&flag.name)?;
            let mut contestants = roster.submissions.iter();
            let contestant = contestants
                .find(|one| one.name == name)
                .expect("it is found");
            if let Some(path) = &flag.work {
                let work = NewWork::read(path, contestant, class, &puzzles, session.console)?;
                let appeal = work.appeal;
                // One that is given again keeps its copy.
                hearing.withdraw(contestant, &puzzles, |old, found| {
                    *old != appeal
                        && old.is_against(contestant)
                        && appeal.puzzles.contains(found.id)
                });
                hearing.new.push((appeal, work.root));
                new_work.push(work.roster);
            } else {
                let ended = hearing.withdraw(contestant, &puzzles, |old, found| {
                    found.is_sure || (old.is_against(contestant) && !settings.has_some_cases())
                });
                hearing.ended.extend(ended);
            }
            hearing.regraded.push(name);
        }
        // Each is looked up while the roster has just what was handed in.
        let mut standing = Vec::new();
        for stored in &hearing.stored.all {
            let appeal = &stored.appeal;
            if hearing.new.iter().all(|(new, _)| new != appeal) {
                let contestant = roster.submissions.iter().find(|one| appeal.is_of(one));
                standing.push((stored.clone(), puzzles.find(appeal, contestant)));
            }
        }
        for (stored, matches) in standing {
            hearing.uphold(&stored, &matches, roster, class, settings)?;
        }
        for ((appeal, _), work) in hearing.new.iter().zip(new_work) {
            roster.replace_work(&appeal.submission, work, class.wanted.ids.len());
            hearing.upheld.push(appeal.clone());
        }
        Ok(hearing)
    }

    /// Takes the puzzles that `is_over` picks out of a contestant's stored appeals, and gives what
    /// was taken. An appeal goes on for its other puzzles.
    fn withdraw(
        &mut self,
        contestant: &Submission,
        puzzles: &RunPuzzles<'_>,
        is_over: impl Fn(&Appeal, &Match<'_>) -> bool,
    ) -> Vec<Appeal> {
        let mut taken = Vec::new();
        let appeals = self.stored.all.iter_mut().map(|one| &mut one.appeal);
        for appeal in appeals.filter(|one| one.is_of(contestant)) {
            let mut over = puzzles.find(appeal, Some(contestant));
            over.retain(|_, found| is_over(appeal, found));
            if !over.is_empty() {
                taken.push(appeal.for_puzzles(|id| Some(over.get(id)?.id.clone())));
                *appeal = appeal.for_puzzles(|id| (!over.contains_key(id)).then(|| id.clone()));
            }
        }
        self.stored.all.retain(|one| !one.appeal.puzzles.is_empty());
        taken
    }

    /// Puts the work of a stored appeal in `roster`, or says why it does not hold.
    fn uphold(
        &mut self,
        stored: &StoredAppeal,
        matches: &Matches<'_>,
        roster: &mut Roster,
        class: &Search<'_>,
        settings: &Settings,
    ) -> anyhow::Result<()> {
        let appeal = &stored.appeal;
        let name = &appeal.submission;
        let sure_id = |old: &PuzzleId| matches.get(old).filter(|one| one.is_sure).map(|one| one.id);
        let ids = BTreeSet::from_iter(appeal.puzzles.iter().filter_map(sure_id));
        let doubt = matches.iter().find(|(_, one)| !one.is_sure);
        // The folder may serve several assignments.
        if ids.is_empty() && !roster.submissions.iter().any(|one| appeal.is_against(one)) {
            return Ok(());
        }
        let pass_over = |why: &str| {
            self.console
                .warn(&format!("the appeal of {name} does not hold, as {why}"));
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
            Some(contestant) => contestant.name.clone(),
        };
        // A part of the cases gives no grade.
        let gives_grades = !settings.has_some_cases();
        if let Some((old, Match { id, .. })) = doubt.filter(|_| gives_grades) {
            anyhow::bail!(
                "the appeal of {name} is for {old}, and it is unclear whether {id} is that puzzle. \
                 If it is, give the appeal again with --regrade '{name}={}', or end it with \
                 --regrade '{name}'. If it is not, pass another --out",
                shown(&path_to_give(&self.stored, stored))
            );
        }
        if ids.is_empty() {
            let puzzles = listed(appeal.puzzles.iter().map(PuzzleId::as_str));
            return match gives_grades {
                true => pass_over(&format!("it is for {puzzles}, which is not graded here")),
                false => Ok(()),
            };
        }
        let copy = (self.stored.work_of(stored)).context("the copy of its work is missing");
        let work = copy.and_then(|copy| stored_work(appeal, &copy, class, Vec::from_iter(ids)));
        let work = work.map_err(|error| {
            anyhow::anyhow!(
                "cannot grade the appeal of {name}: {error:#}; give it again with \
                 --regrade '{name}=PATH', or end it with --regrade '{name}'"
            )
        })?;
        roster.replace_work(&contestant, work, class.wanted.ids.len());
        self.upheld.push(Appeal {
            submission: contestant,
            ..appeal.for_puzzles(|old| sure_id(old).cloned())
        });
        Ok(())
    }

    /// Stores what the flags have changed. Gives who is regraded, and the appeals that hold.
    pub fn store(mut self) -> anyhow::Result<(Vec<Arc<str>>, Vec<Appeal>)> {
        for (appeal, work) in &self.new {
            self.stored.add(appeal.clone(), Some(work))?;
        }
        if !self.new.is_empty() || !self.ended.is_empty() {
            self.stored.save()?;
        }
        for appeal in &self.ended {
            let (submission, name) = (&appeal.submission, &appeal.name);
            let puzzles = listed(appeal.puzzles.iter().map(PuzzleId::as_str));
            self.console.note(&format!(
                "The appeal of {submission} has ended for {puzzles}: the hand-in is graded, and \
                 not {name}"
            ));
        }
        Ok((self.regraded, self.upheld))
    }
}

/// The `PATH` with which `--regrade` gives a stored appeal again.
fn path_to_give(appeals: &Appeals, stored: &StoredAppeal) -> PathBuf {
    let mut work = appeals.work_of(stored).unwrap_or("PATH".into());
    work.extend(&stored.appeal.entry);
    work
}

/// Whether `run` has one of an appeal's puzzles, or grades a program that the appeal replaces.
fn bears_on(appeal: &Appeal, contestant: &Submission, run: &Run) -> bool {
    let replaced = Vec::from_iter(
        appeal
            .marks
            .values()
            .filter_map(|mark| mark.replaced.as_deref()),
    );
    run.puzzles.iter().map(|one| &one.puzzle).any(|id| {
        let program = contestant.program(id).map(|one| &*one.file);
        appeal.puzzles.contains(id) || program.is_some_and(|file| replaced.contains(&file))
    })
}

/// Fails if showing `run` in `out` would undo an appeal that is stored there.
pub fn check_appeals(run: &Run, out: &Path) -> anyhow::Result<()> {
    let appeals = Appeals::read(out)?;
    for stored in &appeals.all {
        let appeal = &stored.appeal;
        let mut contestants = run.submissions.iter();
        let Some(contestant) =
            contestants.find(|one| appeal.is_against(one) && bears_on(appeal, one, run))
        else {
            continue;
        };
        let is_same = |one: &Appeal| {
            one.is_of(contestant) && (one.work, &one.entry) == (appeal.work, &appeal.entry)
        };
        let work = path_to_give(&appeals, stored);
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
        let key = |one: &Appeal| (one.hand_in, one.work, one.name.clone(), one.entry.clone());
        let stored = theirs
            .all
            .iter()
            .rfind(|one| key(&one.appeal) == key(appeal));
        let work = stored.and_then(|stored| theirs.work_of(stored));
        own.add(appeal.clone(), work.as_deref())?;
    }
    Ok(own.save()?)
}
