use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use wallchart_core::{
    book::{Frozen, ListLine, Lists, RatingList, RatingStatus},
    event::Date,
    standings::Category,
};

use super::{list_name, name_cell, push_rules, titled};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table, Tone,
    heading::{dates, day},
    players::labelled,
    rating::{figure, note_few_games, performance_cell, signed, whole},
    words::counted,
};

/// How many of each age, sex and club are shown.
const TOP: usize = 5;
const GROUPS: [(&str, &str); 9] = [
    ("women", "Women"),
    ("U18", "Under 18"),
    ("U16", "Under 16"),
    ("U14", "Under 14"),
    ("U12", "Under 12"),
    ("U10", "Under 10"),
    ("U8", "Under 8"),
    ("S50", "50 or over"),
    ("S65", "65 or over"),
];

/// Which part of a list to show.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Only those in this category.
    pub only: Option<Category>,
    /// The figures as they now stand, where a frozen list would show those that were published.
    pub revised: bool,
}

/// A list. One that was frozen is shown as it was published, with any revised figures beside.
pub fn list(lists: &Lists, list: &RatingList, selection: &Selection) -> Report {
    let frozen = list.frozen.filter(|_| !selection.revised);
    let stage = match (frozen, list.frozen) {
        (Some(frozen), _) => format!("As published on {}", day(frozen.on)),
        (_, Some(_)) => "Revised".to_owned(),
        _ => "Not yet frozen".to_owned(),
    };
    let only = selection.only.as_ref();
    let mut report =
        titled(lists, [list_name(lists, list), stage].into_iter().chain(only.map(Category::name)));
    let is_wanted =
        |line: &ListLine| only.is_none_or(|category| lists.is_in(category, line, list.day));
    let table = match frozen {
        Some(frozen) => as_published(lists, list, frozen, &is_wanted, only.is_none(), &mut report),
        None => as_it_stands(lists, list, &is_wanted, &mut report),
    };
    report.json_has_tables = true;
    report.json = Some(json!({
        "title": report.title,
        "list": list.day,
        "frozen": frozen.map(|frozen| frozen.on),
        "rules": frozen.map_or(&list.rules, |frozen| &frozen.rules),
        "ratings": [],
    }));
    if table.rows.is_empty() {
        report.csv = Some(table);
    } else {
        // Only the lead goes before it.
        report.blocks.insert(1, table.into());
    }
    push_rules(&mut report, frozen.map_or(&list.rules, |frozen| &frozen.rules), &list.notes);
    report
}

fn as_it_stands(
    lists: &Lists,
    list: &RatingList,
    is_wanted: &dyn Fn(&ListLine) -> bool,
    report: &mut Report,
) -> Table {
    let noun = list.scheme.noun();
    let mut columns = first_columns(noun);
    columns.extend([
        Column::new("score", "Score", Role::Number).meaning("Score in those games").minor(),
        Column::new("performance", "Perf.", Role::Number)
            .meaning("Performance, against rated opponents only")
            .minor(),
    ]);
    let extras = list.scheme.extras().iter();
    columns.extend(extras.map(|extra| {
        Column::new(extra.key, extra.label, Role::Number).meaning(extra.meaning).minor()
    }));
    columns.push(Column::new("title", "Title", Role::Text).minor());
    columns.push(Column::new("remark", "Remark", Role::Text).minor());

    let mut table = Table::new("ratings", "", columns);
    let (mut places, mut statuses) = (Places::default(), Vec::new());
    for line in list.lines.iter().filter(|line| is_wanted(line)) {
        let (change, person) = (&line.change, &lists.people().all()[line.person]);
        let entry = ListEntry {
            name: name_cell(lists, line.person),
            key: Some(&person.key),
            id: change.id.as_deref(),
            club: person.club.as_deref(),
            ratings: [change.old, change.new],
            games: change.games,
            status: line.status,
            category: change.category,
        };
        let mut cells = entry.cells(list.day, &mut places);
        cells.extend([
            (change.games > 0).then_some(change.score).into(),
            performance_cell(change.performance, change.performance_games),
        ]);
        cells.extend(change.extras.iter().copied().map(figure));
        cells.extend([change.title.into(), Cell::from(change.remark).toned(Tone::Muted)]);
        statuses.extend(change.new.map(|_| line.status));
        table.push(cells);
    }
    table.footnotes.extend(key_to(&statuses));
    note_few_games(&mut table);

    let rated = format!(
        "{} {} a {noun}",
        counted(statuses.len(), "player"),
        if statuses.len() == 1 { "has" } else { "have" }
    );
    let games = match dates(list.first_day, list.first_day.map(|_| list.day)) {
        Some(period) => format!("The period {period} had {}.", counted(list.games, "game")),
        None if table.rows.is_empty() => {
            report.push(Block::Lead("Nobody is on this list yet.".to_owned()));
            return table;
        }
        None => "No games were rated for this date, so the ratings are unchanged.".to_owned(),
    };
    report.blocks.extend([Block::Lead(format!("{rated}.")), Block::Text(games)]);
    table
}

fn as_published(
    lists: &Lists,
    list: &RatingList,
    frozen: &Frozen,
    is_wanted: &dyn Fn(&ListLine) -> bool,
    everybody: bool,
    report: &mut Report,
) -> Table {
    let mut columns = first_columns(list.scheme.noun());
    let revised = Column::new("revised", "Revised", Role::Number);
    columns.push(revised.meaning("The figure after later corrections, where it differs"));
    let mut table = Table::new("ratings", "", columns);
    let (mut places, mut statuses, mut differing) = (Places::default(), Vec::new(), 0);
    let people = lists.people_on(frozen);
    for (line, &person) in frozen.lines.iter().zip(&people) {
        let now = person.and_then(|person| lists.listing(list.pool, person, list.day));
        // A section's limit goes by the published figure.
        let published = now.clone().map(|mut listing| {
            listing.change.new = line.rating;
            listing
        });
        if !published.map_or(everybody, |listing| is_wanted(&listing)) {
            continue;
        }
        let key = person.map(|person| lists.people().all()[person].key.as_str());
        let same =
            person.map(|person| &lists.people().all()[person]).filter(|it| it.name == line.name);
        let name = labelled(&line.name, same.map_or(&line.name, |person| person.label()));
        let name = key.iter().fold(name, |cell, &key| cell.linked(Link::Person(key.to_owned())));
        let entry = ListEntry {
            name,
            key,
            id: line.id.as_deref(),
            club: line.club.as_deref(),
            ratings: [line.old, line.rating],
            games: line.games,
            status: line.status,
            category: line.category.as_deref(),
        };
        let mut cells = entry.cells(list.day, &mut places);
        let now = now.and_then(|listing| listing.change.new);
        differing += usize::from(now != line.rating);
        cells.push(match now {
            _ if now == line.rating => whole(now).shown_as(""),
            None => Cell::default().shown_as("none").toned(Tone::Marked),
            Some(_) => entry.to_statement(whole(now), list.day).toned(Tone::Marked),
        });
        statuses.extend(line.rating.map(|_| line.status));
        table.push(cells);
    }
    table.footnotes.extend(key_to(&statuses));

    let known: BTreeSet<usize> = people.into_iter().flatten().collect();
    let is_new = |line: &&ListLine| {
        line.change.new.is_some() && !known.contains(&line.person) && is_wanted(line)
    };
    let since = match (differing, list.lines.iter().filter(is_new).count()) {
        (0, 0) => "Nothing has changed since it was frozen.".to_owned(),
        (differing, 0) => {
            format!(
                "Later changes to the results or rules have revised {}.",
                counted(differing, "figure")
            )
        }
        (differing, added) => format!(
            "Later changes to the results or rules have revised {} and added {}, who can be seen \
             on the revised list.",
            counted(differing, "figure"),
            counted(added, "player")
        ),
    };
    report.push(Block::Lead(format!(
        "This list of {} is frozen.",
        counted(table.rows.len(), "player")
    )));
    report.push(Block::Text(since));
    table
}

/// The best few of each age group, of the women and of each club.
pub fn top_lists(lists: &Lists, list: &RatingList) -> Report {
    let mut report = titled(lists, [list_name(lists, list), "Top lists".to_owned()]);
    let mut lines = list.lines.clone();
    if let Some(frozen) = list.frozen {
        let published = |(line, person): (&wallchart_core::book::FrozenLine, Option<usize>)| {
            let mut listing = lists.listing(list.pool, person?, list.day)?;
            (listing.change.new, listing.status) = (line.rating, line.status);
            Some(listing)
        };
        lines = frozen.lines.iter().zip(lists.people_on(frozen)).filter_map(published).collect();
    }
    lines.retain(|line| line.change.new.is_some());
    let club = |line: &ListLine| lists.people().all()[line.person].club.as_deref();

    let mut groups: Vec<(&str, Vec<&ListLine>)> =
        vec![("Everybody", lines.iter().take(2 * TOP).collect())];
    for (text, title) in GROUPS {
        let Ok(category) = text.parse::<Category>() else { continue };
        groups.push((
            title,
            lines.iter().filter(|line| lists.is_in(&category, line, list.day)).take(TOP).collect(),
        ));
    }
    let mut clubs: BTreeMap<&str, Vec<&ListLine>> = BTreeMap::new();
    for (line, name) in lines.iter().filter_map(|line| Some((line, club(line)?))) {
        let best = clubs.entry(name).or_default();
        best.extend((best.len() < TOP).then_some(line));
    }
    for (key, caption, heading, groups) in [
        ("groups", "By age and sex", "Group", groups),
        ("clubs", "By club", "Club", Vec::from_iter(clubs)),
    ] {
        let columns = vec![
            Column::new("group", heading, Role::Text),
            Column::new("rank", "#", Role::Place).meaning("Place"),
            Column::new("name", "Name", Role::Name),
            Column::new("rating", capitalised(list.scheme.noun()), Role::Total),
        ];
        let mut table = Table::new(key, caption, columns);
        for (title, members) in groups {
            let mut places = Places::default();
            for (at, line) in members.into_iter().enumerate() {
                let group =
                    if at == 0 { Cell::from(title) } else { Cell::from(title).shown_as("") };
                let rating = marked(line.change.new, line.status);
                table.push(vec![
                    group,
                    places.next(line.change.new),
                    name_cell(lists, line.person),
                    rating,
                ]);
            }
        }
        report.push_filled([table]);
    }
    report.push(Block::Note(format!(
        "A junior's age is taken on 1 January {0}, and a senior's on 31 December {0}. Players \
         whose date of birth, sex or club is not known are left out of those groups. A p or an e \
         marks a provisional figure.",
        list.day.year()
    )));
    report.blocks.extend(list.scheme.disclaimer().map(Block::Note));
    report
}

/// What a frozen list and a current one have in common.
struct ListEntry<'a> {
    name: Cell,
    key: Option<&'a str>,
    id: Option<&'a str>,
    club: Option<&'a str>,
    /// The old and the new.
    ratings: [Option<i32>; 2],
    games: usize,
    status: RatingStatus,
    category: Option<&'a str>,
}

fn first_columns(noun: &str) -> Vec<Column> {
    vec![
        Column::new("rank", "#", Role::Place).meaning("Place"),
        Column::new("name", "Name", Role::Name),
        Column::new("id", "ID", Role::Text).minor(),
        Column::new("club", "Club", Role::Text).minor(),
        Column::new("rating", capitalised(noun), Role::Total),
        Column::for_data("status"),
        Column::new("category", "Category", Role::Text).minor(),
        Column::new("old", "Old", Role::Number)
            .meaning(format!("The {noun} before this period"))
            .minor(),
        Column::new("change", "Change", Role::Number),
        Column::new("counted", "Games", Role::Number)
            .meaning("The games that count in this period")
            .minor(),
    ]
}

impl ListEntry<'_> {
    fn cells(&self, day: Date, places: &mut Places) -> Vec<Cell> {
        let [old, new] = self.ratings;
        let gain = new.zip(old).map(|(new, old)| new - old);
        let if_played =
            |cell: Cell| if self.games > 0 || old != new { cell } else { cell.shown_as("") };
        let status = match self.status {
            RatingStatus::Established => "established",
            RatingStatus::Estimated => "estimated",
            RatingStatus::Provisional => "provisional",
        };
        vec![
            places.next(new),
            self.name.clone(),
            self.id.into(),
            self.club.into(),
            self.to_statement(marked(new, self.status), day),
            new.map(|_| status).into(),
            self.category.into(),
            if_played(whole(old)),
            if_played(self.to_statement(signed(whole(gain)), day)),
            if_played(self.to_statement(Cell::integer(self.games), day)),
        ]
    }

    fn to_statement(&self, cell: Cell, day: Date) -> Cell {
        self.key.iter().fold(cell, |cell, &key| cell.linked(Link::Statement(key.to_owned(), day)))
    }
}

/// Numbers the lines of a list. Equal ratings share a place.
#[derive(Default)]
struct Places {
    count: usize,
    latest: Option<(i32, usize)>,
}

impl Places {
    fn next(&mut self, rating: Option<i32>) -> Cell {
        self.count += 1;
        let shared = self.latest.filter(|latest| Some(latest.0) == rating);
        self.latest = shared.or(rating.map(|rating| (rating, self.count)));
        self.latest.map(|(_, place)| Cell::integer(place)).into()
    }
}

/// The mark goes first, so that the figures line up.
pub(super) fn marked(rating: Option<i32>, status: RatingStatus) -> Cell {
    match (rating, status) {
        (None, _) | (_, RatingStatus::Established) => whole(rating),
        (Some(figure), RatingStatus::Estimated) => whole(rating).shown_as(format!("e {figure}")),
        (Some(figure), _) => whole(rating).shown_as(format!("p {figure}")),
    }
}

pub(super) fn key_to(statuses: &[RatingStatus]) -> Option<String> {
    let marks = [
        (RatingStatus::Provisional, "p: provisional, because it is based on few games."),
        (RatingStatus::Estimated, "e: provisional, and started from an estimate."),
    ];
    let used: Vec<&str> =
        marks.into_iter().filter(|mark| statuses.contains(&mark.0)).map(|mark| mark.1).collect();
    (!used.is_empty()).then(|| used.join(" "))
}

pub(super) fn capitalised(noun: &str) -> &'static str {
    if noun == "grade" { "Grade" } else { "Rating" }
}
