//! Who plays: a kept event, an entry list, or a field made to order.

use wallchart_core::fairness::SyntheticField;
use yew::prelude::*;

use super::{EVENT, FIELD, setter, with_event};
use crate::{
    components::{
        controls::{Select, choices},
        settings::{self, SettingControl},
    },
    import::choose_button,
    route::Route,
    state::use_store,
    words::capitalised,
};

/// No event's id has a space in it.
const MADE_TO_ORDER: &str = "made to order";
const FIRST_ORDER: &str = "even:players=40:top=2200:bottom=1400";

#[derive(Properties, PartialEq)]
pub struct FieldProps {
    pub route: Route,
}

#[component]
pub fn FieldChooser(FieldProps { route }: &FieldProps) -> Html {
    let store = use_store();
    let order = route.option(FIELD).filter(|_| route.option(EVENT).is_none());
    let chosen = order.map_or_else(|| route.text(EVENT), |_| MADE_TO_ORDER.to_owned());
    let mut fields = choices(&[("", "Choose…"), (MADE_TO_ORDER, "An example entry")]);
    let individual = store.events.iter().filter(|record| record.event.team_play().is_none());
    fields.extend(individual.map(|record| (record.id.clone(), record.title())));

    let before = route.clone();
    let onchange = move |choice: String| match choice.as_str() {
        MADE_TO_ORDER => with_event(&before, "").with(FIELD, FIRST_ORDER).go(),
        id => with_event(&before, id).go(),
    };
    html! {
        <>
            <Select label="Event or entry list" choices={fields} value={chosen} {onchange} />
            if let Some(order) = order {
                {made_to_order(order, setter(route, FIELD))}
            } else {
                {choose_button("button", "Open an event or entry list")}
            }
        </>
    }
}

fn made_to_order(order: &str, onchange: Callback<String>) -> Html {
    let shape = settings::name(order);
    let listed = shape == "list";
    let mut shapes: Vec<(String, String)> =
        SyntheticField::shapes().map(|(name, look)| (name.to_owned(), capitalised(look))).collect();
    shapes.push(("list".to_owned(), "As typed".to_owned()));
    let (lineup, size) = (order.parse::<SyntheticField>().ok(), order[shape.len()..].to_owned());
    let reshape = onchange.reform(move |shape: String| {
        let ratings = lineup.as_ref().map_or(&[][..], SyntheticField::ratings);
        match ratings {
            _ if shape == "list" => {
                let ratings: Vec<String> = ratings.iter().map(ToString::to_string).collect();
                format!("list:ratings={}", ratings.join(","))
            }
            [top, .., bottom] => {
                format!("{shape}:players={}:top={top}:bottom={bottom}", ratings.len())
            }
            _ if listed => shape,
            _ => shape + &size,
        }
    });
    html! {
        <>
            <Select label="Spread of ratings" choices={shapes} value={shape.to_owned()} onchange={reshape} />
            <div class="row">{settings::fields(order, &if listed { Vec::new() } else { size_settings() }, &onchange)}</div>
        </>
    }
}

fn size_settings() -> Vec<SettingControl> {
    vec![
        SettingControl::number("players", "Players", "40"),
        SettingControl::number("top", "Top rating", "2200"),
        SettingControl::number("bottom", "Lowest rating", ""),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::components::settings::tests::assert_known;

    #[test]
    fn the_core_knows_every_setting_offered() {
        SyntheticField::shapes()
            .for_each(|(name, _)| assert_known::<SyntheticField>(name, &size_settings()));
    }
}
