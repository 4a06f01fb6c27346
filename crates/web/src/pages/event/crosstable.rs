//! A wall chart for a Swiss, a grid for an all-play-all.

use wallchart_core::event::Kind;
use wallchart_report::{CrosstableLayout, crosstable};
use yew::prelude::*;

use super::{
    EventViewProps,
    standings::{RankingRules, ranked, stage_control},
    view::{layout, use_report},
};
use crate::{
    components::controls::switch,
    hooks::use_task,
    workers::compute::{self, ReportRequest},
};

const ORDER: &str = "order";
const COLUMNS: &str = "columns";

#[component]
pub fn CrosstableView(props: &EventViewProps) -> Html {
    let built = use_report(props, |props| {
        let shape = CrosstableLayout {
            by_number: props.route.option(ORDER) == Some("number"),
            by_round: props.route.option(COLUMNS) == Some("rounds"),
        };
        Ok(crosstable(&ranked(props)?, shape))
    });
    let EventViewProps { record, route } = props;
    let is_knockout = record.event.kind() == Kind::Knockout;
    let bracket = use_task(is_knockout.then(|| record.clone()), async |record| {
        compute::report(ReportRequest::Bracket(record?.event.clone())).await.ok()
    });
    let built =
        use_memo((built, bracket), |(built, bracket)| match (&**built, bracket.as_deref()) {
            (Ok(table), Some(Some(bracket))) => {
                let mut both = (**table).clone();
                both.blocks.extend(bracket.blocks.iter().cloned());
                Ok(both.into())
            }
            (built, _) => built.clone(),
        });
    let controls = html! {
        <>
            {switch("Order by", route, ORDER, &[("", "Place"), ("number", "Number")])}
            if record.event.kind() == Kind::RoundRobin && record.event.rounds().is_some() {
                {switch("Columns", route, COLUMNS, &[("", "Opponents"), ("rounds", "Rounds")])}
            }
            {stage_control(props)}
            <RankingRules ..props.clone() />
        </>
    };
    layout(props, controls, Some(&built))
}
