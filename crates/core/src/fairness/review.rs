//! How fair the pairings of a real event were.

use super::{
    Measure, ReplayAssumption, Unit,
    entrants::{self, elo_per_point},
    measure::MeasureValues,
    measurer::{GroupTotals, Measurer},
    section_log::{PlayerLog, SectionLog},
    study::length_of,
};
use crate::{
    event::{ByeKind, Card, Entry, EntryKind, Event, Game, Kind, Points, Rating, Round, StartNo},
    sorting::CompactSort,
};

/// The measures of one event, taken as those of a replay are.
#[derive(Clone, Debug)]
pub struct FairnessReview {
    /// Every player, by score and then by ARO, from the highest.
    pub draws: Vec<Opposition>,
    /// Each final score, from the highest.
    pub groups: Vec<ScoreGroup>,
    /// Each round with games over the board; none if the rounds are not known.
    pub rounds: Vec<RoundReview>,
    /// The score of a player who wins every round, if the rounds are known.
    pub possible: Option<Points>,
    /// What was taken for the ratings of the unrated. If nobody is rated, nothing that needs
    /// ratings is measured.
    pub assumption: Option<ReplayAssumption>,
    /// Everybody is to meet everybody, so nobody's pairings are tougher than another's.
    pub all_play_all: bool,
    figures: MeasureValues,
}

/// The opposition that one player met. Only games over the board count.
#[derive(Clone, Debug, PartialEq)]
pub struct Opposition {
    /// Whose it is.
    pub no: StartNo,
    /// Their index in [`FairnessReview::groups`].
    pub group: usize,
    /// Their games.
    pub games: u32,
    /// They played at least half the rounds, so their ARO is in the measures.
    pub counted: bool,
    /// The mean rating of their opponents, not rounded.
    pub aro: Option<f64>,
    /// Their ARO less the mean ARO of the others on their score. An all-play-all has none.
    pub excess: Option<f64>,
    /// The mean final score of their opponents.
    pub opponents_score: Option<f64>,
    /// Their Whites and Blacks, if colours are known.
    pub colours: Option<(u32, u32)>,
    /// How often they did not get their due colour, if colours and rounds are known.
    pub colours_refused: Option<u32>,
    /// Their games against a higher score and against a lower, if rounds are known.
    pub floats: Option<(u32, u32)>,
}

/// The players on one score. The ARO figures are over those who are counted.
#[derive(Clone, Debug, PartialEq)]
pub struct ScoreGroup {
    /// The score.
    pub score: Points,
    /// The best of the places that they share, from 1.
    pub place: usize,
    /// How many they are.
    pub players: usize,
    /// Their mean ARO.
    pub aro: Option<f64>,
    /// Their lowest and highest ARO, if two or more are counted.
    pub aro_range: Option<(f64, f64)>,
    /// The standard deviation of their AROs, likewise.
    pub aro_spread: Option<f64>,
}

/// The games of one round.
#[derive(Clone, Debug, PartialEq)]
pub struct RoundReview {
    /// The round.
    pub round: Round,
    /// Its games over the board.
    pub games: u32,
    /// The mean difference in rating on a board.
    pub rating_gap: Option<f64>,
    /// Its games between players 300 Elo points or more apart.
    pub mismatches: Option<u32>,
    /// Its games between players on different scores.
    pub floats: u32,
    /// Players who did not get their due colour.
    pub colours_refused: Option<u32>,
}

/// What the source of an event says.
#[derive(Clone, Copy)]
struct KnownFacts {
    ratings: bool,
    colours: bool,
    rounds: bool,
    all_play_all: bool,
}

impl KnownFacts {
    fn covers(self, measure: Measure) -> bool {
        use Measure::*;
        let rated = self.ratings || measure.unit() != Unit::Rating;
        rated
            && measure.is_observable()
            && match measure {
                WinnerHardest | HardestDrawPlace | EasyRides | HardRides => {
                    self.ratings && !self.all_play_all
                }
                AroSlope | Mismatches => self.ratings,
                Floats | FloatPoints | MostFloats | ThreeUpfloats | ByeTakersMeet => self.rounds,
                ColourImbalance => self.colours,
                ColoursRefused | ThreeRunning | AroSpreadDueWhite | AroSpreadDueBlack => {
                    self.colours && self.rounds
                }
                AroSpread | TrueAroSpread | AroRange | KendallTau | SpearmanRho | Ndcg
                | StrongestWins | TieForFirst | WinningMargin | TopMeetings | LargestGroup
                | OnFiftyPercent | RatingGap | MedianStep | ExtraWhite | LowerScoreEarnsMore => {
                    true
                }
            }
    }
}

impl FairnessReview {
    /// Unrated players count as rated `unrated`, or else as the event says, or else as the lowest
    /// rated player. `None` if no game has been played.
    pub fn new(event: &Event, unrated: Option<Rating>) -> Option<Self> {
        if event.games_played() == 0 {
            return None;
        }
        let (ratings, assumption) = entrants::ratings(event, unrated);
        let known = KnownFacts {
            ratings: !matches!(assumption, Some(ReplayAssumption::NobodyRated { .. })),
            colours: event
                .games()
                .iter()
                .any(|game| game.result.is_played() && !game.colours_unknown),
            rounds: event.rounds().is_some(),
            all_play_all: is_all_play_all(event),
        };
        let record = record_of(event, &ratings);
        let mut measurer = Measurer::default();
        let mut figures = measurer.measure(&record);
        for &measure in Measure::ALL.iter().filter(|&&measure| !known.covers(measure)) {
            figures[measure] = f64::NAN;
        }

        let mut draws = Vec::new();
        for (index, group) in measurer.groups.iter().enumerate() {
            let members = measurer.members(group).iter();
            draws.extend(members.map(|&at| draw(event, &record, at, (index, group), known)));
        }
        draws.compact_sort_by(|a, b| {
            let hardness =
                |draw: &Opposition| draw.aro.or(draw.opponents_score).unwrap_or(f64::MIN);
            a.group.cmp(&b.group).then(hardness(b).total_cmp(&hardness(a))).then(a.no.cmp(&b.no))
        });
        let groups = measurer.groups.iter().map(|group| score_group(group, known)).collect();
        let possible = known.rounds.then(|| event.rules().scoring.win * record.length as i32);
        let (rounds, all_play_all) = (rounds(&record, known), known.all_play_all);
        Some(Self { draws, groups, possible, rounds, assumption, all_play_all, figures })
    }

    /// `None` for a measure that needs true strengths, or something that the event does not say.
    pub fn measure(&self, measure: Measure) -> Option<f64> {
        defined(self.figures[measure])
    }
}

/// Whether it is planned as one, finished or not, or all who took part have been paired with each
/// other equally often.
fn is_all_play_all(event: &Event) -> bool {
    let opponents = |card: &Card| {
        let mut all = Vec::from_iter(card.entries().iter().filter_map(Entry::opponent));
        all.sort_unstable();
        all
    };
    let cards = Vec::from_iter(event.cards().iter().map(opponents).filter(|all| !all.is_empty()));
    let others = cards.len().saturating_sub(1);
    let meets_all_equally = |opponents: &Vec<usize>| {
        let mut meetings = opponents.chunk_by(|a, b| a == b);
        opponents.len() == cards[0].len() && meetings.all(|it| it.len() * others == opponents.len())
    };
    let has_room = |last: Round| usize::from(last.number()) >= others;
    let rules = event.rules();
    let is_planned = event.kind() == Kind::RoundRobin
        || rules.pairing_system.as_deref().is_some_and(|name| name.starts_with("round-robin"));
    (is_planned && rules.planned_rounds.is_none_or(has_room)) || cards.iter().all(meets_all_equally)
}

fn defined(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

/// Its lines are in the event's own order, which no observable measure depends on.
fn record_of(event: &Event, ratings: &[Rating]) -> SectionLog {
    let length = event.rounds().map_or_else(|| length_of(event), |_| Some(event.rounds_begun()));
    let paired = |round| event.cards().iter().map(|card| card.in_round(round).len()).max();
    let per_round = paired(Round::FIRST).filter(|_| event.rounds().is_some()).unwrap_or(1).max(1);
    let length = u32::from(length.unwrap_or(0)) * per_round as u32;
    let mut record =
        SectionLog::new(length, event.rules().scoring.draw, elo_per_point(event.scale()));
    record.restart(event.cards().iter().zip(ratings).map(|(card, rating)| {
        let first = card.in_round(Round::FIRST).first();
        PlayerLog {
            rating: rating.0.into(),
            took_first_round_bye: first
                .is_some_and(|entry| entry.kind == EntryKind::Bye(ByeKind::Half)),
            ..PlayerLog::default()
        }
    }));
    for games in event.games().chunk_by(|a, b| a.round == b.round) {
        let round = games[0].round.unwrap_or(Round::FIRST);
        for (line, score) in record.lines.iter_mut().zip(scores_before(event, round)) {
            line.score = score;
        }
        for Game { first, second, colours_unknown, .. } in
            games.iter().filter(|game| game.result.is_played())
        {
            if let Some((first, second)) = event.index_of(*first).zip(event.index_of(*second)) {
                record.meet(round, first, second, !colours_unknown);
            }
        }
    }
    record.lines.iter_mut().zip(event.cards()).for_each(|(line, card)| line.score = card.score());
    record
}

fn scores_before(event: &Event, round: Round) -> Vec<Points> {
    let mut scores: Vec<Points> = (event.cards().iter())
        .map(|card| card.entries().iter().take_while(|entry| entry.round < Some(round)))
        .map(|entries| entries.map(|entry| entry.points).sum())
        .collect();
    for adjustment in event.adjustments().iter().filter(|adjustment| adjustment.round < Some(round))
    {
        if let Some(at) = event.index_of(adjustment.player) {
            scores[at] += adjustment.points;
        }
    }
    scores
}

fn draw(
    event: &Event,
    record: &SectionLog,
    at: usize,
    group: (usize, &GroupTotals),
    known: KnownFacts,
) -> Opposition {
    let (line, (group_index, group)) = (&record.lines[at], group);
    let aro = defined(line.aro()).filter(|_| known.ratings);
    let counted = record.counts(line);
    let met = event.cards()[at].entries().iter().filter_map(|entry| entry.played());
    let their_scores: Points = met.map(|(opponent, _)| record.lines[opponent].score).sum();
    Opposition {
        no: event.players()[at].no,
        group: group_index,
        games: line.games,
        counted,
        aro,
        excess: (aro.filter(|_| counted && group.counted > 1 && !known.all_play_all))
            .map(|aro| group.excess(aro)),
        opponents_score: defined(f64::from(their_scores) / f64::from(line.games)),
        colours: known.colours.then_some((line.colours.whites, line.colours.blacks)),
        colours_refused: known.covers(Measure::ColoursRefused).then_some(line.colours.refused),
        floats: known.rounds.then_some((line.upfloats, line.downfloats)),
    }
}

fn score_group(group: &GroupTotals, known: KnownFacts) -> ScoreGroup {
    let several = known.ratings && group.counted > 1;
    ScoreGroup {
        score: group.score,
        place: group.places.start + 1,
        players: group.places.len(),
        aro: defined(group.mean_aro).filter(|_| known.ratings),
        aro_range: several.then_some((group.lowest_aro, group.highest_aro)),
        aro_spread: several.then(|| (group.squares / f64::from(group.counted - 1)).sqrt()),
    }
}

fn rounds(record: &SectionLog, known: KnownFacts) -> Vec<RoundReview> {
    let played = Round::up_to(Round::MAX.number()).zip(&record.rounds);
    (played.filter(|(_, boards)| known.rounds && boards.games > 0))
        .map(|(round, boards)| RoundReview {
            round,
            games: boards.games,
            rating_gap: known.ratings.then(|| boards.rating_gap()),
            mismatches: known.ratings.then_some(boards.mismatches),
            floats: boards.floats,
            colours_refused: known.colours.then_some(boards.refused),
        })
        .collect()
}
