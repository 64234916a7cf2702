//! The reports that are zips: `sources.zip` for a check on copying, and the pages for an LMS.

use super::{File, stems};
use crate::base::files::Staged;
use crate::report::out_dir::SIGNATURE;
use crate::report::view::View;
use rustc_hash::FxHashSet;
use std::io::{self, Read};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Packs each program's files as `PUZZLE/NAME/FILE`.
pub fn write_sources(view: &View<'_>, file: &mut File<'_>) -> io::Result<()> {
    let stems = stems::of(view.run.sources.iter().map(|one| &*one.submission));
    let entries = view.run.sources.iter().map(|source| {
        let folder = format!("{}/{}/", source.puzzle, stems[&*source.submission]);
        let name = source.file.rsplit('/').next().unwrap_or_default();
        // A source that ends in this has been read without it.
        let name = name.trim_end_matches(".txt");
        Ok((folder, name, source.text.as_bytes()))
    });
    pack(entries, file)
}

/// Packs pages under the names that the LMS's bulk upload takes.
pub fn write_feedback(pages: &[(&str, &Staged)], file: &mut File<'_>) -> io::Result<()> {
    let entries = (pages.iter()).map(|&(name, page)| Ok((String::new(), name, page.open()?)));
    pack(entries, file)
}

/// Each entry has a folder, which is empty or ends in `/`, a name and its contents. No name can
/// lead out of its folder, and one that is taken gets a number before it.
fn pack<'a>(
    entries: impl Iterator<Item = io::Result<(String, &'a str, impl Read)>>,
    file: &mut File<'_>,
) -> io::Result<()> {
    let (mut zip, mut taken) = (ZipWriter::new(file), FxHashSet::default());
    for entry in entries {
        let (folder, name, mut contents) = entry?;
        let name = name.replace(['/', '\\'], "-");
        let numbered = (2_u64..).map(|number| format!("{folder}{number}-{name}"));
        let mut paths = std::iter::once(format!("{folder}{name}")).chain(numbered);
        let path = paths.find(|path| taken.insert(path.clone()));
        zip.start_file(path.unwrap_or_default(), SimpleFileOptions::default())?;
        io::copy(&mut contents, &mut zip)?;
    }
    zip.set_comment(SIGNATURE)?;
    zip.finish()?;
    Ok(())
}
