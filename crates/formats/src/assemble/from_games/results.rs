//! Results as people write them.

use wallchart_core::event::{
    ByeKind, GameResult,
    Outcome::{self, Draw, Loss, Win},
    Points,
};

use super::{RowKind, RowPlayer};
use crate::fields::{is_dash, is_one_of};

/// Words that make a result beside them a forfeit, the longer before any that they end with.
const FORFEIT_WORDS: [&str; 12] = [
    "bydefault",
    "default",
    "byforfeit",
    "forfeit",
    "forfait",
    "kampflos",
    "walkover",
    "w/o",
    "def",
    "ff",
    "wo",
    "kl",
];

/// A name that stands for nobody: `BYE`, `( half point bye )`, `spielfrei`, a dash, or nothing.
#[inline]
pub(crate) fn is_placeholder(name: &str) -> bool {
    const WORDS: [&str; 35] = [
        "",
        "bye",
        "half point bye",
        "half-point bye",
        "full point bye",
        "full-point bye",
        "zero point bye",
        "zero-point bye",
        "not paired",
        "spielfrei",
        "freilos",
        "exempt",
        "exempté",
        "descansa",
        "riposo",
        "nicht ausgelost",
        "frirond",
        "frirunde",
        "oversidder",
        "oneven",
        "folga",
        "default",
        "defaulted",
        "default player",
        "def",
        "forfeit",
        "forfait",
        "kampflos",
        "walkover",
        "w/o",
        "no player",
        "no show",
        "tba",
        "tbc",
        "tbd",
    ];
    // Nearly every name shows by its first two letters that it is none of these.
    const SECOND_LETTERS: [u32; 32] = {
        let (mut letters, mut at) = ([0; 32], 0);
        while at < WORDS.len() {
            if let [first, second, ..] = *WORDS[at].as_bytes() {
                letters[first as usize % 32] |= 1 << (second % 32);
            }
            at += 1;
        }
        letters
    };
    if let [first, second, ..] = *name.as_bytes()
        && first.is_ascii_alphabetic()
        && SECOND_LETTERS[usize::from(first % 32)] & 1 << (second % 32) == 0
    {
        return false;
    }
    is_one_of(name.trim_matches(|c| is_dash(c) || " ()[]<>.?*".contains(c)), &WORDS)
}

/// `0-0` is a double forfeit here. A lone number or letter is the first player's score.
#[inline]
pub(crate) fn result_of(text: &str) -> Option<GameResult> {
    match text {
        "1-0" | "1" => Some(GameResult::FIRST_WINS),
        "0-1" | "0" => Some(GameResult::SECOND_WINS),
        "1/2-1/2" | "½-½" | "0.5" | "½" => Some(GameResult::DRAW),
        _ => unusual_result(text),
    }
}

fn unusual_result(text: &str) -> Option<GameResult> {
    let plain = text.chars().filter(|&c| !c.is_whitespace() && !"()[]'".contains(c));
    let plain: String =
        plain.map(|c| if is_dash(c) { '-' } else { c.to_ascii_lowercase() }).collect();
    let bare =
        FORFEIT_WORDS.iter().chain(&["f", "d", "k"]).find_map(|word| plain.strip_suffix(word));
    let with_a_word = || forfeited(plain_result(bare.filter(|bare| !bare.is_empty())?)?);
    plain_result(&plain).or_else(with_a_word).or_else(|| forfeit_by_sides(&plain))
}

/// `1-def`, `w/o-def` or `1d-0`: the word stands on one side, or beside that side's score.
fn forfeit_by_sides(text: &str) -> Option<GameResult> {
    let won = |side: &str| {
        let words = FORFEIT_WORDS.iter().chain(&["f", "d", "k"]);
        match words.filter_map(|word| side.strip_suffix(word)).next().unwrap_or(side) {
            "" if matches!(side, "w/o" | "wo" | "walkover") => Some(true),
            "" => (side.len() > 1).then_some(false),
            figure => score(figure).filter(|&score| score != Draw).map(|score| score == Win),
        }
    };
    let (first, second) =
        text.split_once(['-', ':']).filter(|_| text.contains(char::is_alphabetic))?;
    let (first, second) = (won(first)?, won(second)?);
    (!(first && second)).then_some(GameResult::Forfeit(first, second))
}

/// Both sides' scores in half points, from `2-0` or `1½ - ½`.
pub(crate) fn scores_of(text: &str) -> Option<[u32; 2]> {
    let halves = |side: &str| {
        let side = side.trim();
        let points: Points = if side == "1/2" { Points::HALF } else { side.parse().ok()? };
        u32::try_from(points.hundredths())
            .ok()
            .filter(|it| it % 50 == 0 && *it < 5_000)
            .map(|it| it / 50)
    };
    let (first, second) = text.split_once(|c| is_dash(c) || c == ':')?;
    Some([halves(first)?, halves(second)?])
}

/// The first player's two games, from their half points in both. 1–1 is taken as two draws.
pub(crate) fn two_games(halves: u32) -> Option<[Outcome; 2]> {
    [[Loss, Loss], [Draw, Loss], [Draw, Draw], [Win, Draw], [Win, Win]]
        .get(halves as usize)
        .copied()
}

fn plain_result(text: &str) -> Option<GameResult> {
    Some(match text {
        "" | "*" | "?" | "..." | "…" | "postponed" | "p-p" | "pp" | "tbp" | "pending" | "tbc"
        | "tba" | "tbd" | "v" | "vs" | "toplay" | "tobeplayed" | "notplayed" | "unplayed"
        | "verlegt" | "verschoben" | "uitgesteld" | "doorgeschoven" | "reporté" | "reportée"
        | "aplazada" | "rinviata" | "n/p" | "?-?" | "*-*" => GameResult::Pending,
        "adj" | "adj." | "adjourned" | "adjudication" => GameResult::Adjourned,
        "w" | "win" | "won" | "white" | "whitewins" | "whitewon" => GameResult::FIRST_WINS,
        "b" | "l" | "loss" | "lost" | "black" | "blackwins" | "blackwon" => GameResult::SECOND_WINS,
        "d" | "draw" | "drawn" | "drew" | "remis" | "remise" | "nulle" | "tablas" | "patta"
        | "tie" | "unentschieden" => GameResult::DRAW,
        "+" | "+-" | "+/-" | "+--" | "+:-" | "1f-0f" | "1f-0" | "1-f" | "1f" => {
            GameResult::Forfeit(true, false)
        }
        "-+" | "-/+" | "--+" | "-:+" | "0f-1f" | "0f-1" | "f-1" | "0f" => {
            GameResult::Forfeit(false, true)
        }
        "--" | "-/-" | "---" | "-:-" | "0f-0f" | "f-f" => GameResult::Forfeit(false, false),
        _ => match text.split_once(['-', ':']) {
            Some((first, second)) => match (score(first)?, score(second)?) {
                (Loss, Loss) => GameResult::Forfeit(false, false),
                (Win, Win | Draw) | (Draw, Win) => return None,
                (first, second) => GameResult::Played(first, second),
            },
            None => match score(text)? {
                Win => GameResult::FIRST_WINS,
                Draw => GameResult::DRAW,
                Loss => GameResult::SECOND_WINS,
            },
        },
    })
}

fn score(text: &str) -> Option<Outcome> {
    if matches!(text, "½" | "1/2" | "1⁄2" | "=") {
        return Some(Draw);
    }
    let (whole, part) = text.split_once(['.', ',']).unwrap_or((text, ""));
    match (whole, part.trim_end_matches('0')) {
        ("1", "") => Some(Win),
        ("0" | "", "5") => Some(Draw),
        ("0", "") => Some(Loss),
        _ => None,
    }
}

/// `None` for a result that no forfeit can have.
pub(super) fn forfeited(result: GameResult) -> Option<GameResult> {
    match result {
        GameResult::Played(Draw, _) | GameResult::Played(_, Draw) => None,
        GameResult::Played(first, second) => Some(GameResult::Forfeit(first == Win, second == Win)),
        GameResult::Forfeit(..) => Some(result),
        GameResult::Pending | GameResult::Adjourned => None,
    }
}

/// What the words beside a result add to it: PGN's Termination, or a column of remarks.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ResultRemarks {
    pub(crate) forfeit: bool,
    /// Moves were made, so `0-0` is a penalty.
    pub(crate) played: bool,
    pub(crate) colours_unknown: bool,
    pub(crate) unrated: bool,
    adjourned: bool,
    full_bye: bool,
}

impl ResultRemarks {
    /// Only a remark that is the word alone counts in free text: `won after a default claim` does not.
    #[inline]
    pub(crate) fn read(&mut self, text: &str) {
        for remark in text.split_terminator([';', ',']) {
            let remark = remark.trim().trim_matches(['(', ')']);
            let is = |words: &[&str]| is_one_of(remark, words);
            self.forfeit |= is(&FORFEIT_WORDS)
                || is(&["unplayed", "by default", "by forfeit"])
                || is(&["defaulted", "no show", "no-show"]);
            self.played |= is(&["penalty"]);
            self.colours_unknown |= is(&["colours unknown"]);
            self.unrated |= is(&["unrated", "not rated", "ungraded", "friendly", "casual"]);
            self.adjourned |= is(&["adjourned"]);
            self.full_bye |= is(&["full-point bye"]);
        }
    }

    pub(crate) fn say_forfeit(text: &str) -> bool {
        let mut said = Self::default();
        said.read(text);
        said.forfeit
    }

    /// A loss on time is called a time forfeit, and was played.
    pub(crate) fn read_termination(&mut self, text: &str) {
        let has = |word: &str| {
            text.as_bytes()
                .windows(word.len())
                .any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
        };
        self.forfeit |= has("unplayed") || (has("forfeit") || has("default")) && !has("time");
    }

    pub(crate) fn text_of(what: &RowKind) -> String {
        let remarks = match *what {
            RowKind::Game { result, colours_unknown, unrated, .. } => vec![
                (result == GameResult::Played(Loss, Loss), "penalty"),
                (result == GameResult::Adjourned, "adjourned"),
                (colours_unknown, "colours unknown"),
                (unrated, "unrated"),
            ],
            RowKind::Bye(_) | RowKind::Entry => {
                vec![(*what == RowKind::Bye(ByeKind::Full), "full-point bye")]
            }
        };
        let true_ones = remarks.into_iter().filter_map(|(holds, remark)| holds.then_some(remark));
        true_ones.collect::<Vec<&str>>().join("; ")
    }
}

/// Why two names and a result make no record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unsound {
    Result,
    Nobody,
}

/// The player that a line is about, and what happened to them.
#[inline]
pub(crate) fn happening<'a>(
    [white, black]: [RowPlayer<'a>; 2],
    written: &str,
    remarks: ResultRemarks,
) -> Result<(RowPlayer<'a>, RowKind<'a>), Unsound> {
    let is_lone = || !written.contains(|c| is_dash(c) || c == ':');
    let (player, result) = match (is_placeholder(white.name), is_placeholder(black.name)) {
        (true, true) => return Err(Unsound::Nobody),
        (false, false) => {
            let result = result_of(written).ok_or(Unsound::Result)?;
            let is_penalty = remarks.played && written.ends_with('0');
            let result = if result == GameResult::Pending && remarks.adjourned {
                GameResult::Adjourned
            } else if remarks.forfeit {
                forfeited(result).unwrap_or(result)
            } else if result == GameResult::Forfeit(false, false) && is_penalty {
                GameResult::Played(Loss, Loss)
            } else {
                result
            };
            let ResultRemarks { colours_unknown, unrated, .. } = remarks;
            let unrated = unrated && result.is_played();
            return Ok((
                white,
                RowKind::Game { opponent: black, result, colours_unknown, unrated },
            ));
        }
        (false, true) if written == "-" => (white, Some(GameResult::SECOND_WINS)),
        (false, true) => (white, result_of(written)),
        // Beside a placeholder, a lone number is the real player's score.
        (true, false) if is_lone() => (black, result_of(written)),
        (true, false) => (black, result_of(written).map(GameResult::reversed)),
    };
    let bye = bye_worth(result.ok_or(Unsound::Result)?, remarks.full_bye);
    Ok((player, bye.map_or(RowKind::Entry, RowKind::Bye)))
}

/// The bye that is worth the first player's side of a result, if there is a result.
pub(crate) fn bye_worth(result: GameResult, is_full: bool) -> Option<ByeKind> {
    match result {
        GameResult::Played(Win, _) | GameResult::Forfeit(true, _) => {
            Some(if is_full { ByeKind::Full } else { ByeKind::Pairing })
        }
        GameResult::Played(Draw, _) => Some(ByeKind::Half),
        GameResult::Played(Loss, _) | GameResult::Forfeit(false, _) => Some(ByeKind::Zero),
        GameResult::Pending | GameResult::Adjourned => None,
    }
}

/// None of these starts with a sign, which a spreadsheet would take for a formula.
pub(crate) fn result_text(what: &RowKind) -> &'static str {
    match what {
        RowKind::Game { result, .. } => match result {
            GameResult::Played(Win, _) => "1-0",
            GameResult::Played(_, Win) => "0-1",
            GameResult::Played(Draw, Draw) => "1/2-1/2",
            GameResult::Played(Draw, Loss) => "1/2-0",
            GameResult::Played(Loss, Draw) => "0-1/2",
            GameResult::Played(Loss, Loss) => "0-0",
            GameResult::Forfeit(true, _) => "1F-0F",
            GameResult::Forfeit(_, true) => "0F-1F",
            GameResult::Forfeit(false, false) => "0F-0F",
            GameResult::Pending | GameResult::Adjourned => "*",
        },
        RowKind::Bye(ByeKind::Half) => "1/2-1/2",
        RowKind::Bye(ByeKind::Zero) => "0-1",
        RowKind::Bye(_) => "1-0",
        RowKind::Entry => "*",
    }
}
