//! The event's prize list, and who wins what.

use wallchart_core::{prizes::PrizeList, running::Change};
use yew::prelude::*;

use super::{
    EventViewProps,
    edit::use_editor,
    standings::{RankingRules, ranked, stage_control},
    view::{Built, body, toolbar},
};
use crate::{
    components::{prize_editor::PrizeEditor, states},
    pages::compare,
};

#[component]
pub fn PrizesView(props: &EventViewProps) -> Html {
    let (editor, record) = (use_editor(&props.record), &props.record);
    let text = record.event.rules().prizes.clone().unwrap_or_default();
    // `None` until there is a list without faults; the editor shows those.
    let built = use_memo(props.clone(), |props| -> Option<Built> {
        let list: PrizeList = text.parse().ok()?;
        Some(ranked(props).and_then(|standings| {
            let report = wallchart_report::prizes(&standings, &list);
            report.map(Into::into).map_err(|error| error.to_string())
        }))
    });
    let onchange = Callback::from(move |text: String| {
        let text = (!text.is_empty()).then_some(text);
        editor.make_or_refuse(Change::Prizes(text));
    });
    let trial = compare::of_event(&props.record.id).with("prizes", &text);
    let controls = html! { <>{stage_control(props)}<RankingRules ..props.clone() /></> };
    html! {
        <>
            {toolbar(props, controls, built.as_ref().as_ref())}
            <div class="prizes">
                <section class="on-screen" aria-label="The prizes on offer">
                    <PrizeEditor value={text.clone()} {onchange} />
                    if built.is_some() {
                        <a class="button" href={trial.to_string()}>{"Try it on replays of this field"}</a>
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
                            "The list is not clear yet",
                            "The winners appear when every line is understood.",
                            Html::default(),
                        )}
                    }
                </div>
            </div>
        </>
    }
}
