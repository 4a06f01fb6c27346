//! What an event's players are waiting to see on some day: the entries, or one round's pairings.

use crate::{
    event::{Date, Event, Game, GameResult, Kind, MatchState, Round, TeamPlay},
    standings::Standings,
    teams::Progress,
};

/// An event is news for this many days after its last.
const DAYS_AFTER_THE_END: i64 = 7;
/// A fixed schedule that takes more days than this is a season's, not played round by round.
const DAYS_OF_A_TOURNAMENT: i64 = 21;
/// With no last day, a round that waits for results may be one of a championship that takes a season.
const DAYS_OF_A_SEASON: i64 = 365;

/// Where an event stands that is played in rounds, and is not over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Nobody is paired yet.
    Entries,
    /// This round is being played, or is about to be, or was the last to be.
    Round(Round),
}

/// A game, or in a team event a match.
struct Meeting {
    round: Round,
    day: Option<Date>,
    is_waiting: bool,
    /// Over the board. A withdrawal forfeits games in rounds that nobody has reached.
    is_played: bool,
}

impl Stage {
    /// `None` if the event is over, or has no rounds.
    pub fn of(event: &Event, today: Date) -> Option<Self> {
        let meetings = meetings(event)?;
        let Some(last) = meetings.iter().map(|it| it.round).max() else {
            return Some(Self::Entries);
        };
        let planned = event.rules().planned_rounds;
        let (is_over, is_awaited) = match Progress::of(event) {
            Some(progress) => (progress.is_final, progress.matches_left > 0),
            None => (Standings::of(event).is_over(), event.games().iter().any(Game::is_awaited)),
        };
        let is_open = kind(event) == Kind::Knockout || event.next_night().is_some();
        let has_more = is_awaited || planned > Some(last) || is_open;
        let is_paired_in_advance = kind(event) == Kind::RoundRobin && planned <= Some(last);
        let next = is_paired_in_advance.then(|| next_in_schedule(&meetings, today)).flatten();
        (has_more && !is_over).then(|| Self::Round(next.unwrap_or(last)))
    }

    /// The round whose pairings belong on the wall. There is none while the next is still to be
    /// paired, since the last would be taken for it.
    pub fn round_to_post(event: &Event, today: Date) -> Option<Round> {
        let meetings = meetings(event)?;
        let is_waiting = |round| meetings.iter().any(|it| it.round == round && it.is_waiting);
        match Self::of(event, today) {
            None => meetings.iter().map(|it| it.round).max(),
            Some(Self::Round(round)) => is_waiting(round).then_some(round),
            Some(Self::Entries) => None,
        }
    }

    /// The same as [`Stage::of`], if people may be gathered for it today. An event that was left unfinished long ago
    /// has none, and nor has a season's league, whose players go by its table. Club nights have one only
    /// while the results of this week's night are awaited.
    pub fn in_progress(event: &Event, today: Date) -> Option<Self> {
        let stage = Self::of(event, today)?;
        if let (Self::Round(night), true) = (stage, event.has_nights()) {
            let is_recent = |day: Date| today.days_since(day) < DAYS_AFTER_THE_END;
            let is_on = Self::round_to_post(event, today) == Some(night)
                && event.day_of_round(night).is_none_or(is_recent);
            return is_on.then_some(stage);
        }
        let is_waiting = stage == Self::Entries || meetings(event)?.iter().any(|it| it.is_waiting);
        let is_fixed = stage != Self::Entries && kind(event) == Kind::RoundRobin;
        let is_league = is_fixed && event.team_play().is_some();
        let Some((first, latest)) = event.span() else {
            return (is_waiting && !is_league).then_some(stage);
        };
        let (until, allowed) = match event.details().last_day {
            Some(_) => (latest, DAYS_AFTER_THE_END),
            None if is_waiting => (latest.max(today), DAYS_OF_A_SEASON),
            None => (latest.max(today), DAYS_OF_A_TOURNAMENT),
        };
        let is_a_seasons = until.days_since(first) > DAYS_OF_A_TOURNAMENT
            && (is_league || is_fixed && event.details().round_dates.is_empty());
        (today.days_since(latest) <= allowed && !is_a_seasons).then_some(stage)
    }
}

fn kind(event: &Event) -> Kind {
    event.team_play().map_or_else(|| event.kind(), TeamPlay::kind)
}

/// `None` if the event has no rounds.
fn meetings(event: &Event) -> Option<Vec<Meeting>> {
    let day_of = |round: Round| event.details().round_dates.get(&round).copied();
    let Some(play) = event.team_play() else {
        let of_game = |game: &Game| {
            Some(Meeting {
                round: game.round?,
                day: day_of(game.round?),
                is_waiting: game.is_awaited() && game.result == GameResult::Pending,
                is_played: game.result.is_played(),
            })
        };
        return (!event.is_challenge_ladder())
            .then(|| event.games().iter().map(of_game).collect())?;
    };
    let matches = play.matches.iter().zip(event.match_cards()).map(|(of, card)| {
        Some(Meeting {
            round: of.round?,
            day: of.date.or(day_of(of.round?)),
            is_waiting: matches!(card.state, MatchState::ToPlay | MatchState::Unfinished),
            is_played: card.state == MatchState::Played,
        })
    });
    matches.collect()
}

/// The first round that waits for a result. A game that was put off does not hold that back, once
/// half of a later round is played or its day has come.
fn next_in_schedule(meetings: &[Meeting], today: Date) -> Option<Round> {
    let in_round = |round: Round| meetings.iter().filter(move |it| it.round == round);
    let is_half_played = |&round: &Round| {
        let played = in_round(round).filter(|it| it.is_played).count();
        played > 0 && played >= in_round(round).filter(|it| it.is_waiting).count()
    };
    let last = meetings.iter().map(|it| it.round).max()?;
    let by_results = Round::up_to(last.number()).rev().find(is_half_played);
    let latest_day = meetings.iter().filter_map(|it| it.day).filter(|&day| day <= today).max();
    let by_day = meetings.iter().filter(|it| it.day.is_some() && it.day == latest_day);
    let reached = by_results.max(by_day.map(|it| it.round).min());
    let waiting = meetings.iter().filter(|it| it.is_waiting && Some(it.round) >= reached);
    waiting.map(|it| it.round).min()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Draft, Player, StartNo, Team, TeamNo};

    const TODAY: Date = Date::constant(2026, 11, 7);
    const SCHEDULE: [[(u32, u32); 2]; 3] = [[(1, 4), (2, 3)], [(4, 3), (1, 2)], [(2, 4), (3, 1)]];

    /// Of three rounds. Each word is a round: `1` is a win, `F` a forfeit and `.` no result.
    fn draft(kind: Kind, results: &str, days: [&str; 2]) -> Draft {
        let players = (1..=4).map(|no| Player::new(StartNo(no), format!("P{no}"))).collect();
        let mut draft = Draft { players, ..Draft::default() };
        (draft.rules.kind, draft.rules.planned_rounds) = (Some(kind), Round::new(3));
        [draft.details.first_day, draft.details.last_day] = days.map(|day| day.parse().ok());
        for ((round, pairs), marks) in Round::up_to(3).zip(SCHEDULE).zip(results.split(' ')) {
            for ((white, black), mark) in pairs.into_iter().zip(marks.chars()) {
                let result = match mark {
                    '1' => GameResult::FIRST_WINS,
                    'F' => GameResult::Forfeit(true, false),
                    _ => GameResult::Pending,
                };
                draft.games.push(Game::new(StartNo(white), StartNo(black), result).in_round(round));
            }
        }
        draft
    }

    /// The round, or 0 for the entries.
    fn shown(draft: Draft) -> Option<u8> {
        Stage::in_progress(&draft.validate().unwrap(), TODAY).map(|stage| match stage {
            Stage::Entries => 0,
            Stage::Round(round) => round.number(),
        })
    }

    #[test]
    fn a_swiss_shows_its_entries_and_then_its_last_round_until_it_is_over() {
        let stages = ["", "..", "11", "1. ..", "11 11 1.", "11 11 11"]
            .map(|results| shown(draft(Kind::Swiss, results, ["2026-11-06", "2026-11-08"])));
        assert_eq!(stages, [Some(0), Some(1), Some(1), Some(2), Some(3), None]);
    }

    #[test]
    fn a_round_comes_off_the_wall_when_its_results_are_in_unless_it_is_the_last() {
        let rounds = ["", "1.", "11", "1. ..", "11 11 11"].map(|results| {
            let event = draft(Kind::Swiss, results, ["", ""]).validate().unwrap();
            Stage::round_to_post(&event, TODAY).map(Round::number)
        });
        assert_eq!(rounds, [None, Some(1), None, Some(2), Some(3)]);
    }

    #[test]
    fn an_all_play_all_that_is_paired_in_advance_shows_the_round_that_is_next() {
        let stages = [".. .. ..", "11 .. ..", "1. 1. ..", "1F F. F.", "1. .."]
            .map(|results| shown(draft(Kind::RoundRobin, results, ["2026-11-06", ""])));
        assert_eq!(stages, [1, 2, 2, 2, 2].map(Some));

        let mut dated = draft(Kind::RoundRobin, "1. .. ..", ["2026-11-06", ""]);
        assert_eq!(shown(dated.clone()), Some(1));
        dated.details.round_dates.extend(Round::new(2).map(|round| (round, TODAY)));
        assert_eq!(shown(dated), Some(2));
    }

    #[test]
    fn an_event_that_was_left_unfinished_is_not_in_progress() {
        let swiss = |results, days| shown(draft(Kind::Swiss, results, days));
        assert_eq!(swiss("11 1.", ["2026-10-16", "2026-10-18"]), None);
        assert_eq!(swiss("11 1.", ["2019-10-16", ""]), None);
        assert_eq!(swiss("11 11", ["2026-09-01", ""]), None);
        assert_eq!(swiss("11 11", ["", ""]), None);
        assert_eq!(swiss("11 1.", ["2026-09-01", ""]), Some(2));
        assert_eq!(swiss("", ["2027-03-01", ""]), Some(0));
    }

    #[test]
    fn a_seasons_league_goes_by_its_table_and_a_days_by_its_round() {
        let season = draft(Kind::RoundRobin, "11 .. ..", ["2026-09-01", "2027-05-01"]);
        assert_eq!(shown(season), None);

        let league = |days: [&str; 3]| {
            let teams = (1..=4).map(|no| Team::new(TeamNo(no), format!("T{no}"))).collect();
            let mut play = TeamPlay { teams, ..TeamPlay::default() };
            for ((round, pairs), day) in Round::up_to(3).zip(SCHEDULE).zip(days) {
                for (home, away) in pairs {
                    let fixture = play.add_match(TeamNo(home as u16), TeamNo(away as u16)).unwrap();
                    (fixture.round, fixture.date) = (Some(round), day.parse().ok());
                }
            }
            shown(Draft { team_play: Some(Box::new(play)), ..Draft::default() })
        };
        assert_eq!(league(["2026-10-07", "2026-11-07", "2026-12-07"]), None);
        assert_eq!(league([""; 3]), None);
        assert_eq!(league(["2026-11-07"; 3]), Some(1));
    }
}
