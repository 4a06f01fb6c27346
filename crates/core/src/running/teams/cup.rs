//! A cup: who is still in, and the draw for each round.

use std::collections::BTreeMap;

use super::{ChangeError, Done, TeamEdit, last_round};
use crate::{
    event::{
        BySide, ByeKind, Event, Kind, Match, MatchCard, MatchState, Round, Side, TeamBye, TeamNo,
    },
    pairing::bracket_order,
    random::DrawKey,
    sorting::CompactSort,
    words::listed,
};

/// Whether each team goes on from a match; `None` while that is not settled.
fn goes_on(event: &Event, of: &Match, card: &MatchCard) -> Option<BySide<bool>> {
    match card.went_through(of, &event.team_play()?.rules, &event.rules().scoring) {
        Some((winner, _)) => Some(BySide::from_fn(|side| side == winner)),
        None => {
            matches!(card.state, MatchState::Forfeited | MatchState::Void).then(BySide::default)
        }
    }
}

/// The teams that have not been knocked out, each with the best seed in its part of the bracket.
/// Seeds count from 0.
fn seeds_left(event: &Event) -> BTreeMap<TeamNo, usize> {
    let Some(play) = event.team_play() else { return BTreeMap::new() };
    let has_match = |no| play.matches.iter().any(|it| it.side_of(no).is_some());
    let has_bye = |no| play.byes.iter().any(|bye| bye.team == no);
    let drawn = play.teams.iter().filter(|it| !it.withdrawn || has_match(it.no) || has_bye(it.no));
    let mut seeds = BTreeMap::from_iter(drawn.map(|team| team.no).zip(0..));
    let mut matches = Vec::from_iter(play.matches.iter().zip(event.match_cards()));
    matches.compact_sort_by_key(|(of, _)| of.round);
    for (of, card) in matches {
        let Some(goes_on) = goes_on(event, of, card) else { continue };
        let best = Side::BOTH.into_iter().filter_map(|side| seeds.remove(&of.teams[side])).min();
        let winner = Side::BOTH.into_iter().find(|&side| goes_on[side]);
        seeds.extend(winner.map(|side| of.teams[side]).zip(best));
    }
    seeds
}

/// The teams of a cup that have not been knocked out. If there is one, it has won.
pub fn teams_left_in(event: &Event) -> Vec<TeamNo> {
    seeds_left(event).into_keys().collect()
}

/// A card may be unsettled while it is corrected, but once the next round is drawn it must not send
/// another team through.
pub(in crate::running) fn check_bracket(before: &Event, after: &Event) -> Result<(), ChangeError> {
    let both = before.team_play().zip(after.team_play());
    let Some((was, play)) = both.filter(|(was, _)| was.kind() == Kind::Knockout) else {
        return Ok(());
    };
    let last = play.last_round();
    for (of, card) in play.matches.iter().zip(after.match_cards()) {
        let Some(at) = was.match_index(of.no).filter(|_| of.round.is_some() && of.round < last)
        else {
            continue;
        };
        let through = |event, of: &Match, card| {
            let sides = goes_on(event, of, card)?;
            Some(Side::BOTH.into_iter().find(|&side| sides[side]).map(|side| of.teams[side]))
        };
        let old = through(before, &was.matches[at], &before.match_cards()[at]);
        let Some(new) = through(after, of, card).filter(|&new| old != Some(new)) else { continue };
        let plays_on = |team| {
            play.matches.iter().any(|it| it.round > of.round && it.side_of(team).is_some())
                || play.byes.iter().any(|bye| bye.team == team && Some(bye.round) > of.round)
        };
        let mut losers =
            [of.teams.home, of.teams.away].into_iter().filter(|&team| Some(team) != new);
        if old.is_some() || losers.any(plays_on) {
            return Err(ChangeError(format!(
                "That would change who went through from {}, and the next round is already \
                 paired. Unpair the later rounds first.",
                play.title_of(of)
            )));
        }
    }
    Ok(())
}

/// Neighbours meet. The seeds keep their lines in a bracket of this size if that gives a match, and
/// otherwise close up.
fn bracket(mut seeds: Vec<(usize, TeamNo)>, size: usize) -> Vec<Option<TeamNo>> {
    let lines = |seeds: &[(usize, TeamNo)], size: usize| {
        let team = |seed| seeds.iter().find(|it| it.0 == seed).map(|it| it.1);
        Vec::from_iter(bracket_order(size).into_iter().map(team))
    };
    let kept = lines(&seeds, size);
    let has_match = kept.chunks(2).any(|two| two.iter().all(Option::is_some));
    if has_match && seeds.iter().all(|it| it.0 < size) {
        return kept;
    }
    seeds.compact_sort_unstable();
    (0..).zip(&mut seeds).for_each(|(seed, it)| it.0 = seed);
    lines(&seeds, seeds.len())
}

impl TeamEdit<'_> {
    pub(super) fn draw_round(&mut self, lots: Option<u64>) -> Done {
        self.check_can_draw()?;
        let done = last_round(self.was);
        let round = Round::new(done + 1).ok_or("A cup has at most 99 rounds.")?;
        let left = seeds_left(self.before);
        let mut seeds = Vec::from_iter(left.iter().map(|(&team, &seed)| (seed, team)));
        if seeds.len() < 2 {
            return Err(if done == 0 {
                "Enter two teams or more first."
            } else {
                "The cup is over."
            }
            .into());
        }
        let mut size = self.was.teams.len().next_power_of_two() >> done.min(16);
        if let Some(seed) = lots {
            DrawKey::new(seed).and(done).draws().shuffle(&mut seeds);
            (0..).zip(&mut seeds).for_each(|(seed, it)| it.0 = seed);
        }
        if lots.is_some() || done == 0 {
            size = seeds.len();
        }
        let (lines, mut byes) = (bracket(seeds, size), Vec::new());
        let hosted = |team| self.was.matches.iter().filter(|it| it.teams.home == team).count();
        let pairs = Vec::from_iter(lines.chunks(2).map(|two| {
            let mut teams = Vec::from_iter(two.iter().flatten().copied());
            if lots.is_none() {
                teams.compact_sort_by_key(|&team| (hosted(team), team));
            }
            teams
        }));
        for teams in pairs {
            match teams[..] {
                [home, away] => self.push_match(BySide::new(home, away), Some(round), None)?,
                _ => byes.extend(teams),
            }
        }
        let play = self.play();
        play.byes.retain(|bye| bye.round != round);
        play.byes.extend(byes.iter().map(|&team| TeamBye { team, round, kind: ByeKind::Pairing }));
        self.draft.rules.planned_rounds = Round::new(u32::from(done) + lines.len().ilog2());
        let how = if lots.is_some() { "by lot" } else { "by seeding" };
        let names = listed(byes.iter().map(|&team| self.was.name(team)));
        Ok(match byes.len() {
            0 => format!("Round {round} is paired {how}."),
            1 => format!("Round {round} is paired {how}. {names} has a bye."),
            2..=6 => format!("Round {round} is paired {how}. {names} have byes."),
            count => format!("Round {round} is paired {how}. {count} teams have byes."),
        })
    }

    fn check_can_draw(&self) -> Result<(), ChangeError> {
        if self.kind() != Kind::Knockout {
            return Err("Only a cup can be paired in this way.".into());
        }
        let open = self.matches().find(|(of, card)| goes_on(self.before, of, card).is_none());
        let Some((of, card)) = open else { return Ok(()) };
        let title = self.was.title_of(of);
        Err(ChangeError(match card.state == MatchState::Played {
            true => format!("{title} is level. Open it, and say who won the play-off."),
            false => format!("{title} has no winner yet. Enter its result first."),
        }))
    }
}
