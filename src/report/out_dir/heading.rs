//! What a `report.json` says of itself before its results, which may be gigabytes.

use crate::record::{Command, PuzzleSize};
use serde::Deserializer as _;
use serde::de::{Error, IgnoredAny, MapAccess, Visitor};
use std::io::{BufReader, Read};
use std::path::Path;

/// Far more than the list of any class takes.
const MAX_BYTES: u64 = 64 << 20;

/// What the start of a `report.json` says about its run.
#[derive(Debug, Default)]
pub struct Heading {
    pub format: u32,
    pub command: Command,
    pub partial: bool,
    pub has_gradebook: bool,
    pub puzzles: Vec<PuzzleSize>,
    contestants: usize,
}

impl Heading {
    /// `None` if there is no such file, or it is not a report.
    pub fn read(report: &Path) -> Option<Self> {
        let file = BufReader::new(crate::base::files::open(report).ok()?.take(MAX_BYTES));
        let mut heading = Self::default();
        // The visitor stops the parser with an error once it has what it needs.
        let _ = serde_json::Deserializer::from_reader(file).deserialize_map(&mut heading);
        (heading.format > 0).then_some(heading)
    }

    /// How many contestants it holds complete grades of.
    pub fn contestants_graded(self) -> usize {
        if self.command == Command::Grade && !self.partial {
            self.contestants
        } else {
            0
        }
    }
}

impl<'de> Visitor<'de> for &mut Heading {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a report")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            match name.as_str() {
                "format" => self.format = fields.next_value()?,
                "results" if self.format > 0 => {
                    return Err(A::Error::custom("the rest is not needed"));
                }
                // A later format may hold anything in these.
                "command" => {
                    self.command = serde_json::from_value(fields.next_value()?).unwrap_or_default()
                }
                "partial" => self.partial = fields.next_value::<serde_json::Value>()? == true,
                "gradebook" => {
                    self.has_gradebook = !fields.next_value::<serde_json::Value>()?.is_null()
                }
                "puzzles" => {
                    self.puzzles = serde_json::from_value(fields.next_value()?).unwrap_or_default()
                }
                "submissions" => {
                    self.contestants = fields
                        .next_value::<serde_json::Value>()?
                        .as_array()
                        .map_or(0, Vec::len)
                }
                _ => drop(fields.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}
