//! The manual, whose pages the build makes from `docs`.

use gloo::utils::{document, window};
use yew::prelude::*;

use super::event::{edit, hall};
use crate::{
    components::states,
    hooks::{use_task, use_title},
    host,
    route::{Route, RoutePage},
    state::AppState,
};

/// The page that lists the others.
pub const CONTENTS: &str = "README";

/// The option that names a heading.
const AT: &str = "at";

/// The page of the manual that explains what is on show.
pub fn for_view(route: &Route, state: &AppState) -> Route {
    let page = match &route.page {
        RoutePage::Event(id, view) => {
            let event = state.event(id).map(|record| &record.event);
            let has_teams = event.is_some_and(|event| event.team_play().is_some());
            let has_nights = event.is_some_and(|event| event.has_nights());
            of_event(view, has_teams, has_nights)
        }
        RoutePage::NewEvent => match route.option("for") {
            Some(edit::TEAMS) => "first-league",
            _ => "first-congress",
        },
        RoutePage::Books => "first-rating-list",
        RoutePage::Book(_, view) if view == "people" => "people",
        RoutePage::Book(..) => "rating-list",
        RoutePage::Compare if route.option("systems").is_some() => "fairness",
        RoutePage::Compare => "choosing-a-system",
        RoutePage::FederationLists => "federation-lists",
        RoutePage::Calculator => "ratings",
        RoutePage::Publish => "first-site",
        RoutePage::Series => "grand-prix",
        RoutePage::Events | RoutePage::Backup | RoutePage::Removed => "app",
        RoutePage::Home | RoutePage::Help(_) | RoutePage::Unknown => CONTENTS,
    };
    RoutePage::Help(page.to_owned()).into()
}

fn of_event(view: &str, has_teams: bool, has_nights: bool) -> &'static str {
    let is_for_running = edit::VIEWS.contains(&view);
    match view {
        "ratings" => "ratings",
        "norms" => "norms",
        hall::VIEW | super::projector::VIEW | super::notice::VIEW => "congress",
        _ if has_teams && is_for_running => "running-teams",
        _ if has_teams => "teams",
        "prizes" => "prizes",
        "rounds" => "pairing",
        "fairness" => "fairness",
        _ if has_nights => "club-nights",
        _ if is_for_running => "running",
        _ => "standings",
    }
}

#[derive(Properties, PartialEq)]
pub struct HelpProps {
    pub page: String,
    pub route: Route,
}

#[component]
pub fn Help(HelpProps { page, route }: &HelpProps) -> Html {
    use_title("Help".to_owned());
    let (contents, text) = (use_task(CONTENTS.to_owned(), markup), use_task(page.clone(), markup));
    use_effect_with((route.text(AT), text.is_some()), |(heading, _)| {
        match document().get_element_by_id(heading) {
            Some(heading) => heading.scroll_into_view(),
            None => window().scroll_to_with_x_and_y(0.0, 0.0),
        }
    });
    let all = Route::from(RoutePage::Help(CONTENTS.to_owned())).to_string();
    let is_listed = |list: &AttrValue| list.contains(&format!("\"{}\"", route.without(AT)));
    let article = match (text.as_deref(), contents.as_deref()) {
        (Some(Ok(text)), _) => Html::from_html_unchecked(text.clone()),
        (Some(Err(_)), Some(Ok(list))) if !is_listed(list) => html! { <super::Nowhere /> },
        (Some(Err(cause)), Some(_)) => states::trouble(cause),
        (None, _) | (Some(Err(_)), None) => states::waiting("Opening the manual…"),
    };
    html! {
        <div class="help">
            if page != CONTENTS {
                <a class="to-contents on-screen" href={all}>{"All pages of the manual"}</a>
                if let Some(Ok(list)) = contents.as_deref() {
                    <nav class="on-screen" aria-label="The manual">{Html::from_html_unchecked(list.clone())}</nav>
                }
            }
            <article class={classes!((page == CONTENTS).then_some("contents"))}>{article}</article>
        </div>
    }
}

/// Only a page of our own is taken as markup, whatever the address says.
async fn markup(page: String) -> Result<AttrValue, String> {
    let name = page.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-', "");
    let bytes = host::file(&format!("help/{name}.html")).await?;
    Ok(String::from_utf8_lossy(&bytes).into_owned().into())
}
