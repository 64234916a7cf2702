//! What a program and an interactor said to each other, bounded in size.
//!
//! As text, it has the form of the `.interaction` files in Kattis packages.

use crate::base::text::{counted, excerpt};
use std::fmt;

/// How many lines are kept of the start and of the end.
const FIRST_LINES: usize = 20;
const LAST_LINES: usize = 60;
const MAX_LINE_CHARS: usize = 200;
/// Enough for that many characters of any size, and one more.
const MAX_LINE_BYTES: usize = 4 * (MAX_LINE_CHARS + 1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Judge,
    Program,
}

impl Speaker {
    fn prefix(self) -> &'static str {
        match self {
            Self::Judge => "< ",
            Self::Program => "> ",
        }
    }

    /// Who said a line of a transcript, and what. Nobody has said a remark.
    pub fn of(line: &str) -> (Option<Self>, &str) {
        let said = |who: Self| Some((Some(who), line.strip_prefix(who.prefix())?));
        (said(Self::Judge).or(said(Self::Program))).unwrap_or((None, line))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    lines: Vec<(Option<Speaker>, Vec<u8>)>,
    /// How many lines are missing after the first ones.
    left_out: usize,
    /// Who has yet to finish the last line.
    speaking: Option<Speaker>,
}

impl Transcript {
    /// Adds bytes in the order in which they were said. They need not be whole lines.
    pub fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            if self.speaking != Some(speaker) {
                self.push(Some(speaker), Vec::new());
            }
            let whole = piece.strip_suffix(b"\n");
            self.speaking = whole.is_none().then_some(speaker);
            if let Some((_, line)) = self.lines.last_mut() {
                let room = MAX_LINE_BYTES - line.len();
                line.extend(whole.unwrap_or(piece).iter().take(room));
            }
        }
    }

    /// Takes back the program's last lines, as far as they lie within its last `bytes`.
    pub fn retract(&mut self, mut bytes: usize) {
        while let Some((Some(Speaker::Program), line)) = self.lines.last()
            && line.len() < MAX_LINE_BYTES
            && let Some(left) = bytes.checked_sub(line.len() + usize::from(self.speaking.is_none()))
            && (self.left_out == 0 || self.lines.len() > FIRST_LINES + 1)
        {
            self.lines.pop();
            (bytes, self.speaking) = (left, None);
        }
    }

    /// Whether the program's last words lack their newline.
    pub fn awaits_programs_newline(&self) -> bool {
        self.speaking == Some(Speaker::Program)
    }

    /// Marks the start of another pass.
    pub fn next_pass(&mut self) {
        self.remark("---");
    }

    pub fn remark(&mut self, text: &str) {
        self.push(None, text.into());
        self.speaking = None;
    }

    fn push(&mut self, speaker: Option<Speaker>, text: Vec<u8>) {
        if self.lines.len() == FIRST_LINES + LAST_LINES {
            self.lines.remove(FIRST_LINES);
            self.left_out += 1;
        }
        self.lines.push((speaker, text));
    }
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, (speaker, text)) in self.lines.iter().enumerate() {
            if at == FIRST_LINES && self.left_out > 0 {
                writeln!(f, "[{} left out]", counted(self.left_out, "line"))?;
            }
            let prefix = speaker.map_or("", Speaker::prefix);
            writeln!(f, "{prefix}{}", excerpt(text, MAX_LINE_CHARS))?;
        }
        Ok(())
    }
}
