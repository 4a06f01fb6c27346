//! The event's prize list, and who wins what.

use std::rc::Rc;

use wallchart_core::{prizes::PrizeList, running::Change, standings::Standings};
use wallchart_report::{Report, congress_prizes, section_prizes};
use yew::prelude::*;

use super::{
    EventViewProps,
    edit::use_editor,
    standings::{RankingRules, ranked, stage_control},
    view::{Built, body, layout, toolbar},
};
use crate::{
    components::{controls::switch, prize_editor::PrizeEditor, states},
    pages::compare,
    state::use_store,
    storage::StoredEvent,
};

/// The option that shows the whole congress.
const OF: &str = "of";
const CONGRESS: &str = "congress";

#[derive(Clone, Properties, PartialEq)]
struct PrizesProps {
    view: EventViewProps,
    sections: Vec<Rc<StoredEvent>>,
}

#[component]
pub fn PrizesView(view: &EventViewProps) -> Html {
    let sections = view.record.sections(&use_store().events);
    let is_for_all = sections.len() > 1 && view.route.option(OF) == Some(CONGRESS);
    let props = PrizesProps { view: view.clone(), sections };
    if is_for_all {
        html! { <CongressPrizes ..props /> }
    } else {
        html! { <SectionPrizes ..props /> }
    }
}

fn scope_control(PrizesProps { view, sections }: &PrizesProps) -> Option<Html> {
    let choices = [("", "This section"), (CONGRESS, "The whole congress")];
    (sections.len() > 1).then(|| switch("Show prizes for", &view.route, OF, &choices))
}

fn whole_congress(sections: &[Rc<StoredEvent>]) -> Result<Report, String> {
    let mut ranked = Vec::new();
    for section in sections {
        let typed = section.event.rules().prizes.as_deref().filter(|text| !text.trim().is_empty());
        let list = typed.map(str::parse::<PrizeList>).transpose();
        let list = list.map_err(|cause| {
            format!("The prize list of {} cannot be read yet. {cause}", section.title())
        })?;
        ranked.push((Standings::of(&section.event), list));
    }
    congress_prizes(&ranked)
}

#[component]
fn CongressPrizes(props: &PrizesProps) -> Html {
    let built = use_memo(props.sections.clone(), |sections| whole_congress(sections).map(Rc::new));
    layout(&props.view, scope_control(props).unwrap_or_default(), Some(&built))
}

#[component]
fn SectionPrizes(all: &PrizesProps) -> Html {
    let props = &all.view;
    let (editor, record) = (use_editor(&props.record), &props.record);
    let text = record.event.rules().prizes.clone().unwrap_or_default();
    // `None` until there is a list without faults; the editor shows those.
    let built = use_memo(all.clone(), |PrizesProps { view, sections }| -> Option<Built> {
        let list: PrizeList = text.parse().ok()?;
        let others = sections.iter().filter(|section| section.id != view.record.id);
        let others = Vec::from_iter(others.map(|section| &section.event));
        Some(ranked(view).and_then(|standings| {
            let report = section_prizes(&standings, &list, &others);
            report.map(Into::into).map_err(|error| error.to_string())
        }))
    });
    let has_a_list = |section: &&Rc<StoredEvent>| section.event.rules().prizes.is_some();
    let models = all.sections.iter().filter(has_a_list).filter(|_| text.trim().is_empty());
    let onchange = Callback::from(move |text: String| {
        let text = (!text.is_empty()).then_some(text);
        editor.make_or_refuse(Change::Prizes(text));
    });
    let copies = Html::from_iter(models.map(|model| {
        let list = model.event.rules().prizes.clone();
        let onclick = onchange.reform(move |_| list.clone().unwrap_or_default());
        let name = model.section_name();
        html! { <button class="button" {onclick}>{format!("Copy the prize list from {name}")}</button> }
    }));
    let trial = compare::of_event(&props.record.id).with("prizes", &text);
    let controls =
        html! { <>{scope_control(all)}{stage_control(props)}<RankingRules ..props.clone() /></> };
    html! {
        <>
            {toolbar(props, controls, built.as_ref().as_ref())}
            <div class="prizes">
                <section class="on-screen" aria-label="The prizes on offer">
                    <PrizeEditor value={text.clone()} {onchange} />
                    {copies}
                    if built.is_some() {
                        <a class="button" href={trial.to_string()}>{"Try these prizes on simulations of this event"}</a>
                    }
                </section>
                <div>
                    if built.is_some() {
                        {body(props, built.as_ref().as_ref())}
                    } else if text.trim().is_empty() {
                        {states::empty(
                            "No prizes yet",
                            "Type the prize list as it is on the entry form. It is saved with the \
                             event, and the winners appear here.",
                            Html::default(),
                        )}
                    } else {
                        {states::empty(
                            "The prize list cannot be read yet",
                            "Correct the lines shown under the prize list, and the winners will \
                             appear here.",
                            Html::default(),
                        )}
                    }
                </div>
            </div>
        </>
    }
}
