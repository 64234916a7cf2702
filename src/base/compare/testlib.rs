//! What a checker that follows testlib's convention has decided.

use super::number;

/// A checker's decision.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TestlibReply {
    Accepted,
    Rejected,
    Points(f64),
    /// It says that it, or the expected file, is at fault.
    OwnFault,
}

impl TestlibReply {
    /// Reads an exit code and the message on stderr, unless they follow no convention.
    pub fn read(code: i32, message: &str) -> Option<Self> {
        let points = |text: &str| number(text.as_bytes()).filter(|&points| points >= 0.0);
        // `_pc(n)` exits with n or 50 + n, so only the message tells it from the other replies.
        let partial = message.strip_prefix("partially correct (");
        if let Some(given) = partial.and_then(|rest| points(rest.split_once(')')?.0))
            && [given, given + 50.0].contains(&f64::from(code))
        {
            return Some(Self::Points(given));
        }
        match code {
            0 => Some(Self::Accepted),
            // A wrong answer, a bad format, output that is left over, and an early end.
            1 | 2 | 4 | 8 => Some(Self::Rejected),
            3 => Some(Self::OwnFault),
            7 => {
                let mut lines = message.lines();
                let rest = lines.find_map(|line| line.strip_prefix("points "))?;
                points(rest.split_whitespace().next()?).map(Self::Points)
            }
            _ => None,
        }
    }
}
