//! C and C++.

use super::{Assembly, File, Modules, Project, names, paths};
use crate::program::source::is_header;
use itertools::Itertools;
use std::cmp::Reverse;

/// The most helpers that are compiled for the linker to choose from.
const MAX_HELPERS: usize = 100;

/// A name in angle brackets is the system's, unless its author has a folder of headers for it.
pub fn included<'p>(project: &'p Project<'_>, user: &File, path: &str) -> Option<&'p File> {
    let (written, is_quoted) = (path.trim_start_matches('<'), !path.starts_with('<'));
    project.find_path(user, written, |file| {
        let folder = paths::leading_to(&file.path, written);
        file.is_in(Modules::C) && (is_quoted || folder.is_some_and(names::holds_headers))
    })
}

/// The nearest source that has a header's name, and is no program itself.
pub fn partner_of<'p>(project: &'p Project<'_>, header: &File) -> Option<&'p File> {
    let all = is_header(&header.path).then_some(&project.files)?.iter();
    all.filter(|file| file.is_in(Modules::C) && file.is_unit() && !file.is_program())
        .filter(|file| file.stem().eq_ignore_ascii_case(header.stem()))
        .filter(|file| file.aside.is_none() || file.aside == header.aside)
        .max_by_key(|one| {
            (
                one.aside.is_none(),
                paths::nearness(&header.path, &one.path),
            )
        })
}

/// First all of its helpers, and if a stray file spoils that, whichever the linker asks for.
pub fn instruct(program: &mut Assembly<'_>) {
    let entry = &program.entry.path;
    let included = program.code.iter().flat_map(|file| &file.imports);
    let included = included.map(|&(_, at)| at).collect_vec();
    let is_unit = |file: &&File| file.is_unit() && !included.contains(&file.at);
    let rank = |one: &&File| {
        (
            one.aside.is_some(),
            Reverse(paths::nearness(entry, &one.path)),
        )
    };
    let mut any = Vec::from_iter(program.code[1..].iter().copied().filter(is_unit));
    let mut whole = any.clone();
    for unused in program.helpers().filter(is_unit).sorted_by_key(rank) {
        whole.extend(program.is_current(unused).then_some(unused));
        any.push(unused);
    }
    any.truncate(MAX_HELPERS);
    program.layout.attempts = vec![program.all_saved(&whole)];
    if !any.is_empty() {
        program.layout.attempts.push(program.all_saved(&any));
        program.layout.links_as_needed = true;
    }

    let code = program.code.iter().chain(&program.rest).copied();
    let helpers = code.filter(|file| file.is_in(Modules::C) && !file.is_program());
    let above = (helpers.sorted_by_key(rank)).flat_map(|file| paths::folders_above(&file.path));
    let flags = paths::folders_above(entry).chain(above).flat_map(|folder| {
        // Only a folder that is meant for headers comes before the system's.
        let for_brackets = match names::holds_headers(folder) {
            true => "-I",
            false => "-idirafter",
        };
        ["-iquote", for_brackets].map(|flag| format!("{flag}{}", program.in_build(folder)))
    });
    program.layout.args = program.macros().into_iter().chain(flags.unique()).collect();
}
