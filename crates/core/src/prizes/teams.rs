//! Prizes for the best few scores of a club or a tag.

use std::cmp::Reverse;

use super::{
    Class, Finisher, Money, PrizeId, PrizePayer, SharedPrize, Trophy, finishers, trophies,
};
use crate::{
    event::{Event, Player, Points},
    people::{folded, is_one_player, is_same_club},
    sorting::CompactSort,
    standings::{Standings, has_tag, stands_in, year_of},
};

/// What makes a team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamTerms {
    /// How many scores count. A team must have so many players.
    pub size: usize,
    /// What its players have in common.
    pub of: Teams,
    /// They may be in any section of the congress.
    pub across_sections: bool,
}

/// Which teams there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Teams {
    /// One for each club.
    Clubs,
    /// One for each of these tags; if none is named, for each that is not an age or a sex.
    Tags(Vec<String>),
}

/// One class of team prizes, settled. A `player` of its pools and trophies is an index into `teams`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamContest {
    /// An index into [`PrizeList::classes`](super::PrizeList::classes).
    pub class: usize,
    /// It needs sections that were not given, so nobody is ranked.
    pub lacks_sections: bool,
    /// Every full team, from the first.
    pub teams: Vec<PrizeTeam>,
    /// What the money was drawn from.
    pub pools: Vec<SharedPrize>,
    /// Teams that are level have no tie-break.
    pub trophies: Vec<Trophy>,
}

/// A club or a tag, with the scores that count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrizeTeam {
    /// The shortest of its spellings.
    pub name: String,
    /// The same for teams that are level.
    pub rank: u32,
    /// The best first.
    pub members: Vec<Member>,
    /// The sum of their scores.
    pub total: Points,
    /// What it wins.
    pub amount: Money,
}

/// A score that counts for a team.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Member {
    /// The player's.
    pub name: String,
    /// Where they played, if several sections count.
    pub section: Option<String>,
    /// Their points.
    pub score: Points,
}

struct Entrant<'e> {
    event: &'e Event,
    player: &'e Player,
    label: &'e str,
    score: Points,
}

impl TeamContest {
    /// `others` are the congress's other sections.
    pub(super) fn new(
        payer: &PrizePayer<'_>,
        class: usize,
        own: &Standings<'_>,
        others: &[Standings<'_>],
    ) -> Option<Self> {
        let offered = &payer.list.classes[class];
        let (terms, details) = (offered.team.as_ref()?, own.event().details());
        let others = if terms.across_sections { others } else { &[] };
        let is_section = details.congress.is_some() && details.section.is_some();
        let lacks_sections = terms.across_sections && is_section && others.is_empty();
        let sections = [own].into_iter().chain(others).filter(|_| !lacks_sections);
        let entrants = Vec::from_iter(sections.flat_map(|section| entrants(offered, section)));
        let mut teams = terms.teams(entrants, !others.is_empty());

        let finisher = |(player, team): (usize, &PrizeTeam)| Finisher {
            player,
            score: team.total,
            rank: team.rank,
            surplus: None,
        };
        let finishers = Vec::from_iter(teams.iter().enumerate().map(finisher));
        let payer = PrizePayer { list: payer.list, eligible: vec![1 << class; teams.len()] };
        let payout = payer.pay_alone(class, &finishers);
        payout.awards.iter().for_each(|award| teams[award.player].amount = award.amount);
        let trophies = trophies::of_class(&payer, class, &finishers, &mut vec![false; teams.len()]);
        Some(Self { class, lacks_sections, teams, pools: payout.pools, trophies })
    }

    /// The prizes that a team has or shares, money or not.
    pub fn prizes_of(&self, team: usize) -> Vec<PrizeId> {
        let pools = self.pools.iter().filter(|pool| pool.players.contains(&team));
        let trophies = self.trophies.iter().filter(|trophy| trophy.players.contains(&team));
        let mut prizes = Vec::from_iter(pools.flat_map(|pool| &pool.prizes).copied());
        prizes.extend(trophies.map(|trophy| trophy.prize));
        prizes.compact_sort_unstable();
        prizes.dedup();
        prizes
    }
}

fn entrants<'e>(class: &Class, section: &Standings<'e>) -> Vec<Entrant<'e>> {
    let (event, year) = (section.event(), year_of(section.event()));
    let entrant = |Finisher { player, .. }| Entrant {
        event,
        player: &event.players()[player],
        label: event.label_at(player),
        score: section.score(player),
    };
    finishers(section).into_iter().map(entrant).filter(|it| class.admits(it.player, year)).collect()
}

impl TeamTerms {
    /// The order does not depend on which section asks.
    fn teams(&self, mut entrants: Vec<Entrant<'_>>, name_sections: bool) -> Vec<PrizeTeam> {
        entrants
            .compact_sort_by_key(|it| (Reverse(it.score), it.label, &it.event.details().section));
        let team = |name: &str| {
            let mut counted: Vec<&Entrant<'_>> = Vec::new();
            for it in entrants.iter().filter(|it| self.of.has(name, it.player)) {
                let is_them = |other: &&Entrant<'_>| {
                    !std::ptr::eq(other.event, it.event)
                        && is_one_player(other.player, it.player, || true)
                };
                if counted.len() < self.size && !counted.iter().any(is_them) {
                    counted.push(it);
                }
            }
            let members = Vec::from_iter(counted.iter().map(|it| Member {
                name: it.label.to_owned(),
                section: it.event.details().section.clone().filter(|_| name_sections),
                score: it.score,
            }));
            let total = members.iter().map(|member| member.score).sum();
            PrizeTeam { name: name.to_owned(), rank: 0, members, total, amount: Money::ZERO }
        };
        let mut teams = Vec::from_iter(self.of.names(&entrants).into_iter().map(team));
        teams.retain(|team| team.members.len() == self.size);
        teams.compact_sort_by_key(|team| Reverse(team.total));
        let totals = Vec::from_iter(teams.iter().map(|team| team.total));
        for team in &mut teams {
            team.rank = totals.partition_point(|&total| total > team.total) as u32 + 1;
        }
        teams
    }
}

impl Teams {
    fn has(&self, team: &str, player: &Player) -> bool {
        match self {
            Self::Clubs => player.club.as_ref().is_some_and(|club| is_same_club(club, team)),
            Self::Tags(_) => has_tag(player, team),
        }
    }

    fn names<'a>(&'a self, entrants: &[Entrant<'a>]) -> Vec<&'a str> {
        let players = entrants.iter().map(|it| it.player);
        let mut all: Vec<&str> = match self {
            Self::Clubs => players.filter_map(|player| player.club.as_deref()).collect(),
            Self::Tags(named) if named.is_empty() => players
                .flat_map(|it| &it.tags)
                .map(String::as_str)
                .filter(|it| !stands_in(it))
                .collect(),
            Self::Tags(named) => named.iter().map(String::as_str).collect(),
        };
        // What a form's box for the club holds when there is none.
        const NO_CLUB: [&str; 6] =
            ["none", "no club", "n/a", "unattached", "independent", "unknown"];
        all.retain(|it| {
            it.contains(char::is_alphabetic) && !NO_CLUB.contains(&folded(it.trim()).as_str())
        });
        all.compact_sort_by_key(|name| (name.len(), *name));
        all.dedup();
        let mut names: Vec<&str> = Vec::new();
        for name in all {
            let is_it = |known: &&str| match self {
                Self::Clubs => is_same_club(known, name),
                Self::Tags(_) => folded(known) == folded(name),
            };
            if !names.iter().any(is_it) {
                names.push(name);
            }
        }
        names
    }
}
