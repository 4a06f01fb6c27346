//! What can be taken away: the zip, one page to send, and a table to paste.

use std::{cell::RefCell, rc::Rc};

use gloo::{file::Blob, utils::window};
use wallchart_site::{Subject, TableForm};
use yew::{platform::spawn_local, prelude::*};

use crate::{
    components::{
        controls::{Select, choices},
        exports::download,
        states,
    },
    hooks::use_task,
    words::{grouped_count, slug},
    workers::book::site::SiteWorker,
};

const SUBJECTS: [(Subject, &str); 3] = [
    (Subject::Standings, "Standings"),
    (Subject::Crosstable, "Crosstable"),
    (Subject::Ratings, "Rating list"),
];
const FORMS: [(TableForm, &str); 2] =
    [(TableForm::Html, "HTML"), (TableForm::Markdown, "Markdown")];

/// The site of the present results and settings.
#[derive(Clone, PartialEq)]
pub struct Current {
    /// `None` while it is being made.
    pub site: Option<Result<Rc<SiteWorker>, String>>,
    /// The names to withhold that were there before this visit, or have been queried in it.
    pub queried: Rc<RefCell<Vec<String>>>,
}

impl Current {
    fn site_worker(&self) -> Option<&Rc<SiteWorker>> {
        self.site.as_ref()?.as_ref().ok()
    }

    /// A slip in a new name would publish it, so one that fits nobody stops the first try.
    fn checked(&self) -> Result<Rc<SiteWorker>, String> {
        let site_worker =
            self.site_worker().ok_or("There is no site to take. The preview says why.")?;
        let mut queried = self.queried.borrow_mut();
        let Some(name) = site_worker.contents.unfound.iter().find(|name| !queried.contains(name))
        else {
            return Ok(site_worker.clone());
        };
        queried.push(name.clone());
        Err(format!(
            "Nobody here is called “{name}”, so nothing was taken. Check the spelling. If it is \
             right, press the button again."
        ))
    }
}

/// For a button that gives out some of the site: its click, and what came of that. A click that comes
/// while the site is being made waits for it.
#[hook]
fn use_giving<F>(
    current: &Current,
    work: impl FnOnce(Rc<SiteWorker>) -> F + 'static,
) -> (Callback<MouseEvent>, Html)
where
    F: Future<Output = Result<String, String>> + 'static,
{
    let is_wanted = use_state(|| false);
    let said = use_state(|| None::<(std::rc::Weak<SiteWorker>, Result<String, String>)>);
    let of_site = current.site_worker().map(Rc::downgrade).unwrap_or_default();
    let (want, say, site) = (is_wanted.setter(), said.setter(), of_site.clone());
    use_effect_with((*is_wanted, current.clone()), move |(is_wanted, current)| {
        if *is_wanted && current.site.is_some() {
            want.set(false);
            say.set(Some((site.clone(), Ok(WAIT.to_owned()))));
            let site_worker = current.checked();
            spawn_local(
                async move { say.set(Some((site, async { work(site_worker?).await }.await))) },
            );
        }
    });
    // What was said of an earlier site is not true of this one.
    let said = said.as_ref().filter(|(site, _)| site.ptr_eq(&of_site) && current.site.is_some());
    let said = match said {
        _ if *is_wanted => Ok(WAIT.to_owned()),
        Some((_, said)) => said.clone(),
        None => Ok(String::new()),
    };
    let status = html! {
        <>
            <p class="footnote" role="status">{said.as_ref().ok().cloned()}</p>
            if let Err(cause) = &said { {states::trouble(cause)} }
        </>
    };
    (Callback::from(move |_| is_wanted.set(true)), status)
}

const WAIT: &str = "One moment…";

#[derive(Properties, PartialEq)]
pub struct ZipProps {
    pub current: Current,
    pub name: Option<String>,
}

#[component]
pub fn Zip(ZipProps { current, name }: &ZipProps) -> Html {
    let name = format!("{}.zip", slug(&format!("{} site", name.as_deref().unwrap_or("results"))));
    let (onclick, status) = use_giving(current, async move |site_worker: Rc<SiteWorker>| {
        let (files, zip) = site_worker.zip().await?;
        download(&name, zip.into())?;
        let files = grouped_count(files, "file");
        Ok(match site_worker.contents.withheld {
            0 => format!(
                "{name} is in your downloads, with {files} and no name withheld. Unpack it on your host."
            ),
            count => format!(
                "{name} is in your downloads, with {files} and {} withheld. Delete the old site from \
                 your host, and then unpack this one.",
                grouped_count(count, "name")
            ),
        })
    });
    html! { <div><button class="button primary" {onclick}>{"Download the site"}</button>{status}</div> }
}

#[derive(Properties, PartialEq)]
pub struct ExtrasProps {
    pub current: Current,
    /// Each one's id and title, the latest first.
    pub events: Vec<(String, String)>,
}

#[component]
pub fn Extras(ExtrasProps { current, events }: &ExtrasProps) -> Html {
    let (chosen, subject, form) =
        (use_state(|| None::<String>), use_state(|| SUBJECTS[0]), use_state(|| FORMS[0]));
    let events = [events.clone(), choices(&[("", "Every event")])].concat();
    // Withholding a name can change an event's id.
    let event =
        events.iter().find(|(id, _)| Some(id) == chosen.as_ref()).unwrap_or(&events[0]).0.clone();
    let only = Some(event.clone()).filter(|id| !id.is_empty());
    let wanted = (subject.0, only.clone(), form.0);
    let table = use_task(
        (current.site_worker().cloned(), wanted.clone()),
        async |(site_worker, wanted)| match site_worker {
            Some(site_worker) => site_worker.table(wanted.0, wanted.1, wanted.2).await,
            None => Ok(String::new()),
        },
    );
    let text = table.as_deref().cloned().and_then(Result::ok).unwrap_or_default();

    let (single, single_status) = use_giving(current, async move |site_worker: Rc<SiteWorker>| {
        let name = format!("{}.html", only.as_deref().unwrap_or("results"));
        download(&name, Blob::new(site_worker.single_page(only).await?.as_str()))?;
        Ok(format!("{name} is in your downloads."))
    });
    // Safari copies only straight after a click, so the text on show is used where there is one.
    let shown = Some(text.clone()).filter(|text| !text.is_empty());
    let (copy, copy_status) = use_giving(current, async move |site_worker: Rc<SiteWorker>| {
        const REFUSED: &str = "The browser would not copy it. Select the text and copy that.";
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
            <p><button class="button" onclick={single}>{"Download one page"}</button></p>
            {single_status}
            <div class="buttons">{among("Table", &SUBJECTS, &subject)}{among("As", &FORMS, &form)}</div>
            <p><textarea rows="4" readonly=true aria-label="The table, to paste" value={text} /></p>
            <button class="button" onclick={copy}>{"Copy the table"}</button>
            if let Some(Err(cause)) = table.as_deref() { {states::trouble(cause)} }
            {copy_status}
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
