//! The player list, by PIN.

use foldhash::HashMap;
use wallchart_core::event::{Issuer, Player, StartNo};

use super::{EcfReader, code, records::Record};
use crate::{
    DateOrder, NoteKind,
    dates::ParsedDate,
    fields,
    note::quoted,
    recurring::{NO_TITLE, Topic},
};

const WRONG_LETTER: Topic = Topic::remark(
    NoteKind::Assumed,
    "the ECF code {} has the wrong check letter, but is imported as it is",
);
const NO_NAME: Topic =
    Topic::warning(NoteKind::Assumed, "a player has no name, and is called {}", "add a #NAME");
const NO_BIRTH: Topic = Topic::warning(
    NoteKind::Date,
    "{} is not a date of birth, and is left out",
    "write it as 02/03/2012",
);
const NO_SEX: Topic =
    Topic::warning(NoteKind::LeftOut, "the sex {} is not known, and is left out", "write M or F");

/// The players are numbered from 1 as they are listed, since a PIN may be any text.
#[derive(Default)]
pub(super) struct PlayerList {
    pub players: Vec<Player>,
    pub lines: Vec<u32>,
    by_pin: HashMap<String, usize>,
}

/// It is empty for 0, which by custom is nobody.
pub(super) fn comparable(pin: &str) -> String {
    pin.trim_start_matches('0').to_uppercase()
}

impl PlayerList {
    pub fn index_of(&self, pin: &str) -> Option<usize> {
        self.by_pin.get(&comparable(pin)).copied()
    }
}

impl EcfReader<'_> {
    pub(super) fn player_list(&mut self, records: &[Record]) -> PlayerList {
        let mut list = PlayerList::default();
        for (no, record) in (1..).zip(records) {
            let (pin, player) = (record.value(&["PIN"]), self.player(StartNo(no), record));
            if let Some(earlier) = list.by_pin.insert(comparable(pin), list.players.len()) {
                let (other, line) = (&list.players[earlier].name, list.lines[earlier]);
                let cause =
                    format!("{} and {other} both have the PIN {}", player.name, quoted(pin));
                let hint = format!("the other entry is on line {line}; change one of them");
                self.notes.error(NoteKind::Unreadable, cause).at(record.line).hint(hint);
            }
            list.players.push(player);
            list.lines.push(record.line);
        }
        list
    }

    fn player(&mut self, no: StartNo, record: &Record) -> Player {
        let name = match (record.value(&["NAME"]), record.value(&["SURNAME"])) {
            ("", "") => format!("PIN {}", record.value(&["PIN"])),
            ("", surname) => fields::full_name(surname, record.value(&["FORENAME", "INITIALS"])),
            (name, _) => name.trim_end_matches(',').to_owned(),
        };
        if record.field(&["NAME", "SURNAME"]).is_none() {
            self.recurring.add(&NO_NAME, &name, record.line);
        }
        let mut player = Player::new(no, name);
        if let Some(code) = fields::id(record.value(&["ECFCODE", "BCFCODE"])) {
            if !code::has_right_letter(code) {
                self.recurring.add(&WRONG_LETTER, code, record.line);
            }
            player.id = Some(code.to_uppercase());
            player.ids.insert(Issuer::Ecf, code.to_uppercase());
        }
        if let Some(id) = fields::id(record.value(&["FIDENO"])) {
            player.id.get_or_insert_with(|| id.to_owned());
            player.ids.insert(Issuer::Fide, id.to_owned());
        }
        player.club = fields::filled(record.value(&["CLUBNAME", "CLUB", "CLUBCODE"]));
        player.born = self.read(record, &["DATEOFBIRTH"], &NO_BIRTH, |text| {
            ParsedDate::of(text)?.birth(DateOrder::DayFirst)
        });
        player.sex = self.read(record, &["GENDER"], &NO_SEX, fields::sex);
        player.title = self.read(record, &["TITLE"], &NO_TITLE, fields::title);
        player
    }
}
