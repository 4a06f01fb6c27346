//! The results file that the English Chess Federation takes for rating.
//!
//! Each section, and each block of other results, is an event. All the matches are one team
//! event.

pub(crate) mod code;
mod games;
mod matches;
mod players;
mod records;

use std::collections::{BTreeMap, BTreeSet};

use wallchart_core::{
    event::{Date, Event, StartNo},
    words::listed,
};

use self::{
    players::PlayerList,
    records::{Block, BlockKind, Record, Submission},
};
use crate::{
    DateOrder, NoteKind, Options,
    assemble::{
        from_cards,
        from_games::{self, GameRow, Gatherer, RowKind, RowPlayer},
        from_matches::{MatchPart, MatchRow},
    },
    dates::ParsedDate,
    fields,
    note::{Notes, quoted},
    recurring::{RecurringNotes, Topic},
};

const NO_DATE: Topic =
    Topic::warning(NoteKind::Date, "{} is not a date, and is left out", "write it as 07/11/2026");
const NO_NUMBER: Topic = Topic::warning(
    NoteKind::Unreadable,
    "{} in the time control is not a number, and is left out",
    "",
);
const UNKNOWN_FIELD: Topic =
    Topic::warning(NoteKind::LeftOut, "the field {} is not known here, and is left out", "");
const NO_GAMES: Topic = Topic::remark(NoteKind::LeftOut, "{} has no games, and is left out");

/// The fields that an event has no place for, or that another field has made needless.
const NOT_KEPT: &str = "EVENTCODE SUBMISSIONINDEX RESULTSOFFICER RESULTSOFFICERADDRESS TREASURER \
    TREASURERADDRESS ENVIRONMENT ADJUDICATED INFORMGRANDPRIX INFORMFIDE INFORMUNION \
    INFORMCHESSMOVES RESULTSDUPLICATED COMMENT ECFNO BCFNO BCFCODE CLUB CLUBCODE CLUBCOUNTY \
    FORENAME INITIALS";

/// Looks at the start of the file only.
pub(crate) fn is_ecf(text: &str) -> bool {
    let fields = || text[..text.floor_char_boundary(4_000)].split('#').skip(1);
    let is_among =
        |name: &str, keys: &[&str]| name.len() < 40 && keys.contains(&&*records::key_of(name));
    fields().any(|name| is_among(name, &["EVENTDETAILS", "PLAYERLIST"]))
        && fields()
            .filter_map(|field| field.split_once('='))
            .any(|(name, _)| is_among(name, &["EVENTCODE", "EVENTNAME", "PIN", "COLUMN"]))
}

/// `file` names an event that has no other name.
pub(crate) fn read(text: &str, file: &str, options: &Options, notes: &mut Notes) -> Vec<Event> {
    let submissions = records::split(text, notes);
    let mut reader = EcfReader { file, options, notes, recurring: RecurringNotes::default() };
    let events = submissions.iter().flat_map(|submission| reader.events(submission)).collect();
    reader.recurring.tell(notes);
    events
}

fn date_of(text: &str) -> Option<Date> {
    ParsedDate::of(text)?.read(DateOrder::DayFirst)
}

struct EcfReader<'a> {
    file: &'a str,
    options: &'a Options,
    notes: &'a mut Notes,
    recurring: RecurringNotes,
}

impl EcfReader<'_> {
    fn events(&mut self, submission: &Submission) -> Vec<Event> {
        let Submission { event, blocks, .. } = submission;
        let (name, time_control) = (event.value(&["EVENTNAME"]), self.time_control(event));
        let days = ["EVENTDATE", "FINALRESULTDATE"].map(|key| self.day(event, key));
        let list = self.player_list(&submission.players);
        let sections = self.section_names(name, blocks);
        let mut gatherer = Gatherer::new(self.options);
        let mut idle = BTreeSet::from_iter(0..list.players.len());
        let known_teams = matches::plainly_named(blocks);
        for (block, section) in blocks.iter().zip(&sections) {
            if block.games.is_empty() {
                self.recurring.add(&NO_GAMES, &block.name, block.line);
            }
            let teams = self.teams_of(block, &known_teams);
            if let Some(teams) = teams.filter(|_| !block.games.is_empty()) {
                let heading = MatchRow {
                    line: block.line,
                    teams,
                    date: self.day_of_block(block),
                    part: MatchPart::Heading,
                    ..MatchRow::default()
                };
                gatherer.matches(name, section).add_match(&heading);
            }
            for (position, record) in (1..=u16::MAX).cycle().zip(&block.games) {
                for key in ["PIN1", "PIN2"] {
                    list.index_of(record.value(&[key])).map(|index| idle.remove(&index));
                }
                if let Some(row) = self.game(record, (block.kind, position), teams, &list) {
                    gatherer.add(&GameRow {
                        event: name,
                        section,
                        time_control: &time_control,
                        ..row
                    });
                }
            }
        }
        // Only where there is one section is it known which they entered.
        let only_section = sections.first().filter(|first| sections.iter().all(|it| it == *first));
        for (player, line) in idle.into_iter().map(|at| (&list.players[at], list.lines[at])) {
            match only_section {
                _ if from_games::is_placeholder(&player.name) => {}
                Some(section) => {
                    let entry = GameRow::new(RowPlayer::of(player), RowKind::Entry);
                    gatherer.add(&GameRow { line: Some(line), event: name, section, ..entry });
                }
                None => self.recurring.add(&NO_GAMES, &player.name, line),
            }
        }
        if self.notes.errors() > 0 {
            return Vec::new();
        }
        self.note_unused(submission);
        let events = gatherer.finish(self.file, self.options, self.notes);
        events.iter().filter_map(|event| self.completed(event, &list, days)).collect()
    }

    /// One for each block; empty for the event as a whole.
    fn section_names(&mut self, event: &str, blocks: &[Block]) -> Vec<String> {
        let has_only_matches = blocks.iter().all(|it| it.kind == BlockKind::Match);
        // A heading that comes again goes on with its section, unless it plays a round again.
        let mut played: BTreeMap<&str, (usize, BTreeSet<_>)> = BTreeMap::new();
        let mut names = Vec::new();
        for block in blocks {
            let name = match block.kind {
                BlockKind::Match if has_only_matches => "",
                BlockKind::Match => "Matches",
                _ if block.name == event => "",
                BlockKind::Section | BlockKind::Other => &block.name,
            };
            let games = block.games.iter().filter(|_| block.kind == BlockKind::Section);
            let sides = games.flat_map(|game| {
                ["PIN1", "PIN2"].map(|key| (game.value(&["ROUND"]), game.value(&[key])))
            });
            let sides = sides.filter(|(round, pin)| !round.is_empty() && *pin != "0");
            let (again, seen) = played.entry(name).or_default();
            if sides.clone().any(|side| seen.contains(&side)) {
                (*again, *seen) = (*again + 1, BTreeSet::new());
                let cause = format!(
                    "{} comes again with the same rounds, and is read as another event",
                    quoted(&block.name)
                );
                self.notes.warn(NoteKind::Assumed, cause).at(block.line);
            }
            seen.extend(sides);
            names.push(match *again {
                0 => name.to_owned(),
                again => format!("{name} ({})", again + 1).trim_start().to_owned(),
            });
        }
        names
    }

    /// Adds what a row of a game has no room for, and numbers the players of a section from 1.
    fn completed(
        &mut self,
        event: &Event,
        list: &PlayerList,
        days: [Option<Date>; 2],
    ) -> Option<Event> {
        let mut draft = event.to_draft();
        let details = &mut draft.details;
        details.first_day = details.first_day.into_iter().chain(days[0]).min();
        details.last_day = details.last_day.max(days[1]);
        for player in &mut draft.players {
            if let Some(listed) = list.players.get((player.no.0 as usize).wrapping_sub(1)) {
                (player.born, player.sex) = (listed.born, listed.sex);
            }
        }
        let sides = draft.games.iter_mut().flat_map(|game| [&mut game.first, &mut game.second]);
        let numbers = (draft.players.iter_mut().map(|player| &mut player.no))
            .chain(sides)
            .chain(draft.byes.iter_mut().map(|bye| &mut bye.player))
            .chain(draft.team_play.iter_mut().flat_map(|play| play.numbers_mut()));
        for no in numbers {
            *no = StartNo(event.index_of(*no)? as u32 + 1);
        }
        from_cards::checked(draft.validate_for_rating(), self.notes)
    }

    /// Such as `40 moves in 90 min + 30 min + 30 s`.
    fn time_control(&mut self, event: &Record) -> String {
        let mut figure = |key| self.read(event, &[key], &NO_NUMBER, fields::whole_number);
        let mut parts = Vec::from_iter(figure("MINUTESFORGAME").map(|all| format!("{all} min")));
        for (moves, minutes) in [
            ("MOVESFIRSTSESSION", "MINUTESFIRSTSESSION"),
            ("MOVESSECONDSESSION", "MINUTESSECONDSESSION"),
        ] {
            let moves = figure(moves).map(|moves| format!("{moves} moves in ")).unwrap_or_default();
            parts.extend(figure(minutes).map(|minutes| format!("{moves}{minutes} min")));
        }
        parts.extend(figure("MINUTESRESTOFGAME").map(|rest| format!("{rest} min")));
        parts.extend(figure("SECONDSPERMOVE").map(|added| format!("{added} s")));
        parts.retain(|part| !part.starts_with("0 "));
        parts.join(" + ")
    }

    fn note_unused(&mut self, submission: &Submission) {
        let games = submission.blocks.iter().flat_map(|block| &block.games);
        let records = [&submission.event].into_iter().chain(&submission.players).chain(games);
        let mut not_kept = BTreeMap::new();
        for field in records.flat_map(Record::unused) {
            if NOT_KEPT.split(' ').any(|key| key == field.key) {
                not_kept.entry(&field.key).or_insert(field.name);
            } else {
                self.recurring.add(&UNKNOWN_FIELD, field.name, field.line);
            }
        }
        if !not_kept.is_empty() {
            let cause = format!("these fields are not imported: {}", listed(not_kept.values()));
            self.notes.remark(NoteKind::LeftOut, cause);
        }
    }

    fn day(&mut self, record: &Record, key: &str) -> Option<Date> {
        self.read(record, &[key], &NO_DATE, date_of)
    }

    /// A value that `parse` makes nothing of is noted.
    fn read<T>(
        &mut self,
        record: &Record,
        keys: &[&str],
        topic: &'static Topic,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let field = record.field(keys)?;
        self.recurring.understood(parse(&field.value), topic, &field.value, field.line)
    }
}
