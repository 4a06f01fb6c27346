//! What the engine writes. Callers parse the first two, so their layout is fixed.

use std::collections::BTreeMap;

use wallchart_core::{
    event::{Colour, StartNo},
    pairing::{Board, Float, Pairing, PairingCheck, Preference, PreferenceStrength, Seat},
};

/// White's number and Black's; a bye has 0 for Black.
fn numbers(boards: &[Board], byes: &[StartNo]) -> Vec<(u32, u32)> {
    boards
        .iter()
        .map(|board| (board.white.0, board.black.0))
        .chain(byes.iter().map(|player| (player.0, 0)))
        .collect()
}

pub fn pairs(pairing: &Pairing) -> String {
    let boards = numbers(&pairing.boards, &pairing.byes);
    boards.iter().fold(format!("{}\n", boards.len()), |text, (white, black)| {
        text + &format!("{white} {black}\n")
    })
}

pub fn differences(name: &str, check: &PairingCheck) -> String {
    let mut text = String::new();
    for round in &check.rounds {
        text += &format!("{name}: Round #{}\n", round.round);
        if let Some(deadlock) = &round.deadlock {
            text += &format!("No valid pairing exists for round {}: {deadlock}\n\n", round.round);
        } else if !round.agrees() {
            text += "  Checker pairings        Tournament pairings \n";
            let sides = [
                numbers(&round.system_only, &round.system_byes),
                numbers(&round.event_only, &round.event_byes),
            ];
            for row in 0..sides[0].len().max(sides[1].len()) {
                let [ours, theirs] = sides.each_ref().map(|side| {
                    side.get(row)
                        .map_or(String::new(), |(white, black)| format!("{white:3} - {black:3}"))
                });
                text += &format!("    {ours:9}                {theirs}\n");
            }
            text += "\n";
        }
    }
    text + "\n"
}

/// A table for people, with a blank line between score groups.
pub fn checklist(seats: &[Seat], pairing: Option<&Pairing>) -> String {
    let mut current: BTreeMap<u32, String> = BTreeMap::new();
    for (white, black) in
        pairing.map_or(Vec::new(), |pairing| numbers(&pairing.boards, &pairing.byes))
    {
        current.insert(white, if black == 0 { "(bye)".to_owned() } else { format!("({black}W)") });
        current.insert(black, format!("({white}B)"));
    }
    let rounds = seats.first().map_or(0, |seat| seat.opponents.len());
    let mut text = format!("ID\tPts\t{}\tPref\tC2\tC14\tC16\tCur", "-".repeat(rounds + 1));
    text.extend((1..=rounds).map(|round| format!("\tR{round}")));
    for group in seats.chunk_by(|a, b| a.score + a.virtual_points == b.score + b.virtual_points) {
        text += "\n";
        for seat in group {
            let colours: String = seat.colours.iter().map(|&colour| letter(colour)).collect();
            let [last, before] = seat
                .floats
                .map(|float| float.map_or("", |way| if way == Float::Up { "U" } else { "D" }));
            let (points, bye) = (
                f64::from(seat.score + seat.virtual_points),
                if seat.may_have_bye { 'Y' } else { 'N' },
            );
            let opponent = current.get(&seat.no.0).map_or("", String::as_str);
            text += &format!(
                "\n{}\t{points:?}\t{colours}\t{}\t{bye}\t{last}\t{before}\t{opponent}",
                seat.no,
                due(seat.due)
            );
            text.extend(
                seat.opponents
                    .iter()
                    .map(|opponent| opponent.map_or("\t".to_owned(), |no| format!("\t{no}"))),
            );
        }
    }
    text + "\n"
}

fn letter(colour: Colour) -> char {
    if colour == Colour::White { 'W' } else { 'B' }
}

fn due(preference: Option<Preference>) -> String {
    preference.map_or("A".to_owned(), |Preference { colour, strength }| match strength {
        PreferenceStrength::Absolute => letter(colour).to_string(),
        PreferenceStrength::Strong => format!("({})", letter(colour)),
        PreferenceStrength::Mild => letter(colour).to_lowercase().to_string(),
    })
}
