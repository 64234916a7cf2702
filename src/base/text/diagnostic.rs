//! Why an input is refused, where, and how to fix it.

use super::{clip, printable_line};
use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use std::ops::Range;

/// How many characters of a long line are quoted on each side of the fault.
const CONTEXT: usize = 60;

/// Why an input has no clear answer. It displays as `line:column: cause`.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}:{}: {}", .0.line, .0.column, .0.message)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    code: &'static str,
    line: usize,
    column: usize,
    quote: String,
    marked: Range<usize>,
    message: String,
    help: String,
}

impl Diagnostic {
    /// `span` is in bytes of `source`; only its first line is quoted.
    pub(crate) fn new(
        code: &'static str,
        source: &str,
        span: Range<usize>,
        message: impl AsRef<str>,
        help: impl AsRef<str>,
    ) -> Self {
        let (before, rest) = source.split_at(span.start);
        let lead = before.rsplit('\n').next().unwrap_or_default();
        let rest = rest.split('\n').next().unwrap_or_default();
        let (fault, tail) = rest.split_at(span.len().min(rest.len()));
        let column = lead.chars().count() + 1;

        let skipped = (column - 1).saturating_sub(CONTEXT);
        let mut quote = String::from(if skipped > 0 { "…" } else { "" });
        quote += &printable_line(&lead.chars().skip(skipped).collect::<String>());
        let start = quote.len();
        quote += &printable_line(&clip(fault, CONTEXT));
        let marked = start..quote.len();
        quote += &printable_line(&clip(tail, CONTEXT));

        Self(Box::new(Details {
            code,
            line: before.matches('\n').count() + 1,
            column,
            quote,
            marked,
            message: printable_line(&clip(message.as_ref(), 600)).into_owned(),
            help: printable_line(&clip(help.as_ref(), 600)).into_owned(),
        }))
    }

    /// A stable name for the kind of fault, such as `tie`.
    pub fn code(&self) -> &'static str {
        self.0.code
    }

    /// The line of the fault, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column of the fault, in characters from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// The full error as plain text: cause, `file:line:column`, the offending line and the fix.
    pub fn render(&self, file: &str) -> String {
        let details = &*self.0;
        let snippet = Snippet::source(&details.quote)
            .path("file")
            .line_start(details.line)
            .annotation(AnnotationKind::Primary.span(details.marked.clone()));
        let title = Level::ERROR.primary_title(&details.message);
        let help = Level::HELP.message(&details.help);
        let report = title.id(details.code).element(snippet).element(help);
        let text = Renderer::plain().term_width(4000).render(&[report]);
        // The quote may be escaped or cut, so the column that the renderer works out from it is
        // replaced.
        let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
        if let Some(place) = lines.get_mut(1) {
            place.truncate(place.find("file").unwrap_or(0));
            *place += &format!("{}:{}:{}", printable_line(file), self.line(), self.column());
        }
        lines.join("\n")
    }

    /// As `render`, for a caller that says itself that it is an error.
    pub fn describe(&self, file: &str) -> String {
        let heading = format!("error[{}]: ", self.code());
        self.render(file).replacen(&heading, "", 1)
    }
}
