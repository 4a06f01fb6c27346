//! A list as an arbiter types it: a name on each line.

use wallchart_core::{
    event::{Player, StartNo},
    running::entries::{EntrySheet, Section, SheetEntry},
};

use super::{columns::Holds, contact};
use crate::{
    NoteKind, decode, fields,
    note::{Notes, quoted},
};

pub(super) const HEADINGS: &str =
    "for more columns, begin with a line of headings such as Name, Rating, Club";

/// A line that ends in a colon begins a section.
pub(super) fn read(text: &str, notes: &mut Notes) -> EntrySheet {
    let (mut sheet, mut section) = (EntrySheet::default(), None);
    let lines = decode::lines(text).map(|(number, line)| (number, line.trim()));
    for (at, (number, line)) in lines.filter(|(_, line)| !line.is_empty()).enumerate() {
        if at == 0 && Holds::of_heading(line) == Some((Holds::Name, true)) {
            sheet.is_table = true;
        } else if contact::is_in(line) {
            let cause = "this line has contact details, and no heading says where they are";
            notes.error(NoteKind::Unreadable, cause).at(number).hint(HEADINGS);
        } else if let Some(named) = line.strip_suffix(':').and_then(Section::on_a_form) {
            section = Some(named.name.clone());
            if sheet.sections.iter().all(|known| known.name != named.name) {
                sheet.sections.push(named);
            }
        } else if let Some(player) = player(line) {
            let section = section.clone();
            sheet.entries.push(SheetEntry { section, ..SheetEntry::of(number, player) });
        } else {
            let cause = format!("{} is not a name and a rating", quoted(line));
            notes.error(NoteKind::Unreadable, cause).at(number).hint(HEADINGS);
        }
    }
    sheet
}

/// A title before the name counts only in capitals: Im is a surname.
pub(super) fn titled(name: &str) -> Player {
    let is_capitals = |word: &str| word.len() > 1 && word.chars().all(|it| it.is_ascii_uppercase());
    let parted = name.split_once(' ').filter(|(title, _)| is_capitals(title));
    let titled = parted.and_then(|(title, name)| Some((Some(fields::title(title)?), name)));
    let (title, name) = titled.unwrap_or((None, name));
    Player { title, ..Player::new(StartNo(0), fields::tidy(name)) }
}

fn player(line: &str) -> Option<Player> {
    let is_gap = |letter: char| letter.is_whitespace() || ",;".contains(letter);
    let mut line = line.trim_matches(is_gap);
    // A numbered list.
    let unnumbered = line.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if unnumbered.len() < line.len() && unnumbered.starts_with(['.', ')', ' ', '\t']) {
        line = unnumbered[1..].trim_start();
    }
    let last = line.rsplit_once(is_gap).and_then(|(name, last)| {
        let is_rating = last.contains(|letter: char| letter.is_ascii_digit())
            || fields::is_one_of(last, &["unr", "unrated", "ungraded", "ug", "-", "–"]);
        // In a crosstable brackets mark an estimate, but after a typed name they do not.
        let last = last.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(last);
        Some((name, fields::rating(last).filter(|_| is_rating)?))
    });
    let (name, written) = last.unwrap_or((line, Default::default()));
    let name =
        name.trim_end_matches(|letter| is_gap(letter) || fields::is_dash(letter)).trim_matches('"');
    let is_unclear = name
        .contains(|letter: char| letter.is_ascii_digit() || "\t;".contains(letter))
        || name.matches(',').count() > 1
        || written.rating.is_some_and(|rating| rating.0 < 10);
    let mut player = titled(name);
    (player.rating, player.estimated, player.junior) =
        (written.rating, written.estimated, written.junior);
    (!is_unclear && name.contains(char::is_alphabetic)).then_some(player)
}

#[test]
fn brackets_after_a_name_do_not_make_a_rating_an_estimate() {
    let read = |line| player(line).map(|it| (it.rating.unwrap().0, it.estimated));
    assert_eq!(read("Priya Shah (1925)"), Some((1925, false)));
    assert_eq!(read("Priya Shah (1925e)"), Some((1925, true)));
}
