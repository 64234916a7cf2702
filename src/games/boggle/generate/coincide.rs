//! Makes two things in a game alike, which a program may then take for one.

use super::Maker;
use crate::games::boggle::bounds::MAX_NAME;
use crate::games::boggle::{MIN_WORD, Player};

impl Maker<'_, '_> {
    /// Now and then, makes the last player the double of another. No line may be near its limit.
    pub(super) fn add_coincidence(&mut self) {
        let last = self.game.players.len() - 1;
        let other = self.game.players[self.choices.below(last)].clone();
        match self.choices.below(24) {
            22 => self.copy_notepad(&other),
            23 => self.move_letter_into_name(&other),
            _ => {}
        }
    }

    fn copy_notepad(&mut self, other: &Player) {
        let is_affordable = other.words.iter().all(|word| self.afford(word, 1));
        if is_affordable && let Some(player) = self.game.players.last_mut() {
            player.words.clone_from(&other.words);
        }
    }

    /// `Bo` writes `ATOM` and `BoA` writes `TOM`, so that name and word read alike when joined.
    fn move_letter_into_name(&mut self, other: &Player) {
        let Some(word) = other.words.iter().find(|word| word.len() > MIN_WORD) else {
            return;
        };
        let (first, rest) = word.split_at(1);
        let name = other.name.clone() + first;
        let is_free = self.game.players.iter().all(|player| player.name != name);
        if is_free
            && name.len() <= MAX_NAME
            && self.write(rest.into())
            && let Some(player) = self.game.players.last_mut()
        {
            player.name = name;
        }
    }
}
