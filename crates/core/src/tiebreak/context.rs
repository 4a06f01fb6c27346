//! What every tie-break starts from: the competitors' rounds and scores up to some round.

use std::cell::OnceCell;

use super::Edition;
use crate::event::{ByeKind, Competitors, Entry, EntryKind, Kind, Outcome, Points, Round, Scoring};

/// The competitors' records under one edition of the rules.
#[derive(Clone, Debug)]
pub(crate) struct TiebreakContext<'e> {
    pub competitors: Competitors<'e>,
    pub edition: Edition,
    pub records: CountedRounds,
    pub has_unrated: bool,
    pub colours_unknown: bool,
    /// The last round that Fore Buchholz looks at: the final one, as soon as it is paired.
    last_seen: u8,
    fore: OnceCell<CountedRounds>,
}

/// Each competitor's entries and score, up to the last round that counts.
#[derive(Clone, Debug)]
pub(crate) struct CountedRounds {
    entries: Vec<Entry>,
    starts: Vec<usize>,
    /// The last round counted; 0 if none has begun, or rounds are unknown.
    pub rounds: u8,
    /// The most games that a player could have had. It is the rules' R, doubled by double rounds.
    pub length: usize,
    /// The most pairings that a player has had.
    pub most_pairings: usize,
    pub scores: Vec<Points>,
    /// Each score as it counts for the player's opponents.
    pub adjusted: Vec<Points>,
    /// The round whose games are taken as drawn, for Fore Buchholz.
    pub drawn_round: Option<Round>,
}

impl<'e> TiebreakContext<'e> {
    pub fn new(competitors: Competitors<'e>, edition: Edition, after: Option<Round>) -> Self {
        let rounds = after.map_or(competitors.rounds_begun, Round::number);
        let mut entries = competitors.all.iter().flat_map(|competitor| competitor.card.entries());
        Self {
            edition,
            records: CountedRounds::new(&competitors, edition, rounds, None),
            has_unrated: competitors.all.iter().any(|competitor| competitor.rating.is_none()),
            colours_unknown: entries
                .any(|entry| matches!(entry.kind, EntryKind::Played { colour: None, .. })),
            last_seen: after.map(Round::number).or(competitors.rounds_paired).unwrap_or(0),
            fore: OnceCell::new(),
            competitors,
        }
    }

    pub fn scoring(&self) -> &Scoring {
        self.competitors.scoring
    }

    pub fn kind(&self) -> Kind {
        self.competitors.kind
    }

    /// The records as if every pairing of the final round had been drawn (8.3).
    pub fn fore(&self) -> &CountedRounds {
        let Competitors { rounds_planned, rounds_paired, .. } = self.competitors;
        let last = rounds_planned.max(rounds_paired).unwrap_or(0);
        let reached =
            rounds_paired.is_some() && self.last_seen == last && last <= self.records.rounds + 1;
        if !reached {
            return &self.records;
        }
        self.fore.get_or_init(|| {
            CountedRounds::new(&self.competitors, self.edition, last, Round::new(last))
        })
    }
}

impl CountedRounds {
    fn new(
        competitors: &Competitors<'_>,
        edition: Edition,
        rounds: u8,
        drawn_round: Option<Round>,
    ) -> Self {
        let scoring = competitors.scoring;
        let known = competitors.rounds_paired.is_some();
        let counted = |round: Option<Round>| !known || round.map_or(0, Round::number) <= rounds;
        let games_in_round = games_in_each_round(competitors);

        let mut entries = Vec::with_capacity(competitors.all.len() * usize::from(rounds));
        let mut starts = vec![0];
        for (player, competitor) in competitors.all.iter().enumerate() {
            let by_round = competitor.card.entries().chunk_by(|a, b| a.round == b.round);
            for round in by_round.filter(|round| counted(round[0].round)) {
                let counting = round.iter().filter(|entry| competitors.counts(player, entry));
                entries.extend(counting.map(|&entry| match entry.round {
                    Some(_) if entry.round == drawn_round => drawn(entry, scoring),
                    _ => entry,
                }));
                // A missed double round is two unplayed games.
                if let [missed] = round
                    && missed.opponent().is_none()
                    && missed.points == Points::ZERO
                {
                    let games = games_in_round[missed.round.map_or(0, Round::number) as usize];
                    entries.extend((1..games).map(|_| *missed));
                }
            }
            starts.push(entries.len());
        }

        let all = || starts.windows(2).map(|ends| &entries[ends[0]..ends[1]]);
        let scores: Vec<Points> = (all().zip(&competitors.all))
            .map(|(record, competitor)| {
                let from_results: Points = record.iter().map(|entry| entry.points).sum();
                from_results + competitor.adjustment_up_to(known.then_some(rounds))
            })
            .collect();
        let adjusted = (all().zip(&scores))
            .map(|(record, &score)| match competitors.kind {
                Kind::Swiss => score + gain_from_draws(record, edition, scoring.draw),
                Kind::RoundRobin | Kind::Knockout | Kind::Ladder => score,
            })
            .collect();
        let pairings = |record: &[Entry]| record.iter().filter_map(Entry::opponent).count();
        Self {
            rounds: if known { rounds } else { 0 },
            length: all().map(<[Entry]>::len).max().unwrap_or(0),
            most_pairings: all().map(pairings).max().unwrap_or(0),
            entries,
            starts,
            scores,
            adjusted,
            drawn_round,
        }
    }

    pub fn of(&self, player: usize) -> &[Entry] {
        &self.entries[self.starts[player]..self.starts[player + 1]]
    }

    /// The games over the board, each with its opponent and outcome.
    pub fn games(&self, player: usize) -> impl Iterator<Item = (&Entry, usize, Outcome)> {
        self.of(player).iter().filter_map(|entry| {
            entry.played().map(|(opponent, outcome)| (entry, opponent, outcome))
        })
    }
}

/// By round number: the fewest games that any pair had in it, so that a play-off adds none.
fn games_in_each_round(competitors: &Competitors<'_>) -> Vec<usize> {
    let mut fewest = vec![0; usize::from(Round::MAX.number()) + 1];
    for competitor in &competitors.all {
        for games in competitor.card.entries().chunk_by(|a, b| a.round == b.round) {
            if let (Some(round), Some(_)) = (games[0].round, games[0].opponent()) {
                let fewest = &mut fewest[usize::from(round.number())];
                *fewest = if *fewest == 0 { games.len() } else { games.len().min(*fewest) };
            }
        }
    }
    fewest
}

fn drawn(entry: Entry, scoring: &Scoring) -> Entry {
    let kind = entry.opponent().map_or(entry.kind, |opponent| EntryKind::Played {
        opponent,
        colour: entry.colour(),
        outcome: Outcome::Draw,
    });
    Entry { kind, points: scoring.worth(kind), ..entry }
}

/// What a score gains when the unplayed rounds that opponents count as draws are made so (16.3).
fn gain_from_draws(record: &[Entry], edition: Edition, draw: Points) -> Points {
    if edition == Edition::Before2023 {
        return gain_if_unplayed_were_drawn(record, draw);
    }
    let closing = record.iter().rev().take_while(|entry| is_voluntary(entry));
    let byes = closing.filter(|entry| entry.round.is_some() && entry.opponent().is_none());
    byes.map(|entry| draw - entry.points).sum()
}

pub(super) fn gain_if_unplayed_were_drawn(record: &[Entry], draw: Points) -> Points {
    record.iter().filter(|entry| is_unplayed(entry)).map(|entry| draw - entry.points).sum()
}

/// A forfeit, bye or absence (15.1). A game that awaits its result is not one.
pub(super) fn is_unplayed(entry: &Entry) -> bool {
    !matches!(entry.kind, EntryKind::Played { .. } | EntryKind::Pending { .. })
}

/// A voluntary unplayed round: a requested bye, an absence or a loss by forfeit (16.1.2).
pub(super) fn is_voluntary(entry: &Entry) -> bool {
    matches!(
        entry.kind,
        EntryKind::Forfeit { won: false, .. }
            | EntryKind::Bye(ByeKind::Half | ByeKind::Zero)
            | EntryKind::Absent
    )
}
