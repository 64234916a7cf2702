//! From a source to an executable to an execution: languages, the cache, the sandbox and warm
//! starts.

pub mod build;
mod cache;
mod executable;
pub mod execute;
mod languages;
pub mod sandbox;
mod source;

pub use build::{BuildError, Builder, Options, Variant};
pub use cache::{Build, Cache};
pub use executable::Executable;
pub use execute::Owner;
pub use languages::{Languages, SCRIPTS, source_extension};
pub use source::{Code, Locator, MAX_SOURCE, Source, SourceError, is_header, project, syntax};
