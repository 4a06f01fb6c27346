//! Who is registered for which team, and who has played for it, across the divisions of a league.

use std::cmp::Ordering;

use crate::{
    event::{Event, GameResult, Match, Side, StartNo, Team, TeamPlay},
    people::{Entrants, is_same_club},
};

/// The divisions of a league, seen from one of them. An event that has no others is a league of one.
pub struct Divisions<'e> {
    pub(super) events: Vec<&'e Event>,
    /// The index of the division whose cards are being entered.
    pub(super) ours: usize,
    people: Entrants<'e>,
    /// For each person.
    pub(super) ties: Vec<Vec<Tie<'e>>>,
}

/// A team, with the index of its division.
#[derive(Clone, Copy)]
pub(super) struct LeagueTeam<'e> {
    pub division: usize,
    pub team: &'e Team,
}

/// What ties a person to a team.
pub(super) struct Tie<'e> {
    pub to: LeagueTeam<'e>,
    /// A match in which they were named and did not default. Without one they are in the squad.
    pub played_in: Option<&'e Match>,
}

impl PartialEq for LeagueTeam<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.division, self.team.no) == (other.division, other.team.no)
    }
}

impl LeagueTeam<'_> {
    pub fn shares_a_club_with(self, other: Self) -> bool {
        self == other || is_same_club(self.team.club(), other.team.club())
    }

    /// By the letters or numbers of their names, and else by their divisions.
    pub fn is_above(self, other: Self) -> bool {
        let by_name = match (rank_in_club(self.team), rank_in_club(other.team)) {
            (None, None) => Ordering::Equal,
            (ours, theirs) => ours.unwrap_or(1).cmp(&theirs.unwrap_or(1)),
        };
        by_name.then(self.division.cmp(&other.division)).is_lt() && self.shares_a_club_with(other)
    }
}

/// 2 for `Ashby B`, `Ashby 2` and `Ashby II`.
fn rank_in_club(team: &Team) -> Option<u32> {
    const ROMAN: [&str; 10] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"];
    let last = team.name.trim().rsplit_once(' ')?.1;
    let last = last.trim_matches(|mark: char| !mark.is_alphanumeric()).to_uppercase();
    let roman = (1..).zip(ROMAN).find(|it| it.1 == last).map(|it| it.0);
    roman.or(last.parse().ok()).or(match last.as_bytes() {
        &[letter @ b'A'..=b'Z'] => Some(u32::from(letter - b'@')),
        _ => None,
    })
}

impl<'e> Divisions<'e> {
    /// The highest division comes first, and `ours` is an index among them.
    pub fn new(events: &[&'e Event], ours: usize) -> Self {
        let people = Entrants::whatever_their_clubs(events);
        let count = (0..events.len()).flat_map(|at| people.in_event(at)).max();
        let ties = (0..count.map_or(0, |last| last + 1)).map(|_| Vec::new()).collect();
        let mut league = Self { events: events.to_vec(), ours, people, ties };
        for (division, event) in events.iter().enumerate() {
            event.team_play().into_iter().for_each(|play| league.add_ties(division, play));
        }
        league
    }

    fn add_ties(&mut self, division: usize, play: &'e TeamPlay) {
        let squads =
            play.teams.iter().flat_map(|it| it.squad.iter().map(move |&no| (no, it, None)));
        let mut all = Vec::from_iter(squads);
        for (of, card) in play.matches.iter().zip(self.events[division].match_cards()) {
            for side in Side::BOTH {
                let came = card.lines.iter();
                let came =
                    came.filter(|it| !matches!(it.result_for(side), GameResult::Forfeit(false, _)));
                let mut named = Vec::from_iter(came.filter_map(|line| line.players[side]));
                named.dedup();
                let team = play.team(of.teams[side]);
                all.extend(named.into_iter().filter_map(|no| Some((no, team?, Some(of)))));
            }
        }
        for (no, team, played_in) in all {
            if let Some(person) = self.person(division, no) {
                self.ties[person].push(Tie { to: LeagueTeam { division, team }, played_in });
            }
        }
    }

    pub(super) fn person(&self, division: usize, no: StartNo) -> Option<usize> {
        Some(self.people.in_event(division)[self.events[division].index_of(no)?] as usize)
    }

    pub(super) fn event(&self) -> &'e Event {
        self.events[self.ours]
    }

    /// One team of the match with this index.
    pub(super) fn team_in(&self, at: usize, side: Side) -> Option<LeagueTeam<'e>> {
        let play = self.event().team_play()?;
        Some(LeagueTeam {
            division: self.ours,
            team: play.team(play.matches.get(at)?.teams[side])?,
        })
    }
}
