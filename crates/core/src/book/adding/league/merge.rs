//! Makes one league of the book's version and a file's.
//!
//! A file of the whole league is taken as it is, with whatever only the book has. A part of the
//! league goes into the book's version.

use std::collections::{BTreeMap, BTreeSet};

use super::versions::{NEW, OLD, Update, Versions};
use crate::{
    book::BookError,
    event::{
        Draft, Event, Game, InMatch, Match, MatchCard, MatchNo, MatchResult, Penalty, Player, Side,
        StartNo, Team, TeamBye, TeamNo, TeamPlay, TeamRules,
    },
    repeats::SameMatch,
};

impl Versions<'_> {
    /// `replaces`: where the two differ the file stands, and what a whole file lacks goes.
    pub(super) fn merged(&self, replaces: bool) -> Result<Event, BookError> {
        let is_whole = self.is_whole();
        let mut merger = Merger::new(self, if is_whole { NEW } else { OLD });
        let drops = replaces && is_whole;
        let is_earlier = self.is_earlier();
        for (same, update) in self.pairs() {
            let has_games = self
                .cards(same)
                .map(|card| card.lines.iter().any(|it| it.result.is_played() && it.game.is_some()));
            // Games that were played stay rated, under a score or a ruling that has none.
            let keeps_boards = has_games == [false, true] && update == Update::Differs;
            let file_stands = match update {
                Update::Nothing => replaces || is_whole && !same.is_crossed,
                Update::Rearranged => !is_earlier,
                Update::Fuller => true,
                Update::OnlyItsScore => false,
                Update::Earlier => drops,
                Update::Differs => replaces && !keeps_boards,
            };
            merger.settle(same, if file_stands { NEW } else { OLD });
            if replaces && keeps_boards {
                merger.take_the_files_result(same);
            }
        }
        let from = merger.from;
        for at in self.only_in(from) {
            let is_wanted = match self.events[from].match_cards()[at].has_result() {
                true => !drops,
                false if is_whole => self.is_still_to_play(at),
                false => !is_earlier,
            };
            if is_wanted {
                merger.copy_match(at, None)?;
            }
        }
        merger.copy_penalties(!drops && !is_earlier, self.may_give_results_as_points(replaces));
        if !drops {
            merger.copy_the_rest();
        }
        merger.finish(replaces)
    }

    /// A TRF gives points without a reason for the matches that it cannot hold. Where the book keeps
    /// those matches, the points would count twice.
    fn may_give_results_as_points(&self, replaces: bool) -> bool {
        let keeps_its_own = self.lacking() + self.count(Update::Differs) > 0;
        keeps_its_own && !(replaces && self.is_whole())
    }

    /// A fixture that a whole file lacks has been cancelled, unless the file has only results.
    fn is_still_to_play(&self, at: usize) -> bool {
        let (of, new) = (&self.plays[OLD].matches[at], self.plays[NEW]);
        let is_free = |side: Side| {
            self.common.teams.get(&of.teams[side]).is_none_or(|&team| {
                of.round.is_none()
                    || new
                        .matches
                        .iter()
                        .all(|it| it.round != of.round || it.side_of(team).is_none())
            })
        };
        self.events[NEW].match_cards().iter().all(MatchCard::has_result)
            && Side::BOTH.into_iter().all(is_free)
    }
}

/// The rules of a file, with the book's for whatever it does not state.
pub(super) fn rules_with(file: &TeamRules, book: &TeamRules) -> TeamRules {
    let (mut rules, unstated) = (file.clone(), TeamRules::default());
    macro_rules! fill {
        ($($rule:ident)*) => {
            // No `..`, so that a new rule cannot be lost unseen.
            // The two that name teams bear only on pairing.
            let TeamRules { $($rule,)* acceleration: _, forbidden: _ } = book;
            $(if rules.$rule == unstated.$rule { rules.$rule.clone_from($rule); })*
        };
    }
    fill!(kind boards two_games_a_board colours home_colour scoring primary tiebreaks unfinished
        level_match promoted relegated rating_tolerance reserve_limit prize_games swiss);
    rules
}

/// One version, as it takes in parts of the other.
struct Merger<'a> {
    versions: &'a Versions<'a>,
    /// The version that parts are taken from.
    from: usize,
    draft: Draft,
    play: TeamPlay,
    /// The numbers here of the other version's teams, and of people.
    teams: BTreeMap<TeamNo, TeamNo>,
    players: BTreeMap<u32, StartNo>,
    /// The number here of each of its matches that is here, and whether it was taken from there.
    matches: BTreeMap<MatchNo, (MatchNo, bool)>,
    /// Those who have lost a board to somebody else.
    unseated: BTreeSet<StartNo>,
}

impl<'a> Merger<'a> {
    fn new(versions: &'a Versions<'a>, base: usize) -> Self {
        let numbers = versions.events[base].players().iter().map(|player| player.no);
        let teams = versions
            .common
            .teams
            .iter()
            .map(|(&old, &new)| if base == NEW { (old, new) } else { (new, old) });
        Self {
            versions,
            from: 1 - base,
            draft: versions.events[base].to_draft(),
            play: versions.plays[base].clone(),
            teams: teams.collect(),
            players: versions.people[base].iter().copied().zip(numbers).collect(),
            matches: BTreeMap::new(),
            unseated: BTreeSet::new(),
        }
    }

    fn source(&self) -> (&'a Event, &'a TeamPlay) {
        (self.versions.events[self.from], self.versions.plays[self.from])
    }

    fn player(&mut self, no: StartNo) -> StartNo {
        let event = self.source().0;
        let Some(at) = event.index_of(no) else { return no };
        let entry = self.players.entry(self.versions.people[self.from][at]);
        *entry.or_insert_with(|| self.draft.append_player(event.players()[at].clone()))
    }

    fn team(&mut self, no: TeamNo) -> TeamNo {
        let next = TeamNo(self.play.teams.last().map_or(1, |last| last.no.0.saturating_add(1)));
        let here = *self.teams.entry(no).or_insert(next);
        if here == next {
            let name = self.source().1.name(no);
            self.play.teams.push(Team::new(next, name));
        }
        here
    }

    /// A match that both have is as one of them has it, with the day and round that either knows.
    fn settle(&mut self, same: SameMatch, stands: usize) {
        let indexes = [same.new, same.old];
        let (here, there) = (indexes[1 - self.from], indexes[self.from]);
        let [ours, other] =
            [stands, 1 - stands].map(|it| &self.versions.plays[it].matches[indexes[it]]);
        self.matches.insert(self.source().1.matches[there].no, (self.play.matches[here].no, false));
        if stands == self.from {
            // It has a number already, so this cannot fail.
            _ = self.copy_match(there, Some(here));
        }
        let made = &mut self.play.matches[here];
        (made.round, made.date) = (ours.round.or(other.round), ours.date.or(other.date));
    }

    fn take_the_files_result(&mut self, same: SameMatch) {
        let (of, card) =
            (&self.versions.plays[NEW].matches[same.new], self.versions.cards(same)[NEW]);
        let made = &mut self.play.matches[[same.old, same.new][self.from]];
        made.date = of.date.or(made.date);
        made.result = match of.result {
            MatchResult::Forfeit(won) => MatchResult::Forfeit(same.turned(won)),
            MatchResult::Void => MatchResult::Void,
            MatchResult::Score(_) | MatchResult::ByBoards | MatchResult::Postponed => {
                MatchResult::Score(same.turned(card.score))
            }
        };
        // That score is the final one.
        let no = made.no;
        self.play.penalties.retain(|it| it.in_match != Some(no) || !it.changes_a_score());
        self.matches.values_mut().filter(|it| it.0 == no).for_each(|it| it.1 = false);
    }

    /// In the place of the match with an index here, or as another.
    fn copy_match(&mut self, at: usize, onto: Option<usize>) -> Result<(), BookError> {
        let (event, play) = self.source();
        let mut made: Match = play.matches[at].clone();
        made.teams = made.teams.map(|no| self.team(no));
        for board in &mut made.unpaired_boards {
            board.players = board.players.map(|no| no.map(|no| self.player(no)));
        }
        let place = match onto {
            Some(here) => &mut self.play.matches[here],
            None => (self.play.add_match(made.teams.home, made.teams.away))
                .ok_or_else(|| BookError("The league has too many matches.".to_owned()))?,
        };
        let no = place.no;
        *place = Match { no, ..made };
        self.matches.insert(play.matches[at].no, (no, true));
        if onto.is_some() {
            let gone =
                self.draft.games.extract_if(.., |game| game.in_match.is_some_and(|it| it.no == no));
            self.unseated.extend(gone.flat_map(|game| [game.first, game.second]));
            self.play.penalties.retain(|it| it.in_match != Some(no) || !it.changes_a_score());
        }
        for game in
            event.match_cards()[at].lines.iter().filter_map(|line| event.games().get(line.game?))
        {
            self.copy_game(game, game.in_match.map(|it| InMatch { no, ..it }));
        }
        Ok(())
    }

    fn copy_game(&mut self, game: &Game, in_match: Option<InMatch>) {
        let [first, second] = [game.first, game.second].map(|no| self.player(no));
        let date = self.source().0.day_of(game);
        self.draft.games.push(Game { first, second, date, in_match, ..game.clone() });
    }

    /// Those that change the score of a match go with it. `others` says whether the rest come too.
    fn copy_penalties(&mut self, others: bool, distrusts_the_file: bool) {
        let is_distrusted =
            |it: &&Penalty| distrusts_the_file && it.in_match.is_none() && it.reason.is_empty();
        let (doubtful, of_file): (Vec<&Penalty>, Vec<&Penalty>) =
            self.versions.penalties_only_in(NEW).into_iter().partition(is_distrusted);
        let lacking = if self.from == NEW { of_file } else { self.versions.penalties_only_in(OLD) };
        for gone in doubtful.into_iter().filter(|_| self.from == OLD) {
            self.play
                .penalties
                .iter()
                .position(|it| it == gone)
                .map(|at| self.play.penalties.remove(at));
        }
        let in_scores = self.source().1.penalties.iter().filter(|it| it.changes_a_score());
        for penalty in in_scores.chain(lacking.into_iter().filter(|_| others)) {
            let here = penalty.in_match.and_then(|no| self.matches.get(&no)).copied();
            if !penalty.changes_a_score() || here.is_some_and(|(_, is_taken)| is_taken) {
                let (team, in_match) = (self.team(penalty.team), here.map(|it| it.0));
                self.play.penalties.push(Penalty { team, in_match, ..penalty.clone() });
            }
        }
    }

    /// The byes, the games outside any match, and what is known of the teams and the event.
    fn copy_the_rest(&mut self) {
        let (event, play) = self.source();
        for team in &play.teams {
            let here = if self.from == NEW {
                Some(self.team(team.no))
            } else {
                self.teams.get(&team.no).copied()
            };
            let Some(at) = here.and_then(|no| self.play.index_of(no)) else { continue };
            if self.play.teams[at].squad.is_empty() {
                self.play.teams[at].squad = team.squad.iter().map(|&no| self.player(no)).collect();
            }
            let made = &mut self.play.teams[at];
            made.short_name = made.short_name.take().or_else(|| team.short_name.clone());
            made.club = made.club.take().or_else(|| team.club.clone());
            made.night = made.night.or(team.night);
        }
        for bye in &play.byes {
            let Some(&team) = self.teams.get(&bye.team) else { continue };
            let plays = |it: &Match| it.round == Some(bye.round) && it.side_of(team).is_some();
            let rests = |it: &TeamBye| (it.team, it.round) == (team, bye.round);
            if !self.play.matches.iter().any(plays) && !self.play.byes.iter().any(rests) {
                self.play.byes.push(TeamBye { team, ..*bye });
            }
        }
        for game in self.versions.other_games_only_in(self.from) {
            self.copy_game(game, None);
        }
        let (details, other) = (&mut self.draft.details, event.details());
        if self.from == OLD {
            (details.name, details.section) = (other.name.clone(), other.section.clone());
            details.time_control =
                details.time_control.take().or_else(|| other.time_control.clone());
            self.play.rules = rules_with(&self.play.rules, &play.rules);
        }
    }

    fn finish(mut self, replaces: bool) -> Result<Event, BookError> {
        let event = self.source().0;
        for (player, person) in event.players().iter().zip(&self.versions.people[self.from]) {
            let at = |no: &StartNo| self.draft.players.binary_search_by_key(no, |it| it.no).ok();
            let Some(at) = self.players.get(person).and_then(at).filter(|_| !replaces) else {
                continue;
            };
            let here: &mut Player = &mut self.draft.players[at];
            here.id = here.id.take().or_else(|| player.id.clone());
            // A newcomer started from the rating that the league first gave.
            here.rating =
                if self.from == OLD { player.rating.or(here.rating) } else { here.rating };
        }
        let defaults = self.play.matches.iter().flat_map(|it| &it.unpaired_boards);
        let seated = defaults.flat_map(|it| [it.players.home, it.players.away]).flatten();
        for no in seated.chain(self.draft.games.iter().flat_map(|it| [it.first, it.second])) {
            self.unseated.remove(&no);
        }
        self.draft.team_play = Some(self.play.into());
        self.draft.retain_players(|no| !self.unseated.contains(&no));

        // The days that either states must take in those of the other's matches.
        let spans = self.versions.events.map(Event::span);
        let is_merged = self.matches.values().any(|&(_, is_taken)| is_taken);
        if let ([Some(new), Some(old)], true) = (spans, is_merged) {
            let details = &mut self.draft.details;
            details.first_day = details.first_day.map(|_| new.0.min(old.0));
            details.last_day = details.last_day.map(|_| new.1.max(old.1));
        }
        Ok(self.draft.validate()?)
    }
}
