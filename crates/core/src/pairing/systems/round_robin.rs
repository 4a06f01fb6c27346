//! All-play-alls by the Berger tables (C.05, annex 1), of any size and any number of cycles.

use crate::{
    event::{ByeKind, Colour, Kind},
    pairing::{
        Deadlock, FieldState, PairingSheet, Preference, SystemListing, SystemSetting,
        sheet::Engine, system::Authority,
    },
};

pub(super) const LISTING: SystemListing = SystemListing {
    name: "round-robin",
    title: "All-play-all (Berger tables)",
    summary: "Everybody meets everybody, in an order fixed by the starting numbers.",
    settings: &[
        SystemSetting {
            key: "cycles",
            meaning: "How many times each two players meet. Unless set, as often as the planned \
                 rounds allow.",
            choices: &[],
            default: "",
            range: (1, 99),
        },
        SystemSetting {
            key: "swap",
            meaning: "In a double all-play-all, swap the last two rounds of the first cycle, so that \
                 nobody has one colour three times running.",
            choices: &["yes", "no"],
            default: "yes",
            range: (0, 0),
        },
    ],
    authority: Authority::Rules,
    build: |system| {
        Box::new(RoundRobin { cycles: system.number("cycles"), swap: system.word("swap") == "yes" })
    },
};

#[derive(Clone, Debug)]
struct RoundRobin {
    cycles: Option<usize>,
    swap: bool,
}

/// The boards of a round, White first, for an even number of seats. All count from 0.
fn berger(seats: usize, round: usize) -> impl Iterator<Item = (usize, usize)> {
    let circle = seats - 1;
    let pivot = round * (seats / 2) % circle;
    let first = if pivot < seats / 2 { (pivot, circle) } else { (circle, pivot) };
    std::iter::once(first).chain(
        (1..seats / 2).map(move |step| ((pivot + step) % circle, (pivot + circle - step) % circle)),
    )
}

/// The cycle and the boards of a round of any cycle. With `swap`, the last two rounds of the first
/// cycle change places.
pub(crate) fn berger_round(
    seats: usize,
    round: usize,
    swap: bool,
) -> (usize, impl Iterator<Item = (usize, usize)>) {
    let length = seats - 1;
    let (cycle, round) = (round / length, round % length);
    let is_swapped = swap && cycle == 0 && length > 1 && round + 2 >= length;
    (cycle, berger(seats, if is_swapped { 2 * length - 3 - round } else { round }))
}

impl Engine for RoundRobin {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        let seats = field.players.len().next_multiple_of(2).max(2);
        let length = seats - 1;
        let cycles = self.cycles.unwrap_or(
            field.conditions.rounds.map_or(1, |rounds| usize::from(rounds).div_ceil(length)),
        );
        let (cycle, boards) = berger_round(seats, field.rounds_done, self.swap && cycles == 2);
        if cycle >= cycles {
            return Err(Deadlock::Finished(cycles * length));
        }
        sheet.bye_kind = ByeKind::Zero;
        let colour = if cycle.is_multiple_of(2) { Colour::White } else { Colour::Black };
        for (first, second) in boards {
            sheet.seat_scheduled(field, [first, second].map(Some), |_| Some((colour, "the Berger table fixes opponents and colours, and each cycle reverses the colours")))?;
        }
        Ok(())
    }

    fn kind(&self) -> Kind {
        Kind::RoundRobin
    }

    fn due(&self, _: &FieldState, _: usize) -> Option<Preference> {
        None
    }
}

#[test]
fn six_players_have_the_published_table() {
    let round = |round: usize| {
        berger(6, round)
            .map(|(white, black)| format!("{}-{}", white + 1, black + 1))
            .collect::<Vec<String>>()
            .join(" ")
    };
    assert_eq!(
        [0, 1, 2, 3, 4].map(round),
        ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
    );
}
