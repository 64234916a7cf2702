//! Turns a `Run`, and nothing else, into what people read:
//!
//! ```text
//! Run -> view (ranked and joined) -> wording (the sentences) -> terminal, or one of the formats
//! ```
//!
//! What a contestant reads goes through `disclosure` first, which leaves out the hidden cases.
//! To add a format, start at `formats/mod.rs`.

mod disclosure;
mod formats;
pub mod out_dir;
pub mod terminal;
mod view;
mod wording;

pub use formats::{Format, finding_paths, stage};
pub use terminal::style;
pub use view::groups::failure_groups;
pub use wording::failure::Wrong;
