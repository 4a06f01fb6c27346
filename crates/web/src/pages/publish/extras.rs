//! What can be taken away: the zip, one page to send, and a table to paste.

use gloo::{file::Blob, utils::window};
use wallchart_site::{Subject, TableForm};
use yew::prelude::*;

use super::supply::{Said, Supply, status, use_giving};
use crate::{
    components::{
        controls::{Select, choices},
        exports::download,
        states,
    },
    hooks::use_task,
    words::{grouped_count, slug},
};

const SUBJECTS: [(Subject, &str); 3] = [
    (Subject::Standings, "Standings"),
    (Subject::Crosstable, "Crosstable"),
    (Subject::Ratings, "Rating list"),
];
const FORMS: [(TableForm, &str); 2] =
    [(TableForm::Html, "HTML"), (TableForm::Markdown, "Markdown")];

#[derive(Properties, PartialEq)]
pub struct FileProps {
    pub supply: Supply,
    /// What the file's name is made from.
    pub name: String,
}

/// Where a row of buttons has no preview beside it, nothing is set aside for what is yet to be said.
fn given(supply: &Supply, said: &Said) -> Html {
    let is_brief = matches!(supply, Supply::OnDemand(..)) && *said == Ok(String::new());
    html! { if !is_brief { <div class="given">{status(said)}</div> } }
}

#[component]
pub fn Zip(FileProps { supply, name }: &FileProps) -> Html {
    let name = format!("{}.zip", slug(&format!("{name} site")));
    let (want, said) = use_giving(supply, async move |supply: Supply, ()| {
        let site_worker = supply.site().await?;
        let (files, zip) = site_worker.zip().await?;
        download(&name, zip.into())?;
        let files = grouped_count(files, "file");
        Ok(match site_worker.contents.withheld {
            0 => format!(
                "{name} is in your downloads, with {files} and no name withheld. Unzip it, and \
                 upload the files to your website."
            ),
            count => format!(
                "{name} is in your downloads, with {files} and {} withheld. Delete the old pages \
                 from your website first. Then unzip this, and upload its files.",
                grouped_count(count, "name")
            ),
        })
    });
    let class = classes!("button", matches!(supply, Supply::Previewed { .. }).then_some("primary"));
    html! { <><button {class} onclick={want.reform(drop)}>{"Download the site"}</button>{given(supply, &said)}</> }
}

/// Of the event with this id, or of all.
async fn download_page(supply: &Supply, only: Option<String>, name: &str) -> Said {
    let name = format!("{name}.html");
    download(&name, Blob::new(supply.site().await?.single_page(only).await?.as_str()))?;
    Ok(format!("{name} is in your downloads."))
}

/// For a site that is of one congress.
#[component]
pub fn WholePage(FileProps { supply, name }: &FileProps) -> Html {
    let name = Some(slug(name)).filter(|it| !it.is_empty()).unwrap_or("results".to_owned());
    let (want, said) = use_giving(supply, async move |supply: Supply, ()| {
        download_page(&supply, None, &name).await
    });
    html! { <><button class="button" onclick={want.reform(drop)}>{"Download it all as one page"}</button>{given(supply, &said)}</> }
}

#[derive(Properties, PartialEq)]
pub struct ExtrasProps {
    pub supply: Supply,
    /// Each one's id and title, the latest first.
    pub events: Vec<(String, String)>,
}

#[component]
pub fn Extras(ExtrasProps { supply, events }: &ExtrasProps) -> Html {
    let (chosen, subject, form) =
        (use_state(|| None::<String>), use_state(|| SUBJECTS[0]), use_state(|| FORMS[0]));
    let events = [events.clone(), choices(&[("", "Every event")])].concat();
    // Withholding a name can change an event's id.
    let event =
        events.iter().find(|(id, _)| Some(id) == chosen.as_ref()).unwrap_or(&events[0]).0.clone();
    let only = Some(event.clone()).filter(|id| !id.is_empty());
    let wanted = (subject.0, only.clone(), form.0);
    let table =
        use_task((supply.previewed().cloned(), wanted.clone()), async |(site_worker, wanted)| {
            match site_worker {
                Some(site_worker) => site_worker.table(wanted.0, wanted.1, wanted.2).await,
                None => Ok(String::new()),
            }
        });
    let text = table.as_deref().cloned().and_then(Result::ok).unwrap_or_default();

    let (single, single_said) = use_giving(supply, async move |supply: Supply, ()| {
        download_page(&supply, only.clone(), only.as_deref().unwrap_or("results")).await
    });
    // Safari copies only straight after a click, so the text on show is used where there is one.
    let shown = Some(text.clone()).filter(|text| !text.is_empty());
    let (copy, copy_said) = use_giving(supply, async move |supply: Supply, ()| {
        const REFUSED: &str = "The browser would not copy it. Select the text and copy that.";
        let site_worker = supply.site().await?;
        let text = match shown {
            Some(text) => text,
            None => site_worker.table(wanted.0, wanted.1, wanted.2).await?,
        };
        let has_clipboard =
            js_sys::Reflect::has(&window().navigator(), &"clipboard".into()) == Ok(true);
        let copying = has_clipboard.then(|| window().navigator().clipboard().write_text(&text));
        copying.ok_or(REFUSED)?.await.map_err(|_| REFUSED)?;
        Ok("The table is copied.".to_owned())
    });
    let set = chosen.setter();
    html! {
        <details class="look">
            <summary>{"One page to send, or a table to paste"}</summary>
            <Select label="Event" choices={events} value={event} onchange={move |id| set.set(Some(id))} />
            <p><button class="button" onclick={single.reform(drop)}>{"Download one page"}</button></p>
            {status(&single_said)}
            <div class="buttons">{among("Table", &SUBJECTS, &subject)}{among("Format", &FORMS, &form)}</div>
            <p><textarea rows="4" readonly=true aria-label="The table, to paste" value={text} /></p>
            <button class="button" onclick={copy.reform(drop)}>{"Copy the table"}</button>
            if let Some(Err(cause)) = table.as_deref() { {states::trouble(cause)} }
            {status(&copy_said)}
        </details>
    }
}

fn among<T: Copy + 'static>(
    label: &'static str,
    all: &'static [(T, &'static str)],
    chosen: &UseStateHandle<(T, &'static str)>,
) -> Html {
    let (set, choices) = (
        chosen.setter(),
        Vec::from_iter(all.iter().map(|choice| (choice.1.to_owned(), choice.1.to_owned()))),
    );
    let onchange = move |words: String| {
        all.iter().filter(|choice| choice.1 == words).for_each(|&choice| set.set(choice))
    };
    html! { <Select {label} {choices} value={chosen.1} {onchange} /> }
}
