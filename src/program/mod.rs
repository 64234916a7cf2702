//! From a source to an executable to an execution: languages, the cache, the sandbox and warm
//! starts.

pub mod build;
mod cache;
mod executable;
mod languages;
pub mod sandbox;
mod source;
pub mod warm;

pub use build::{BuildError, Builder, Options, Variant};
pub use cache::{Build, Cache};
pub use executable::{Executable, Runner, Start};
pub use languages::{Languages, SCRIPTS, source_extension};
pub use sandbox::Owner;
pub use source::{CRASHED, Hints, LANGUAGES_WITH_MUTANTS, Mutant, Mutants, TIMED_OUT, Woven};
pub use source::{Code, Locator, MAX_SOURCE, Source, SourceError, is_header, project, syntax};
