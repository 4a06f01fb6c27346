//! Games in words, for summaries and the record of corrections.

use crate::event::{Event, GameResult, Outcome};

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
