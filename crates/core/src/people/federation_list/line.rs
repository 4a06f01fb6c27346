//! One line of a federation's list, and the bytes that it is kept as.
//!
//! A packed line is its length in two bytes; five texts, each after its length; a byte for sex and
//! title; the year of birth and the index, in two bytes each; and four bytes for each rating. Lists
//! are stored so, and a change here needs a new stored format.

use tinyvec::ArrayVec;

use crate::{
    event::{Birth, Ids, Issuer, ListRating, Rating, Sex, Speed, Title},
    people::ListedPlayer,
};

const MOST_RATINGS: usize = 8;
const LONGEST_TEXT: usize = 255;
pub(super) const LONGEST: usize = 2 + 5 * (1 + LONGEST_TEXT) + 5 + 4 * MOST_RATINGS;

const ISSUERS: [Issuer; 5] =
    [Issuer::Fide, Issuer::Ecf, Issuer::UsChess, Issuer::Dwz, Issuer::Local];
const SPEEDS: [Speed; 3] = [Speed::Standard, Speed::Rapid, Speed::Blitz];
const SEXES: [Sex; 2] = [Sex::Female, Sex::Male];
const TITLES: [Title; 8] =
    [Title::Gm, Title::Im, Title::Wgm, Title::Fm, Title::Wim, Title::Cm, Title::Wfm, Title::Wcm];

/// A rating, and what the list gives with it. No list gives both K and games.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineRating {
    /// The figure, and its kind.
    pub rating: ListRating,
    /// This month's K factor.
    pub k: Option<u8>,
    /// The games behind a provisional rating.
    pub games: Option<u8>,
}

/// What a federation's list says of one person. A text that it does not give is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct FederationLine<'a> {
    pub name: &'a str,
    /// That of the federation whose list it is.
    pub id: &'a str,
    /// On a national list.
    pub fide_id: &'a str,
    pub federation: &'a str,
    pub club: &'a str,
    pub sex: Option<Sex>,
    pub title: Option<Title>,
    pub born: Option<i16>,
    /// The number of events behind a DWZ.
    pub index: Option<u16>,
    /// As they are packed.
    ratings: ArrayVec<[[u8; 4]; MOST_RATINGS]>,
}

/// From 1, and 0 for none.
fn number_in<T: PartialEq>(all: &[T], value: Option<T>) -> u8 {
    value.and_then(|value| all.iter().position(|it| *it == value)).map_or(0, |at| at as u8 + 1)
}

fn numbered<T: Copy>(all: &[T], number: u8) -> Option<T> {
    all.get(usize::from(number).checked_sub(1)?).copied()
}

impl FederationLine<'_> {
    /// No list has more than eight for one person.
    #[inline]
    pub fn add_rating(&mut self, LineRating { rating, k, games }: LineRating) {
        let kind = number_in(&ISSUERS, Some(rating.list))
            | number_in(&SPEEDS, Some(rating.speed)) << 3
            | u8::from(rating.provisional) << 5
            | u8::from(rating.revised) << 6
            | u8::from(games.is_some()) << 7;
        let [low, high] = rating.rating.0.to_le_bytes();
        self.ratings.try_push([kind, low, high, games.or(k).unwrap_or(0)]);
    }

    pub(crate) fn ratings(&self) -> impl Iterator<Item = LineRating> {
        self.ratings.iter().filter_map(|&[kind, low, high, count]| {
            let rating = ListRating {
                list: numbered(&ISSUERS, kind & 7)?,
                speed: numbered(&SPEEDS, kind >> 3 & 3)?,
                rating: Rating(u16::from_le_bytes([low, high])),
                provisional: kind >> 5 & 1 == 1,
                revised: kind >> 6 & 1 == 1,
            };
            let games = (kind >> 7 == 1).then_some(count);
            Some(LineRating { rating, k: (count > 0 && games.is_none()).then_some(count), games })
        })
    }

    /// The month's original one.
    fn rating_on(&self, list: Issuer, speed: Speed) -> Option<LineRating> {
        let is_it = |it: &ListRating| (it.list, it.speed, it.revised) == (list, speed, false);
        self.ratings().find(|it| is_it(&it.rating))
    }

    /// The one that the next list builds on: the revised rating, where there is one.
    pub(crate) fn latest_on(&self, list: Issuer, speed: Speed) -> Option<LineRating> {
        let of_list =
            self.ratings().filter(|it| (it.rating.list, it.rating.speed) == (list, speed));
        of_list.max_by_key(|it| it.rating.revised)
    }

    pub(crate) fn ids(&self, issuer: Issuer) -> Ids {
        let ids = [(Issuer::Fide, self.fide_id), (issuer, self.id)].into_iter();
        ids.filter(|it| !it.1.is_empty()).map(|(issuer, id)| (issuer, id.to_owned())).collect()
    }

    /// With the issuer's standard rating as the main one.
    pub(crate) fn listed(&self, issuer: Issuer) -> ListedPlayer {
        let filled = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        let main = self.rating_on(issuer, Speed::Standard);
        ListedPlayer {
            id: filled(self.id),
            ids: self.ids(issuer),
            ratings: self.ratings().map(|it| it.rating).collect(),
            games: main.and_then(|it| self.index.or(it.games.map(u16::from))).map(u32::from),
            k: main.and_then(|it| it.k).map(u16::from),
            born: self.born.map(Birth::Year),
            sex: self.sex,
            title: self.title,
            federation: filled(self.federation),
            club: filled(self.club),
            ..ListedPlayer::new(self.name, main.map(|it| it.rating.rating))
        }
    }

    pub(super) fn pack_into(&self, block: &mut Vec<u8>) {
        let start = block.len();
        block.extend([0, 0]);
        for text in [self.name, self.id, self.fide_id, self.federation, self.club] {
            let text = &text.as_bytes()[..text.floor_char_boundary(LONGEST_TEXT)];
            block.push(text.len() as u8);
            block.extend_from_slice(text);
        }
        block.push(number_in(&SEXES, self.sex) << 4 | number_in(&TITLES, self.title));
        block.extend(self.born.unwrap_or(0).to_le_bytes());
        block.extend(self.index.unwrap_or(u16::MAX).to_le_bytes());
        block.extend_from_slice(self.ratings.as_flattened());
        let length = (block.len() - start - 2) as u16;
        block[start..start + 2].copy_from_slice(&length.to_le_bytes());
    }
}

/// A line that has not been taken apart. Damaged bytes give empty texts.
#[derive(Clone, Copy)]
pub(super) struct Packed<'a>(&'a [u8]);

impl<'a> Packed<'a> {
    pub fn all_in(mut block: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let (&length, rest) = block.split_first_chunk()?;
            let line;
            (line, block) = rest.split_at_checked(u16::from_le_bytes(length).into())?;
            Some(Self(line))
        })
    }

    fn next_bytes(&mut self) -> &'a [u8] {
        let split = self.0.split_first().and_then(|(&n, rest)| rest.split_at_checked(n.into()));
        let text;
        (text, self.0) = split.unwrap_or_default();
        text
    }

    fn next_text(&mut self) -> &'a str {
        str::from_utf8(self.next_bytes()).unwrap_or_default()
    }

    pub fn name(mut self) -> &'a str {
        self.next_text()
    }

    /// The list's own, and FIDE's.
    pub fn ids(mut self) -> [&'a [u8]; 2] {
        self.next_bytes();
        [self.next_bytes(), self.next_bytes()]
    }

    pub fn unpack(mut self) -> FederationLine<'a> {
        let [name, id, fide_id, federation, club] = [(); 5].map(|()| self.next_text());
        let mut line =
            FederationLine { name, id, fide_id, federation, club, ..FederationLine::default() };
        if let Some((&[person, a, b, c, d], ratings)) = self.0.split_first_chunk() {
            (line.sex, line.title) =
                (numbered(&SEXES, person >> 4), numbered(&TITLES, person & 15));
            line.born = Some(i16::from_le_bytes([a, b])).filter(|&year| year > 0);
            line.index = Some(u16::from_le_bytes([c, d])).filter(|&index| index < u16::MAX);
            line.ratings.extend(ratings.as_chunks().0.iter().copied().take(MOST_RATINGS));
        }
        line
    }
}
