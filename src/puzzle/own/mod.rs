//! A puzzle of the user's own: a folder of cases, with or without a `puzzle.toml`.

mod course_rules;
mod groups;
mod layers;

pub use layers::Layers;

use crate::puzzle::cases::PuzzleFolder;
use crate::puzzle::manifest::{Edition, PuzzleToml};
use crate::puzzle::{Examples, Purpose, PuzzleError, Puzzles, Request, Spec};
use crate::record::PuzzleId;

/// Reads the puzzle in `folder` into `spec`, with what is really a case among the folder's.
pub fn read(
    spec: &mut Spec,
    folder: &mut PuzzleFolder,
    request: &Request<'_>,
    built_in: &Puzzles,
) -> Result<(), PuzzleError> {
    let layers = Layers::read(folder, request)?;
    let own = layers.own();
    let mut base = built_in.named_in(&folder.own_name());
    if let Some(name) = &own.keys.name {
        spec.id = PuzzleId::from_name(name);
        base = built_in.get(&spec.id);
    }
    if let Some(base) = base.filter(|_| !layers.any(PuzzleToml::has_own_inputs)) {
        spec.id = base.id.clone();
        spec.built_in = Some(base.id.clone());
    }
    for layer in layers.iter() {
        let read = |key: &str, path: &_| layer.program(key, path, request.reader());
        spec.jury.apply(&layer.keys, read)?;
    }
    spec.examples = Examples::read(folder, request.reader(), Edition::Current)?;

    layers.sift(folder);
    folder.lists().for_each(|cases| layers.mark_hidden(cases));
    spec.take_cases(folder, request);
    if let Some(layer) = layers.with_groups() {
        layer.add_groups(spec, request)?;
    }
    layers.apply_course_rules(spec, request.languages)?;

    let is_interactive = spec.jury.is_interactive(request.overrides);
    if own.keys.endless.is_some() && !is_interactive {
        let cause = "only an interactor can tell when an endless program is done";
        return own
            .file
            .refuse(&["endless"], cause, "add `interactor`, or remove this key");
    }
    let has_checker =
        is_interactive || !spec.jury.checkers.is_empty() || request.overrides.checker.is_some();
    if !has_checker && (own.keys.checker_protocol.is_some() || own.keys.checker_points.is_some()) {
        let cause = "it says how to call a checker, and names none";
        // A plain comparison would fail the other right answers.
        if request.purpose == Purpose::Grade {
            let keys = ["checker_protocol", "checker_points"];
            let fix = "add `checker`, or remove this key";
            return own.file.refuse(&keys, cause, fix);
        }
        spec.warnings.push(cause.to_owned());
    }
    Ok(())
}
