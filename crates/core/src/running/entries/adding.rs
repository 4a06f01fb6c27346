//! Entering a sheet's players in their sections, with their byes.

use std::collections::BTreeSet;

use super::{
    EntrySheet, Section, SheetEntry, byes_in_words, is_over_limit,
    seeding::{seed, set_seeding},
    speed_of,
};
use crate::{
    event::{ByeKind, Draft, Event, Player, RatingKind, Round, StartNo, join_as_congress},
    people::{ComparedEntry, Lookup, forename_first},
    running::{Change, ChangeError, ChangeInProgress, add_section, same_player},
    sorting::CompactSort,
    standings::{Category, year_of},
    words::{counted, listed},
};

/// Whether somebody on a sheet is in the congress, as a section's index and a starting number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// They are not.
    New,
    /// They are.
    Entered(usize, StartNo),
    /// A player of a like name is, who is nobody else on the sheet.
    Perhaps(usize, StartNo),
}

impl Standing {
    /// Whether they are to be added.
    pub fn is_new(self) -> bool {
        self == Self::New
    }
}

/// A congress with some new entries.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entered {
    /// Every section, changed or not. Any new ones come last.
    pub sections: Vec<Event>,
    /// What was done, in a sentence or two.
    pub summary: String,
    /// What the sheet asks for and was not done, or had to be assumed, each with its line.
    pub notes: Vec<(u32, String)>,
}

/// How each entry of a [filled-in](EntrySheet::filled_in) sheet stands. One that is in doubt was
/// decided before, if one of its candidates is in the congress and is nobody else on the sheet.
pub fn standings_of(sections: &[Event], sheet: &EntrySheet, lookups: &[Lookup]) -> Vec<Standing> {
    let players = sections.iter().enumerate().flat_map(|(section, event)| {
        let speed = speed_of(event.details().section.as_deref());
        event.players().iter().map(move |it| ((section, it.no), speed, ComparedEntry::new(it)))
    });
    let players = Vec::from_iter(players);
    let entries = Vec::from_iter(sheet.players().map(ComparedEntry::new));
    let (mut standings, mut taken) = (vec![Standing::New; entries.len()], BTreeSet::new());
    let is_candidate = |at: usize, player: &ComparedEntry| {
        let doubt = lookups.get(at).filter(|lookup| lookup.doubt.is_some());
        let mut candidates = doubt.into_iter().flat_map(|lookup| &lookup.candidates);
        candidates.any(|it| ComparedEntry::new(&it.player).is(player) && entries[at].may_be(player))
    };
    type Test<'a> = &'a dyn Fn(usize, &ComparedEntry) -> bool;
    type Verdict = fn(usize, StartNo) -> Standing;
    let tests: [(Test, Verdict); 3] = [
        (&|at, player| entries[at].is(player), Standing::Entered),
        (&is_candidate, Standing::Entered),
        (&|at, player| entries[at].may_be(player), Standing::Perhaps),
    ];
    for (pass, (test, standing)) in tests.into_iter().enumerate() {
        for (at, entry) in sheet.entries.iter().enumerate() {
            let speed = entry.section.as_ref().map(|_| entry.speed());
            let fits = |(place, theirs, player): &&(_, _, ComparedEntry)| {
                speed.is_none_or(|speed| speed == *theirs || sections.len() == 1)
                    && (pass == 0 || !taken.contains(place))
                    && test(at, player)
            };
            if standings[at].is_new()
                && let Some(&(place, ..)) = players.iter().find(fits)
            {
                standings[at] = standing(place.0, place.1);
                taken.insert(place);
            }
        }
    }
    standings
}

/// A section for each of `plan`, with the settings of `blank`, and the sheet's players in them.
/// Whoever names no section goes to the last whose limit admits them.
///
/// # Errors
/// If a limit is not understood, or a section cannot take its players.
pub fn new_congress(
    blank: &Event,
    plan: &[Section],
    sheet: &EntrySheet,
    kinds: &[RatingKind],
    id: &str,
) -> Result<Entered, ChangeError> {
    let mut draft = blank.to_draft();
    set_seeding(&mut draft, kinds);
    let section = |section: &Section| named(draft.clone(), section);
    let mut sections = plan.iter().map(section).collect::<Result<Vec<_>, _>>()?;
    join_as_congress(&mut sections, id);
    if sections.is_empty() {
        sections.push(draft.validate()?);
    }
    let standings = vec![Standing::New; sheet.entries.len()];
    add_entries(&sections, None, (sheet, &standings), kinds, id)
}

fn named(mut draft: Draft, section: &Section) -> Result<Event, ChangeError> {
    section.limit.as_deref().map(str::parse::<Category>).transpose()?;
    draft.details.section = Some(section.name.clone());
    draft.rules.limit.clone_from(&section.limit);
    Ok(draft.validate()?)
}

/// Enters those of a sheet who are [new](Standing::New), and changes nobody else. Whoever names no
/// section goes to `home`, or else by the limits. A section that is not there is made. `kinds` seed
/// them in a section that does not say what seeds it.
///
/// # Errors
/// If a section cannot take its players.
pub fn add_entries(
    before: &[Event],
    home: Option<usize>,
    (sheet, standings): (&EntrySheet, &[Standing]),
    kinds: &[RatingKind],
    id: &str,
) -> Result<Entered, ChangeError> {
    let all = || sheet.entries.iter().zip(standings);
    let new = all().filter(|(_, standing)| standing.is_new()).map(|it| it.0.clone());
    let mut new = EntrySheet { entries: new.collect(), ..sheet.clone() };
    let mut congress = Congress { sections: before.to_vec(), notes: new.drop_repeats() };
    let mut places = Vec::new();
    for section in sheet.sections_in_order() {
        let is_wanted = new.entries.iter().any(|it| it.section.as_ref() == Some(&section.name));
        let at = match congress.find(&section, sheet, standings) {
            None if is_wanted => Some(congress.make(&section, sheet, id)?),
            found => found,
        };
        places.extend(at.map(|at| (section.name, at)));
    }
    let place_of = |entry: &SheetEntry| {
        places.iter().find(|(name, _)| entry.section.as_ref() == Some(name)).map(|it| it.1)
    };
    for (entry, standing) in all() {
        congress.note_differences(entry, *standing, place_of(entry));
    }
    let mut entering = vec![Vec::new(); congress.sections.len()];
    for entry in &new.entries {
        let at =
            place_of(entry).or(home).unwrap_or_else(|| congress.by_limits(&entry.player, kinds));
        if let Some(name) =
            congress.name(at).filter(|_| entry.section.is_none() && !places.is_empty())
        {
            let cause = format!(
                "{} did not choose a section, and is put in {name}",
                forename_first(&entry.player.name)
            );
            congress.notes.push((entry.line, cause));
        }
        entering.get_mut(at).ok_or("There is no such section.")?.push(entry.clone());
    }
    let mut summaries = Vec::new();
    for (at, entries) in entering.iter().enumerate().filter(|(_, entries)| !entries.is_empty()) {
        summaries.push((at, entries.len(), congress.enter(at, entries, kinds)?));
    }
    let count = |(at, count, _): &(usize, usize, String)| {
        format!("{count} in {}", congress.name(*at).unwrap_or_default())
    };
    let mut summary = match &summaries[..] {
        [] => "There are no new entries.".to_owned(),
        [(at, _, only)] if home.is_none_or(|home| home == *at) => only.clone(),
        _ => format!("The entries are added: {}.", listed(summaries.iter().map(count))),
    };
    let known = standings.iter().filter(|it| matches!(it, Standing::Entered(..))).count();
    if known > 0 {
        summary += &format!(" {} had been entered already.", counted(known, "player"));
    }
    congress.notes.compact_sort();
    Ok(Entered { sections: congress.sections, summary, notes: congress.notes })
}

struct Congress {
    sections: Vec<Event>,
    notes: Vec<(u32, String)>,
}

impl Congress {
    fn name(&self, at: usize) -> Option<&str> {
        self.sections.get(at)?.details().section.as_deref()
    }

    /// By its name. One that has been renamed is known by those of the sheet who are in it.
    fn find(&self, section: &Section, sheet: &EntrySheet, standings: &[Standing]) -> Option<usize> {
        let all = || 0..self.sections.len();
        let is_named = |at: usize, section: &Section| {
            self.name(at).is_some_and(|name| section.is_called(name) || section.is_like(name))
        };
        let holds = |at: usize| {
            let is_there = |(entry, standing): &(&SheetEntry, &Standing)| {
                entry.section.as_ref() == Some(&section.name)
                    && matches!(standing, Standing::Entered(theirs, _) if *theirs == at)
            };
            sheet.entries.iter().zip(standings).filter(is_there).count()
        };
        let unclaimed = all().filter(|&at| sheet.sections.iter().all(|it| !is_named(at, it)));
        let takes_all = |event: &Event| {
            event.team_play().is_some()
                || event.details().section.is_none() && sheet.sections.len() == 1
        };
        (all().find(|&at| self.name(at).is_some_and(|name| section.is_called(name))))
            .or_else(|| all().find(|&at| is_named(at, section)))
            .or_else(|| self.sections.iter().position(takes_all))
            .or_else(|| {
                let named = unclaimed.filter(|&at| self.name(at).is_some() && holds(at) > 0);
                named.max_by_key(|&at| holds(at))
            })
    }

    /// An event that is no section yet becomes the first.
    fn make(
        &mut self,
        section: &Section,
        sheet: &EntrySheet,
        id: &str,
    ) -> Result<usize, ChangeError> {
        let at = match (0..self.sections.len()).find(|&at| self.name(at).is_none()) {
            Some(unnamed) => unnamed,
            None => {
                self.sections = add_section(&self.sections, &section.name, id)?;
                let first =
                    sheet.entries.iter().find(|it| it.section.as_ref() == Some(&section.name));
                let cause = format!("there was no section called {}, so it is added", section.name);
                let is_news = self.sections.iter().any(|event| !event.players().is_empty());
                self.notes.extend(first.filter(|_| is_news).map(|entry| (entry.line, cause)));
                self.sections.len() - 1
            }
        };
        self.sections[at] = named(self.sections[at].to_draft(), section)?;
        Ok(at)
    }

    fn by_limits(&self, player: &Player, kinds: &[RatingKind]) -> usize {
        let mut player = player.clone();
        seed(&mut player, kinds);
        let admits = |event: &Event| {
            let limit = event.rules().limit.as_ref().and_then(|it| it.parse::<Category>().ok());
            limit.is_some_and(|limit| limit.admits(&player, year_of(event)) == Some(true))
        };
        let open = || self.sections.iter().position(|event| !is_over_limit(event, &player));
        self.sections.iter().rposition(admits).or_else(open).unwrap_or(0)
    }

    /// The congress may have been changed on purpose since, so the sheet does not overrule it.
    fn note_differences(&mut self, entry: &SheetEntry, standing: Standing, asked: Option<usize>) {
        let name = forename_first(&entry.player.name);
        let cause = match standing {
            Standing::New => return,
            Standing::Perhaps(at, no) => {
                let other = forename_first(self.sections[at].label(no));
                format!("{name} is not added, because they may be {other}, who is already entered")
            }
            Standing::Entered(at, no) => {
                let has = |round: &Round| {
                    let byes = self.sections[at].byes();
                    byes.iter().any(|bye| (bye.player, bye.round) == (no, Some(*round)))
                };
                let lacking = Vec::from_iter(entry.byes.iter().copied().filter(|it| !has(it)));
                let section =
                    entry.section.clone().filter(|_| asked != Some(at) && self.name(at).is_some());
                let wishes = listed(section.into_iter().chain(byes_in_words(&lacking)));
                if wishes.is_empty() {
                    return;
                }
                format!(
                    "{name} is already entered and is not changed, but this entry asks for \
                     {wishes}"
                )
            }
        };
        self.notes.push((entry.line, cause));
    }

    fn enter(
        &mut self,
        at: usize,
        entries: &[SheetEntry],
        kinds: &[RatingKind],
    ) -> Result<String, ChangeError> {
        let before = &self.sections[at];
        let mut editor = ChangeInProgress::new(before);
        let own = &before.rules().seeded_by;
        let has_typed_ratings =
            own.is_empty() && before.players().iter().any(|it| it.rating.is_some());
        if own.is_empty() && !has_typed_ratings {
            set_seeding(&mut editor.draft, kinds);
        }
        let kinds = if own.is_empty() { kinds } else { own };
        let is_named =
            |kind| before.players().iter().flat_map(|it| &it.ratings).any(|it| it.kind() == kind);
        let seeded = |entry: &SheetEntry| {
            let mut player = entry.player.clone();
            seed(&mut player, kinds);
            // One player's rating under this name would make the others' look like another list's.
            if let Some(&kind) = kinds.first().filter(|&&it| has_typed_ratings && !is_named(it)) {
                player.ratings.retain(|it| it.kind() != kind);
            }
            player
        };
        let players = Vec::from_iter(entries.iter().map(seeded));
        let summary = editor.enter_unchecked(players.clone())?;
        let mut event = editor.finish(String::new())?.event;
        let old = BTreeSet::from_iter(
            before.players().iter().filter_map(|it| same_player(before, it.no, &event)),
        );
        for (entry, player) in entries.iter().zip(players).filter(|it| !it.0.byes.is_empty()) {
            let is_them = |it: &&Player| {
                !old.contains(&it.no) && Player { no: player.no, ..(*it).clone() } == player
            };
            let no = event.players().iter().find(is_them).ok_or("There is no such player.")?.no;
            for &round in &entry.byes {
                let booked = match ChangeInProgress::new(&event).is_swiss() {
                    true => {
                        Change::Bye { player: no, round, kind: Some(ByeKind::Half) }.apply(&event)
                    }
                    false => Err("Only a Swiss has byes.".into()),
                };
                match booked {
                    Ok(changed) => event = changed.event,
                    Err(why) => {
                        let (name, why) =
                            (forename_first(&player.name), why.0.trim_end_matches('.'));
                        let cause = format!("{name} gets no bye in round {round}. {why}");
                        self.notes.push((entry.line, cause));
                    }
                }
            }
        }
        self.sections[at] = event;
        Ok(summary)
    }
}
