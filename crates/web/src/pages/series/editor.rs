//! One series beside its controls. Each change is saved as it is made.

use std::{collections::BTreeMap, rc::Rc};

use wallchart_core::{SpecError, series::Series};
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::{events::EventChoice, rules, table::SeriesTableView};
use crate::{
    components::{
        controls::{TextInput, focus},
        dialog::Dialog,
        states,
    },
    pages::publish::settings::SettingsChange,
    route::Route,
    workers::book::series::{SeriesChoices, SeriesSource},
};

/// What the controls of a series share.
#[derive(Clone, PartialEq)]
pub struct Controls {
    /// As it now stands.
    pub series: Series,
    pub choices: Rc<SeriesChoices>,
    onchange: Callback<SettingsChange>,
    /// Why what a control holds was refused, by its label.
    trouble: UseStateHandle<BTreeMap<String, String>>,
}

impl Controls {
    /// For the control with this label. The change is made to the series as it is stored, which
    /// another tab may have changed too.
    pub fn setter<T: Clone + 'static>(
        &self,
        label: &str,
        set: impl Fn(&mut Series, T) -> Result<(), String> + 'static,
    ) -> Callback<T> {
        let (Self { series, choices, onchange, trouble }, label) = (self.clone(), label.to_owned());
        let change = Rc::new(move |series: &Series, value: T| {
            let mut series = series.clone();
            series.follow(&Vec::from_iter(choices.events.iter().map(|it| it.0.clone())));
            set(&mut series, value)?;
            series.check().map(|()| series).map_err(in_words)
        });
        Callback::from(move |value: T| {
            let refusal = change(&series, value.clone()).err();
            if refusal.is_none() {
                let (id, change) = (series.id.clone(), change.clone());
                onchange.emit(Rc::new(move |settings| {
                    for stored in settings.series.iter_mut().filter(|it| it.id == id) {
                        if let Ok(changed) = change(stored, value.clone()) {
                            *stored = changed;
                        }
                    }
                }));
            }
            let mut causes = (*trouble).clone();
            causes.remove(&label);
            causes.extend(refusal.map(|cause| (label.clone(), cause)));
            trouble.set(causes);
        })
    }

    /// Why the control with this label was not obeyed, if it was not.
    pub fn trouble(&self, label: &str) -> Html {
        html! { if let Some(cause) = self.trouble.get(label) { {states::trouble(cause)} } }
    }

    /// `help` is what an empty field stands for, and a line under it.
    pub fn text(
        &self,
        label: &str,
        value: String,
        [placeholder, hint]: [&'static str; 2],
        set: impl Fn(&mut Series, String) -> Result<(), String> + 'static,
    ) -> Html {
        let onchange = self.setter(label, set);
        html! {
            <div key={label}>
                <TextInput label={label.to_owned()} size=28 {value} {placeholder} {hint} {onchange} />
                {self.trouble(label)}
            </div>
        }
    }

    pub fn tick(
        &self,
        label: &str,
        checked: bool,
        set: impl Fn(&mut Series, bool) + 'static,
    ) -> Html {
        let onchange = self.setter(label, move |series, is_ticked| {
            set(series, is_ticked);
            Ok(())
        });
        let onchange = onchange
            .reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().checked());
        html! { <label class="check"><input type="checkbox" {checked} {onchange} />{label}</label> }
    }
}

pub fn in_words(error: SpecError) -> String {
    error.to_string()
}

#[derive(Properties, PartialEq)]
pub struct EditorProps {
    pub route: Route,
    pub source: SeriesSource,
    pub series: Series,
    pub choices: Rc<SeriesChoices>,
    pub onchange: Callback<SettingsChange>,
    /// The way to the other series.
    pub switch: Html,
    /// Buttons that stand above the rules.
    pub children: Html,
}

#[component]
pub fn SeriesEditor(props: &EditorProps) -> Html {
    let EditorProps { route, source, series, choices, onchange, switch, children } = props;
    let (trouble, is_removing, section) =
        (use_state_eq(BTreeMap::new), use_state(|| false), use_node_ref());
    let mut followed = series.clone();
    followed.follow(&Vec::from_iter(choices.events.iter().map(|it| it.0.clone())));
    let controls = Controls {
        series: followed,
        choices: choices.clone(),
        onchange: onchange.clone(),
        trouble,
    };
    let name = controls.text("Name", series.name.clone(), ["", ""], |series, name| {
        series.name = Some(name).filter(|it| !it.is_empty()).ok_or("Give it a name.")?;
        Ok(())
    });
    let to_rules = {
        let section = section.clone();
        move |_| {
            focus(section.cast());
            section.cast::<Element>().inspect(|it| it.scroll_into_view());
        }
    };
    let ask = {
        let is_removing = is_removing.setter();
        Callback::from(move |is_asked| is_removing.set(is_asked))
    };
    let id = series.id.clone();
    let remove = onchange.reform(move |_| -> SettingsChange {
        let id = id.clone();
        Rc::new(move |settings| settings.series.retain(|it| it.id != id))
    });
    html! {
        <div class="series">
            <div>
                <SeriesTableView route={route.clone()} source={source.clone()} series={series.clone()}>
                    {switch.clone()}
                    <button class="button to-rules" onclick={to_rules}>{"Events and rules"}</button>
                </SeriesTableView>
            </div>
            <section class="series-rules on-screen" aria-label="Events and rules" tabindex="-1" ref={section}>
                <div class="buttons">{children.clone()}</div>
                {name}
                <h2>{"Events"}</h2>
                <EventChoice controls={controls.clone()} />
                <h2>{"Rules"}</h2>
                {rules::scoring(&controls)}
                {rules::ranking(&controls)}
                {rules::weights(&controls)}
                <div class="buttons"><button class="button quiet" onclick={ask.reform(|_| true)}>{"Remove this Grand Prix"}</button></div>
            </section>
            if *is_removing {
                <Dialog title={format!("Remove {}?", series.name)} onclose={ask.reform(|()| false)}>
                    <p>{"Its rules and its choice of events are removed. The events and their results stay."}</p>
                    <div class="buttons">
                        <button class="button primary" onclick={remove}>{"Remove it"}</button>
                        <button class="button" onclick={ask.reform(|_| false)}>{"Cancel"}</button>
                    </div>
                </Dialog>
            }
        </div>
    }
}
