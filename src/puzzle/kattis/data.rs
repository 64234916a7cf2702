//! The `data` folder of a Kattis package: its cases, and what each is run and checked with.

use super::kattis::Reader;
use super::listing::{Listed, MAX_DEPTH};
use super::{BadPuzzle, Manifest};
use crate::base::compare::TokenRules;
use crate::puzzle::cases::{CaseFiles, Misnamed};
use crate::puzzle::manifest::{Document, Edition, GroupYaml};
use crate::puzzle::{CaseOptions, CheckerScore, DefaultValidator};
use crate::record::{Group, Member};
use rustc_hash::FxHashMap;
use std::path::PathBuf;
use std::sync::Arc;

/// The file that configures a group in the legacy format.
pub const TESTDATA_YAML: &str = "testdata.yaml";
/// The file that configures a group since then.
pub const TEST_GROUP_YAML: &str = "test_group.yaml";

/// What a case under `data/` that is no test case is there to show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SelfTestKind {
    InvalidInput,
    InvalidOutput,
    ValidOutput,
}

/// A test of a package's own validators.
pub struct SelfTest {
    pub kind: SelfTestKind,
    /// The `.in` file. Any `.ans` and `.out` lie beside it.
    pub input: PathBuf,
    pub options: Arc<CaseOptions>,
}

/// A folder under `data/`, with its cases and folders in the order of their names.
pub struct Folder {
    /// Its path below `data/`.
    pub name: String,
    pub path: PathBuf,
    pub items: Vec<Item>,
}

/// What a folder holds.
pub enum Item {
    /// The path below `data/`, less the extension.
    Case(String),
    Folder(Folder),
}

/// All that `data/` says.
#[derive(Default)]
pub struct Data {
    /// By their paths below `data/`.
    pub cases: FxHashMap<String, Arc<CaseOptions>>,
    /// Their members have those names too.
    pub groups: Vec<Group>,
    pub default_options: Arc<CaseOptions>,
    pub self_tests: Vec<SelfTest>,
    pub(super) has_checker: bool,
}

impl Folder {
    fn read(reader: &Reader<'_>, name: String, path: PathBuf) -> Result<Self, BadPuzzle> {
        if name.matches('/').count() > MAX_DEPTH {
            let message = format!("folders lie over {MAX_DEPTH} deep here; is it a symlink loop?");
            return Err(BadPuzzle::of(&path, message));
        }
        let mut items = Vec::new();
        for Listed {
            name: own,
            path,
            is_folder,
        } in reader.bounds.list(&path)?
        {
            let mut group_files = [TESTDATA_YAML, TEST_GROUP_YAML].into_iter();
            if let Some(misnamed) = group_files.find_map(|right| Misnamed::of(&path, right)) {
                return Err(misnamed.into());
            }
            let below = format!("{name}/{own}");
            if is_folder && !own.ends_with(".files") {
                items.push(Item::Folder(Self::read(reader, below, path)?));
            } else if let Some(case) = below.strip_suffix(".in").or(below.strip_suffix(".ans")) {
                items.push(Item::Case(case.to_owned()));
            }
        }
        items.sort_by(|left, right| left.name().cmp(right.name()));
        items.dedup_by(
            |later, first| matches!((later, first), (Item::Case(a), Item::Case(b)) if a == b),
        );
        Ok(Self { name, path, items })
    }

    /// The folders right in it.
    pub fn folders(&self) -> impl Iterator<Item = &Self> {
        self.items.iter().filter_map(|item| match item {
            Item::Folder(folder) => Some(folder),
            Item::Case(_) => None,
        })
    }

    /// Its cases, at any depth.
    pub fn cases(&self) -> Vec<&str> {
        let mut cases = Vec::new();
        for item in &self.items {
            match item {
                Item::Case(name) => cases.push(name.as_str()),
                Item::Folder(folder) => cases.extend(folder.cases()),
            }
        }
        cases
    }

    /// The first file of this name in it, at any depth.
    pub fn find(&self, file: &str) -> Option<PathBuf> {
        let own = Some(self.path.join(file)).filter(|path| path.exists());
        own.or_else(|| self.folders().find_map(|folder| folder.find(file)))
    }
}

impl Item {
    fn name(&self) -> &str {
        match self {
            Self::Case(name) | Self::Folder(Folder { name, .. }) => name,
        }
    }
}

impl Data {
    /// Reads the folder, and refuses flags that the default validator would not take.
    pub fn read(reader: &Reader<'_>, has_checker: bool) -> Result<Self, BadPuzzle> {
        let path = reader.root.join("data");
        let read = |name: &str| Folder::read(reader, name.to_owned(), path.join(name));
        let (sample, secret) = (read("sample")?, read("secret")?);
        if secret.cases().is_empty() {
            return Err(BadPuzzle::of(
                &secret.path,
                "it has no case; add N.in and N.ans",
            ));
        }
        let top = Folder {
            name: "data".to_owned(),
            path: path.clone(),
            items: vec![Item::Folder(sample), Item::Folder(secret)],
        };
        let is_legacy = match reader.problem.edition {
            Edition::Legacy => true,
            Edition::Draft => top.find(TESTDATA_YAML).is_some(),
            Edition::Current => false,
        };
        let (wanted, stray) = match is_legacy {
            true => (TESTDATA_YAML, TEST_GROUP_YAML),
            false => (TEST_GROUP_YAML, TESTDATA_YAML),
        };
        if let Some(stray) = top.find(stray) {
            let message = format!("this version of the package format has {wanted} in its place");
            return Err(BadPuzzle::of(&stray, message + "; convert it"));
        }

        let mut data = Self {
            has_checker,
            ..Self::default()
        };
        if is_legacy {
            data.add_legacy_groups(reader, &top)?;
        } else {
            data.add_groups(reader, &top)?;
        }
        let kinds = [
            ("invalid_input", SelfTestKind::InvalidInput),
            ("invalid_output", SelfTestKind::InvalidOutput),
            ("valid_output", SelfTestKind::ValidOutput),
        ];
        for (name, kind) in kinds {
            data.add_self_tests(reader, &read(name)?, kind)?;
        }
        Ok(data)
    }

    fn add_self_tests(
        &mut self,
        reader: &Reader<'_>,
        folder: &Folder,
        kind: SelfTestKind,
    ) -> Result<(), BadPuzzle> {
        let (_, keys) = self.group_yaml(reader, folder.path.join(TEST_GROUP_YAML))?;
        for item in &folder.items {
            match item {
                Item::Folder(inner) => self.add_self_tests(reader, inner, kind)?,
                Item::Case(name) => self.self_tests.push(SelfTest {
                    kind,
                    input: reader.root.join(format!("data/{name}.in")),
                    options: self
                        .options_of(reader, name, &keys, CheckerScore::Ignored)?
                        .into(),
                }),
            }
        }
        Ok(())
    }

    /// Reads a `test_group.yaml` or a case's own file, if it is there.
    pub(super) fn group_yaml(
        &self,
        reader: &Reader<'_>,
        path: PathBuf,
    ) -> Result<(Manifest, GroupYaml), BadPuzzle> {
        let mut manifest = Manifest::read_if_there(path)?;
        manifest.document = Document(reader.problem.constants.fill(&manifest.document.0));
        let keys = manifest.parse(GroupYaml::parse)?;
        if let Some(args) = &keys.output_validator_args {
            let flags = args.of(DefaultValidator::NAME);
            self.check_flags(&flags, &manifest, "output_validator_args")?;
            let count = |name: &str| flags.iter().filter(|flag| *flag == name).count();
            let most = count("float_absolute_tolerance").max(count("float_relative_tolerance"));
            if !self.has_checker && most + count("float_tolerance") > 1 {
                let message = "a tolerance is given twice";
                return Err(manifest.error(&["output_validator_args"], message, "keep one"));
            }
        }
        Ok((manifest, keys))
    }

    /// Fails at `key` unless the package has a checker, or the default validator takes `flags`.
    pub(super) fn check_flags(
        &self,
        flags: &[String],
        manifest: &Manifest,
        key: &str,
    ) -> Result<(), BadPuzzle> {
        match TokenRules::from_flags(flags) {
            Err(message) if !self.has_checker => {
                let fix = "use case_sensitive, space_change_sensitive, or float_tolerance, \
                           float_absolute_tolerance or float_relative_tolerance with a number";
                Err(manifest.error(&[key], message, fix))
            }
            _ => Ok(()),
        }
    }

    /// The options of the case `name`, in a group with `keys`.
    pub(super) fn options_of(
        &self,
        reader: &Reader<'_>,
        name: &str,
        keys: &GroupYaml,
        checker_score: CheckerScore,
    ) -> Result<CaseOptions, BadPuzzle> {
        let beside = |extension: &str| reader.root.join(format!("data/{name}.{extension}"));
        let keys = self.group_yaml(reader, beside("yaml"))?.1.within(keys);
        Ok(CaseOptions {
            files: reader.bounds.read_all(&beside("files"))?,
            checker_score,
            ..options_from(keys)
        })
    }

    /// The groups, with just those of their cases that are among `cases`, by id.
    pub fn groups_for(&self, cases: &[CaseFiles]) -> Vec<Group> {
        let by_name = cases.iter().map(|case| (case.name(), &case.id));
        let ids: FxHashMap<_, _> = by_name.collect();
        let id_of = |name: &str| Some(Arc::clone(ids.get(format!("data/{name}").as_str())?));
        let groups = self.groups.iter();
        groups.filter_map(|group| with_ids(group, &id_of)).collect()
    }
}

/// The arguments that a group's or a case's keys give.
pub fn options_from(keys: GroupYaml) -> CaseOptions {
    CaseOptions {
        args: keys.args.unwrap_or_default().0,
        checker_args: keys.output_validator_args.unwrap_or_default(),
        validator_args: keys.input_validator_args.unwrap_or_default(),
        full_feedback: keys.full_feedback,
        hint: keys.hint,
        ..CaseOptions::default()
    }
}

/// `None` for a group that is left with no case.
fn with_ids(group: &Group, id_of: &dyn Fn(&str) -> Option<Arc<str>>) -> Option<Group> {
    let convert = |member: &Member| match member {
        Member::Case(name) => id_of(name).map(Member::Case),
        Member::Group(inner) => with_ids(inner, id_of).map(Member::Group),
    };
    let members: Vec<_> = group.members.iter().flatten().filter_map(convert).collect();
    (!members.is_empty()).then(|| Group {
        members: Some(members),
        ..group.clone()
    })
}
