//! Units of time and size, and the limits on a program.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Duration;

/// Milliseconds.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Millis(pub u32);

/// Kibibytes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Kib(pub u32);

/// Mebibytes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Mib(pub u32);

impl Millis {
    pub fn duration(self) -> Duration {
        Duration::from_millis(self.0.into())
    }
}

impl From<Duration> for Millis {
    fn from(duration: Duration) -> Self {
        let millis = duration.as_micros().div_ceil(1000);
        Self(millis.try_into().unwrap_or(u32::MAX))
    }
}

impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            ..1000 => write!(f, "{} ms", self.0),
            _ => write!(f, "{:.2} s", self.duration().as_secs_f64()),
        }
    }
}

impl Kib {
    /// Rounds down.
    pub fn from_bytes(bytes: u64) -> Self {
        Self((bytes >> 10).try_into().unwrap_or(u32::MAX))
    }
}

impl Mib {
    pub fn bytes(self) -> u64 {
        u64::from(self.0) << 20
    }
}

impl fmt::Display for Mib {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} MiB", self.0)
    }
}

/// What one run of a program may use, over all of its processes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Limits {
    /// CPU time.
    pub time_ms: Millis,
    pub memory_mib: Mib,
    /// For stdout. Stderr is for debugging: only its two ends are kept.
    pub output_mib: Mib,
    /// Processes and threads at one time.
    pub processes: u32,
    pub scratch_mib: Mib,
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

impl Limits {
    /// Those of a contestant's program, unless something says otherwise.
    pub const DEFAULT: Self = Self {
        time_ms: Millis(2000),
        memory_mib: Mib(768),
        output_mib: Mib(8),
        processes: 64,
        scratch_mib: Mib(64),
    };
    /// Those of one command of a build. The scratch limit is also the most that a build may leave.
    pub const COMPILER: Self = Self {
        time_ms: Millis(20_000),
        memory_mib: Mib(1024),
        output_mib: Mib(16),
        processes: 512,
        scratch_mib: Mib(512),
    };

    /// The CPU time at which a run is stopped. Running on tells a program just over the limit from
    /// one far over.
    pub fn cutoff(&self) -> Duration {
        self.time_ms.duration() * 3 / 2
    }

    /// The time limit under which a run is stopped at `cutoff`.
    pub fn time_with_cutoff(cutoff: Millis) -> Millis {
        Millis::from(cutoff.duration() * 2 / 3)
    }

    /// For programs that wait without using the CPU.
    pub fn wall(&self) -> Duration {
        self.time_ms.duration() * 2 + Duration::from_secs(1)
    }
}
