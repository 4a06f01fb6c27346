//! Tie-breaks from ratings (10). Only games over the board count, on the scale 1, ½, 0.

use super::{Case, cut};
use crate::{
    event::{Points, Rating},
    rating::tables::expected_score,
    tiebreak::{Term, TiebreakContext, TiebreakValue, Total, code::Modifiers, working::Remark},
};

const DROPPED: Total = Total::Undefined(
    "Somebody is unrated, so FIDE's rules drop this tie-break unless a rating is set for unrated \
     players, as with /U1400.",
);
const NO_GAMES: Total = Total::Undefined("There are no games over the board.");

impl Case<'_> {
    fn rating(&self, player: usize) -> Option<Rating> {
        self.context.competitors.all[player].rating.or(self.modifiers.unrated_as)
    }

    fn ratings_are_dropped(&self) -> bool {
        self.context.has_unrated && self.modifiers.unrated_as.is_none()
    }

    fn rating_remark(&self, player: usize) -> Remark {
        match self.context.competitors.all[player].rating {
            Some(_) => Remark::None,
            None => Remark::Text("Unrated, so counted at the rating set for unrated players."),
        }
    }

    fn list_opponents(&self, terms: &mut Vec<Term>) {
        self.each_game(terms, |entry, opponent| match self.rating(opponent) {
            Some(rating) => Term::new(entry, rating).because(self.rating_remark(opponent)),
            None => Term::ignored(entry, "Unrated, so left out."),
        });
    }

    /// The half points scored in the games that count, and the number of those.
    fn score_against_rated(&self) -> (i32, i32) {
        let games = self.context.records.games(self.player);
        let rated = games.filter(|&(_, opponent, _)| self.rating(opponent).is_some());
        rated.fold((0, 0), |(half_points, games), (.., outcome)| {
            (half_points + i32::from(outcome.half_points()), games + 1)
        })
    }
}

pub(in crate::tiebreak) fn own_rating(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    match case.rating(case.player) {
        Some(rating) if !case.ratings_are_dropped() => {
            terms.push(Term::apart(rating).because(case.rating_remark(case.player)));
            Total::Sum
        }
        _ => DROPPED,
    }
}

pub(in crate::tiebreak) fn average(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    if case.ratings_are_dropped() {
        return DROPPED;
    }
    case.list_opponents(terms);
    cut(terms, case.modifiers.cut_lowest, case.modifiers.cut_highest);
    Total::RoundedMean(0)
}

pub(in crate::tiebreak) fn average_of_rated(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    case.list_opponents(terms);
    Total::Mean
}

pub(in crate::tiebreak) fn performance_rating(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    if case.ratings_are_dropped() { DROPPED } else { performance_against_rated(case, terms) }
}

fn performance_against_rated(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    case.list_opponents(terms);
    match case.score_against_rated() {
        (_, 0) => NO_GAMES,
        (half_points, games) => Total::performance(half_points, games),
    }
}

/// The tournament performance rating, from the games against rated opponents.
pub(crate) fn performance(context: &TiebreakContext<'_>, player: usize) -> Option<TiebreakValue> {
    let case = Case { context, modifiers: Modifiers::default(), player, tied: &[] };
    case.value(performance_against_rated, &mut Vec::new())
}

pub(in crate::tiebreak) fn perfect_performance(case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
    if case.ratings_are_dropped() {
        return DROPPED;
    }
    case.list_opponents(terms);
    let score = match case.score_against_rated() {
        (_, 0) => return NO_GAMES,
        (0, _) => return Total::BelowAll,
        (half_points, _) => Points::HALF * half_points,
    };
    let counted = terms.iter().filter(|term| term.counts());
    let opponents: Vec<i32> = counted.map(|term| term.amount.scaled(0) as i32).collect();
    let is_enough = |rating: i32| {
        let expected = opponents.iter().map(|opponent| expected_score(rating - opponent));
        expected.sum::<i32>() >= score.hundredths()
    };
    let mut too_low = opponents.iter().min().unwrap_or(&0) - 800;
    let mut rating = opponents.iter().max().unwrap_or(&0) + 800;
    while rating - too_low > 1 {
        let middle = too_low.midpoint(rating);
        *(if is_enough(middle) { &mut rating } else { &mut too_low }) = middle;
    }
    for (term, opponent) in terms.iter_mut().filter(|term| term.counts()).zip(opponents) {
        term.basis = Some(term.amount);
        term.amount = TiebreakValue::hundredths(expected_score(rating - opponent));
    }
    Total::LowestRating { rating, score }
}
