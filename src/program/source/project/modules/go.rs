//! Go.

use super::{Assembly, File, Modules, Part, Project, names, paths};
use crate::base::files::NamedFile;
use itertools::Itertools;
use serde_json::json;

/// The first parts of the import paths of the standard library.
const STANDARD: &str = "archive bufio bytes cmp compress container context crypto database debug \
                        embed encoding errors flag fmt go hash html image index io iter log maps \
                        math mime net os path reflect regexp runtime slices sort strconv strings \
                        sync syscall testing text time unicode unique unsafe";
/// The ends of the names of tests, and of files for other systems.
const SKIPPED: [&str; 3] = ["_test.go", "_windows.go", "_darwin.go"];

/// Whether `go build` would pass a file over.
pub fn skips(file: &File) -> bool {
    let mut heading = (file.text().lines()).take_while(|line| !line.starts_with("package "));
    file.name().starts_with('_')
        || names::file_name(file.folder()).starts_with('_')
        || SKIPPED.iter().any(|end| file.name().ends_with(end))
        || heading
            .any(|line| ["//go:build ignore", "//go:build windows"].contains(&line.trim_end()))
}

/// The files of the hand-in's own package that `path` names.
pub fn package<'p>(project: &'p Project<'_>, user: &File, path: &str) -> Vec<&'p File> {
    let packaged = (project.files.iter())
        .filter(|file| file.is_in(Modules::Go) && file.outline.scope != "main" && !skips(file));
    let in_modules = project.named("go.mod").filter_map(|manifest| {
        let text = manifest.manifest()?;
        let module = (text.lines()).find_map(|line| line.trim().strip_prefix("module "))?;
        let below = paths::below(module.trim().trim_matches('"'), path)?;
        let folder = paths::join(manifest.folder(), below)?;
        Some((0, paths::nearness(&user.path, &manifest.path), folder))
    });
    // Without `go.mod`, it is the folder whose end is most like the path's.
    let alike = packaged.clone().filter_map(|file| {
        let ends = file.folder().rsplit('/').zip(path.rsplit('/'));
        let same = ends.take_while(|(own, named)| own == named).count();
        let nearness = paths::nearness(&user.path, &file.path);
        (same > 0).then(|| (same, nearness, file.folder().to_owned()))
    });
    let is_standard = names::has(STANDARD, path.split('/').next().unwrap_or_default());
    match in_modules
        .max()
        .or_else(|| if is_standard { None } else { alike.max() })
    {
        Some((.., folder)) => packaged.filter(|file| file.folder() == folder).collect(),
        None => Vec::new(),
    }
}

pub fn instruct(program: &mut Assembly<'_>) {
    let (project, folder) = (program.project, program.entry.folder());
    program.compile_together(|file| file.folder() == folder && !skips(file));
    let mut main = program.code.clone();
    main.retain(|file| file.folder() == folder);
    program.layout.args = Vec::from_iter(embed(program, &main));
    let imports = program.code.iter().flat_map(|&user| {
        user.imports
            .chunk_by(|one, next| one.0 == next.0)
            .map(move |same| {
                let files = same.iter().map(|&(_, at)| &project.files[at]).collect_vec();
                (&user.outline.imports[same[0].0].path, files)
            })
    });
    // A package's files are those of each package that it imports, and more.
    let packages = imports
        .unique_by(|one| one.0)
        .sorted_by_cached_key(|(_, files)| {
            let all = files.iter().flat_map(|file| project.gather(file.at));
            all.unique().count()
        });
    for (name, files) in packages {
        let mut sources = Vec::from_iter(embed(program, &files));
        sources.extend(program.all_saved(&files));
        program.layout.parts.push(Part {
            name: name.clone(),
            sources,
            edition: None,
        });
    }
}

/// The flag that gives the `//go:embed` lines of one package their files, if it has any.
fn embed(program: &mut Assembly<'_>, package: &[&File]) -> Option<String> {
    let lines = package.iter().flat_map(|file| file.text().lines());
    let written = lines.filter_map(|line| shlex::split(line.trim().strip_prefix("//go:embed ")?));
    let mut settings = json!({"Patterns": {}, "Files": {}});
    for written in written.flatten() {
        let pattern = glob::Pattern::new(written.trim_start_matches("all:")).ok()?;
        let mut found = Vec::new();
        for file in &program.rest {
            if let Some(name) = paths::below(package[0].folder(), &file.path)
                && (paths::folders_above(name).chain([name])).any(|part| pattern.matches(part))
            {
                settings["Files"][name] = program.saved(file).into();
                found.push(name);
            }
        }
        settings["Patterns"][&written] = found.into();
    }
    let name = format!("main.embed-{}.json", package[0].at);
    (settings["Patterns"] != json!({})).then(|| {
        (program.added).push(NamedFile::new(&name, settings.to_string()));
        format!("-embedcfg={name}")
    })
}
