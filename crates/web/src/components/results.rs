use wallchart_core::event::{GameResult, Outcome};

use crate::words::forename_first;

/// Every way in which a game can end, each with its words.
pub fn results(first: &str, second: &str) -> [(GameResult, String); 10] {
    use Outcome::{Draw, Loss};
    let [first, second] = [first, second].map(forename_first);
    [
        (GameResult::Pending, "No result".to_owned()),
        (GameResult::FIRST_WINS, format!("1–0: {first} won")),
        (GameResult::DRAW, "½–½: drawn".to_owned()),
        (GameResult::SECOND_WINS, format!("0–1: {second} won")),
        (GameResult::Forfeit(true, false), format!("{first} won by forfeit")),
        (GameResult::Forfeit(false, true), format!("{second} won by forfeit")),
        (GameResult::Forfeit(false, false), "Both lost by forfeit".to_owned()),
        (GameResult::Played(Draw, Loss), "½–0, after a penalty".to_owned()),
        (GameResult::Played(Loss, Draw), "0–½, after a penalty".to_owned()),
        (GameResult::Played(Loss, Loss), "0–0, after a penalty".to_owned()),
    ]
}
