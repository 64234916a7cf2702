//! Languages, sources and builds.
