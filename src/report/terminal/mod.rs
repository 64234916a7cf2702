//! What is printed when a run ends.

pub mod style;
mod table;

use crate::base::text::{clip, counted, printable_line, push_line};
use crate::record::{Changes, Finding, Skipped, Status, Verdict};
use crate::report::view::View;
use crate::report::view::item::Item;
use crate::report::view::standing::Entry;
use crate::report::wording::diagnosis::DiagnosisCard;
use crate::report::wording::failure::FailureCard;
use crate::report::wording::remarks::Remarks;
use anstyle::Style;
use style::{BOLD, GREEN, RED, YELLOW, quote, quote_diff};

/// How many entries of a long list are printed without `--verbose`.
const MAX_LISTED: usize = 20;
const MAX_DIFFERENCES: usize = 3;
/// Of the start of a compiler's message, or of the end of stderr.
const MAX_QUOTED_LINES: usize = 12;
const FIRST_STDERR_LINES: usize = 3;
const MAX_LINE_CHARS: usize = 200;

/// The whole text. `verbose` adds what passed, and shortens no list.
pub fn render(view: &View<'_>, verbose: bool) -> String {
    let mut screen = Screen {
        view,
        text: String::new(),
        most: if verbose { usize::MAX } else { MAX_LISTED },
    };
    if verbose {
        for item in view
            .items()
            .filter(|item| item.verdict() == Verdict::Accepted)
        {
            screen.heading(item, "");
        }
    }
    if view.is_reference() {
        screen.each(
            view.items().filter(|item| item.verdict().is_failure()),
            Screen::plain_failure,
        );
    } else if view.is_by_folder() {
        screen.table_of_programs();
        let failed = view
            .entries()
            .filter(|entry| entry.worst.is_some_and(Verdict::is_failure));
        screen.each(failed, Screen::smallest_failure);
    } else {
        screen.table();
        for entry in view.entries() {
            screen.smallest_failure(entry);
        }
        screen.common_mistakes();
    }
    screen.each(view.obstacles().into_iter(), Screen::plain_failure);
    screen.skipped_files();
    screen.remarks();
    if let Some(changes) = &view.run.baseline {
        screen.changes(changes);
    }
    for caveat in view.caveats() {
        push_line!(screen.text, "{YELLOW}{caveat}{YELLOW:#}");
    }
    for line in view.programs_summary().into_iter().chain([view.summary()]) {
        push_line!(screen.text, "{BOLD}{line}{BOLD:#}");
    }
    screen.text
}

struct Screen<'v, 'a> {
    view: &'v View<'a>,
    text: String,
    /// How many entries of a list are printed.
    most: usize,
}

impl<'a> Screen<'_, 'a> {
    fn each<T>(&mut self, mut entries: impl Iterator<Item = T>, print: impl Fn(&mut Self, T)) {
        for entry in entries.by_ref().take(self.most) {
            print(self, entry);
        }
        let more = entries.count();
        if more > 0 {
            push_line!(
                self.text,
                "… and {more} more; see report.json, or pass --verbose\n"
            );
        }
    }

    fn heading(&mut self, item: Item<'_>, note: &str) {
        let case = printable_line(item.title());
        let subject = match item.verdict() {
            _ if self.view.is_reference() => case.into_owned(),
            Verdict::CaseError => case.into_owned(),
            Verdict::Accepted => format!("{}  {case}", item.culprit()),
            _ => format!("{}  {}", item.culprit(), item.puzzle()),
        };
        let style = colour(item.verdict());
        let label = self.view.label(item.verdict());
        push_line!(
            self.text,
            "{BOLD}{subject}{BOLD:#}  {style}{label}{style:#}{note}"
        );
    }

    fn smallest_failure(&mut self, entry: &Entry<'a>) {
        let failures = self.view.failures(entry);
        let Some(&item) = failures.first() else {
            return;
        };
        let case = printable_line(item.title());
        let note = match item.finding() {
            Some(finding) => provenance(finding),
            None if item.verdict() == Verdict::CompileError => String::new(),
            None if failures.len() == 1 => format!("  ({case})"),
            None if self.view.is_new(item) => {
                format!(
                    "  ({case}, new since the baseline; {} fail)",
                    failures.len()
                )
            }
            None => format!("  ({case}, the smallest of {} that fail)", failures.len()),
        };
        self.failure(item, &note, DiagnosisCard::new(self.view, entry));
        if let Some(item) = self.view.second_finding(entry)
            && let Some(finding) = item.finding()
        {
            let diagnosis = DiagnosisCard::of_finding(self.view, finding);
            self.failure(item, &provenance(finding), diagnosis);
        }
    }

    fn failure(&mut self, item: Item<'a>, note: &str, diagnosis: Option<DiagnosisCard>) {
        self.heading(item, note);
        let card = FailureCard::explained(self.view, item);
        self.card(&card);
        if item.finding().is_some() {
            self.text.push('\n');
        }
        if let Some(diagnosis) = diagnosis {
            for cause in &diagnosis.causes {
                push_line!(self.text, "  {BOLD}{}{BOLD:#}", cause.headline);
                quote(&mut self.text, &cause.lines.join("\n"));
            }
            quote(&mut self.text, &diagnosis.conclusion.unwrap_or_default());
        }
        quote(
            &mut self.text,
            card.reproduce.as_deref().unwrap_or_default(),
        );
        self.text.push('\n');
    }

    fn plain_failure(&mut self, item: Item<'a>) {
        self.heading(item, "");
        let card = FailureCard::new(self.view, item);
        if item.verdict().is_unjudged() && card.diff.is_none() {
            // It ends with what to do, so none of it is cut.
            quote(&mut self.text, &card.message);
        } else {
            self.card(&card);
        }
        self.text.push('\n');
    }

    fn card(&mut self, card: &FailureCard<'_>) {
        if let Some(sketch) = &card.sketch {
            quote(&mut self.text, &format!("\n{sketch}\n"));
        } else if let Some(input) = card.generated_input {
            self.titled("input:", input);
        }
        match &card.diff {
            Some(diff) => {
                quote(&mut self.text, &format!("{} {}", card.message, diff.legend));
                quote_diff(&mut self.text, diff.text, diff.wrong);
            }
            None => self.start_of(&card.message),
        }
        if let Some(output) = card.output {
            self.titled("output:", output);
        }
        quote(&mut self.text, card.credit.as_deref().unwrap_or_default());
        for sentence in card.differences.iter().take(MAX_DIFFERENCES) {
            quote(&mut self.text, sentence);
        }
        if let Some(stderr) = card.stderr {
            self.stderr(stderr);
        }
        quote(&mut self.text, &card.pointers.join("\n"));
        quote(&mut self.text, card.note.unwrap_or_default());
    }

    fn titled(&mut self, title: &str, text: &str) {
        quote(&mut self.text, title);
        self.start_of(
            &text
                .lines()
                .map(|line| format!("  {line}\n"))
                .collect::<String>(),
        );
    }

    fn start_of(&mut self, message: &str) {
        let mut lines = message.lines();
        for line in lines.by_ref().take(MAX_QUOTED_LINES) {
            quote(&mut self.text, &clip(line, MAX_LINE_CHARS));
        }
        if lines.next().is_some() {
            quote(&mut self.text, "…");
        }
    }

    /// The first few lines and the last, where a traceback is.
    fn stderr(&mut self, stderr: &str) {
        let mut lines: Vec<_> = stderr.lines().collect();
        if lines.len() > FIRST_STDERR_LINES + MAX_QUOTED_LINES {
            lines.splice(FIRST_STDERR_LINES..lines.len() - MAX_QUOTED_LINES, ["[…]"]);
        }
        quote(&mut self.text, "stderr:");
        for line in lines {
            quote(&mut self.text, &format!("  {}", clip(line, MAX_LINE_CHARS)));
        }
    }

    fn common_mistakes(&mut self) {
        let mistakes = self.view.common_mistakes();
        if self.view.standings.len() > 1 && !mistakes.is_empty() {
            push_line!(self.text, "{BOLD}Mistakes in the class{BOLD:#}");
            for mistake in mistakes {
                quote(&mut self.text, &mistake.to_string());
            }
            self.text.push('\n');
        }
    }

    fn skipped_files(&mut self) {
        let submissions = &self.view.run.submissions;
        let files = submissions
            .iter()
            .flat_map(|submission| &submission.skipped);
        let (lost, others): (_, Vec<_>) = files.partition(|file| file.needs_attention);
        self.files("Could not be graded", YELLOW, lost);
        if others.len() <= self.most {
            self.files("Other files, not graded", BOLD, others);
        } else {
            let count = others.len();
            push_line!(
                self.text,
                "{count} other files are in no program; --verbose lists them\n"
            );
        }
    }

    fn files(&mut self, title: &str, style: Style, files: Vec<&Skipped>) {
        if files.is_empty() {
            return;
        }
        push_line!(self.text, "{style}{title}{style:#}");
        self.each(files.into_iter(), |screen, file| {
            quote(&mut screen.text, &format!("{}: {}", file.file, file.reason))
        });
        self.text.push('\n');
    }

    fn remarks(&mut self) {
        for Remarks {
            title,
            lines,
            is_urgent,
        } in self.view.remarks()
        {
            let style = if is_urgent { YELLOW } else { BOLD };
            push_line!(self.text, "{style}{title} ({}){style:#}", lines.len());
            self.each(lines.iter(), |screen, line| {
                quote(&mut screen.text, &printable_line(line))
            });
            self.end_paragraph();
        }
    }

    fn end_paragraph(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    fn changes(&mut self, changes: &Changes) {
        let counts = changes
            .groups()
            .map(|(title, changes)| format!("{} {title}", changes.len()));
        push_line!(
            self.text,
            "{BOLD}Since the baseline:{BOLD:#} {}",
            counts.join(", ")
        );
        for (title, changes) in changes.groups() {
            self.each(changes.iter(), |screen, change| {
                let submission = printable_line(&change.submission);
                let case = printable_line(&change.case);
                push_line!(
                    screen.text,
                    "  {title}: {submission}  {case}  ({})",
                    change.label()
                );
            });
        }
        self.text.push('\n');
    }
}

fn colour(verdict: Verdict) -> Style {
    match verdict.status() {
        Status::Success => GREEN,
        Status::Failed => RED,
        Status::Unjudged => YELLOW,
    }
}

/// Where a finding came from, and how far it shrank.
fn provenance(finding: &Finding) -> String {
    if let Some(why) = &finding.not_shrunk {
        return format!(
            "  (input {}; not shrunk: {})",
            finding.found_at,
            printable_line(why)
        );
    }
    let lines = finding.input.lines().count();
    let size = if lines < finding.original_lines {
        format!("shrunk from {} lines to {lines}", finding.original_lines)
    } else if finding.input.len() < finding.original_bytes {
        format!(
            "shrunk from {} bytes to {}",
            finding.original_bytes,
            finding.input.len()
        )
    } else {
        format!("shrunk to {}", counted(finding.input.len(), "byte"))
    };
    let ending = if finding.minimal {
        ""
    } else {
        ", when the budget for shrinking ran out"
    };
    format!("  (input {}; {size}{ending})", finding.found_at)
}
