//! Games and matches in words, for summaries and the record of corrections.

use crate::{
    event::{BySide, Event, GameResult, MatchCard, MatchState, Outcome, Points, TeamPlay},
    people::forename_first,
};

/// Such as `Marlow v Quince in round 3`.
pub fn game_text(event: &Event, game: usize) -> String {
    let game = &event.games()[game];
    let [first, second] =
        [game.first, game.second].map(|no| event.player(no).map_or("", |player| &player.name));
    let when = (game.round.map(|round| format!(" in round {round}")))
        .or(game.date.map(|day| format!(" on {day}")));
    format!("{first} v {second}{}", when.unwrap_or_default())
}

/// Such as `Marlow v Quince in round 3 was 1–0 and is 0–1`.
pub fn result_change(event: &Event, game: usize, result: GameResult) -> String {
    let (before, now) = (result_text(event.games()[game].result), result_text(result));
    format!("{} was {before} and is {now}", game_text(event, game))
}

/// A correction for showing. It is stored with the names as the event writes them.
pub(crate) fn with_forenames_first(event: &Event, text: &str) -> String {
    let names = event.players().iter().map(|player| &*player.name);
    let mut names = Vec::from_iter(names.filter(|name| text.contains(name)));
    // One name may be the beginning of another.
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    names.iter().fold(text.to_owned(), |text, name| text.replace(name, &forename_first(name)))
}

pub fn result_text(result: GameResult) -> String {
    let scored = |outcome: Outcome| ["0", "½", "1"][usize::from(outcome.half_points())];
    match result {
        GameResult::Played(first, second) => format!("{}–{}", scored(first), scored(second)),
        GameResult::Forfeit(first, second) => {
            format!("{}–{} by forfeit", u8::from(first), u8::from(second))
        }
        GameResult::Pending | GameResult::Adjourned => "unfinished".to_owned(),
    }
}

/// Such as `Ashby v Dunmere on 2026-10-13`, for the match with this index.
pub fn match_text(play: &TeamPlay, at: usize) -> String {
    let of = &play.matches[at];
    let when = (of.date.map(|day| format!(" on {day}")))
        .or(of.round.map(|round| format!(" in round {round}")));
    format!("{}{}", play.title_of(of), when.unwrap_or_default())
}

/// `score` is the card's, in the order in which the teams are named.
pub fn score_text(card: &MatchCard, BySide { home, away }: BySide<Points>) -> String {
    match card.state {
        MatchState::ToPlay | MatchState::Postponed => "not played".to_owned(),
        MatchState::Unfinished => format!("{home}–{away} so far"),
        MatchState::Played => format!("{home}–{away}"),
        MatchState::Forfeited => format!("{home}–{away} by forfeit"),
        MatchState::Void => "void".to_owned(),
    }
}

/// A sentence, after a space, for each match whose score a change to some games has altered.
pub fn score_changes(before: &Event, after: &Event) -> String {
    let Some(play) = before.team_play() else { return String::new() };
    let cards = before.match_cards().iter().zip(after.match_cards());
    let scores = cards.map(|(was, is)| [was, is].map(|card| score_text(card, card.score)));
    let changed = scores.enumerate().filter(|(_, [was, is])| was != is);
    changed
        .map(|(at, [was, is])| {
            format!(" The match {} was {was} and is {is}.", match_text(play, at))
        })
        .collect()
}
