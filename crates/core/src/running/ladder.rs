//! Who may challenge whom on a ladder.

use crate::event::{Event, Kind, StartNo};

/// A sentence, if these two are further apart than a challenge may reach.
pub(super) fn objection(event: &Event, sides: [StartNo; 2]) -> Option<String> {
    let reach = event.rules().reach.filter(|_| event.rules().kind == Some(Kind::Ladder))?;
    let order = event.ladder_order();
    let gap = event.rung_of(&order, sides[0])?.abs_diff(event.rung_of(&order, sides[1])?);
    (gap > reach.into()).then(|| {
        format!(
            "They were {gap} places apart on the ladder, and a challenge may be at most {reach} \
             places up."
        )
    })
}
