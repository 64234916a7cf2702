//! The parts of a failure as HTML, for the teacher's page and the contestants' alike.
//!
//! Each is made by a template, which escapes every text in it.

use super::board::Board;
use crate::base::text::{printable, printable_line};
use crate::record::{SourceText, Verdict};
use crate::report::view::View;
use crate::report::view::item::Item;
use crate::report::view::standing::Entry;
use crate::report::wording::diagnosis::DiagnosisCard;
use crate::report::wording::failure::{FailureCard, Wrong};
use askama::Template;
use serde::Serialize;
use std::fmt;

/// Markup that is safe to put in a page as it is.
#[derive(Clone, Default, Serialize)]
pub struct Html(String);

impl Html {
    /// Its size.
    pub fn bytes(&self) -> usize {
        self.0.len()
    }

    fn push(&mut self, template: &impl Template) {
        self.0 += &template.to_string();
    }

    fn of(template: &impl Template) -> Self {
        Self(template.to_string())
    }
}

impl fmt::Display for Html {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl askama::filters::HtmlSafe for Html {}

#[derive(Template)]
#[template(path = "card.html")]
struct Card<'c, 'a> {
    card: &'c FailureCard<'a>,
    /// As a compiler's is, whose layout must be kept.
    has_long_message: bool,
    sentences: Vec<&'c str>,
    output: Option<Fold<'a>>,
    board: Option<Board<'c>>,
}

/// A text that can be folded away. A parser drops the first line break of a `pre`, so one is added.
#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<details class="{{ kind }}"{% if is_open %} open{% endif %}><summary>{{ title }}</summary>
{%- if text.is_empty() %}<p>Nothing.</p>{% else %}<pre tabindex="0">
{{ self::printable(text) }}</pre>{% endif %}</details>"#
)]
struct Fold<'a> {
    title: &'static str,
    /// The CSS class.
    kind: &'static str,
    text: &'a str,
    is_open: bool,
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<details class="source"><summary>Source: {{ self::printable_line(source.file) }}</summary><pre tabindex="0">
{%- for line in source.text.lines() %}<i>{{ self::printable(&line.replace('\t', "    ")) }}
</i>{% endfor %}</pre></details>"#
)]
struct Source<'a> {
    source: &'a SourceText,
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<div class="diagnosis">{% for cause in card.causes -%}
<p><strong>{{ cause.headline }}</strong></p>{% for line in cause.lines %}<p>{{ line }}</p>{% endfor %}
{%- endfor %}{% if let Some(text) = card.conclusion %}<small>{{ text }}</small>{% endif %}</div>"#
)]
struct Diagnosis<'a> {
    card: &'a DiagnosisCard,
}

/// What went wrong, with the diff, the output and the board.
pub fn card<'a>(view: &View<'a>, item: Item<'a>) -> Html {
    let card = FailureCard::explained(view, item);
    let has_long_message = card.message.contains('\n');
    let mut sentences: Vec<_> = card.differences.iter().map(String::as_str).collect();
    if !has_long_message && !card.message.is_empty() {
        sentences.push(&card.message);
    }
    sentences.extend(card.pointers.iter().map(String::as_str));
    sentences.extend(
        [card.credit.as_deref(), card.note, card.reproduce.as_deref()]
            .into_iter()
            .flatten(),
    );
    Html::of(&Card {
        card: &card,
        has_long_message,
        sentences,
        output: card.whole_output.map(|text| Fold {
            title: if view.is_reference() {
                "The reference solver's output"
            } else {
                "Output"
            },
            kind: "output",
            text,
            is_open: card.diff.is_none(),
        }),
        board: card.drawing.as_ref().and_then(Board::new),
    })
}

/// An item's expected output and input. The first is open where no diff shows it.
pub fn case<'a>(view: &View<'a>, item: Item<'a>, has_diff: bool) -> Html {
    let mut html = Html::default();
    if item.verdict() == Verdict::CompileError {
        return html;
    }
    if let Some(text) = view.expected(item) {
        html.push(&Fold {
            title: "Expected output",
            kind: "expected",
            text,
            is_open: !has_diff,
        });
    }
    if let Some(text) = view.input(item) {
        html.push(&Fold {
            title: "Input",
            kind: "input",
            text,
            is_open: view.is_stress(),
        });
    }
    html
}

/// A program's files, each folded away.
pub fn sources(sources: &[SourceText]) -> Html {
    let mut html = Html::default();
    for source in sources {
        html.push(&Source { source });
    }
    html
}

/// What stands for a program's files on a page that has no room for them.
pub fn sources_left_out() -> Html {
    Html("<p>The source is left out to keep this page small; report.json has it.</p>".to_owned())
}

/// What is said of the cause of a program's failures.
pub fn diagnosis<'a>(view: &View<'a>, entry: &Entry<'a>) -> Option<Html> {
    let mut html = Html::default();
    if let Some(card) = DiagnosisCard::new(view, entry) {
        html.push(&Diagnosis { card: &card });
    }
    if let Some(item) = view.second_finding(entry)
        && let Some(second) = DiagnosisCard::of_finding(view, item.finding()?)
    {
        html.0 += "<details><summary>It also breaks this judge's own rule</summary>";
        html.push(&Diagnosis { card: &second });
        html.0 += &card(view, item).0;
        html.0 += &case(view, item, item.has_diff()).0;
        html.0 += "</details>";
    }
    (html.bytes() > 0).then_some(html)
}

/// The CSS class of a line of a diff.
fn tone(line: &str, wrong: &Wrong) -> &'static str {
    match (line.chars().next(), wrong) {
        (Some('-'), Wrong::Output) | (Some('+'), Wrong::File) => "pass",
        (Some('+'), Wrong::Output) | (Some('-'), Wrong::File) => "fail",
        _ => "",
    }
}
