//! The matches of a knockout, and which led to which.

use crate::{
    event::{Kind, Points, Round},
    standings::Standings,
};

/// All the games of two players in one round. A player is an index into the event's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// Its round.
    pub round: Round,
    /// The lower starting number first.
    pub players: [usize; 2],
    /// Their scores, once a game has a result.
    pub scores: Option<[Points; 2]>,
    /// Who went through, as 0 or 1.
    pub winner: Option<usize>,
    /// Each player's match before this one, as an index among the matches.
    pub earlier: [Option<usize>; 2],
    /// One of them was out already, as in a match for third place.
    pub consolation: bool,
}

/// A knockout's matches, round by round. Any other event has none.
pub fn matches(standings: &Standings<'_>) -> Vec<Match> {
    let event = standings.event();
    let last = standings.options().after.map(Round::number).or(event.rounds());
    let rounds = last.filter(|_| standings.kind() == Kind::Knockout).unwrap_or(0);
    let count = event.players().len();
    let (mut latest, mut is_out) = (vec![None; count], vec![false; count]);
    let mut matches = Vec::new();
    for round in Round::up_to(rounds) {
        let entries = |player: usize| event.cards()[player].in_round(round);
        for player in 0..count {
            let opponent = entries(player).first().and_then(|entry| entry.opponent());
            let Some(other) = opponent.filter(|&other| other > player) else { continue };
            let players = [player, other];
            let [a, b] =
                players.map(|at| entries(at).iter().map(|entry| entry.points).sum::<Points>());
            let games = entries(player).iter().filter_map(|entry| entry.game);
            let decided = games.filter(|&at| event.games()[at].result.is_decided()).count();
            // A drawn match was settled off the record, and the places show how.
            let [place_a, place_b] = players.map(|at| standings.place(at).rank);
            let is_settled = !standings.are_tied(player, other)
                || players.iter().any(|&at| standings.placing(at).is_some());
            let winner = match a.cmp(&b) {
                _ if decided < entries(player).len() => None,
                std::cmp::Ordering::Equal if !is_settled || place_a == place_b => None,
                std::cmp::Ordering::Equal => Some(usize::from(place_b < place_a)),
                std::cmp::Ordering::Greater => Some(0),
                std::cmp::Ordering::Less => Some(1),
            };
            let consolation = players.iter().any(|&at| is_out[at]);
            let earlier = players.map(|at| latest[at].replace(matches.len()));
            winner.into_iter().for_each(|winner| is_out[players[1 - winner]] = true);
            let scores = (decided > 0).then_some([a, b]);
            matches.push(Match { round, players, scores, winner, earlier, consolation });
        }
    }
    matches
}
