//! A game list, as CSV or in a workbook.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, XlsxError};
use wallchart_core::event::{Event, Issuer};

use super::write_matches;
use crate::write::{WriteError, failed};
use crate::{
    assemble::from_games::{self, GameRow, ResultRemarks, RowKind, RowPlayer, RowSeat},
    table::looks_like_a_formula,
};

const HEADINGS: [&str; 27] = [
    "event",
    "section",
    "place",
    "date",
    "round",
    "home_team",
    "away_team",
    "board",
    "white",
    "black",
    "result",
    "remarks",
    "scoring",
    "white_no",
    "white_rating",
    "white_title",
    "white_id",
    "white_federation",
    "white_club",
    "white_team",
    "black_no",
    "black_rating",
    "black_title",
    "black_id",
    "black_federation",
    "black_club",
    "black_team",
];

/// The headings and rows, without the columns that would be empty.
fn rows(events: &[Event]) -> Vec<Vec<String>> {
    let heading = |side, issuer: Issuer| {
        format!("{side} {}", issuer.id_name()).to_lowercase().replace(' ', "_")
    };
    let of_ids = ["white", "black"].map(|side| Issuer::ALL.map(|issuer| heading(side, issuer)));
    let mut rows = vec![[&HEADINGS.map(str::to_owned)[..], &of_ids.concat()].concat()];
    for event in events {
        from_games::records_of(event, &mut |record| rows.push(row(record)));
        for cells in write_matches::rows(event) {
            let cell =
                |heading: &String| text(cells.iter().find(|it| it.0 == heading).map(|it| &it.1));
            rows.push(rows[0].iter().map(cell).collect());
        }
    }
    let is_used = |at: usize| rows[1..].iter().any(|row| !row[at].is_empty());
    let kept: Vec<bool> = (0..rows[0].len()).map(is_used).collect();
    for row in &mut rows {
        let mut kept = kept.iter();
        row.retain(|_| kept.next() == Some(&true));
    }
    rows
}

pub(super) fn text(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn row(record: &GameRow) -> Vec<String> {
    let nobody = RowPlayer::named("BYE");
    let opponent = match &record.what {
        RowKind::Game { opponent, .. } => opponent,
        RowKind::Bye(_) | RowKind::Entry => &nobody,
    };
    let [home, away] = record.seat.and_then(RowSeat::by_side).unwrap_or_default();
    let mut row = vec![
        record.event.to_owned(),
        record.section.to_owned(),
        record.venue.to_owned(),
        text(record.date),
        text(record.round),
        home.to_owned(),
        away.to_owned(),
        text(record.board),
        record.player.name.to_owned(),
        opponent.name.to_owned(),
        from_games::result_text(&record.what).to_owned(),
        ResultRemarks::text_of(&record.what),
        text(record.scoring.map(from_games::scoring_text)),
    ];
    for one in [&record.player, opponent] {
        row.extend([text(one.no), text(one.rating), text(one.title)]);
        row.extend([one.id, one.federation, one.club, one.team].map(text));
    }
    for one in [&record.player, opponent] {
        row.extend(Issuer::ALL.map(|issuer| text(one.issued(issuer))));
    }
    row
}

/// With a byte-order mark, without which Excel misreads accents.
pub(crate) fn csv(events: &[Event]) -> Result<Vec<u8>, WriteError> {
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    for row in rows(events) {
        let guard =
            |text: String| if looks_like_a_formula(&text) { format!("'{text}") } else { text };
        writer.write_record(row.into_iter().map(guard)).map_err(failed)?;
    }
    writer.into_inner().map_err(failed)
}

pub(crate) fn xlsx(events: &[Event]) -> Result<Vec<u8>, WriteError> {
    workbook(&rows(events)).map_err(failed)
}

fn workbook(rows: &[Vec<String>]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // A fixed date, so that the same events give the same bytes.
    let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&created));
    let sheet = workbook.add_worksheet().set_name("Games")?;
    let (bold, as_text) = (Format::new().set_bold(), Format::new().set_num_format("@"));
    for (column, heading) in (0..).zip(&rows[0]) {
        sheet.write_string_with_format(0, column, heading, &bold)?;
        let holds_numbers =
            ["round", "board", "_no", "_rating"].iter().any(|end| heading.ends_with(end));
        for (line, row) in (1..).zip(&rows[1..]) {
            let text = &row[usize::from(column)];
            match text.parse::<u32>() {
                Ok(number) if holds_numbers => sheet.write_number(line, column, number)?,
                // Text is safe in a workbook, but the reader would take these for guards.
                _ if looks_like_a_formula(text)
                    && (text.starts_with('\'') || text.starts_with("=\"")) =>
                {
                    sheet.write_string_with_format(line, column, format!("'{text}"), &as_text)?
                }
                _ => sheet.write_string_with_format(line, column, text, &as_text)?,
            };
        }
    }
    sheet.set_freeze_panes(1, 0)?.autofit();
    workbook.save_to_buffer()
}
