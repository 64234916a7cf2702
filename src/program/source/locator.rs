//! Finds the place in a contestant's own files that a traceback or a compiler points to.

use super::language::{Frames, Traceback};
use super::{Layout, Source};
use crate::base::text::printable_line;
use crate::record::Location;

/// What may stand between a file's name and the number of a line.
const BEFORE_THE_LINE: [&str; 6] = [":", "\", line ", ":line ", ": line ", " line ", " on line "];

/// Knows what one program's files are called in its build. It reads text from which the build's
/// folder has been taken out.
#[derive(Clone, Default)]
pub struct Locator {
    files: Vec<FileName>,
    traceback: Option<Traceback>,
}

#[derive(Clone)]
struct FileName {
    in_build: String,
    own: String,
}

impl Locator {
    /// `saved_as` is the name of the file at which `source` starts, in its build.
    pub(super) fn new(source: &Source, saved_as: &str, traceback: Option<&Traceback>) -> Self {
        let laid_out = source.layout.iter().flat_map(|layout| layout.files.iter());
        let others = source.others.iter().map(|file| &*file.name);
        let others = others
            .map(|name| (name, name))
            .chain([(saved_as, &*source.name)]);
        let mut files = Vec::new();
        for (in_build, name) in others.chain(laid_out.map(|(name, _)| (name, name))) {
            // What a layout has outside its folder is not the contestant's.
            let own = match source.layout {
                Some(_) => name.strip_prefix(&format!("{}/", Layout::FOLDER)),
                None => Some(name),
            };
            files.extend(own.map(|own| FileName {
                in_build: in_build.trim_start_matches("./").to_owned(),
                own: own.to_owned(),
            }));
        }
        Self {
            files,
            traceback: traceback.cloned(),
        }
    }

    /// A tool's text, with each file called what its author calls it.
    pub fn with_own_names(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for FileName { in_build, own } in self.files.iter().filter(|file| !file.own.is_empty()) {
            let is_whole = |&(at, _): &(usize, &str)| {
                let after = &text[at + in_build.len()..];
                starts_a_path(&text[..at]) && !after.starts_with(char::is_alphanumeric)
            };
            let places = text.match_indices(in_build).filter(is_whole);
            for at in places
                .map(|(at, _)| at)
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
            {
                text.replace_range(at..at + in_build.len(), &printable_line(own));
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
        self.files.iter().find_map(|file| {
            Some(Location {
                line: file.line_in(text)?,
                file: printable_line(&file.own).into_owned(),
            })
        })
    }
}

impl FileName {
    fn line_in(&self, text: &str) -> Option<u32> {
        let base = self.in_build.rsplit('/').next()?;
        text.match_indices(base).find_map(|(at, _)| {
            let (path, rest) = text.split_at(at + base.len());
            let is_whole_path = path.strip_suffix(&self.in_build).is_some_and(starts_a_path);
            // The JVM gives no folder. Its own classes have the name of a module before them.
            let is_jvm_frame = text[..at].ends_with('(') && !text[..at].contains('/');
            let number = |between: &&str| {
                let digits = rest
                    .strip_prefix(between)?
                    .split(|c: char| !c.is_ascii_digit());
                digits.into_iter().next()?.parse().ok()
            };
            let line = BEFORE_THE_LINE.iter().find_map(number)?;
            (line > 0 && (is_whole_path || is_jvm_frame)).then_some(line)
        })
    }
}

/// Whether a path that follows `before` is below the build's folder, and not the end of another.
fn starts_a_path(before: &str) -> bool {
    let word = before
        .rsplit([' ', '"', '(', '\n'])
        .next()
        .unwrap_or_default();
    // Lua cuts a long path short.
    let is_cut_short = word.starts_with("...") && word.ends_with('/');
    ["", "./", "file://"].contains(&word) || is_cut_short
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::program::build::Languages;

    fn crash(language: &str, in_build: &str, stderr: &str) -> Option<u32> {
        let languages = Languages::new(toml::Table::new()).unwrap();
        let source = Source::built_in(language, "", &languages);
        let traceback = languages.get(language).traceback.as_ref();
        let location = Locator::new(&source, in_build, traceback).crash(stderr);
        location.map(|location| location.line)
    }

    #[test]
    fn a_librarys_file_of_the_same_name_is_passed_over() {
        let python = "Traceback (most recent call last):\n  File \"main.py\", line 9, in <module>\n  \
                      File \"main.py\", line 4, in f\n  File \"/lib/unittest/main.py\", line 70\nError";
        assert_eq!(crash("python", "main.py", python), Some(4));
        let java = "Exception in thread \"main\" E\n    at java.base/java.util.Scanner.next(Scanner.java:9)\n    \
                    at a.Scanner.main(Scanner.java:3)";
        assert_eq!(crash("java", "a/Scanner.java", java), Some(3));
    }

    #[test]
    fn debug_text_that_names_a_line_is_no_traceback() {
        assert_eq!(crash("cpp", "main.cpp", "main.cpp:12: x = 3"), None);
        let stderr = "[main.rs:2:5] x = 3\nthread 'main' panicked at main.rs:7:9:\nboom";
        assert_eq!(crash("rust", "main.rs", stderr), Some(7));
    }
}
