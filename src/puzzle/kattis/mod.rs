//! A Kattis/ICPC problem package.

mod data;
mod domjudge;
mod groups;

use crate::base::files::shown;
use crate::base::limits::Limits;
use crate::program::{Source, is_header};
use crate::puzzle::cases::{PROBLEM_YAML, PUZZLE_TOML, PuzzleFolder};
use crate::puzzle::jury::{ProgramReader, language_for_code};
use crate::puzzle::listing::Bounds;
use crate::puzzle::manifest::{Edition, Problem, Protocol};
use crate::puzzle::own::Layers;
use crate::puzzle::spec::{Judging, Manifest};
use crate::puzzle::{Examples, Package, PuzzleError, Request, SourceRules, Spec};
use data::Data;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// One package, as it is being read.
struct Reader<'a> {
    root: &'a Path,
    bounds: Bounds<'a>,
    file: &'a Manifest,
    problem: &'a Problem,
    programs: ProgramReader<'a>,
}

/// Reads the package in `folder` into `spec`, with just its test cases, in its order.
pub fn read(
    spec: &mut Spec,
    folder: &mut PuzzleFolder,
    request: &Request<'_>,
) -> Result<(), PuzzleError> {
    let (root, real) = (folder.path.clone(), folder.real.clone());
    Bounds(&real).check(&root.join(PROBLEM_YAML))?;
    let file = &Manifest::read(root.join(PROBLEM_YAML))?;
    let problem = &file.parse(Problem::parse)?;
    let mut programs = request.reader();
    programs.constants = Some(&problem.constants);
    let (root, bounds) = (&*root, Bounds(&real));
    let reader = Reader {
        root,
        bounds,
        file,
        problem,
        programs,
    };
    reader.refuse_stray_parts()?;
    spec.jury.checkers = reader.checkers()?;
    (spec.jury.judging, spec.jury.protocol) = (Judging::KattisDefault, Protocol::Kattis);
    let has_checker = !spec.jury.checkers.is_empty();
    if let Some(passes) = problem.passes {
        spec.jury.passes = passes;
        spec.jury.interactor = spec.jury.checkers.pop();
        if !has_checker || !spec.jury.checkers.is_empty() {
            let cause = "such a problem has just one output validator";
            return file.refuse(&["type"], cause, "give the package one");
        }
    }
    spec.limits = problem.limits;
    domjudge::read(&reader, &mut spec.limits, has_checker)?;

    let mut data = Data::new(&reader, has_checker, &folder.cases);
    let groups = data.read_groups(request.purpose)?;
    folder.lists().for_each(|cases| data.attach_to(cases));
    spec.take_cases(folder, request);
    if !data.grader_flags.is_empty() {
        spec.jury.grader = Some(reader.grader()?);
    }
    if problem.is_scoring {
        spec.set_groups(groups);
    }
    let has_foreign_validator = reader.add_validators(spec)?;
    spec.examples = Examples::read(folder, programs, problem.edition)?;
    spec.source_rules = reader.source_rules()?;
    spec.package = Some(Package {
        edition: problem.edition,
        is_scoring: problem.is_scoring,
        timing: problem.timing,
        validator_limits: problem.validator_limits,
        has_sample: data.has_sample()?,
        has_secret: data.options.keys().any(|name| name.starts_with("secret/")),
        has_foreign_validator,
        self_tests: data.self_tests()?,
        has_validator_scores: data.has_validator_scores(),
        grader_flags: data.grader_flags,
        options: data.default_options,
    });
    Layers::read(folder, request)?.apply_course_rules(spec, request.languages)
}

/// Fails for a package that lacks its `problem.yaml`. As plain pairs it would lose its checker.
pub fn refuse_incomplete(folder: &Path) -> Result<(), PuzzleError> {
    let has = |parts: &[&str]| parts.iter().any(|part| folder.join(part).exists());
    let has_parts = || has_checker(folder) || has(&["problem_statement", ".timelimit"]);
    if has(&["data/secret", "data/sample"]) && has_parts() {
        let advice =
            "this looks like a Kattis package, but the file is missing; add it, even if empty";
        return PuzzleError::at(&folder.join(PROBLEM_YAML), advice);
    }
    Ok(())
}

/// Whether a folder has a checker where a package would.
pub fn has_checker(folder: &Path) -> bool {
    folder.join("output_validators").exists() || folder.join("output_validator").exists()
}

impl Reader<'_> {
    fn list(&self, folder: &str) -> Result<Vec<PathBuf>, PuzzleError> {
        let listed = self.bounds.list(&self.root.join(folder))?;
        Ok(listed.into_iter().map(|(_, path)| path).collect())
    }

    /// Refuses a folder that would change the judging, and that this package's keys do not use.
    fn refuse_stray_parts(&self) -> Result<(), PuzzleError> {
        let (used, unused) = match self.problem.edition {
            Edition::Legacy => ("output_validators", "output_validator"),
            _ => ("output_validator", "output_validators"),
        };
        let rename = format!("this version of the package format calls it {used}; rename it");
        for (name, advice) in [
            (
                PUZZLE_TOML,
                "a package has problem.yaml instead; remove one",
            ),
            ("static_validator", "this is not supported; remove it"),
            (unused, &rename),
        ] {
            if self.root.join(name).is_file() || !self.list(name)?.is_empty() {
                return PuzzleError::at(&self.root.join(name), advice);
            }
        }
        Ok(())
    }

    fn checkers(&self) -> Result<Vec<Source>, PuzzleError> {
        let is_legacy = self.problem.edition == Edition::Legacy;
        let mut paths = self.list(if is_legacy {
            "output_validators"
        } else {
            "output_validator"
        })?;
        let refuse = |cause, fix| self.file.refuse(&["validation"], cause, fix);
        match (&paths[..], self.problem.has_custom_validation) {
            ([], true) => return refuse("output_validators/ has no program", "add one"),
            ([], false) | (_, true) => {}
            _ if is_legacy => {
                return refuse(
                    "output_validators/ is not used",
                    "write `validation: custom`",
                );
            }
            // In the draft, the program lay one level down.
            ([only], _) if only.is_dir() => {}
            _ => paths = vec![self.root.join("output_validator")],
        }
        let read = |path: PathBuf| {
            let source = self.programs.read_jury(&path);
            source.map_err(|cause| PuzzleError::Program(path, cause.into()))
        };
        paths.retain(|path| !is_header(path));
        paths.into_iter().map(read).collect()
    }

    fn grader(&self) -> Result<Source, PuzzleError> {
        let mut paths = self.list("graders")?;
        paths.retain(|path| !is_header(path));
        let advice = match (&paths[..], self.problem.is_scoring) {
            ([path], true) => {
                let source = self.programs.read_jury(path);
                return source.map_err(|cause| PuzzleError::Program(path.clone(), cause.into()));
            }
            (_, true) => "testdata.yaml has `grading: custom`, so put just one program here",
            (_, false) => "only a problem with `type: scoring` can have `grading: custom`",
        };
        PuzzleError::at(&self.root.join("graders"), advice)
    }

    /// One in a language that tilejudge lacks may be sound, so it is only warned of.
    /// Says whether there is such a one.
    fn add_validators(&self, spec: &mut Spec) -> Result<bool, PuzzleError> {
        let mut has_foreign = false;
        let mut paths = self.list("input_validators")?;
        paths.extend(self.list("input_format_validators")?);
        for path in paths {
            match self.programs.read_jury(&path) {
                Ok(source) => spec.jury.validators.push(source),
                Err(_) if is_header(&path) => {}
                Err(cause) if cause.is_in_another_language() => {
                    spec.warnings
                        .push(format!("{} is not run: {cause}", shown(&path)));
                    has_foreign = true;
                }
                Err(cause) => return Err(PuzzleError::Program(path, cause.into())),
            }
        }
        if spec.jury.validators.is_empty() {
            let warning =
                "its inputs are not validated, as it has no input validator that can be run";
            spec.warnings.push(warning.to_owned());
        }
        Ok(has_foreign)
    }

    fn source_rules(&self) -> Result<SourceRules, PuzzleError> {
        let ours = |code: &String| language_for_code(code).to_owned();
        let mut included = BTreeMap::new();
        for (code, folder) in self.bounds.list(&self.root.join("include"))? {
            let mut files = self.bounds.read_all(&folder)?;
            self.programs.fill_constants(&mut files);
            included.insert(ours(&code), files);
        }
        // What the package asks for is the least that a compiler must get.
        let mut compiler_limits = self.problem.compiler_limits.over(Limits::COMPILER);
        compiler_limits.time_ms = compiler_limits.time_ms.max(Limits::COMPILER.time_ms);
        compiler_limits.memory_mib = compiler_limits.memory_mib.max(Limits::COMPILER.memory_mib);
        let allowed = self.problem.languages.as_ref();
        Ok(SourceRules {
            languages: allowed.map(|codes| codes.iter().map(ours).collect()),
            max_size: self.problem.max_code,
            included,
            flags: SourceRules::kattis_flags(),
            compiler_limits,
        })
    }
}
