//! The settings of a comparison. Each control changes the address, and nothing else.

use std::rc::Rc;

use wallchart_core::fairness::{Measure, OutcomeModel, Study};
use yew::prelude::*;

use super::{field::FieldChooser, panel::SettingsPanel, setter, setting, systems};
use crate::{
    components::{
        controls::{Select, TextInput, choices},
        prize_editor::PrizeEditor,
        settings::{self, SettingControl},
    },
    route::Route,
    storage::StoredEvent,
};

#[derive(Properties, PartialEq)]
pub struct CompareFormProps {
    pub route: Route,
    /// The event that gives the field, if one does.
    pub record: Option<Rc<StoredEvent>>,
    /// `None` while the settings make no study.
    pub study: Option<Rc<Study>>,
}

#[component]
pub fn CompareForm(CompareFormProps { route, record, study }: &CompareFormProps) -> Html {
    let number = |key, label: &'static str, usual: String, hint: &'static str| {
        html! {
            <TextInput {label} {hint} placeholder={usual} numeric=true value={route.text(key)} onchange={setter(route, key)} />
        }
    };
    let usual = |key| setting(&route.without(key), key);
    let of_study = |figure: fn(&Study) -> String| study.as_deref().map(figure).unwrap_or_default();
    let players = record.iter().flat_map(|record| record.event.players());
    let has_unrated = players.clone().any(|player| player.rating.is_none());
    let own_prizes = record.as_ref().and_then(|record| record.event.rules().prizes.clone());
    let own_prizes = own_prizes.filter(|prizes| route.option("prizes") != Some(prizes));
    let absences = [("keep", "As in the event"), ("ignore", "Everybody plays every round")];
    html! {
        <SettingsPanel>
            <fieldset>
                <legend class="kicker">{"The event"}</legend>
                <FieldChooser route={route.clone()} />
                <div class="row">
                    {number("rounds", "Rounds", of_study(|study| study.rounds().to_string()), "")}
                    {number("sections", "Sections", usual("sections"), "")}
                </div>
                if record.is_some() {
                    <Select
                        label="Byes and withdrawals"
                        choices={choices(&absences)}
                        value={setting(route, "absences")}
                        onchange={setter(route, "absences")}
                    />
                }
                if has_unrated { {number("unrated", "Rating for unrated players", "the lowest rating".into(), "")} }
            </fieldset>
            <fieldset>
                <legend class="kicker">{"The pairing systems"}</legend>
                {systems::editor(route)}
            </fieldset>
            <fieldset>
                <legend class="kicker">{"The comparison"}</legend>
                {measure(route)}
                <div class="row">
                    {number("replays", "Simulations", usual("replays"), "")}
                    {number("seed", "Random seed", usual("seed"), "")}
                </div>
            </fieldset>
            <fieldset>
                <legend class="kicker">{"The games"}</legend>
                {model(route, record.is_some())}
                {number(
                    "noise",
                    "Typical error in a rating",
                    of_study(|study| study.rating_error().to_string()),
                    "How far a player’s real strength is from their rating, in Elo points.",
                )}
                {underrated(route, study.as_deref())}
                {number("half-byes", "Players taking a half-point bye in round 1 (%)", usual("half-byes"), "")}
            </fieldset>
            <fieldset>
                <legend class="kicker">{"The prizes"}</legend>
                <PrizeEditor value={route.text("prizes")} onchange={setter(route, "prizes")} />
                if let Some(prizes) = own_prizes {
                    <button class="button" onclick={setter(route, "prizes").reform(move |_| prizes.clone())}>
                        {"Use the event’s prize list"}
                    </button>
                }
            </fieldset>
        </SettingsPanel>
    }
}

fn measure(route: &Route) -> Html {
    let keys = setting(route, "measures");
    let main = Measure::ALL.iter().find(|measure| keys.split(',').next() == Some(measure.key()));
    let measures = Measure::ALL.iter().map(|it| (it.key().to_owned(), it.name().to_owned()));
    html! {
        <Select
            label="Judge the systems by"
            choices={measures.collect::<Vec<_>>()}
            value={main.map_or(keys.clone(), |measure| measure.key().to_owned())}
            hint={main.map_or("", |measure| measure.meaning())}
            onchange={setter(route, "measures")}
        />
    }
}

fn model(route: &Route, can_be_fitted: bool) -> Html {
    let (mut spec, onchange) = (route.text("model"), setter(route, "model"));
    let fitted = can_be_fitted.then(|| (String::new(), "The event’s own games".to_owned()));
    if spec.is_empty() && (!can_be_fitted || route.option("noise").is_some()) {
        spec = OutcomeModel::default().to_string();
    }
    // A title goes on to give the settings, which have fields of their own here.
    let models = OutcomeModel::all().into_iter().map(|model| {
        let title = model.title();
        let name = settings::name(&model.to_string()).to_owned();
        (name, title.split(',').next().unwrap_or_default().to_owned())
    });
    let name = settings::name(&spec);
    // The error of ratings is fitted too, so one that was typed must go.
    let refit = setter(&route.without("noise"), "model");
    let choose = {
        let onchange = onchange.clone();
        move |name: String| if name.is_empty() { refit.emit(name) } else { onchange.emit(name) }
    };
    html! {
        <>
            <Select label="Base the results on" choices={Vec::from_iter(fitted.into_iter().chain(models))} value={name.to_owned()} onchange={choose} />
            <div class="row">{settings::fields(&spec, &model_settings(name), &onchange)}</div>
        </>
    }
}

fn model_settings(name: &str) -> Vec<SettingControl> {
    match name {
        "elo" => vec![
            SettingControl::number("white", "White’s advantage, in rating points", "35"),
            SettingControl::number("draws", "Share of draws (0.3 is 30%)", "0.3"),
        ],
        _ => Vec::new(),
    }
}

/// One player who is stronger than their rating. The address may name several.
fn underrated(route: &Route, study: Option<&Study>) -> Html {
    const KEY: &str = "underrated";
    let (text, onchange) = (route.text(KEY), setter(route, KEY));
    let Some(study) = study.filter(|study| study.settings().underrated.len() < 2) else {
        return html! {
            <TextInput label="Underrated players" hint="14+300 makes player 14 stronger by 300." value={text} {onchange} />
        };
    };
    let mut players = choices(&[("", "Nobody")]);
    players.extend(study.starters().iter().map(|starter| {
        (starter.player.no.to_string(), format!("{} ({})", starter.player.name, starter.rating))
    }));
    let chosen = study.settings().underrated.first().copied();
    // A tenth of the top rating is a large gap, on the scale of ratings and on that of grades.
    let usual = study.starters().first().map_or(0, |top| (top.rating.0 / 100 * 10) as i16);
    let by = chosen.map_or(usual, |chosen| chosen.by);
    let choose =
        onchange.reform(move |no: String| if no.is_empty() { no } else { format!("{no}{by:+}") });
    html! {
        <>
            <Select
                label="An underrated player"
                choices={players}
                value={chosen.map(|chosen| chosen.player.to_string()).unwrap_or_default()}
                onchange={choose}
            />
            if let Some(chosen) = chosen {
                <TextInput
                    label="Underrated by (rating points)"
                    value={by.to_string()}
                    onchange={onchange.reform(move |by: String| {
                        format!("{}{}{by}", chosen.player, if by.starts_with(['-', '+']) { "" } else { "+" })
                    })}
                />
            }
        </>
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::components::settings::tests::assert_known;

    #[test]
    fn the_core_knows_every_setting_offered() {
        assert_known::<OutcomeModel>("elo", &model_settings("elo"));
    }
}
