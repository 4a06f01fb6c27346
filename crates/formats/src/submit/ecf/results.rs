//! The blocks of results.

use wallchart_core::{
    event::{Date, Event, Game, GameResult, MatchResult, Outcome, Round, Side},
    sorting::CompactSort,
};

use super::{EcfLine, date};
use crate::submit::{
    Finding, ascii,
    checks::{is_rated, pairing},
    details::ROUND_DAYS,
    form::Form,
};

/// Gives a section that has no days for its rounds those that FIDE was told.
pub(super) fn take_round_days(form: &mut Form, sections: &[usize]) {
    for &at in sections {
        let is_undated = form.sections[at].details().round_dates.is_empty();
        let Some(told) = form.recall(at, ROUND_DAYS.key, None).filter(|_| is_undated) else {
            continue;
        };
        let days = told.split(',').map_while(|day| day.trim().parse().ok());
        let mut draft = form.sections[at].to_draft();
        draft.details.round_dates = Round::up_to(Round::MAX.number()).zip(days).collect();
        if let Ok(section) = draft.validate() {
            form.sections[at] = section;
        }
    }
}

/// A block for each match, and one for the other games.
pub(super) fn games(form: &mut Form, section: &Event, name: &str, pins: &[usize]) -> Vec<EcfLine> {
    let mut lines = matches(form, section, pins);
    let rated = || section.games().iter().filter(|game| is_rated(game) && game.in_match.is_none());
    // A section needs every game's round. Other results need every game's day.
    let has_rounds = rated().all(|game| game.round.is_some());
    let undated = rated().filter(|game| !has_rounds && day_of(section, game).is_none());
    let finding =
        Finding::new("These games have neither a round nor a date").mend("Give each its date.");
    form.fault(finding.about(undated.map(|game| pairing(section, game))));
    if rated().next().is_none() {
        return lines;
    }
    let details = section.details();
    let title = [details.section.as_deref().unwrap_or_default(), &details.name, name]
        .into_iter()
        .find(|text| !text.is_empty());
    let heading = if has_rounds { "SECTION RESULTS" } else { "OTHER RESULTS" };
    lines.push(vec![(heading, title.unwrap_or_default().to_owned())]);
    lines.push(vec![("WHITE ON", "Unknown".to_owned())]);
    lines.extend(rated().map(|game| {
        let round = game.round.filter(|_| has_rounds).map(|round| ("ROUND", round.to_string()));
        game_line(section, game, pins, round)
    }));
    lines
}

/// In order of play. The date decides the rating month, so a match must have one.
fn matches(form: &mut Form, section: &Event, pins: &[usize]) -> Vec<EcfLine> {
    let Some(play) = section.team_play() else { return Vec::new() };
    let (mut blocks, mut undated) = (Vec::new(), Vec::new());
    for (it, card) in play.matches.iter().zip(section.match_cards()) {
        let games = card.lines.iter().filter_map(|line| section.games().get(line.game?));
        let games = Vec::from_iter(games.filter(|game| is_rated(game)));
        let Some(first) = games.first() else { continue };
        let day = it.date.or(day_of(section, first));
        undated.extend(day.is_none().then(|| play.title_of(it)));
        // Only the dash between the teams may stand between spaces.
        let [home, away] =
            [it.teams.home, it.teams.away].map(|no| ascii(play.name(no)).replace(" - ", "-"));
        let mut lines = vec![vec![("MATCH RESULTS", format!("{home} - {away}"))]];
        lines.extend(day.map(|day| vec![("RESULTS DATE", date(day))]));
        lines.push(vec![("WHITE ON", "Unknown".to_owned())]);
        lines.extend(games.iter().map(|game| {
            game_line(section, game, pins, game.board.map(|board| ("BOARD", board.to_string())))
        }));
        blocks.push((day, lines));
    }
    let finding = Finding::new("These matches have no date")
        .mend("Give each its date, which decides the month that it is rated in.");
    form.fault(finding.about(undated));
    let scores = play.matches.iter().zip(section.match_cards());
    let scores = scores
        .filter(|(it, card)| matches!(it.result, MatchResult::Score(_)) && card.lines.is_empty());
    let finding = Finding::new("These matches are left out, because only the score is known");
    form.warn(finding.about(scores.map(|(it, _)| play.title_of(it))));
    blocks.compact_sort_by_key(|block| block.0);
    blocks.into_iter().flat_map(|block| block.1).collect()
}

fn day_of(section: &Event, game: &Game) -> Option<Date> {
    let details = section.details();
    section.day_of(game).or(details.first_day.filter(|_| details.first_day == details.last_day))
}

/// `PIN1` is the home player, or outside a match White. `place` is the round or the board.
fn game_line(
    section: &Event,
    game: &Game,
    pins: &[usize],
    place: Option<(&'static str, String)>,
) -> EcfLine {
    let (mut game, mut colour) = (game.clone(), "WHITE");
    if game.in_match.is_some_and(|it| it.first == Side::Away) {
        game.swap_players();
        colour = "BLACK";
    }
    let pin = |no| section.index_of(no).map_or(0, |at| pins[at]).to_string();
    let score = match game.result {
        GameResult::Played(Outcome::Win, _) => "10",
        GameResult::Played(_, Outcome::Win) => "01",
        GameResult::Played(..)
        | GameResult::Forfeit(..)
        | GameResult::Pending
        | GameResult::Adjourned => "55",
    };
    let mut fields =
        vec![("PIN1", pin(game.first)), ("SCORE", score.to_owned()), ("PIN2", pin(game.second))];
    fields.extend(place);
    fields.extend(day_of(section, &game).map(|day| ("GAME DATE", date(day))));
    fields.extend((!game.colours_unknown).then(|| ("COLOUR", colour.to_owned())));
    fields
}
