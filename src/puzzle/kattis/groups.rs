//! The groups of a Kattis package, in the legacy format and in that of 2025-09.

use super::kattis::Reader;
use super::kattis_data::{Data, Folder, Item, TEST_GROUP_YAML, TESTDATA_YAML, options_from};
use super::{BadPuzzle, Manifest};
use crate::puzzle::manifest::{Edition, GroupYaml, LegacyGroupYaml};
use crate::puzzle::{CaseOptions, CheckerScore, DefaultValidator};
use crate::record::score::{Mark, Scorer};
use crate::record::{Group, Member, Scoring};
use std::sync::Arc;

const SECRET: &str = "secret";

impl Data {
    /// Adds the cases of `top`, which is `data/`, with each folder as a group.
    pub(super) fn add_legacy_groups(
        &mut self,
        reader: &Reader<'_>,
        top: &Folder,
    ) -> Result<(), BadPuzzle> {
        self.check_flags(
            &reader.problem.validator_flags,
            reader.manifest,
            "validator_flags",
        )?;
        self.groups = vec![self.legacy_group(reader, top, &LegacyGroupYaml::default())?];
        Ok(())
    }

    fn legacy_group(
        &mut self,
        reader: &Reader<'_>,
        folder: &Folder,
        parent: &LegacyGroupYaml,
    ) -> Result<Group, BadPuzzle> {
        let problem = reader.problem;
        let manifest = Manifest::read_if_there(folder.path.join(TESTDATA_YAML))?;
        let keys = manifest.parse(|document| LegacyGroupYaml::parse(document, parent))?;
        let keys = keys.under(&problem.grading);
        let own_flags = keys.output_validator_flags.clone().unwrap_or_default();
        self.check_flags(
            &own_flags.of(DefaultValidator::NAME),
            &manifest,
            "output_validator_flags",
        )?;
        let may_score = problem.validator_scores || problem.edition == Edition::Draft;
        let checker_scores = may_score && problem.is_scoring && self.has_checker;
        let options = Arc::new(CaseOptions {
            checker_args: own_flags.after(&problem.validator_flags),
            validator_args: keys.input_validator_flags.clone().unwrap_or_default(),
            checker_score: match checker_scores {
                true => CheckerScore::Optional,
                false => CheckerScore::Ignored,
            },
            ..CaseOptions::default()
        });
        if folder.name == SECRET {
            self.default_options = options.clone();
        }
        let mut members = Vec::new();
        for item in &folder.items {
            match item {
                Item::Case(name) => {
                    let beside = |extension| reader.root.join(format!("data/{name}.{extension}"));
                    let mut newer_parts = ["files", "yaml"].map(beside).into_iter();
                    if problem.edition == Edition::Draft
                        && let Some(part) = newer_parts.find(|path| path.exists())
                    {
                        let message = format!(
                            "it is not used beside {TESTDATA_YAML}; convert that to \
                             {TEST_GROUP_YAML}"
                        );
                        return Err(BadPuzzle::of(&part, message));
                    }
                    self.cases.insert(name.clone(), options.clone());
                    members.push(Member::Case(name.as_str().into()));
                }
                Item::Folder(inner) => {
                    let group = self.legacy_group(reader, inner, &keys)?;
                    if !inner.cases().is_empty() {
                        members.push(Member::Group(group));
                    }
                }
            }
        }
        let mut group = Group {
            name: folder.name.clone(),
            points: keys.upper_bound().filter(|bound| bound.is_finite()),
            scoring: keys.grader().map(Scoring::Grader).unwrap_or_default(),
            members: Some(members),
            requires: Vec::new(),
        };
        if !checker_scores {
            let perfect =
                Scorer::new(&[], |_| Some(Mark::PASSED)).total(std::slice::from_ref(&group));
            group.points = perfect.map(|value| value.points);
        }
        Ok(group)
    }

    /// Adds the cases of `top`, which is `data/`, with the groups that `test_group.yaml` marks.
    pub(super) fn add_groups(
        &mut self,
        reader: &Reader<'_>,
        top: &Folder,
    ) -> Result<(), BadPuzzle> {
        // The names that `require_pass` may have.
        let mut earlier = Vec::new();
        let (_, keys) = self.group_yaml(reader, top.path.join(TEST_GROUP_YAML))?;
        for folder in top.folders() {
            let group = self.group(reader, folder, &keys, &mut earlier)?;
            self.groups.push(group);
        }
        Ok(())
    }

    fn group(
        &mut self,
        reader: &Reader<'_>,
        folder: &Folder,
        parent: &GroupYaml,
        earlier: &mut Vec<String>,
    ) -> Result<Group, BadPuzzle> {
        let (manifest, keys) = self.group_yaml(reader, folder.path.join(TEST_GROUP_YAML))?;
        let keys = keys.within(parent);
        let (points, scoring) = match folder.name.as_str() {
            "sample" => (Some(0.0), Scoring::All),
            SECRET => (keys.max_score(Some(100.0)), keys.scoring(Scoring::Sum)),
            _ => (keys.max_score(None), keys.scoring(Scoring::All)),
        };
        let requires = keys.require_pass.clone().unwrap_or_default().0;
        if let Some(unknown) = requires.iter().find(|name| !earlier.contains(name)) {
            let message = format!("no earlier group is named {unknown}");
            return Err(manifest.error(&["require_pass"], message, "write sample, or secret/NAME"));
        }
        let is_in_bounded = folder.name != SECRET && parent.max_score(Some(100.0)).is_some();
        if reader.problem.is_scoring
            && points.is_none()
            && (scoring == Scoring::All || is_in_bounded || !self.has_checker)
        {
            return Err(manifest.error(
                &["max_score"],
                "this group needs a bound",
                "give max_score",
            ));
        }

        let mut members = Vec::new();
        if folder.name == SECRET {
            self.default_options = options_from(keys.clone()).into();
        }
        match folder
            .folders()
            .find_map(|inner| inner.find(TEST_GROUP_YAML))
        {
            Some(_) if folder.name == SECRET && folder.holds_only_groups() => {
                for inner in folder.folders() {
                    members.push(Member::Group(self.group(reader, inner, &keys, earlier)?));
                }
            }
            Some(misplaced) => {
                let message = "groups are the folders right under secret/, which then has nothing \
                               else; move or remove this file";
                return Err(BadPuzzle::of(&misplaced, message));
            }
            None => {
                let names = folder.cases();
                let score = match (scoring, points) {
                    _ if !reader.problem.is_scoring || folder.name == "sample" => {
                        CheckerScore::Ignored
                    }
                    (Scoring::All, _) => CheckerScore::Forbidden,
                    (_, None) => CheckerScore::Required,
                    (Scoring::Min, Some(points)) => CheckerScore::OutOf(points),
                    (_, Some(points)) => CheckerScore::OutOf(points / names.len() as f64),
                };
                for name in names {
                    let options = self.options_of(reader, name, &keys, score)?;
                    self.cases.insert(name.to_owned(), options.into());
                    members.push(Member::Case(name.into()));
                }
            }
        }
        earlier.push(folder.name.clone());
        Ok(Group {
            name: folder.name.clone(),
            points,
            scoring,
            members: Some(members),
            requires,
        })
    }
}

impl Folder {
    fn holds_only_groups(&self) -> bool {
        self.items.iter().all(|item| match item {
            Item::Folder(folder) => folder.path.join(TEST_GROUP_YAML).exists(),
            Item::Case(_) => false,
        })
    }
}
