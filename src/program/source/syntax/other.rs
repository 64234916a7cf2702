//! A language without a grammar here. Only its words are known, so little is sure.

use super::{EVERY_FILE, Import, Item, Outline, Runnable, Runs, has_run, split};
use crate::program::languages::Modules;
use crate::program::source::Source;

const READS_STDIN: &str =
    "$<, <>, `in`, ARGF, gets, io.lines, mapfile, read, readLine, readline, readln";
/// A line with one of these words may name another file.
const IMPORTS: &str = "dofile import include include_once load require require_once \
                       require_relative source use";

pub fn outline(source: &Source, modules: Option<Modules>) -> Outline {
    let tokens = split(&source.text);
    let mut item = Item {
        runs: Runs::Always,
        ..Item::of(&tokens, READS_STDIN)
    };
    let mut outline = Outline {
        runnable: Runnable::Maybe,
        ..Outline::default()
    };
    if modules == Some(Modules::Kotlin) {
        outline.runnable = match has_run(&tokens, "fun main(") {
            true => Runnable::Yes,
            false => Runnable::No,
        };
        // Its files use each other without a word.
        item.extends.push(EVERY_FILE.to_owned());
    }
    for line in source.text.lines() {
        let quoted = line.split(['"', '\'']).skip(1).step_by(2);
        outline.strings.extend(quoted.map(str::to_owned));
        let words = || line.split(|c: char| !c.is_alphanumeric() && !"_-".contains(c));
        let is_import = words().any(|word| IMPORTS.split(' ').any(|own| own == word));
        if is_import || line.split_whitespace().next() == Some(".") {
            let import = |word: &str| Import {
                path: word.to_owned(),
                place: 0..0,
            };
            outline.imports.extend(words().map(import));
        }
    }
    outline.imports.truncate(super::MAX_IMPORTS);
    outline.items.push(item);
    outline
}
