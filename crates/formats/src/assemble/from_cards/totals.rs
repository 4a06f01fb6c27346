//! Results are the record, and a printed total is evidence.

use wallchart_core::event::{Bye, ByeKind, Card, EntryKind, Event, GameResult, Points, Round};

use super::{CardCell, CardRow, PlayerCards, three_for_a_win, validate};
use crate::{NoteKind, Setting, assemble::rest_rounds, note::Notes};

/// The event's players must be the cards' rows.
pub(super) fn reconcile(
    player_cards: &PlayerCards,
    event: Event,
    notes: &mut Notes,
) -> Option<Event> {
    let agrees = |event: &Event| disagreeing(player_cards, event).next().is_none();
    if player_cards.is_crosstable
        && let Some(unscored) = rest_rounds::unscored(&event).filter(agrees)
    {
        notes.remark(NoteKind::Assumed, rest_rounds::TAKEN_SO);
        return Some(unscored);
    } else if agrees(&event) {
        return Some(event);
    }
    let mut draft = event.to_draft();
    if !player_cards.scoring_declared {
        let mut trial = draft.clone();
        trial.rules.scoring = three_for_a_win();
        let trial = validate(trial, notes)?;
        if agrees(&trial) {
            let cause = "the printed totals count 3 for a win and 1 for a draw, so that is used";
            notes
                .remark(NoteKind::Scoring, cause)
                .hint("to score differently, give the points for a win, a draw and a loss")
                .set(Setting::Scoring);
            return Some(trial);
        }
    }
    for (row, card, printed) in disagreeing(player_cards, &event) {
        let figures = format!(
            "{} has a printed total of {printed}, and the results give {}",
            row.who(),
            card.score()
        );
        match hidden_byes(player_cards, &event, row, card, printed) {
            Some(byes) => {
                let cause = format!("{figures}; the difference is taken to be {}", describe(&byes));
                notes.warn(NoteKind::HiddenBye, cause).at(row.line);
                let bye = |(round, kind)| Bye::new(row.player.no, Some(round), kind);
                draft.byes.extend(byes.into_iter().map(bye));
            }
            None => {
                notes
                    .warn(NoteKind::WrongTotal, figures)
                    .at(row.line)
                    .hint("the results are used, not the printed total");
            }
        }
    }
    validate(draft, notes)
}

fn disagreeing<'a>(
    player_cards: &'a PlayerCards,
    event: &'a Event,
) -> impl Iterator<Item = (&'a CardRow, &'a Card, Points)> {
    player_cards.rows.iter().zip(event.cards()).filter_map(move |(row, card)| {
        let printed = row.total.filter(|&printed| printed != card.score())?;
        (!counts_ahead(event, row, card, printed - card.score())).then_some((row, card, printed))
    })
}

/// Programs may count booked byes, adjourned games and virtual points in a total.
fn counts_ahead(event: &Event, row: &CardRow, card: &Card, gap: Points) -> bool {
    let rules = event.rules();
    let not_begun = |round: Option<Round>| round > Round::new(event.rounds_begun());
    let is_adjourned = |game: usize| event.games()[game].result == GameResult::Adjourned;
    let adjourned = card.entries().iter().filter_map(|entry| entry.game);
    let adjourned = adjourned.filter(|&game| is_adjourned(game)).map(|_| rules.scoring.adjourned);
    let adjourned: Points = adjourned.sum();

    let mut booked = vec![Points::ZERO];
    for entry in card.entries().iter().filter(|entry| not_begun(entry.round)) {
        booked.push(booked[booked.len() - 1] + rules.scoring.worth(entry.kind));
    }
    let start = rules.acceleration.partition_point(|grant| grant.player < row.player.no);
    let grants = rules.acceleration[start..].iter().take_while(|g| g.player == row.player.no);
    let current = grants.filter(|grant| grant.round.number() >= event.rounds_begun()).take(3);
    current.map(|grant| grant.points).chain([Points::ZERO]).any(|virtual_points| {
        let rest = gap - virtual_points;
        booked.contains(&rest) || booked.contains(&(rest - adjourned))
    })
}

/// Open cells become half-point byes from the earliest on, then full points, until the gap closes.
fn hidden_byes(
    player_cards: &PlayerCards,
    event: &Event,
    row: &CardRow,
    card: &Card,
    printed: Points,
) -> Option<Vec<(Round, ByeKind)>> {
    let scoring = &event.rules().scoring;
    let is_absent = |round| matches!(card.in_round(round), [one] if one.kind == EntryKind::Absent);
    let open: Vec<Round> = (0..usize::from(event.rounds_begun()))
        .filter(|&column| row.cell(column) == CardCell::Open)
        .filter_map(|column| player_cards.round(column))
        .filter(|&round| is_absent(round))
        .collect();
    let mut score = card.score();
    let mut byes = Vec::new();
    for &round in &open {
        byes.push((round, ByeKind::Half));
        score += scoring.half_bye - scoring.zero_bye;
        if score == printed {
            return Some(byes);
        }
    }
    for at in 0..byes.len() {
        byes[at].1 = ByeKind::Full;
        score += scoring.full_bye - scoring.half_bye;
        if score == printed {
            return Some(byes);
        }
    }
    None
}

fn describe(byes: &[(Round, ByeKind)]) -> String {
    let one = |&(round, kind): &(Round, ByeKind)| {
        let worth = if kind == ByeKind::Half { "half" } else { "full" };
        format!("a {worth}-point bye in round {round}")
    };
    byes.iter().map(one).collect::<Vec<String>>().join(" and ")
}
