//! The groups of a `puzzle.toml`: which cases each has, and which of those are hidden.

use super::layers::{Layer, Layers};
use crate::base::text::{counted, listed};
use crate::puzzle::cases::CaseFiles;
use crate::puzzle::manifest::Pattern;
use crate::puzzle::{PuzzleError, Request, Spec};
use crate::record::{Group, Member};

impl Layers {
    /// A case is hidden if any of its groups is, in any of the files, or else if its folder's name
    /// says so and no group says otherwise.
    pub(super) fn mark_hidden(&self, cases: &mut [CaseFiles]) {
        for case in cases {
            let fits = |glob: &Pattern| glob.fits(case.name());
            let is_said = |hidden| self.any(|keys| keys.patterns_with_hidden(hidden).any(fits));
            // A lab's glob may start from the lab's folder, as `add/exam/*` does.
            let hides_from_above = |layer: &Layer| {
                let path = layer.folder.below.join(case.name());
                (layer.hidden.iter()).any(|glob| glob.fits(&path.to_string_lossy()))
            };
            let is_hidden = is_said(true)
                || self.iter().any(hides_from_above)
                || (!is_said(false) && case.is_in_a_hidden_folder());
            case.hide_if(is_hidden);
        }
    }
}

impl Layer {
    /// Gives its groups to `spec`, whose cases must be known.
    pub(super) fn add_groups(
        &self,
        spec: &mut Spec,
        request: &Request<'_>,
    ) -> Result<(), PuzzleError> {
        let all = spec.all_cases.as_ref().unwrap_or(&spec.cases);
        let names = || all.iter().map(CaseFiles::name);
        let tables = &self.keys.groups;
        let loose =
            Vec::from_iter(names().filter(|case| !tables.values().any(|one| one.has(case))));
        let Some(example) = loose.first().copied().or(names().next()) else {
            return Ok(());
        };
        let may_leak = request.class.is_some() && !loose.is_empty();
        let mut groups = Vec::new();
        for (name, table) in tables {
            let is_idle = |glob: &&Pattern| !names().any(|case| glob.fits(case));
            let cause = match table.patterns.iter().find(is_idle) {
                // The other commands may be about to give a group its first case.
                _ if !(request.needs_only_pairs() || (table.is_hidden() && may_leak)) => None,
                _ if !names().any(|case| table.has(case)) => {
                    Some(format!("this group has no case in {}", spec.folder_name))
                }
                Some(glob) if table.is_hidden() => {
                    Some(format!("`{glob}` fits no case, and so hides none"))
                }
                _ => None,
            };
            if let Some(cause) = cause {
                let fix = format!(
                    "put its cases in {name}/, or give `cases` a glob that fits a name such \
                     as {example}"
                );
                return self.file.refuse(&["groups", name], &cause, &fix);
            }
            let own = spec.cases.iter().filter(|case| table.has(case.name()));
            let members = Vec::from_iter(own.map(|case| Member::Case(case.id.clone())));
            groups.extend((!members.is_empty()).then(|| Group {
                name: name.clone(),
                points: table.points.map(|points| points.0),
                scoring: table.scoring(),
                members: Some(members),
                requires: Vec::new(),
            }));
        }
        if !loose.is_empty() && spec.all_cases.is_none() {
            let (count, names) = (counted(loose.len(), "case"), listed(loose));
            spec.warnings.push(format!(
                "{count} in no group, and so worth no points: {names}"
            ));
        }
        spec.set_groups(groups);
        Ok(())
    }
}
