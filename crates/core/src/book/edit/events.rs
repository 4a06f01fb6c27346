//! Changes to an event that is in a book. Each is kept among its corrections, and the event's id stays.

use serde::{Deserialize, Serialize};

use super::{
    EditInProgress,
    wording::{game_text, result_change, result_text, score_changes, with_forenames_first},
};
use crate::{
    book::{BookError, BookEvent, Correction, Lists, mentions::Transfer},
    event::{Date, Event, GameResult, Player, Round, StartNo},
    rating::{after_today, dated_after},
    running::{Change, ChangeError},
};

/// A change to an event in a book. A `game` is an index in [`Event::games`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum EventEdit {
    /// Sets what is given, and leaves the rest. An empty section is none. `move_to` is a new first
    /// day, and every other day of the event, its rounds and its games moves with it.
    Describe {
        name: Option<String>,
        section: Option<String>,
        move_to: Option<Date>,
        first_day: Option<Date>,
        last_day: Option<Date>,
    },
    /// Changes how this event spells a player, which may make them another of the book's people.
    RenamePlayer { player: StartNo, name: String },
    /// Adds a game. White is the first. Somebody who is not in the event is entered in it.
    AddGame { players: [Side; 2], round: Option<Round>, date: Option<Date>, result: GameResult },
    /// Sets a game's day, and whether it is rated.
    MarkGame { game: usize, date: Option<Date>, unrated: bool },
    /// Takes a game out.
    RemoveGame(usize),
}

/// A player of a game that is added.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// One of the book's people, as [`People::named`](crate::book::People::named) takes them.
    Person(String),
    /// The name of somebody who is new to the book.
    Newcomer(String),
}

impl EditInProgress<'_> {
    pub(super) fn correct(
        &mut self,
        event: &str,
        game: usize,
        result: GameResult,
        note: String,
    ) -> Result<String, BookError> {
        let index = self.lists.event_named(event)?;
        let filed = &self.lists.book.events[index];
        check_game(filed, game)?;
        let mut draft = filed.event.to_draft();
        let corrected = &mut draft.games[game];
        if corrected.result == result && corrected.doubt.is_none() {
            return Err(BookError(format!("The result is {} already.", result_text(result))));
        }
        (corrected.result, corrected.doubt) = (result, None);
        let change = result_change(&filed.event, game, result) + ".";
        let summary = self.keep(index, draft.validate()?, change, note);
        Ok(with_forenames_first(&filed.event, &summary))
    }

    pub(super) fn edit_event(
        &mut self,
        event: &str,
        edit: EventEdit,
        note: String,
    ) -> Result<String, BookError> {
        let (lists, index) = (self.lists, self.lists.event_named(event)?);
        let filed = &lists.book.events[index];
        let (old, mut renamed) = (&filed.event, None);
        let (new, change) = match edit {
            EventEdit::Describe { name, section, move_to, first_day, last_day } => {
                let moved = move_to.map(|day| moved(filed, day)).transpose()?;
                describe(
                    filed,
                    moved.as_ref().unwrap_or(old),
                    [name, section],
                    [first_day, last_day],
                )?
            }
            EventEdit::RenamePlayer { player, name } => {
                renamed = Some(player);
                rename(filed, player, name.trim())?
            }
            EventEdit::AddGame { players: [white, black], round, date, result } => {
                let (event, white) = with_player(lists, index, old, &white)?;
                let (event, black) = with_player(lists, index, &event, &black)?;
                let changed =
                    Change::Add { white, black, round, date, result }.apply_for_record(&event)?;
                if round.is_none() && old.rounds() > Some(0) {
                    return Err(BookError(format!(
                        "Say in which round of {} the game was played.",
                        filed.title()
                    )));
                }
                if date.is_none()
                    && round.is_none()
                    && old.games().iter().any(|it| it.date.is_some())
                {
                    return Err(BookError("Say on which day the game was played.".to_owned()));
                }
                let aside =
                    if old.team_play().is_some() { " It is not part of any match." } else { "" };
                (stretched(changed.event, date)?, changed.summary + aside)
            }
            EventEdit::MarkGame { game, date, unrated } => {
                check_game(filed, game)?;
                let changed = Change::Mark { game, date, unrated }.apply_for_record(old)?;
                (stretched(changed.event, date)?, changed.summary)
            }
            EventEdit::RemoveGame(game) => {
                check_game(filed, game)?;
                let result = result_text(old.games()[game].result);
                let event = Change::Drop(game).apply(old)?.event;
                let is_kept =
                    old.games()[game].in_match.is_some() && score_changes(old, &event).is_empty();
                let kept = if is_kept { " The score of its match does not change." } else { "" };
                (event, format!("{} ({result}) is removed.{kept}", game_text(old, game)))
            }
        };
        if new == *old {
            return Err(BookError(format!("That changes nothing in {}.", filed.title())));
        }
        if let Some(day) =
            dated_after(&new, self.today).filter(|&day| Some(day) != dated_after(old, self.today))
        {
            return Err(BookError(after_today(&filed.title(), &new, day)));
        }
        let summary = self.keep(index, dated_as(new, filed)?, change, note);
        if let Some(no) = renamed {
            let transfer = Transfer::new(lists, [filed, &self.book.events[index]], [no, no], false);
            self.book.follow(transfer.as_slice());
            retire_name(&mut self.book.events[index], old, no);
            return Ok(summary);
        }
        Ok(with_forenames_first(&self.book.events[index].event, &summary))
    }

    /// Puts a new version in an event's place, and says so.
    pub(super) fn keep(
        &mut self,
        index: usize,
        event: Event,
        change: String,
        note: String,
    ) -> String {
        let filed = &mut self.book.events[index];
        let change = change + &score_changes(&filed.event, &event);
        let summary = format!("In {}, {change}", filed.title());
        filed.event = event;
        filed.corrections.push(Correction { on: self.today, change, note });
        summary
    }
}

/// Corrections are published, and a name that has left the book could not be withheld. So a player's
/// old name stays only in the note, which is not published.
fn retire_name(filed: &mut BookEvent, before: &Event, no: StartNo) {
    let Some((was, is)) = before.player(no).zip(filed.event.player(no)) else { return };
    let Some((latest, earlier)) = filed.corrections.split_last_mut() else { return };
    latest.change = format!("a player's name is corrected to {}.", is.name);
    latest.note = format!("It was {}. {}", was.name, latest.note).trim_end().to_owned();
    if before.players().iter().filter(|player| player.name.contains(&was.name)).count() == 1 {
        earlier.iter_mut().for_each(|it| it.change = it.change.replace(&was.name, &is.name));
    }
}

fn check_game(filed: &BookEvent, game: usize) -> Result<(), BookError> {
    match game < filed.event.games().len() {
        true => Ok(()),
        false => Err(BookError(format!("{} has no such game.", filed.title()))),
    }
}

/// An event whose days were those of its games keeps them when its last dated game goes.
pub(in crate::book) fn dated_as(event: Event, before: &BookEvent) -> Result<Event, BookError> {
    if event.span().is_some() {
        return Ok(event);
    }
    let mut draft = event.to_draft();
    draft.details.first_day = Some(before.days().0);
    Ok(draft.validate()?)
}

/// The days that an event states take in a game's day.
fn stretched(event: Event, day: Option<Date>) -> Result<Event, BookError> {
    let Some((day, (first, last))) = day.zip(event.span()) else { return Ok(event) };
    let mut draft = event.to_draft();
    if day < first || last < day {
        (draft.details.first_day, draft.details.last_day) =
            (Some(first.min(day)), Some(last.max(day)));
    }
    Ok(draft.validate()?)
}

fn moved(filed: &BookEvent, to: Date) -> Result<Event, BookError> {
    let (mut draft, from) = (filed.event.to_draft(), filed.days().0);
    let details = &mut draft.details;
    let days = (details.first_day.iter_mut().chain(&mut details.last_day))
        .chain(details.round_dates.values_mut())
        .chain(draft.games.iter_mut().filter_map(|game| game.date.as_mut()))
        .chain(
            draft
                .team_play
                .iter_mut()
                .flat_map(|it| &mut it.matches)
                .filter_map(|it| it.date.as_mut()),
        );
    for day in days {
        *day = day.moved(from, to).ok_or_else(|| BookError(format!("{to} is out of range.")))?;
    }
    Ok(draft.validate()?)
}

fn describe(
    filed: &BookEvent,
    event: &Event,
    [name, section]: [Option<String>; 2],
    [first_day, last_day]: [Option<Date>; 2],
) -> Result<(Event, String), BookError> {
    let mut details = event.details().clone();
    if let Some(name) = name {
        details.name = Some(name.trim().to_owned())
            .filter(|name| !name.is_empty())
            .ok_or_else(|| BookError("An event needs a name.".to_owned()))?;
    }
    if let Some(section) = section {
        details.section = Some(section.trim().to_owned()).filter(|section| !section.is_empty());
    }
    (details.first_day, details.last_day) =
        (first_day.or(details.first_day), last_day.or(details.last_day));
    let event = Change::Terms(Box::new((details, event.rules().clone()))).apply(event)?.event;
    let is_outside = |&game: &usize| {
        let day = event.day_of(&event.games()[game]);
        day.is_some_and(|day| first_day > Some(day) || last_day.is_some_and(|last| last < day))
    };
    if let Some(game) = (0..event.games().len()).find(is_outside) {
        return Err(BookError(format!(
            "{} would be outside those dates. To change the dates of the games too, move the \
             whole event.",
            game_text(&event, game)
        )));
    }
    let after = BookEvent { event, ..filed.clone() };
    let days = |filed: &BookEvent| match filed.days() {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    };
    let changes = [("title", filed.title(), after.title()), ("date", days(filed), days(&after))];
    let changes = changes.into_iter().filter(|(_, was, is)| was != is);
    let changes =
        Vec::from_iter(changes.map(|(what, was, is)| format!("the {what} was {was} and is {is}")));
    match changes.is_empty() {
        true => Ok((filed.event.clone(), String::new())),
        false => Ok((after.event, changes.join("; ") + ".")),
    }
}

fn rename(filed: &BookEvent, no: StartNo, name: &str) -> Result<(Event, String), BookError> {
    let missing = || BookError(format!("{} has no player with the number {no}.", filed.title()));
    let old = filed.event.player(no).ok_or_else(missing)?;
    let changed =
        Change::Amend(Player { name: name.to_owned(), ..old.clone() }).apply(&filed.event)?;
    Ok((changed.event, format!("{} is renamed {name}.", old.name)))
}

/// The event with somebody among its players, and their number. The others keep theirs.
fn with_player(
    lists: &Lists,
    index: usize,
    event: &Event,
    side: &Side,
) -> Result<(Event, StartNo), BookError> {
    let mut draft = event.to_draft();
    let player = match side {
        Side::Newcomer(name) if name.trim().is_empty() => {
            return Err(BookError("Each player needs a name.".to_owned()));
        }
        Side::Newcomer(name) => Player::new(StartNo(0), name.trim()),
        Side::Person(text) => {
            let person = lists.people.named(text)?;
            if let Some(&no) = lists.players_of(index, person).first() {
                return Ok((event.clone(), no));
            }
            let person = &lists.people.all()[person];
            let name = person.spellings.first().unwrap_or(&person.name);
            let (id, club) = (person.id.clone(), person.club.clone());
            Player { id, club, ..Player::new(StartNo(0), name) }
        }
    };
    let is_entered = |other: &&Player| (&other.name, &other.id) == (&player.name, &player.id);
    if let Some(entered) = event.players().iter().find(is_entered) {
        return Ok((event.clone(), entered.no));
    }
    let no = draft.append_player(player);
    Ok((draft.validate()?, no))
}

impl From<ChangeError> for BookError {
    fn from(error: ChangeError) -> Self {
        Self(error.to_string())
    }
}
