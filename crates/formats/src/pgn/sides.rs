//! What the tags say of each player.

use wallchart_core::event::{Issuer, Rating, StartNo};

use super::{
    PgnReader,
    tags::{SideTags, known},
};
use crate::{
    NoteKind,
    assemble::from_games::RowPlayer,
    fields,
    recurring::{NO_TITLE, Topic},
    whose::could_be_fides,
};

const NO_RATING: Topic = Topic::warning(
    NoteKind::Unreadable,
    "{} is not a rating, and is left out",
    "write the figure alone, or nothing for an unrated player",
);
const NO_NUMBER: Topic =
    Topic::warning(NoteKind::Unreadable, "{} is not a starting number, and is left out", "");
const OTHER_RATING: Topic =
    Topic::remark(NoteKind::Assumed, "a player with no Elo tag has the rating in the {} tag");
const UNUSED_RATING: Topic = Topic::remark(
    NoteKind::LeftOut,
    "the rating in the {} tag is left out, since the player has another",
);

/// What a less usual tag holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SideDetail {
    /// Some put a membership number in a tag that is named after a federation.
    Rating(Option<Issuer>),
    Id(Option<Issuer>),
    Club,
    Federation,
}

/// By what follows `White` or `Black`. Of two ratings, the earlier here is taken.
pub(super) const SIDE_DETAILS: [(&str, SideDetail); 30] = {
    use Issuer::{Dwz, Ecf, Fide, Local, UsChess};
    use SideDetail::{Club, Federation, Id, Rating};
    [
        ("Rating", Rating(None)),
        ("Rtg", Rating(None)),
        ("FideElo", Rating(None)),
        ("FideRating", Rating(None)),
        ("FIDE", Rating(Some(Fide))),
        ("USCF", Rating(Some(UsChess))),
        ("USCFRating", Rating(None)),
        ("DWZ", Rating(Some(Dwz))),
        ("ECF", Rating(Some(Ecf))),
        ("ECFRating", Rating(None)),
        ("BCF", Rating(Some(Ecf))),
        ("Grade", Rating(None)),
        ("CFC", Rating(None)),
        ("ACF", Rating(None)),
        ("ICCF", Rating(None)),
        ("NWZ", Rating(None)),
        ("NationalElo", Rating(None)),
        ("NationalRating", Rating(None)),
        ("FideNo", Id(Some(Fide))),
        ("USCFId", Id(Some(UsChess))),
        ("USChessId", Id(Some(UsChess))),
        ("ECFCode", Id(Some(Ecf))),
        ("ECFId", Id(Some(Ecf))),
        ("DWZId", Id(Some(Dwz))),
        ("LocalCode", Id(Some(Local))),
        ("NationalId", Id(None)),
        ("Id", Id(None)),
        ("Club", Club),
        ("Fed", Federation),
        ("Country", Federation),
    ]
};

impl PgnReader<'_> {
    pub(super) fn entrant<'t>(&mut self, tags: &'t SideTags, line: u32) -> RowPlayer<'t> {
        let given = |value| Some(known(value)).filter(|text| !text.is_empty());
        let mut player = RowPlayer {
            rating: self.rating(known(&tags.rating), line),
            id: fields::id(known(&tags.id)),
            federation: given(&tags.federation),
            team: given(&tags.team),
            ..RowPlayer::named(known(&tags.name))
        };
        player.ids.extend(player.id.filter(|id| could_be_fides(id)).map(|id| (Issuer::Fide, id)));
        if let Some(text) = given(&tags.no) {
            player.no =
                self.recurring.understood(text.parse().ok().map(StartNo), &NO_NUMBER, text, line);
        }
        if let Some(text) = given(&tags.title) {
            player.title = self.recurring.understood(fields::title(text), &NO_TITLE, text, line);
        }
        for (index, value) in &tags.details {
            if let Some(text) = given(value) {
                self.add_detail(&mut player, SIDE_DETAILS[*index], text, line);
            }
        }
        player
    }

    fn add_detail<'t>(
        &mut self,
        player: &mut RowPlayer<'t>,
        (tag, detail): (&str, SideDetail),
        text: &'t str,
        line: u32,
    ) {
        let is_long_number = text.bytes().take_while(u8::is_ascii_digit).count() > 4;
        match detail {
            SideDetail::Rating(issuer @ Some(_)) if is_long_number => add_id(player, issuer, text),
            SideDetail::Rating(_) => match (self.rating(text, line), player.rating) {
                (Some(rating), None) => {
                    player.rating = Some(rating);
                    self.recurring.add(&OTHER_RATING, tag, line);
                }
                (Some(other), Some(taken)) if other != taken => {
                    self.recurring.add(&UNUSED_RATING, tag, line);
                }
                _ => {}
            },
            SideDetail::Id(issuer) => add_id(player, issuer, text),
            SideDetail::Club => player.club = player.club.or(Some(text)),
            SideDetail::Federation => player.federation = player.federation.or(Some(text)),
        }
    }

    fn rating(&mut self, text: &str, line: u32) -> Option<Rating> {
        if text.bytes().all(|byte| byte == b'?') {
            return None;
        }
        self.recurring.understood(fields::rating(text), &NO_RATING, text, line)?.rating
    }
}

fn add_id<'t>(player: &mut RowPlayer<'t>, issuer: Option<Issuer>, text: &'t str) {
    let id = fields::id(text);
    // An id whose issuer is not known has no other place.
    let is_held = player.ids.iter().any(|held| Some(held.1) == player.id);
    player.id = if issuer.is_none() && is_held { id.or(player.id) } else { player.id.or(id) };
    player.ids.extend(issuer.zip(id));
}
