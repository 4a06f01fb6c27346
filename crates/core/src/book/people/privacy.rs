//! Withholds the names of those who ask from everything that is published.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    Name, People,
    digest::{is_digest, stands_for},
    redaction::{LeastMatch, PersonSpellings, bare_name, phrases},
};
use crate::{
    book::{BookError, BookEvent, Correction, Lists},
    event::{Details, Draft, Event, Penalty, Player, Team, are_sections},
    people::{comparable, is_id, likeness},
    prizes::PrizeList,
    words::key_slug,
};

/// What stands for an arbiter. A number would tell which player it is.
const WITHHELD: &str = "Name withheld";

/// What came of hiding one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Redaction {
    /// The name, key or code, as it was given. `None` for a digest that fits nothing here.
    pub given: Option<String>,
    /// What each player whom it fits is now called.
    pub aliases: Vec<String>,
    /// The keys that those players had.
    pub keys: Vec<String>,
    /// It fits a player, an arbiter, or a name in some text.
    pub is_found: bool,
    /// Names that are still shown, and could be other spellings of it.
    pub lookalikes: Vec<String>,
    /// The titles in which the surname alone is left.
    pub titles_with_surname: Vec<String>,
}

/// Somebody whose name is withheld. They need not be a player.
struct Withheld {
    spellings: PersonSpellings,
    /// The events that they played in.
    events: BTreeSet<usize>,
}

impl Lists {
    /// The same figures under another title, with some people's names, codes and titles withheld.
    /// Each text hides everybody who has it as their key, code or whole name, be they a player or an
    /// arbiter. The name also goes from every title, trophy, club, note and address.
    ///
    /// The notes on corrections go too, and whatever else is only for an event's officials. The
    /// result is for reading: its book must not be saved.
    ///
    /// # Errors
    /// Only if an event is no longer sound.
    pub fn for_the_public(
        mut self,
        title: &str,
        hidden: &[String],
    ) -> Result<(Self, Vec<Redaction>), BookError> {
        title.clone_into(&mut self.book.name);
        // A grading officer's note may say anything about anybody.
        let corrections = self.book.events.iter_mut().flat_map(|filed| &mut filed.corrections);
        corrections.for_each(|correction| correction.note.clear());
        // A file's name and an event's id may hold a name too.
        for pool in &mut self.book.pools {
            pool.at_freezing = None;
            pool.official.iter_mut().for_each(|list| list.source.clear());
        }
        let prizes = prizes_by_event(&self.book.events);
        for (filed, prizes) in self.book.events.iter_mut().zip(prizes) {
            if let Some(draft) = without_private_details(&filed.event, &prizes) {
                filed.event = draft.validate()?;
            }
        }

        let given = Vec::from_iter(hidden.iter().map(|entry| self.text_of(entry)));
        let bearers =
            given.iter().map(|text| text.iter().flat_map(|text| self.people.bearers(text)));
        let bearers: Vec<Vec<usize>> = bearers.map(Iterator::collect).collect();
        let mut labels: BTreeMap<usize, String> = BTreeMap::new();
        for (number, people) in (1..).zip(&bearers) {
            for (at, &person) in people.iter().enumerate() {
                let label =
                    if at == 0 { format!("{number}") } else { format!("{number}-{}", at + 1) };
                labels.entry(person).or_insert(label);
            }
        }
        let (mut hidings, mut withheld) = (Vec::new(), Vec::new());
        for (given, people) in given.into_iter().zip(&bearers) {
            let text = given.as_deref().unwrap_or_default();
            withheld.push(self.withheld(text, people));
            hidings.push(Redaction {
                aliases: people.iter().map(|person| alias(&labels[person])).collect(),
                keys: people.iter().map(|&person| self.people.all[person].key.clone()).collect(),
                is_found: !people.is_empty(),
                lookalikes: self.people.lookalikes(text, people, &labels),
                titles_with_surname: Vec::new(),
                given,
            });
        }

        let events = withheld.iter().flat_map(|withheld| &withheld.events);
        events.for_each(|&event| drop_corrections_with_old_names(&mut self.book.events[event]));
        self.hide_on_frozen_lists(&labels, &mut hidings);
        self.hide_players(&labels)?;
        for (hiding, withheld) in hidings.iter_mut().zip(&withheld) {
            hiding.is_found |= self.cut_from_events(withheld)?;
            hiding.is_found |= self.cut_from_the_rest(&withheld.spellings);
        }
        for (hiding, withheld) in hidings.iter_mut().zip(&withheld) {
            let titles = self.book.events.iter().map(BookEvent::title);
            hiding.titles_with_surname =
                titles.filter(|title| withheld.spellings.surname_is_in(title)).collect();
        }
        Arc::make_mut(&mut self.people).tell_namesakes_apart();
        Ok((self, hidings))
    }

    /// A digest stands for the first name, key, code or phrase here that fits it.
    fn text_of(&self, entry: &str) -> Option<String> {
        if !is_digest(entry) {
            return Some(entry.to_owned());
        }
        let fits = |text: &&str| stands_for(entry, text);
        let of_people = (0..self.people.all.len()).flat_map(|at| {
            let person = &self.people.all[at];
            let names = [&person.name, &person.key].into_iter().chain(&person.spellings);
            names.map(String::as_str).chain(self.people.ids_of(at))
        });
        let frozen = self.book.pools.iter().flat_map(|pool| &pool.frozen);
        let on_lists = frozen.flat_map(|frozen| &frozen.lines).map(|line| &line.name);
        let in_texts = || {
            let mut texts = BTreeSet::from([self.book.name.clone()]);
            texts.extend(self.book.site.series.iter().map(|series| series.name.clone()));
            for filed in &self.book.events {
                let mut draft = filed.event.to_draft();
                texts.extend(draft.players.iter().map(|player| player.name.clone()));
                texts.extend(draft.details.officials().cloned());
                texts.extend(texts_of(&mut draft).into_iter().map(|(text, _)| text.clone()));
            }
            texts.iter().flat_map(|text| phrases(text)).find(fits).map(str::to_owned)
        };
        of_people
            .chain(on_lists.map(String::as_str))
            .find(fits)
            .map(str::to_owned)
            .or_else(in_texts)
    }

    fn withheld(&self, text: &str, people: &[usize]) -> Withheld {
        let (mut spellings, mut events) = (PersonSpellings::default(), BTreeSet::new());
        for &at in people {
            let person = &self.people.all[at];
            for name in [&person.name].into_iter().chain(&person.spellings) {
                spellings.add_name(name);
                spellings.add_name(&bare_name(name));
            }
            self.people.ids_of(at).for_each(|id| spellings.add_code(id));
            events.extend(person.appearances.iter().map(|appearance| appearance.event));
        }
        if people.is_empty() {
            let is_code = bare_name(text).is_empty();
            if is_code {
                spellings.add_code(text);
            } else if phrases(text).len() > 1 {
                spellings.add_name(text);
            }
            // One word could be anything, so it counts only as an arbiter's code or whole name.
            let arbiters =
                self.book.events.iter().flat_map(|filed| filed.event.details().officials());
            for arbiter in arbiters {
                let has_code = is_code && phrases(arbiter).contains(&text.trim());
                if has_code || (!is_code && stands_for(text, &bare_name(arbiter))) {
                    spellings.add_name(&bare_name(arbiter));
                }
            }
        }
        Withheld { spellings, events }
    }

    fn hide_on_frozen_lists(
        &mut self,
        labels: &BTreeMap<usize, String>,
        hidings: &mut [Redaction],
    ) {
        for pool in 0..self.book.pools.len() {
            for list in 0..self.book.pools[pool].frozen.len() {
                let people = self.people_on(&self.book.pools[pool].frozen[list]);
                let lines = &mut self.book.pools[pool].frozen[list].lines;
                for (line, person) in lines.iter_mut().zip(people) {
                    // Somebody who has left the book may still be on a list.
                    let mut of_leaver = || {
                        let key = Name::new(&line.name).key;
                        let namesake =
                            labels.iter().find(|(at, _)| self.people.has_name(**at, &key));
                        namesake.map(|(_, label)| label.clone()).or_else(|| {
                            let is_line = |given: &String| {
                                stands_for(given, &line.name) || line.id.as_ref() == Some(given)
                            };
                            let at = hidings.iter().position(|it| it.given.iter().any(is_line))?;
                            hidings[at].is_found = true;
                            Some((at + 1).to_string())
                        })
                    };
                    let label = match person {
                        Some(person) => labels.get(&person).cloned(),
                        None => of_leaver(),
                    };
                    if let Some(label) = label {
                        line.who = Some(line.mention());
                        (line.name, line.id) = (alias(&label), None);
                    }
                }
            }
        }
    }

    fn hide_players(&mut self, labels: &BTreeMap<usize, String>) -> Result<(), BookError> {
        for (&at, label) in labels {
            let person = &mut Arc::make_mut(&mut self.people).all[at];
            // Only a number follows two hyphens in any other key.
            person.key = format!("withheld--player-{label}");
            (person.name, person.id) = (alias(label), None);
            (person.ids, person.ratings) = Default::default();
            for appearance in &person.appearances {
                let filed = &mut self.book.events[appearance.event];
                let mut draft = filed.event.to_draft();
                let player = &mut draft.players[appearance.player];
                (player.name, player.id, player.title) = (alias(label), None, None);
                (player.ids, player.ratings) = Default::default();
                filed.event = draft.validate()?;
            }
        }
        Ok(())
    }

    /// Says whether any event named them.
    fn cut_from_events(
        &mut self,
        Withheld { spellings, events }: &Withheld,
    ) -> Result<bool, BookError> {
        let mut is_found = false;
        for at in 0..self.book.events.len() {
            let filed = &mut self.book.events[at];
            let (title, mut draft) = (filed.title(), filed.event.to_draft());
            // King's Lynn is not Mr King's.
            let is_venue = draft.details.venue.iter().any(|place| spellings.surname_is_in(place));
            let (has_played, is_match) = (events.contains(&at), draft.players.len() == 2);
            let mut is_changed = false;
            let officials = draft.details.arbiter.iter_mut().chain(&mut draft.details.deputies);
            for arbiter in officials.filter(|it| spellings.is_named_by(it)) {
                (*arbiter, is_changed) = (WITHHELD.to_owned(), true);
            }
            let mut texts = texts_of(&mut draft);
            texts.push((&mut filed.source, TextKind::Title));
            texts.extend(
                filed.corrections.iter_mut().map(|it| (&mut it.change, TextKind::AboutPlayers)),
            );
            for (text, kind) in texts {
                let enough = match kind {
                    TextKind::AboutPlayers if has_played => LeastMatch::AnyWord,
                    TextKind::Title if has_played && is_match => LeastMatch::AnyWord,
                    TextKind::Title if has_played && !is_venue => LeastMatch::SurnameOfAPerson,
                    TextKind::AboutPlayers | TextKind::Title | TextKind::Other => {
                        LeastMatch::WholeName
                    }
                };
                is_changed |= cut(text, spellings, enough);
            }
            if is_changed {
                filed.event = draft.validate()?;
            }
            // An id comes from the title that the event first had, or from its file's name.
            let enough = if has_played { LeastMatch::AnyWord } else { LeastMatch::WholeName };
            let is_in_id =
                spellings.is_in(&filed.id, enough) && !filed.id.contains(&key_slug(&title));
            if filed.title() != title || is_in_id {
                self.rename_event(at);
            }
            is_found |= is_changed || is_in_id;
        }
        Ok(is_found)
    }

    /// From the names of the site, the clubs, the pools and the series. Says whether any had it.
    fn cut_from_the_rest(&mut self, spellings: &PersonSpellings) -> bool {
        let (book, people) = (&mut self.book, Arc::make_mut(&mut self.people));
        let mut is_found = false;
        for at in 0..book.pools.len() {
            let old = book.pools[at].name.clone();
            if cut(&mut book.pools[at].name, spellings, LeastMatch::WholeName) {
                let new = book.pools[at].name.clone();
                let renamed = |pool: &String| if *pool == old { new.clone() } else { pool.clone() };
                book.events.iter_mut().for_each(|filed| filed.pool = renamed(&filed.pool));
                let estimates = people.estimates.iter();
                people.estimates =
                    estimates.map(|((at, pool), &it)| ((*at, renamed(pool)), it)).collect();
                book.rename_within(&old, &new);
                is_found = true;
            }
        }
        let frozen = book.pools.iter_mut().flat_map(|pool| &mut pool.frozen);
        let clubs = frozen.flat_map(|frozen| &mut frozen.lines).map(|line| &mut line.club);
        let of_people = people.all.iter_mut().flat_map(|it| [&mut it.club, &mut it.federation]);
        let of_series = book.site.series.iter_mut().flat_map(|series| series.texts_mut());
        for text in clubs.chain(of_people).flatten().chain([&mut book.name]).chain(of_series) {
            is_found |= cut(text, spellings, LeastMatch::WholeName);
        }
        is_found
    }

    /// Gives an event the id that its title now makes.
    fn rename_event(&mut self, at: usize) {
        let events = &mut self.book.events;
        let day = events[at].event.start().map_or("undated".to_owned(), |day| day.to_string());
        let stem = key_slug(&format!("{day} {}", events[at].title()));
        let old = std::mem::take(&mut events[at].id);
        let is_free = |id: &String| events.iter().all(|other: &BookEvent| other.id != *id);
        let numbered = (2..).map(|number| format!("{stem}--{number}"));
        let new = [stem.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default();
        events[at].id.clone_from(&new);
        self.book.rename_within(&old, &new);
    }
}

impl crate::book::Book {
    /// For an event's id or a pool's name that has changed.
    fn rename_within(&mut self, old: &str, new: &str) {
        self.redirect(|mention| {
            let moved = || super::Mention { within: Some(new.to_owned()), ..mention.clone() };
            (mention.within.as_deref() == Some(old)).then(moved)
        });
    }
}

/// For each event that has tags, the prize lists of its whole congress, since a prize may go across it.
fn prizes_by_event(events: &[BookEvent]) -> Vec<Vec<PrizeList>> {
    let events = Vec::from_iter(events.iter().map(|filed| &filed.event));
    let of_event = |event: &&Event| {
        let has_tags = event.players().iter().any(|player| !player.tags.is_empty());
        let sections = events.iter().take_while(|_| has_tags);
        let sections = sections.filter(|it| std::ptr::eq(**it, *event) || are_sections(it, event));
        sections.filter_map(|it| it.rules().prizes.as_deref()?.parse().ok()).collect()
    };
    events.iter().map(of_event).collect()
}

/// `None` if the event has none. A line that was kept from a TRF may say anything, and a submission
/// has officers' addresses. A fixed board may tell of a disability, and a tag of a fee that is owed.
fn without_private_details(event: &Event, prizes: &[PrizeList]) -> Option<Draft> {
    let is_marked = |it: &Player| it.fixed_board.is_some() || it.arrived || !it.tags.is_empty();
    let Details { kept_lines, submitted, .. } = event.details();
    if kept_lines.is_empty() && submitted.is_empty() && !event.players().iter().any(is_marked) {
        return None;
    }
    let mut draft = event.to_draft();
    draft.details.kept_lines.clear();
    draft.details.submitted.clear();
    for player in &mut draft.players {
        (player.fixed_board, player.arrived) = (None, false);
        player.tags.retain(|tag| prizes.iter().any(|list| list.goes_by_tag(tag)));
    }
    Some(draft)
}

/// A name that a later file has respelt may be the withheld one, and nothing would find it.
fn drop_corrections_with_old_names(BookEvent { corrections, event, .. }: &mut BookEvent) {
    let names = || event.players().iter().map(|player| &*player.name);
    corrections.retain(|Correction { change, .. }| {
        change.match_indices(" v ").all(|(at, versus)| {
            let (before, after) = (&change[..at], &change[at + versus.len()..]);
            let is_whole = |rest: &str| !rest.starts_with(char::is_alphanumeric);
            names().any(|name| before.ends_with(name))
                && names().any(|name| after.strip_prefix(name).is_some_and(is_whole))
        })
    });
}

/// What a text of an event is about.
#[derive(Clone, Copy)]
enum TextKind {
    Title,
    AboutPlayers,
    Other,
}

/// All the free text of an event, but for its players' and arbiters' names.
fn texts_of(draft: &mut Draft) -> Vec<(&mut String, TextKind)> {
    // No `..`, so that a new field cannot be published unseen.
    let Details {
        name,
        section,
        venue,
        federation,
        time_control,
        time_code,
        arbiter: _,
        deputies: _,
        web_address,
        kept_lines: _,
        congress: _,
        submitted: _,
        first_day: _,
        last_day: _,
        round_dates: _,
    } = &mut draft.details;
    let rules = &mut draft.rules;
    let of_players = draft.players.iter_mut().flat_map(|it| {
        [&mut it.club, &mut it.federation].into_iter().flatten().chain(&mut it.tags)
    });
    let of_rules = [&mut rules.prizes, &mut rules.limit];
    let others = [venue, federation, time_control, time_code, web_address].into_iter();
    let others = others.chain(of_rules).flatten().chain(of_players);
    let columns = rules.published.iter_mut().flat_map(|published| &mut published.columns);
    let headings = columns.flat_map(|it| [&mut it.heading].into_iter().chain(&mut it.legend));
    let notes = rules.placings.iter_mut().map(|placing| &mut placing.note);
    let notes = notes.chain(draft.games.iter_mut().filter_map(|game| game.doubt.as_deref_mut()));
    let mut of_teams = Vec::new();
    if let Some(play) = &mut draft.team_play {
        for Team { name, short_name, club, no: _, night: _, squad: _, withdrawn: _ } in
            &mut play.teams
        {
            of_teams.push((name, TextKind::Title));
            of_teams
                .extend([short_name, club].into_iter().flatten().map(|it| (it, TextKind::Other)));
        }
        let reasons = play.penalties.iter_mut().map(|Penalty { reason, .. }| reason);
        of_teams.extend(reasons.map(|text| (text, TextKind::AboutPlayers)));
        of_teams.extend(play.rules.tiebreaks.iter_mut().map(|text| (text, TextKind::Other)));
    }
    let titles = [name].into_iter().chain(section).map(|text| (text, TextKind::Title));
    titles
        .chain(of_teams)
        .chain(notes.map(|text| (text, TextKind::AboutPlayers)))
        .chain(others.chain(headings).map(|text| (text, TextKind::Other)))
        .collect()
}

/// Says whether there was anything to cut.
fn cut(text: &mut String, spellings: &PersonSpellings, enough: LeastMatch) -> bool {
    let left = spellings.cut_from(text, enough);
    std::mem::replace(text, left) != *text
}

impl People {
    /// Each of a person's ids, as it is written and as it is compared.
    fn ids_of(&self, person: usize) -> impl Iterator<Item = &str> {
        let spellings = self.identities.spellings_of(person).into_iter();
        let written = spellings.filter_map(|entry| self.identities.entries().written(entry).1);
        let printed = self.all[person].id.iter().chain(self.all[person].ids.values());
        let all = printed.map(String::as_str).chain(written).filter(|id| is_id(id));
        all.chain(self.identities.comparable_ids(person))
    }

    fn has_name(&self, person: usize, key: &str) -> bool {
        let Self { all, identities, .. } = self;
        let is_renamed = || !all[person].spellings.contains(&all[person].name);
        let is_bare = |name: &String| {
            let bare = bare_name(name);
            bare != *name && Name::new(&bare).key == key
        };
        !key.is_empty()
            && (identities
                .entries_of(person)
                .iter()
                .any(|&it| identities.entries().name(it).key == key)
                || (is_renamed() && Name::new(&all[person].name).key == key)
                || all[person].spellings.iter().any(is_bare))
    }

    fn bearers(&self, text: &str) -> Vec<usize> {
        let (text, everybody) = (text.trim(), 0..self.all.len());
        let (key, code) = (Name::new(text).key, comparable(text));
        let by_key = everybody.clone().find(|&at| self.all[at].key == text && text.contains('-'));
        let fits = |&at: &usize| {
            self.has_name(at, &key)
                || self.all[at].id.as_deref() == Some(text)
                || self.identities.comparable_ids(at).any(|id| Some(id) == code.as_deref())
        };
        by_key.map_or_else(|| everybody.filter(fits).collect(), |only| vec![only])
    }

    fn lookalikes(
        &self,
        text: &str,
        people: &[usize],
        hidden: &BTreeMap<usize, String>,
    ) -> Vec<String> {
        let spellings = people.iter().flat_map(|&person| &self.all[person].spellings);
        let names: Vec<Name> = spellings.map(String::as_str).chain([text]).map(Name::new).collect();
        let is_like = |&at: &usize| {
            let shown = self.identities.entries().name(self.identities.entries_of(at)[0]);
            let near = |name: &Name| people.is_empty() && name.shares_a_word(shown);
            !text.is_empty()
                && names.iter().any(|name| likeness(name, shown).is_some() || near(name))
        };
        let shown = (0..self.all.len()).filter(|at| !hidden.contains_key(at));
        shown.filter(is_like).take(8).map(|at| self.all[at].name.clone()).collect()
    }
}

fn alias(label: &str) -> String {
    format!("{WITHHELD} {label}")
}
