//! One reading of a table, to be weighed against the others.

use std::{cmp::Reverse, collections::HashMap};

use wallchart_core::{
    event::{Event, Game, GameResult},
    rating::ListedPlayer,
    sorting::CompactSort,
};

use super::{
    Account, Left,
    standings::{self, PrintedPoints},
};
use crate::{
    Columns, Format, NoteKind, ReadTable, Reading, Setting,
    assemble::rest_rounds,
    note::{Notes, quoted},
    table::TextTable,
};

pub(crate) struct Attempt {
    pub(crate) format: Format,
    pub(crate) events: Vec<Event>,
    pub(crate) players: Vec<ListedPlayer>,
    /// The games that it finds, sound or not.
    pub(crate) games: usize,
    /// The line of the first bye of which the file does not say what it is worth.
    pub(crate) bare_bye: Option<u32>,
    pub(crate) columns: Columns,
    pub(crate) account: Account,
    pub(crate) notes: Notes,
}

impl Attempt {
    pub(crate) fn new(format: Format, account: Account, notes: Notes) -> Self {
        let (events, players, columns) = (Vec::new(), Vec::new(), Columns::default());
        Self { format, events, players, games: 0, bare_bye: None, columns, account, notes }
    }

    /// Checks the players that were found against the table, and the rows that are left against them.
    pub(super) fn checked(mut self, table: &TextTable) -> Self {
        let names = || self.events.iter().flat_map(names_of);
        if let Some(name) = names().find(|name| table.runs_over_columns(name)) {
            let cause = format!("{} is taken as one name, but may be two columns", quoted(name));
            self.notes
                .warn(NoteKind::Columns, cause)
                .hint("put one space between the words of a name");
        }
        let is_figures = |name: &&str| !name.contains(char::is_alphabetic);
        if self.format == Format::Crosstable
            && let Some(name) = names().find(is_figures)
        {
            let cause = format!("{} is taken as a player's name, but has no letters", quoted(name));
            let note = self.notes.warn(NoteKind::Columns, cause);
            note.hint("say which column holds the names").set(Setting::Columns);
        }
        self.events.iter().for_each(|event| note_a_word_as_a_player(event, &mut self.notes));
        if self.format == Format::Crosstable
            && self.events.array_windows().any(|[a, b]| names_of(a).eq(names_of(b)))
        {
            let cause = "two tables have the same players, and are taken as two events";
            self.notes
                .warn(NoteKind::Assumed, cause)
                .hint("if they are one event, put its rounds side by side");
        }
        let details = self.events.iter().take(100).map(Event::details);
        let titles =
            details.flat_map(|it| [Some(it.name.as_str()), it.section.as_deref()]).flatten();
        let titles: Vec<&str> = titles.filter(|title| !title.is_empty()).collect();
        self.account.look_again(&titles, &Vec::from_iter(names().take(500)));
        self
    }

    /// The reading that explains more wins, even if it has to refuse the file.
    pub(super) fn merit(&self) -> impl Ord + use<> {
        let sound = self.games.saturating_sub(self.notes.errors());
        (sound, Reverse(self.notes.faults() + self.account.rows_missed()))
    }

    /// No other reading can explain more.
    pub(super) fn is_whole(&self) -> bool {
        self.notes.faults() == 0 && self.account.rows_missed() == 0 && self.account.rows_read() > 0
    }

    /// Most boards are read, and errors name the rest. Split at spaces, their remarks would pass for names.
    pub(super) fn is_of_cards_with_slips(&self) -> bool {
        self.format == Format::MatchList
            && self.account.rows_missed() == 0
            && (1..=self.games / 2).contains(&self.notes.errors())
    }

    /// A page may have both a crosstable and lists of games. They are two events only if they have
    /// no name in common, since games must not count twice.
    pub(super) fn allow_for(&mut self, other: Self) {
        if !self.account.is_apart_from(&other.account) || other.events.is_empty() {
            return;
        }
        let names = |events: &[Event]| -> Vec<String> {
            let players = events.iter().flat_map(Event::players);
            let words = players.flat_map(|player| standings::words_of(&player.name));
            let mut words: Vec<String> = words.filter(|word| word.chars().count() > 2).collect();
            words.compact_sort_unstable();
            words
        };
        let (ours, theirs) = (names(&self.events), names(&other.events));
        let shared = theirs.iter().filter(|word| ours.binary_search(word).is_ok()).count();
        if 4 * shared < theirs.len().min(ours.len()) {
            self.account.share(&other.account, None);
            self.events.extend(other.events);
            return self.notes.absorb(other.notes);
        }
        let has_all = has_all_the_games(&self.events, &other.events);
        let left = if has_all { Left::Repeat } else { Left::OtherGames };
        self.account.share(&other.account, Some(left));
    }

    /// A bye scores a point in a Swiss, and nothing in an all-play-all.
    fn settle_byes(&mut self, printed: &[PrintedPoints]) {
        let Some(line) = self.bare_bye else { return };
        let fits = |event: &Event| {
            printed.iter().any(|it| it.differences(event).is_some_and(|found| found.is_empty()))
        };
        let (mut is_in_doubt, mut rests) = (self.events.is_empty(), false);
        for event in self.events.iter_mut().filter(|event| !event.byes().is_empty() && !fits(event))
        {
            let by_the_standings = || rest_rounds::without_points_for_byes(event).filter(fits);
            match rest_rounds::unscored(event).or_else(by_the_standings) {
                Some(unscored) => (*event, rests) = (unscored, true),
                None => is_in_doubt = true,
            }
        }
        if is_in_doubt {
            let cause = "the file does not say what a bye scores, and it is taken as a win";
            self.notes.warn(NoteKind::Assumed, cause).at(line).hint("write 1, ½ or 0 beside it");
        } else if rests {
            self.notes.remark(NoteKind::Assumed, rest_rounds::TAKEN_SO).at(line);
        }
    }

    /// Adds all that it found to the reading, with notes on what it left.
    pub(super) fn close(mut self, table: &TextTable, reading: &mut Reading, notes: &mut Notes) {
        self.account.tell(&mut self.notes);
        let printed: Vec<PrintedPoints> = self.account.standings().map(PrintedPoints::of).collect();
        self.settle_byes(&printed);
        printed.iter().for_each(|printed| printed.check(&self.events, &mut self.notes));
        notes.absorb(self.notes);
        let (sheet, row_count) = (table.sheet.clone(), self.account.row_count());
        reading.events.extend(self.events);
        reading.players.extend(self.players);
        reading.tables.push(ReadTable {
            sheet,
            columns: self.columns,
            rows: self.account.into_rows(),
            row_count,
        });
    }
}

fn names_of(event: &Event) -> impl Iterator<Item = &str> {
    event.players().iter().map(|player| player.name.as_str())
}

/// The only name with no capital, and one that never wins, is likely a word for a bye.
fn note_a_word_as_a_player(event: &Event, notes: &mut Notes) {
    let mut words =
        event.players().iter().filter(|player| player.name.chars().all(char::is_lowercase));
    let (Some(word), None) = (words.next(), words.next()) else { return };
    let wins = |game: &Game| {
        game.first == word.no && game.result == GameResult::FIRST_WINS
            || game.second == word.no && game.result == GameResult::SECOND_WINS
    };
    if event.players().len() > 3 && !event.games().iter().any(wins) {
        let cause = format!("{} is read as a player, but may mean a bye", quoted(&word.name));
        notes.warn(NoteKind::Assumed, cause).hint("write BYE if that is meant");
    }
}

/// Whether some events have every game that others have.
pub(crate) fn has_all_the_games(some: &[Event], others: &[Event]) -> bool {
    let count = |events: &[Event]| events.iter().map(Event::games_played).sum::<usize>();
    count(some) >= count(others) && {
        let ours = played(some);
        played(others).iter().all(|(game, count)| ours.get(game) >= Some(count))
    }
}

/// How often each two names played each result.
fn played(events: &[Event]) -> HashMap<([Vec<String>; 2], GameResult), usize> {
    let mut counts = HashMap::new();
    for event in events {
        for game in event.games().iter().filter(|game| game.result.is_played()) {
            let name = |no| event.player(no).map(|player| standings::words_of(&player.name));
            let [first, second] = [game.first, game.second].map(|no| name(no).unwrap_or_default());
            let key = match first <= second {
                true => ([first, second], game.result),
                false => ([second, first], game.result.reversed()),
            };
            *counts.entry(key).or_default() += 1;
        }
    }
    counts
}
