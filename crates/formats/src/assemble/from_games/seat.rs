//! A row whose two players each have a team, so that it may be a board of a match.

use wallchart_core::event::{Colour, GameResult, Outcome, Side};

use super::{
    ResultRemarks, RowKind, RowPlayer, Unsound, happening, is_placeholder, result_of,
    results::forfeited,
};
use crate::fields::is_one_of;

/// What is written for a player who did not come, and for one whose name is not known.
pub(super) const ABSENT: &str = "Default";
pub(super) const UNNAMED: &str = "Not named";

/// A board, from the side of its row's player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RowSeat<'a> {
    /// The player's team, and the other.
    pub teams: [&'a str; 2],
    /// Known where the file is laid out as matches. Otherwise its teams may be only clubs.
    pub side: Option<Side>,
    pub colour: Option<Colour>,
    pub result: GameResult,
}

impl<'a> RowSeat<'a> {
    /// The teams at home and away, if that is known.
    pub(crate) fn by_side(self) -> Option<[&'a str; 2]> {
        Some(if self.side? == Side::Home { self.teams } else { self.reversed().teams })
    }

    pub(crate) fn reversed(self) -> Self {
        Self {
            teams: [self.teams[1], self.teams[0]],
            side: self.side.map(|side| !side),
            colour: self.colour.map(|colour| !colour),
            result: self.result.reversed(),
        }
    }
}

fn is_unnamed(name: &str) -> bool {
    is_one_of(name, &[UNNAMED, "unnamed", "unknown", "n.n.", "nn", "?", "tba", "tbc", "tbd"])
}

fn is_absent(name: &str) -> bool {
    const WORDS: [&str; 17] = [
        "absent",
        "conceded",
        "board conceded",
        "conceded board",
        "board default",
        "board defaulted",
        "defaulted board",
        "forfeited",
        "board forfeited",
        "no opponent",
        "no-show",
        "nobody",
        "no one",
        "vacant",
        "nicht besetzt",
        "unbesetzt",
        "brett nicht besetzt",
    ];
    is_placeholder(name) && !is_unnamed(name)
        || is_one_of(name.trim_matches(['(', ')', '[', ']', '.']), &WORDS)
}

/// A word such as `Default` that the result gives points to, against a named player.
pub(crate) fn absent_scorer<'a>(names: [&'a str; 2], written: &str) -> Option<&'a str> {
    let scores = match result_of(written)? {
        GameResult::Played(first, second) => [first, second].map(|it| it != Outcome::Loss),
        GameResult::Forfeit(first, second) => [first, second],
        GameResult::Pending | GameResult::Adjourned => return None,
    };
    let is_said_absent = |name: &str| is_absent(name) && name.contains(char::is_alphabetic);
    let mut sides = (0..2).filter(|&at| scores[at] && !is_nobody(names[1 - at]));
    sides.find(|&at| is_said_absent(names[at])).map(|at| names[at])
}

/// Whether a board has no name on this side.
pub(crate) fn is_nobody(name: &str) -> bool {
    is_unnamed(name) || is_absent(name)
}

/// As [`happening`], with the board if there may be one. `side` and `colour` are the first player's.
/// A board that names nobody is about a player with no name.
#[inline]
pub(crate) fn seated<'a>(
    players: [RowPlayer<'a>; 2],
    written: &str,
    remarks: ResultRemarks,
    (side, colour): (Option<Side>, Option<Colour>),
) -> Result<(RowPlayer<'a>, RowKind<'a>, Option<RowSeat<'a>>), Unsound> {
    let teams = players[0].team.zip(players[1].team).map(<[&str; 2]>::from);
    let Some(teams) = teams.filter(|teams| !teams.iter().any(|team| is_placeholder(team))) else {
        return happening(players, written, remarks).map(|(player, what)| (player, what, None));
    };
    let names = [players[0].name, players[1].name];
    let lacks = names.map(if side.is_some() { is_nobody } else { is_placeholder });
    let (player, what) = match (side, lacks) {
        (None, _) | (_, [false, false]) => happening(players, written, remarks)?,
        (Some(_), _) => {
            let named = players.into_iter().find(|player| !is_nobody(player.name));
            (named.unwrap_or_default(), RowKind::Entry)
        }
    };
    let result = match what {
        RowKind::Game { result, .. } => result,
        RowKind::Bye(_) | RowKind::Entry => unpaired_result(names, written, remarks)?,
    };
    let seat = RowSeat { teams, side, colour, result };
    Ok((player, what, Some(if lacks == [true, false] { seat.reversed() } else { seat })))
}

/// The word `Default` settles a board by itself. An empty name is a default only if it lost.
fn unpaired_result(
    names: [&str; 2],
    written: &str,
    remarks: ResultRemarks,
) -> Result<GameResult, Unsound> {
    let result = result_of(if written == "-" { "*" } else { written }).ok_or(Unsound::Result)?;
    let absent = names.map(|name| is_absent(name) && name.contains(char::is_alphabetic));
    let is_default = match result {
        GameResult::Pending if absent != [false; 2] => {
            return Ok(GameResult::Forfeit(!absent[0], !absent[1]));
        }
        GameResult::Played(Outcome::Win, _) => is_absent(names[1]) && !is_absent(names[0]),
        GameResult::Played(_, Outcome::Win) => is_absent(names[0]) && !is_absent(names[1]),
        GameResult::Played(..) | GameResult::Forfeit(..) => false,
        GameResult::Pending | GameResult::Adjourned => false,
    };
    let is_default = is_default || remarks.forfeit || absent != [false; 2];
    Ok(forfeited(result).filter(|_| is_default).unwrap_or(result))
}
