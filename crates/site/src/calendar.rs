//! Events in their seasons and congresses, and who won each.

use std::collections::{BTreeMap, BTreeSet};

use wallchart_core::{
    book::BookEvent,
    event::{Date, Event, Kind, Season, Total, congresses},
    prizes::PrizeList,
    running::Stage,
    sorting::CompactSort,
    standings::{Place, Standings},
    teams::{Progress, TeamTable},
};
use wallchart_report::{Block, EventOutcome, Report, section_prizes};

use crate::{
    addresses::{ascii_slug, season_file},
    pages::teams::TeamPages,
};

/// A podium has this many places, and more players only if they share one.
const PODIUM: u32 = 3;

/// What other pages say of an event.
#[derive(Debug)]
pub(crate) struct CalendarEntry {
    /// An index among the seasons, and one among that season's congresses.
    pub season: usize,
    pub congress: usize,
    /// The page of its congress, if that has several sections.
    pub congress_path: Option<String>,
    /// What leads its first page, if it is in progress.
    pub stage: Option<Stage>,
    /// Nobody, before any result.
    pub podium: Vec<Leader>,
    /// Nothing says that more is to come.
    pub is_over: bool,
    /// A league of the latest season, whose file cannot say whether it has ended.
    pub may_go_on: bool,
    pub kind: Kind,
    pub showings: Vec<EventOutcome>,
    pub prizes: Option<Report>,
    pub team_pages: Option<TeamPages>,
}

/// A player at the top of an event, or in a team event a team.
#[derive(Debug)]
pub(crate) struct Leader {
    pub place: Place,
    pub name: String,
    /// `None` where places do not go by score.
    pub score: Option<Total>,
}

#[derive(Debug)]
pub(crate) struct SeasonEvents {
    /// Such as `2025–26`.
    pub name: String,
    pub path: String,
    /// The latest first. Each is an event, or the sections of one from the strongest.
    pub congresses: Vec<Vec<usize>>,
}

pub(crate) fn of(
    events: &[BookEvent],
    first_month: u8,
    notes: &mut Vec<String>,
) -> (Vec<CalendarEntry>, Vec<SeasonEvents>) {
    let last_season = |BookEvent { event, .. }: &BookEvent| {
        let matches = event.team_play().into_iter().flat_map(|play| &play.matches);
        let days = event.games().iter().map(|game| game.date).chain(matches.map(|it| it.date));
        let days = days.flatten().chain(event.start());
        days.max().map(|day| Season::of(day, first_month))
    };
    let last_seasons = Vec::from_iter(events.iter().map(last_season));
    let latest = last_seasons.iter().copied().max().flatten();
    let mut entries: Vec<CalendarEntry> = (events.iter().zip(last_seasons))
        .map(|(filed, last)| CalendarEntry::new(filed, last == latest))
        .collect();
    let mut by_season: BTreeMap<Option<Season>, Vec<usize>> = BTreeMap::new();
    for (at, BookEvent { event, .. }) in events.iter().enumerate() {
        let named = || named_year(event).map(Season::calendar_year);
        let season = event.start().map(|day| Season::of(day, first_month)).or_else(named);
        by_season.entry(season).or_default().push(at);
    }
    let mut seasons = Vec::new();
    for (season, indexes) in by_season.into_iter().rev() {
        let mut congresses =
            congresses(&Vec::from_iter(indexes.iter().map(|&at| &events[at].event)));
        congresses.iter_mut().flatten().for_each(|at| *at = indexes[*at]);
        congresses.reverse();
        for (congress, sections) in congresses.iter_mut().enumerate() {
            sections.compact_sort_by_cached_key(|&at| {
                let event = &events[at].event;
                // Divisions are numbered from the top, whoever plays in them.
                let division = event.team_play().and(event.details().section.as_ref());
                let is_numbered =
                    |name: &&String| name.split_whitespace().any(|word| word.parse::<u8>().is_ok());
                (
                    event.section_rank(),
                    division.filter(is_numbered).map(|name| (name.len(), name)),
                    std::cmp::Reverse(top_rating(event)),
                )
            });
            for &at in &*sections {
                (entries[at].season, entries[at].congress) = (seasons.len(), congress);
                entries[at].prizes = prizes(events, at, sections).unwrap_or_else(|cause| {
                    notes.push(format!("{} has no prizes page: {cause}", events[at].title()));
                    None
                });
            }
        }
        let name = season.map_or("Undated".to_owned(), |season| season.to_string());
        let path = format!("seasons/{}", season_file(&name));
        seasons.push(SeasonEvents { name, path, congresses });
    }
    // The oldest first, so that a later congress never takes an address from an earlier one.
    let mut taken = BTreeSet::new();
    let congresses = seasons.iter().flat_map(|season| &season.congresses).rev();
    for sections in congresses.filter(|sections| sections.len() > 1) {
        let path = congress_path(sections.iter().map(|&at| &events[at].event), &mut taken);
        sections.iter().for_each(|&at| entries[at].congress_path = Some(path.clone()));
    }
    (entries, seasons)
}

/// Those of one of these sections. There are none before any result, or in a team event.
fn prizes(events: &[BookEvent], at: usize, sections: &[usize]) -> Result<Option<Report>, String> {
    let event = &events[at].event;
    let is_due = |_: &&str| {
        event.team_play().is_none() && event.games().iter().any(|game| game.result.is_decided())
    };
    let Some(text) = event.rules().prizes.as_deref().filter(is_due) else { return Ok(None) };
    let list = text.parse::<PrizeList>().map_err(|error| error.to_string())?;
    let sections = Vec::from_iter(sections.iter().map(|&at| &events[at].event));
    let standings = Standings::of(event);
    let mut report = section_prizes(&standings, &list, &sections).map_err(|it| it.to_string())?;
    // Whose age or sex is still to be entered is the organiser's business.
    let categories = list.classes().iter().filter_map(|class| class.category.as_ref());
    let private = Vec::from_iter(categories.filter_map(|category| standings.note_on(category)));
    report.blocks.retain(|block| !matches!(block, Block::Note(note) if private.contains(note)));
    Ok(Some(report))
}

fn congress_path<'e>(
    mut sections: impl Iterator<Item = &'e Event> + Clone,
    taken: &mut BTreeSet<String>,
) -> String {
    const LONGEST: usize = 80;
    let first = sections.clone().filter_map(Event::start).min();
    let day = first.map_or("undated".to_owned(), |day| day.to_string());
    let name = sections.next().map_or("", |event| &event.details().name);
    let stem = String::from_iter(ascii_slug(&format!("{day} {name}")).chars().take(LONGEST));
    let mut stems = [stem.clone()].into_iter().chain((2..).map(|no| format!("{stem}--{no}")));
    format!("congresses/{}.html", stems.find(|it| taken.insert(it.clone())).unwrap_or_default())
}

fn named_year(event: &Event) -> Option<i16> {
    parts(&event.details().name).1?[..4].parse().ok()
}

fn top_rating(event: &Event) -> Option<u16> {
    event.players().iter().filter_map(|player| player.rating).map(|rating| rating.0).max()
}

impl CalendarEntry {
    pub fn set_day(&mut self, event: &Event, today: Date) {
        // A season that is named by its first year runs into the next.
        let is_old =
            event.span().is_none() && named_year(event).is_some_and(|it| it + 1 < today.year());
        self.stage = (!self.is_over && !is_old).then(|| Stage::in_progress(event, today)).flatten();
    }

    fn new(filed: &BookEvent, is_in_latest_season: bool) -> Self {
        let (event, standings) = (&filed.event, Standings::of(&filed.event));
        if let Some(table) = TeamTable::of(event) {
            return Self::of_teams(&table, &standings, is_in_latest_season);
        }
        let has_begun = event.games().iter().any(|game| game.result.is_decided());
        let podium = standings.places().iter().take_while(|place| {
            has_begun && place.rank <= PODIUM && !standings.is_left_out(place.player)
        });
        let may_go_on = is_in_latest_season && has_begun && standings.is_open_ended();
        Self {
            season: 0,
            congress: 0,
            congress_path: None,
            stage: None,
            podium: podium
                .map(|&place| Leader {
                    place,
                    name: event.label_at(place.player).to_owned(),
                    score: standings.kind().goes_by_score().then(|| standings.total(place.player)),
                })
                .collect(),
            is_over: has_begun && !may_go_on && standings.is_over(),
            may_go_on,
            kind: standings.kind(),
            showings: EventOutcome::all(&standings),
            prizes: None,
            team_pages: None,
        }
    }

    fn of_teams(table: &TeamTable<'_>, players: &Standings<'_>, is_in_latest_season: bool) -> Self {
        let (event, kind) = (table.event(), table.kind());
        let progress = Progress::of(event).filter(|_| event.matches_played() > 0);
        let is_final = progress.is_some_and(|it| it.is_final);
        // A league of an earlier season has ended, even if a match was never played.
        let has_ended = progress.is_some() && !is_in_latest_season && kind != Kind::Knockout;
        let is_shown = progress.is_some() && (is_final || kind.goes_by_score());
        let podium = table.places().iter().take_while(|place| is_shown && place.rank <= PODIUM);
        let leader = |&place: &Place| Leader {
            place,
            name: table.play().teams[place.player].name.clone(),
            score: kind.goes_by_score().then(|| table.score(place.player, table.primary()).into()),
        };
        let is_over = is_final || has_ended;
        Self {
            season: 0,
            congress: 0,
            congress_path: None,
            stage: None,
            podium: podium.map(leader).collect(),
            is_over,
            may_go_on: !is_over && is_shown && progress.is_some_and(|it| it.matches_left == 0),
            kind,
            showings: EventOutcome::all(players),
            prizes: None,
            team_pages: Some(TeamPages::new(table)),
        }
    }
}

/// A title without its year or `41st`, which is the competition's name; and that year.
pub(crate) fn parts(title: &str) -> (String, Option<String>) {
    let (mut name, mut year) = (String::new(), None);
    for word in title.split_whitespace() {
        let bare = word.trim_matches(['(', ')', ',', ':']);
        let rest = bare.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let digits = &bare[..bare.len() - rest.len()];
        // A section's limit, as in "Under 2000", looks like a year.
        let is_limit = ["under", "over", "u"]
            .iter()
            .any(|word| name.to_lowercase().split(' ').next_back() == Some(word));
        let is_year = digits.len() == 4
            && ("1850"..="2099").contains(&digits)
            && rest.chars().all(|letter| letter.is_ascii_digit() || "/-–".contains(letter))
            && !is_limit
            && year.is_none();
        if is_year || (!digits.is_empty() && matches!(rest, "st" | "nd" | "rd" | "th")) {
            year = year.or(is_year.then(|| bare.to_owned()));
            name.extend(word.strip_suffix(':').filter(|_| !name.is_empty()).map(|_| ':'));
        } else {
            name.extend([if name.is_empty() { "" } else { " " }, word]);
        }
    }
    let name = name.trim_matches([',', ':', '-', '–', ' ']);
    (if name.is_empty() { title } else { name }.to_owned(), year)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_competition_is_its_title_without_the_year() {
        let read = |title| {
            let (name, year) = parts(title);
            format!("{name}|{}", year.unwrap_or_default())
        };
        assert_eq!(
            read("41st Wessex Congress 2025: Under 2000"),
            "Wessex Congress: Under 2000|2025"
        );
        assert_eq!(read("Blitz, 1996/97"), "Blitz|1996/97");
        assert_eq!(read("Under 1900"), "Under 1900|");
        assert_eq!(read("1996"), "1996|1996");
    }
}
