//! Which of several files is the one at which a puzzle's program starts, as a person would tell.

use super::names;
use super::project::{Project, Start};
use super::slips;
use crate::record::PuzzleId;
use crate::text::{name_key, words_of};

/// How a file was found to be for a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// Its path names the puzzle, or the path of a file that it uses does.
    Named,
    Misspelt,
    /// A line of a build file has both its name and the puzzle's.
    Built,
    /// No path names a puzzle, and there is only one to choose.
    Default,
    /// It uses the files of several puzzles, perhaps to offer a menu.
    Shared,
}

/// A file at which a puzzle's program could start.
#[derive(Clone)]
pub struct Candidate {
    pub link: Link,
    /// The places of its code, with its own first.
    pub files: Vec<usize>,
}

/// How strongly a file's own name says that it is the program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    None,
    /// Such as `main`, or `my_boggle`.
    Likely,
    /// It is the puzzle's name.
    Exact,
}

impl Candidate {
    /// The place of the file at which it starts.
    pub fn entry(&self) -> usize {
        self.files[0]
    }
}

/// Narrows one puzzle's candidates down.
pub struct Contest<'a> {
    pub project: &'a Project<'a>,
    pub puzzle: &'a PuzzleId,
}

impl Contest<'_> {
    /// The candidates that nothing tells apart. With one, that is the program.
    pub fn narrow(&self, mut left: Vec<Candidate>) -> Vec<Candidate> {
        let files = &self.project.files;
        let file = |one: &Candidate| &files[one.entry()];
        prefer(&mut left, |one| file(one).start() != Start::No);
        prefer(&mut left, |one| file(one).aside.is_none());
        prefer(&mut left, |one| self.project.reads_input(&one.files));
        let newest = left.iter().map(|one| file(one).handed.attempt).max();
        prefer(&mut left, |one| Some(file(one).handed.attempt) == newest);
        // A menu is the program only where nothing else can be run.
        if left.iter().any(|one| one.link == Link::Shared) {
            prefer(&mut left, |one| file(one).start() == Start::Yes);
            prefer(&mut left, |one| one.link != Link::Shared);
        }
        let all = left.clone();
        prefer(&mut left, |one| {
            !all.iter().any(|other| self.gives_way(one, other))
        });
        prefer(&mut left, |one| file(one).start() == Start::Yes);
        self.drop_copies(&mut left);
        let all = left.clone();
        prefer(&mut left, |one| {
            let mut others = all.iter().filter(|other| other.entry() != one.entry());
            others.all(|other| self.outranks(one, other))
        });
        left
    }

    /// Of two files of which one uses the other, the user is the program. But a file that has the
    /// puzzle's name and can be run comes before a user such as `timing.py`.
    fn gives_way(&self, one: &Candidate, other: &Candidate) -> bool {
        let uses = |user: &Candidate, used: &Candidate| user.files[1..].contains(&used.entry());
        let holds_its_own = |used: &Candidate, user: &Candidate| {
            self.claim(used) == Claim::Exact
                && self.claim(user) == Claim::None
                && self.project.files[used.entry()].start() == Start::Yes
        };
        match (uses(one, other), uses(other, one)) {
            (false, true) => !holds_its_own(one, other),
            (true, false) => holds_its_own(other, one),
            _ => false,
        }
    }

    /// Keeps the first of each set of programs with the same code, as in a zip and beside it.
    fn drop_copies(&self, left: &mut Vec<Candidate>) {
        left.sort_by_key(|one| (std::cmp::Reverse(self.claim(one)), self.depth(one)));
        let mut seen = Vec::new();
        left.retain(|one| {
            let texts: Vec<_> = one
                .files
                .iter()
                .map(|&at| self.project.files[at].text().trim())
                .collect();
            let is_new = !seen.contains(&texts);
            seen.push(texts);
            is_new
        });
    }

    fn outranks(&self, one: &Candidate, other: &Candidate) -> bool {
        let is_for_it = |candidate: &Candidate| candidate.link != Link::Default;
        let is_no_deeper = self.depth(one) <= self.depth(other);
        match (self.claim(one), self.claim(other)) {
            (Claim::Exact, Claim::Exact) => one.link == Link::Named && other.link == Link::Misspelt,
            (Claim::Exact, Claim::Likely) => is_no_deeper && !self.mentions_puzzle(other),
            (Claim::Exact | Claim::Likely, Claim::None) => is_for_it(one) || !is_for_it(other),
            (Claim::None, Claim::None) | (Claim::Likely, Claim::Likely) => {
                self.lies_in_puzzles_folder(one) && !is_for_it(other) && is_no_deeper
            }
            _ => false,
        }
    }

    fn stem(&self, one: &Candidate) -> &str {
        names::stem(&self.project.files[one.entry()].path)
    }

    fn depth(&self, one: &Candidate) -> usize {
        self.project.files[one.entry()].path.matches('/').count()
    }

    fn claim(&self, one: &Candidate) -> Claim {
        if slips::is_near(&name_key(self.stem(one)), self.puzzle) {
            Claim::Exact
        } else if self.mentions_puzzle(one) || names::suggests_solution(self.stem(one)) {
            Claim::Likely
        } else {
            Claim::None
        }
    }

    fn mentions_puzzle(&self, one: &Candidate) -> bool {
        let stem = self.stem(one);
        name_key(stem).contains(&name_key(self.puzzle.as_str()))
            || words_of(stem)
                .iter()
                .any(|word| slips::is_near(word, self.puzzle))
    }

    fn lies_in_puzzles_folder(&self, one: &Candidate) -> bool {
        let mut folders = names::folder(&self.project.files[one.entry()].path).split('/');
        folders.any(|folder| name_key(folder) == name_key(self.puzzle.as_str()))
    }
}

/// Keeps the candidates that pass `test`, unless none does.
fn prefer(candidates: &mut Vec<Candidate>, test: impl Fn(&Candidate) -> bool) {
    let passed: Vec<_> = candidates.iter().filter(|one| test(one)).cloned().collect();
    if !passed.is_empty() {
        *candidates = passed;
    }
}
