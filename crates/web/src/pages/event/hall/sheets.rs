//! One section's pages for the wall.

use wallchart_core::{
    event::{Date, Event, Round},
    running::Stage,
    standings::Standings,
    teams::TeamTable,
};
use wallchart_report::{
    Block, CrosstableLayout, Report, Table, crosstable, html, round_sheet, standings, teams,
};
use yew::prelude::*;

use super::slips::slips;
use crate::pages::notice;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sheet {
    ByBoard,
    ByName,
    Slips,
    WallChart,
    Standings,
}

impl Sheet {
    pub const ALL: [Self; 5] =
        [Self::ByBoard, Self::ByName, Self::Slips, Self::WallChart, Self::Standings];

    pub fn named(key: &str) -> Self {
        Self::ALL.into_iter().find(|sheet| sheet.key() == key).unwrap_or(Self::ByBoard)
    }

    /// Its name in the address.
    pub fn key(self) -> &'static str {
        match self {
            Self::ByBoard => "",
            Self::ByName => "names",
            Self::Slips => "slips",
            Self::WallChart => "chart",
            Self::Standings => "standings",
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::ByBoard => "By board",
            Self::ByName => "By name",
            Self::Slips => "Result slips",
            Self::WallChart => "Wall charts",
            Self::Standings => "Standings",
        }
    }

    pub fn is_of_a_round(self) -> bool {
        !matches!(self, Self::WallChart | Self::Standings)
    }

    /// `None` if it is of a round that the event has not paired.
    pub fn of(self, event: &Event, round: Option<Round>, today: Date) -> Option<Html> {
        let table = TeamTable::of(event);
        if !self.is_of_a_round() {
            let layout = CrosstableLayout { by_number: true, by_round: false };
            let Report { subtitle, blocks, .. } = match (table, self == Self::WallChart) {
                (Some(table), true) => teams::grid(&table, layout),
                (Some(table), false) => teams::table(&table),
                (None, true) => crosstable(&Standings::of(event), layout),
                (None, false) => standings(&Standings::of(event)),
            };
            let stage = subtitle.get(1).map_or("", String::as_str);
            return Some(page(event, self, stage, blocks));
        }
        let round = round.or_else(|| Stage::round_to_post(event, today));
        let round = round.filter(|round| Some(round.number()) <= event.rounds_paired())?;
        let sheet = round_sheet(event, Stage::Round(round));
        let tables = match self {
            Self::Slips if table.is_none() => return Some(slips(event, round)),
            Self::Slips if !sheet.cards.is_empty() => sheet.cards,
            Self::ByName => vec![sheet.by_name],
            Self::ByBoard | Self::Slips | Self::WallChart | Self::Standings => {
                vec![sheet.by_board?]
            }
        };
        let blocks = tables.into_iter().map(|table| Block::Table(for_the_wall(table)));
        Some(page(event, self, &sheet.subject, blocks.collect()))
    }
}

/// Large type leaves no room for starting numbers and ratings.
fn for_the_wall(mut table: Table) -> Table {
    let is_score = |key: &Option<String>| key.as_ref().is_some_and(|key| key.ends_with("points"));
    let spare = table.columns.iter_mut().filter(|column| column.minor && !is_score(&column.key));
    spare.for_each(|column| column.heading = None);
    table
}

fn page(event: &Event, sheet: Sheet, stage: &str, blocks: Vec<Block>) -> Html {
    let details = event.details();
    let (heading, above) = match &details.section {
        Some(section) => (section.as_str(), details.name.as_str()),
        None => (details.name.as_str(), ""),
    };
    let markup = |text: String| Html::from_html_unchecked(text.into());
    html! {
        <section class={classes!("wall", (sheet == Sheet::WallChart).then_some("chart-of-games"))} aria-label={event.title()}>
            <header>
                <div>
                    <p>{above}</p>
                    <h2>{heading}{(!stage.is_empty()).then(|| html! { <>{" "}<span>{stage}</span></> })}</h2>
                </div>
                {details.web_address.as_deref().map(notice::code)}
            </header>
            <div class="report">{for blocks.iter().enumerate().map(|(at, block)| markup(html::block(block, at)))}</div>
        </section>
    }
}
