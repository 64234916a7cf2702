//! The groups of a Kattis package, in the legacy format and in that of 2025-09.

use super::data::{Data, Folder, TEST_GROUP_YAML, TESTDATA_YAML};
use crate::puzzle::manifest::{Edition, GroupYaml, LegacyGroupYaml};
use crate::puzzle::spec::Manifest;
use crate::puzzle::{CaseOptions, CheckerScore, DefaultValidator, Purpose, PuzzleError};
use crate::record::score::{Mark, Scorer};
use crate::record::{Group, Member, Scoring};
use std::sync::Arc;

const SAMPLE: &str = "sample";
const SECRET: &str = "secret";

/// There is no group where the arguments name none of its cases.
type MaybeGroup = Result<Option<Group>, PuzzleError>;

impl Data<'_> {
    /// Notes every case, and gives the groups. Samples are enough to make new cases from, and to try
    /// the submissions on.
    pub fn read_groups(&mut self, purpose: Purpose) -> Result<Vec<Group>, PuzzleError> {
        let (sample, secret) = (self.folder(SAMPLE)?, self.folder(SECRET)?);
        let can_be_checked = purpose == Purpose::Check && !sample.cases().is_empty();
        if secret.cases().is_empty() && !purpose.makes_inputs() && !can_be_checked {
            let advice =
                "it has no case; add N.in and N.ans, or run `tilejudge check --strengthen`";
            return PuzzleError::at(&secret.path, advice);
        }
        let top = Folder {
            name: "data".to_owned(),
            path: self.reader.root.join("data"),
            items: vec![(SAMPLE.into(), Some(sample)), (SECRET.into(), Some(secret))],
        };
        let (wanted, stray) = match (self.reader.problem.edition, top.find(TESTDATA_YAML)) {
            (Edition::Legacy, _) | (Edition::Draft, Some(_)) => (TESTDATA_YAML, TEST_GROUP_YAML),
            _ => (TEST_GROUP_YAML, TESTDATA_YAML),
        };
        if let Some(stray) = top.find(stray) {
            let advice = format!("this version of the package format has {wanted} in its place");
            return PuzzleError::at(&stray, advice + "; convert it");
        }
        if wanted == TESTDATA_YAML {
            let flags = &self.reader.problem.validator_flags;
            self.check_flags(flags, self.reader.file, "validator_flags")?;
            return Ok(Vec::from_iter(
                self.legacy_group(&top, &LegacyGroupYaml::default())?,
            ));
        }
        let (_, keys) = self.group_yaml(top.path.join(TEST_GROUP_YAML))?;
        let mut earlier = Vec::new();
        let groups = top
            .folders()
            .map(|folder| self.group(folder, &keys, &mut earlier));
        groups.filter_map(Result::transpose).collect()
    }

    /// Whether the output validator gives the points in the groups of `testdata.yaml`.
    pub fn has_validator_scores(&self) -> bool {
        let problem = self.reader.problem;
        let is_draft = problem.edition == Edition::Draft;
        (problem.validator_scores || is_draft) && problem.is_scoring && self.has_checker
    }

    /// Each folder is a group.
    fn legacy_group(&mut self, folder: &Folder, parent: &LegacyGroupYaml) -> MaybeGroup {
        let problem = self.reader.problem;
        let file = Manifest::read(folder.path.join(TESTDATA_YAML))?;
        let keys = file.parse(|document| LegacyGroupYaml::parse(document, parent))?;
        let keys = keys.under(&problem.grading);
        let flags = keys.output_validator_flags.clone().unwrap_or_default();
        self.check_flags(
            &flags.of(DefaultValidator::NAME),
            &file,
            "output_validator_flags",
        )?;
        let is_draft = problem.edition == Edition::Draft;
        let checker_scores = self.has_validator_scores();
        if let Some(flags) = keys.custom_grader_flags() {
            self.grader_flags.insert(folder.name.clone(), flags);
        }
        let options = Arc::new(CaseOptions {
            checker_args: flags.after(&problem.validator_flags),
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
        for (name, inner) in &folder.items {
            if let Some(inner) = inner {
                members.extend(self.legacy_group(inner, &keys)?.map(Member::Group));
                continue;
            }
            let newer_parts = ["files", "yaml"].map(|end| self.path(&format!("{name}.{end}")));
            if let Some(part) = newer_parts.iter().find(|path| is_draft && path.exists()) {
                let advice = "it is not used beside testdata.yaml; convert that to test_group.yaml";
                return PuzzleError::at(part, advice);
            }
            members.extend(self.add_case(name, options.clone()));
        }
        let points = keys.upper_bound().filter(|bound| bound.is_finite());
        let scoring = keys.grader().map(Scoring::Grader).unwrap_or_default();
        let mut group = folder.as_group(points, scoring, members, Vec::new());
        if let Some(group) = group.as_mut().filter(|_| !checker_scores) {
            let perfect =
                Scorer::new(&[], |_| Some(Mark::PASSED)).total(std::slice::from_ref(group));
            group.points = perfect.map(|value| value.points);
        }
        Ok(group)
    }

    /// A `test_group.yaml` marks a group. `earlier` has the names that `require_pass` may have.
    fn group(
        &mut self,
        folder: &Folder,
        parent: &GroupYaml,
        earlier: &mut Vec<String>,
    ) -> MaybeGroup {
        let (file, keys) = self.group_yaml(folder.path.join(TEST_GROUP_YAML))?;
        let keys = keys.within(parent);
        let (points, scoring) = match folder.name.as_str() {
            SAMPLE => (Some(0.0), Scoring::All),
            SECRET => (keys.max_score(Some(100.0)), keys.scoring(Scoring::Sum)),
            _ => (keys.max_score(None), keys.scoring(Scoring::All)),
        };
        let requires = keys.require_pass.clone().unwrap_or_default().0;
        if let Some(unknown) = requires.iter().find(|name| !earlier.contains(name)) {
            let cause = format!("no earlier group is named {unknown}");
            return file.refuse(&["require_pass"], &cause, "write sample, or secret/NAME");
        }
        let (is_secret, is_scoring) = (folder.name == SECRET, self.reader.problem.is_scoring);
        let is_in_bounded = !is_secret && parent.max_score(Some(100.0)).is_some();
        let needs_bound = scoring == Scoring::All || is_in_bounded || !self.has_checker;
        if is_scoring && points.is_none() && needs_bound {
            return file.refuse(&["max_score"], "this group needs a bound", "give max_score");
        }
        if is_secret {
            self.default_options = Arc::new(keys.clone().into());
        }

        let mut members = Vec::new();
        if let Some(inner_file) = folder.folders().find_map(|one| one.find(TEST_GROUP_YAML)) {
            let groups = (folder.folders()).filter(|one| one.path.join(TEST_GROUP_YAML).exists());
            if !is_secret || groups.count() < folder.items.len() {
                let advice = "groups are the folders right under secret/, which then has nothing \
                              else; move or remove this file";
                return PuzzleError::at(&inner_file, advice);
            }
            for inner in folder.folders() {
                members.extend(self.group(inner, &keys, earlier)?.map(Member::Group));
            }
        } else {
            let names = folder.cases();
            for name in &names {
                let mut options = self.options_of(name, &keys)?;
                options.checker_score = match (scoring, points) {
                    _ if !is_scoring || folder.name == SAMPLE => CheckerScore::Ignored,
                    (Scoring::All, _) => CheckerScore::Forbidden,
                    (_, None) => CheckerScore::Required,
                    (Scoring::Min, Some(points)) => CheckerScore::OutOf(points),
                    (_, Some(points)) => CheckerScore::OutOf(points / names.len() as f64),
                };
                members.extend(self.add_case(name, options.into()));
            }
        }
        earlier.push(folder.name.clone());
        Ok(folder.as_group(points, scoring, members, requires))
    }
}

impl Folder {
    fn as_group(
        &self,
        points: Option<f64>,
        scoring: Scoring,
        members: Vec<Member>,
        requires: Vec<String>,
    ) -> Option<Group> {
        Some(Group {
            name: self.name.clone(),
            points,
            scoring,
            members: Some((!members.is_empty()).then_some(members)?),
            requires,
        })
    }
}
