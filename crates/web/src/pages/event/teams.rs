//! The views of a team event, and the panels of its teams and matches.

use std::rc::Rc;

use futures::FutureExt;
use wallchart_core::{
    event::{Event, Kind, Round},
    standings::Standings,
    teams::{
        Chances, PrizeRules, Progress, TableOptions, TeamTable, TeamTiebreakOrder, after_round,
    },
};
use wallchart_report::{CrosstableLayout, Link, player_card, teams as report};
use yew::prelude::*;

use super::{
    EventViewProps, edit,
    view::{layout, use_report},
};
use crate::{
    components::{
        controls::{Select, TextInput, choices, switch},
        states,
    },
    hooks::use_task,
    lazy_pages::PanelFuture,
    route::Route,
    storage::StoredEvent,
    workers::compute::{self, ReportRequest},
};

const TIEBREAKS: &str = "tiebreaks";
const AFTER: &str = "after";
const ORDER: &str = "order";
const COLUMNS: &str = "columns";
const VIEW: &str = "view";
const BY: &str = "by";
const BOARDS: &str = "boards";

pub fn view(name: &str, props: EventViewProps) -> Html {
    match name {
        "standings" => html! { <TableView ..props /> },
        "crosstable" => html! { <GridView ..props /> },
        "rounds" => html! { <MatchesView ..props /> },
        "prizes" => html! { <ScorersView ..props /> },
        _ => html! { <ChancesView ..props /> },
    }
}

/// The event at the stage that the address asks for.
fn staged(EventViewProps { record, route }: &EventViewProps) -> Result<Event, String> {
    match route.round(AFTER)? {
        Some(round) => after_round(&record.event, round).map_err(|error| error.to_string()),
        None => Ok(record.event.clone()),
    }
}

/// Something made from the table, as the address asks for it.
fn with_table<T>(
    props: &EventViewProps,
    make: impl FnOnce(&TeamTable<'_>) -> T,
) -> Result<T, String> {
    let options = TableOptions { tiebreaks: props.route.parsed(TIEBREAKS)?, edition: None };
    Ok(make(&TeamTable::new(&staged(props)?, &options).ok_or("This event has no teams.")?))
}

fn stage_control(EventViewProps { record, route }: &EventViewProps) -> Option<Html> {
    record.event.team_play()?.rounds()?;
    let begun = Some(Progress::of(&record.event)?.round).filter(|&last| last > 1)?;
    let mut stages = choices(&[("", "Latest")]);
    stages.extend(Round::up_to(begun - 1).rev().map(|it| (it.to_string(), it.to_string())));
    Some(
        html! { <Select label="After round" choices={stages} value={route.text(AFTER)} onchange={route.setter(AFTER)} /> },
    )
}

#[component]
fn TableView(props: &EventViewProps) -> Html {
    let built = use_report(props, |props| with_table(props, report::table));
    let EventViewProps { record, route } = props;
    let mut lists = choices(&[("", "The event’s own")]);
    lists.extend(TeamTiebreakOrder::NAMED.map(|(key, name, _)| (key.to_owned(), name.to_owned())));
    let tried = route.text(TIEBREAKS);
    if lists.iter().all(|(key, _)| *key != tried) {
        lists.push((tried.clone(), "As typed".to_owned()));
    }
    let controls = html! {
        <>
            {stage_control(props)}
            <Select label="Tie-breaks" choices={lists} value={tried.clone()} onchange={route.setter(TIEBREAKS)} />
            if !tried.is_empty() {
                <TextInput label="Name of a set, or tie-break codes" value={tried} onchange={route.setter(TIEBREAKS)} />
                <p class="hint">
                    {"This is only a trial. The event’s own tie-breaks are in its "}
                    <a href={Route::view(&record.id, edit::SETTINGS).to_string()}>{"settings"}</a>{"."}
                </p>
            }
        </>
    };
    layout(props, controls, Some(&built))
}

#[component]
fn GridView(props: &EventViewProps) -> Html {
    let built = use_report(props, |props| {
        let shape = CrosstableLayout {
            by_number: props.route.option(ORDER) == Some("number"),
            by_round: props.route.option(COLUMNS) == Some("rounds"),
        };
        with_table(props, |table| report::grid(table, shape))
    });
    let EventViewProps { record, route } = props;
    let has_both = record
        .event
        .team_play()
        .is_some_and(|it| it.kind() == Kind::RoundRobin && it.rounds().is_some());
    let controls = html! {
        <>
            {switch("Order by", route, ORDER, &[("", "Place"), ("number", "Number")])}
            if has_both { {switch("Columns", route, COLUMNS, &[("", "Opponents"), ("rounds", "Rounds")])} }
            {stage_control(props)}
        </>
    };
    layout(props, controls, Some(&built))
}

#[component]
fn MatchesView(props: &EventViewProps) -> Html {
    let built = use_report(props, |EventViewProps { record, route }| {
        let table = TeamTable::of(&record.event).ok_or("This event has no teams.")?;
        Ok(if route.option(VIEW) == Some("cards") {
            report::cards(&table, None)
        } else {
            report::fixtures(&table)
        })
    });
    let EventViewProps { record, route } = props;
    let is_checked = route.option(VIEW) == Some("check");
    let check = use_task(is_checked.then(|| record.clone()), async |record| {
        Some(compute::report(ReportRequest::TeamCheck(record?.event.clone())).await.map(Rc::new))
    });
    let mut views = vec![("", "Fixtures and results"), ("cards", "Match cards")];
    let is_swiss = record.event.team_play().is_some_and(|play| play.kind() == Kind::Swiss);
    views.extend(is_swiss.then_some(("check", "Check the pairings")));
    let shown = if is_checked { check.as_deref().and_then(Option::as_ref) } else { Some(&*built) };
    layout(props, switch("Show", route, VIEW, &views), shown)
}

#[component]
fn ScorersView(props: &EventViewProps) -> Html {
    let built = use_report(props, |props| {
        let rules = PrizeRules {
            by_performance: props.route.option(BY) == Some("performance"),
            registered_boards: props.route.option(BOARDS) == Some("squad"),
        };
        with_table(props, |table| report::scorers(table, rules))
    });
    let route = &props.route;
    let controls = html! {
        <>
            {switch("Prizes go by", route, BY, &[("", "Percentage"), ("performance", "Performance")])}
            {switch("Board for each player", route, BOARDS, &[("", "Most often played"), ("squad", "As registered")])}
            {stage_control(props)}
        </>
    };
    layout(props, controls, Some(&built))
}

#[component]
fn ChancesView(props: &EventViewProps) -> Html {
    let obstacle = TeamTable::of(&props.record.event).as_ref().and_then(Chances::obstacle);
    let built = use_task(obstacle.is_none().then(|| props.record.clone()), async |record| {
        Some(compute::report(ReportRequest::Chances(record?.event.clone())).await.map(Rc::new))
    });
    match obstacle {
        Some(cause) => states::empty("No forecast can be made", cause, Html::default()),
        None => layout(props, Html::default(), built.as_deref().and_then(Option::as_ref)),
    }
}

/// The report behind a link; `None` if there is no such team, match or player.
pub fn explain<'a>(
    view: &'a EventViewProps,
    kept: &[Rc<StoredEvent>],
    link: Link,
) -> PanelFuture<'a> {
    let event = &view.record.event;

    let index = |no| event.team_play()?.index_of(no);
    let report = match link {
        Link::TeamPairing(round, team) => {
            let request = ReportRequest::TeamReasons(event.clone(), round, team);
            return compute::report(request).map(|report| report.map(Some)).boxed_local();
        }
        Link::Player(no) => Ok(event.index_of(no).map(|at| player_card(&Standings::of(event), at))),
        Link::Match(no) => {
            Ok(TeamTable::of(event).and_then(|table| report::match_card(&table, no)))
        }
        Link::Team(no) => with_table(view, |table| {
            let (mut page, name) = (report::team_page(table, index(no)?), table.play().name(no));
            let seasons =
                kept.iter().filter_map(|it| report::TeamSeason::of(&it.id, &it.event, name));
            page.blocks.extend(report::team_seasons(seasons.collect()));
            Some(page)
        }),
        Link::TeamPlace(no) => {
            with_table(view, |table| Some(report::place_working(table, index(no)?)))
        }
        Link::Row(_)
        | Link::Round(_)
        | Link::Place(_)
        | Link::Tiebreak(..)
        | Link::Rating(_)
        | Link::Board(..)
        | Link::Draw(_)
        | Link::Norm(..)
        | Link::Person(_)
        | Link::Statement(..)
        | Link::List(_)
        | Link::Filed(_) => Ok(None),
    };
    std::future::ready(report).boxed_local()
}
