//! A seeded knockout. The top seeds get the byes, and the two highest can meet only in the final.

use crate::{
    event::{ByeKind, EntryKind, Kind},
    pairing::{
        Deadlock, FieldState, PairingSheet, PairingStep, Preference, SystemListing,
        colours::allocate_evenly, sheet::Engine, system::Authority,
    },
    random::DrawKey,
};

pub(super) const LISTING: SystemListing = SystemListing {
    name: "knockout",
    title: "Seeded knockout",
    summary: "Losers drop out. First meets last, and the top seeds get any byes.",
    settings: &[],
    authority: Authority::Reconstruction,
    build: |_| Box::new(Knockout::default()),
};

#[derive(Clone, Debug, Default)]
struct Knockout {
    /// Those still in, in the order of the bracket: neighbours meet.
    lines: Vec<Option<usize>>,
}

/// Whether a player was in the field of a round, counted from 0, up to the one being paired.
fn took_part(field: &FieldState, player: usize, round: usize) -> bool {
    let player = &field.players[player];
    player.past.get(round).map_or(player.present, |past| {
        !matches!(
            past.kind,
            EntryKind::Absent | EntryKind::Bye(ByeKind::Zero | ByeKind::Half | ByeKind::Full)
        )
    })
}

/// Who went through from a match. A level one shows by who plays on; in a replay a lot stands for the play-off.
fn winner(
    field: &FieldState,
    round: usize,
    sides: [Option<usize>; 2],
) -> Result<Option<usize>, Deadlock> {
    let lost_by_forfeit = |player: usize| {
        matches!(field.players[player].past[round].kind, EntryKind::Forfeit { won: false, .. })
    };
    let [first, second] = sides.map(|side| {
        side.filter(|&player| took_part(field, player, round) && !lost_by_forfeit(player))
    });
    let (Some(a), Some(b)) = (first, second) else { return Ok(first.or(second)) };
    let standing = |player: usize| {
        (field.players[player].past[round].points, took_part(field, player, round + 1))
    };
    match field.replay {
        _ if standing(a) != standing(b) => Ok(Some(if standing(a) > standing(b) { a } else { b })),
        _ if !standing(a).1 => Ok(None),
        Some(seed) => Ok([a, b]
            .into_iter()
            .min_by_key(|&player| DrawKey::new(seed).and(round as u64).and(player as u64).lot())),
        None => Err(Deadlock::Undecided(field.no(a), field.no(b))),
    }
}

/// The seed on each line of a bracket that holds this many, counted from 0. Neighbours meet.
pub(crate) fn bracket_order(seeds: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < seeds.max(2) {
        order = order.iter().flat_map(|&seed| [seed, 2 * order.len() - 1 - seed]).collect();
    }
    order
}

impl Knockout {
    fn draw(&mut self, field: &FieldState) {
        let seeds: Vec<usize> =
            (0..field.players.len()).filter(|&player| took_part(field, player, 0)).collect();
        let order = bracket_order(seeds.len());
        self.lines.clear();
        self.lines.extend(order.iter().map(|&seed| seeds.get(seed).copied()));
    }
}

impl Engine for Knockout {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        self.draw(field);
        let rounds = self.lines.len().ilog2() as usize;
        if field.rounds_done >= rounds {
            // A comparison may ask for more rounds than a knockout needs.
            return if field.replay.is_some() { Ok(()) } else { Err(Deadlock::Finished(rounds)) };
        }
        for round in 0..field.rounds_done {
            let matches = self.lines.len() / 2;
            for at in 0..matches {
                self.lines[at] =
                    winner(field, round, [self.lines[2 * at], self.lines[2 * at + 1]])?;
            }
            self.lines.truncate(matches);
        }
        if let Some(&player) = sheet.asked_about.first() {
            let how = if self.lines.contains(&Some(player)) {
                "follows the knockout bracket, which is arranged so that the top seeds meet last"
            } else {
                "is not in the bracket, or has been knocked out"
            };
            sheet.steps.push(PairingStep::Moved { player: field.no(player), how });
        }
        for sides in self.lines.chunks_exact(2) {
            let by_seed = [sides[0].min(sides[1]), sides[0].max(sides[1])];
            sheet.seat_scheduled(field, by_seed, |[higher, lower]| {
                allocate_evenly(&field.players[higher], &field.players[lower])
            })?;
        }
        Ok(())
    }

    fn kind(&self) -> Kind {
        Kind::Knockout
    }

    fn due(&self, field: &FieldState, player: usize) -> Option<Preference> {
        field.players[player].record.colours.evening_out()
    }
}
