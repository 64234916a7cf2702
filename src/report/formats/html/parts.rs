//! The parts that the teacher's page and the contestants' share.
//!
//! Each is made by a template, which escapes every text in it.

use super::board::Board;
use crate::base::limits::Limits;
use crate::base::text::{printable, printable_line};
use crate::record::{Run, RunKind, SourceText, Verdict};
use crate::report::view::{Entry, Item, label};
use crate::report::wording::diagnosis::{self, DiagnosisCard, RubricRow, other_causes};
use crate::report::wording::failure::{FailureCard, Wrong, dialogue, reproduce};
use askama::Template;
use itertools::Itertools;
use serde::Serialize;

const MAX_OWN_LIMITS: usize = 20;

/// Markup that is safe to put in a page as it is.
#[derive(Default, Serialize)]
pub struct Html(pub String);

impl Html {
    fn of(templates: impl IntoIterator<Item = impl Template>) -> Self {
        Self(templates.into_iter().map(|one| one.to_string()).collect())
    }
}

/// How a verdict is shown, so that colour is never the only sign of it.
#[derive(Clone, Copy, Serialize)]
pub struct Mark {
    pub glyph: char,
    pub label: &'static str,
    /// The CSS class.
    pub tone: &'static str,
}

impl Mark {
    pub fn of(run: &Run, verdict: Option<Verdict>) -> Self {
        let (glyph, tone) = match verdict {
            None => ('–', "none"),
            Some(Verdict::Accepted) => ('✓', "pass"),
            Some(Verdict::NotRun) => ('N', "limit"),
            Some(Verdict::WrongAnswer) => ('✗', "fail"),
            Some(Verdict::TimeLimit) => ('T', "limit"),
            Some(Verdict::MemoryLimit) => ('M', "limit"),
            Some(Verdict::OutputLimit) => ('O', "limit"),
            Some(Verdict::RuntimeError) => ('R', "crash"),
            Some(Verdict::CompileError) => ('C', "crash"),
            Some(Verdict::CaseError) => ('?', "other"),
            Some(Verdict::JudgeError) => ('!', "other"),
        };
        let label = verdict.map_or("no result", |verdict| label(run, verdict));
        Self { glyph, label, tone }
    }

    /// That of its usual verdict, unless a proposal puts a pass in doubt.
    pub fn of_entry(entry: &Entry<'_>) -> Self {
        match entry.proposal() {
            Some(item) => Self {
                glyph: '?',
                label: item.label(),
                tone: "limit",
            },
            None => Self::of(entry.run, entry.usual()),
        }
    }
}

#[derive(Template)]
#[template(path = "card.html")]
struct Card<'a> {
    card: &'a FailureCard<'a>,
    reproduce: Option<String>,
    output: Option<Fold<'a>>,
    board: Option<Board<'a>>,
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<div class="glimpse">{% if let Some(input) = card.input %}<div><h3>Input</h3><pre tabindex="0">
{{ self::printable(input) }}</pre></div>{% endif %}{% if let Some(diff) = card.diff %}<div>{% include "diff.html" %}</div>{% endif %}
{%- if let Some(transcript) = card.transcript %}<div>{% include "dialogue.html" %}</div>{% endif %}</div>"#
)]
struct Glimpse<'a> {
    card: FailureCard<'a>,
}

/// A text that can be folded away. A parser drops the first line break of a `pre`, so one is added.
/// A browser does not copy the last one, so an input gets another, and it keeps its tabs.
#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<details class="{{ kind }}"{% if is_open %} open{% endif %}><summary>{{ title }}</summary>
{%- if text.is_empty() %}<p>Nothing.</p>{% else %}<pre tabindex="0">
{% if kind == "input" %}{{ self::with_tabs(text) }}<br>{% else %}{{ self::printable(text) }}{% endif %}</pre>{% endif %}</details>"#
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
    source = r#"<div class="diagnosis">{% for (headline, lines) in card.causes -%}
<p><strong>{{ headline }}</strong></p>{% for line in lines %}<p>{{ line }}</p>{% endfor %}
{%- endfor %}{% for line in others %}<p>{{ line }}</p>{% endfor %}{% if let Some(text) = card.conclusion %}<small>{{ text }}</small>{% endif %}</div>"#
)]
struct Diagnosis {
    card: DiagnosisCard,
    others: Vec<String>,
}

#[derive(Template)]
#[template(
    ext = "html",
    source = r#"<table class="rubric"><tbody>{% for row in rows %}
<tr><th scope="row">{{ row.text }}</th><td>{{ row.points }}</td>
<td><span class="chip {% if row.is_earned %}pass">✓{% else %}fail">✗{% endif %} {{ row.state }}</span></td></tr>
{%- endfor %}</tbody></table>"#
)]
struct Rubric {
    rows: Vec<RubricRow>,
}

/// What went wrong, with the diff, the output and the board.
pub fn card(item: &Item<'_>) -> Html {
    let card = FailureCard::explained(item);
    let output = Fold {
        title: match item.run.kind {
            RunKind::Reference => "Output of the puzzle's solution",
            _ => "Output",
        },
        kind: "output",
        text: item.outcome.actual.as_deref().unwrap_or_default(),
        is_open: card.diff.is_none(),
    };
    Html::of([Card {
        card: &card,
        reproduce: reproduce(item),
        output: (item.verdict.is_of_an_execution() && item.outcome.transcript.is_none())
            .then_some(output),
        board: card.drawing.as_ref().and_then(Board::new),
    }])
}

/// A small input and the diff, for a list of failures.
pub fn glimpse(item: &Item<'_>) -> Html {
    Html::of([Glimpse {
        card: FailureCard::new(item),
    }])
}

/// An item's expected output and input. The first is open where no diff shows it.
pub fn case(item: &Item<'_>) -> Html {
    let is_telling = |text: &&str| item.outcome.transcript.is_none() || !text.is_empty();
    let expected = item.expected().filter(is_telling).map(|text| Fold {
        title: "Expected output",
        kind: "expected",
        text,
        is_open: item.outcome.diff.is_none(),
    });
    let input = item.input().map(|text| Fold {
        title: "Input",
        kind: "input",
        text,
        is_open: item.finding.is_some(),
    });
    let folds = expected.into_iter().chain(input);
    Html::of(folds.filter(|_| !item.is_unbuilt()))
}

/// A program's files, each folded away.
pub fn sources(entry: &Entry<'_>) -> Html {
    Html::of(entry.sources.iter().map(|&source| Source { source }))
}

/// What is said of the cause of a failure. It may be empty.
pub fn diagnosis(item: &Item<'_>) -> Html {
    let others = item.finding.map(|_| other_causes(item)).unwrap_or_default();
    Html::of(DiagnosisCard::new(item).map(|card| Diagnosis { card, others }))
}

/// A program's findings that only break a house rule, each folded away.
pub fn more_findings(entry: &Entry<'_>) -> Html {
    let mut html = Html::default();
    for item in entry
        .more_findings
        .iter()
        .filter(|item| !item.is_proposal())
    {
        html.0 += "<details><summary>It also breaks a rule of this judge's own</summary>";
        html.0
            .extend([diagnosis(item).0, card(item).0, case(item).0]);
        html.0 += "</details>";
    }
    html
}

/// The points for each rule. It is empty unless the entry's points are by rules.
pub fn rubric(entry: &Entry<'_>) -> Html {
    Html::of(diagnosis::rubric(entry).map(|rows| Rubric { rows }))
}

pub fn footer(run: &Run) -> String {
    let sentence = |scope: &str, limits: Limits| {
        format!(
            "Limits{scope}: {} of CPU time, {} of memory, {} of output. ",
            limits.time_ms, limits.memory_mib, limits.output_mib
        )
    };
    let has_usual = run.puzzles.is_empty() || run.puzzles.iter().any(|one| one.limits.is_none());
    let usual = run.settings.limits.filter(|_| has_usual);
    let own = (run.puzzles.iter())
        .filter_map(|one| Some(sentence(&format!(" for {}", one.puzzle), one.limits?)));
    let mut text = String::from_iter(usual.map(|limits| sentence("", limits)));
    text.extend(own.take(MAX_OWN_LIMITS));
    text.extend(run.settings.seed.map(|seed| format!("Seed {}. ", seed.0)));
    text + &format!("Made by tilejudge {}.", printable_line(&run.tilejudge))
}

fn with_tabs(text: &str) -> String {
    text.split('\t').map(printable).join("\t")
}

/// The CSS class of a line of a diff.
fn tone(line: &str, wrong: &Wrong) -> &'static str {
    match (line.chars().next(), wrong) {
        (Some('-'), Wrong::Output) | (Some('+'), Wrong::File) => "pass",
        (Some('+'), Wrong::Output) | (Some('-'), Wrong::File) => "fail",
        _ => "",
    }
}
