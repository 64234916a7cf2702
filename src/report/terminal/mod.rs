//! What is printed when a run ends: the table, and about a screen more.

mod failure;
pub mod style;

use super::view::{View, alike};
use super::wording::remarks::{self, List};
use super::wording::scoreboard::{self, Cell};
use super::wording::summary;
use crate::base::text::{clip, counted, printable_line, push_line};
use crate::record::{Run, Verdict};
use itertools::Itertools;
use style::{BOLD, YELLOW, colour};
use unicode_width::UnicodeWidthStr;

/// How many lines follow a class's table, and how many of those the lists should take.
const SCREEN_LINES: usize = 50;
const LIST_LINES: usize = 25;
/// So many kinds of failure are shown even if they do not fit.
const MIN_FAILURES: usize = 2;
/// The most entries of a list, and how many are kept of one that the teacher must act on.
const MAX_LISTED: usize = 20;
const MIN_URGENT: usize = 10;
const MAX_MISTAKES: usize = 8;
const MAX_CELL_CHARS: usize = 60;

/// The whole text. `verbose` adds what passed, and shortens nothing.
pub fn render(run: &Run, verbose: bool) -> String {
    let view = View::new(run);
    let mut text = String::new();
    if verbose {
        for item in view.items().filter(|one| one.verdict == Verdict::Accepted) {
            text += &failure::passed(item);
        }
    }
    add_table(&mut text, &scoreboard::table(&view, verbose));

    let mut groups = String::new();
    if let Some(mistakes) = remarks::mistakes(&view) {
        add_list(
            &mut groups,
            &mistakes,
            if verbose { usize::MAX } else { MAX_MISTAKES },
        );
    }
    text += &groups;

    // What calls for action is printed last, and the failures get the room that it leaves.
    let ending = ending(&view, verbose);
    let is_one_contestant = view.standings.len() == 1 && !view.is_reference();
    let mut room = match verbose || is_one_contestant {
        true => usize::MAX,
        false => SCREEN_LINES.saturating_sub(groups.lines().count() + ending.lines().count()),
    };
    let failures = alike::failures(&view);
    for (at, alike) in failures.iter().enumerate() {
        let paragraph = failure::paragraph(alike, verbose);
        let lines = paragraph.lines().count();
        if at >= MIN_FAILURES && lines > room {
            let more = failures[at..].iter().map(|alike| alike.items.len()).sum();
            push_line!(text, "{}\n", the_rest(&counted(more, "more failure")));
            break;
        }
        room = room.saturating_sub(lines);
        text += &paragraph;
    }
    text + &ending
}

fn the_rest(how_many: &str) -> String {
    format!("… and {how_many}: see the report, or pass --verbose")
}

fn add_table(text: &mut String, rows: &[Vec<Cell>]) {
    let Some(first) = rows.first() else { return };
    let titles = first.iter().map(|cell| (cell.title.as_str().into(), BOLD));
    let mut lines = vec![titles.collect_vec()];
    for row in rows {
        let style = |cell: &Cell| cell.status.map(colour).unwrap_or_default();
        let cells = (row.iter()).map(|cell| (clip(&cell.text, MAX_CELL_CHARS), style(cell)));
        lines.push(cells.collect());
    }
    let mut widths = vec![0; first.len()];
    for (at, (cell, _)) in (lines.iter()).flat_map(|line| line.iter().enumerate()) {
        widths[at] = widths[at].max(cell.width());
    }
    for line in lines {
        let mut padded = String::new();
        for ((cell, style), width) in line.iter().zip(&widths) {
            let padding = " ".repeat(width - cell.width() + 2);
            padded += &format!("{style}{cell}{style:#}{padding}");
        }
        push_line!(text, "{}", padded.trim_end());
    }
    text.push('\n');
}

/// All that follows the failures.
fn ending(view: &View<'_>, verbose: bool) -> String {
    let at_most = |count| if verbose { usize::MAX } else { count };
    let mut text = String::new();
    let obstacles = alike::obstacles(view);
    for alike in obstacles.iter().take(at_most(MAX_LISTED)) {
        text += &failure::paragraph(alike, verbose);
    }
    if let more @ 1.. = obstacles.len().saturating_sub(at_most(MAX_LISTED)) {
        push_line!(text, "{}\n", the_rest(&counted(more, "more error")));
    }

    let lists = remarks::lists(view.run);
    // A list also takes a line for its title, and a blank one.
    let lines = |most| -> usize { lists.iter().map(|one| one.lines.len().min(most) + 2).sum() };
    let fitting = (1..=MAX_LISTED).rfind(|&most| lines(most) <= LIST_LINES);
    for list in &lists {
        let least = if list.is_urgent { MIN_URGENT } else { 1 };
        add_list(&mut text, list, at_most(fitting.unwrap_or(0).max(least)));
    }
    for caveat in summary::caveats(view) {
        push_line!(text, "{YELLOW}{caveat}{YELLOW:#}");
    }
    for line in summary::totals(view) {
        push_line!(text, "{BOLD}{line}{BOLD:#}");
    }
    text
}

fn add_list(text: &mut String, list: &List, most: usize) {
    let style = if list.is_urgent { YELLOW } else { BOLD };
    push_line!(text, "{style}{}{style:#}", list.title);
    // To say that there is one more would take its line.
    let more = Some(list.lines.len().saturating_sub(most)).filter(|&more| more > 1);
    for line in &list.lines[..list.lines.len() - more.unwrap_or(0)] {
        push_line!(text, "  {}", printable_line(line));
    }
    if let Some(more) = more {
        push_line!(text, "  {}", the_rest(&format!("{more} more")));
    }
    text.push('\n');
}
