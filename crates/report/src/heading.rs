//! The title and subtitle that every report on an event begins with.

use wallchart_core::{
    event::{Date, Event, Kind, Round},
    standings::Standings,
};

use crate::{
    Cell, Report,
    words::{counted, grouped_count},
};

/// An event's title, stage, venue and dates, as a report with nothing else in it.
pub fn event_heading(event: &Event) -> Report {
    Report::about(event, "")
}

/// Such as `40 players` or `8 teams`.
pub fn event_size(event: &Event) -> String {
    match event.team_play() {
        Some(play) => grouped_count(play.teams.len(), "team"),
        None => grouped_count(event.players().len(), "player"),
    }
}

impl Report {
    /// Titled with the event and its section; under that the subject, stage, venue and dates.
    pub(crate) fn about(event: &Event, subject: &str) -> Self {
        Self::about_round(event, subject, None)
    }

    /// The same for the event as it stood after a round; `None` is the latest.
    pub(crate) fn about_round(event: &Event, subject: &str, after: Option<Round>) -> Self {
        let details = event.details();
        let facts =
            [Some(subject.to_owned()), stage(event, after), details.venue.clone(), days(event)];
        Self {
            subtitle: facts.into_iter().flatten().filter(|fact| !fact.is_empty()).collect(),
            ..Self::new(title(event))
        }
    }
}

/// The event's name, with its section.
pub(crate) fn title(event: &Event) -> String {
    Some(event.title()).filter(|title| !title.is_empty()).unwrap_or("Untitled event".to_owned())
}

/// A season with only its first day stated is not an event of one day.
fn days(event: &Event) -> Option<String> {
    let details = event.details();
    match (details.first_day, details.last_day) {
        (Some(first), None) if event.is_continuous() => Some(format!("From {}", day(first))),
        (first @ Some(_), None) if event.team_play().is_some() => {
            dates(first, event.span().map(|days| days.1))
        }
        (first, last) => dates(first, last),
    }
}

pub(crate) fn round_word(event: &Event) -> &'static str {
    if event.has_nights() { "night" } else { "round" }
}

/// Such as `Round 3`, or `Night 3, 17 November 2026`.
pub fn round_title(event: &Event, round: Round) -> String {
    match (event.has_nights(), event.day_of_round(round)) {
        (true, Some(date)) => format!("Night {round}, {}", day(date)),
        (true, None) => format!("Night {round}"),
        (false, _) => format!("Round {round}"),
    }
}

/// The round that has been reached, and how many results up to it are still to come.
fn progress(event: &Event, after: Option<Round>) -> (u8, usize) {
    let round = after.map_or(event.rounds_begun(), Round::number);
    let awaited = (event.games().iter())
        .filter(|game| game.is_awaited() && game.round.map_or(0, Round::number) <= round);
    (round, awaited.count())
}

/// An event is called final only if its rules say how many rounds it has. A knockout is final when
/// it has a winner, whatever the round.
pub(crate) fn is_final(event: &Event, after: Option<Round>) -> bool {
    if event.rules().kind != Some(Kind::Knockout) || event.rounds().is_none() {
        return has_every_result(event, after);
    }
    let (round, awaited) = progress(event, after);
    event.rules().planned_rounds.is_some()
        && (round, awaited) == (event.rounds_begun(), 0)
        && Standings::of(event).is_over()
}

/// Whether the last round that is planned is complete.
pub(crate) fn has_every_result(event: &Event, after: Option<Round>) -> bool {
    let (round, awaited) = progress(event, after);
    let planned = event.rules().planned_rounds.map(Round::number);
    awaited == 0 && planned.is_some() && Some(round) >= planned.max(event.rounds())
}

fn stage(event: &Event, after: Option<Round>) -> Option<String> {
    if event.team_play().is_some() && after.is_none() {
        return crate::teams::stage(event);
    }
    let (round, awaited) = progress(event, after);
    let word = round_word(event);
    let stage = match (event.rounds(), event.rules().planned_rounds.map(Round::number)) {
        (None, _) if awaited == 0 => return None,
        (None, _) => "In progress".to_owned(),
        _ if round == 0 => format!("Before {word} 1"),
        _ if is_final(event, after) => format!("Final, after {}", counted(round, word)),
        (_, Some(planned)) if round < planned => format!("After {word} {round} of {planned}"),
        _ => format!("After {word} {round}"),
    };
    Some(match awaited {
        0 => stage,
        _ => format!("{stage}, with {} to come", counted(awaited, "result")),
    })
}

/// Such as `2 November 2026`.
pub fn day(date: Date) -> String {
    date.in_words()
}

/// For a table: `2 Nov 2026` to read, and `2026-11-02` to sort by and for data files.
pub(crate) fn short_day(date: Date) -> Cell {
    Cell::from(date.to_string()).shown_as(format!(
        "{} {} {}",
        date.day(),
        &month(date)[..3],
        date.year()
    ))
}

pub(crate) fn month(date: Date) -> &'static str {
    Date::MONTHS[date.month() as usize - 1]
}

pub(crate) fn dates(first: Option<Date>, last: Option<Date>) -> Option<String> {
    let (first, last) = (first.or(last)?, last.or(first)?);
    Some(match (first.year() == last.year(), first.month() == last.month()) {
        _ if first == last => day(first),
        (true, true) => format!("{}–{}", first.day(), day(last)),
        (true, false) => format!("{} {} – {}", first.day(), month(first), day(last)),
        (false, _) => format!("{} – {}", day(first), day(last)),
    })
}

#[cfg(test)]
mod tests {
    use wallchart_core::{
        event::{Draft, Game, GameResult, Match, MatchNo, Player, StartNo, Team, TeamNo, TeamPlay},
        running::{Change, pair_next},
    };

    use super::*;

    #[test]
    fn dates_do_not_repeat_what_they_share() {
        let span = |first: &str, last: &str| dates(first.parse().ok(), last.parse().ok()).unwrap();
        assert_eq!(span("2026-11-02", ""), "2 November 2026");
        assert_eq!(span("2026-11-02", "2026-11-06"), "2–6 November 2026");
        assert_eq!(span("2026-10-30", "2026-11-01"), "30 October – 1 November 2026");
        assert_eq!(span("2026-12-28", "2027-01-05"), "28 December 2026 – 5 January 2027");
    }

    #[test]
    fn a_league_with_no_last_day_runs_to_its_last_fixture() {
        let fixture = Match::new(MatchNo(1), TeamNo(1), TeamNo(2));
        let mut draft = Draft::default();
        draft.details.first_day = "2026-10-07".parse().ok();
        draft.team_play = Some(Box::new(TeamPlay {
            teams: vec![Team::new(TeamNo(1), "Ashby"), Team::new(TeamNo(2), "Brent")],
            matches: vec![Match { date: "2027-03-10".parse().ok(), ..fixture }],
            ..TeamPlay::default()
        }));
        assert_eq!(days(&draft.validate().unwrap()).unwrap(), "7 October 2026 – 10 March 2027");
    }

    #[test]
    fn a_knockout_is_final_when_it_has_a_winner_and_not_before() {
        let after = |event: &Event, change: Change| change.apply(event).unwrap().event;
        let told = |event: &Event| {
            let report = crate::standings(&Standings::of(event));
            let Some(crate::Block::Lead(lead)) = report.blocks.first() else { panic!() };
            format!("{}. {lead}", stage(event, None).unwrap())
        };
        let mut draft = Draft {
            players: (1..)
                .zip(["A", "B", "C", "D"])
                .map(|(no, name)| Player::new(StartNo(no), name))
                .collect(),
            games: [(1, 4), (2, 3)]
                .map(|(a, b)| {
                    Game::new(StartNo(a), StartNo(b), GameResult::FIRST_WINS).in_round(Round::FIRST)
                })
                .to_vec(),
            ..Draft::default()
        };
        (draft.rules.kind, draft.rules.planned_rounds) = (Some(Kind::Knockout), Round::new(2));
        let semis = draft.validate().unwrap();
        let withdraw = || Change::Withdraw(StartNo(1));
        assert_eq!(told(&after(&semis, withdraw())), "Final, after 1 round. B wins.");

        let paired = pair_next(&semis).unwrap().0.event;
        assert_eq!(told(&after(&paired, withdraw())), "Final, after 2 rounds. B wins.");
        let level = after(&paired, Change::Result { game: 2, result: GameResult::DRAW });
        assert!(told(&level).starts_with("After round 2. The final between"), "{}", told(&level));
        assert_eq!(told(&after(&level, withdraw())), "Final, after 2 rounds. B wins.");
    }

    #[test]
    fn an_event_is_final_only_when_its_last_round_is_complete() {
        let stage_of = |result: GameResult, planned: u8| {
            let mut draft = Draft {
                players: (1..=4).map(|no| Player::new(StartNo(no), "")).collect(),
                games: [(1, 2, GameResult::DRAW), (3, 4, result)]
                    .map(|(a, b, result)| {
                        Game::new(StartNo(a), StartNo(b), result).in_round(Round::FIRST)
                    })
                    .to_vec(),
                ..Draft::default()
            };
            draft.rules.planned_rounds = Round::new(planned);
            stage(&draft.validate().unwrap(), None).unwrap()
        };
        assert_eq!(stage_of(GameResult::DRAW, 1), "Final, after 1 round");
        assert_eq!(stage_of(GameResult::DRAW, 3), "After round 1 of 3");
        assert_eq!(stage_of(GameResult::DRAW, 0), "After round 1");
        assert_eq!(stage_of(GameResult::Pending, 1), "After round 1, with 1 result to come");
    }
}
