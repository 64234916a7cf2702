//! The reports that are zips: the feedback pages for an LMS, and the sources for a check on copying.

use super::stems::safe_stems;
use crate::base::files::Staged;
use crate::record::Run;
use crate::report::out_dir::ZIP_SIGNATURE;
use rustc_hash::{FxHashMap, FxHashSet};
use std::io::{self, Read, Seek, Write};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// A zip that is being written.
struct Zip<W: Write + Seek> {
    writer: ZipWriter<W>,
    names: FxHashSet<String>,
}

impl<W: Write + Seek> Zip<W> {
    fn new(file: W) -> Self {
        Self {
            writer: ZipWriter::new(file),
            names: FxHashSet::default(),
        }
    }

    /// Adds a file in `folder`, which is empty or ends in `/`. No `name` can lead out of that, and
    /// one that is taken gets a number before it.
    fn add(&mut self, folder: &str, name: &str, mut contents: impl Read) -> io::Result<()> {
        let name = name.replace(['/', '\\'], "-");
        let numbered = (2_u64..).map(|number| format!("{folder}{number}-{name}"));
        let mut paths = std::iter::once(format!("{folder}{name}")).chain(numbered);
        let path = paths.find(|path| self.names.insert(path.clone()));
        self.writer
            .start_file(path.unwrap_or_default(), SimpleFileOptions::default())?;
        io::copy(&mut contents, &mut self.writer).map(drop)
    }

    fn finish(mut self) -> io::Result<()> {
        self.writer.set_comment(ZIP_SIGNATURE)?;
        self.writer.finish()?;
        Ok(())
    }
}

/// Packs pages under the names that the LMS's bulk upload takes.
pub fn write_feedback(pages: &[(&str, &Staged)], file: impl Write + Seek) -> io::Result<()> {
    let mut zip = Zip::new(file);
    for (name, page) in pages {
        zip.add("", name, page.open()?)?;
    }
    zip.finish()
}

/// Packs each program's files as `PUZZLE/NAME/FILE`.
pub fn write_sources(run: &Run, file: impl Write + Seek) -> io::Result<()> {
    let names: FxHashSet<_> = run.sources.iter().map(|one| &*one.submission).collect();
    let names = Vec::from_iter(names);
    let stems: FxHashMap<_, _> = names.iter().copied().zip(safe_stems(&names)).collect();
    let mut zip = Zip::new(file);
    for source in &run.sources {
        let folder = format!("{}/{}/", source.puzzle, stems[&*source.submission]);
        let name = source.file.rsplit('/').next().unwrap_or_default();
        // A source that ends in this has been read without it.
        zip.add(
            &folder,
            name.trim_end_matches(".txt"),
            source.text.as_bytes(),
        )?;
    }
    zip.finish()
}
