//! The Dubov system (C.04.4.1, 2026). Nobody floats down: each score group takes the
//! [`upfloaters`] that it needs, and is then made into two equal [`sides`]. Those due White meet
//! those due Black, the weakest opposition so far against the highest rating.

mod sides;
mod upfloaters;

use self::{sides::Sides, upfloaters::Upfloaters};
use crate::{
    event::Colour,
    pairing::{
        Deadlock, FieldState, Float, Obstacle, PairingSheet, PairingStep, Preference,
        PreferenceStrength, SystemListing,
        field::Contestant,
        ranked_players::{RankedPlayers, absolute},
        sheet::Engine,
        system::{ACCELERATE, Authority},
    },
};

pub(super) const LISTING: SystemListing = SystemListing {
    name: "dubov",
    title: "FIDE Dubov (2026)",
    summary: "Evens out the opposition: those whose opponents have been weakest meet the strongest.",
    settings: &[ACCELERATE],
    authority: Authority::Rules,
    build: |_| Box::new(Dubov::default()),
};

#[derive(Clone, Debug, Default)]
struct Dubov {
    ranked: RankedPlayers,
    /// The indices of the bracket: its residents, then its upfloaters.
    members: Vec<usize>,
    upfloaters: Upfloaters,
    sides: Sides,
}

/// 1.6: one who has not played wants Black, mildly.
fn wish(field: &FieldState, player: usize) -> Option<Preference> {
    field
        .preference(player)
        .or(Some(Preference { colour: Colour::Black, strength: PreferenceStrength::Mild }))
}

/// 1.7: a whole number, a half rounding up; 0 before the first game.
fn aro(player: &Contestant) -> u32 {
    let games = player.opponents.len() as u32;
    (2 * player.record.opponents_ratings + games).checked_div(2 * games).unwrap_or(0)
}

impl Engine for Dubov {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        let ranked = &mut self.ranked;
        ranked.rank(field, |_| 0, |player| wish(field, player));
        ranked.connect(
            field,
            |_, wants| absolute(wants),
            |player| !field.players[player].barred_from_bye(),
        )?;
        ranked.settle_bye_first(field, sheet, |player| player);

        while let Some(first) = self.ranked.rest.open().next_from(0) {
            let end = self.ranked.group_end(first);
            self.members.clear();
            self.members.extend(self.ranked.unpaired().take_while(|&index| index < end));
            let residents = self.members.len();
            self.upfloaters.add_to(field, &mut self.ranked, &mut self.members);
            self.sides.pair(field, &self.ranked, &self.members);
            if self.members.iter().any(|&index| sheet.asks_about(self.ranked.players[index])) {
                self.give_reasons(field, sheet, residents);
            }
            for (a, b) in self.sides.pairs() {
                self.ranked.seat_fide(field, sheet, a.min(b), a.max(b));
            }
        }
        Ok(())
    }

    fn uses_ratings(&self) -> bool {
        true
    }

    fn due(&self, field: &FieldState, player: usize) -> Option<Preference> {
        wish(field, player)
    }

    fn is_seeded(&self) -> bool {
        true
    }

    fn float(&self, field: &FieldState, player: usize, rounds_ago: usize) -> Option<Float> {
        field.players[player]
            .floated(rounds_ago, Float::Up)
            .then_some(Float::Up)
            .filter(|_| rounds_ago == 1)
    }
}

impl Dubov {
    fn give_reasons(&self, field: &FieldState, sheet: &mut PairingSheet, residents: usize) {
        let (ranked, came_up) = (&self.ranked, &self.members[residents..]);
        let no = |index: usize| ranked.no(field, index);
        sheet.steps.push(PairingStep::Bracket {
            score: ranked.scores[self.members[0]],
            residents,
            came_down: Vec::new(),
            came_up: came_up.iter().map(|&index| no(index)).collect(),
            went_down: Vec::new(),
        });
        let rows: Vec<(usize, usize)> = self.sides.rows().collect();
        let pairs: Vec<(usize, usize)> = self.sides.pairs().collect();
        for (row, &(left, right)) in rows.iter().enumerate() {
            for (player, across) in [(left, right), (right, left)] {
                if !sheet.asks_about(ranked.players[player]) {
                    continue;
                }
                if came_up.contains(&player) {
                    let how = "floated up. The rules bring up as few players as possible from the \
                         nearest scores, and choose them by colour, then by fewest earlier \
                         upfloats, then by highest rank (C5 to C10)";
                    sheet.steps.push(PairingStep::Moved { player: no(player), how });
                }
                if self.sides.has_shifted(player) {
                    sheet.steps.push(PairingStep::Moved {
                        player: no(player),
                        how: "was moved to the other colour's side to make the two sides equal, as \
                         the player nearest the middle who could be moved (4.3)",
                    });
                }
                if player == left && field.rounds_done > 0 {
                    sheet.steps.push(PairingStep::Figure {
                        player: no(player),
                        name: "ARO",
                        hundredths: i64::from(aro(ranked.at(field, player))) * 100,
                    });
                }
                let was_free = pairs[row].1 == right
                    || (pairs[row + 1..].iter().any(|pair| pair.1 == right)
                        && ranked.players[pairs[row].1] > ranked.players[right]);
                let otherwise =
                    if was_free { Obstacle::RestUnpairable } else { Obstacle::TakenEarlier };
                let obstacle = (pairs[row].1 != right)
                    .then(|| ranked.bar(field, left, right).unwrap_or(otherwise));
                let rule = match field.rounds_done {
                    0 => "the top half meets the bottom half, in order",
                    _ => {
                        "those due White, starting from the lowest average rating of opponents \
                         (ARO), meet those due Black, starting from the highest rated"
                    }
                };
                sheet.obvious(no(player), no(across), rule, obstacle);
            }
        }
    }
}
