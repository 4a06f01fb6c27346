//! Which events count, and which of them are sections of one leg.

use std::collections::BTreeSet;

use super::{EventRef, Score, ScoreBy, Series};
use crate::{
    book::Lists,
    event::{Entry, EntryKind, Event, Kind, Points, Round, Scoring, congresses},
    repeats::Repeats,
    sorting::CompactSort,
    standings::Standings,
    teams::Progress,
};

/// Sections with more days than this between them are not played as one congress.
const DAYS_WITHIN_A_LEG: i64 = 3;

/// One event, or the sections of one congress. A player has one score from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    /// At least one.
    pub sections: Vec<Section>,
}

/// An event as part of a leg.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// An index into [`Book::events`](crate::book::Book::events).
    pub event: usize,
    /// What its scores are multiplied by.
    pub weight: Score,
    /// The part of that weight which every section of its name has.
    pub(super) section_weight: Points,
    /// The games that one player can have in the whole of it.
    pub games: usize,
    /// What its results are worth here.
    pub scoring: Scoring,
    /// Its own scoring differs from another event's, so its games count 1, ½ and 0.
    pub is_rescored: bool,
    /// Nothing says that more results are to come.
    pub is_over: bool,
    /// Its games that another event of the series has too. They count there.
    pub repeated_games: usize,
}

/// Why an event that was chosen gives nobody a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Omission {
    /// It has no result yet.
    NotBegun,
    /// Most of its games are in another event, which is as full or fuller.
    Repeated,
    /// The series goes by place, and the players of teams have none.
    Teams,
    /// Its games are made up.
    Simulated,
}

/// An event as it is scored.
pub(super) struct ScoredEvent {
    pub section: Section,
    /// Without any games that count in another.
    pub event: Event,
    /// The same with its points counted as the series counts them, if that differs.
    pub rescored: Option<Event>,
}

/// What a series takes from a book.
pub(super) struct Chosen {
    /// In order of date.
    pub legs: Vec<Vec<ScoredEvent>>,
    pub omitted: Vec<(usize, Omission)>,
    pub missing: Vec<EventRef>,
}

impl Section {
    /// The most points that its games offer one player.
    pub fn possible(&self) -> Points {
        let with_black = self.scoring.with_black.map_or(Points::ZERO, |values| values[0]);
        self.scoring.win.max(with_black) * self.games as i32
    }
}

pub(super) fn choose(lists: &Lists, series: &Series) -> Chosen {
    let filed = lists.book().events();
    let names = Vec::from_iter(filed.iter().map(EventRef::of));
    let is_missing = |wanted: &&EventRef| !names.iter().any(|it| it.is(wanted));
    let missing = series.events.iter().filter(is_missing).cloned().collect();
    let chosen = Vec::from_iter((0..filed.len()).filter(|&at| series.takes(&names[at])));
    let all = Vec::from_iter(chosen.iter().map(|&at| &filed[at].event));

    let has_real = all.iter().any(|event| !event.is_simulated());
    let (mut events, mut omitted) = (Vec::new(), Vec::new());
    for ((&at, event), repeated) in chosen.iter().zip(&all).zip(repeated_games(&all)) {
        let results = event.games().iter().filter(|game| game.result.is_decided()).count();
        if has_real && event.is_simulated() {
            omitted.push((at, Omission::Simulated));
        } else if results == 0 {
            omitted.push((at, Omission::NotBegun));
        } else if 2 * repeated.len() > results {
            omitted.push((at, Omission::Repeated));
        } else if series.score_by == ScoreBy::Place && event.team_play().is_some() {
            omitted.push((at, Omission::Teams));
        } else {
            events.push((at, without_games(event, &repeated), repeated.len()));
        }
    }

    let values = |event: &Event| {
        let Scoring { win, draw, loss, with_black, .. } = event.rules().scoring;
        (win, draw, loss, with_black)
    };
    let is_mixed = series.score_by != ScoreBy::Place
        && events.array_windows().any(|[a, b]| values(&a.1) != values(&b.1));
    let scored = events.into_iter().map(|(at, event, repeated_games)| {
        let rescored = is_mixed.then(|| on_the_usual_scale(&event)).flatten();
        let section_weight =
            event.details().section.as_deref().map_or(Points::ONE, |it| series.section_weight(it));
        let standings = Standings::of(&event);
        let section = Section {
            event: at,
            weight: &Score::from(section_weight) * &series.event_weight(&names[at]).into(),
            section_weight,
            games: games_on_offer(&standings),
            scoring: rescored.as_ref().unwrap_or(&event).rules().scoring,
            is_rescored: rescored.is_some(),
            is_over: match Progress::of(&event) {
                Some(progress) => progress.matches_left == 0,
                None => standings.is_over(),
            },
            repeated_games,
        };
        ScoredEvent { section, event, rescored }
    });
    Chosen { legs: into_legs(lists, scored.collect()), omitted, missing }
}

/// Loose events come with each repeat marked as not rated. A book has none but those that its keeper
/// has said are other games.
fn repeated_games(events: &[&Event]) -> Vec<BTreeSet<usize>> {
    if !events.iter().flat_map(|event| event.games()).any(|game| game.unrated) {
        return vec![BTreeSet::new(); events.len()];
    }
    let repeats = Repeats::among(events.iter().copied());
    let of_event = |(at, event): (usize, &&Event)| {
        repeats.games(at).iter().copied().filter(|&game| event.games()[game].unrated).collect()
    };
    events.iter().enumerate().map(of_event).collect()
}

fn without_games(event: &Event, games: &BTreeSet<usize>) -> Event {
    if games.is_empty() {
        return event.clone();
    }
    let (mut draft, mut indexes) = (event.to_draft(), 0..);
    draft.games.retain(|_| indexes.next().is_some_and(|at| !games.contains(&at)));
    draft.validate().unwrap_or_else(|_| event.clone())
}

/// With games worth 1, ½ and 0, and each bye or forfeit as the result that it equals. `None` if they
/// are already.
fn on_the_usual_scale(event: &Event) -> Option<Event> {
    let (own, usual) = (event.rules().scoring, Scoring::default());
    if (own.win, own.draw, own.loss, own.with_black) == (usual.win, usual.draw, usual.loss, None) {
        return None;
    }
    let like = |points: Points| match points {
        _ if points >= own.win => usual.win,
        _ if points >= own.draw && points > own.loss => usual.draw,
        _ => usual.loss,
    };
    let mut draft = event.to_draft();
    draft.rules.scoring = Scoring {
        forfeit_win: like(own.forfeit_win),
        forfeit_loss: like(own.forfeit_loss),
        pairing_bye: like(own.pairing_bye),
        full_bye: like(own.full_bye),
        half_bye: like(own.half_bye),
        zero_bye: like(own.zero_bye),
        ..usual
    };
    draft.validate().ok()
}

/// In a Swiss, those of all its rounds, played or planned. Elsewhere, the most that anybody has.
fn games_on_offer(standings: &Standings<'_>) -> usize {
    let event = standings.event();
    let is_offered = |entry: &&Entry| {
        entry.opponent().is_some()
            || (entry.points > Points::ZERO && entry.kind != EntryKind::Absent)
    };
    let most_in = |round: Option<Round>| {
        let offered = event.cards().iter().enumerate().map(|(player, card)| {
            let entries = round.map_or(card.entries(), |round| card.in_round(round)).iter();
            entries.filter(is_offered).filter(|it| standings.counts(player, it)).count()
        });
        offered.max().unwrap_or(0)
    };
    let (most, in_round) = (most_in(None), |round: Round| most_in(Some(round)));
    let Some(paired) = event.rounds().filter(|_| event.team_play().is_none()) else { return most };
    let planned = event.rules().planned_rounds.map_or(0, Round::number);
    let to_come = usize::from(planned.saturating_sub(paired)) * in_round(Round::FIRST).max(1);
    match event.kind() {
        Kind::Swiss => Round::up_to(paired).map(in_round).sum::<usize>() + to_come,
        Kind::RoundRobin | Kind::Knockout => most + to_come,
        Kind::Ladder => most,
    }
}

/// Events that are named as sections are still separate legs if they are played at other times, or
/// mostly by the same people.
fn into_legs(lists: &Lists, events: Vec<ScoredEvent>) -> Vec<Vec<ScoredEvent>> {
    let people = |scored: &ScoredEvent| -> BTreeSet<usize> {
        let players = 0..scored.event.players().len();
        players.filter_map(|at| lists.people().playing(scored.section.event, at)).collect()
    };
    let are_one_leg = |a: &ScoredEvent, b: &ScoredEvent| {
        let gap = (a.event.span().zip(b.event.span()))
            .map_or(0, |(a, b)| b.0.days_since(a.1).max(a.0.days_since(b.1)));
        let (ours, theirs) = (people(a), people(b));
        gap <= DAYS_WITHIN_A_LEG
            && 2 * ours.intersection(&theirs).count() <= ours.len().min(theirs.len())
    };
    let grouped = congresses(&Vec::from_iter(events.iter().map(|it| &it.event)));
    let mut events = Vec::from_iter(events.into_iter().map(Some));
    let mut legs: Vec<Vec<ScoredEvent>> = Vec::new();
    for congress in grouped {
        let first = legs.len();
        for section in congress.into_iter().filter_map(|at| events[at].take()) {
            let fits = |leg: &&mut Vec<_>| leg.iter().all(|other| are_one_leg(other, &section));
            match legs[first..].iter_mut().find(fits) {
                Some(leg) => leg.push(section),
                None => legs.push(vec![section]),
            }
        }
    }
    legs.compact_sort_by_key(|leg| leg.iter().map(|it| it.section.event).min());
    legs
}
