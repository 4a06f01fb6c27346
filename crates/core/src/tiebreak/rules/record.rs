//! Tie-breaks from the player's own record (7), and Koya (9.2).

use super::Case;
use crate::{
    event::{ByeKind, Colour, Entry, EntryKind, Kind, Outcome, Points},
    tiebreak::{
        Term, TiebreakValue, Total,
        context::is_voluntary,
        working::{Remark, TermUse},
    },
};

fn count(case: &Case<'_>, terms: &mut Vec<Term>, counts: impl Fn(&Entry) -> bool) -> Total {
    terms.extend(
        case.record().iter().map(|entry| Term::new(entry, TiebreakValue::whole(counts(entry)))),
    );
    Total::Sum
}

fn count_games(case: &Case<'_>, terms: &mut Vec<Term>, counts: impl Fn(&Entry) -> bool) -> Total {
    case.each_game(terms, |entry, _| Term::new(entry, TiebreakValue::whole(counts(entry))));
    Total::Sum
}

fn is_won(entry: &Entry) -> bool {
    matches!(entry.played(), Some((_, Outcome::Win)))
}

pub(in crate::tiebreak) fn wins(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    count(case, terms, |entry| is_won(entry) || entry.points == case.context.scoring().win)
}

pub(in crate::tiebreak) fn games_won(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    count_games(case, terms, is_won)
}

pub(in crate::tiebreak) fn games_with_black(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    count_with_black(case, terms, |_| true)
}

pub(in crate::tiebreak) fn wins_with_black(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    count_with_black(case, terms, is_won)
}

fn count_with_black(case: &Case<'_>, terms: &mut Vec<Term>, counts: fn(&Entry) -> bool) -> Total {
    if case.context.colours_unknown {
        return Total::Undefined("The colours of some games are not known.");
    }
    count_games(case, terms, |entry| entry.colour() == Some(Colour::Black) && counts(entry))
}

pub(in crate::tiebreak) fn rounds_elected(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    count(case, terms, |entry| !is_voluntary(entry))
}

pub(in crate::tiebreak) fn asked_for_bye(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    let byes = case.record().iter().filter(|entry| entry.kind == EntryKind::Bye(ByeKind::Half));
    terms.extend(byes.enumerate().map(|(earlier, entry)| match earlier {
        0 => Term::new(entry, TiebreakValue::whole(1)),
        _ => Term::ignored(entry, "A further bye changes nothing."),
    }));
    Total::Sum
}

pub(in crate::tiebreak) fn standard_points(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    terms.extend(case.record().iter().map(|entry| {
        let half_points = match entry.played() {
            Some((_, outcome)) => outcome.half_points().into(),
            None => entry.points.cmp(&case.context.scoring().draw) as i32 + 1,
        };
        Term::new(entry, Points::HALF * half_points)
    }));
    Total::Sum
}

pub(in crate::tiebreak) fn pairing_number(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    terms.push(Term::apart(TiebreakValue::whole(case.context.competitors.all[case.player].no.0)));
    Total::Sum
}

pub(in crate::tiebreak) fn points(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    terms.extend(case.record().iter().map(|entry| Term::new(entry, entry.points)));
    let from_results = case.record().iter().map(|entry| entry.points).sum();
    let adjustment = case.context.records.scores[case.player] - from_results;
    if adjustment != Points::ZERO {
        terms.push(Term::apart(adjustment).because(Remark::Text("Penalties and bonuses.")));
    }
    Total::Sum
}

pub(in crate::tiebreak) fn progressive(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    let competitors = &case.context.competitors;
    if competitors.rounds_paired.is_none() {
        return Total::Undefined("The order of the rounds is not known.");
    }
    let competitor = &competitors.all[case.player];
    let mut score = Points::ZERO;
    for entries in case.record().chunk_by(|a, b| a.round == b.round) {
        score += entries.iter().map(|entry| entry.points).sum();
        let Some(round) = entries[0].round else { continue };
        let term = Term::apart(score + competitor.adjustment_up_to(Some(round.number())));
        let is_cut = round.number() <= case.modifiers.cut_lowest;
        terms.push(Term {
            round: Some(round),
            entry: (entries.len() == 1).then_some(entries[0]),
            fate: if is_cut { TermUse::Cut("Cut as the earliest.") } else { TermUse::Counted },
            ..term
        });
    }
    Total::Sum
}

pub(in crate::tiebreak) fn koya(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    let records = &case.context.records;
    let games =
        if case.context.kind() == Kind::Swiss { records.length } else { records.most_pairings };
    let limit = TiebreakValue::product(case.context.scoring().win, Points::HALF * games as i32)
        + (Points::HALF * case.modifiers.limit_shift.into()).into();
    terms.extend(case.record().iter().map(|entry| {
        let Some(opponent) = entry.opponent() else { return Term::ignored(entry, "No opponent.") };
        let score = TiebreakValue::from(records.scores[opponent]);
        let term = Term { basis: Some(score), ..Term::new(entry, entry.points) };
        match score < limit {
            true => Term { fate: TermUse::Ignored, ..term.because(Remark::BelowLimit(limit)) },
            false => term,
        }
    }));
    Total::Sum
}
