//! The names that are offered for a board, and which of them a typed text means.

use std::collections::BTreeSet;

use super::{
    Divisions, Seated,
    divisions::{LeagueTeam, Tie},
};
use crate::{
    event::{Player, Rating, Side, StartNo},
    people::{Fit, TypedName, is_same_club},
    sorting::CompactSort,
};

/// What is typed for a board that nobody played on.
const NOBODY: [&str; 7] = ["-", "–", "default", "def", "nobody", "none", "absent"];

/// Somebody who could be put on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Who it is.
    pub who: Seated,
    /// Their name.
    pub name: String,
    /// Their rating, and why they are offered.
    pub note: String,
}

/// What a typed text could mean.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Offers {
    /// The likeliest first, and a new player last.
    pub choices: Vec<Offer>,
    /// The index of the one that it must mean. Without it, the user has to choose.
    pub meant: Option<usize>,
}

/// How closely somebody is tied to a team. The closest is the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    Squad(usize),
    Team,
    Club,
    Unattached,
    OtherClub,
}

struct Candidate {
    closeness: Closeness,
    fit: Fit,
    is_on_card: bool,
    offer: Offer,
}

/// A new player may be typed with a rating after the name.
fn name_and_rating(typed: &str) -> (&str, Option<Rating>) {
    let rated = typed.rsplit_once(' ').and_then(|(name, last)| {
        let rating =
            last.trim_matches(['(', ')']).parse().ok().filter(|it| (10..10_000).contains(it));
        Some((name.trim_end_matches([' ', ',']), Some(Rating(rating?))))
    });
    rated.unwrap_or((typed, None))
}

impl Divisions<'_> {
    /// For one side of a board, in the match with this index. With nothing typed, it is everybody
    /// of the club who is not yet on the card.
    pub fn offers(&self, at: usize, board: u16, side: Side, typed: &str) -> Offers {
        let Some(team) = self.team_in(at, side) else { return Offers::default() };
        let typed = Vec::from_iter(typed.split_whitespace()).join(" ");
        let nobody = Offer { who: Seated::Nobody, name: "Nobody".to_owned(), note: String::new() };
        if NOBODY.contains(&&*typed.to_lowercase()) {
            return Offers { choices: vec![nobody], meant: Some(0) };
        }
        let (name, rating) = name_and_rating(&typed);
        let mut found = self.candidates(at, board, team, name);
        if typed.is_empty() {
            found.retain(|it| !it.is_on_card && it.closeness < Closeness::OtherClub);
            let choices = [nobody].into_iter().chain(found.into_iter().map(|it| it.offer));
            return Offers { choices: choices.collect(), meant: Some(0) };
        }
        let meant = meant(&found);
        let has_namesake = found.iter().any(|it| it.fit == Fit::Same);
        let mut offers = Offers { choices: found.into_iter().map(|it| it.offer).collect(), meant };
        // A result's key that is pressed before the name is settled must not become a part of it.
        let mut pairs = name.chars().zip(name.chars().skip(1));
        let has_result = pairs.any(|(first, next)| first.is_alphabetic() && next.is_ascii_digit());
        if name.contains(char::is_alphabetic) && !has_result {
            let club = has_namesake.then(|| team.team.club().to_owned());
            let player = Player { rating, club, ..Player::new(StartNo(0), name) };
            let note = if has_namesake { "somebody else of this name" } else { "a new player" };
            offers.meant = offers.meant.or(offers.choices.is_empty().then_some(0));
            let (who, name) = (Seated::Newcomer(player.into()), name.to_owned());
            offers.choices.push(Offer { who, name, note: note.to_owned() });
        }
        offers
    }

    fn candidates(&self, at: usize, board: u16, team: LeagueTeam, name: &str) -> Vec<Candidate> {
        let lines = self.event().match_cards()[at].lines.iter().filter(|line| line.board != board);
        let on_card =
            Vec::from_iter(lines.flat_map(|it| [it.players.home, it.players.away]).flatten());
        let (typed, mut seen, mut found) = (TypedName::new(name), BTreeSet::new(), Vec::new());
        let others = (0..self.events.len()).filter(|&division| division != self.ours);
        for division in [self.ours].into_iter().chain(others) {
            let (event, is_ours) = (self.events[division], division == self.ours);
            for player in event.players() {
                let Some(person) = self.person(division, player.no) else { continue };
                let is_first = seen.insert(person) || is_ours;
                let Some(fit) = typed.fit(player).filter(|_| is_first) else { continue };
                let (closeness, why) = closeness(&self.ties[person], player, team, is_ours);
                if closeness == Closeness::OtherClub && fit == Fit::Shortened {
                    continue;
                }
                let who = match is_ours {
                    true => Seated::Entered(player.no),
                    false => Seated::Newcomer(player.clone().into()),
                };
                let is_on_card = is_ours && on_card.contains(&player.no);
                let why = if is_on_card { "on another board".to_owned() } else { why };
                let note = player.rating.map_or(why.clone(), |rating| format!("{rating} · {why}"));
                let offer = Offer { who, name: event.label(player.no).to_owned(), note };
                found.push(Candidate { closeness, fit, is_on_card, offer });
            }
        }
        found.compact_sort_by_key(|it| (it.fit, it.is_on_card, it.closeness));
        found
    }
}

fn closeness(
    ties: &[Tie],
    player: &Player,
    team: LeagueTeam,
    is_ours: bool,
) -> (Closeness, String) {
    let place = team.team.squad.iter().position(|&no| is_ours && no == player.no);
    let tied = |tie: &Tie| match tie.played_in {
        Some(_) => format!("has played for {}", tie.to.team.name),
        None => format!("in the squad of {}", tie.to.team.name),
    };
    if let Some(place) = place {
        (Closeness::Squad(place), format!("number {} in the squad", place + 1))
    } else if let Some(tie) = ties.iter().find(|tie| tie.to == team) {
        (Closeness::Team, tied(tie))
    } else if let Some(tie) = ties.iter().find(|tie| tie.to.shares_a_club_with(team)) {
        (Closeness::Club, tied(tie))
    } else if let Some(tie) = ties.first() {
        (Closeness::OtherClub, tied(tie))
    } else {
        match &player.club {
            Some(club) if is_same_club(club, team.team.club()) => (Closeness::Club, club.clone()),
            Some(club) => (Closeness::OtherClub, club.clone()),
            None => (Closeness::Unattached, "in no squad".to_owned()),
        }
    }
}

/// The club's one player of that name; or if nobody has it, the one whose name it shortens.
fn meant(found: &[Candidate]) -> Option<usize> {
    let best = found.first().map(|it| it.fit).filter(|&fit| fit != Fit::Possible)?;
    let could_be = |it: &Candidate| {
        it.fit == best
            && it.closeness < Closeness::OtherClub
            && (best == Fit::Same || !it.is_on_card)
    };
    let mut fitting = (0..found.len()).filter(|&at| could_be(&found[at]));
    fitting.next().filter(|_| fitting.next().is_none())
}
