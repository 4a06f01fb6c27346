//! National ratings. Line 172 says whether the event went by them or by FIDE's.

use std::collections::BTreeMap;

use wallchart_core::event::{Issuer, KeptLine, ListRating, Player, Rating, Speed, StartNo};

use super::line::TrfLine;
use crate::{
    NoteKind,
    assemble::from_cards::PlayerCards,
    note::{Notes, quoted},
};

/// The rating that counts, given FIDE's and the national one.
type Choice = fn(Option<Rating>, Option<Rating>) -> Option<Rating>;

fn choice(line: &TrfLine) -> Option<Choice> {
    Some(match &*line.words().nth(1)?.to_ascii_uppercase() {
        "NRO" => |_, national| national,
        "FIDON" => Option::or,
        "NIDOF" => |fide, national| national.or(fide),
        "HBFN" => Ord::max,
        "LBFN" => |fide, national| fide.min(national).or(fide).or(national),
        _ => return None,
    })
}

/// A federation's code, then a starting number.
pub(super) fn is_record(line: &TrfLine) -> bool {
    let code = line.code();
    code.len() == 3
        && code.bytes().all(|letter| letter.is_ascii_uppercase())
        && !code.starts_with("XX")
        && line.up_to(8).is_ascii()
        && line.letter(9) == ' '
        && line.field(5, 8).parse::<u16>().is_ok()
}

fn rating(line: &TrfLine) -> Option<Rating> {
    line.field(49, 52).parse().ok().filter(|&rating| rating > 0).map(Rating)
}

/// Gives each player the rating that counts. FIDE's stays among their ratings on other lists.
pub(super) fn read(lines: &[TrfLine], player_cards: &mut PlayerCards, notes: &mut Notes) {
    let Some(stated) = lines.iter().find(|it| it.code() == "172" && !it.content().is_empty())
    else {
        return;
    };
    let federation = stated.words().next().unwrap_or_default().to_ascii_uppercase();
    let records = lines.iter().filter(|line| line.code() == federation && is_record(line));
    let ratings: BTreeMap<StartNo, Rating> = records
        .filter_map(|line| Some((StartNo(line.field(5, 8).parse().ok()?), rating(line)?)))
        .collect();
    let method = stated.words().nth(1).unwrap_or_default();
    let cause = match choice(stated) {
        None if method.eq_ignore_ascii_case("FIDE") => return,
        None => {
            format!("{} does not say which ratings the event went by", quoted(stated.content()))
        }
        Some(_) if ratings.is_empty() => {
            format!("the event goes by national ratings, and no {federation} line has one")
        }
        Some(choose) => {
            for player in player_cards.rows.iter_mut().map(|row| &mut row.player) {
                let (fide, national) = (player.rating, ratings.get(&player.no).copied());
                player.rating = choose(fide, national);
                let listed = |rating| ListRating::new(Issuer::Fide, Speed::Standard, rating);
                player.ratings.extend(fide.map(listed));
            }
            return;
        }
    };
    notes
        .warn(NoteKind::Assumed, cause)
        .at(stated.number)
        .hint("those on the players' lines are used");
}

/// The national ratings that a file will have, where the event goes by them.
pub(super) struct NationalRatings(Option<BTreeMap<StartNo, Rating>>);

impl NationalRatings {
    pub(super) fn among(kept: &[&KeptLine]) -> Self {
        let lines = || kept.iter().map(|it| (TrfLine::new(0, &it.text), &it.players));
        let stated = lines().find(|(line, _)| line.code() == "172");
        Self(stated.filter(|(line, _)| choice(line).is_some()).map(|_| {
            let records = lines().filter(|(line, _)| line.code().starts_with(char::is_alphabetic));
            records.filter_map(|(line, no)| Some(((*no.first()?)?, rating(&line)?))).collect()
        }))
    }

    /// The rating for a player's own line, which must not be a national one.
    pub(super) fn fide_rating(&self, player: &Player) -> Option<Rating> {
        let Some(national) = self.0.as_ref().filter(|it| !it.is_empty()) else {
            return player.rating;
        };
        let listed = player.ratings.iter().find(|it| it.list == Issuer::Fide).map(|it| it.rating);
        listed.or(player.rating.filter(|own| national.get(&player.no) != Some(own)))
    }
}
