//! What every other room uses: text, comparison, hashes, units and guarded files.

#[cfg(feature = "cli")]
pub mod archive;
pub mod compare;
pub mod digest;
#[cfg(feature = "cli")]
pub mod files;
#[cfg(feature = "cli")]
pub mod interrupt;
pub mod limits;
#[cfg(feature = "cli")]
pub mod progress;
pub mod random;
pub mod text;
#[cfg(feature = "cli")]
pub mod unpacked;
