//! An entry list as an arbiter types or pastes it.

use wallchart_core::event::{Player, StartNo};

use crate::{
    NoteKind, Options, Refusal, fields,
    note::{Notes, quoted},
    read,
};

const SOURCE: &str = "the list";

/// The players of a list under headings, or of any results. Otherwise each line is a name, perhaps
/// with a title before it and a rating after it. Their numbers mean nothing.
///
/// # Errors
/// If a line could be misread. The refusal lists every such line.
pub fn read_entries(text: &str) -> Result<Vec<Player>, Refusal> {
    let as_lines = lines(text);
    match read(SOURCE, text.as_bytes(), &Options::default()) {
        Ok(reading) if !reading.players.is_empty() => {
            Ok(reading.players.iter().map(|listed| listed.entered(StartNo(0))).collect())
        }
        Ok(reading) if as_lines.is_err() => {
            Ok(reading.events.iter().flat_map(|event| event.players()).cloned().collect())
        }
        Err(refusal) if as_lines.is_err() && !refusal.holds_no_results() => Err(refusal),
        _ => as_lines,
    }
}

fn lines(text: &str) -> Result<Vec<Player>, Refusal> {
    let (mut notes, mut players) = (Notes::new(SOURCE), Vec::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        match player(line) {
            Some(player) => players.push(player),
            None => {
                let cause = format!("{} is not a name and a rating", quoted(line.trim()));
                let hint =
                    "for more columns, begin with a line of headings such as Name, Rating, Club";
                notes.error(NoteKind::Unreadable, cause).at(number).hint(hint);
            }
        }
    }
    match notes.errors() {
        0 => Ok(players),
        _ => Err(Refusal { file: SOURCE.to_owned(), notes: notes.finish(), tables: Vec::new() }),
    }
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
        Some((name, fields::rating(last).filter(|_| is_rating)?))
    });
    let (name, written) = last.unwrap_or((line, Default::default()));
    let name =
        name.trim_end_matches(|letter| is_gap(letter) || fields::is_dash(letter)).trim_matches('"');
    // Only in capitals: Im is a surname.
    let titled = name
        .split_once(' ')
        .filter(|(title, _)| title.chars().all(|letter| letter.is_ascii_uppercase()));
    let (title, name) = match titled.and_then(|(title, name)| Some((fields::title(title)?, name))) {
        Some((title, name)) => (Some(title), name),
        None => (None, name),
    };
    let is_unclear = name
        .contains(|letter: char| letter.is_ascii_digit() || "\t;".contains(letter))
        || name.matches(',').count() > 1
        || written.rating.is_some_and(|rating| rating.0 < 10);
    let mut player = Player::new(StartNo(0), fields::tidy(name));
    (player.rating, player.estimated, player.junior) =
        (written.rating, written.estimated, written.junior);
    player.title = title;
    (!is_unclear && name.contains(char::is_alphabetic)).then_some(player)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<String> {
        let words = |player: Player| {
            let [title, rating] =
                [player.title.map(|it| it.to_string()), player.rating.map(|it| it.to_string())];
            [title, Some(player.name), rating, player.club]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join("|")
        };
        read_entries(text).unwrap().into_iter().map(words).collect()
    }

    #[test]
    fn a_line_is_a_name_with_its_rating_last() {
        let typed = "Marlow, Ada 1850\n\n2. FM Ben Okafor, 2310\nIm Soo-ah\t(1500)\nLind - unrated\nAnn New";
        assert_eq!(
            read(typed),
            ["Marlow, Ada|1850", "FM|Ben Okafor|2310", "Im Soo-ah|1500", "Lind", "Ann New"]
        );
    }

    #[test]
    fn headings_allow_more_columns() {
        assert_eq!(
            read("Club\tName\tRating\nYeovil\tAda Marlow\t1850"),
            ["Ada Marlow|1850|Yeovil"]
        );
    }

    #[test]
    fn every_line_that_could_be_misread_is_named() {
        let refusal =
            read_entries("Ada Marlow 1850 Yeovil\nBen Okafor\nEva Lind 2011 1640").unwrap_err();
        assert_eq!(Vec::from_iter(refusal.notes.iter().map(|note| note.line)), [Some(1), Some(3)]);
    }
}
