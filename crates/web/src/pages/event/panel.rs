//! A player's card, or the working behind a figure.

use std::rc::Rc;

use wallchart_report::{Link, Report, place_working, player_card, tiebreak_working};
use yew::prelude::*;

use super::{EventViewProps, ratings, rounds, standings::ranked};
use crate::{
    components::panel::frame, hooks::use_task, lazy_pages::lazy_pages, state::use_store,
    storage::StoredEvent,
};

const NO_SUCH: &str = "This event has no such player or figure.";

async fn explain(
    view: &EventViewProps,
    kept: &[Rc<StoredEvent>],
    link: Link,
) -> Result<Report, String> {
    let player = |no| view.record.event.index_of(no).ok_or(NO_SUCH);
    let is_for_teams = view.record.event.team_play().is_some()
        && !matches!(link, Link::Rating(_) | Link::Norm(..));
    let report = match link {
        _ if is_for_teams => (lazy_pages().await?.team_panel)(view, kept, link).await?,
        Link::Player(no) => Some(player_card(&ranked(view)?, player(no)?)),
        Link::Place(no) => Some(place_working(&ranked(view)?, player(no)?)),
        Link::Tiebreak(no, code) => tiebreak_working(&ranked(view)?, player(no)?, &code),
        Link::Rating(no) => Some(ratings::report(view, Some(no)).await?),
        Link::Board(round, no) => Some(rounds::reasons(view, round, no).await?),
        Link::Draw(no) => Some((lazy_pages().await?.draw)(view, player(no)?).await?),
        Link::Norm(no, norm) => Some((lazy_pages().await?.norm)(view, no, norm)?),
        Link::Row(_)
        | Link::Round(_)
        | Link::Person(_)
        | Link::Statement(..)
        | Link::List(_)
        | Link::Filed(_)
        | Link::Team(_)
        | Link::TeamPlace(_)
        | Link::Match(_)
        | Link::TeamPairing(..) => None,
    };
    report.ok_or_else(|| NO_SUCH.to_owned())
}

#[derive(Properties, PartialEq)]
pub struct PlayerPanelProps {
    /// The view behind the panel, whose options apply in it too.
    pub view: EventViewProps,
    pub link: Link,
    pub onclose: Callback<()>,
}

#[component]
pub fn PlayerPanel(PlayerPanelProps { view, link, onclose }: &PlayerPanelProps) -> Html {
    let kept = use_store().events.clone();
    let built = use_task((view.clone(), link.clone()), async move |(view, link)| {
        explain(&view, &kept, link).await.map(Rc::new)
    });
    frame(built.as_deref().map(Result::as_ref), &view.route, Html::default(), onclose)
}
