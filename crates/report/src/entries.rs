use wallchart_core::{
    event::{ByeKind, EntryKind, Event, Issuer, Kind, Player, RatingKind},
    people::{Listed, Lookup, forename_first, surname_first},
    running::entries::{EntrySheet, Refreshed, Standing, is_over_limit, standings_of},
    words::counted,
};

use crate::{
    Block, Cell, Column, Report, Role, Table, Tone,
    players::{name_cell, rating_column},
};

/// The players by starting number, with the byes that they asked for and any withdrawal.
pub fn entry_list(event: &Event) -> Report {
    let columns = vec![
        Column::new("no", "No.", Role::Place).meaning("Starting number"),
        Column::new("name", "Name", Role::Name),
        Column { minor: false, ..rating_column(event) },
        Column::new("over_limit", "Limit", Role::Text),
        Column::new("club", "Club", Role::Text).minor(),
        Column::new("federation", "Fed.", Role::Text).meaning("Federation").minor(),
        Column::new("id", "ID", Role::Text).minor(),
        Column::new("tags", "Tags", Role::Text).minor(),
        Column::new("fixed_board", "Fixed board", Role::Number).minor(),
        Column::new("arrived", "Arrived", Role::Text).minor(),
        match event.team_play() {
            Some(_) => Column::new("squad", "Squad", Role::Text),
            None => Column::new("away", "Away", Role::Text),
        },
    ];
    let mut table = Table::new("entries", "", columns);
    for (player, card) in event.players().iter().zip(event.cards()) {
        let left = event.withdrawn_from(player.no);
        let mut away: Vec<String> = Vec::new();
        for entry in card.entries().iter().filter(|entry| left.is_none() || entry.round < left) {
            // A season's absences would fill the page.
            if event.has_nights() {
                break;
            }
            let worth = match entry.kind {
                EntryKind::Bye(ByeKind::Full) => "Full",
                EntryKind::Bye(ByeKind::Half) => "Half",
                EntryKind::Bye(ByeKind::Zero) => "Zero",
                EntryKind::Played { .. }
                | EntryKind::Forfeit { .. }
                | EntryKind::Pending { .. }
                | EntryKind::Bye(ByeKind::Pairing)
                | EntryKind::Absent => continue,
            };
            away.extend(entry.round.map(|round| format!("{worth} bye in {round}")));
        }
        away.dedup();
        away.extend(left.map(|round| match event.rules().kind {
            Some(Kind::Ladder) => "Has left".to_owned(),
            Some(Kind::Swiss | Kind::RoundRobin | Kind::Knockout) | None => {
                format!("Out from round {round}")
            }
        }));
        let last = event.team_play().map_or(away, |play| {
            let teams = play.teams.iter().filter(|team| team.squad.contains(&player.no));
            teams.map(|team| team.name.clone()).collect()
        });
        table.push(vec![
            player.no.into(),
            name_cell(event, player),
            player.rating.into(),
            limit_cell(event, player),
            player.club.as_deref().into(),
            player.federation.as_deref().into(),
            player.id.as_deref().into(),
            (!player.tags.is_empty()).then(|| player.tags.join(", ")).into(),
            player.fixed_board.map(Cell::integer).into(),
            (player.arrived && event.games().is_empty())
                .then(|| Cell::from("yes").shown_as("✓"))
                .into(),
            Cell::from((!last.is_empty()).then(|| last.join("; "))).toned(Tone::Muted),
        ]);
    }
    let mut report = Report::about(event, "Entries");
    report.subtitle.extend(terms_of_entry(event));
    report.blocks.extend(over_the_limit(event).map(Block::Note));
    table.footnotes.extend(estimates(event));
    report.push(table);
    report
}

fn limit_cell(event: &Event, player: &Player) -> Cell {
    let over = Cell::from("yes").shown_as("Over").toned(Tone::Bad);
    is_over_limit(event, player).then_some(over).into()
}

/// Its limit, and the ratings that seed it.
fn terms_of_entry(event: &Event) -> impl Iterator<Item = String> {
    let rules = event.rules();
    let kinds = Vec::from_iter(rules.seeded_by.iter().map(RatingKind::to_string));
    let seeding = (!kinds.is_empty()).then(|| format!("Seeded by {}", kinds.join(", or else ")));
    rules.limit.iter().map(|limit| format!("Limit {limit}")).chain(seeding)
}

/// Their names, each with any rating.
fn named<'e>(event: &Event, players: impl Iterator<Item = &'e Player>) -> Option<String> {
    let named = players.map(|player| match player.rating {
        Some(rating) => format!("{} ({rating})", forename_first(event.label(player.no))),
        None => forename_first(event.label(player.no)),
    });
    Some(Vec::from_iter(named).join("; ")).filter(|names| !names.is_empty())
}

fn over_the_limit(event: &Event) -> Option<String> {
    let over = named(event, event.players().iter().filter(|it| is_over_limit(event, it)))?;
    let of = event.details().section.as_ref().map(|name| format!(" of the {name}"));
    Some(format!(
        "Over the limit{} ({}): {over}.",
        of.unwrap_or_default(),
        event.rules().limit.as_ref()?
    ))
}

fn estimates(event: &Event) -> Option<String> {
    let names = named(event, event.players().iter().filter(|player| player.estimated))?;
    let kind = event.rules().seeded_by.first()?;
    Some(format!("Provisional, or not from the {kind} list: {names}."))
}

/// Every section's players. The sheet and its lookups say how each was found on the lists.
pub fn congress_entries(sections: &[Event], sheet: &EntrySheet, lookups: &[Lookup]) -> Report {
    let columns = vec![
        Column::for_data("section"),
        Column::for_people("No.", Role::Place),
        Column::new("name", "Name", Role::Name),
        Column::new("rating", "Rating", Role::Number),
        Column::new("national_id", "ID", Role::Text),
        Column::new("fide_id", "FIDE ID", Role::Text),
        Column::new("byes", "Byes", Role::Text),
        Column::new("club", "Club", Role::Text).minor(),
        Column::for_data("no"),
        Column::new("matched", "Matched", Role::Text).minor(),
        Column::new("over_limit", "Limit", Role::Text),
    ];
    let standings = standings_of(sections, sheet, lookups);
    let mut report = Report::new(sections.first().map_or("", |it| &it.details().name));
    let count = sections.iter().map(|event| event.players().len()).sum::<usize>();
    report.subtitle.push(counted(count, "player"));
    let mut all = Table::new("entries", "", columns.clone());
    for (at, event) in sections.iter().enumerate() {
        let section = event.details().section.as_deref();
        let caption = Vec::from_iter(terms_of_entry(event)).join(" · ");
        let mut table = Table::new(section.unwrap_or("entries"), caption, columns.clone());
        for player in event.players() {
            let line = standings.iter().rposition(|it| *it == Standing::Entered(at, player.no));
            let matched = line.and_then(|line| match lookups.get(line)? {
                Lookup { found: Some(_), is_by_id: true, .. } => Some("by code"),
                Lookup { found: Some(_), .. } => Some("by name"),
                Lookup { doubt, .. } => doubt.as_ref().map(|_| "doubtful"),
            });
            let byes =
                event.byes().iter().filter(|it| (it.player, it.kind) == (player.no, ByeKind::Half));
            let byes = Vec::from_iter(byes.filter_map(|bye| Some(bye.round?.to_string())));
            table.push(vec![
                section.into(),
                player.no.into(),
                name_cell(event, player),
                player.rating.into(),
                national_id(player).into(),
                player.ids.get(&Issuer::Fide).map(String::as_str).into(),
                (!byes.is_empty()).then(|| byes.join(" ")).into(),
                player.club.as_deref().into(),
                player.no.into(),
                matched.into(),
                limit_cell(event, player),
            ]);
        }
        all.rows.extend(table.rows.clone());
        table.footnotes.extend(estimates(event));
        report.blocks.extend(section.map(|name| Block::Heading(name.to_owned())));
        report.push(table);
        report.blocks.extend(over_the_limit(event).map(Block::Note));
    }
    report.csv = Some(all);
    report
}

fn national_id(player: &Player) -> Option<&str> {
    let issued = player.ids.iter().find(|(issuer, _)| **issuer != Issuer::Fide).map(|it| it.1);
    let bare = player.id.as_ref().filter(|&id| Some(id) != player.ids.get(&Issuer::Fide));
    issued.or(bare).map(String::as_str)
}

/// What the organiser should know of one entry's lookup; `None` for a plain match.
pub fn lookup_in_words(entry: &Player, lookup: &Lookup, kinds: &[RatingKind]) -> Option<String> {
    let (name, who) = (&entry.name, forename_first(&entry.name));
    let candidate = |Listed { player, .. }: &Listed| {
        let ids = player.ids.iter().map(|(issuer, id)| format!("{} {id}", issuer.id_name()));
        let facts = (player.club.iter().chain(&player.federation).cloned())
            .chain(player.rating_by(kinds).map(|rating| format!("rated {rating}")))
            .chain(player.born.map(|born| format!("born in {}", born.year())))
            .chain(ids.chain(player.id.clone().filter(|_| player.ids.is_empty())));
        format!("\n  {} ({})", player.name, Vec::from_iter(facts).join(", "))
    };
    let wrong = lookup.wrong_ids.first().map(|id| format!(", and {id} belongs to somebody else"));
    match (&lookup.doubt, &lookup.found) {
        (Some(doubt), _) => {
            let candidates = String::from_iter(lookup.candidates.iter().map(candidate));
            Some(format!("It is not certain who {who} is. {doubt} It could be:{candidates}"))
        }
        (None, None) => Some(format!("{who} is not on any list{}", wrong.unwrap_or_default())),
        (None, Some(Listed { player, .. })) => {
            let plain = |name: &str| wallchart_core::people::folded(&surname_first(name));
            (plain(name) != plain(&player.name) || wrong.is_some()).then(|| {
                format!("{name} is {} on the list{}", player.name, wrong.unwrap_or_default())
            })
        }
    }
}

/// Whose rating a refresh changes, and who is then over a limit.
pub fn rating_changes(refreshed: &Refreshed) -> Report {
    let columns = vec![
        Column::new("name", "Name", Role::Name),
        Column::new("section", "Section", Role::Text),
        Column::new("old", "Was", Role::Number),
        Column::new("new", "Now", Role::Total),
        Column::new("over_limit", "Limit", Role::Text),
    ];
    let mut table = Table::new("changes", "", columns);
    for change in &refreshed.changes {
        let event = &refreshed.sections[change.section];
        table.push(vec![
            change.player.name.as_str().into(),
            event.details().section.as_deref().into(),
            change.old.into(),
            change.player.rating.into(),
            limit_cell(event, &change.player),
        ]);
    }
    let mut report = Report::new("Ratings that change");
    report.blocks.extend(refreshed.sections.iter().filter_map(over_the_limit).map(Block::Note));
    match table.rows.is_empty() {
        true => report.push(Block::Text("No rating changes.".to_owned())),
        false => report.push(table),
    }
    report
}
