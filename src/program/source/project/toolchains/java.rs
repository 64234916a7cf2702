//! Java.

use super::{Assembly, File, names, paths};
use crate::base::archive::{Kind, Member, Room};
use crate::base::limits::Mib;
use crate::program::build::Layout;

/// What a program's libraries may hold together.
const ROOM: Room = Room {
    entries: 5000,
    bytes: 32 << 20,
};

impl Assembly<'_> {
    pub(super) fn for_java(&mut self) {
        // It would make `javac` ask for a module's layout.
        self.rest
            .retain(|&at| self.project.files[at].name() != "module-info.java");
        self.layout.args = vec!["-sourcepath".to_owned(), self.layout.project.clone()];
        self.compile_together(|_| true);
        self.unpack_libraries();
    }

    /// Puts each jar that the code uses on the class path, unless it is the author's own build.
    fn unpack_libraries(&mut self) {
        let project = self.project;
        let class = |member: &Member| {
            names::file_name(&member.name)
                .strip_suffix(".class")
                .map(str::to_owned)
        };
        let is_used = |name: String| {
            self.gathered
                .iter()
                .any(|&at| project.files[at].outline.has_word(&name))
        };
        let is_jar = |file: &&File| file.path.ends_with(".jar") && file.aside.is_none();
        let jars = project.files.iter().filter(is_jar);
        let jars = jars.filter_map(|file| file.content.as_ref()?.list(ROOM).ok());
        let libraries = jars.filter(|members| {
            let mut classes = members.iter().filter_map(class);
            classes.clone().any(is_used)
                && !classes.any(|name| project.definers.contains_key(&name))
        });
        let mut left = ROOM.bytes;
        for member in libraries.flatten().take(ROOM.entries) {
            let is_ours = |folder| paths::lies_in(&member.name, folder);
            if member.kind == Kind::File
                && names::could_be_path(&member.name)
                && !["META-INF", Layout::FOLDER].into_iter().any(is_ours)
                && let Ok(bytes) = member.read(Mib((left >> 20) as u32))
            {
                left -= bytes.len() as u64;
                self.layout.files.add(&member.name, &bytes.into());
            }
        }
    }
}
