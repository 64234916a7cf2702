//! Gives files the names that their authors meant.

use super::hand_in::HandedFile;
use super::puzzle_names::{is_for_another_exercise, named_by};
use super::{Wanted, names};
use crate::course::lms;
use crate::program::{Languages, MAX_SOURCE, is_header};
use itertools::Itertools;
use std::cell::LazyCell;

/// Takes off the `-1` that Canvas adds, unless another file refers to the name as it is. A data file
/// gets both names, as a program may put its name together when it runs.
pub fn drop_counters(files: &mut Vec<HandedFile>, languages: &Languages, wanted: &Wanted<'_>) {
    let uploads = Vec::from_iter(files.iter().filter(|one| !one.name.contains('/')).cloned());
    let texts = LazyCell::new(|| {
        let code = uploads.iter().filter(|one| is_code(&one.name, languages));
        let texts = code.filter_map(|one| Some((one, one.content.read_text(MAX_SOURCE).ok()?)));
        texts.collect_vec()
    });
    let is_referred_to = |name: &str| {
        let import = format!("/{}", names::stem(name));
        let mut others = texts.iter().filter(|(other, _)| other.name != name);
        others.any(|(_, text)| text.contains(name) || text.contains(&import))
    };
    let is_data = |file: &HandedFile| {
        let name = file.name.trim_end_matches(".txt");
        file.flaw.is_none() && !file.is_code(languages) && !is_code(name, languages)
    };
    let renamed = rename(files, |file| {
        let plain = lms::without_counter(&file.name).filter(|_| !file.name.contains('/'))?;
        // The number may be that of an exercise, as in `week-1.py`.
        let is_numbered = named_by(&plain, wanted.puzzles).is_none()
            && !is_for_another_exercise(&plain, &wanted.ids)
            && is_for_another_exercise(&file.name, &wanted.ids);
        (!is_numbered && (is_data(file) || !is_referred_to(&file.name))).then_some(plain)
    });
    files.extend(renamed.into_iter().filter(is_data));
}

/// Takes off the `.txt` that an editor has put after a source's extension.
pub fn drop_txt(files: &mut [HandedFile], languages: &Languages) {
    rename(files, |file| {
        let (rest, _) = file.name.rsplit_once('.')?;
        (names::is_txt(&file.name) && is_code(rest, languages)).then(|| rest.to_owned())
    });
}

/// Gives each script without an extension that of the language on its `#!` line. Returns those files
/// as they were.
pub fn name_scripts(files: &mut [HandedFile], languages: &Languages) -> Vec<HandedFile> {
    let name_it = |file: &mut HandedFile| {
        let is_bare = !names::file_name(&file.name).contains('.') && !names::is_clutter(&file.name);
        let bytes = (is_bare && file.flaw.is_none()).then(|| file.content.read(MAX_SOURCE))?;
        let extension = languages.extension_for_script(&bytes.ok()?)?;
        Some(give_name(file, format!("{}.{extension}", file.name)))
    };
    files.iter_mut().filter_map(name_it).collect()
}

fn is_code(name: &str, languages: &Languages) -> bool {
    languages.for_file(name).is_some() || is_header(name)
}

/// Gives files the names that `mended` has for them, unless two would then have the same. Returns
/// those files as they were.
fn rename(
    files: &mut [HandedFile],
    mended: impl Fn(&HandedFile) -> Option<String>,
) -> Vec<HandedFile> {
    let wishes = files.iter().map(mended).collect_vec();
    let bearers = (files.iter().zip(&wishes))
        .counts_by(|(file, wish)| file.lead.clone() + wish.as_ref().unwrap_or(&file.name));
    let grant = |(file, wish): (&mut HandedFile, Option<String>)| {
        let name = wish.filter(|name| bearers[&(file.lead.clone() + name)] == 1)?;
        Some(give_name(file, name))
    };
    files.iter_mut().zip(wishes).filter_map(grant).collect()
}

/// Returns the file as it was.
fn give_name(file: &mut HandedFile, name: String) -> HandedFile {
    tracing::debug!("{} is read as {name:?}", file.label);
    let old = file.clone();
    file.name = name;
    old
}
