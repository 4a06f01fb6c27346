//! Each team's side of an event, with a match in the place of a game.

use crate::event::{
    ByeKind, Card, Competitor, Competitors, Entry, EntryKind, Event, Kind, MatchCard, MatchState,
    Outcome, Points, Rating, Round, Scoring, Side, StartNo, TeamPlay, TeamScore,
};

/// A team's matches, byes and absences. An entry's `opponent` is an index into the teams, its `game`
/// one into the matches, and its colour that of board 1. A void match has no entry.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TeamRecord {
    /// Both hold the same entries, each with its own points.
    cards: [Card; 2],
    penalties: [Vec<(Option<Round>, Points)>; 2],
}

impl TeamRecord {
    /// The entries by round, and the total, in one of the two scores.
    pub fn card(&self, score: TeamScore) -> &Card {
        &self.cards[score as usize]
    }

    /// A score before a round, with the penalties up to then.
    pub fn score_before(&self, score: TeamScore, round: Round) -> Points {
        let entries = self.card(score).entries().iter().map(|entry| (entry.round, entry.points));
        let all = entries.chain(self.penalties[score as usize].iter().copied());
        all.filter(|&(its_round, _)| its_round < Some(round)).map(|(_, points)| points).sum()
    }
}

/// One record for each team, in the same order.
pub fn team_records(event: &Event) -> Vec<TeamRecord> {
    let terms = event.team_play().map(|play| TeamTerms::new(event, play));
    terms.map(|terms| terms.records(event.match_cards())).unwrap_or_default()
}

/// What each kind of bye is worth to a team: in match points, and in game points.
pub fn bye_worth(event: &Event, kind: ByeKind) -> [Points; 2] {
    let terms = event.team_play().map(|play| TeamTerms::new(event, play));
    terms.map(|it| it.scorings.map(|it| it.worth(EntryKind::Bye(kind)))).unwrap_or_default()
}

/// The same for the pairing's bye, whatever the rules state.
pub fn usual_bye_worth(event: &Event) -> [Points; 2] {
    let terms = event.team_play().map(|play| TeamTerms::new(event, play));
    terms.map(|terms| terms.scorings.map(|it| usual_bye(terms.kind, &it))).unwrap_or_default()
}

/// A league's free round, or a bye in a cup, scores nothing.
fn usual_bye(kind: Kind, scoring: &Scoring) -> Points {
    if kind == Kind::Swiss { scoring.draw } else { Points::ZERO }
}

/// What an event's teams play under, with whatever is not stated filled in.
#[derive(Clone, Debug)]
pub(crate) struct TeamTerms<'e> {
    pub event: &'e Event,
    pub play: &'e TeamPlay,
    pub kind: Kind,
    pub boards: u16,
    pub rounds: Option<u8>,
    /// In match points, and in game points.
    scorings: [Scoring; 2],
    ratings: Vec<Option<Rating>>,
}

impl<'e> TeamTerms<'e> {
    pub fn new(event: &'e Event, play: &'e TeamPlay) -> Self {
        let (kind, boards) = (play.kind(), event.boards_in_a_match());
        let (matches, game) = (play.rules.scoring, event.rules().scoring);
        let games = i32::from(boards) * i32::from(play.rules.games_a_board());
        let mut scorings = [
            Scoring::new(matches.win, matches.draw, matches.loss),
            Scoring::new(game.win * games, game.draw * games, game.loss * games),
        ];
        for (at, scoring) in scorings.iter_mut().enumerate() {
            let usual = usual_bye(kind, scoring);
            scoring.pairing_bye = matches.pairing_bye.map_or(usual, |stated| stated[at]);
        }
        let mean_rating = |squad: &[StartNo]| {
            let top = squad.iter().take(boards.into()).map(|&no| event.player(no)?.rating);
            let ratings = top.map(|it| Some(u32::from(it?.0))).collect::<Option<Vec<u32>>>()?;
            let count = ratings.len() as u32;
            Some(Rating((ratings.iter().sum::<u32>() + count / 2).checked_div(count)? as u16))
        };
        let ratings = play.teams.iter().map(|team| mean_rating(&team.squad)).collect();
        Self { event, play, kind, boards, rounds: play.rounds(), scorings, ratings }
    }

    pub fn scoring(&self, score: TeamScore) -> &Scoring {
        &self.scorings[score as usize]
    }

    /// The last round in which a match has begun.
    pub fn rounds_begun(&self, cards: &[MatchCard]) -> u8 {
        let begun = self.play.matches.iter().zip(cards).filter(|(_, card)| card.has_begun());
        begun.filter_map(|(it, _)| it.round).max().map_or(0, Round::number)
    }

    pub fn records(&self, cards: &[MatchCard]) -> Vec<TeamRecord> {
        let (play, begun) = (self.play, self.rounds_begun(cards));
        let has_begun = |round: Option<Round>| {
            self.rounds.is_none() || round.is_none_or(|round| round.number() <= begun)
        };
        let mut entries: Vec<[Vec<Entry>; 2]> = vec![Default::default(); play.teams.len()];
        let mut add = |team: usize, round, kind, points: [Points; 2], game| {
            for (entries, points) in entries[team].iter_mut().zip(points) {
                entries.push(Entry { round, kind, points, game });
            }
        };
        for (at, (of, card)) in play.matches.iter().zip(cards).enumerate() {
            for side in Side::BOTH.into_iter().filter(|_| card.state != MatchState::Void) {
                let [team, opponent] = [side, !side].map(|side| play.index_of(of.teams[side]));
                let (Some(team), Some(opponent)) = (team, opponent) else { continue };
                let colour = of.colour_of(side);
                let kind = match card.outcome.map(|outcome| outcome[side]) {
                    Some(outcome) if card.state == MatchState::Forfeited => {
                        EntryKind::Forfeit { opponent, colour, won: outcome == Outcome::Win }
                    }
                    Some(outcome) => EntryKind::Played { opponent, colour, outcome },
                    None => EntryKind::Pending { opponent, colour },
                };
                let points = [card.match_points[side], card.game_points[side]];
                add(team, of.round, kind, points, Some(at));
            }
        }
        for bye in &play.byes {
            let (round, kind) = (Some(bye.round), EntryKind::Bye(bye.kind));
            let worth = |it: Scoring| if has_begun(round) { it.worth(kind) } else { Points::ZERO };
            let Some(team) = play.index_of(bye.team) else { continue };
            add(team, round, kind, self.scorings.map(worth), None);
        }
        let mut records = vec![TeamRecord::default(); play.teams.len()];
        for penalty in &play.penalties {
            let Some(team) = play.index_of(penalty.team) else { continue };
            let in_match = penalty.in_match.and_then(|no| play.match_index(no));
            let round = in_match.map_or(penalty.round, |at| play.matches[at].round);
            // Game points that are taken in a match are part of its score already.
            let game_points = if in_match.is_some() { Points::ZERO } else { penalty.game_points };
            let round = round.filter(|&round| self.kind == Kind::Swiss || has_begun(Some(round)));
            records[team].penalties[0].push((round, penalty.match_points));
            records[team].penalties[1].push((round, game_points));
        }
        for (record, entries) in records.iter_mut().zip(entries) {
            for (at, entries) in entries.into_iter().enumerate() {
                let due = record.penalties[at].iter().filter(|(round, _)| has_begun(*round));
                let absent = |round| Entry {
                    round,
                    kind: EntryKind::Absent,
                    points: Points::ZERO,
                    game: None,
                };
                record.cards[at] =
                    Card::new(entries, self.rounds, absent, due.map(|it| it.1).sum());
            }
        }
        records
    }

    /// The teams as tie-breaks see them: on match points, and on game points.
    pub fn competitors<'a>(&'a self, records: &'a [TeamRecord], begun: u8) -> [Competitors<'a>; 2] {
        TeamScore::BOTH.map(|score| {
            let all = self.play.teams.iter().zip(records).zip(&self.ratings);
            let all = all.map(|((team, record), &rating)| Competitor {
                no: StartNo(team.no.0.into()),
                rating,
                card: record.card(score),
                adjustments: record.penalties[score as usize].clone(),
                ruled_place: None,
                withdrawn_from: None,
                rungs_below: 0,
                is_left_out: false,
            });
            Competitors {
                all: all.collect(),
                scoring: self.scoring(score),
                kind: self.kind,
                scale: self.event.scale(),
                rounds_paired: self.rounds,
                rounds_begun: begun,
                rounds_planned: self.event.rules().planned_rounds.map(Round::number),
            }
        })
    }

    /// What a team scored on each board in these entries (C.07, 12); `None` if some match is known
    /// only by its score. A pairing's bye wins every board, whatever game points it gave.
    pub fn board_points(
        &self,
        team: usize,
        entries: &[Entry],
        cards: &[MatchCard],
    ) -> Option<Vec<Points>> {
        let scoring = &self.event.rules().scoring;
        let mut boards = vec![Points::ZERO; self.boards.into()];
        for entry in entries {
            let on_each = match entry.kind {
                EntryKind::Bye(ByeKind::Pairing) if self.kind != Kind::Swiss => continue,
                EntryKind::Bye(ByeKind::Pairing | ByeKind::Full)
                | EntryKind::Forfeit { won: true, .. } => scoring.win,
                EntryKind::Bye(ByeKind::Half) => scoring.draw,
                EntryKind::Bye(ByeKind::Zero) | EntryKind::Forfeit { .. } | EntryKind::Absent => {
                    continue;
                }
                EntryKind::Played { .. } | EntryKind::Pending { .. } => {
                    let (of, card) = (&self.play.matches[entry.game?], &cards[entry.game?]);
                    if card.lines.is_empty() && card.has_begun() {
                        return None;
                    }
                    let side = of.side_of(self.play.teams[team].no)?;
                    for line in &card.lines {
                        let board = boards.get_mut(usize::from(line.board).saturating_sub(1));
                        board.into_iter().for_each(|sum| *sum += line.points(side, scoring));
                    }
                    continue;
                }
            };
            let on_each = on_each * i32::from(self.play.rules.games_a_board());
            boards.iter_mut().for_each(|sum| *sum += on_each);
        }
        Some(boards)
    }
}
