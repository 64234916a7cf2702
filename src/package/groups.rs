//! The groups of a `puzzle.toml`: which cases each has, and which of those are hidden.

use super::layers::{Layer, Layers};
use super::{BadPuzzle, Definition, Purpose, Request};
use crate::cases::CaseFiles;
use crate::manifest::Pattern;
use crate::record::{Group, Member};
use crate::text::{counted, listed};
use std::path::Path;

/// Where no group says what is hidden, the cases in folders of these names are.
const HIDDEN_FOLDERS: [&str; 3] = ["hidden", "private", "secret"];

/// A case is hidden if any of its groups is, in any of the files.
pub fn mark_hidden(cases: &mut [CaseFiles], layers: &Layers) {
    let groups = layers.iter().flat_map(|layer| &layer.keys.groups);
    let patterns: Vec<_> = (groups.filter(|(_, table)| table.hidden))
        .flat_map(|(name, table)| table.patterns(name).unwrap_or_default())
        .collect();
    for case in cases.iter_mut().filter(|case| fits_any(&patterns, case)) {
        case.hide();
    }
    if layers.with_groups().is_none() {
        hide_by_folder(cases);
    }
}

/// Hides the cases whose folders' names say that they are not for contestants.
pub fn hide_by_folder(cases: &mut [CaseFiles]) {
    let hides = |folder: &Path| {
        let name = folder.file_name().unwrap_or_default();
        HIDDEN_FOLDERS
            .iter()
            .any(|hidden| name.eq_ignore_ascii_case(hidden))
    };
    for case in cases {
        let mut in_name = Path::new(case.name()).ancestors().skip(1);
        if hides(&case.base) || in_name.any(hides) {
            case.hide();
        }
    }
}

fn fits_any(patterns: &[Pattern], case: &CaseFiles) -> bool {
    patterns.iter().any(|pattern| pattern.fits(case.name()))
}

impl Definition {
    /// Takes in the groups of `layer`. `cases` are those that the arguments name.
    pub(super) fn add_groups(
        &mut self,
        layer: &Layer,
        cases: &[CaseFiles],
        request: &Request<'_>,
    ) -> Result<(), BadPuzzle> {
        let all = self.all_cases.as_deref().unwrap_or(cases);
        let Some(first) = all.first() else {
            return Ok(());
        };
        let groups: Vec<_> = (layer.keys.groups.iter())
            .map(|(name, table)| (name, table, table.patterns(name).unwrap_or_default()))
            .collect();
        let is_grouped = |case| {
            groups
                .iter()
                .any(|(_, _, patterns)| fits_any(patterns, case))
        };
        let loose: Vec<_> = all
            .iter()
            .filter(|case| !is_grouped(case))
            .map(CaseFiles::name)
            .collect();

        // The other commands may be about to give a group its first case.
        let needs_cases = matches!(request.purpose, Purpose::Grade | Purpose::Check);
        let may_leak = request.class.is_some() && !loose.is_empty();
        for (name, table, patterns) in &groups {
            let is_idle = |pattern: &&Pattern| all.iter().all(|case| !pattern.fits(case.name()));
            let idle: Vec<_> = patterns.iter().filter(is_idle).collect();
            let is_held_to_it = needs_cases || (table.hidden && may_leak);
            let message = match idle[..] {
                _ if !is_held_to_it => continue,
                _ if idle.len() == patterns.len() => {
                    format!("this group has no case in {}", self.folder_name)
                }
                [glob, ..] if table.hidden => format!("`{glob}` fits no case, and so hides none"),
                _ => continue,
            };
            let fix = format!(
                "put its cases in {name}/, or give `cases` a glob that fits a name such as {}",
                loose.first().unwrap_or(&first.name())
            );
            return Err(layer.manifest.error(&["groups", name], message, fix));
        }

        let warning = (!loose.is_empty()).then(|| {
            let count = counted(loose.len(), "case");
            format!(
                "{count} in no group, and so worth no points: {}",
                listed(loose)
            )
        });
        if !self.can_weigh() {
            return Ok(());
        }
        self.warnings.extend(warning);
        self.groups.clear();
        for (name, table, patterns) in groups {
            let own = cases.iter().filter(|case| fits_any(&patterns, case));
            let members: Vec<_> = own.map(|case| Member::Case(case.id.clone())).collect();
            if !members.is_empty() {
                self.groups.push(Group {
                    name: name.clone(),
                    points: table.points.map(|points| points.0),
                    scoring: table.scoring(),
                    members: Some(members),
                    requires: Vec::new(),
                });
            }
        }
        Ok(())
    }
}
