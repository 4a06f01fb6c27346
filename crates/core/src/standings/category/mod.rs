//! Groups of players who have standings or prizes of their own.

mod parse;
mod tags;

use std::{collections::BTreeSet, fmt};

pub(crate) use tags::{check_tag, has_tag, stands_in};

use crate::{
    event::{Birth, Date, Event, Player, Scale, Sex},
    words::capitalised,
};

/// Players chosen by rating, age, sex, club, federation or tag. It is read from words such as `U1600`,
/// `1600-1799`, `U1400 or unrated`, `women and U18` or `club Yeovil`, and prints as typed.
///
/// An age is the one reached in the year that the event begins, so that `U18` has those who were
/// under 18 on 1 January, as in FIDE's youth events.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Category {
    typed: String,
    /// A player must pass every test of one of these.
    any_of: Vec<Vec<Test>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Test {
    Rating(Range),
    Unrated,
    Age(Range),
    Junior,
    /// An age, for which the tag `veteran` stands in.
    Veteran(Range),
    BornFrom(Date),
    BornBefore(Date),
    Sex(Sex),
    Club(String),
    Federation(String),
    /// A tag or a club. Unless the word "tag" was written, it may be a slip.
    Tag {
        name: String,
        is_stated: bool,
    },
}

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Range {
    from: Option<u16>,
    to: Option<u16>,
}

const JUNIOR: Range = Range { from: None, to: Some(18) };

pub(crate) fn year_of(event: &Event) -> Option<i16> {
    event.start().map(Date::year)
}

impl Category {
    /// In words, such as `Rated under 1600 or unrated`.
    pub fn name(&self) -> String {
        let all = |tests: &Vec<Test>| {
            tests.iter().map(Test::to_string).collect::<Vec<String>>().join(" and ")
        };
        capitalised(&self.any_of.iter().map(all).collect::<Vec<String>>().join(" or "))
    }

    /// The categories that an event's players fall into, without those that hold everybody.
    pub fn found_in(event: &Event) -> Vec<Self> {
        let players = event.players();
        let step = if event.scale() == Scale::Grade { 25 } else { 200 };
        let bands = players.iter().filter_map(|player| player.rating);
        let mut bands: BTreeSet<u32> = bands.map(|rating| u32::from(rating.0) / step + 1).collect();
        // The highest would hold every rated player.
        bands.pop_last();
        let named = |word: &str, field: fn(&Player) -> Option<&String>| {
            let names: BTreeSet<&String> = players.iter().filter_map(field).collect();
            names.into_iter().map(|name| format!("{word} {name}")).collect::<Vec<String>>()
        };
        let tags = BTreeSet::from_iter(players.iter().flat_map(|player| &player.tags));
        let ages = ["juniors", "U16", "U14", "U12", "U10", "U8", "S50", "S65"];
        let texts = (bands.into_iter().rev().map(|band| format!("rating under {}", band * step)))
            .chain(["unrated", "women"].into_iter().chain(ages).map(str::to_owned))
            .chain(tags.into_iter().map(|tag| format!("tag {tag}")))
            .chain(named("club", |player| player.club.as_ref()))
            .chain(named("federation", |player| player.federation.as_ref()));

        let year = year_of(event);
        let is_telling = |category: &Self| {
            let mut members =
                players.iter().map(|player| category.admits(player, year) == Some(true));
            members.next().is_some_and(|first| members.any(|other| other != first))
        };
        texts.filter_map(|text| text.parse().ok()).filter(is_telling).collect()
    }

    /// `None` if it turns on something that is not known. `year` is that of the event.
    pub(crate) fn admits(&self, player: &Player, year: Option<i16>) -> Option<bool> {
        let all =
            |tests: &Vec<Test>| settle(tests.iter().map(|test| test.passes(player, year)), false);
        settle(self.any_of.iter().map(all), true)
    }

    pub(crate) fn needs_year(&self) -> bool {
        self.any_of.iter().flatten().any(|test| matches!(test, Test::Age(_) | Test::Veteran(_)))
    }
}

/// One `decisive` answer settles it; otherwise one unknown answer leaves it unknown.
fn settle(answers: impl Iterator<Item = Option<bool>>, decisive: bool) -> Option<bool> {
    let mut verdict = Some(!decisive);
    for answer in answers {
        match answer {
            Some(answer) if answer == decisive => return Some(decisive),
            Some(_) => {}
            None => verdict = None,
        }
    }
    verdict
}

impl Test {
    fn passes(&self, player: &Player, year: Option<i16>) -> Option<bool> {
        let age = || Some(i32::from(year?) - i32::from(player.born?.year()));
        let born_from = |day: &Date| match player.born? {
            Birth::Day(born) => Some(born >= *day),
            Birth::Year(born) if born == day.year() && (day.month(), day.day()) != (1, 1) => None,
            Birth::Year(born) => Some(born >= day.year()),
        };
        let is = |stated: &Option<String>, wanted: &str| {
            Some(
                stated
                    .as_ref()
                    .is_some_and(|text| text.trim().to_lowercase() == wanted.to_lowercase()),
            )
        };
        match self {
            Self::Rating(range) => {
                Some(player.rating.is_some_and(|rating| range.holds(rating.0.into())))
            }
            Self::Unrated => Some(player.rating.is_none()),
            Self::Age(range) | Self::Veteran(range) => {
                age().map(|age| range.holds(age)).or_else(|| {
                    let is_veteran = matches!(self, Self::Veteran(_))
                        && tags::has_one_of(player, &tags::VETERAN);
                    (is_veteran || tags::is_tagged_within(player, *range)).then_some(true)
                })
            }
            Self::Junior => Some(
                player.junior
                    || tags::has_one_of(player, &tags::JUNIOR)
                    || Self::Age(JUNIOR).passes(player, year) == Some(true),
            ),
            Self::BornFrom(day) => born_from(day),
            Self::BornBefore(day) => born_from(day).map(|later| !later),
            // Many files mark only the women.
            Self::Sex(Sex::Female) => {
                Some(player.sex.map_or_else(
                    || tags::has_one_of(player, &tags::WOMAN),
                    |sex| sex == Sex::Female,
                ))
            }
            Self::Sex(sex) => Some(player.sex? == *sex),
            Self::Club(club) => is(&player.club, club),
            Self::Federation(federation) => is(&player.federation, federation),
            Self::Tag { name, .. } => Some(has_tag(player, name)),
        }
    }
}

impl Range {
    fn holds(self, number: i32) -> bool {
        self.from.is_none_or(|from| number >= from.into())
            && self.to.is_none_or(|to| number <= to.into())
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rating(Range { from: None, to: Some(to) }) => write!(f, "rated under {}", to + 1),
            Self::Age(Range { from: None, to: Some(to) }) => write!(f, "under {to} on 1 January"),
            Self::Rating(range) => write!(f, "rated {range}"),
            Self::Age(range) | Self::Veteran(range) => write!(f, "aged {range} by 31 December"),
            Self::Unrated => f.write_str("unrated"),
            Self::Junior => f.write_str("juniors"),
            Self::BornFrom(day) => write!(f, "born on or after {day}"),
            Self::BornBefore(day) => write!(f, "born before {day}"),
            Self::Sex(Sex::Female) => f.write_str("women"),
            Self::Sex(Sex::Male) => f.write_str("men"),
            Self::Club(club) => write!(f, "club {club}"),
            Self::Federation(federation) => write!(f, "federation {federation}"),
            Self::Tag { name, .. } => write!(f, "{name} (tag or club)"),
        }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.from.unwrap_or(0), self.to) {
            (from, Some(to)) => write!(f, "{from}–{to}"),
            (from, None) => write!(f, "{from} or over"),
        }
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.typed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::event::{Rating, StartNo};

    fn admits(text: &str, change: impl FnOnce(&mut Player)) -> Option<bool> {
        let mut player = Player::new(StartNo(1), "Marlow");
        change(&mut player);
        text.parse::<Category>().unwrap().admits(&player, Some(2026))
    }

    #[test]
    fn a_band_stops_below_its_limit_and_has_no_unrated_players() {
        assert_eq!(admits("U1600", |player| player.rating = Some(Rating(1599))), Some(true));
        assert_eq!(admits("U1600", |player| player.rating = Some(Rating(1600))), Some(false));
        assert_eq!(admits("1400-1600", |player| player.rating = Some(Rating(1600))), Some(true));
        assert_eq!(admits("U1600", |_| ()), Some(false));
        assert_eq!(admits("U1600 or unrated", |_| ()), Some(true));
    }

    #[test]
    fn ages_go_by_the_year_of_birth() {
        let born = |text, year| admits(text, |player| player.born = Some(Birth::Year(year)));
        assert_eq!([born("U18", 2008), born("U18", 2007)], [Some(true), Some(false)]);
        assert_eq!([born("S65", 1961), born("S65", 1962)], [Some(true), Some(false)]);
    }

    #[test]
    fn a_tag_stands_in_for_a_fact_that_is_not_known_and_for_no_other() {
        let tagged = |text, tag: &str| admits(text, |player| player.tags = vec![tag.to_owned()]);
        for (text, tag) in
            [("veterans 60+", "Veteran"), ("S50", "65+"), ("U14", "u12"), ("girls", "")]
        {
            assert_eq!(tagged(text, tag), Some(!tag.is_empty()), "{text}");
        }
        assert_eq!(
            [tagged("S65", "50+"), tagged("U12", "U14"), tagged("S65", "veteran")],
            [None; 3]
        );
        assert_eq!([tagged("juniors", "junior"), tagged("women", "Lady")], [Some(true); 2]);
        let too_young = |player: &mut Player| {
            (player.born, player.tags) = (Some(Birth::Year(1970)), vec!["veteran".to_owned()]);
        };
        assert_eq!(admits("veterans 60+", too_young), Some(false));
    }

    #[test]
    fn a_tag_is_also_a_club_of_that_name() {
        assert_eq!(admits("tag Somerset", |it| it.tags = vec!["somerset".to_owned()]), Some(true));
        assert_eq!(admits("tag Wells", |it| it.club = Some("Wells CC".to_owned())), Some(true));
        assert_eq!(
            admits("tag Wells", |it| it.club = Some("Tunbridge Wells".to_owned())),
            Some(false)
        );
    }

    #[test]
    fn what_is_not_known_is_not_guessed() {
        assert_eq!(admits("U18", |_| ()), None);
        assert_eq!(
            admits("born from 2008-09-01", |player| player.born = Some(Birth::Year(2008))),
            None
        );
        assert_eq!(admits("U18 and women", |_| ()), Some(false));
        assert_eq!(admits("U18 or unrated", |_| ()), Some(true));
    }
}
