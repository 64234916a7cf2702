//! From a source to an executable to an execution: languages, the cache, the sandbox and warm
//! starts.

pub mod build;
pub mod execute;
pub mod sandbox;
