//! One value of an input that is being drawn.

use super::{Draft, Scale};
use crate::search::format::constraints::Constraint::*;
use crate::search::format::field::{Field, Numbers, Value, Words};
use crate::search::format::graphs::{self, Demands};
use crate::search::format::palette::Mood;
use crate::search::format::words::{Spelling, relative};
use crate::search::format::{FieldId, Part};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};

/// How many values are drawn in search of one that is not taken.
const TRIES: usize = 30;
/// After so many, the palette is given up as too narrow.
const TRIES_IN_PALETTE: usize = 4;
/// A word among many stays this short, unless it must be longer.
const USUAL_LENGTH: i64 = 30;

impl Draft<'_> {
    pub(super) fn value(&mut self, field: FieldId) -> Option<Value> {
        if let Some(number) = self.planned[field].pop() {
            return Some(Value::Number(number));
        }
        if let Some(value) = self.modelled(field) {
            self.palettes[field].drawn.push(value.clone());
            return Some(value);
        }
        for attempt in 0..TRIES {
            if attempt == TRIES_IN_PALETTE {
                self.loosen(field);
            }
            let value = self.repeated(field).or_else(|| self.fresh(field));
            if let Some(value) = value.filter(|value| self.is_free(field, value)) {
                self.palettes[field].drawn.push(value.clone());
                return Some(value);
            }
        }
        // The last values of a permutation are hard to hit.
        let (low, high) = self.range(field, self.format.fields[field].numbers()?)?;
        let start = self.random.random_range(low..=high);
        let all = (start..=high).chain(low..start).take(self.place.length + 2);
        all.map(Value::Number)
            .find(|value| self.is_free(field, value))
    }

    /// Mostly the value that the model has at this place of its line, if that fits here.
    fn modelled(&mut self, field: FieldId) -> Option<Value> {
        let (cell, own) = (self.model.pop()?, &self.format.fields[field]);
        let is_alike = own.is_like(&self.format.fields[cell.field]) && own.allows(&cell.value);
        let fits = is_alike
            && !own.is_count()
            && self.fits(field, &cell.value)
            && self.is_free(field, &cell.value);
        (fits && self.random.random_ratio(5, 6)).then_some(cell.value)
    }

    fn loosen(&mut self, field: FieldId) {
        let (own, palette) = (&self.format.fields[field], &mut self.palettes[field]);
        palette.variety = usize::MAX;
        palette.widen();
        palette
            .letters
            .extend(own.words().into_iter().flat_map(|words| &words.alphabet));
    }

    fn is_free(&self, field: FieldId, value: &Value) -> bool {
        let equals_its_partner = |constraint| match constraint {
            Unequal(first, second) => second == field && self.latest[first].as_ref() == Some(value),
            _ => false,
        };
        !self.taken[field].contains(value)
            && !self.constraints.iter().copied().any(equals_its_partner)
    }

    /// A value that the input has already, if it is time for one and it fits here.
    fn repeated(&mut self, field: FieldId) -> Option<Value> {
        let fields = &self.format.fields;
        let source = self.constraints.iter().find_map(|one| match *one {
            Among { field: own, source } if own == field => Some(source),
            _ => None,
        });
        let value = if let Some(source) = source {
            self.palettes[source].drawn.choose(self.random)?
        } else if fields[field].is_count() || self.pin.is_some() {
            return None;
        } else if let Some(name) = self.name_from_cast(field) {
            return Some(name);
        } else if let Some(few) = self.palettes[field]
            .drawn
            .get(..self.palettes[field].variety)
        {
            few.choose(self.random)?
        } else if self.echoes && self.random.random_ratio(1, 3) {
            let cell = self.cells.choose(self.random)?;
            let is_word = fields[field].words().is_some();
            let fits =
                cell.field == field || (fields[cell.field].is_like(&fields[field]) && !is_word);
            Some(&cell.value).filter(|_| fits)?
        } else {
            return None;
        };
        self.fits(field, value).then(|| value.clone())
    }

    /// Whether a value from elsewhere is within the bounds that hold here.
    fn fits(&self, field: FieldId, value: &Value) -> bool {
        match (&self.format.fields[field], value) {
            (Field::Number(numbers), Value::Number(number)) => self
                .range(field, numbers)
                .is_some_and(|(low, high)| (low..=high).contains(number)),
            (Field::Word(words), _) => self
                .fixed_length(field, words)
                .is_none_or(|length| length == value.text().chars().count()),
            _ => true,
        }
    }

    /// Where lines refer to each other by names, little happens unless a few of those recur.
    fn name_from_cast(&mut self, field: FieldId) -> Option<Value> {
        let words = self.format.fields[field]
            .words()
            .filter(|one| one.has_kin && self.cast_size > 0 && !self.keeps_to(Known(field)))?;
        let known = self
            .cast
            .get(self.random.random_range(0..self.cast_size))
            .filter(|_| self.random.random_ratio(9, 10));
        if let Some(name) = known.filter(|name| self.format.fields[field].allows(name)) {
            return Some(name.clone());
        }
        let name = Value::Text(self.word(field, words)?);
        self.cast.push(name.clone());
        Some(name)
    }

    fn fresh(&mut self, field: FieldId) -> Option<Value> {
        let fields = &self.format.fields;
        match &fields[field] {
            Field::Number(_) => self.number(field).map(Value::Number),
            Field::Word(words) => self.word(field, words).map(Value::Text),
            Field::Pattern(pattern) if pattern.is_span => {
                let (one, other) = (
                    self.number(pattern.numbers[0])?,
                    self.number(pattern.numbers[1])?,
                );
                Some(Value::Text(match one == other || self.random.random() {
                    true => one.to_string(),
                    false => format!("{}-{}", one.min(other), one.max(other)),
                }))
            }
            Field::Pattern(pattern) => {
                let mut text = pattern.texts[0].clone();
                for (&part, after) in pattern.numbers.iter().zip(&pattern.texts[1..]) {
                    if self.palettes[field].is_widened {
                        self.palettes[part].widen();
                    }
                    text += &(fields[part].numbers()?.print(self.number(part)?) + after);
                }
                Some(Value::Text(text))
            }
        }
    }

    /// The least and the greatest number that a field can have here.
    fn range(&self, field: FieldId, numbers: &Numbers) -> Option<(i64, i64)> {
        let limits = self.constraints.iter().filter_map(|one| match *one {
            AtMost {
                field: own,
                bound,
                gap,
            } if own == field => Some(self.latest[bound].as_ref()?.number()? - gap),
            RefersBack { field: own, gap } if own == field => {
                Some(self.place.index as i64 + 1 - gap)
            }
            _ => None,
        });
        let high = limits.fold(numbers.high, i64::min);
        (numbers.low <= high).then_some((numbers.low, high))
    }

    /// Whether a field stands for one of some things, as a vertex does.
    fn refers(&self, field: FieldId) -> bool {
        self.constraints
            .iter()
            .any(|one| matches!(*one, AtMost { field: own, .. } if own == field))
    }

    /// Whether a field says how many things there are, even if the input lists none of them.
    fn is_size(&self, field: FieldId) -> bool {
        let bounds = |one: &_| matches!(*one, AtMost { bound, .. } if bound == field);
        self.format.fields[field].is_count() || self.constraints.iter().any(bounds)
    }

    pub(super) fn number(&mut self, field: FieldId) -> Option<i64> {
        let numbers = self.format.fields[field].numbers()?;
        if let Some(pinned) = self.pinned(field) {
            return Some(pinned);
        }
        let (low, high) = self.range(field, numbers)?;
        if self.is_size(field) {
            return Some(self.size(field, low, high));
        }
        let palette = &self.palettes[field];
        // References to only the first few things would leave the others idle.
        let is_parent = self
            .constraints
            .iter()
            .any(|one| matches!(*one, RefersBack { field: own, .. } if own == field));
        // The last things as parents make a deep tree.
        if self.refers(field)
            && self.place.length > 0
            && palette.mood != Mood::Notable
            && !(is_parent && palette.mood == Mood::Top)
        {
            return Some(self.random.random_range(low..=high));
        }
        Some(palette.number(numbers, low..=high, &self.format.landmarks, self.random))
    }

    fn pinned(&mut self, field: FieldId) -> Option<i64> {
        let pin = self.pin?;
        let is_first = self.palettes[field].is_untouched();
        let bounds_it = |one: &_| matches!(*one, AtMost { field: own, bound, .. } if (own, bound) == (pin.field, field));
        let value = match field == pin.field {
            true => Some(pin.value),
            false if self.constraints.iter().any(bounds_it) => Some(
                pin.value
                    .saturating_add(1)
                    .min(self.format.fields[field].numbers()?.high),
            ),
            false if self.keeps_to(Ordered(pin.field, field)) => {
                Some(self.format.fields[field].numbers()?.high)
            }
            false if self.keeps_to(Ordered(field, pin.field)) => {
                Some(self.format.fields[field].numbers()?.low)
            }
            false => pin
                .other_counts
                .filter(|_| self.is_size(field) && self.place.length == 0),
        };
        let value = value.filter(|_| is_first)?;
        self.palettes[field].drawn.push(Value::Number(value));
        Some(value)
    }

    fn size(&mut self, field: FieldId, mut low: i64, high: i64) -> i64 {
        if let Some(edges) = self.fewest_edges(field) {
            low = edges.clamp(low, high);
        }
        let most = i64::try_from(self.scale.most())
            .unwrap_or(i64::MAX)
            .clamp(low, high);
        // A graph that has only one edge for each vertex has few routes.
        let most = if self.counts_edges(field) && (0..100).contains(&most) {
            (2 * most).min(high)
        } else {
            most
        };
        let few = most.min(low + 3);
        let is_filled = matches!(self.scale, Scale::Filled(_));
        match self.random.random_range(0..16) {
            draw if is_filled && draw < self.odds_of_few(field) => {
                self.random.random_range(low..=few)
            }
            _ if is_filled => most,
            0 => low,
            1 => self.random.random_range(low..=few),
            2..=6 => most,
            _ => self.random.random_range((most / 3).clamp(low, most)..=most),
        }
    }

    /// In 16, how likely a count is to stay low in a filled input, which leaves room for the others.
    fn odds_of_few(&self, field: FieldId) -> i32 {
        let counts_blocks = |part: &Part| matches!(part, Part::Repeat { count, body, .. } if count.field == field && body.len() > 1);
        match self.begun + self.cells.len() {
            _ if self.format.parts.iter().any(counts_blocks) => 8,
            0 => 0,
            _ => 3,
        }
    }

    /// The fields of a graph's two ends, if `count` says how many edges it has.
    fn edges_of(&self, count: FieldId) -> Option<(FieldId, FieldId)> {
        fn first_fields(parts: &[Part], wanted: FieldId) -> Option<(FieldId, FieldId)> {
            parts.iter().find_map(|part| match part {
                Part::Repeat { count, body, .. } => match &body[..] {
                    [Part::Line(rows)] if count.field == wanted && !count.is_short => {
                        Some((*rows[0].fields.first()?, *rows[0].fields.get(1)?))
                    }
                    _ => first_fields(body, wanted),
                },
                Part::Line(_) => None,
            })
        }
        first_fields(&self.format.parts, count)
            .filter(|&(from, to)| self.refers(from) && self.refers(to))
    }

    fn counts_edges(&self, field: FieldId) -> bool {
        self.edges_of(field).is_some()
    }

    /// How many edges it takes to join the vertices, if `count` counts those and they must.
    fn fewest_edges(&self, count: FieldId) -> Option<i64> {
        let bound = self.vertices_joined_by(self.edges_of(count)?)?;
        Some(
            self.latest[bound]
                .as_ref()
                .filter(|_| bound != count)?
                .number()?
                - 1,
        )
    }

    fn vertices_joined_by(&self, wanted: (FieldId, FieldId)) -> Option<FieldId> {
        self.constraints.iter().find_map(|one| match *one {
            Connected { ends, bound } if ends == wanted => Some(bound),
            _ => None,
        })
    }

    /// Settles all the edges of a graph at its first line, if they have to fit together.
    pub(super) fn plan_edges(&mut self, from: FieldId, to: FieldId) -> Option<()> {
        let bound = self.vertices_joined_by((from, to));
        let demands = Demands {
            is_connected: bound.is_some(),
            allows_loops: !self.keeps_to(Unequal(from, to)),
            allows_twins: !self.keeps_to(NoTwinEdges(from, to)),
        };
        let refers_back =
            |one: &_| matches!(*one, RefersBack { field, .. } if field == from || field == to);
        let is_pinned = self
            .pin
            .is_some_and(|pin| pin.field == from || pin.field == to);
        if (!demands.is_connected && demands.allows_twins)
            || is_pinned
            || self.constraints.iter().any(refers_back)
        {
            return Some(());
        }
        let (low, high) = self.range(to, self.format.fields[to].numbers()?)?;
        let (first, size) = match bound {
            Some(bound) => (low.clamp(0, 1), self.latest[bound].as_ref()?.number()?),
            None => (low, high - low + 1),
        };
        // There is no room to scramble more vertices than the edges can join.
        let size = usize::try_from(size).ok()?.min(if demands.is_connected {
            self.place.length + 1
        } else {
            usize::MAX
        });
        let edges = graphs::draw(size, self.place.length, demands, self.random)?;
        let numbered = edges
            .iter()
            .rev()
            .map(|&(from, to)| (from as i64 + first, to as i64 + first));
        (self.planned[from], self.planned[to]) = numbered.unzip();
        Some(())
    }

    /// The length that a word must have here, if it is not free.
    fn fixed_length(&self, field: FieldId, words: &Words) -> Option<usize> {
        if self.keeps_to(SameLength(field)) && self.place.index > 0 {
            return self.latest[field]
                .as_ref()
                .map(|word| word.text().chars().count());
        }
        let stated = self.latest[words.length.field].as_ref()?;
        words.length.of(stated.number()?)
    }

    fn word(&mut self, field: FieldId, words: &Words) -> Option<String> {
        let fixed = self.fixed_length(field, words);
        let is_pinned = self.pin.is_some_and(|pin| pin.field == words.length.field);
        // A word of the cases may mean something to the puzzle, as "the" does in a title.
        let is_familiar = fixed.is_none()
            && matches!(
                self.palettes[field].mood,
                Mood::Seen | Mood::Cluster | Mood::Notable
            )
            && self.pin.is_none()
            && self.place.length > 1;
        if (self.keeps_to(Known(field)) && !is_pinned) || (is_familiar && self.random.random()) {
            return words.seen.iter().choose(self.random).cloned();
        }
        let length = match fixed {
            Some(length) => length,
            None if self.place.length > 1 && !is_pinned => self.short_length(field, words)?,
            None => self.length(words.length)?,
        };
        self.bytes_left.checked_sub(length)?;
        let spelling = Spelling {
            follows_steps: self.keeps_to(Spelt(field)),
            is_balanced: self.keeps_to(Balanced(field)),
        };
        let palette = &self.palettes[field];
        let is_free = !spelling.follows_steps && !spelling.is_balanced && self.pin.is_none();
        if is_free && palette.variety == usize::MAX && self.random.random_ratio(1, 12) {
            return Some(words.without_repeats(length, self.random));
        }
        let word = words.spell(&palette.letters, length, spelling, self.random)?;
        if self.pin.is_some() || !self.random.random_ratio(1, if self.echoes { 2 } else { 8 }) {
            return Some(word);
        }
        let earlier = palette
            .drawn
            .choose(self.random)
            .map_or(&*word, Value::text);
        let other = relative(earlier, &palette.letters, self.random);
        let lengths = self.format.fields[words.length.field].numbers()?.range();
        let other_length = other.chars().count();
        let fits = fixed.map_or(lengths.contains(&(other_length as i64)), |length| {
            length == other_length
        }) && other.chars().all(|letter| words.alphabet.contains(&letter))
            && (!spelling.follows_steps || words.can_spell(&other));
        Some(if fits && !spelling.is_balanced {
            other
        } else {
            word
        })
    }

    /// The length of one of many words, which follows their palette and not the input's scale.
    fn short_length(&mut self, field: FieldId, words: &Words) -> Option<usize> {
        let numbers = self.format.fields[words.length.field].numbers()?;
        let low = numbers.low.max(1);
        let high = numbers
            .high
            .min(USUAL_LENGTH.max(*numbers.seen.end()))
            .max(low);
        self.palettes[field]
            .number(numbers, low..=high, &[], self.random)
            .try_into()
            .ok()
    }
}
