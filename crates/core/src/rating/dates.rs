//! What the days of the games show: who played where first, and slips such as 2062 for 2026.

use crate::{
    event::{Date, Event},
    words::some_of,
};

/// Of a person's entries, in order of their events' first days, the one with their earliest game.
/// They may have come late to a long event. `place` gives an entry's event and its index there.
pub(crate) fn earliest_entry<'a, T>(
    entries: impl Iterator<Item = T>,
    place: impl Fn(&T) -> (&'a Event, usize),
) -> Option<T> {
    let first_game = |(event, index): (&Event, usize)| {
        let games = event.cards()[index].entries().iter().filter_map(|entry| entry.game);
        let days = games.map(|game| event.day_of(&event.games()[game]));
        days.min().flatten().or(event.span().map(|days| days.0))
    };
    entries.reduce(|earliest, next| {
        let (ours, theirs) = (place(&earliest), place(&next));
        let [kept, other] = [ours, theirs].map(|(event, index)| event.players()[index].rating);
        // Cards are costly, and are seldom needed.
        let overlap = ours.0.span().zip(theirs.0.span()).is_some_and(|(a, b)| b.0 < a.1);
        let matters = overlap && other.is_some() && other != kept;
        if matters && first_game(theirs) < first_game(ours) { next } else { earliest }
    })
}

/// The earliest day after today on which the event says that a result came, if there is one.
///
/// A game without a day goes by the event's first. An event in progress may end after today, so its
/// last day counts only if that is more than a year away.
pub fn dated_after(event: &Event, today: Date) -> Option<Date> {
    let details = event.details();
    let results = event.games().iter().filter(|game| game.result.is_decided());
    let mut days = results.map(|game| event.day_of(game)).peekable();
    days.peek()?;
    // A league's last day is that of a fixture, which no rating rests on.
    let far_end = (details.last_day)
        .filter(|&last| last > today.plus_months(12) && event.team_play().is_none());
    days.chain([details.first_day, far_end]).flatten().filter(|&day| day > today).min()
}

/// Such a day in words. In a team event, the matches that have results on it follow.
pub fn day_and_matches(event: &Event, day: Date) -> String {
    let titles = Vec::from_iter(event.team_play().into_iter().flat_map(|play| {
        let matches = play.matches.iter().zip(event.match_cards());
        let begun = matches.filter(|(of, card)| of.date == Some(day) && card.has_begun());
        begun.map(|(of, _)| play.title_of(of))
    }));
    let titles = some_of(titles.iter().map(String::as_str)).map(|it| format!(" ({it})"));
    day.in_words() + &titles.unwrap_or_default()
}

/// Why an event is refused.
pub(crate) fn after_today(title: &str, event: &Event, day: Date) -> String {
    let title = if title.is_empty() { "The event" } else { title };
    let day = day_and_matches(event, day);
    format!(
        "{title} has a result dated {day}, which is after today. Correct the date, and try again."
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Draft, Game, GameResult, Player, StartNo, team_draft};

    fn ahead(days: [Option<&str>; 3], result: GameResult) -> Option<String> {
        let [first, last, played] = days.map(|day| day.map(|day| day.parse().unwrap()));
        let mut draft = Draft::default();
        (draft.details.first_day, draft.details.last_day) = (first, last);
        draft.players = vec![Player::new(StartNo(1), "Marlow"), Player::new(StartNo(2), "Quince")];
        draft.games.push(Game { date: played, ..Game::new(StartNo(1), StartNo(2), result) });
        let today = Date::constant(2026, 11, 7);
        dated_after(&draft.validate().unwrap(), today).map(|day| day.to_string())
    }

    #[test]
    fn a_mistyped_year_is_found_in_any_of_the_dates() {
        let (right, wrong) = (Some("2026-11-07"), Some("2062-11-07"));
        for days in [[wrong, None, None], [right, wrong, None], [None, None, wrong]] {
            assert_eq!(ahead(days, GameResult::DRAW).as_deref(), wrong);
        }
    }

    #[test]
    fn the_match_with_the_mistyped_date_is_named() {
        let mut draft = team_draft(4, 1, &["1 A-B 1", "1 C-D 0", "2 A-C"]);
        let (today, slip) = (Date::constant(2026, 11, 7), Date::constant(2062, 11, 7));
        for (of, day) in
            draft.team_play.as_mut().unwrap().matches.iter_mut().zip([today, slip, slip])
        {
            of.date = Some(day);
        }
        let event = draft.validate().unwrap();
        assert_eq!(dated_after(&event, today), Some(slip));
        assert_eq!(day_and_matches(&event, slip), "7 November 2062 (C v D)");
    }

    #[test]
    fn an_event_in_progress_or_to_come_is_no_slip() {
        let (today, spring) = (Some("2026-11-07"), Some("2027-04-30"));
        assert_eq!(ahead([today, spring, today], GameResult::DRAW), None);
        assert_eq!(ahead([spring, spring, spring], GameResult::Pending), None);
    }
}
