//! The settings of a team event that exists, and perhaps of its league's other divisions.

use std::rc::Rc;

use wallchart_core::running::teams::{TeamChange, TeamSettings};
use yew::prelude::*;

use super::terms::{TeamTermsForm, with_lots_drawn};
use crate::{
    components::{
        controls::choices,
        form::{Answers, field},
    },
    pages::event::edit::EventEditor,
};

/// `None` if it is no team event.
pub fn settings(editor: &EventEditor) -> Option<Html> {
    let (play, others) = (editor.play()?, editor.other_divisions());
    let mut terms = TeamSettings::of(editor.event());
    terms.rules.kind = Some(play.kind());
    let is_match = play.teams.len() == 2 && play.matches.len() == 1;
    let (editor, is_unpaired) = (editor.clone(), play.matches.is_empty());
    let onsubmit = move |(terms, form): (TeamSettings, Answers)| {
        let terms = if is_unpaired { with_lots_drawn(terms) } else { terms };
        let change = TeamChange::Terms(terms.clone().into());
        if form.filled("every").is_none() {
            return editor.make(change);
        }
        let ours = editor.latest();
        let changed =
            change.carried_over(editor.event(), &ours.event).and_then(|it| it.apply(&ours.event));
        let mut records = vec![ours.holding(changed.map_err(|error| error.to_string())?.event)];
        for other in editor.other_divisions() {
            let changed =
                TeamChange::Terms(terms.for_division(&other.event).into()).apply(&other.event);
            records
                .push(other.holding(
                    changed.map_err(|error| format!("{}: {error}", other.title()))?.event,
                ));
        }
        editor.amend("The settings of every division are changed.".to_owned(), records);
        Ok(())
    };
    let scope = choices(&[
        ("", "This division"),
        ("yes", "Every division (except promotion and relegation)"),
    ]);
    Some(html! {
        <div class="terms">
            <TeamTermsForm terms={Rc::new(terms)} {is_match} submit="Save the settings" {onsubmit}>
                if !others.is_empty() { <div class="row">{field("every", "Apply the changes to").among(scope).draw()}</div> }
            </TeamTermsForm>
        </div>
    })
}
