//! Languages, sources and builds.

mod languages;
mod mutants;
mod sources;
mod syntax;

use tilejudge::internals::program::{Languages, Source};

fn built_in_languages() -> Languages {
    Languages::new(toml::Table::new()).unwrap()
}

fn source(language: &str, text: &str) -> (Source, Languages) {
    let languages = built_in_languages();
    (Source::built_in(languages.get(language), text), languages)
}
