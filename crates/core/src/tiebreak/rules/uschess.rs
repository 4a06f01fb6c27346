//! The US Chess tie-breaks (rule 34E). FIDE's adjusted scores, dummies and cuts play no part.

use std::cmp::Ordering;

use super::{Case, cut, record::progressive};
use crate::{
    event::{Entry, Points},
    tiebreak::{
        Term, TiebreakValue, Total,
        context::{gain_if_unplayed_were_drawn, is_unplayed},
        working::Remark,
    },
};

fn outcome_in_half_points(entry: &Entry) -> i32 {
    entry.played().map_or(0, |(_, outcome)| outcome.half_points().into())
}

pub(in crate::tiebreak) fn solkoff(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    let (records, draw) = (&case.context.records, case.context.scoring().draw);
    terms.extend(case.record().iter().map(|entry| {
        match entry.opponent() {
            Some(opponent) if !is_unplayed(entry) => {
                let real = records.scores[opponent];
                let adjusted = real + gain_if_unplayed_were_drawn(records.of(opponent), draw);
                let remark = Remark::Adjusted(real, "every unplayed round counts as a draw");
                Term::new(entry, adjusted).because(if adjusted == real {
                    Remark::None
                } else {
                    remark
                })
            }
            _ => Term::new(entry, TiebreakValue::ZERO)
                .because(Remark::Text("Not played, so it counts 0.")),
        }
    }));
    Total::Sum
}

/// Two are cut at each end from nine rounds up.
fn cuts(case: &Case<'_>) -> u8 {
    if case.context.records.length >= 9 { 2 } else { 1 }
}

pub(in crate::tiebreak) fn median(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    solkoff(case, terms);
    cut(terms, cuts(case), cuts(case));
    Total::Sum
}

pub(in crate::tiebreak) fn modified_median(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    solkoff(case, terms);
    let records = &case.context.records;
    let possible = case.context.scoring().win * records.length as i32;
    match (records.scores[case.player] * 2).cmp(&possible) {
        Ordering::Greater => cut(terms, cuts(case), 0),
        Ordering::Less => cut(terms, 0, cuts(case)),
        Ordering::Equal => cut(terms, cuts(case), cuts(case)),
    }
    Total::Sum
}

pub(in crate::tiebreak) fn cumulative(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    let total = progressive(case, terms);
    let unearned = |entry: &&Entry| is_unplayed(entry) && entry.points != Points::ZERO;
    if total == Total::Sum {
        terms.extend(case.record().iter().filter(unearned).map(|entry| {
            Term::new(entry, -entry.points)
                .because(Remark::Text("Deducted, because it was not played."))
        }));
    }
    total
}

pub(in crate::tiebreak) fn head_to_head(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    let games = case.context.records.games(case.player);
    let among = games.filter(|&(_, opponent, _)| case.is_tied_with(opponent));
    terms.extend(among.map(|(entry, ..)| {
        Term::new(entry, TiebreakValue::whole(outcome_in_half_points(entry) - 1))
    }));
    Total::Sum
}

pub(in crate::tiebreak) fn kashdan(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    case.each_game(terms, |entry, _| {
        Term::new(entry, TiebreakValue::whole([1, 2, 4][outcome_in_half_points(entry) as usize]))
    });
    Total::Sum
}

pub(in crate::tiebreak) fn sonneborn_berger(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    case.each_game(terms, |entry, opponent| {
        let result = Points::HALF * outcome_in_half_points(entry);
        Term::product(entry, case.context.records.scores[opponent], result)
    });
    Total::Sum
}

pub(in crate::tiebreak) fn opposition_performance(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    let players = &case.context.competitors.all;
    case.each_game(terms, |entry, opponent| {
        let games = case.context.records.games(opponent).filter_map(|(theirs, other, _)| {
            let rating = players[other].rating.filter(|_| !case.is_tied_with(other))?;
            Some(
                TiebreakValue::from(rating)
                    + TiebreakValue::whole(400 * (outcome_in_half_points(theirs) - 1)),
            )
        });
        let (sum, count) =
            games.fold((TiebreakValue::ZERO, 0), |(sum, count), game| (sum + game, count + 1));
        match sum.divided(count) {
            Some(performance) => Term::new(entry, performance),
            None => Term::ignored(entry, "The opponent met no rated player outside the tie."),
        }
    });
    Total::Mean
}
