//! The values of the team tie-breaks, and the working behind them.

use std::cmp::Ordering;

use super::{
    TeamTiebreak,
    code::{BoardRule, TeamForm, TeamRule},
    encounter,
};
use crate::{
    event::{ByeKind, Entry, EntryKind, Points, TeamScore},
    tiebreak::{
        Term, TiebreakContext, TiebreakValue, TiebreakWorking, Total,
        code::Modifiers,
        rules::{Case, buchholz, record},
        working::{Remark, TermUse},
    },
};

/// What every team tie-break starts from.
pub(crate) struct TeamContext<'a> {
    /// On match points, and on game points.
    pub scores: [TiebreakContext<'a>; 2],
    pub primary: TeamScore,
    /// A team's points on each board in some of its entries, if the boards are known.
    pub board_points: &'a BoardPoints<'a>,
}

type BoardPoints<'a> = dyn Fn(usize, &[Entry]) -> Option<Vec<Points>> + 'a;

/// How one team came by one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamWorking {
    /// The terms and the value, and any comparisons of the tied teams.
    pub sum: TiebreakWorking,
    /// The score on which each of those comparisons was made, where that changes.
    pub pass_scores: Vec<TeamScore>,
    /// Each team whose boards were looked at, with its points on each.
    pub boards: Vec<(usize, Vec<Points>)>,
    /// What those boards decided, in a sentence.
    pub verdict: Option<String>,
}

pub(super) const NO_BOARDS: Total =
    Total::Undefined("Some matches are known only by their scores.");
pub(super) const NOT_TIED: Total =
    Total::Undefined("This tie-break is not needed, because no team is still tied with this one.");

impl<'a> TeamContext<'a> {
    pub fn on(&self, score: TeamScore) -> &TiebreakContext<'a> {
        &self.scores[score as usize]
    }

    pub fn score(&self, score: TeamScore, team: usize) -> Points {
        self.on(score).records.scores[team]
    }

    pub(super) fn boards(&self, team: usize) -> Option<Vec<Points>> {
        (self.board_points)(team, self.on(TeamScore::GamePoints).records.of(team))
    }

    pub(super) fn are_level(&self, score: TeamScore, teams: &[usize]) -> bool {
        teams.array_windows().all(|&[a, b]| self.score(score, a) == self.score(score, b))
    }

    /// The terms of a tie-break that does not depend on who is tied.
    fn terms(
        &self,
        rule: TeamRule,
        modifiers: Modifiers,
        team: usize,
        terms: &mut Vec<Term>,
    ) -> Total {
        let on = |score| Case { context: self.on(score), modifiers, player: team, tied: &[] };
        match rule {
            TeamRule::Score(score) => record::points(&on(score.unwrap_or(!self.primary)), terms),
            TeamRule::Difference => self.difference(&on(TeamScore::GamePoints), terms),
            TeamRule::SonnebornBerger(total, won) => {
                buchholz::weighted(&on(total), self.on(won).records.of(team), terms)
            }
            TeamRule::ScheduleStrength => {
                buchholz::buchholz(&on(self.primary), terms);
                let divisor = modifiers.divisor.map_or_else(|| self.divisor(), u32::from);
                Total::Schedule { score: self.score(!self.primary, team), divisor }
            }
            TeamRule::OlympiadProducts => self.olympiad(team, true, terms),
            TeamRule::OlympiadOpponents => self.olympiad(team, false, terms),
            TeamRule::Boards(BoardRule::Count) => {
                let Some(boards) = self.boards(team) else { return NO_BOARDS };
                terms.push(Term::apart(encounter::board_count(&boards)));
                Total::Sum
            }
            TeamRule::Encounter(_) | TeamRule::Boards(_) => NOT_TIED,
        }
    }

    fn difference(&self, case: &Case<'_>, terms: &mut Vec<Term>) -> Total {
        record::points(case, terms);
        for term in terms {
            let Some(entry) = term.entry else { continue };
            let theirs = entry.opponent().map_or(&[][..], |it| case.context.records.of(it));
            let conceded = theirs.iter().find(|other| other.game == entry.game);
            // A bye is against nobody, so it is what a match with that score would be.
            let conceded = match (conceded, entry.kind) {
                (Some(conceded), _) => conceded.points,
                (None, _) if entry.points == Points::ZERO => Points::ZERO,
                (None, _) => case.context.scoring().win - entry.points,
            };
            term.amount = (entry.points - conceded).into();
        }
        Total::Sum
    }

    /// Article 13.4.2. It is 1 where that would give 0.
    fn divisor(&self) -> u32 {
        let context = self.on(self.primary);
        let planned = context.competitors.rounds_planned.map_or(0, usize::from);
        let most = context.scoring().win * planned.max(context.records.length) as i32;
        let in_a_match = self.on(!self.primary).scoring().win;
        most.hundredths().checked_div(in_a_match.hundredths()).unwrap_or(1).max(1).unsigned_abs()
    }

    fn olympiad(&self, team: usize, weighted: bool, terms: &mut Vec<Term>) -> Total {
        let matches = self.on(TeamScore::MatchPoints);
        let is_unpaired = |entry: &&Entry| {
            matches!(entry.kind, EntryKind::Absent | EntryKind::Bye(ByeKind::Zero))
        };
        terms.extend(self.on(TeamScore::GamePoints).records.of(team).iter().map(|entry| {
            let opponent = entry.opponent();
            let real = opponent.map_or(Points::ZERO, |it| matches.records.scores[it]);
            let unpaired =
                opponent.map_or(0, |it| matches.records.of(it).iter().filter(is_unpaired).count());
            let total = real + matches.scoring().draw * unpaired as i32;
            let term = if weighted {
                Term::product(entry, total, entry.points)
            } else {
                Term::new(entry, total)
            };
            term.because(match opponent {
                None => Remark::Text("No opponent."),
                Some(_) if total == real => Remark::None,
                Some(_) => Remark::Adjusted(real, "each round left unpaired counts as a draw"),
            })
        }));
        let is_bye =
            |term: &Term| term.entry.is_some_and(|it| it.kind == EntryKind::Bye(ByeKind::Pairing));
        let weakest = terms.iter_mut().min_by_key(|it| (!is_bye(it), it.basis, it.amount));
        weakest.into_iter().for_each(|term| term.fate = TermUse::Cut("Cut as the lowest."));
        Total::Sum
    }
}

impl TeamTiebreak {
    /// Every team's value. Each of `ties` is in ascending order.
    pub(crate) fn values<'t>(
        &self,
        context: &TeamContext<'_>,
        ties: impl Iterator<Item = &'t [usize]>,
    ) -> Vec<Option<TiebreakValue>> {
        let (rule, modifiers) = match &self.form {
            TeamForm::OfPlayers(tiebreak, score) => {
                return tiebreak.values(context.on(score.unwrap_or(context.primary)), ties);
            }
            TeamForm::Own(definition, modifiers) => (definition.rule, *modifiers),
        };
        let mut values = vec![None; context.scores[0].competitors.all.len()];
        if self.is_a_place() {
            for (team, place) in
                ties.flat_map(|it| encounter::places(context, rule, modifiers, it, None))
            {
                values[team] = Some(TiebreakValue::whole(place));
            }
            return values;
        }
        let mut terms = Vec::new();
        for (team, value) in values.iter_mut().enumerate() {
            terms.clear();
            *value = context.terms(rule, modifiers, team, &mut terms).of(&terms);
        }
        values
    }

    /// Whether it may part these teams. Board count needs equal game points (12.1).
    pub(crate) fn applies_to(&self, context: &TeamContext<'_>, tied: &[usize]) -> bool {
        !self.is_board_count()
            || context.are_level(TeamScore::GamePoints, tied)
                && tied.iter().all(|&team| context.boards(team).is_some())
    }

    fn is_board_count(&self) -> bool {
        matches!(self.form, TeamForm::Own(own, _) if own.rule == TeamRule::Boards(BoardRule::Count))
    }

    /// The better value first, and no value last.
    pub(crate) fn order(&self, a: Option<TiebreakValue>, b: Option<TiebreakValue>) -> Ordering {
        TiebreakValue::order(a, b, self.lower_is_better())
    }

    /// The working for one team, which is among `tied`.
    pub(crate) fn working(
        &self,
        context: &TeamContext<'_>,
        team: usize,
        tied: &[usize],
    ) -> TeamWorking {
        let sum =
            TiebreakWorking { terms: Vec::new(), total: NOT_TIED, value: None, passes: Vec::new() };
        let mut working =
            TeamWorking { sum, pass_scores: Vec::new(), boards: Vec::new(), verdict: None };
        let (rule, modifiers) = match &self.form {
            TeamForm::OfPlayers(tiebreak, score) => {
                let sum =
                    tiebreak.working(context.on(score.unwrap_or(context.primary)), team, tied);
                return TeamWorking { sum, ..working };
            }
            TeamForm::Own(definition, modifiers) => (definition.rule, *modifiers),
        };
        if !self.is_a_place() {
            working.sum.total = context.terms(rule, modifiers, team, &mut working.sum.terms);
        } else if tied.len() > 1 {
            let places =
                encounter::places(context, rule, modifiers, tied, Some((team, &mut working)));
            working.sum.total = match places.into_iter().find(|&(other, _)| other == team) {
                Some((_, place)) => Total::Place(place),
                None => Total::Undefined("It does not separate the tied teams."),
            };
        }
        working.sum.value = working.sum.total.of(&working.sum.terms);
        if self.is_board_count() {
            working.sum.terms.clear();
            working.boards.extend(context.boards(team).map(|boards| (team, boards)));
            working.verdict = (!context.are_level(TeamScore::GamePoints, tied)).then(|| {
                "The tied teams have different game points, so board count is not used.".to_owned()
            });
        }
        working
    }
}
