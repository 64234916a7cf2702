//! Whose rows a submission is for. A grade never goes to a row on a guess.

use super::layout::{Layout, Student, System};
use crate::base::text::{listed, name_key, words_of};
use crate::record::{Author, Lms, Submission};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use unicode_normalization::UnicodeNormalization;

/// Finds students, by their place in the layout.
pub struct Register<'a> {
    layout: &'a Layout,
    /// The file's encoding is known, so a name that differs really does.
    has_sure_names: bool,
    by_id: Index,
    by_name: Index,
    by_alias: Index,
    by_team: Index,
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

/// A submission's name, without the id that namesakes have after theirs.
fn own_name(submission: &Submission) -> &str {
    let (name, id) = (
        &submission.name,
        submission.lms_id.as_deref().unwrap_or_default(),
    );
    name.strip_suffix(&format!(" ({id})")).unwrap_or(name)
}

/// The same for `Lovelace, Ada` and `ada-lovelace`.
fn in_any_order(name: &str) -> String {
    let mut words = words_of(name);
    words.sort_unstable();
    words.concat()
}

/// The same for a team's name and for what Moodle's download makes of it: that escapes it for HTML,
/// and then drops what no file's name may have. Nothing else is dropped, as "Group 1-1" is not
/// "Group 11".
fn as_in_moodles_zip(team: &str) -> String {
    let mut name: String = team.replace('_', " ").nfc().collect();
    for entity in ["amp;", "lt;", "gt;", "quot;", "#039;"] {
        name = name.replace(entity, "");
    }
    name.retain(|c| !"&<>\"`|':\\/".contains(c));
    Vec::from_iter(name.split_whitespace()).join(" ")
}

/// Whether a folder has the word for "Participant" in place of a name, as with blind marking. Some
/// languages end it otherwise than in the worksheet.
fn is_anonymous(name: &str, participant: &str) -> bool {
    const STEM: usize = 7;
    let stem = |word: &str| String::from_iter(name_key(word).chars().take(STEM));
    [participant, "Participant"]
        .iter()
        .any(|word| name_key(name).contains(&stem(word)))
}

impl<'a> Register<'a> {
    pub fn new(layout: &'a Layout, has_sure_names: bool) -> Self {
        let mut register = Self {
            layout,
            has_sure_names,
            by_id: Index::default(),
            by_name: Index::default(),
            by_alias: Index::default(),
            by_team: Index::default(),
        };
        for (at, student) in layout.students.iter().enumerate() {
            register.by_id.add(student.id.clone(), at);
            register.by_name.add(in_any_order(&student.name), at);
            // As in Canvas's file names.
            register.by_name.add(name_key(&student.name), at);
            for team in &student.teams {
                register.by_team.add(as_in_moodles_zip(team), at);
            }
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
            (id, _) if submission.lms == Some(self.layout.lms()) => {
                let id = id.as_deref().unwrap_or_default();
                let found = match &self.layout.system {
                    System::Canvas { .. } if id.starts_with("anon_") => {
                        Err("it is anonymous, so no row can be told to be its own".to_owned())
                    }
                    System::Canvas { .. } => self.by_id(id),
                    System::Moodle { participant } => {
                        self.by_folder(own_name(submission), id, participant)
                    }
                };
                vec![(name, found)]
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

    /// Canvas gives a group's work the id of one member, and the name of the group. That may have
    /// the member's name in it.
    pub fn may_be_a_groups(&self, submission: &Submission, student: &Student) -> bool {
        let (name, words) = (name_key(own_name(submission)), words_of(&student.name));
        let is_students =
            name.len() == words.concat().len() && words.iter().all(|word| name.contains(word));
        submission.lms == Some(Lms::Canvas)
            && self.layout.lms() == Lms::Canvas
            && self.is_legible(student)
            && !words.is_empty()
            && !is_students
    }

    /// A spreadsheet saves a letter that its code page lacks as `?`.
    fn is_legible(&self, student: &Student) -> bool {
        (self.has_sure_names || student.name.is_ascii()) && !student.name.contains('?')
    }

    fn by_id(&self, id: &str) -> Found {
        let found = Some(self.by_id.get(id)).filter(|found| !found.is_empty());
        found.ok_or_else(|| format!("no row has the id {id}"))
    }

    /// For a folder of Moodle's. A team's has its group's name and id, and that id may be anybody's
    /// too. The team of those who are in no group has no id.
    fn by_folder(&self, name: &str, id: &str, participant: &str) -> Found {
        let students = &self.layout.students;
        let with_id = self.by_id.get(id).first().map(|&at| &students[at]);
        if with_id.is_some_and(|student| !student.name.is_empty() && student.name == name) {
            return self.by_id(id);
        }
        let key = as_in_moodles_zip(name);
        let members = self.by_team.get(&key);
        let teams = members.iter().flat_map(|&at| &students[at].teams);
        let teams = BTreeSet::from_iter(teams.filter(|team| as_in_moodles_zip(team) == key));
        match (teams.len(), with_id) {
            (1, _) => Ok(members),
            (2.., _) => Err(format!("it could be the work of {}", listed(teams))),
            (0, None) if id.is_empty() => Err("no row has this group".to_owned()),
            (0, Some(other)) if !is_anonymous(name, participant) && !self.fits(name, other) => {
                Err(match other.name.as_str() {
                    "" => "no row has this group".to_owned(),
                    other => format!("its id, {id}, is that of {other}"),
                })
            }
            (0, _) => self.by_id(id),
        }
    }

    /// Whether a folder that has a student's id may have their name too. Where it could be a
    /// team's, a word in common is not enough.
    fn fits(&self, name: &str, student: &Student) -> bool {
        let words = |name| BTreeSet::from_iter(words_of(name));
        let (own, listed) = (words(name), words(&student.name));
        let has_teams = !self.by_team.0.is_empty();
        if listed.is_empty() {
            return !has_teams;
        }
        let has_one_the_others = own.is_subset(&listed) || listed.is_subset(&own);
        !self.is_legible(student)
            || name_key(name) == name_key(&student.name)
            || (!own.is_disjoint(&listed) && (!has_teams || has_one_the_others))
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
