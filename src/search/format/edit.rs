//! Inputs that are made from other inputs. Where a puzzle has rules that no format knows, such as
//! that only a parked car can leave, these are legal far more often than drawn ones.

use super::field::Role;
use super::widen::IsLegal;
use super::{Cell, FieldId, Format, Part};
use crate::base::random::Random;
use itertools::Itertools;
use rand::seq::{IndexedRandom, IteratorRandom};

/// Each line takes one question.
pub const MAX_REPAIRED_LINES: usize = 40;
/// If so many lines in a row are illegal by themselves, the fault is not theirs.
const MAX_FIRST_MISSES: usize = 8;

impl Format {
    /// One of the cases, with `value` in place of one of a field's numbers.
    pub(super) fn case_with(
        &self,
        field: FieldId,
        value: i64,
        random: &mut Random,
    ) -> Option<String> {
        let (case, numbers) = (self.cases.choose(random)?, self.fields[field].numbers()?);
        let cells = self.read(case)?;
        let cell = cells
            .iter()
            .filter(|cell| cell.field == field)
            .choose(random)?;
        let old = numbers.print(cell.value.number()?);
        let mut lines = case.lines().map(String::from).collect_vec();
        let (at, _) = lines[cell.line].match_indices(&old).choose(random)?;
        lines[cell.line].replace_range(at..at + old.len(), &numbers.print(value));
        Some(lines.join("\n") + "\n")
    }

    /// The count of the run of lines that an input ends with, and whether a sentinel follows that.
    pub(super) fn last_run(&self) -> Option<(FieldId, bool)> {
        match self.parts.last()? {
            Part::Repeat {
                count,
                body,
                sentinel,
            } if body.len() == 1 && !count.is_short => Some((count.field, sentinel.is_some())),
            _ => None,
        }
    }

    /// `text` without each line of its last run that makes it illegal, if that leaves any.
    pub fn repaired(&self, text: &str, is_legal: IsLegal<'_>) -> Option<String> {
        let ((count, has_sentinel), cells) = (self.last_run()?, self.read(text)?);
        let counter = cells.iter().rfind(|cell| cell.field == count)?;
        let (lines, length) = (
            text.lines().collect_vec(),
            usize::try_from(counter.value.number()?).ok()?,
        );
        let (head, rest) = lines.split_at(
            lines
                .len()
                .checked_sub(length + usize::from(has_sentinel))?,
        );
        let (run, sentinel) = rest.split_at(length);
        let is_before = |cell: &&Cell| {
            cell.line == counter.line
                && cell.field < count
                && !self.fields[cell.field].is_part_of_a_word()
        };
        let place = cells.iter().filter(is_before).count();
        let with = |kept: &[&str]| {
            let mut head = head.iter().map(|line| line.to_string()).collect_vec();
            if self.fields[count].has_role(Role::Count) {
                let stated = kept.len().to_string();
                let words = head[counter.line].split(self.separator).enumerate();
                head[counter.line] = words
                    .map(|(at, word)| if at == place { &stated } else { word })
                    .join(self.separator);
            }
            head.iter()
                .map(String::as_str)
                .chain(kept.iter().chain(sentinel).copied())
                .join("\n")
                + "\n"
        };
        let mut kept = Vec::new();
        for (at, line) in run.iter().take(MAX_REPAIRED_LINES).enumerate() {
            if kept.is_empty() && at == MAX_FIRST_MISSES {
                break;
            }
            kept.push(*line);
            if !is_legal(&with(&kept)) {
                kept.pop();
            }
        }
        (!kept.is_empty()).then(|| with(&kept))
    }
}
