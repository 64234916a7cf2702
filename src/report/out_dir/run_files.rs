//! The names of a run's files.

/// The run as JSON, from which every other report can be made.
pub const REPORT: &str = "report.json";
/// The teacher's page.
pub const HTML: &str = "report.html";
/// The results for CI.
pub const JUNIT: &str = "junit.xml";
/// The marks for a spreadsheet.
pub const CSV: &str = "grades.csv";
/// The summary for a pull request.
pub const MARKDOWN: &str = "summary.md";
/// The teacher's own gradebook, filled.
pub const GRADEBOOK: &str = "gradebook.csv";
/// The results for Gradescope.
pub const GRADESCOPE: &str = "results.json";
/// The contestants' pages, for an LMS's bulk upload.
pub const FEEDBACK_ZIP: &str = "feedback.zip";
/// The code that was graded.
pub const SOURCES_ZIP: &str = "sources.zip";
/// The folder of contestants' own pages.
pub const FEEDBACK: &str = "feedback";
/// The folder of a stress run's counterexamples.
pub const FINDINGS: &str = "findings";
/// The results so far, for `--resume`.
pub const JOURNAL: &str = "journal.jsonl";
/// The earlier run's journal, while a new run is under way.
pub const EARLIER_JOURNAL: &str = ".earlier-journal.jsonl";
/// Beside a partial report, the last complete one.
pub const LAST_COMPLETE: &str = "report.previous.json";

/// How every page starts.
pub const PAGE_SIGNATURE: &str = "<!doctype html>\n<!-- written by tilejudge -->";

/// The comment with which every zip ends.
pub const ZIP_SIGNATURE: &str = "written by tilejudge";
