//! A player's games as they type them, with no event.

use super::{
    Attempt, Federation, Line, Meeting, Opponent, Uncounted,
    attempt::{FULL_GAMES, Terms},
};
use crate::{
    SpecError,
    event::{Outcome, Rating, Round, Title},
};

const TITLES: [Title; 8] =
    [Title::Gm, Title::Im, Title::Wgm, Title::Fm, Title::Wim, Title::Cm, Title::Wfm, Title::Wcm];

impl Attempt {
    /// Reads a round from each line, or between semicolons: the opponent's title, rating and
    /// federation and the player's result, in any order, as in `GM 2520 GER ½`. A game without a
    /// result is still to be played. The event is a Swiss of `rounds` rounds, or else of at least nine.
    ///
    /// # Errors
    /// With every round that is not understood.
    pub fn typed(federation: &str, games: &str, rounds: Option<Round>) -> Result<Self, SpecError> {
        let own = Federation::of(Some(federation));
        if own == Federation::Unknown && !federation.trim().is_empty() {
            let cause = "is not a federation. Give its three letters, such as ENG.";
            return Err(SpecError(format!("\"{}\" {cause}", federation.trim())));
        }
        let texts = games.split(['\n', ';']).map(str::trim).filter(|text| !text.is_empty());
        let texts = Vec::from_iter(texts);
        let last = rounds.or(Round::new(texts.len().max(FULL_GAMES))).unwrap_or(Round::MAX);
        if texts.len() > last.number().into() {
            return Err(SpecError(format!("There are {} games, but {last} rounds.", texts.len())));
        }
        let (mut lines, mut faults) = (Vec::new(), Vec::new());
        for (at, round) in Round::up_to(last.number()).enumerate() {
            match texts.get(at).map_or(Ok((None, Meeting::ToCome)), |text| read(text)) {
                Ok((opponent, meeting)) => lines.push(Line::new(Some(round), opponent, meeting)),
                Err(cause) => faults.push(format!("Round {round} ({}): {cause}", texts[at])),
            }
        }
        if !faults.is_empty() {
            return Err(SpecError(faults.join("\n")));
        }
        let terms = Terms { rounds: Some(last.number()), ..Terms::default() };
        Ok(Self { federation: own, lines, waiver: None, terms })
    }
}

fn read(text: &str) -> Result<(Option<Opponent>, Meeting), String> {
    let text = text.to_lowercase().replace("0,5", "½").replace([',', '(', ')'], " ");
    let words = Vec::from_iter(text.split_whitespace());
    match words.join(" ").as_str() {
        "pairing bye" => return Ok((None, Meeting::Uncounted(Uncounted::PairingBye))),
        "half-point bye" | "absent" => return Ok((None, Meeting::Uncounted(Uncounted::NoGame))),
        "+" | "forfeit" => return Ok((None, Meeting::Uncounted(Uncounted::ForfeitWin))),
        _ if words.contains(&"bye") => {
            return Err("write \"pairing bye\" or \"half-point bye\".".to_owned());
        }
        _ => {}
    }
    let (mut rating, mut title, mut federation, mut meeting) = (None, None, None, None);
    for word in words {
        let is_repeat = if let Some(result) = result(word) {
            meeting.replace(result).is_some()
        } else if let Some(&held) =
            TITLES.iter().find(|it| it.to_string().eq_ignore_ascii_case(word))
        {
            title.replace(held).is_some()
        } else if let Ok(figure @ 1000..=3000) = word.parse() {
            rating.replace(Some(Rating(figure))).is_some()
        } else if matches!(word, "unrated" | "unr") {
            rating.replace(None).is_some()
        } else if Federation::of(Some(word)) != Federation::Unknown {
            federation.replace(Federation::of(Some(word))).is_some()
        } else {
            return Err(format!(
                "\"{word}\" is not a title, a rating, a federation or a result. Write a game as \
                 GM 2520 GER ½."
            ));
        };
        if is_repeat {
            return Err(format!(
                "\"{word}\" does not belong on this line. Give each game a line of its own."
            ));
        }
    }
    let rating = rating.ok_or("give the opponent's FIDE rating, or write \"unrated\".")?;
    let federation = federation.unwrap_or(Federation::Unknown);
    let opponent = Opponent { player: None, rating, title, federation };
    Ok((Some(opponent), meeting.unwrap_or(Meeting::ToCome)))
}

fn result(word: &str) -> Option<Meeting> {
    Some(match word {
        "1" | "1.0" | "win" | "won" => Meeting::Played(Outcome::Win),
        "½" | "=" | "0.5" | ".5" | "1/2" | "draw" | "drew" => Meeting::Played(Outcome::Draw),
        "0" | "0.0" | "loss" | "lost" => Meeting::Played(Outcome::Loss),
        "+" | "forfeit" => Meeting::Uncounted(Uncounted::ForfeitWin),
        _ => return None,
    })
}
