//! What a `report.json` says of itself before its results, which may be gigabytes.

use serde::Deserializer as _;
use serde::de::{Error, MapAccess, Visitor};
use serde_json::Value;
use std::io::{BufReader, Read};
use std::path::Path;

/// Far more than the list of any class takes.
const MAX_BYTES: u64 = 64 << 20;

/// The first fields of a report. They are not typed, as a later format may hold anything in them.
#[derive(Default)]
pub struct Heading(pub Value);

impl Heading {
    /// `None` if there is no such file, or it is not a report.
    pub fn read(report: &Path) -> Option<Self> {
        let file = BufReader::new(crate::base::files::open(report).ok()?.take(MAX_BYTES));
        let mut heading = Self::default();
        // The visitor stops the parser with an error once it has what it needs.
        let _ = serde_json::Deserializer::from_reader(file).deserialize_map(&mut heading);
        heading.format().and(Some(heading))
    }

    pub fn format(&self) -> Option<u32> {
        self.0["format"].as_u64()?.try_into().ok()
    }

    pub fn is_stress(&self) -> bool {
        self.0["command"] == "stress"
    }

    pub fn is_complete(&self) -> bool {
        self.0["partial"] != true
    }

    /// How many contestants it holds complete grades of.
    pub fn contestants_graded(self) -> usize {
        let all = self.0["submissions"].as_array();
        (all.filter(|_| self.is_complete() && !self.is_stress())).map_or(0, Vec::len)
    }
}

impl<'de> Visitor<'de> for &mut Heading {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a report")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(name) = fields.next_key::<String>()? {
            if name == "results" && self.format().is_some() {
                return Err(A::Error::custom("the rest is not needed"));
            }
            self.0[name] = fields.next_value()?;
        }
        Ok(())
    }
}
