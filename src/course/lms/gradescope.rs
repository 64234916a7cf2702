//! Gradescope's export: a folder `submission_<id>` for each hand-in, and a file that names their
//! authors.

use super::{Download, id};
use crate::record::{Author, Lms};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};

/// The file that lies beside the folders.
pub const METADATA: &str = "submission_metadata.yml";
/// The file also has every test's result, of every attempt.
const MAX_VALUES: usize = 50_000_000;

#[derive(Deserialize)]
struct Described {
    #[serde(default, rename = ":submitters")]
    submitters: Vec<Submitter>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    sid: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

/// Until its authors are known, a hand-in has its folder's name.
pub fn downloads<'a>(entries: &BTreeSet<&'a str>) -> Vec<Download<'a>> {
    let read = |&entry: &&'a str| {
        id(entry.strip_prefix("submission_")?).filter(|_| entries.contains(METADATA))?;
        Some(Download::new(Lms::Gradescope, entry, entry, entry, ""))
    };
    entries.iter().filter_map(read).collect()
}

/// Reads the text of [`METADATA`].
pub fn authors_by_folder(text: &str) -> Result<BTreeMap<String, Vec<Author>>, serde_saphyr::Error> {
    let options = serde_saphyr::options! {
        budget: serde_saphyr::budget! {
            max_nodes: MAX_VALUES,
            max_events: 2 * MAX_VALUES,
            max_total_scalar_bytes: text.len(),
        },
        with_snippet: false,
    };
    let folders: BTreeMap<String, Described> = serde_saphyr::from_str_with_options(text, options)?;
    let author = |submitter: Submitter| Author {
        name: submitter.name.unwrap_or_default(),
        id: submitter.sid.filter(|id| !id.is_empty()),
        email: submitter.email.filter(|email| !email.is_empty()),
    };
    let authors = |one: Described| one.submitters.into_iter().map(author).collect();
    let by_folder = folders.into_iter().map(|(name, one)| (name, authors(one)));
    Ok(by_folder.collect())
}
