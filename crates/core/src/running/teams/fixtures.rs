//! One match at a time: its day, its venue, a ruling on its result, and penalties.

use super::{ChangeError, Done, TeamEdit, is_begun, last_round, teams_left_in};
use crate::{
    event::{
        BySide, Colour, Date, GameResult, Kind, MatchResult, Penalty, Points, Round, Side, TeamNo,
        TeamScore,
    },
    words::{counted, listed},
};

impl TeamEdit<'_> {
    fn title(&self, at: usize) -> String {
        self.was.title_of(&self.was.matches[at])
    }

    /// Adds a match with the event's colours. A team that has withdrawn forfeits it.
    pub(super) fn push_match(
        &mut self,
        teams: BySide<TeamNo>,
        round: Option<Round>,
        date: Option<Date>,
    ) -> Result<(), ChangeError> {
        let colour = match self.kind() {
            Kind::Swiss => Some(Colour::White),
            Kind::RoundRobin | Kind::Knockout | Kind::Ladder => self.was.rules.home_colour,
        };
        let date = date.or_else(|| self.draft.details.round_dates.get(&round?).copied());
        let new = self.play().add_match(teams.home, teams.away);
        let new = new.ok_or("This event has as many matches as it can hold.")?;
        (new.round, new.date, new.home_colour) = (round, date, colour);
        let at = self.play().matches.len() - 1;
        self.forfeit_if_withdrawn(at);
        Ok(())
    }

    pub(super) fn add_fixture(
        &mut self,
        teams: BySide<TeamNo>,
        round: Option<Round>,
        date: Option<Date>,
    ) -> Done {
        let (home, away) = (self.team(teams.home)?, self.team(teams.away)?);
        if teams.home == teams.away {
            return Err("Choose two different teams.".into());
        }
        if self.kind() != Kind::RoundRobin {
            let round = round.ok_or("Say which round the match is in.")?;
            [home, away].iter().try_for_each(|team| self.check_is_free(team.no, round))?;
            let is_theirs = |team| team == teams.home || team == teams.away;
            self.play().byes.retain(|bye| bye.round != round || !is_theirs(bye.team));
        }
        self.push_match(teams, round, date)?;
        let planned = &mut self.draft.rules.planned_rounds;
        *planned = planned.map(|last| round.map_or(last, |round| round.max(last)));
        Ok(format!("{} v {} is added.", home.name, away.name))
    }

    fn check_is_free(&self, no: TeamNo, round: Round) -> Result<(), ChangeError> {
        let (name, last) = (&self.team(no)?.name, last_round(self.was));
        let is_cup = self.kind() == Kind::Knockout;
        let is_busy =
            self.matches().any(|it| it.0.round == Some(round) && it.0.side_of(no).is_some());
        let cause = match round.number() {
            number if number > last + 1 => format!("Round {} comes first.", last + 1),
            _ if is_busy => format!("{name} has another match in round {round}."),
            number if is_cup && number < last => format!("Round {last} is already paired."),
            _ if is_cup && !teams_left_in(self.before).contains(&no) => {
                format!("{name} has been knocked out.")
            }
            _ => return Ok(()),
        };
        Err(ChangeError(cause))
    }

    pub(super) fn remove_match(&mut self, at: usize) -> Done {
        let of = &self.was.matches[at];
        let is_earlier = of.round.is_some_and(|round| round.number() < last_round(self.was));
        if self.kind() == Kind::Knockout && is_earlier {
            return Err(
                "The next round was paired from the result of this match. Unpair that round \
                 first."
                    .into(),
            );
        }
        self.drop_matches(|it| it.no == of.no);
        let games = self.before.games().len() - self.draft.games.len();
        let with =
            if games > 0 { format!(", with {}", counted(games, "game")) } else { String::new() };
        Ok(format!("{} is removed{with}.", self.title(at)))
    }

    pub(super) fn move_match(&mut self, at: usize, day: Option<Date>) -> String {
        let old = &self.was.matches[at];
        let games = self.draft.games.iter_mut();
        let games = games.filter(|game| game.in_match.is_some_and(|it| it.no == old.no));
        games.filter(|game| game.date == old.date).for_each(|game| game.date = day);
        let of = &mut self.play().matches[at];
        of.date = day;
        let Some(day) = day else { return format!("{} has no date.", self.title(at)) };
        if of.result == MatchResult::Postponed {
            of.result = MatchResult::ByBoards;
        }
        let mut summary = format!("{} is on {}.", self.title(at), day.in_words());
        for team in [old.teams.home, old.teams.away] {
            let mut others = self.was.matches.iter().filter(|it| it.no != old.no);
            if self.kind() == Kind::RoundRobin
                && others.any(|it| it.date == Some(day) && it.side_of(team).is_some())
            {
                summary += &format!(" {} has another match that day.", self.was.name(team));
            }
        }
        summary
    }

    pub(super) fn rule(&mut self, at: usize, result: MatchResult) -> Done {
        let (title, names) =
            (self.title(at), self.was.matches[at].teams.map(|no| self.was.name(no)));
        let summary = match result {
            MatchResult::ByBoards => format!("The score of {title} now comes from its boards."),
            MatchResult::Score(score) => {
                self.check_score(score)?;
                format!("{} {}–{} {}.", names.home, score.home, score.away, names.away)
            }
            MatchResult::Forfeit(won) => match Side::BOTH.into_iter().find(|&side| won[side]) {
                Some(side) => format!("{} wins by default against {}.", names[side], names[!side]),
                None => format!("Both teams lose {title} by default."),
            },
            MatchResult::Postponed => format!("{title} is postponed."),
            MatchResult::Void => format!("{title} is void."),
        };
        self.set_match_result(at, result);
        Ok(summary)
    }

    /// The boards without a result go from a match that will not be played.
    pub(super) fn set_match_result(&mut self, at: usize, result: MatchResult) {
        let of = &mut self.draft.team_play.get_or_insert_default().matches[at];
        of.result = result;
        let is_unplayed = (self.before.match_cards().get(at))
            .is_some_and(|card| card.lines.iter().all(|line| line.result == GameResult::Pending));
        if is_unplayed && matches!(result, MatchResult::Forfeit(_) | MatchResult::Void) {
            of.unpaired_boards.clear();
            self.draft.games.retain(|game| game.in_match.is_none_or(|it| it.no != of.no));
        }
    }

    fn check_score(&self, score: BySide<Points>) -> Result<(), ChangeError> {
        if score.home.min(score.away) < Points::ZERO {
            return Err("A score cannot be below 0. Give a penalty instead.".into());
        }
        let (rules, scoring) = (&self.was.rules, &self.before.rules().scoring);
        let a_game = (scoring.win + scoring.loss).max(scoring.draw * 2);
        let games = rules.boards.map(|it| i32::from(it) * i32::from(rules.games_a_board()));
        match games.map(|games| a_game * games).filter(|&most| score.home + score.away > most) {
            Some(most) => {
                Err(ChangeError(format!("The two scores can add up to {most} points at most.")))
            }
            None => Ok(()),
        }
    }

    /// Once a card is begun, and in a Swiss, each team keeps its colours.
    pub(super) fn swap_venue(&mut self, at: usize) -> String {
        let old = &self.was.matches[at];
        let keeps_colours =
            self.kind() == Kind::Swiss || is_begun((old, &self.before.match_cards()[at]));
        let seats = self.draft.games.iter_mut().filter_map(|game| game.in_match.as_mut());
        seats.filter(|seat| seat.no == old.no).for_each(|seat| seat.first = !seat.first);
        let of = &mut self.play().matches[at];
        of.swap_sides();
        if !keeps_colours {
            of.home_colour = old.home_colour;
        }
        let names = old.teams.map(|no| self.was.name(no));
        format!("{} is at home to {}.", names.away, names.home)
    }

    pub(super) fn set_play_off(&mut self, at: usize, winner: Option<Side>) -> Done {
        if self.kind() != Kind::Knockout {
            return Err("Only a cup has play-offs.".into());
        }
        self.play().matches[at].play_off_winner = winner;
        Ok(match winner.map(|side| self.was.name(self.was.matches[at].teams[side])) {
            Some(name) => format!("{name} wins the play-off."),
            None => format!("{} has no play-off.", self.title(at)),
        })
    }

    pub(super) fn penalise(&mut self, penalty: Penalty) -> Done {
        let name = &self.team(penalty.team)?.name;
        let amounts = penalty.amounts();
        if amounts.is_empty() {
            return Err("Give the match points or the game points.".into());
        }
        if penalty.reason.trim().is_empty() {
            return Err("Give the reason, which is shown with the table.".into());
        }
        self.play().penalties.push(penalty);
        Ok(format!("{name} {amounts}."))
    }

    pub(super) fn pardon(&mut self, penalty: &Penalty) -> Done {
        let at = self.was.penalties.iter().position(|other| other == penalty);
        self.play().penalties.remove(at.ok_or("That penalty is not there any more.")?);
        Ok(format!("A penalty or bonus for {} is removed.", self.team(penalty.team)?.name))
    }
}

impl Penalty {
    /// Such as `loses 1 match point and is given ½ game point`.
    pub fn amounts(&self) -> String {
        let both = [
            (self.match_points, TeamScore::MatchPoints),
            (self.game_points, TeamScore::GamePoints),
        ];
        listed(both.iter().filter(|it| it.0 != Points::ZERO).map(|&(points, score)| {
            let verb = if points < Points::ZERO { "loses" } else { "is given" };
            format!("{verb} {}", counted(points.max(-points), score.noun()))
        }))
    }
}
