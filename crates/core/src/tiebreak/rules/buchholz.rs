//! Buchholz and Sonneborn-Berger, with their unplayed rounds and cuts (8, 9.1, 14 to 16).

use super::{CUT_LOWEST, Case, cut};
use crate::{
    event::{Entry, EntryKind, Kind, Points},
    tiebreak::{
        Edition, Term, Total,
        context::{CountedRounds, is_voluntary},
        working::{Remark, TermUse},
    },
};

pub(in crate::tiebreak) fn buchholz(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    let records = if case.modifiers.fore { case.context.fore() } else { &case.context.records };
    sum_of_opponents(case, records, terms, Term::new)
}

pub(in crate::tiebreak) fn fore_buchholz(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    sum_of_opponents(case, case.context.fore(), terms, Term::new)
}

pub(in crate::tiebreak) fn sonneborn_berger(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    let product = |entry: &Entry, score| Term::product(entry, score, entry.points);
    sum_of_opponents(case, &case.context.records, terms, product)
}

/// Sonneborn-Berger with what was won taken from the same entries in another score (13.2).
pub(in crate::tiebreak) fn weighted(
    case: &Case<'_>,
    won: &[Entry],
    terms: &mut Vec<Term>,
) -> Total {
    let mut won = won.iter();
    let product = |entry: &Entry, score| {
        let same = won.find(|it| (it.round, it.game) == (entry.round, entry.game));
        Term::product(entry, score, same.map_or(Points::ZERO, |it| it.points))
    };
    sum_of_opponents(case, &case.context.records, terms, product)
}

fn sum_of_opponents(
    case: &Case<'_>,
    records: &CountedRounds,
    terms: &mut Vec<Term>,
    mut term: impl FnMut(&Entry, Points) -> Term,
) -> Total {
    let swiss = case.context.kind() == Kind::Swiss;
    terms.extend(records.of(case.player).iter().enumerate().map(|(at, entry)| {
        let as_played = !swiss
            || case.modifiers.forfeits_played
            || !matches!(entry.kind, EntryKind::Forfeit { .. });
        let (score, remark) = match entry.opponent() {
            Some(opponent) if as_played => real_opponent(case, records, entry, opponent),
            None if !swiss => return Term::ignored(entry, "No opponent."),
            _ if case.context.edition == Edition::Before2023 => virtual_opponent(case, records, at),
            _ => dummy_opponent(case, records, entry),
        };
        term(entry, score).because(remark)
    }));
    for _ in 0..case.modifiers.cut_lowest {
        cut_least_significant(case, terms);
    }
    cut(terms, 0, case.modifiers.cut_highest);
    Total::Sum
}

fn real_opponent(
    case: &Case<'_>,
    records: &CountedRounds,
    entry: &Entry,
    opponent: usize,
) -> (Points, Remark) {
    let (real, adjusted) = (records.scores[opponent], records.adjusted[opponent]);
    let remark = match (entry.kind, case.context.edition) {
        (_, Edition::Before2023) if real != adjusted => {
            Remark::Adjusted(real, "every unplayed round counts as a draw")
        }
        _ if real != adjusted => {
            Remark::Adjusted(real, "rounds missed at the end count as draws (16.3)")
        }
        (EntryKind::Forfeit { .. }, _) => Remark::Text("The forfeit counts as a game."),
        (EntryKind::Pending { .. }, _) => Remark::Text("No result yet."),
        _ if entry.round.is_some() && entry.round == records.drawn_round => {
            Remark::Text("The final round is taken as drawn.")
        }
        _ => Remark::None,
    };
    (adjusted, remark)
}

/// Article 16.4.
fn dummy_opponent(case: &Case<'_>, records: &CountedRounds, entry: &Entry) -> (Points, Remark) {
    let own = records.scores[case.player];
    let (cap, rule) = match entry.opponent() {
        Some(opponent) => (records.adjusted[opponent], "the scheduled opponent's score (16.4.1)"),
        None => (case.context.scoring().draw * records.length as i32, "a draw a round (16.4.2)"),
    };
    if case.context.edition >= Edition::Of2026 && own > cap {
        (cap, Remark::CappedDummy(own, rule))
    } else {
        (own, Remark::Text("A dummy opponent with the player's own score (16.4)."))
    }
}

/// Level with the player before the round, with the opposite result in it, and draws after it.
fn virtual_opponent(case: &Case<'_>, records: &CountedRounds, at: usize) -> (Points, Remark) {
    let (record, scoring) = (records.of(case.player), case.context.scoring());
    let before = record[..at].iter().map(|entry| entry.points).sum();
    let result = match record[at].points.cmp(&scoring.draw) {
        std::cmp::Ordering::Less => scoring.win,
        std::cmp::Ordering::Equal => scoring.draw,
        std::cmp::Ordering::Greater => scoring.loss,
    };
    let later = scoring.draw * (record.len() - at - 1) as i32;
    (before + result + later, Remark::Virtual { before, result, later })
}

/// The weakest opponent goes (14.1), unless a voluntary unplayed round brings no less (16.5).
fn cut_least_significant(case: &Case<'_>, terms: &mut [Term]) {
    let voluntary_go_first =
        case.context.kind() == Kind::Swiss && case.context.edition != Edition::Before2023;
    let voluntary = |entry: Entry| {
        is_voluntary(&entry) && !(case.modifiers.forfeits_played && entry.opponent().is_some())
    };
    let score = |term: &Term| term.basis.unwrap_or(term.amount);
    let counted = || terms.iter().enumerate().filter(|(_, term)| term.counts());

    let Some((weakest, least)) = counted().min_by_key(|(_, term)| (score(term), term.amount))
    else {
        return;
    };
    let missed = counted()
        .filter(|(_, term)| voluntary_go_first && term.entry.is_some_and(voluntary))
        .min_by_key(|(_, term)| (term.amount, score(term)))
        .filter(|(_, term)| term.amount >= least.amount);
    match missed {
        Some((at, _)) => {
            terms[at].fate =
                TermUse::Cut("Cut first, because the player chose to miss this round (16.5).");
        }
        None => terms[weakest].fate = TermUse::Cut(CUT_LOWEST),
    }
}
