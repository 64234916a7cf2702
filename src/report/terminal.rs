//! What is printed when a run ends. The styles are stripped where there is no terminal.

use super::view::{Item, Score, View, Wrong, with_view};
use crate::compare::DiffLine;
use crate::record::{Changes, Finding, Run, Status, Verdict};
use crate::text::{clip, counted, listed, printable, printable_line, push_line};
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();

/// How many entries of a long list are printed without `--verbose`.
const MAX_LISTED: usize = 20;
const MAX_DIFFERENCES: usize = 3;
/// Of a compiler's message or of stderr.
const MAX_QUOTED_LINES: usize = 12;

fn colour(verdict: Verdict) -> Style {
    match verdict.status() {
        Status::Success => GREEN,
        Status::Failed => RED,
        Status::Unjudged => YELLOW,
    }
}

/// Untrusted text, indented.
pub fn quote(text: &mut String, quoted: &str) {
    for line in printable(quoted).lines() {
        push_line!(text, "{}", format!("  {line}").trim_end());
    }
}

/// A diff, indented, with the right side in green.
pub fn quote_diff(text: &mut String, diff: &str, wrong: Wrong) {
    let (minus, plus) = if wrong == Wrong::File {
        (RED, GREEN)
    } else {
        (GREEN, RED)
    };
    for line in printable(diff).lines() {
        let style = match DiffLine::of(line) {
            DiffLine::Expected => minus,
            DiffLine::Actual | DiffLine::Marks => plus,
            DiffLine::Context => DIM,
        };
        push_line!(text, "  {style}{}{style:#}", line.trim_end());
    }
}

pub fn render(run: &Run, verbose: bool) -> String {
    with_view(run, |view| {
        let mut screen = Screen {
            view,
            text: String::new(),
            most: if verbose { usize::MAX } else { MAX_LISTED },
        };
        if verbose {
            for item in view
                .items()
                .filter(|item| item.outcome.verdict == Verdict::Accepted)
            {
                screen.heading(item, "");
            }
        }
        if view.has_programs() {
            screen.table();
            screen.contestants();
            screen.common_mistakes();
        } else {
            screen.each(
                view.items()
                    .filter(|item| item.outcome.verdict.is_failure()),
                Screen::case_failure,
            );
        }
        screen.each(view.obstacles().into_iter(), Screen::obstacle);
        screen.skipped_files();
        if let Some(changes) = &run.baseline {
            screen.changes(changes);
        }
        for caveat in view.caveats() {
            push_line!(screen.text, "{YELLOW}{caveat}{YELLOW:#}");
        }
        push_line!(screen.text, "{BOLD}{}{BOLD:#}", view.summary());
        screen.text
    })
}

struct Screen<'v, 'a> {
    view: &'v View<'a>,
    text: String,
    most: usize,
}

impl<'v, 'a> Screen<'v, 'a> {
    fn each<T>(&mut self, mut entries: impl Iterator<Item = T>, print: impl Fn(&mut Self, T)) {
        entries
            .by_ref()
            .take(self.most)
            .for_each(|entry| print(self, entry));
        if let more @ 1.. = entries.count() {
            push_line!(
                self.text,
                "… and {more} more; see report.json, or pass --verbose\n"
            );
        }
    }

    fn heading(&mut self, item: &Item<'_>, note: &str) {
        let (verdict, style) = (item.outcome.verdict, colour(item.outcome.verdict));
        let subject = match self.view.has_programs() {
            true if verdict == Verdict::Accepted => {
                format!(
                    "{}  {}",
                    printable_line(item.submission),
                    printable_line(item.case)
                )
            }
            true if verdict != Verdict::CaseError => format!("{}  {}", item.culprit(), item.puzzle),
            _ => printable_line(item.case).into_owned(),
        };
        push_line!(
            self.text,
            "{BOLD}{subject}{BOLD:#}  {style}{}{style:#}{note}",
            self.view.label(verdict)
        );
    }

    fn table(&mut self) {
        let view = self.view;
        let plain = |text: String| (text, Style::new());
        let mut rows = vec![vec![
            ("#".to_owned(), BOLD),
            ("contestant".to_owned(), BOLD),
        ]];
        for puzzle in &view.puzzles {
            rows[0].extend(
                [puzzle.name(), "verdict"]
                    .into_iter()
                    .chain((!view.is_stress()).then_some("slowest"))
                    .map(|title| (title.to_owned(), BOLD)),
            );
        }
        for standing in &view.standings {
            let mut row = vec![
                plain(standing.place()),
                plain(clip(&standing.name(), 40).into_owned()),
            ];
            for score in &standing.scores {
                row.extend([
                    plain(view.tally(score)),
                    (
                        view.state(score).to_owned(),
                        score.worst.map_or(DIM, colour),
                    ),
                ]);
                row.extend((!view.is_stress()).then(|| {
                    plain(
                        score
                            .slowest
                            .map(|time| time.to_string())
                            .unwrap_or_default(),
                    )
                }));
            }
            rows.push(row);
        }
        let widths: Vec<_> = (0..rows[0].len())
            .map(|column| {
                rows.iter()
                    .map(|row| row[column].0.width())
                    .max()
                    .unwrap_or(0)
            })
            .collect();
        for row in rows {
            let cells = row.iter().zip(&widths).map(|((cell, style), width)| {
                format!("{style}{cell}{style:#}{:1$}", "", width - cell.width() + 2)
            });
            push_line!(self.text, "{}", cells.collect::<String>().trim_end());
        }
        self.text.push('\n');
    }

    fn contestants(&mut self) {
        for score in self
            .view
            .standings
            .iter()
            .flat_map(|standing| &standing.scores)
        {
            let failures = self.view.failures(score);
            let Some(&item) = failures.first() else {
                continue;
            };
            let note = match item.finding {
                Some(finding) => provenance(finding),
                None if item.outcome.verdict == Verdict::CompileError => String::new(),
                None if failures.len() == 1 => format!("  ({})", printable_line(item.case)),
                None => format!(
                    "  ({}, the smallest of {} that fail)",
                    printable_line(item.case),
                    failures.len()
                ),
            };
            self.heading(item, &note);
            self.evidence(item);
            self.diagnosis(score, item);
            self.text.push('\n');
        }
    }

    fn case_failure(&mut self, item: &Item<'a>) {
        self.heading(item, "");
        self.evidence(item);
        self.text.push('\n');
    }

    fn obstacle(&mut self, item: &Item<'a>) {
        self.heading(item, "");
        quote(
            &mut self.text,
            item.outcome.message.as_deref().unwrap_or_default(),
        );
        if let Some(diff) = &item.outcome.diff {
            quote(&mut self.text, Wrong::File.sides());
            quote_diff(&mut self.text, diff, Wrong::File);
        }
        self.text.push('\n');
    }

    fn excerpt(&mut self, quoted: &str) {
        let mut lines = quoted.lines();
        lines
            .by_ref()
            .take(MAX_QUOTED_LINES)
            .for_each(|line| quote(&mut self.text, &clip(line, 200)));
        if lines.next().is_some() {
            quote(&mut self.text, "…");
        }
    }

    fn evidence(&mut self, item: &Item<'a>) {
        let (outcome, problem) = (
            item.outcome,
            self.view.problem(item).filter(|_| self.view.has_programs()),
        );
        if let (Some(problem), Some(_)) = (&problem, item.finding) {
            quote(&mut self.text, &format!("\n{}\n", problem.sketch()));
        }
        let message = outcome.message.as_deref().unwrap_or_default();
        match &outcome.diff {
            Some(diff) => {
                let wrong = if self.view.has_programs() {
                    Wrong::Output
                } else {
                    Wrong::File
                };
                quote(&mut self.text, &format!("{message} {}", wrong.sides()));
                quote_diff(&mut self.text, diff, wrong);
            }
            None => self.excerpt(message),
        }
        if let (Some(problem), Some(actual)) = (&problem, outcome.whole_output()) {
            problem
                .differences(&actual)
                .iter()
                .take(MAX_DIFFERENCES)
                .for_each(|sentence| quote(&mut self.text, &clip(sentence, 300)));
        }
        if let Some(stderr) = &outcome.stderr {
            self.stderr(stderr);
        }
        quote(&mut self.text, outcome.note.as_deref().unwrap_or_default());
    }

    /// The first few lines and the last, where a traceback is.
    fn stderr(&mut self, stderr: &str) {
        const FIRST_LINES: usize = 3;
        let mut lines: Vec<_> = stderr.lines().collect();
        if lines.len() > FIRST_LINES + MAX_QUOTED_LINES {
            lines.splice(FIRST_LINES..lines.len() - MAX_QUOTED_LINES, ["[…]"]);
        }
        quote(&mut self.text, "stderr:");
        for line in lines {
            quote(&mut self.text, &format!("  {}", clip(line, 200)));
        }
    }

    fn diagnosis(&mut self, score: &Score<'_>, item: &Item<'_>) {
        if item.finding.is_some() {
            self.text.push('\n');
        }
        for note in &score.mistakes {
            push_line!(
                self.text,
                "  {BOLD}Likely mistake: {}.{BOLD:#}",
                printable_line(note.summary)
            );
            quote(
                &mut self.text,
                &format!("Rule: {}\nHint: {}", note.rule, note.hint),
            );
        }
        let Some(finding) = item.finding else { return };
        let verdict = match score.mistakes.len() {
            _ if finding.flaky => {
                "The program answers differently on the same input, so no cause is named."
                    .to_owned()
            }
            0 if finding.compared == 0 => "The cause is unknown.".to_owned(),
            0 => format!(
                "The cause is unknown: no catalogued mistake is singled out by the {} that were compared.",
                counted(finding.compared, "output")
            ),
            1 => format!(
                "This explains all {} of the outputs that were compared.",
                score.compared
            ),
            _ => format!(
                "Together these explain all {} of the outputs that were compared.",
                score.compared
            ),
        };
        quote(&mut self.text, &verdict);
        if let Some(command) = &finding.reproduce {
            quote(&mut self.text, &format!("Reproduce: {command}"));
        }
    }

    fn common_mistakes(&mut self) {
        let groups = self.view.common_mistakes();
        if self.view.standings.len() > 1 && !groups.is_empty() {
            push_line!(self.text, "{BOLD}Mistakes in the class{BOLD:#}");
            for group in groups {
                let line = format!(
                    "{} of {} in {}: {} ({})",
                    group.names.len(),
                    group.of,
                    group.puzzle,
                    group.note.summary,
                    listed(&group.names)
                );
                quote(&mut self.text, &line);
            }
            self.text.push('\n');
        }
    }

    fn skipped_files(&mut self) {
        let files: Vec<_> = self
            .view
            .run
            .submissions
            .iter()
            .flat_map(|submission| &submission.skipped)
            .collect();
        let (urgent, others): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|file| file.needs_attention);
        for (title, style, files) in [
            ("Could not be graded", YELLOW, urgent),
            ("Other files, not graded", BOLD, others),
        ] {
            if !files.is_empty() {
                push_line!(self.text, "{style}{title}{style:#}");
                self.each(files.into_iter(), |screen, file| {
                    quote(&mut screen.text, &format!("{}: {}", file.file, file.reason))
                });
                self.text.push('\n');
            }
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
                let (submission, case) = (
                    printable_line(&change.submission),
                    printable_line(&change.case),
                );
                push_line!(
                    screen.text,
                    "  {title}: {submission}  {case}  ({})",
                    change.verdict
                );
            });
        }
        self.text.push('\n');
    }
}

fn provenance(finding: &Finding) -> String {
    let (from, to) = (finding.original_lines, finding.input.lines().count());
    let size = if to < from {
        format!("shrunk from {from} lines to {to}")
    } else {
        format!("shrunk to {}", counted(finding.input.len(), "byte"))
    };
    format!(
        "  (input {}; {size}{})",
        finding.found_at,
        if finding.minimal {
            ""
        } else {
            ", when the budget for shrinking ran out"
        }
    )
}
