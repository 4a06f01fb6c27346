//! Parting one entry list into sections, which are events of their own.

use super::{
    Change, ChangeError, ChangeInProgress, Changed, entries::Section,
    in_team_event::check_is_individual,
};
use crate::{
    event::{Bye, Event, Player, StartNo},
    people::forename_first,
    standings::{Category, year_of},
};

/// Parts an event that has not begun. `text` has a section on each line or between semicolons, as in
/// `Open; Major: U1800; Minor: U1500 or unrated; Juniors: U12`. Each player goes to the last section
/// that is known to admit them.
///
/// # Errors
/// If the text is not understood, or somebody fits no section.
pub fn cut(event: &Event, text: &str) -> Result<Vec<Event>, ChangeError> {
    check_is_individual(event)?;
    if !event.games().is_empty() {
        return Err(
            "An event can be split into sections only before the first round is paired.".into()
        );
    }
    let plan = Section::all_in(text)?;
    let mut sections: Vec<(&str, Option<Category>)> = Vec::new();
    for Section { name, limit } in &plan {
        sections.push((name, limit.as_deref().map(str::parse).transpose()?));
    }
    if sections.len() < 2 {
        return Err("Name two sections or more, as in “Open; Major: U1800”.".into());
    }
    let year = year_of(event);
    if year.is_none() && sections.iter().flat_map(|section| &section.1).any(Category::needs_year) {
        return Err("Ages depend on the year of the event, so give its first day.".into());
    }
    let mut section_of = Vec::new();
    for player in event.players() {
        let admits = |(_, limit): &(&str, Option<Category>)| {
            limit.as_ref().is_none_or(|limit| limit.admits(player, year) == Some(true))
        };
        let homeless = || {
            ChangeError(format!(
                "{} is not eligible for any section. Leave the first section without a limit.",
                forename_first(&player.name)
            ))
        };
        section_of.push(sections.iter().rposition(admits).ok_or_else(homeless)?);
    }
    let section = |(at, (name, _)): (usize, &(&str, _))| {
        let mut editor = ChangeInProgress::new(event);
        editor.draft.details.section = Some((*name).to_owned());
        editor.draft.rules.limit.clone_from(&plan[at].limit);
        editor.keep_only(|no| event.index_of(no).is_some_and(|player| section_of[player] == at));
        Ok(editor.finish(String::new())?.event)
    };
    sections.iter().enumerate().map(section).collect()
}

/// Moves somebody who has no game yet to another section, with the byes that they asked for. It
/// gives the section that they left, then the one that they joined.
///
/// # Errors
/// If they cannot leave the one or enter the other.
pub fn transfer(from: &Event, no: StartNo, to: &Event) -> Result<[Changed; 2], ChangeError> {
    [from, to].into_iter().try_for_each(check_is_individual)?;
    let left = Change::Remove(no).apply(from)?.event;
    let player = from.player(no).ok_or("There is no such player.")?;
    let joined = Change::Enter(vec![player.clone()]).apply(to)?.event;
    let is_them = |other: &&Player| (&other.name, &other.id) == (&player.name, &player.id);
    let new = joined.players().iter().find(is_them).ok_or("There is no such player.")?.no;

    let mut editor = ChangeInProgress::new(&joined);
    let last = joined.rules().planned_rounds;
    let asked =
        from.byes().iter().filter(|bye| bye.player == no && (last.is_none() || bye.round <= last));
    editor.draft.byes.retain(|bye| bye.player != new);
    editor.draft.byes.extend(asked.map(|bye| Bye { player: new, ..bye.clone() }));
    let section = to.details().section.as_deref().unwrap_or(&to.details().name);
    let summary = format!("{} is moved to {section}.", forename_first(&player.name));
    Ok([Changed { event: left, summary: summary.clone() }, editor.finish(summary)?])
}
