use wallchart_core::event::{Game, Round};
use yew::prelude::*;

use super::EventEditor;
use crate::{hooks::use_task, workers::compute};

#[derive(Properties, PartialEq)]
pub struct BreachesProps {
    pub editor: EventEditor,
    pub round: Round,
}

/// An event, equal to another while their results in one round are all that differs.
#[derive(Clone)]
struct SameSeating(EventEditor, Round);

impl PartialEq for SameSeating {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (self.0.event(), other.0.event());
        let is_same = |(a, b): (&Game, &Game)| {
            (a.first, a.second, a.round) == (b.first, b.second, b.round)
                && (a.result == b.result || a.round >= Some(self.1))
        };
        (self.1, a.games().len(), a.byes(), a.rules(), a.players())
            == (other.1, b.games().len(), b.byes(), b.rules(), b.players())
            && a.adjustments() == b.adjustments()
            && a.games().iter().zip(b.games()).all(is_same)
    }
}

/// The rules that the round breaks.
#[component]
pub fn Breaches(BreachesProps { editor, round }: &BreachesProps) -> Html {
    const MOST: usize = 8;
    let found =
        use_task(SameSeating(editor.clone(), *round), async |SameSeating(editor, round)| {
            compute::breaches(editor.event().clone(), round)
                .await
                .unwrap_or_else(|cause| vec![cause])
        });
    let found = found.as_deref().map_or(&[][..], Vec::as_slice);
    html! {
        <div role="status" class="on-screen">
            if !found.is_empty() {
                <ul class="notice breaches">
                    for breach in found.iter().take(MOST) { <li>{breach}</li> }
                    if found.len() > MOST { <li>{format!("And {} more.", found.len() - MOST)}</li> }
                </ul>
            }
        </div>
    }
}
