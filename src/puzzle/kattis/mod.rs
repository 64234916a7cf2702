//! A Kattis/ICPC problem package.

use super::examples::Examples;
use super::homes::Home;
use super::kattis_data::Data;
use super::layers::Layers;
use super::listing::Bounds;
use super::{BadPuzzle, Definition, Judging, Manifest, Package, Request};
use crate::base::files::shown;
use crate::base::limits::Limits;
use crate::program::build::{Source, is_header};
use crate::puzzle::SourceRules;
use crate::puzzle::cases::{CaseFiles, Location, PROBLEM_YAML, PUZZLE_TOML};
use crate::puzzle::jury::{ProgramReader, language_for_code};
use crate::puzzle::manifest::{Edition, Problem, Protocol};
use std::collections::BTreeMap;
use std::path::Path;

/// One package, as it is being read.
pub struct Reader<'a> {
    pub root: &'a Path,
    pub bounds: Bounds<'a>,
    pub manifest: &'a Manifest,
    pub problem: &'a Problem,
    programs: ProgramReader<'a>,
}

/// Reads the package in `home`, and leaves there just its test cases, in its order.
pub fn read(home: &mut Home, request: &Request<'_>) -> Result<Definition, BadPuzzle> {
    let (folder, cases) = (&home.folder, &mut home.cases);
    let languages = request.languages;
    Bounds(&folder.real).check(&folder.path.join(PROBLEM_YAML))?;
    let manifest = Manifest::read_if_there(folder.path.join(PROBLEM_YAML))?;
    let problem = manifest.parse(Problem::parse)?;
    let reader = Reader {
        root: &folder.path,
        bounds: Bounds(&folder.real),
        manifest: &manifest,
        problem: &problem,
        programs: ProgramReader {
            languages,
            constants: Some(&problem.constants),
        },
    };
    reader.refuse_stray_parts()?;
    let mut definition = Definition::plain(&folder.name(), Some(&folder.path));
    let checkers = reader.checkers()?;
    reader.refuse_domjudge_programs(!checkers.is_empty())?;
    let data = Data::read(&reader, !checkers.is_empty())?;
    data.attach_to(cases);
    home.all.iter_mut().for_each(|all| data.attach_to(all));
    definition.note_if_partial(cases, home.all.take());
    if problem.is_scoring && definition.can_weigh() {
        definition.groups = data.groups_for(cases);
    }
    definition.judging = if checkers.is_empty() {
        Judging::KattisDefault
    } else {
        Judging::Checkers(checkers)
    };
    definition.protocol = Protocol::Kattis;
    let layers = Layers::read(folder, request)?;
    definition.limits = problem.limits;
    if problem.limits.time.is_none() {
        definition.limits.time = reader.domjudge_time_limit()?;
    }
    definition.limits = definition.limits.or(&layers.limits());
    let mut not_run = Vec::new();
    definition.validators = reader.validators(&mut not_run)?;
    let has_foreign_validator = !not_run.is_empty();
    definition.warnings.extend(not_run);
    if definition.validators.is_empty() {
        let warning = "its inputs are not validated, as it has no input validator that can be run";
        definition.warnings.push(warning.to_owned());
    }
    definition.examples =
        Examples::read(reader.root, reader.bounds, reader.programs, problem.edition)?;
    definition.source_rules = reader.source_rules()?;
    definition.solutions = definition.examples.solutions();
    definition.package = Some(Package {
        edition: problem.edition,
        is_scoring: problem.is_scoring,
        timing: problem.timing,
        validator_limits: problem.validator_limits,
        has_sample: data.cases.keys().any(|name| name.starts_with("sample/")),
        has_foreign_validator,
        options: data.default_options,
        self_tests: data.self_tests,
    });
    definition.apply_course_rules(&layers, languages)?;
    Ok(definition)
}

/// Kattis builds C++ as gnu++23. Under this name, g++ 11 knows it too.
pub fn compiler_flags() -> BTreeMap<String, Vec<String>> {
    [("cpp".to_owned(), vec!["-std=gnu++2b".to_owned()])].into()
}

impl Data {
    /// Keeps the cases that the package has, with its answers and options, in its order.
    fn attach_to(&self, cases: &mut Vec<CaseFiles>) {
        cases.retain_mut(|case| {
            let name = case.name().strip_prefix("data/");
            let options = name.and_then(|name| self.cases.get(name));
            let (Some(options), Some(place)) = (options, &mut case.place) else {
                return false;
            };
            place.options = Some(options.clone());
            let is_sample = place.name.starts_with("data/sample/");
            if !options.full_feedback.unwrap_or(is_sample) {
                case.hide();
            }
            // An `.out` file is never the answer.
            if let Location::Files { input, expected } = &mut case.location {
                *expected = Some(input.with_extension("ans")).filter(|path| path.exists());
            }
            true
        });
        cases.sort_by(|left, right| left.name().split('/').cmp(right.name().split('/')));
    }
}

impl Reader<'_> {
    /// Refuses a folder that would change the judging, and that this package's keys do not use.
    fn refuse_stray_parts(&self) -> Result<(), BadPuzzle> {
        let is_legacy = self.problem.edition == Edition::Legacy;
        let strays = [
            (
                PUZZLE_TOML,
                true,
                "a package has problem.yaml instead; remove one of them",
            ),
            (
                "static_validator",
                true,
                "static validation is not supported; remove it",
            ),
            (
                "output_validator",
                is_legacy,
                "the legacy format calls it output_validators; rename it",
            ),
            (
                "output_validators",
                !is_legacy,
                "this format calls it output_validator; rename it",
            ),
        ];
        for (name, is_stray, message) in strays {
            let path = self.root.join(name);
            if is_stray && (path.is_file() || !self.bounds.list(&path)?.is_empty()) {
                return Err(BadPuzzle::of(&path, message));
            }
        }
        Ok(())
    }

    fn checkers(&self) -> Result<Vec<Source>, BadPuzzle> {
        let mut paths = Vec::new();
        if self.problem.edition == Edition::Legacy {
            let listed = self.bounds.list(&self.root.join("output_validators"))?;
            paths.extend(listed.into_iter().map(|program| program.path));
            let mismatch = match (self.problem.has_custom_validation, paths.is_empty()) {
                (true, true) => Some(("output_validators/ has no program", "add one")),
                (false, false) => Some((
                    "output_validators/ is not used",
                    "write `validation: custom`",
                )),
                _ => None,
            };
            if let Some((message, fix)) = mismatch {
                return Err(self.manifest.error(&["validation"], message, fix));
            }
        } else {
            let folder = self.root.join("output_validator");
            match &self.bounds.list(&folder)?[..] {
                [] => {}
                // In the draft, the program lay one level down.
                [only] if only.is_folder => paths.push(only.path.clone()),
                _ => paths.push(folder),
            }
        }
        paths.retain(|path| !is_header(path));
        let read = |path: &Path| {
            let source = self.programs.read_jury(path);
            source.map_err(|error| BadPuzzle::of(path, format!("cannot use this checker: {error}")))
        };
        paths.iter().map(|path| read(path)).collect()
    }

    /// One in a language that tilejudge lacks may be sound, so it is only warned of.
    fn validators(&self, warnings: &mut Vec<String>) -> Result<Vec<Source>, BadPuzzle> {
        let mut validators = Vec::new();
        for folder in ["input_validators", "input_format_validators"] {
            for program in self.bounds.list(&self.root.join(folder))? {
                match self.programs.read_jury(&program.path) {
                    Ok(source) => validators.push(source),
                    Err(_) if is_header(&program.path) => {}
                    Err(reason) if reason.is_in_another_language() => {
                        warnings.push(format!("{} is not run: {reason}", shown(&program.path)));
                    }
                    Err(error) => return Err(BadPuzzle::of(&program.path, error)),
                }
            }
        }
        Ok(validators)
    }

    fn source_rules(&self) -> Result<SourceRules, BadPuzzle> {
        let mut included = BTreeMap::new();
        for folder in self.bounds.list(&self.root.join("include"))? {
            let mut files = self.bounds.read_all(&folder.path)?;
            self.programs.fill_constants(&mut files);
            included.insert(language_for_code(&folder.name).to_owned(), files);
        }
        let ours = |code: &String| language_for_code(code).to_owned();
        let allowed = self.problem.languages.as_ref();
        // What the package asks for is the least that a compiler must get.
        let asked = self.problem.compiler_limits.over(Limits::COMPILER);
        Ok(SourceRules {
            languages: allowed.map(|codes| codes.iter().map(ours).collect()),
            max_size: self.problem.max_code,
            included,
            flags: compiler_flags(),
            compiler_limits: Limits {
                time_ms: asked.time_ms.max(Limits::COMPILER.time_ms),
                memory_mib: asked.memory_mib.max(Limits::COMPILER.memory_mib),
                ..Limits::COMPILER
            },
        })
    }
}
