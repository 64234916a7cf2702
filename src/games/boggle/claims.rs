//! What another program's output says, read as leniently as its sections allow.

use super::render::{SCORES, WINNER, WORDS};

/// One line of the word list.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    pub word: &'a str,
    pub points: &'a str,
}

/// An output's three sections, each in its order.
pub struct Claims<'a> {
    /// The lines before the scores, of which there should be one.
    pub head: Vec<&'a str>,
    /// Each name, with its score.
    pub scores: Vec<(&'a str, &'a str)>,
    /// Each name in the word list, with its words.
    pub words: Vec<(&'a str, Vec<Listed<'a>>)>,
}

impl<'a> Claims<'a> {
    /// `None` if a heading is missing, or the word list has a line of another form.
    pub fn read(actual: &'a str) -> Option<Self> {
        let (head, rest) = actual.split_once(SCORES)?;
        let (scores, list) = rest.split_once(WORDS)?;
        let lines = |text: &'a str| text.lines().map(str::trim).filter(|line| !line.is_empty());
        let mut words: Vec<(_, Vec<_>)> = Vec::new();
        for line in lines(list) {
            let Some((points, word)) = line.split_once(' ') else {
                words.push((line, Vec::new()));
                continue;
            };
            // A table of points that is too short gives these in JavaScript.
            if points.parse::<i64>().is_err() && !["NaN", "undefined"].contains(&points) {
                return None;
            }
            if words.is_empty() {
                words.push(("", Vec::new()));
            }
            let word = word.trim();
            words.last_mut()?.1.push(Listed { word, points });
        }
        let scores = lines(scores).filter_map(|line| line.split_once(' '));
        Some(Self {
            head: lines(head).collect(),
            scores: scores.map(|(name, score)| (name, score.trim())).collect(),
            words,
        })
    }

    /// The score that a player is given.
    pub fn score(&self, name: &str) -> Option<&'a str> {
        let line = self.scores.iter().rfind(|(other, _)| *other == name)?;
        Some(line.1)
    }

    /// Whether a player's name is in the word list.
    pub fn lists(&self, name: &str) -> bool {
        self.words.iter().any(|(other, _)| *other == name)
    }

    /// The words that are listed for a player.
    pub fn words_of(&self, name: &str) -> impl Iterator<Item = Listed<'a>> {
        let own = self.words.iter().filter(move |(other, _)| *other == name);
        own.flat_map(|(_, words)| words).copied()
    }

    /// Who is named the winner, if the first section is just that line.
    pub fn winner(&self) -> Option<&'a str> {
        match self.head[..] {
            [line] => line.strip_suffix(WINNER.trim_start()).map(str::trim_end),
            _ => None,
        }
    }
}
