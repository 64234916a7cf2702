//! Which of several files is the one at which a puzzle's program starts, as a person would tell:
//! by what the code does, and only then by the names.

use super::lms::Attempt;
use super::names::{self, Aside};
use super::slips;
use crate::base::text::{name_key, words_of};
use crate::program::build::project::{File, Project};
use crate::program::build::syntax::Runnable;
use crate::puzzle::Puzzle;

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
    pub reads_stdin: bool,
    pub attempt: Attempt,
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

    fn uses(&self, other: &Self) -> bool {
        self.files[1..].contains(&other.entry())
    }
}

/// Narrows one puzzle's candidates down.
pub struct Contest<'a> {
    pub project: &'a Project<'a>,
    pub puzzle: &'a Puzzle,
}

impl Contest<'_> {
    /// The candidates that nothing tells apart. With one, that is the program.
    pub fn narrow(&self, mut left: Vec<Candidate>) -> Vec<Candidate> {
        let file = |one: &Candidate| &self.project.files[one.entry()];
        prefer(&mut left, |one| {
            file(one).runnable() != Runnable::No || self.has_driver(one)
        });
        prefer(&mut left, |one| self.is_allowed(one));
        prefer(&mut left, |one| !self.is_replaced(one));
        prefer(&mut left, |one| self.is_driven(one));
        // Where the puzzle has a driver, it is that which reads.
        prefer(&mut left, |one| one.reads_stdin || self.has_driver(one));
        if left.iter().any(|one| self.aside(one).is_none()) {
            prefer(&mut left, |one| self.aside(one) != Some(Aside::Output));
        }
        let newest = left.iter().map(|one| one.attempt).max();
        prefer(&mut left, |one| Some(one.attempt) == newest);
        // A menu is the program only where nothing else can be run.
        if left.iter().any(|one| one.link == Link::Shared) {
            prefer(&mut left, |one| file(one).runnable() == Runnable::Yes);
            prefer(&mut left, |one| one.link != Link::Shared);
        }
        prefer(&mut left, |one| self.aside(one) != Some(Aside::OldCopy));
        let all = left.clone();
        prefer(&mut left, |one| {
            !all.iter().any(|other| self.gives_way(one, other))
        });
        prefer(&mut left, |one| self.aside(one).is_none());
        prefer(&mut left, |one| file(one).runnable() == Runnable::Yes);
        prefer(&mut left, |one| !file(one).is_misnamed());
        self.drop_copies(&mut left);
        let all = left.clone();
        prefer(&mut left, |one| {
            let mut others = all.iter().filter(|other| other.entry() != one.entry());
            others.all(|other| self.outranks(one, other))
        });
        let entries: Vec<_> = left.iter().map(Candidate::entry).collect();
        if entries.len() > 1 {
            prefer(&mut left, |one| {
                self.project.is_the_one_to_run(one.entry(), &entries)
            });
        }
        left
    }

    /// Whether `other` may be the program after all. Code and name must both speak against it.
    pub fn leaves_doubt(&self, winner: &Candidate, other: &Candidate) -> bool {
        let file = self.file(other);
        let is_program =
            file.runnable() == Runnable::Yes || (other.reads_stdin && !winner.uses(other));
        let is_current = other.attempt >= winner.attempt
            && (self.aside(other) != Some(Aside::Output) || !winner.reads_stdin);
        let is_its_test =
            self.aside(other) == Some(Aside::Test) && other.uses(winner) && winner.reads_stdin;
        let has_as_good_a_name =
            self.aside(other).is_none() && self.claim(other) >= self.claim(winner);
        is_program
            && is_current
            && self.is_allowed(other)
            && !self.is_driven(winner)
            && !(self.has_driver(winner) && self.project.is_compiled(winner.entry()))
            && self.texts(other) != self.texts(winner)
            && match other.reads_stdin {
                true => !is_its_test,
                false if winner.reads_stdin => has_as_good_a_name && !winner.uses(other),
                false => self.aside(other).is_none() || self.aside(winner).is_some(),
            }
    }

    /// Whether `other` has lost by little more than chance: it reads stdin too, has no mark of a test
    /// or a copy, and `winner` does not have the puzzle's own name.
    pub fn was_close(&self, winner: &Candidate, other: &Candidate) -> bool {
        other.reads_stdin
            && self.aside(other).is_none()
            && (!winner.uses(other) || self.claim(other) > self.claim(winner))
            && self.claim(winner) != Claim::Exact
    }

    /// Whether the puzzle has a file of its name.
    fn is_replaced(&self, one: &Candidate) -> bool {
        let file = self.file(one);
        let mut included = self.puzzle.source_rules.included_in(file.language()).iter();
        included.any(|own| own.name == names::file_name(&file.path))
    }

    /// Whether the puzzle's own code imports it.
    fn is_driven(&self, one: &Candidate) -> bool {
        let included = self
            .puzzle
            .source_rules
            .included_in(self.file(one).language());
        self.project.is_imported_by(included, one.entry())
    }

    /// Whether the puzzle takes its language.
    pub fn is_allowed(&self, one: &Candidate) -> bool {
        let allowed = self.puzzle.source_rules.languages.as_ref();
        allowed.is_none_or(|names| names.iter().any(|name| name == self.file(one).language()))
    }

    /// Whether the puzzle brings a `main` for its language.
    pub fn has_driver(&self, one: &Candidate) -> bool {
        let language = self.file(one).language();
        self.project
            .has_main(self.puzzle.source_rules.included_in(language), language)
    }

    /// Of two files of which one uses the other, the user is the program. But one that can be run
    /// keeps its place against `timing.py` if it has the puzzle's name, and against its own test.
    fn gives_way(&self, one: &Candidate, other: &Candidate) -> bool {
        let holds_its_own = |used: &Candidate, user: &Candidate| {
            let is_named_after_it = name_key(self.stem(user)).contains(&name_key(self.stem(used)));
            let file = self.file(used);
            (file.runnable() == Runnable::Yes || (file.is_opaque() && used.reads_stdin))
                && match self.aside(user) {
                    Some(_) => is_named_after_it || self.claim(used) > Claim::None,
                    None => self.claim(used) == Claim::Exact && self.claim(user) == Claim::None,
                }
        };
        match (one.uses(other), other.uses(one)) {
            (false, true) => !holds_its_own(one, other),
            (true, false) => holds_its_own(other, one),
            _ => false,
        }
    }

    /// Keeps the first of each set of programs with the same code, as in a zip and beside it.
    fn drop_copies(&self, left: &mut Vec<Candidate>) {
        left.sort_by_key(|one| (std::cmp::Reverse(self.claim(one)), self.depth(one)));
        let mut seen = std::collections::BTreeSet::new();
        left.retain(|one| seen.insert(self.texts(one)));
    }

    fn outranks(&self, one: &Candidate, other: &Candidate) -> bool {
        let is_for_it = |candidate: &Candidate| candidate.link != Link::Default;
        let is_no_deeper = self.depth(one) <= self.depth(other);
        let (own, others) = (&self.file(one).path, &self.file(other).path);
        let between = names::folder(others).strip_prefix(names::folder(own));
        let between = between.filter(|folders| folders.starts_with('/') || !own.contains('/'));
        // A namesake in a folder below is a copy that was put away.
        if names::file_name(own) == names::file_name(others)
            && between.is_some_and(|folders| !folders.is_empty() && !names::may_be_newer(folders))
            && one.link == other.link
        {
            return true;
        }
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

    fn file(&self, one: &Candidate) -> &File {
        &self.project.files[one.entry()]
    }

    fn texts(&self, one: &Candidate) -> Vec<&str> {
        one.files
            .iter()
            .map(|&at| self.project.files[at].text().trim())
            .collect()
    }

    /// For the puzzle `primality-test`, no file of that name is a test.
    fn aside(&self, one: &Candidate) -> Option<Aside> {
        let file = self.file(one);
        let is_by_its_name = file.aside != Some(Aside::Output)
            && Aside::of(names::file_name(&file.path)) == file.aside;
        match self.claim(one) {
            Claim::Exact if is_by_its_name => None,
            _ => file.aside,
        }
    }

    fn stem(&self, one: &Candidate) -> &str {
        names::stem(&self.file(one).path)
    }

    fn depth(&self, one: &Candidate) -> usize {
        self.file(one).path.matches('/').count()
    }

    fn claim(&self, one: &Candidate) -> Claim {
        if slips::is_near(&name_key(self.stem(one)), &self.puzzle.id) {
            Claim::Exact
        } else if self.mentions_puzzle(one) || names::suggests_solution(self.stem(one)) {
            Claim::Likely
        } else {
            Claim::None
        }
    }

    fn mentions_puzzle(&self, one: &Candidate) -> bool {
        let (stem, id) = (self.stem(one), &self.puzzle.id);
        name_key(stem).contains(&name_key(id.as_str()))
            || words_of(stem).iter().any(|word| slips::is_near(word, id))
    }

    fn lies_in_puzzles_folder(&self, one: &Candidate) -> bool {
        let mut folders = names::folder(&self.file(one).path).split('/');
        folders.any(|folder| name_key(folder) == name_key(self.puzzle.id.as_str()))
    }
}

/// Keeps the candidates that pass `test`, unless none does.
fn prefer(candidates: &mut Vec<Candidate>, test: impl Fn(&Candidate) -> bool) {
    if candidates.iter().any(&test) {
        candidates.retain(test);
    }
}
