//! Controls for a name with settings, such as `crouch:gap=1`.

use wallchart_core::pairing::System;
use yew::prelude::*;

use super::controls::{Select, TextInput, choices};
use crate::words::capitalised;

/// A setting that the app offers. The core knows what it means, and refuses a wrong value.
pub struct SettingControl {
    key: &'static str,
    label: String,
    hint: &'static str,
    /// Each value and its words; none for a number. The empty value is the usual one.
    choices: Vec<(String, String)>,
    /// The usual number, or words for it.
    usual: &'static str,
}

impl SettingControl {
    pub fn number(key: &'static str, label: &str, usual: &'static str) -> Self {
        Self { key, label: label.to_owned(), hint: "", choices: Vec::new(), usual }
    }

    pub fn listed(key: &'static str, label: &str, list: &[(&str, &str)]) -> Self {
        Self { choices: choices(list), ..Self::number(key, label, "") }
    }

    /// The settings of the rating scheme with this name.
    pub fn of_scheme(name: &str) -> Vec<Self> {
        let speed = || {
            Self::listed(
                "speed",
                "Rate of play",
                &[("", "Standard"), ("rapid", "Rapid"), ("blitz", "Blitz")],
            )
        };
        match name {
            "fide" | "ecf" => vec![speed()],
            "uschess" => vec![Self::number("start", "Newcomers start at", "1300")],
            "glicko2" => vec![Self::number("tau", "Volatility limit (tau)", "0.5")],
            "clarke" => vec![
                Self::number("limit", "Largest grade difference", "40"),
                Self::number("carry", "Add earlier games up to a total of", "30"),
                Self::number("min", "Games needed for a first grade", "as at the time"),
                Self::listed(
                    "juniors",
                    "Juniors",
                    &[("", "With the junior increment"), ("off", "Treated as adults")],
                ),
            ],
            "elo" => vec![
                Self::number("k", "K", "20"),
                Self::number("juniork", "K for juniors", "as K"),
                Self::number("juniorage", "Junior until age", "18"),
                Self::number("newk", "K for newcomers", "as K"),
                Self::number("newgames", "Games as a newcomer", "20"),
                Self::number("start", "Newcomers start at", "1500"),
                Self::number("cap", "Largest rating difference", "none"),
                Self::number("floor", "Rating floor", "none"),
                Self::listed(
                    "round",
                    "Rounding",
                    &[
                        ("", "Keep fractions"),
                        ("period", "Round at each list"),
                        ("game", "Round after each game"),
                    ],
                ),
                Self::listed(
                    "update",
                    "Ratings change",
                    &[("", "With each list"), ("game", "After each game")],
                ),
                Self::listed(
                    "curve",
                    "Expected score",
                    &[("", "Logistic curve"), ("table", "FIDE’s table")],
                ),
            ],
            _ => Vec::new(),
        }
    }

    /// The same, where the rate of play is the event's unless another is chosen.
    pub fn for_event(name: &str) -> Vec<Self> {
        let mut settings = Self::of_scheme(name);
        for speed in settings.iter_mut().filter(|setting| setting.key == "speed") {
            speed
                .choices
                .splice(..1, choices(&[("", "Same as the event"), ("standard", "Standard")]));
        }
        settings
    }

    /// Those of the pairing system that `spec` names.
    pub fn of_system(spec: &str) -> Vec<Self> {
        let listing = System::catalogue().iter().filter(|listing| listing.name == name(spec));
        let offer = |setting: &wallchart_core::pairing::SystemSetting| {
            let value = |&word: &&str| {
                (if word == setting.default { "" } else { word }.to_owned(), capitalised(word))
            };
            let mut choices: Vec<_> = setting.choices.iter().map(value).collect();
            if !choices.is_empty() && setting.default.is_empty() {
                choices.insert(0, (String::new(), "As usual".to_owned()));
            }
            let label = label_of(name(spec), setting.key);
            Self { key: setting.key, label, hint: setting.meaning, choices, usual: setting.default }
        };
        listing.flat_map(|listing| listing.settings).map(offer).collect()
    }
}

/// The words for a setting of the pairing system with this name.
fn label_of(system: &str, key: &str) -> String {
    let words = match key {
        "accelerate" => "Acceleration",
        "seed" => "Random seed",
        "alternate" => "Swap limit to alternate colours",
        "equalise" => "Swap limit to equalise colours",
        "tail" => "Pairing of the last boards",
        "gap" if system == "keizer" => "Rounds before a pairing may be repeated",
        "gap" => "Places between opponents in round 1",
        "unit" => "Cost of a point dropped",
        "cycles" => "Games against each opponent",
        "swap" => "Swap the last two rounds",
        "top" => "Value of first place",
        "own" => "Count a player’s own value",
        "notice" => "Away with notice",
        "absent" => "Away without notice",
        "odd" => "The odd player out",
        "club" => "Playing for the club",
        "absences" => "Most absences that earn points",
        "rescore" => "Rescore earlier rounds",
        "passes" => "Most times to rescore",
        "start" => "Starting order",
        "meetings" => "Most games between the same two players",
        other => other,
    };
    capitalised(words)
}

/// The name and title of every pairing system that goes by points, for a [`Select`].
pub fn systems() -> Vec<(String, String)> {
    let listings = System::catalogue().iter().filter(|it| !it.has_own_list());
    listings.map(|it| (it.name.to_owned(), it.title.to_owned())).collect()
}

/// One more for that list, where nothing is simulated.
pub fn keizer() -> (String, String) {
    ("keizer".to_owned(), "Keizer".to_owned())
}

/// A control for each setting offered. One that is in `spec` and is not offered gets a plain field,
/// so that nothing applies unseen.
pub fn fields(spec: &str, offered: &[SettingControl], onchange: &Callback<String>) -> Html {
    let (_, given) = split(spec);
    let setter = |key: &str| {
        let (spec, key) = (spec.to_owned(), key.to_owned());
        onchange.reform(move |value: String| with(&spec, &key, &value))
    };
    let control =
        |&SettingControl { key, ref label, hint, ref choices, usual }: &SettingControl| {
            let value = given.iter().find(|(name, _)| *name == key).map_or("", |(_, value)| value);
            let (label, value, onchange) = (label.clone(), value.to_owned(), setter(key));
            if choices.is_empty() {
                html! { <TextInput {key} {label} {hint} placeholder={usual} numeric=true {value} {onchange} /> }
            } else {
                html! { <Select {key} {label} {hint} choices={choices.clone()} {value} {onchange} /> }
            }
        };
    let others = given.iter().filter(|(key, _)| offered.iter().all(|setting| setting.key != *key));
    html! {
        <>
            <>{for offered.iter().map(control)}</>
            for &(key, value) in others {
                <TextInput label={capitalised(key)} value={value.to_owned()} onchange={setter(key)} />
            }
        </>
    }
}

/// The name without the settings.
pub fn name(spec: &str) -> &str {
    split(spec).0
}

fn split(spec: &str) -> (&str, Vec<(&str, &str)>) {
    let mut parts = spec.split(':');
    let name = parts.next().unwrap_or_default();
    (name, parts.map(|part| part.split_once('=').unwrap_or((part, ""))).collect())
}

/// An empty value takes the setting away. `0,3` is 0.3, and any other comma parts a list.
fn with(spec: &str, key: &str, value: &str) -> String {
    let (name, mut given) = split(spec);
    let value =
        value.strip_prefix("0,").map_or_else(|| value.to_owned(), |part| format!("0.{part}"));
    given.retain(|(name, _)| *name != key);
    given.extend((!value.is_empty()).then_some((key, value.as_str())));
    given.iter().fold(name.to_owned(), |spec, (key, value)| format!("{spec}:{key}={value}"))
}

#[cfg(test)]
pub mod tests {
    use std::{fmt::Debug, str::FromStr};

    use super::*;

    /// Panics unless the core knows every setting offered for `name`, and accepts each choice.
    pub fn assert_known<T: FromStr<Err: Debug + ToString>>(name: &str, offered: &[SettingControl]) {
        for setting in offered {
            let parse = |value: &str| with(name, setting.key, value).parse::<T>().map(drop);
            setting.choices.iter().for_each(|(value, _)| parse(value).unwrap());
            if setting.choices.is_empty() {
                let refusal = parse("many").unwrap_err().to_string();
                assert!(refusal.contains("must be a number"), "{refusal}");
            }
        }
    }

    #[test]
    fn the_core_knows_every_setting_offered_for_a_scheme() {
        use wallchart_core::rating::Scheme;
        for name in Scheme::all().map(|scheme| scheme.to_string()) {
            assert_known::<Scheme>(&name, &SettingControl::of_scheme(&name));
            assert_known::<Scheme>(&name, &SettingControl::for_event(&name));
        }
    }

    #[test]
    fn no_setting_of_a_pairing_system_is_labelled_with_its_key() {
        for system in System::catalogue() {
            for setting in SettingControl::of_system(system.name) {
                assert_ne!(setting.label, capitalised(setting.key), "{}", system.name);
            }
        }
    }

    #[test]
    fn one_setting_changes_and_the_rest_stay() {
        assert_eq!(with("elo:white=35:draws=0.3", "draws", "0,4"), "elo:white=35:draws=0.4");
        assert_eq!(with("crouch:gap=1:tail=reverse", "gap", ""), "crouch:tail=reverse");
    }
}
