//! Figures about an event as a whole, and about one person across events.
//!
//! Only games over the board count, on the scale 1, ½, 0, unless a figure says otherwise. Expected
//! scores are those of [`Summary`].

mod bracket;
mod career;
mod field;
mod games;
mod progress;
mod records;

pub use bracket::{Match, matches};
pub use career::{Career, GameRecord};
pub use field::{FieldRatings, GroupScore};
pub use games::{Band, ResultCounts, Unplayed, Upset};
pub use records::{BigUpset, Improvement, Performance, Run, SeasonRecords};

use crate::{
    event::{Points, Round},
    sorting::CompactSort,
    standings::{Standings, Summary},
};

/// How many of the leaders are followed round by round.
const LEADERS: usize = 6;
/// A performance from fewer games is doubtful, and is ranked only if nobody's has more.
pub const ENOUGH_GAMES: u32 = 4;

/// An event in figures. A player is an index into [`Event::players`](crate::event::Event::players).
#[derive(Clone, Debug, PartialEq)]
pub struct Statistics {
    /// Every game.
    pub results: ResultCounts,
    /// The rounds that have games.
    pub rounds: Vec<(Round, ResultCounts)>,
    /// The games between rated players, by the gap between them. No band is empty.
    pub bands: Vec<Band>,
    /// Wins by the lower-rated player, the widest gap first.
    pub upsets: Vec<Upset>,
    /// One for each player.
    pub summaries: Vec<Summary>,
    /// The fewest games against rated opponents from which a performance is ranked.
    pub enough_games: u32,
    /// The players with such a performance, the best first.
    pub performers: Vec<usize>,
    /// The first few in the standings, each with their score after every round, as the event scores.
    pub race: Vec<(usize, Vec<Points>)>,
    /// The ratings, if anybody has one.
    pub field: Option<FieldRatings>,
    /// By their share of the points, the best first.
    pub clubs: Vec<GroupScore>,
    /// The federations, by their share of the points, the best first.
    pub federations: Vec<GroupScore>,
    /// The rounds in which something was not played. Those that are not known come first.
    pub unplayed: Vec<(Option<Round>, Unplayed)>,
}

impl Statistics {
    /// For the whole event, whatever round the standings are after.
    pub fn new(standings: &Standings<'_>) -> Self {
        let event = standings.event();
        let whole = standings.options().after.map(|_| Standings::of(event));
        let standings = whole.as_ref().unwrap_or(standings);
        let summaries: Vec<Summary> =
            (0..event.players().len()).map(|player| standings.summary(player)).collect();
        let most = summaries.iter().map(|summary| summary.rated_games).max().unwrap_or(0);
        let enough_games = most.clamp(1, ENOUGH_GAMES);
        let mut performers: Vec<usize> =
            standings.places().iter().map(|place| place.player).collect();
        performers.retain(|&player| {
            summaries[player].rated_games >= enough_games && summaries[player].performance.is_some()
        });
        performers.compact_sort_by_key(|&player| std::cmp::Reverse(summaries[player].performance));
        Self {
            results: ResultCounts::of(event.games()),
            rounds: games::by_round(event),
            bands: games::by_gap(event),
            upsets: games::upsets(event),
            enough_games,
            performers,
            race: race(standings),
            field: FieldRatings::of(event),
            clubs: field::groups(event, &summaries, |player| player.club.as_deref()),
            federations: field::groups(event, &summaries, |player| player.federation.as_deref()),
            unplayed: games::unplayed(event),
            summaries,
        }
    }
}

fn race(standings: &Standings<'_>) -> Vec<(usize, Vec<Points>)> {
    let event = standings.event();
    let rounds = event.rounds().map_or(0, |_| event.rounds_begun());
    let scores = |player: usize| {
        let after = |round: Round| {
            let next = Round::new(round.number() + 1);
            let so_far = next.and_then(|next| event.score_before(event.players()[player].no, next));
            let entries = event.cards()[player].entries().iter();
            let left_out =
                entries.filter(|it| it.round <= Some(round) && !standings.counts(player, it));
            so_far.unwrap_or(event.cards()[player].score()) - left_out.map(|it| it.points).sum()
        };
        (player, Round::up_to(rounds).map(after).collect())
    };
    let leaders = standings.places().iter().take(if rounds > 1 { LEADERS } else { 0 });
    leaders.map(|place| scores(place.player)).collect()
}

#[cfg(test)]
mod tests;
