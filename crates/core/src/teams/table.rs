//! The teams in order: by the primary score, or in a cup by how far they got, then by tie-breaks.

use super::{
    TeamRecord, TeamTiebreak, TeamTiebreakOrder, TeamWorking,
    progress::{CupStage, STILL_IN},
    records::TeamTerms,
};
use crate::{
    event::{
        Entry, EntryKind, Event, Kind, MatchCard, MatchState, Outcome, Points, TeamPlay, TeamScore,
    },
    standings::{Place, Separator, Ties, places_by_rank, usual_edition},
    tiebreak::{Edition, TiebreakContext, TiebreakValue, Total, teams::TeamContext},
};

/// How to rank the teams. Whatever is not set follows the event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableOptions {
    /// If it begins with `MPTS` or `GPTS`, that score ranks first.
    pub tiebreaks: Option<TeamTiebreakOrder>,
    /// Otherwise the event's own, else that of its date, else the latest.
    pub edition: Option<Edition>,
}

/// A team's matches that have a result, forfeits included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Tally {
    pub won: u32,
    pub drawn: u32,
    pub lost: u32,
    /// The game points of its opponents in them.
    pub conceded: Points,
}

/// An event's teams in order, with their tie-break values.
///
/// A `team`, and a [`Place::player`], is an index into [`TeamPlay::teams`]. An `at` is one into
/// [`TeamTable::tiebreaks`]. The methods that take them panic if they are out of range.
#[derive(Clone, Debug)]
pub struct TeamTable<'e> {
    pub(super) ranker: TeamRanker<'e>,
    options: TableOptions,
    ranking: TeamRanking,
    places: Vec<Place>,
}

/// All that ranks the teams but the results.
#[derive(Clone, Debug)]
pub(super) struct TeamRanker<'e> {
    pub terms: TeamTerms<'e>,
    list: TeamTiebreakOrder,
    primary: TeamScore,
    edition: Edition,
}

#[derive(Clone, Debug)]
pub(super) struct TeamRanking {
    records: Vec<TeamRecord>,
    /// Empty unless it is a cup.
    cup_stages: Vec<CupStage>,
    values: Vec<Vec<Option<TiebreakValue>>>,
    /// The ranks before any tie-break, and after each.
    ranks: Vec<Vec<u32>>,
}

impl TeamRanking {
    pub fn score(&self, team: usize, score: TeamScore) -> Points {
        self.records[team].card(score).score()
    }

    pub fn ranks(&self) -> &[u32] {
        self.ranks.last().map_or(&[], Vec::as_slice)
    }
}

impl TeamRanker<'_> {
    fn with_context<T>(
        &self,
        cards: &[MatchCard],
        records: &[TeamRecord],
        then: impl FnOnce(&TeamContext<'_>) -> T,
    ) -> T {
        let competitors = self.terms.competitors(records, self.terms.rounds_begun(cards));
        then(&TeamContext {
            scores: competitors.map(|all| TiebreakContext::new(all, self.edition, None)),
            primary: self.primary,
            board_points: &|team, entries| self.terms.board_points(team, entries, cards),
        })
    }

    pub fn rank(&self, cards: &[MatchCard]) -> TeamRanking {
        let records = self.terms.records(cards);
        let (mut values, mut ranks, mut cup_stages) = (Vec::new(), Vec::new(), Vec::new());
        self.with_context(cards, &records, |context| {
            let mut ties = Ties::new(records.len());
            if self.terms.kind == Kind::Knockout {
                cup_stages = self.terms.cup_stages(&records, cards);
                ties.refine(|a, b| cup_stages[b].cmp(&cup_stages[a]));
            } else {
                let score = |team| context.score(self.primary, team);
                ties.refine(|a, b| score(b).cmp(&score(a)));
            }
            ranks.push(ties.ranks.clone());
            for tiebreak in &self.list.0 {
                let column = values.push_mut(tiebreak.values(context, ties.sets()));
                let mut used = column.clone();
                let passed_over = ties.sets().filter(|tied| !tiebreak.applies_to(context, tied));
                passed_over.flatten().for_each(|&team| used[team] = None);
                ties.refine(|a, b| tiebreak.order(used[a], used[b]));
                ranks.push(ties.ranks.clone());
            }
        });
        TeamRanking { records, cup_stages, values, ranks }
    }
}

impl<'e> TeamTable<'e> {
    /// Ranks the teams; `None` if the event has none. For an earlier stage, rank
    /// [`Event::after_round`].
    pub fn new(event: &'e Event, options: &TableOptions) -> Option<Self> {
        let terms = TeamTerms::new(event, event.team_play()?);
        let rules = &terms.play.rules;
        let own = rules.tiebreaks.as_deref().map(TeamTiebreakOrder::known_in);
        let own = own.filter(|(list, unknown)| !list.0.is_empty() || unknown.is_empty());
        let asked = options.tiebreaks.as_ref();
        let ranker = TeamRanker {
            list: (asked.cloned().or(own.map(|(list, _)| list)))
                .unwrap_or_else(|| TeamTiebreakOrder::default_for(terms.kind)),
            primary: asked.and_then(TeamTiebreakOrder::primary).unwrap_or(rules.primary),
            edition: options.edition.unwrap_or_else(|| usual_edition(event)),
            terms,
        };
        let ranking = ranker.rank(event.match_cards());
        let mut table = Self { ranker, options: options.clone(), ranking, places: Vec::new() };
        let separator = |a, b| table.separator(a, b);
        table.places = places_by_rank(table.ranking.ranks(), |_| true, separator);
        Some(table)
    }

    /// The latest table, by the event's own rules.
    pub fn of(event: &'e Event) -> Option<Self> {
        Self::new(event, &TableOptions::default())
    }

    /// The event that is ranked.
    pub fn event(&self) -> &'e Event {
        self.ranker.terms.event
    }

    /// Its teams and matches.
    pub fn play(&self) -> &'e TeamPlay {
        self.ranker.terms.play
    }

    /// What was asked for.
    pub fn options(&self) -> &TableOptions {
        &self.options
    }

    /// A league, a Swiss or a cup.
    pub fn kind(&self) -> Kind {
        self.ranker.terms.kind
    }

    /// The score that ranks first.
    pub fn primary(&self) -> TeamScore {
        self.ranker.primary
    }

    /// The edition of FIDE's rules that was used.
    pub fn edition(&self) -> Edition {
        self.ranker.edition
    }

    /// The tie-breaks that were used, in order.
    pub fn tiebreaks(&self) -> &[TeamTiebreak] {
        &self.ranker.list.0
    }

    /// The words of the event's own list that are no tie-break, if that list was used.
    pub fn unknown_codes(&self) -> Vec<&'e str> {
        let own =
            self.play().rules.tiebreaks.as_deref().filter(|_| self.options.tiebreaks.is_none());
        TeamTiebreakOrder::known_in(own.unwrap_or_default()).1.iter().map(|it| it.0).collect()
    }

    /// Every team, from the first. Those that share a place are in order of number.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// A team's place.
    pub fn place(&self, team: usize) -> Place {
        let key = |team: usize| (self.ranking.ranks()[team], team);
        self.places[self.places.partition_point(|place| key(place.player) < key(team))]
    }

    /// A team's matches and byes, each with its worth in one score.
    pub fn entries(&self, team: usize, score: TeamScore) -> &[Entry] {
        self.ranking.records[team].card(score).entries()
    }

    /// One of a team's scores, with any penalties.
    pub fn score(&self, team: usize, score: TeamScore) -> Points {
        self.ranking.score(team, score)
    }

    /// A team's wins, draws and losses.
    pub fn tally(&self, team: usize) -> Tally {
        let mut tally = Tally::default();
        for entry in self.entries(team, TeamScore::MatchPoints) {
            let Some(at) = entry.game else { continue };
            let side = self.play().matches[at].side_of(self.play().teams[team].no);
            let card = &self.event().match_cards()[at];
            tally.conceded += side.map_or(Points::ZERO, |side| card.game_points[!side]);
            match entry.kind {
                EntryKind::Played { outcome: Outcome::Win, .. }
                | EntryKind::Forfeit { won: true, .. } => tally.won += 1,
                EntryKind::Played { outcome: Outcome::Draw, .. } => tally.drawn += 1,
                EntryKind::Played { .. } | EntryKind::Forfeit { .. } => tally.lost += 1,
                EntryKind::Pending { .. } | EntryKind::Bye(_) | EntryKind::Absent => {}
            }
        }
        tally
    }

    /// In a cup, whether a team has been knocked out.
    pub fn is_out(&self, team: usize) -> bool {
        self.ranking.cup_stages.get(team).is_some_and(|&stage| stage != STILL_IN)
    }

    /// A team's value of one tie-break, if there is one.
    pub fn value(&self, team: usize, at: usize) -> Option<TiebreakValue> {
        self.ranking.values[at][team]
    }

    /// The working behind [`TeamTable::value`].
    pub fn working(&self, team: usize, at: usize) -> TeamWorking {
        let before = &self.ranking.ranks[at];
        let tied = Vec::from_iter((0..before.len()).filter(|&other| before[other] == before[team]));
        self.ranker.with_context(self.event().match_cards(), &self.ranking.records, |context| {
            self.tiebreaks()[at].working(context, team, &tied)
        })
    }

    /// Why a tie-break gives no team a value, or is out of place, if so.
    pub fn trouble(&self, at: usize) -> Option<&'static str> {
        let tiebreak = &self.tiebreaks()[at];
        if tiebreak.needs_boards()
            && self
                .event()
                .match_cards()
                .iter()
                .any(|it| it.state == MatchState::Played && it.lines.is_empty())
        {
            return Some(
                "Some matches are known only by their scores, so not all boards can be compared.",
            );
        } else if tiebreak.is_buchholz()
            && self.kind() == Kind::RoundRobin
            && self.edition() >= Edition::Of2026
        {
            return Some("FIDE's rules do not allow Buchholz in a round robin.");
        }
        let is_empty =
            !tiebreak.is_a_place() && self.ranking.values[at].iter().all(Option::is_none);
        let Total::Undefined(cause) = is_empty.then(|| self.working(0, at))?.sum.total else {
            return None;
        };
        Some(cause)
    }

    /// What puts one of two teams ahead of the other; `None` if they share a place.
    pub fn separator(&self, a: usize, b: usize) -> Option<Separator> {
        Some(match self.ranking.ranks.iter().position(|ranks| ranks[a] != ranks[b])? {
            0 if self.kind() == Kind::Knockout => Separator::Stage,
            0 => Separator::Score,
            after => Separator::Tiebreak(after - 1),
        })
    }
}
