//! FIDE's Tournament Report File of 2006, 2016 and 2026, with the lines that JaVaFo and
//! bbpPairings add. Nothing in a file says which edition it is, so one reader serves them all.

mod cut_off;
mod details;
mod kept;
mod line;
mod national;
mod places;
mod player;
mod player_lines;
mod rules;
mod system_codes;
mod teams;
pub(crate) mod write;
mod write_national;
mod write_rules;

use wallchart_core::event::{Event, MAX_PLAYERS, StartNo};

pub(crate) use self::teams::fitted;
use self::{line::TrfLine, teams::Teams};
use crate::{
    NoteKind, Options,
    assemble::from_cards::{self, PlayerCards},
    decode,
    note::Notes,
    whose,
};

/// A file cut off before its first player is known by its opening lines.
pub(crate) fn is_trf(text: &str) -> bool {
    let lines = decode::lines(text).map(|(_, line)| line).filter(|l| !l.trim().is_empty());
    lines.clone().next().is_some_and(|first| first.starts_with("012 "))
        || lines.take(MAX_PLAYERS).any(|line| {
            let number = line.strip_prefix("001 ").and_then(|rest| rest.get(..4));
            number.is_some_and(|number| number.trim_start().parse::<u16>().is_ok())
        })
}

pub(crate) fn read(text: &str, options: &Options, notes: &mut Notes) -> Option<Event> {
    let mut player_cards = PlayerCards::default();
    let (mut others, mut finishes) = (Vec::new(), Vec::new());
    let mut found = notes.fresh();
    for (number, text) in decode::lines(text) {
        if !text.starts_with("001") {
            others.extend((!kept::is_ruler(text)).then(|| TrfLine::new(number, text)));
        } else if player_cards.rows.len() < MAX_PLAYERS {
            let Some((row, rank)) = player::read(number, text, &mut found) else { continue };
            finishes.push(places::Finish { player: row.player.no, total: row.total, rank });
            player_cards.rows.push(row);
        } else {
            from_cards::too_many_players(notes);
            return None;
        }
    }
    let unreadable = found.errors() > 0;
    let line_order: Vec<StartNo> = player_cards.rows.iter().map(|row| row.player.no).collect();
    player_cards.sort();
    let stated = others.iter().find(|line| line.code() == "062");
    let stated = stated.and_then(|line| line.words().next()?.parse::<usize>().ok());
    if let Some(cause) = cut_off::cause(text, &player_cards, stated, unreadable) {
        let last_line = decode::lines(text.trim_end()).count() as u32;
        notes.error(NoteKind::CutOff, cause).at(last_line).hint("export or copy the file again");
        return None;
    }
    notes.absorb(found);
    if let Some(stated) = stated.filter(|&stated| stated > player_cards.rows.len() && !unreadable) {
        let cause = format!(
            "line 062 counts {stated} players, and the file has {}",
            player_cards.rows.len()
        );
        notes.warn(NoteKind::CutOff, cause).hint("check that the file is complete");
    }

    let teams = if unreadable { Teams::Clubs } else { Teams::read(&others, &player_cards, notes) };
    player_cards.draft.details = details::read(&others, options, notes);
    rules::read(&others, teams.own_the_rules(), line_order, &mut player_cards, notes);
    if unreadable {
        // Every opponent of a player whose line was unreadable would be blamed too.
        return None;
    }
    player_lines::read(&others, &teams, &mut player_cards, notes);
    whose::claim_for_fide(player_cards.rows.iter_mut().map(|row| &mut row.player).collect());
    national::read(&others, &mut player_cards, notes);
    player_cards.draft.details.kept_lines = kept::read(&others, &teams, &player_cards, notes);
    player_cards.draft.rules.edition = places::edition(&others);
    let kind = player_cards.draft.rules.kind;
    let event = teams.add_to(player_cards.into_event(options, notes)?, &others, notes)?;
    Some(places::read(&others, finishes, event, (options, kind), notes))
}
