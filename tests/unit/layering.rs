//! The rooms that `docs/architecture.md` lists are those of the code, in that order.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const ARCHITECTURE: &str = include_str!("../../docs/architecture.md");

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// From the lowest up, by the table rows that read "| `room/` | job |".
fn documented_rooms() -> Vec<&'static str> {
    let room = |row: &'static str| Some(row.strip_prefix("| `")?.split_once("/` |")?.0);
    ARCHITECTURE.lines().filter_map(room).collect()
}

/// The path and text of each file in `room`.
fn files_in(room: &str) -> Vec<(PathBuf, String)> {
    let paths = WalkDir::new(src().join(room))
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| Some((path.clone(), fs::read_to_string(path).ok()?));
    paths.filter_map(read).collect()
}

/// The word after each `crate::`. It is empty for `crate::{`, which would hide what is imported.
fn imports(text: &str) -> BTreeSet<&str> {
    let is_outside_a_name = |c: char| !c.is_alphanumeric() && c != '_';
    let paths = text.split("crate::").skip(1);
    paths
        .filter_map(|path| path.split(is_outside_a_name).next())
        .collect()
}

#[test]
fn the_table_lists_every_room() {
    let entries = fs::read_dir(src()).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let top = ["internals.rs", "lib.rs", "main.rs"];
    let listed = documented_rooms().into_iter().chain(top).map(String::from);
    assert_eq!(BTreeSet::from_iter(listed), BTreeSet::from_iter(names));
}

#[test]
fn each_room_uses_only_those_before_it() {
    let rooms = documented_rooms();
    for (at, room) in rooms.iter().enumerate() {
        let is_rust = |path: &Path| path.extension().is_some_and(|end| end == "rs");
        for (path, text) in files_in(room).iter().filter(|(path, _)| is_rust(path)) {
            for import in imports(text) {
                assert!(
                    rooms[..=at].contains(&import),
                    "{path:?} uses `crate::{import}`"
                );
            }
        }
    }
}

#[test]
fn only_games_knows_one_built_in_puzzle_from_the_other() {
    for room in documented_rooms()
        .into_iter()
        .filter(|&room| room != "games")
    {
        for (path, text) in files_in(room) {
            for name in [
                "boggle::",
                "scrabble::",
                "BuiltIn::Boggle",
                "BuiltIn::Scrabble",
            ] {
                assert!(!text.contains(name), "{path:?} uses `{name}`");
            }
        }
    }
}
