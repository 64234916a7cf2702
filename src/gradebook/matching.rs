//! Whose rows a submission is for. A grade never goes to a row on a guess.

use super::layout::{Layout, Student};
use crate::record::{Author, Lms, Submission};
use crate::text::{name_key, words_of};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

/// Finds students, by their place in the layout.
pub struct Register<'a> {
    layout: &'a Layout,
    /// The file's encoding is known, so a name that differs really does.
    has_sure_names: bool,
    by_id: Index,
    by_name: Index,
    by_alias: Index,
}

#[derive(Default)]
struct Index(FxHashMap<String, BTreeSet<usize>>);

/// The students that a submission is for, or why one of its authors is none.
pub type Found = Result<Vec<usize>, String>;

impl Index {
    fn add(&mut self, key: String, student: usize) {
        if !key.is_empty() {
            self.0.entry(key).or_default().insert(student);
        }
    }

    fn get(&self, key: &str) -> Vec<usize> {
        self.0.get(key).into_iter().flatten().copied().collect()
    }
}

/// The same for `Lovelace, Ada` and `ada-lovelace`.
fn in_any_order(name: &str) -> String {
    let mut words = words_of(name);
    words.sort_unstable();
    words.concat()
}

impl<'a> Register<'a> {
    pub fn new(layout: &'a Layout, has_sure_names: bool) -> Self {
        let mut register = Self {
            layout,
            has_sure_names,
            by_id: Index::default(),
            by_name: Index::default(),
            by_alias: Index::default(),
        };
        for (at, student) in layout.students.iter().enumerate() {
            register.by_id.add(student.id.clone(), at);
            register.by_name.add(in_any_order(&student.name), at);
            // As in Canvas's file names.
            register.by_name.add(name_key(&student.name), at);
            for alias in &student.aliases {
                register.by_alias.add(name_key(alias), at);
                if let Some((user, _)) = alias.split_once('@') {
                    register.by_alias.add(name_key(user), at);
                }
            }
        }
        register
    }

    /// One answer for each author of a submission, with that author's name.
    pub fn find<'s>(&self, submission: &'s Submission) -> Vec<(&'s str, Found)> {
        let name = &*submission.name;
        match (&submission.lms_id, &submission.authors[..]) {
            (Some(id), _) if submission.lms == Some(self.layout.lms) => {
                // Namesakes have their id after their name.
                let own_name = name.strip_suffix(&format!(" ({id})")).unwrap_or(name);
                vec![(name, self.by_own_id(own_name, id))]
            }
            (_, []) => {
                // Only Blackboard's id is one that another system has too.
                let login = submission
                    .lms_id
                    .clone()
                    .filter(|_| submission.lms == Some(Lms::Blackboard));
                let author = Author {
                    name: name.to_owned(),
                    id: login.or(submission.lms.is_none().then(|| name.to_owned())),
                    email: None,
                };
                vec![(name, self.by_author(&author))]
            }
            (_, authors) => authors
                .iter()
                .map(|author| (&*author.name, self.by_author(author)))
                .collect(),
        }
    }

    /// For a download from the gradebook's own system.
    fn by_own_id(&self, name: &str, id: &str) -> Found {
        let found = self.by_id.get(id);
        if self.layout.lms == Lms::Moodle {
            let student = found.first().map(|&at| &self.layout.students[at]);
            let has_the_name =
                student.is_some_and(|student| name_key(&student.name) == name_key(name));
            // A team's folder has its group's name and id, and that id may be anybody's too.
            let team = self.by_alias.get(&name_key(name));
            if !has_the_name && !team.is_empty() {
                return Ok(team);
            }
            if let Some(other) = student.filter(|student| self.is_someone_else(student, name)) {
                return Err(format!("its id, {id}, is that of {}", other.name));
            }
        }
        if found.is_empty() {
            return Err(format!("no row has the id {id}"));
        }
        Ok(found)
    }

    fn is_someone_else(&self, student: &Student, name: &str) -> bool {
        let listed = words_of(&student.name);
        // A spreadsheet saves a letter that its code page lacks as `?`.
        let is_legible =
            (self.has_sure_names || student.name.is_ascii()) && !student.name.contains('?');
        is_legible && !listed.is_empty() && words_of(name).iter().all(|word| !listed.contains(word))
    }

    fn by_author(&self, author: &Author) -> Found {
        let aliases = author.id.iter().chain(&author.email);
        let mut searches: Vec<_> = aliases
            .map(|alias| self.by_alias.get(&name_key(alias)))
            .collect();
        searches.push(self.by_name.get(&in_any_order(&author.name)));
        let Some(found) = searches.into_iter().find(|found| !found.is_empty()) else {
            return Err("no row has this name, login or number".to_owned());
        };
        let ids: BTreeSet<_> = found
            .iter()
            .map(|&at| &self.layout.students[at].id)
            .collect();
        match ids.len() {
            1 => Ok(found),
            count => Err(format!("{count} rows fit it")),
        }
    }
}
