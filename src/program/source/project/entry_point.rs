//! Which of several files is the one at which a program starts, as a person would tell: by what the
//! code does, and only then by the names.

use super::names::{self, Aside};
use super::{File, Project};
use crate::base::files::NamedFile;
use crate::base::text::{listed, name_key, words_of};
use crate::program::languages::Languages;
use crate::program::source::syntax::{Outline, Runnable};
use crate::program::source::{Source, SourceError};
use itertools::Itertools;
use std::cmp::Reverse;

/// The puzzle whose program is sought.
pub struct Sought<'a> {
    pub name: &'a str,
    /// Those that it takes, unless it takes any.
    pub languages: Option<&'a [String]>,
    /// The files that it adds to a program in a language.
    pub included: &'a dyn Fn(&str) -> &'a [NamedFile],
}

/// A file at which the program could start.
#[derive(Clone)]
pub struct Candidate {
    /// The places of its code, with its own first.
    pub files: Vec<usize>,
    pub link: Link,
    /// Greater for a later upload.
    pub attempt: u64,
    /// Its name is that of another exercise.
    pub is_for_another: bool,
}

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

/// What speaks against the file that was chosen.
#[derive(Clone)]
pub struct Doubts {
    /// The files that it has beaten, but not beyond doubt.
    pub rivals: Vec<usize>,
    /// Those of them that were as likely, but for its name.
    pub close: Vec<usize>,
    /// It does something, or the puzzle has its `main`. Otherwise it may be only a helper.
    pub is_whole: bool,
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

/// A candidate, with all that speaks for it and against it.
struct Contender<'a> {
    candidate: &'a Candidate,
    file: &'a File,
    texts: Vec<&'a str>,
    aside: Option<Aside>,
    claim: Claim,
    reads_stdin: bool,
    mentions_puzzle: bool,
    lies_in_puzzles_folder: bool,
    is_allowed: bool,
    is_compiled: bool,
    /// The puzzle brings a `main` for its language, imports it, or has a file of its name.
    has_driver: bool,
    is_driven: bool,
    is_replaced: bool,
}

impl Sought<'_> {
    pub fn allows(&self, language: &str) -> bool {
        (self.languages).is_none_or(|names| names.iter().any(|name| name == language))
    }
}

impl Candidate {
    /// The place of the file at which it starts.
    pub fn entry(&self) -> usize {
        self.files[0]
    }
}

impl Project<'_> {
    /// The candidates that nothing tells apart. With one, that is the program.
    pub fn entry_points(&self, sought: &Sought<'_>, candidates: &[Candidate]) -> Vec<Candidate> {
        let all = Vec::from_iter(candidates.iter().map(|one| self.contender(one, sought)));
        let mut left = Field(all.iter().collect());
        left.rule_out("cannot be run", |one| {
            one.file.runnable() == Runnable::No && !one.has_driver
        });
        left.rule_out("is in a language that is not taken", |one| !one.is_allowed);
        left.rule_out("is replaced by the puzzle's file", |one| one.is_replaced);
        left.rule_out("is not imported by the puzzle's code", |one| !one.is_driven);
        // Where the puzzle has a driver, it is that which reads.
        left.rule_out("reads no input", |one| !one.reads_stdin && !one.has_driver);
        if left.0.iter().any(|one| one.aside.is_none()) {
            left.rule_out("is a build's output", |one| {
                one.aside == Some(Aside::Output)
            });
        }
        left.rule_out_beaten("is of an earlier upload", |one, other| {
            one.candidate.attempt < other.candidate.attempt
        });
        // A menu is the program only where nothing else can be run.
        if left.0.iter().any(|one| one.candidate.link == Link::Shared) {
            left.rule_out("only defines things", |one| !one.file.is_program());
            left.rule_out("is a menu", |one| one.candidate.link == Link::Shared);
        }
        left.rule_out("is an old copy", |one| one.aside == Some(Aside::OldCopy));
        left.rule_out_beaten("is a helper or a test of another", Contender::gives_way_to);
        left.rule_out("is a test or a script", |one| one.aside.is_some());
        left.rule_out("only defines things", |one| !one.file.is_program());
        left.rule_out("is not named after its class", |one| one.file.is_misnamed);
        // The same code may lie in a zip and beside it.
        let best_first =
            (left.0.into_iter()).sorted_by_key(|one| (Reverse(one.claim), one.depth()));
        let mut left = Field(best_first.unique_by(|one| one.texts.clone()).collect());
        left.rule_out_beaten("has a less likely name", |one, other| !one.outranks(other));
        let entries = Vec::from_iter(left.0.iter().map(|one| one.file.at));
        left.rule_out("is not the one that a build file or a note names", |one| {
            !self.is_the_one_to_run(one.file.at, &entries)
        });
        if left.0.len() > 1 {
            left.0.retain(|one| !one.candidate.is_for_another);
        }
        // With the puzzle's own `main`, the compiler gets all of them alike.
        if left.0.iter().all(|one| one.is_compiled && one.has_driver) {
            left.0.truncate(1);
        }
        left.0.iter().map(|one| one.candidate.clone()).collect()
    }

    /// Which of the `candidates` may be the program after all, in place of `winner`.
    pub fn doubts(
        &self,
        sought: &Sought<'_>,
        winner: &Candidate,
        candidates: &[Candidate],
    ) -> Doubts {
        let winner = self.contender(winner, sought);
        let others = candidates
            .iter()
            .filter(|one| one.entry() != winner.file.at);
        let others = others.map(|one| self.contender(one, sought));
        let rivals = others
            .filter(|one| winner.is_doubted_for(one))
            .collect_vec();
        let close = rivals.iter().filter(|one| winner.barely_beats(one));
        Doubts {
            close: close.map(|one| one.file.at).collect(),
            rivals: rivals.iter().map(|one| one.file.at).collect(),
            is_whole: winner.reads_stdin || winner.has_driver || winner.file.is_program(),
        }
    }

    fn contender<'p>(&'p self, candidate: &'p Candidate, sought: &Sought<'_>) -> Contender<'p> {
        let (file, puzzle) = (&self.files[candidate.entry()], name_key(sought.name));
        let (key, included) = (name_key(file.stem()), (sought.included)(file.language()));
        let is_near = |word: &String| names::is_near(word, sought.name);
        let mentions_puzzle = key.contains(&puzzle) || words_of(file.stem()).iter().any(is_near);
        let claim = match mentions_puzzle || names::suggests_solution(file.stem()) {
            _ if is_near(&key) => Claim::Exact,
            true => Claim::Likely,
            false => Claim::None,
        };
        // For the puzzle `primality-test`, no file of that name is a test.
        let is_excused = claim == Claim::Exact && Aside::of(file.name()) == file.aside;
        let (language, languages) = (file.language(), self.languages);
        let is_driver = |one| Source::is_surely_a_driver(one, language, languages);
        let imports_it = |one| {
            languages.get(language).takes(one)
                && Outline::of_file(one, language, languages).refers_to(file.name().as_ref())
        };
        let code = self.all(&candidate.files).into_iter();
        Contender {
            candidate,
            file,
            texts: code.map(|file| file.text().trim()).collect(),
            aside: (file.aside).filter(|&aside| aside == Aside::Output || !is_excused),
            claim,
            reads_stdin: self.reads_stdin(&candidate.files),
            mentions_puzzle,
            lies_in_puzzles_folder: file.folder().split('/').any(|one| name_key(one) == puzzle),
            is_allowed: sought.allows(language),
            is_compiled: self.is_compiled(file),
            has_driver: included.iter().any(is_driver),
            is_driven: included.iter().any(imports_it),
            is_replaced: included.iter().any(|own| own.name == file.name()),
        }
    }
}

/// The name of the file at which one of a puzzle's own programs starts, all of whose `files` are its
/// own. It is the one named `main`, or else one that leaves no doubt: a checker need not read stdin.
pub fn entry_of(
    files: &[NamedFile],
    language: &str,
    languages: &Languages,
) -> Result<String, SourceError> {
    let code = files
        .iter()
        .filter(|one| languages.get(language).takes(one));
    let names = code.clone().map(|file| &file.name);
    let named = |stem: &&str| {
        let has_it = |name: &&String| names::stem(name).eq_ignore_ascii_case(stem);
        names.clone().filter(has_it).exactly_one().ok()
    };
    let only = names.clone().exactly_one().ok();
    if let Some(name) = only.or_else(|| names::ENTRY_STEMS.iter().find_map(named)) {
        return Ok(name.clone());
    }
    let files = code.map(|file| {
        let source = Source::of_file(file, language, languages).ok();
        File::new(file.name.clone(), None, source, None)
    });
    let project = Project::read(files, languages)?;
    let units = || project.files.iter().filter(|file| file.is_unit());
    let candidates = units().map(|file| Candidate {
        files: project.gather(file.at),
        link: Link::Default,
        attempt: 0,
        is_for_another: false,
    });
    let sought = Sought {
        name: "",
        languages: None,
        included: &|_| &[],
    };
    let is_sure = |one: &&Candidate| {
        let own = &project.files[one.entry()];
        let uses = |file: &File| {
            one.files.contains(&file.at) || own.outline.refers_to(file.name().as_ref())
        };
        units().all(|file| {
            file.runnable() < own.runnable() || (file.runnable() == own.runnable() && uses(file))
        })
    };
    let candidates = candidates.collect_vec();
    let sure = candidates.iter().filter(is_sure).cloned().collect_vec();
    match &project.entry_points(&sought, &sure)[..] {
        [winner] => Ok(project.files[winner.entry()].path.clone()),
        _ => Err(SourceError::UnclearEntry(listed(names))),
    }
}

/// The candidates that are left.
struct Field<'a>(Vec<&'a Contender<'a>>);

impl<'a> Field<'a> {
    /// Rules out those that have a flaw, unless all do.
    fn rule_out(&mut self, flaw: &str, has_it: impl Fn(&Contender<'a>) -> bool) {
        if self.0.len() > 1 && !self.0.iter().all(|one| has_it(one)) {
            for one in self.0.extract_if(.., |one| has_it(one)) {
                tracing::debug!("{:?} is not the program: it {flaw}", one.file.path);
            }
        }
    }

    /// The same for those that lose to any other.
    fn rule_out_beaten(
        &mut self,
        flaw: &str,
        loses: impl Fn(&Contender<'a>, &Contender<'a>) -> bool,
    ) {
        let all = self.0.clone();
        self.rule_out(flaw, |one| {
            all.iter()
                .any(|other| other.file != one.file && loses(one, other))
        });
    }
}

impl Contender<'_> {
    fn uses(&self, other: &Self) -> bool {
        self.candidate.files[1..].contains(&other.file.at)
    }

    fn depth(&self) -> usize {
        self.file.path.matches('/').count()
    }

    /// Of two files of which one uses the other, the user is the program, unless the other holds
    /// its own.
    fn gives_way_to(&self, other: &Self) -> bool {
        match (self.uses(other), other.uses(self)) {
            (false, true) => !self.holds_its_own(other),
            (true, false) => other.holds_its_own(self),
            _ => false,
        }
    }

    /// One that can be run keeps its place against its own test, and against `timing.py` if it has
    /// the puzzle's name.
    fn holds_its_own(&self, user: &Self) -> bool {
        let is_named_after_it = name_key(user.file.stem()).contains(&name_key(self.file.stem()));
        (self.file.is_program() || (self.file.is_opaque() && self.reads_stdin))
            && match user.aside {
                Some(_) => is_named_after_it || self.claim > Claim::None,
                None => self.claim == Claim::Exact && user.claim == Claim::None,
            }
    }

    fn outranks(&self, other: &Self) -> bool {
        let (link, others) = (self.candidate.link, other.candidate.link);
        let is_no_deeper = self.depth() <= other.depth();
        // A namesake in a folder below is a copy that was put away.
        let between = super::paths::below(self.file.folder(), other.file.folder());
        let is_put_away = between.is_some_and(|one| !one.is_empty() && !names::may_be_newer(one));
        if is_put_away && self.file.name() == other.file.name() && link == others {
            return true;
        }
        match (self.claim, other.claim) {
            (Claim::Exact, Claim::Exact) => link == Link::Named && others == Link::Misspelt,
            (Claim::Exact, Claim::Likely) => is_no_deeper && !other.mentions_puzzle,
            (Claim::Exact | Claim::Likely, Claim::None) => {
                link != Link::Default || others == Link::Default
            }
            (Claim::None, Claim::None) | (Claim::Likely, Claim::Likely) => {
                self.lies_in_puzzles_folder && others == Link::Default && is_no_deeper
            }
            _ => false,
        }
    }

    /// Whether `other` may be the program after all. Code and name must both speak against it.
    fn is_doubted_for(&self, other: &Self) -> bool {
        let is_program = other.file.is_program() || (other.reads_stdin && !self.uses(other));
        let is_current = other.candidate.attempt >= self.candidate.attempt
            && (other.aside != Some(Aside::Output) || !self.reads_stdin);
        let is_settled = self.is_driven || (self.has_driver && self.is_compiled);
        let is_as_likely = match (other.reads_stdin, self.reads_stdin) {
            (true, true) => other.aside != Some(Aside::Test) || !other.uses(self),
            (true, false) => true,
            (false, true) => {
                other.aside.is_none() && other.claim >= self.claim && !self.uses(other)
            }
            (false, false) => other.aside.is_none() || self.aside.is_some(),
        };
        let is_another = other.is_allowed && other.texts != self.texts;
        is_program && is_current && is_another && is_as_likely && !is_settled
    }

    /// Whether `other` has lost by little more than chance: it reads stdin too, has no mark of a test
    /// or a copy, and this one does not have the puzzle's own name.
    fn barely_beats(&self, other: &Self) -> bool {
        other.reads_stdin
            && other.aside.is_none()
            && (!self.uses(other) || other.claim > self.claim)
            && self.claim != Claim::Exact
    }
}
