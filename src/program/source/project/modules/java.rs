//! Java.

use super::{Assembly, File, names, paths};
use crate::base::archive::{Kind, Member, Room};
use crate::base::limits::Mib;
use crate::program::source::Layout;

/// What a program's libraries may hold together.
const ROOM: Room = Room {
    entries: 5000,
    bytes: 32 << 20,
};

pub fn instruct(program: &mut Assembly<'_>) {
    // It would make `javac` ask for a module's layout.
    program.rest.retain(|one| one.name() != "module-info.java");
    program.layout.args = vec!["-sourcepath".to_owned(), program.layout.project.clone()];
    program.compile_together(|_| true);

    let jars = program.project.files.iter();
    let members: Vec<_> = jars
        .filter_map(|one| library(program, one))
        .flatten()
        .take(ROOM.entries)
        .collect();
    let mut left = ROOM.bytes;
    for member in members {
        let is_ours = |folder| paths::lies_in(&member.name, folder);
        if member.kind == Kind::File
            && names::could_be_path(&member.name)
            && !["META-INF", Layout::FOLDER].into_iter().any(is_ours)
            && let Ok(bytes) = member.read(Mib((left >> 20) as u32))
        {
            left -= bytes.len() as u64;
            program.layout.files.add(&member.name, &bytes.into());
        }
    }
}

/// What a file holds, if it is a jar that the code uses, and not its author's own build.
fn library(program: &Assembly<'_>, file: &File) -> Option<Vec<Member>> {
    let is_jar = file.path.ends_with(".jar") && file.aside.is_none();
    let members = file.content.as_ref().filter(|_| is_jar)?.list(ROOM).ok()?;
    let names = members.iter().map(|member| names::file_name(&member.name));
    let mut classes = names.filter_map(|name| name.strip_suffix(".class"));
    let is_used = classes.clone().any(|class| program.has_word(class));
    let is_own = classes.any(|class| program.project.definers.contains_key(class));
    (is_used && !is_own).then_some(members)
}
