//! The club's name, colour and crest, and the names to withhold.

use std::rc::Rc;

use wallchart_core::book::SiteSettings;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::{platform::spawn_local, prelude::*};

use crate::{
    components::{
        controls::{Select, TextInput, choices, month_choices},
        states,
    },
    hooks::use_task,
    workers::compute,
};

const USUAL_COLOUR: &str = "#173f5f";

#[derive(Properties, PartialEq)]
pub struct LookProps {
    pub settings: SiteSettings,
    /// A book has its own rules for rating.
    pub is_book: bool,
    pub onchange: Callback<SettingsChange>,
}

/// What the user changed, and no more. It is made to the settings as they are stored, which another
/// tab may have changed too.
pub type SettingsChange = Rc<dyn Fn(&mut SiteSettings)>;

#[component]
pub fn LookForm(LookProps { settings, is_book, onchange }: &LookProps) -> Html {
    let trouble = use_state(|| None::<String>);
    let schemes = use_task(
        *is_book,
        async |is_book| if is_book { None } else { compute::schemes().await.ok() },
    );
    // An empty text takes a setting away.
    let setter = |set: fn(&mut SiteSettings, Option<String>)| {
        onchange.reform(move |text: String| -> SettingsChange {
            let text = Some(text).filter(|text| !text.trim().is_empty());
            Rc::new(move |settings| set(settings, text.clone()))
        })
    };
    let set_crest = setter(|settings, crest| settings.crest = crest);
    let choose_crest = {
        let (set_crest, say) = (set_crest.clone(), trouble.setter());
        move |event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
            let (set_crest, say) = (set_crest.clone(), say.clone());
            spawn_local(async move {
                let bytes = gloo::file::futures::read_as_bytes(&file.into())
                    .await
                    .map_err(|error| error.to_string());
                let crest = bytes.and_then(|bytes| {
                    wallchart_site::encode_crest(bytes).map_err(|error| error.to_string())
                });
                input.set_value("");
                say.set(crest.map(|crest| set_crest.emit(crest)).err());
            });
        }
    };
    let set_colour = setter(|settings, colour| settings.colour = colour)
        .reform(|event: Event| event.target_unchecked_into::<HtmlInputElement>().value());
    let mut months = choices(&[("", "Same as the ratings")]);
    months.extend(month_choices());
    let mut systems = choices(&[("", "Automatic"), ("none", "None")]);
    systems.extend(schemes.as_deref().cloned().flatten().unwrap_or_default());
    html! {
        <section class="look" aria-label="The site’s settings">
            <TextInput label="Club’s name" size=24 value={settings.name.clone().unwrap_or_default()} onchange={setter(|settings, name| settings.name = name)} />
            <div class="buttons">
                <label class="field">
                    <span>{"Colour"}</span>
                    <input type="color" value={settings.colour.clone().unwrap_or_else(|| USUAL_COLOUR.to_owned())} onchange={set_colour} />
                </label>
                <label class="button">{"Choose a crest"}<input class="unseen" type="file" accept="image/*" onchange={choose_crest} /></label>
                if settings.crest.is_some() { <button class="button quiet" onclick={set_crest.reform(|_| String::new())}>{"Remove the crest"}</button> }
            </div>
            if let Some(cause) = &*trouble { {states::trouble(cause)} }
            <Select
                label="A season begins in"
                choices={months}
                value={settings.first_month.map(|month| month.to_string()).unwrap_or_default()}
                onchange={setter(|settings, month| settings.first_month = month.and_then(|month| month.parse().ok()))}
            />
            if !is_book {
                <Select label="Ratings" choices={systems} value={settings.system.clone().unwrap_or_default()} onchange={setter(|settings, system| settings.system = system)} />
            }
            {super::parts::ticks(&settings.without, onchange)}
            <WithheldNames names={settings.hidden.clone()} {onchange} />
        </section>
    }
}

#[derive(Properties, PartialEq)]
struct WithheldNamesProps {
    names: Vec<String>,
    onchange: Callback<SettingsChange>,
}

fn names_in(field: &HtmlTextAreaElement) -> Vec<String> {
    let text = field.value();
    text.lines().map(str::trim).filter(|name| !name.is_empty()).map(str::to_owned).collect()
}

#[component]
fn WithheldNames(WithheldNamesProps { names, onchange }: &WithheldNamesProps) -> Html {
    // A name is shown again only if it stood in this box and the user took it out.
    let (field, before_typing) = (use_node_ref(), use_mut_ref(Vec::<String>::new));
    use_effect_with((names.clone(), field.clone()), {
        let before_typing = before_typing.clone();
        move |(names, field)| {
            let Some(field) = field.cast::<HtmlTextAreaElement>() else { return };
            let typed = names_in(&field);
            if typed == *before_typing.borrow() && typed != *names {
                field.set_value(&names.join("\n"));
                before_typing.replace(names.clone());
            }
        }
    });
    let onchange = onchange.reform(move |event: Event| -> SettingsChange {
        let typed = names_in(&event.target_unchecked_into());
        let before = before_typing.replace(typed.clone());
        Rc::new(move |SiteSettings { hidden, .. }| {
            hidden.retain(|name| typed.contains(name) || !before.contains(name));
            for name in typed.iter().filter(|name| !before.contains(name)) {
                if !hidden.contains(name) {
                    hidden.push(name.clone());
                }
            }
        })
    });
    html! {
        <label class="field">
            <span>{"Names to withhold"}</span>
            <textarea ref={field} rows="2" spellcheck="false" {onchange} />
            <small>{"Players or arbiters, one on each line. Their names are left out of every page, download and web address."}</small>
        </label>
    }
}
