//! Finds the place in a contestant's own files that a traceback or a compiler points to.

use super::Source;
use super::project::names::file_name;
use crate::program::languages::{Frames, Traceback};
use crate::record::Location;

/// What may stand between a file's name and the number of a line.
const BEFORE_THE_LINE: [&str; 6] = [":", "\", line ", ":line ", ": line ", " line ", " on line "];

/// Knows what one program's files are called in its build. It reads text from which the build's
/// folder has been taken out.
#[derive(Clone, Default)]
pub struct Locator {
    /// Each file's name in the build, and its author's name for it.
    files: Vec<(String, String)>,
    traceback: Option<Traceback>,
}

impl Locator {
    /// `saved_as` is the name of the file at which `source` starts, in its build.
    pub fn new(source: &Source, saved_as: &str, traceback: Option<&Traceback>) -> Self {
        let others = source.others.iter().map(|file| (&*file.name, &*file.name));
        let laid_out = source.layout.iter().flat_map(|one| one.files.0.keys());
        let all = (others.chain([(saved_as, &*source.name)]))
            .chain(laid_out.map(|name| (&**name, &**name)));
        let files = all.filter_map(|(in_build, name)| {
            Some((
                in_build.trim_start_matches("./").into(),
                source.own_name(name)?,
            ))
        });
        Self {
            files: files.collect(),
            traceback: traceback.cloned(),
        }
    }

    /// A tool's text, with each file called what its author calls it.
    pub fn with_own_names(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (in_build, own) in &self.files {
            let places = text.rmatch_indices(in_build);
            let places = places.map(|(at, _)| at..at + in_build.len()).filter(|at| {
                starts_a_path(&text[..at.start])
                    && !text[at.end..].starts_with(char::is_alphanumeric)
            });
            for place in places.collect::<Vec<_>>() {
                text.replace_range(place, own);
            }
        }
        text
    }

    /// The innermost of the program's own lines in the last traceback of `stderr`.
    pub fn crash(&self, stderr: &str) -> Option<Location> {
        let Traceback { starts, frames } = self.traceback.as_ref()?;
        let lines: Vec<_> = stderr.lines().collect();
        let is_start = |line: &&str| starts.iter().any(|text| line.contains(text));
        let traceback = &lines[lines.iter().rposition(is_start)?..];
        let mut places = traceback.iter().filter_map(|line| self.in_line(line));
        match frames {
            Frames::InnermostFirst => places.next(),
            Frames::InnermostLast => places.next_back(),
        }
    }

    /// A line of the program's own that one line of a tool's text names.
    pub fn in_line(&self, text: &str) -> Option<Location> {
        self.files.iter().find_map(|(in_build, own)| {
            let (line, file) = (line_of(in_build, text)?, own.clone());
            Some(Location { line, file })
        })
    }
}

/// The number that follows the path `in_build` in `text`.
fn line_of(in_build: &str, text: &str) -> Option<u32> {
    let base = file_name(in_build);
    text.match_indices(base).find_map(|(at, _)| {
        let (path, rest) = text.split_at(at + base.len());
        let is_whole_path = path.strip_suffix(in_build).is_some_and(starts_a_path);
        // The JVM gives no folder. Its own classes have the name of a module before them.
        let is_jvm_frame = text[..at].ends_with('(') && !text[..at].contains('/');
        let line = BEFORE_THE_LINE.iter().find_map(|between| {
            let number = rest.strip_prefix(between)?;
            number
                .split(|c: char| !c.is_ascii_digit())
                .next()?
                .parse()
                .ok()
        })?;
        (line > 0 && (is_whole_path || is_jvm_frame)).then_some(line)
    })
}

/// Whether a path that follows `before` is below the build's folder, and not the end of another.
fn starts_a_path(before: &str) -> bool {
    let word = before.rsplit([' ', '"', '(', '\n']).next().unwrap_or("");
    // Lua cuts a long path short.
    let is_cut_short = word.starts_with("...") && word.ends_with('/');
    ["", "./", "file://"].contains(&word) || is_cut_short
}
