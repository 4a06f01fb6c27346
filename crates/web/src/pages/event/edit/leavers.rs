//! The rule for those who leave an all-play-all early, in the settings and where somebody withdraws.

use wallchart_core::running::Change;
use yew::prelude::*;

use super::EventEditor;
use crate::components::{
    controls::{Select, choices},
    form::{Answers, field},
};

const LABEL: &str = "If a player withdraws before playing half their games";
const DROPPED: &str = "dropped";
const CHOICES: [(&str, &str); 2] =
    [("", "Their results still count"), (DROPPED, "Their results do not count (FIDE’s rule)")];

pub fn rule_field(drops: bool) -> Html {
    field("leavers", LABEL).among(choices(&CHOICES)).holding(drops.then_some(DROPPED)).draw()
}

pub fn rule_in(form: &Answers) -> bool {
    form.text("leavers") == DROPPED
}

/// It changes the event's setting at once.
pub fn rule_control(editor: &EventEditor) -> Html {
    let (event, sender) = (editor.event(), editor.clone());
    let value = if event.rules().drops_early_leavers { DROPPED } else { "" };
    let onchange = move |choice: String| {
        sender.make_or_refuse(Change::DropEarlyLeavers(choice == DROPPED));
    };
    html! {
        if event.players().len() > 2 {
            <div class="form"><Select label={LABEL} choices={choices(&CHOICES)} {value} {onchange} /></div>
            <p class="note">{"This is the rule for the whole event. Either way, the games that were played are rated."}</p>
        }
    }
}
