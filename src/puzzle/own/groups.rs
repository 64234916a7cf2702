//! The groups of a `puzzle.toml`: which cases each has, and which of those are hidden.

use super::folder_names::{hides_cases, sorts_cases};
use super::layers::{Layer, Layers};
use super::{BadPuzzle, Definition, Purpose, Request};
use crate::base::text::{counted, listed};
use crate::puzzle::cases::CaseFiles;
use crate::puzzle::manifest::Pattern;
use crate::record::{Group, Member};
use std::path::Path;

/// A case is hidden if any of its groups is, in any of the files, or else if its folder's name says
/// so and no group says otherwise.
pub fn mark_hidden(cases: &mut [CaseFiles], layers: &Layers) {
    let patterns = |value| -> Vec<_> {
        (layers.iter())
            .flat_map(|layer| layer.keys.patterns_with_hidden(value))
            .collect()
    };
    let (hidden, open) = (patterns(true), patterns(false));
    for case in cases {
        // A lab's glob may start from the lab's folder, as `add/exam/*` does.
        let hides_from_above = |layer: &Layer| {
            let fits = |glob: &Pattern| glob.fits(&layer.below.join(case.name()).to_string_lossy());
            layer.hidden.iter().any(fits)
        };
        if fits_any(&hidden, case)
            || layers.iter().any(hides_from_above)
            || (!fits_any(&open, case) && is_in_a_hidden_folder(case))
        {
            case.hide();
        }
    }
}

/// Hides the cases whose folders' names say that they are not for contestants.
pub fn hide_by_folder(cases: &mut [CaseFiles]) {
    for case in cases.iter_mut().filter(|case| is_in_a_hidden_folder(case)) {
        case.hide();
    }
}

fn is_in_a_hidden_folder(case: &CaseFiles) -> bool {
    fn folders(path: &str) -> impl Iterator<Item = &Path> {
        Path::new(path).ancestors().skip(1)
    }
    // With several arguments, an id has the whole path that was typed.
    let starts_at_argument = !case.base.as_os_str().is_empty();
    let mut outer = folders(&case.id)
        .filter(|_| starts_at_argument)
        .chain([&*case.base]);
    // Outside the puzzle's own folder, `secret-santa` is only a name.
    folders(case.name()).any(hides_cases)
        || outer.any(|folder| hides_cases(folder) && sorts_cases(folder))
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
            let is_held_to_it = needs_cases || (table.is_hidden() && may_leak);
            let message = match idle[..] {
                _ if !is_held_to_it => continue,
                _ if idle.len() == patterns.len() => {
                    format!("this group has no case in {}", self.folder_name)
                }
                [glob, ..] if table.is_hidden() => {
                    format!("`{glob}` fits no case, and so hides none")
                }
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
