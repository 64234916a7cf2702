//! The `data` folder of a Kattis package: its cases, and what each is run and checked with.

use super::Reader;
use crate::base::compare::TokenRules;
use crate::base::files::extension;
use crate::puzzle::cases::{CaseFiles, Location, Misnamed};
use crate::puzzle::listing::MAX_DEPTH;
use crate::puzzle::manifest::{Document, GroupYaml};
use crate::puzzle::spec::Manifest;
use crate::puzzle::{CaseOptions, DefaultValidator, PuzzleError, SelfTest, SelfTestKind};
use crate::record::Member;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// The file that configures a group in the legacy format.
pub const TESTDATA_YAML: &str = "testdata.yaml";
/// The file that configures a group since then.
pub const TEST_GROUP_YAML: &str = "test_group.yaml";

/// A folder under `data/`. All names are paths below `data/`.
#[derive(PartialEq)]
pub struct Folder {
    pub name: String,
    pub path: PathBuf,
    /// In the order of their names. One without a folder is a case, less its extension.
    pub items: Vec<(String, Option<Folder>)>,
}

impl Folder {
    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|(_, folder)| folder.as_ref())
    }

    /// Its cases, at any depth.
    pub fn cases(&self) -> Vec<&str> {
        let items = self.items.iter();
        let cases =
            items.flat_map(|(name, folder)| folder.as_ref().map_or(vec![&**name], Self::cases));
        cases.collect()
    }

    /// The first file of this name in it, at any depth.
    pub fn find(&self, file: &str) -> Option<PathBuf> {
        let own = Some(self.path.join(file)).filter(|path| path.exists());
        own.or_else(|| self.folders().find_map(|folder| folder.find(file)))
    }
}

/// `data/`, as it is being read.
pub struct Data<'a> {
    pub(super) reader: &'a Reader<'a>,
    pub has_checker: bool,
    /// Of the cases that the arguments name.
    ids: FxHashMap<String, Arc<str>>,
    /// Of each of the package's cases.
    pub options: FxHashMap<String, Arc<CaseOptions>>,
    pub default_options: Arc<CaseOptions>,
    /// Of each group that the package's own grader decides.
    pub grader_flags: BTreeMap<String, Vec<String>>,
}

impl<'a> Data<'a> {
    pub(super) fn new(reader: &'a Reader<'a>, has_checker: bool, cases: &[CaseFiles]) -> Self {
        let id = |case: &CaseFiles| Some((name_in_data(case)?.to_owned(), case.id.clone()));
        Self {
            reader,
            has_checker,
            ids: cases.iter().filter_map(id).collect(),
            options: FxHashMap::default(),
            default_options: Arc::default(),
            grader_flags: BTreeMap::new(),
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.reader.root.join("data").join(name)
    }

    pub fn folder(&self, name: &str) -> Result<Folder, PuzzleError> {
        let path = self.path(name);
        if name.matches('/').count() > MAX_DEPTH {
            let advice = format!("folders lie over {MAX_DEPTH} deep here; is it a symlink loop?");
            return PuzzleError::at(&path, advice);
        }
        let mut items = Vec::new();
        for (own, path) in self.reader.bounds.list(&path)? {
            let mut group_files = [TESTDATA_YAML, TEST_GROUP_YAML].into_iter();
            if let Some(misnamed) = group_files.find_map(|right| Misnamed::of(&path, right)) {
                return Err(misnamed.into());
            }
            let below = format!("{name}/{own}");
            if path.is_dir() && !own.ends_with(".files") {
                items.push((below.clone(), Some(self.folder(&below)?)));
            } else if let Some(case) = below.strip_suffix(".in").or(below.strip_suffix(".ans")) {
                items.push((case.to_owned(), None));
            }
        }
        items.sort_by(|left, right| left.0.cmp(&right.0));
        items.dedup();
        let name = name.to_owned();
        Ok(Folder { name, path, items })
    }

    /// Notes a case. It is a member of its group if the arguments name it.
    pub fn add_case(&mut self, name: &str, options: Arc<CaseOptions>) -> Option<Member> {
        self.options.insert(name.to_owned(), options);
        self.ids.get(name).cloned().map(Member::Case)
    }

    /// Keeps the cases that the package has, with its answers and options, in its order.
    pub fn attach_to(&self, cases: &mut Vec<CaseFiles>) {
        cases.retain_mut(|case| {
            let Some(options) = name_in_data(case).and_then(|name| self.options.get(name)) else {
                return false;
            };
            case.options = Some(options.clone());
            let is_sample = case.name().starts_with("data/sample/");
            case.hide_if(!options.full_feedback.unwrap_or(is_sample));
            // An `.out` file is never the answer.
            if let Location::Files { input, expected } = &mut case.location {
                *expected = Some(input.with_extension("ans")).filter(|path| path.exists());
            }
            true
        });
        cases.sort_by(|left, right| left.name().split('/').cmp(right.name().split('/')));
    }

    /// A dialogue that is only there to be shown counts too.
    pub fn has_sample(&self) -> Result<bool, PuzzleError> {
        let files = self.reader.list("data/sample")?;
        let has_dialogue = files.iter().any(|path| extension(path) == "interaction");
        Ok(has_dialogue || self.options.keys().any(|name| name.starts_with("sample/")))
    }

    /// The files with which the package tests its own validators.
    pub fn self_tests(&self) -> Result<Vec<SelfTest>, PuzzleError> {
        let mut tests = Vec::new();
        for (name, kind) in [
            ("invalid_input", SelfTestKind::InvalidInput),
            ("invalid_output", SelfTestKind::InvalidOutput),
            ("valid_output", SelfTestKind::ValidOutput),
        ] {
            for name in self.folder(name)?.cases() {
                let input = self.path(&format!("{name}.in"));
                let (_, keys) = self.group_yaml(input.with_file_name(TEST_GROUP_YAML))?;
                let options = self.options_of(name, &keys)?.into();
                tests.push(SelfTest {
                    kind,
                    input,
                    options,
                });
            }
        }
        Ok(tests)
    }

    /// Reads a `test_group.yaml` or a case's own file, if it is there.
    pub fn group_yaml(&self, path: PathBuf) -> Result<(Manifest, GroupYaml), PuzzleError> {
        const KEY: &str = "output_validator_args";
        let mut file = Manifest::read(path)?;
        file.document = Document(self.reader.problem.constants.fill(&file.document.0));
        let keys = file.parse(GroupYaml::parse)?;
        let args = keys.output_validator_args.clone().unwrap_or_default();
        let flags = args.of(DefaultValidator::NAME);
        self.check_flags(&flags, &file, KEY)?;
        let count = |name: &str| flags.iter().filter(|flag| *flag == name).count();
        let most = count("float_absolute_tolerance").max(count("float_relative_tolerance"));
        if !self.has_checker && most + count("float_tolerance") > 1 {
            return file.refuse(&[KEY], "a tolerance is given twice", "keep one");
        }
        Ok((file, keys))
    }

    /// Fails at `key` unless the package has a checker, or the default validator takes `flags`.
    pub fn check_flags(
        &self,
        flags: &[String],
        file: &Manifest,
        key: &str,
    ) -> Result<(), PuzzleError> {
        let fix = "use case_sensitive, space_change_sensitive, or float_tolerance, \
                   float_absolute_tolerance or float_relative_tolerance with a number";
        match TokenRules::from_flags(flags) {
            Err(cause) if !self.has_checker => file.refuse(&[key], &cause.to_string(), fix),
            _ => Ok(()),
        }
    }

    /// The options of the case `name`, in a group with `keys`.
    pub fn options_of(&self, name: &str, keys: &GroupYaml) -> Result<CaseOptions, PuzzleError> {
        let (_, own) = self.group_yaml(self.path(&format!("{name}.yaml")))?;
        let files = self.path(&format!("{name}.files"));
        let mut options = CaseOptions::from(own.within(keys));
        options.files = self.reader.bounds.read_all(&files)?;
        Ok(options)
    }
}

fn name_in_data(case: &CaseFiles) -> Option<&str> {
    case.name().strip_prefix("data/")
}

impl From<GroupYaml> for CaseOptions {
    fn from(keys: GroupYaml) -> Self {
        Self {
            args: keys.args.unwrap_or_default().0,
            checker_args: keys.output_validator_args.unwrap_or_default(),
            validator_args: keys.input_validator_args.unwrap_or_default(),
            full_feedback: keys.full_feedback,
            hint: keys.hint,
            ..Self::default()
        }
    }
}
