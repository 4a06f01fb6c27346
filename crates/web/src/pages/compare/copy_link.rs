//! A button that copies an address of the app.

use gloo::utils::window;
use yew::{platform::spawn_local, prelude::*};

use crate::route::Route;

#[derive(Properties, PartialEq)]
pub struct LinkProps {
    pub route: Route,
}

#[component]
pub fn CopyLink(LinkProps { route }: &LinkProps) -> Html {
    let copied = use_state(|| None::<Route>);
    let label = if copied.as_ref() == Some(route) { "Copied" } else { "Copy link" };
    let route = route.clone();
    let onclick = move |_| {
        let page = window().location().href().unwrap_or_default();
        let link = format!("{}{route}", page.split('#').next().unwrap_or_default());
        let (copied, route) = (copied.setter(), route.clone());
        spawn_local(async move {
            // Only a secure page has a clipboard, and the browser may still refuse.
            let written = window().is_secure_context()
                && js_sys::futures::JsFuture::from(
                    window().navigator().clipboard().write_text(&link),
                )
                .await
                .is_ok();
            if written {
                copied.set(Some(route));
            } else {
                gloo::dialogs::prompt("Copy this address:", Some(&link));
            }
        });
    };
    html! { <button class="button" {onclick}>{label}</button> }
}
