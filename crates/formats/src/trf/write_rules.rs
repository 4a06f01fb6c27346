//! The records of a TRF that hold the rules. The 2016 edition has them only as the engines' lines.

use wallchart_core::{
    event::{Acceleration, Colour, Event, EventRules, Points, Round, Scoring, StartNo},
    sorting::CompactSort,
    tiebreak::{Tiebreak, TiebreakOrder},
};

use super::{
    system_codes,
    write::{points, record},
};
use crate::write::on_one_line;

pub(super) fn before_players(event: &Event, edition_2026: bool, out: &mut String) {
    let rules = event.rules();
    if let Some(rounds) = rules.planned_rounds {
        record(out, format_args!("{} {rounds}", if edition_2026 { "142" } else { "XXR" }));
    }
    match (rules.initial_colour, edition_2026) {
        (Some(Colour::White), true) => record(out, "152 W"),
        (Some(Colour::Black), true) => record(out, "152 B"),
        (Some(Colour::White), false) => record(out, "XXC white1"),
        (Some(Colour::Black), false) => record(out, "XXC black1"),
        (None, _) => {}
    }
    if !rules.pairing_order.is_empty() {
        record(out, "XXC rank");
    }
    if rules.scoring != Scoring::default() {
        scoring(&rules.scoring, edition_2026, out);
    }
    if let Some(code) = system_codes::of(event).filter(|_| edition_2026) {
        record(out, format_args!("192 {}", on_one_line(&code)));
    }
    if let Some(codes) = rules.tiebreaks.as_ref().filter(|_| edition_2026) {
        record(out, tiebreaks(&on_one_line(codes)));
    }
    if let Some(code) = event.details().time_code.as_ref().filter(|_| edition_2026) {
        record(out, format_args!("222 {}", on_one_line(code)));
    }
}

pub(super) fn after_players(event: &Event, edition_2026: bool, out: &mut String) {
    let rules = event.rules();
    if edition_2026 {
        accelerated_ranges(rules, out)
    } else {
        accelerated_players(rules, out)
    }
    for group in &rules.forbidden {
        let numbers: String = group.players.iter().map(|no| format!(" {no:>4}")).collect();
        let (first, last) = (group.first_round, group.last_round);
        if !edition_2026 && (first, last) == (Round::FIRST, Round::MAX) {
            record(out, format_args!("XXP{numbers}"));
        } else {
            record(out, format_args!("260 {first:>3} {last:>3}{numbers}"));
        }
    }
    for adjustment in event.adjustments() {
        let (amount, round) =
            (points(adjustment.points), adjustment.round.map_or(0, Round::number));
        record(out, format_args!("299 {amount:>13}  {round:>3} {:>4}", adjustment.player));
    }
}

/// bbpPairings refuses the letter `A` of line 162, so those points go in its own lines. JaVaFo's
/// line comes last, and says what the others cannot.
fn scoring(scoring: &Scoring, edition_2026: bool, out: &mut String) {
    let mut stated = Scoring::new(scoring.win, scoring.draw, scoring.loss);
    (stated.pairing_bye, stated.adjourned) = (scoring.pairing_bye, scoring.adjourned);
    (stated.zero_bye, stated.forfeit_loss) = (scoring.zero_bye, scoring.forfeit_loss);
    let games = [("W", scoring.win), ("D", scoring.draw), ("L", scoring.loss)];
    if edition_2026 {
        let adjourned = (scoring.adjourned != scoring.draw).then_some(("X", scoring.adjourned));
        let letters = games.into_iter().chain([("P", scoring.pairing_bye)]).chain(adjourned);
        let pairs: Vec<String> =
            letters.map(|(letter, worth)| format!("{letter}{:>4}", points(worth))).collect();
        record(out, format_args!("162  {}", pairs.join("    ")));
    }
    let in_2016 = games.into_iter().chain([("U", scoring.pairing_bye)]).filter(|_| !edition_2026);
    let unplayed = [("Z", scoring.zero_bye), ("F", scoring.forfeit_loss)];
    let unplayed = unplayed.into_iter().filter(|&(_, worth)| worth != Points::ZERO);
    for (letter, worth) in in_2016.chain(unplayed) {
        record(out, format_args!("BB{letter} {:>4}", points(worth)));
    }
    if !edition_2026 || stated != *scoring {
        let [win, draw, loss] = scoring.with_black.unwrap_or(games.map(|(_, worth)| worth));
        let settings = [
            ("WW", scoring.win),
            ("WD", scoring.draw),
            ("WL", scoring.loss),
            ("BW", win),
            ("BD", draw),
            ("BL", loss),
            ("FW", scoring.forfeit_win),
            ("FL", scoring.forfeit_loss),
            ("FPB", scoring.full_bye),
            ("HPB", scoring.half_bye),
            ("ZPB", scoring.zero_bye),
            ("PAB", scoring.pairing_bye),
        ];
        let settings = settings.map(|(key, worth)| format!("{key}={}", points(worth)));
        record(out, format_args!("XXS {}", settings.join(" ")));
    }
}

/// Other programs take a bare code for one of FIDE's.
fn tiebreaks(list: &str) -> String {
    let words = list.split([' ', ',', ';']).filter(|word| !word.is_empty());
    let coded = |tiebreak: &Tiebreak| {
        let code = tiebreak.to_string().to_uppercase();
        if tiebreak.is_fides() || code.starts_with("OTHER_") {
            code
        } else {
            format!("OTHER_{code}")
        }
    };
    let codes = words.flat_map(|word| match word.parse::<TiebreakOrder>() {
        Ok(known) => known.0.iter().map(coded).collect(),
        Err(_) => vec![word.to_owned()],
    });
    match Vec::from_iter(codes).join(",") {
        codes if codes.is_empty() => "212 PTS".to_owned(),
        codes => format!("202 {codes}"),
    }
}

/// A line for each run of rounds with equal points, shared by neighbours who have the same runs.
fn accelerated_ranges(rules: &EventRules, out: &mut String) {
    let continues = |a: &Acceleration, b: &Acceleration| {
        (a.player, a.points, a.round.number() + 1) == (b.player, b.points, b.round.number())
    };
    let mut runs: Vec<(Round, Round, Points, StartNo)> = (rules.acceleration.chunk_by(continues))
        .map(|run| (run[0].round, run[run.len() - 1].round, run[0].points, run[0].player))
        .collect();
    runs.compact_sort_unstable();
    for block in runs.chunk_by(|a, b| (a.0, a.1, a.2, a.3.0 + 1) == (b.0, b.1, b.2, b.3.0)) {
        let ((first, last, worth, top), bottom) = (block[0], block[block.len() - 1].3);
        let worth = points(worth);
        record(out, format_args!("250      {worth:>4} {first:>3} {last:>3} {top:>4} {bottom:>4}"));
    }
}

fn accelerated_players(rules: &EventRules, out: &mut String) {
    for grants in rules.acceleration.chunk_by(|a, b| a.player == b.player) {
        let worth = |round| {
            let grant = grants.iter().find(|grant| grant.round == round);
            format!(" {:>4}", points(grant.map_or(Points::ZERO, |grant| grant.points)))
        };
        let rounds: String =
            Round::up_to(grants[grants.len() - 1].round.number()).map(worth).collect();
        record(out, format_args!("XXA {:>4}{rounds}", grants[0].player));
    }
}
