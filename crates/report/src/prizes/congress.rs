//! Every section's winners, for the prize-giving.

use wallchart_core::{
    SpecError,
    event::Event,
    prizes::{Money, PrizeList},
    standings::Standings,
};

use super::PrizeReport;
use crate::{
    Block, Cell, Column, Report, Table,
    heading::{dates, is_final},
    render::json,
};

/// The winners of each section that has a list, and then the prizes for teams of the whole congress.
/// Such a prize is paid once, however many of the lists have it.
///
/// # Errors
/// With the section's name, if its list cannot be applied: see [`PrizeList::settle_among`].
pub fn congress_prizes(sections: &[(Standings<'_>, Option<PrizeList>)]) -> Result<Report, String> {
    let events = Vec::from_iter(sections.iter().map(|(standings, _)| standings.event()));
    let mut lists: Vec<(&Standings<'_>, PrizeList)> = Vec::new();
    for (standings, list) in sections.iter().filter_map(|it| Some((&it.0, it.1.clone()?))) {
        let own = lists.iter().try_fold(list, |list, earlier| list.without_those_of(&earlier.1));
        lists.push((standings, own.map_err(|cause| cause.to_string())?));
    }
    let page = |(standings, list): &'_ (&'_ Standings<'_>, PrizeList)| {
        let named = |cause: SpecError| format!("{}: {cause}", section_name(standings.event()));
        list.settle_among(standings, &events).map_err(named)
    };
    let settlements: Vec<_> = lists.iter().map(page).collect::<Result<_, _>>()?;
    let pages = lists.iter().zip(settlements);
    let pages = Vec::from_iter(pages.map(|((standings, list), settlement)| PrizeReport {
        standings,
        list,
        settlement,
    }));

    let mut report = heading(&events);
    report.blocks.extend(lead(&pages, sections).map(Block::Lead));
    let unlisted = sections.iter().filter(|section| section.1.is_none());
    let unlisted = Vec::from_iter(
        unlisted.map(|it| format!("{} has no prize list.", section_name(it.0.event()))),
    );
    report.blocks.extend(unlisted.iter().cloned().map(Block::Note));
    let (mut for_all, mut data, mut csv) = (Vec::new(), Vec::new(), None::<Table>);
    for page in &pages {
        let (name, after) = (section_name(page.standings.event()), page.standings.options().after);
        report.push(Block::Heading(name.clone()));
        let stage = Report::about_standings(page.standings, "").subtitle.into_iter().next();
        report.blocks.extend(
            stage
                .filter(|_| !is_final(page.standings.event(), after))
                .map(|it| Block::Text(it + ".")),
        );
        report.blocks.extend(page.cautions().into_iter().map(Block::Note));
        let is_for_all = page.settlement.teams.iter().filter(|it| !it.teams.is_empty());
        let is_for_all = is_for_all.map(|it| page.list.classes()[it.class].is_for_congress());
        let (theirs, own): (Vec<_>, Vec<_>) =
            page.team_tables().into_iter().zip(is_for_all).partition(|it| it.1);
        for_all.extend(theirs.into_iter().map(|it| it.0));
        let tables =
            [page.awards(), page.trophies()].into_iter().chain(own.into_iter().map(|it| it.0));
        report
            .blocks
            .extend(tables.filter(|table| !table.rows.is_empty()).map(|it| unlinked(it).into()));

        let mut fields = page.json();
        fields.insert("section".to_owned(), name.as_str().into());
        data.push(serde_json::Value::from(fields));
        let mut money = page.all_money();
        money.columns.push(Column::for_data("section"));
        money.rows.iter_mut().for_each(|row| row.cells.push(Cell::from(name.as_str())));
        match &mut csv {
            Some(all) => all.rows.append(&mut money.rows),
            None => csv = Some(money),
        }
    }
    report
        .blocks
        .extend((!for_all.is_empty()).then(|| Block::Heading("The whole congress".to_owned())));
    report.blocks.extend(for_all.into_iter().map(Block::from));
    let left = pages
        .first()
        .map(|first| json::value(&first.money(pages.iter().map(PrizeReport::left).sum()).value));
    report.json = Some(
        serde_json::json!({ "title": report.title, "sections": data, "unawarded": left, "notes": unlisted }),
    );
    report.csv = csv;
    Ok(report)
}

fn section_name(event: &Event) -> String {
    event.details().section.clone().unwrap_or_else(|| event.title())
}

fn heading(events: &[&Event]) -> Report {
    let details = || events.iter().map(|event| event.details());
    let name = details().next().map(|it| it.name.as_str()).filter(|name| !name.is_empty());
    let days = dates(
        details().filter_map(|it| it.first_day).min(),
        details().filter_map(|it| it.last_day).max(),
    );
    let facts = [Some("Prizes".to_owned()), details().find_map(|it| it.venue.clone()), days];
    Report {
        subtitle: facts.into_iter().flatten().collect(),
        ..Report::new(name.unwrap_or("Untitled event"))
    }
}

/// There is no total if the lists differ in currency.
fn lead(
    pages: &[PrizeReport<'_>],
    sections: &[(Standings<'_>, Option<PrizeList>)],
) -> Option<String> {
    let with_money = || pages.iter().map(|page| page.list).filter(|list| list.fund() > Money::ZERO);
    let first = with_money().next()?;
    let fund: Money = with_money().map(PrizeList::fund).sum();
    let paid = first.write(fund - pages.iter().map(PrizeReport::left).sum());
    let is_over = sections.iter().all(|(it, _)| is_final(it.event(), it.options().after));
    let when = if is_over { "" } else { "As things stand, " };
    let is_one_currency = with_money().all(|list| list.write(fund) == first.write(fund));
    is_one_currency
        .then(|| format!("{when}{paid} is paid in all, from a fund of {}.", first.write(fund)))
}

/// A link to a player would be taken for one of the section that is open.
fn unlinked(mut table: Table) -> Table {
    table.rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| cell.link = None);
    table
}
