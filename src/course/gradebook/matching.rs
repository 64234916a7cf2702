//! Whose rows a submission is for. A grade never goes to a row on a guess.

use crate::base::text::{listed, name_key, words_of};
use crate::course::sheet::{Found, Layout, NoRow, Student};
use crate::record::{GradebookSummary, Lms, Submission};
use itertools::Itertools;
use std::collections::HashMap;

/// For each student, the submissions that fit. Those that fit nobody go in the summary.
pub fn work_by_student<'s>(
    layout: &Layout,
    submissions: &'s [Submission],
    summary: &mut GradebookSummary,
) -> Vec<Vec<&'s Submission>> {
    let register = Register::new(layout);
    let mut work = vec![Vec::new(); layout.students.len()];
    for submission in submissions {
        for (author, found) in register.find(submission) {
            match found {
                Ok(rows) => rows.into_iter().for_each(|at| work[at].push(submission)),
                Err(reason) => summary.not_listed.push(format!("{author}: {reason}")),
            }
        }
    }
    for (student, submissions) in layout.students.iter().zip(&work) {
        let names = listed(submissions.iter().map(|one| &one.name));
        if submissions.len() > 1 {
            let line = format!("{names}: they all fit the row of {}", name_of(student));
            summary.not_listed.push(line);
        } else if let [only] = submissions[..]
            && only.lms == Some(layout.lms)
            && layout.matcher.may_be_a_groups(own_name(only), student)
        {
            (summary.groups).push(format!("{names}: in the row of {}", student.name));
        }
    }
    work
}

/// A student's name for a list.
pub fn name_of(student: &Student) -> String {
    match student.name.as_str() {
        "" => format!("participant {}", student.id),
        name => name.to_owned(),
    }
}

/// A submission's name, without the id that namesakes have after theirs.
fn own_name(submission: &Submission) -> &str {
    let id = format!(" ({})", submission.lms_id.as_deref().unwrap_or_default());
    (submission.name.strip_suffix(&id)).unwrap_or(&submission.name)
}

/// The same for `Lovelace, Ada` and `ada-lovelace`.
fn in_any_order(name: &str) -> String {
    words_of(name).into_iter().sorted().collect()
}

/// The places of a gradebook's students, by what work from elsewhere may call them.
struct Register<'a> {
    layout: &'a Layout,
    by_name: HashMap<String, Vec<usize>>,
    by_alias: HashMap<String, Vec<usize>>,
}

impl<'a> Register<'a> {
    fn new(layout: &'a Layout) -> Self {
        let index = |keys_of: fn(&Student) -> Vec<String>| {
            let pairs = (layout.students.iter().enumerate())
                .flat_map(|(at, one)| keys_of(one).into_iter().map(move |key| (key, at)));
            let pairs = pairs.filter(|(key, _)| !key.is_empty());
            pairs.unique().into_group_map()
        };
        Self {
            layout,
            // Canvas's file names have a name's words run together.
            by_name: index(|one| vec![in_any_order(&one.name), name_key(&one.name)]),
            by_alias: index(|one| {
                let aliases = one.aliases.iter().map(String::as_str);
                let users = aliases.clone().filter_map(|alias| alias.split('@').next());
                aliases.chain(users).map(name_key).collect()
            }),
        }
    }

    /// One answer for each author of a submission, with that author's name.
    fn find<'s>(&self, submission: &'s Submission) -> Vec<(&'s str, Found)> {
        let (layout, name, id) = (self.layout, &*submission.name, submission.lms_id.as_deref());
        let found = match submission.lms {
            Some(lms) if lms == layout.lms => {
                (layout.matcher).find(own_name(submission), id.unwrap_or(""), &layout.students)
            }
            _ if !submission.authors.is_empty() => {
                let authors = submission.authors.iter().map(|one| {
                    let aliases = [one.id.as_deref(), one.email.as_deref()];
                    (&*one.name, self.by_author(&one.name, &aliases))
                });
                return authors.collect();
            }
            None => self.by_author(name, &[Some(name)]),
            // Only Blackboard's id is one that another system has too.
            Some(lms) => self.by_author(name, &[id.filter(|_| lms == Lms::Blackboard)]),
        };
        vec![(name, found)]
    }

    fn by_author(&self, name: &str, aliases: &[Option<&str>]) -> Found {
        let by_alias = |alias: &Option<&str>| self.by_alias.get(&name_key((*alias)?));
        let by_name = self.by_name.get(&in_any_order(name));
        let found = (aliases.iter().find_map(by_alias).or(by_name)).ok_or(NoRow::UnknownName)?;
        let ids = found.iter().map(|&at| &self.layout.students[at].id);
        match ids.unique().count() {
            1 => Ok(found.clone()),
            count => Err(NoRow::SeveralStudents(count)),
        }
    }
}
