//! The rooms, for the tests, the fuzz targets and the benchmark. Not a stable interface.

pub mod base {
    pub use crate::base::*;
}

pub mod search {
    pub use crate::search::*;
}

pub mod games {
    pub use crate::games::*;
}

pub mod record {
    pub use crate::record::*;
}

#[cfg(feature = "cli")]
pub mod program {
    pub use crate::program::*;
}

pub mod puzzle {
    pub use crate::puzzle::*;
}

pub mod course {
    pub use crate::course::*;
}

#[cfg(feature = "cli")]
pub mod report {
    pub use crate::report::*;
}

#[cfg(feature = "cli")]
pub mod commands {
    pub use crate::commands::*;
}
