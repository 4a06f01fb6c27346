//! How strong each team is likely to be in its matches to come.
//!
//! A team's rating on a board is the mean of those who have played there. Its form is one figure
//! added to them all. That is taken to be normal about zero, and is fitted to the results so far.

use std::f64::consts::LN_10;

use super::records::TeamTerms;
use crate::{
    event::{GameResult, MatchResult, Scale, Side, StartNo},
    fairness::on_elo_scale,
};

/// How far a team's true strength is thought to lie from its ratings, before any result.
const SPREAD: f64 = 60.0;
/// The same where none of its players has a rating. Between the two, it goes by the unrated boards.
const UNRATED_SPREAD: f64 = 120.0;

/// One team, in Elo points.
#[derive(Clone, Debug)]
pub(super) struct Strength {
    pub boards: Vec<f64>,
    pub form: f64,
    /// The standard deviation of the form.
    pub doubt: f64,
}

/// Some games between two teams: the home team's lead in rating, and its score out of so many.
struct Evidence {
    teams: [usize; 2],
    lead: f64,
    score: f64,
    games: f64,
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    (count > 0.0).then(|| sum / count)
}

fn elo(terms: &TeamTerms<'_>, scale: Scale, no: StartNo) -> Option<f64> {
    Some(on_elo_scale(terms.event.player(no)?.rating?.0.into(), scale))
}

pub(super) fn strengths(terms: &TeamTerms<'_>) -> Vec<Strength> {
    let mut strengths = by_ratings(terms);
    let evidence = evidence(terms, &strengths);
    let priors = Vec::from_iter(strengths.iter().map(|it| 1.0 / (it.doubt * it.doubt)));
    let slope = LN_10 / 400.0;
    // Newton's method, with half steps since every team moves at once.
    for _ in 0..60 {
        let mut pull =
            Vec::from_iter(strengths.iter().zip(&priors).map(|(it, prior)| -it.form * prior));
        let mut weight = priors.clone();
        for &Evidence { teams: [home, away], lead, score, games } in &evidence {
            let lead = lead + strengths[home].form - strengths[away].form;
            let expected = 1.0 / (1.0 + libm::exp(-slope * lead));
            for (team, sign) in [(home, 1.0), (away, -1.0)] {
                pull[team] += sign * slope * (score - games * expected);
                weight[team] += slope * slope * games * expected * (1.0 - expected);
            }
        }
        for ((strength, pull), weight) in strengths.iter_mut().zip(pull).zip(weight) {
            strength.form += pull / weight / 2.0;
            strength.doubt = weight.recip().sqrt();
        }
    }
    strengths
}

fn by_ratings(terms: &TeamTerms<'_>) -> Vec<Strength> {
    let (play, boards, scale) = (terms.play, usize::from(terms.boards), terms.event.scale());
    let mut seen = vec![vec![Vec::new(); boards]; play.teams.len()];
    for (of, card) in play.matches.iter().zip(terms.event.match_cards()) {
        for (side, line) in card.lines.iter().flat_map(|line| Side::BOTH.map(|side| (side, line))) {
            let Some(team) = play.index_of(of.teams[side]) else { continue };
            let Some(board) = seen[team].get_mut(usize::from(line.board) - 1) else { continue };
            board.extend(line.players[side].and_then(|no| elo(terms, scale, no)));
        }
    }
    let known = Vec::from_iter(play.teams.iter().zip(seen).map(|(team, seen)| {
        let registered = |board: usize| elo(terms, scale, *team.squad.get(board)?);
        let each = seen.into_iter().enumerate();
        Vec::from_iter(
            each.map(|(board, seen)| mean(seen.into_iter()).or_else(|| registered(board))),
        )
    }));
    let overall = mean(known.iter().flatten().flatten().copied()).unwrap_or(1600.0);
    let usual = |board: usize| mean(known.iter().filter_map(|team| team[board])).unwrap_or(overall);
    let usual = Vec::from_iter((0..boards).map(usual));
    let strength = |team: &Vec<Option<f64>>| {
        let leads = team.iter().zip(&usual).filter_map(|(own, usual)| Some((*own)? - usual));
        let rated = leads.clone().count() as f64;
        // One strong player says little of the rest, so a usual board counts among the rated ones.
        let lead = leads.sum::<f64>() / (rated + 1.0);
        let unrated = 1.0 - rated / boards.max(1) as f64;
        Strength {
            boards: team
                .iter()
                .zip(&usual)
                .map(|(own, usual)| own.unwrap_or(usual + lead))
                .collect(),
            form: 0.0,
            doubt: SPREAD + (UNRATED_SPREAD - SPREAD) * unrated,
        }
    };
    known.iter().map(strength).collect()
}

fn evidence(terms: &TeamTerms<'_>, strengths: &[Strength]) -> Vec<Evidence> {
    let (play, scale) = (terms.play, terms.event.scale());
    let mut all = Vec::new();
    for (of, card) in play.matches.iter().zip(terms.event.match_cards()) {
        let (Some(home), Some(away)) = (play.index_of(of.teams.home), play.index_of(of.teams.away))
        else {
            continue;
        };
        let teams = [home, away];
        if let MatchResult::Score(score) = of.result {
            let [ours, theirs] = teams.map(|team| mean(strengths[team].boards.iter().copied()));
            let [won, lost, a_game] =
                [score.home, score.away, terms.event.rules().scoring.win].map(f64::from);
            let (lead, a_game) = (ours.unwrap_or(0.0) - theirs.unwrap_or(0.0), a_game.max(0.01));
            all.push(Evidence {
                teams,
                lead,
                score: won / a_game,
                games: ((won + lost) / a_game).max(0.0),
            });
            continue;
        }
        for line in &card.lines {
            let GameResult::Played(outcome, _) = line.result else { continue };
            let rating = |side: Side, team: usize| {
                let usual = strengths[team].boards.get(usize::from(line.board) - 1).copied();
                line.players[side].and_then(|no| elo(terms, scale, no)).or(usual)
            };
            let Some((ours, theirs)) = rating(Side::Home, home).zip(rating(Side::Away, away))
            else {
                continue;
            };
            let score = f64::from(outcome.half_points()) / 2.0;
            all.push(Evidence { teams, lead: ours - theirs, score, games: 1.0 });
        }
    }
    all
}
