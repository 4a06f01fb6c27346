//! A book that is open in this tab, and the one way in which it is saved.

use std::rc::Rc;

use web_sys::Blob;
use yew::{platform::spawn_local, prelude::*};

use super::linked;
use crate::{
    components::{exports::download, states},
    history::UndoDirection,
    hooks::{use_task, use_window_event},
    state::{Action, App, AppState, Store, use_store},
    storage::{
        books::{self, BookLabel, BookStep, Saving, Unsaved},
        now,
        stored_event::{SAMPLE_BOOK, is_sample},
    },
    words::slug,
    workers::book::{self, outline::Outline},
};

pub const SAMPLE: &str = SAMPLE_BOOK;

/// Each step of undo stores the whole book. The latest is kept whatever its size.
const MOST_STEPS: usize = 30;
const MOST_BYTES_OF_STEPS: u64 = 50_000_000;

#[derive(Clone, Debug, PartialEq)]
pub struct OpenBook {
    pub id: String,
    /// That of the stored copy from which it came; 0 if there is none.
    pub revision: u32,
    pub text: Blob,
    pub outline: Rc<Outline>,
    /// When it was last changed, if that is known.
    pub changed: Option<u64>,
    /// The changes that can be undone, the latest last.
    pub earlier: Vec<BookStep>,
    /// Those that were undone, the latest last.
    pub later: Vec<BookStep>,
    /// Why the stored copy lacks the latest changes.
    pub unsaved: Option<String>,
    /// The book before its latest change, until it is saved.
    before: Option<(Blob, Rc<Outline>)>,
}

impl OpenBook {
    pub fn new(id: String, text: Blob, outline: Outline) -> Self {
        Self {
            id,
            revision: 0,
            text,
            outline: Rc::new(outline),
            changed: Some(now()),
            earlier: Vec::new(),
            later: Vec::new(),
            unsaved: None,
            before: None,
        }
    }

    /// After a change of the site's settings.
    pub fn changed(&self, text: Blob, outline: Outline) -> Self {
        self.after("The site’s settings are changed.".to_owned(), text, outline)
    }

    /// After a step that can be undone.
    pub fn after(&self, summary: String, text: Blob, outline: Outline) -> Self {
        let (mut earlier, mut bytes) = (self.earlier.clone(), self.text.size() as u64);
        let too_many = earlier.iter().rposition(|step| {
            bytes += step.bytes;
            bytes > MOST_BYTES_OF_STEPS
        });
        let first = too_many.map_or(0, |at| at + 1);
        earlier.drain(..first.max(earlier.len().saturating_sub(MOST_STEPS - 1)));
        earlier.push(self.step_back(summary));
        let (outline, changed) = (Rc::new(outline), Some(now()));
        Self { text, outline, changed, earlier, later: Vec::new(), ..self.about_to_change() }
    }

    fn about_to_change(&self) -> Self {
        Self { before: Some((self.text.clone(), self.outline.clone())), ..self.clone() }
    }

    fn step_back(&self, summary: String) -> BookStep {
        BookStep {
            time: now(),
            summary,
            bytes: self.text.size() as u64,
            text: Some(self.text.clone()),
        }
    }

    /// With the summary of the change.
    pub async fn retraced(&self, way: UndoDirection) -> Result<(Self, String), String> {
        let mut book = self.about_to_change();
        let (from, to) = match way {
            UndoDirection::Undo => (&mut book.earlier, &mut book.later),
            UndoDirection::Redo => (&mut book.later, &mut book.earlier),
        };
        let step = from.pop().ok_or("There is no such change.")?;
        to.push(self.step_back(step.summary.clone()));
        let text = books::load_step(&self.id, &step).await?;
        book.text = text.ok_or("This browser no longer has a record of that change.")?;
        book.outline = Rc::new(book::open(self.outline.name.clone(), &book.text).await?);
        book.changed = Some(now());
        Ok((book, step.summary))
    }

    pub fn label(&self) -> BookLabel {
        let mut label = BookLabel::new(&self.id, &self.outline.name);
        (label.revision, label.changed) = (self.revision, self.changed);
        (label.earlier, label.later) = (self.earlier.clone(), self.later.clone());
        label.linked.clone_from(&self.outline.linked);
        label
    }

    async fn store(&mut self) -> Result<(), Unsaved> {
        let mut label = self.label();
        label.revision += 1;
        match books::save(&label, &self.text).await {
            Ok(()) => self.earlier.iter_mut().chain(&mut self.later).for_each(|it| it.text = None),
            // When space is short, the book matters more than its undo.
            Err(Unsaved::Failed(_)) => {
                (label.earlier, label.later) = Default::default();
                books::save(&label, &self.text).await?;
                self.earlier.retain(|step| step.text.is_some());
                self.later.retain(|step| step.text.is_some());
            }
            Err(overtaken) => return Err(overtaken),
        }
        self.revision = label.revision;
        Ok(())
    }

    /// Stores it, and makes it the book on show. A failed save leaves it on show, marked so.
    ///
    /// # Errors
    /// If another tab has changed the book, whose version is then shown instead.
    pub async fn save(mut self, app: &App) -> Result<Rc<Self>, String> {
        let _saving = Saving::begin();
        match self.store().await {
            Ok(()) => self.unsaved = None,
            Err(Unsaved::Failed(cause)) => self.unsaved = Some(cause),
            Err(Unsaved::Overtaken) => match stored(&self.id).await {
                Ok(Some(theirs)) if self.unsaved.is_none() => {
                    app.dispatch(Action::ShowBook(Rc::new(theirs)));
                    return Err(
                        "This rating list was changed in another tab, and that version is now \
                         shown. Your last change was not made: make it again if it is still \
                         needed."
                            .to_owned(),
                    );
                }
                _ => self.unsaved = Some("it has been changed in another tab".to_owned()),
            },
        }
        // The events come first, or the book would be offered its own change back.
        if let Some((text, outline)) = self.before.take()
            && let Err(cause) = linked::carry_back((&text, &outline), &self, app).await
        {
            app.dispatch(Action::Warn(cause));
        }
        let book = Rc::new(self);
        app.dispatch(Action::ShowBook(book.clone()));
        Ok(book)
    }
}

pub fn download_book(name: &str, text: &Blob) -> Result<(), String> {
    let stem = Some(slug(name)).filter(|stem| !stem.is_empty());
    download(&format!("{}.json", stem.as_deref().unwrap_or("book")), text.clone().into())
}

/// Whether or not it has been removed.
async fn stored(id: &str) -> Result<Option<OpenBook>, String> {
    let Some((label, text)) = books::load(id).await? else { return Ok(None) };
    let outline = book::open(label.name, &text).await?;
    let BookLabel { revision, changed, earlier, later, .. } = label;
    Ok(Some(OpenBook {
        revision,
        changed,
        earlier,
        later,
        ..OpenBook::new(label.id, text, outline)
    }))
}

/// As storage has it, unless this tab has changes that it could not save.
pub async fn latest(id: &str, state: &AppState) -> Result<Option<OpenBook>, String> {
    match state.book(id).filter(|book| book.unsaved.is_some()) {
        Some(book) => Ok(Some(OpenBook::clone(book))),
        None => stored(id).await,
    }
}

/// Every book but the removed: those open in this tab, then the other stored ones. The sample is
/// last, and is named as one.
pub async fn all_books(open: &[Rc<OpenBook>]) -> Result<Vec<BookLabel>, String> {
    let is_other =
        |label: &BookLabel| label.removed.is_none() && open.iter().all(|it| it.id != label.id);
    let others = books::labels().await?.into_iter().filter(is_other);
    let all = open.iter().map(|book| book.label()).chain(others);
    let (samples, mut all): (Vec<BookLabel>, Vec<BookLabel>) =
        all.partition(|label| is_sample(&label.id));
    for mut sample in samples {
        sample.name += " (sample)";
        all.push(sample);
    }
    Ok(all)
}

/// The keys and details of everybody in every book.
pub async fn people_of_books(
    open: Vec<Rc<OpenBook>>,
) -> Result<Vec<(BookLabel, Vec<book::Member>)>, String> {
    let mut all = Vec::new();
    for label in all_books(&open).await? {
        if let Some(people) = people_of(&label.id, &open).await? {
            all.push((label, people));
        }
    }
    Ok(all)
}

/// The same for one book, unless it has been deleted.
pub async fn people_of(
    id: &str,
    open: &[Rc<OpenBook>],
) -> Result<Option<Vec<book::Member>>, String> {
    let text = match open.iter().find(|book| book.id == id) {
        Some(book) => Some(book.text.clone()),
        None => books::load(id).await?.map(|loaded| loaded.1),
    };
    let Some(text) = text else { return Ok(None) };
    book::people(&text).await.map(Some)
}

/// It is stored only once it has been changed.
async fn sample() -> Result<OpenBook, String> {
    let bytes = crate::host::file("samples/county.json").await?;
    let text: Blob = gloo::file::Blob::new(bytes.as_slice()).into();
    let outline = book::open(SAMPLE.to_owned(), &text).await?;
    Ok(OpenBook::new(SAMPLE.to_owned(), text, outline))
}

enum Found {
    Book,
    Removed,
    Nothing,
}

/// The book with this id, or what to show in its place. It follows what other tabs save, and
/// takes in the new results of its kept events.
#[hook]
pub fn use_book(id: &str) -> Result<Rc<OpenBook>, Html> {
    let store = use_store();
    let open = store.book(id).cloned();
    let app = store.dispatcher();
    let found = use_task((id.to_owned(), open.is_some()), async move |(id, is_open)| {
        if is_open {
            return Ok(Found::Book);
        }
        let is_removed = |label: &BookLabel| label.id == id && label.removed.is_some();
        if books::labels().await?.iter().any(is_removed) {
            return Ok(Found::Removed);
        }
        let book = match stored(&id).await? {
            None if id == SAMPLE => sample().await?,
            None => return Ok(Found::Nothing),
            Some(book) => book,
        };
        app.dispatch(Action::ShowBook(Rc::new(book)));
        Ok::<Found, String>(Found::Book)
    });
    let is_lacking = found.as_deref().is_some_and(|found| !matches!(found, Ok(Found::Book)));
    use_effect_with(is_lacking.then(|| id.to_owned()), {
        let app = store.dispatcher();
        move |id| {
            app.dispatch(Action::Lack(id.clone()));
            move || app.dispatch(Action::Lack(None))
        }
    });
    // Another tab may have changed it while this one showed another page, or was asleep.
    let follow = {
        let (store, id) = (store.clone(), id.to_owned());
        move || spawn_local(catch_up(id.clone(), store.clone()))
    };
    use_effect_with(id.to_owned(), {
        let follow = follow.clone();
        move |_| {
            follow();
            books::on_save(follow)
        }
    });
    use_window_event("focus", move |event| {
        if event.target_dyn_into::<web_sys::Element>().is_none() {
            follow();
        }
    });
    let is_up_to_date = linked::use_new_results(open.as_ref());
    open.filter(|_| is_up_to_date).ok_or_else(|| match found.as_deref() {
        Some(Err(cause)) => {
            states::trouble(&format!("{cause}\nIt can still be downloaded under Rating lists."))
        }
        Some(Ok(Found::Removed)) => states::empty(
            "This rating list was removed",
            "You can restore it as it was.",
            html! { <a class="button primary" href="#/removed">{"See what was removed"}</a> },
        ),
        Some(Ok(Found::Nothing)) => states::empty(
            "This rating list is not in this browser",
            "A rating list is saved only on the computer that made it. Download its file there, \
             and open it here.",
            html! { <a class="button primary" href="#/ratings">{"Go to Rating lists"}</a> },
        ),
        _ => states::waiting("Opening the rating list…"),
    })
}

async fn catch_up(id: String, store: Store) {
    let is_behind = |revision: u32| {
        store.book(&id).is_some_and(|known| known.unsaved.is_none() && known.revision < revision)
    };
    let labels = books::labels().await.unwrap_or_default();
    if labels.iter().any(|label| label.id == id && is_behind(label.revision))
        && let Ok(Some(newer)) = stored(&id).await
        && is_behind(newer.revision)
    {
        store.dispatch(Action::ShowBook(Rc::new(newer)));
    }
}
