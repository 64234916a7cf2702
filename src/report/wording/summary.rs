//! What a reader must know before trusting a run's figures.

use crate::base::text::{counted, printable_line};
use crate::record::Verdict;
use crate::report::view::View;
use crate::report::wording::remarks::{Remarks, remarks};

impl View<'_> {
    /// For the teacher, a sentence each.
    pub fn caveats(&self) -> Vec<String> {
        let (mut caveats, settings) = (Vec::new(), &self.run.settings);
        if self.run.partial {
            let remedy = if self.is_stress() {
                ""
            } else {
                "; run it again with --resume"
            };
            caveats.push(format!(
                "This report is partial: the run was interrupted{remedy}."
            ));
        }
        if !settings.cases.is_empty() {
            let globs = printable_line(&settings.cases.join(" or ")).into_owned();
            caveats.push(format!(
                "Only the cases that fit {globs} were run, so there are no grades."
            ));
        } else if settings.part_of_a_puzzle {
            caveats.push("Only some of the cases were named, so there are no grades.".to_owned());
        }
        if settings.fail_fast && self.items().any(|item| item.verdict().is_failure()) {
            caveats.push("Each program was stopped at its first failure.".to_owned());
        }
        caveats.extend(self.why_not_run());
        if let Some(mark) = self.run.shard {
            caveats.push(format!(
                "This is shard {}, so there are no grades; `tilejudge report` merges the shards.",
                mark.shard
            ));
        }
        caveats
    }

    /// Why some cases have the verdict `not_run`, if any has.
    pub fn why_not_run(&self) -> Option<String> {
        self.items()
            .find(|item| item.verdict() == Verdict::NotRun)?;
        let when = match self.run.settings.max_timeouts {
            Some(count) => format!("After {} in a row", counted(count.get().into(), "time-out")),
            None => "Once its time-outs had used up the time for grading".to_owned(),
        };
        Some(format!(
            "{when}, a program was not run on its other cases, which earn no points."
        ))
    }

    /// The lists that follow the results in each of the teacher's formats.
    pub fn remarks(&self) -> Vec<Remarks> {
        let appeals = self.run.appeals.iter();
        let appeals = appeals.map(|one| format!("{}: {one}", one.submission));
        let reasons = self.run.scores.iter().flat_map(|score| {
            let (name, puzzle) = (&score.submission, &score.puzzle);
            (score.reasons().into_iter()).map(move |reason| format!("{name}, {puzzle}: {reason}"))
        });
        let list = |title, lines: Vec<_>| Remarks {
            title,
            lines,
            is_urgent: false,
        };
        let mut lists = vec![
            list("Appeals", appeals.collect()),
            list("Groups that do not add up", reasons.collect()),
        ];
        lists.retain(|list| !list.lines.is_empty());
        lists.extend(remarks(self.run));
        lists
    }
}
