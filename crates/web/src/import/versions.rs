//! What to do when a file holds another version of something that is in this browser.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::{
    storage::when,
    words::{grouped, grouped_count, listed},
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VersionAnswer {
    Replace,
    /// Replaces only the sections in [`VersionClash::further_on`].
    FurtherOn,
    Both,
    Skip,
}

#[derive(PartialEq)]
pub struct VersionSummary {
    pub holds: String,
    /// How many of its items the other version lacks.
    pub extra: usize,
    pub changed: Option<u64>,
}

#[derive(PartialEq)]
pub struct VersionClash {
    pub title: String,
    /// What [`VersionSummary::extra`] counts.
    pub item: &'static str,
    pub here: VersionSummary,
    pub file: VersionSummary,
    /// For a congress: what would become of each section, in a sentence each.
    pub sections: Vec<String>,
    /// Where each has sections that are further on, those of the file.
    pub further_on: Vec<String>,
}

impl VersionClash {
    /// A file's date may be only that of a copy, so what each lacks is said too.
    fn verdict(&self) -> String {
        let Self { here, file, item, .. } = self;
        let by_date = match here.changed.zip(file.changed) {
            Some((here, file)) if here > file => "The one in this browser is newer. ",
            Some(_) if here.extra > 0 && file.extra == 0 => {
                "The file has the later date, but its contents look older. "
            }
            Some(_) => "The file has the later date. ",
            None => "",
        };
        let loss = match here.extra {
            0 if file.extra == 0 => {
                format!("They have the same {item}s, and differ in other ways.")
            }
            0 => format!("The file has every {item} that is in this browser."),
            count => {
                format!(
                    "Replacing it would remove {} that the file does not have.",
                    grouped_count(count, item)
                )
            }
        };
        format!("{by_date}{loss}")
    }
}

#[derive(Properties, PartialEq)]
pub struct QuestionsProps {
    /// At least one.
    pub clashes: Rc<Vec<VersionClash>>,
    pub ondone: Callback<Vec<VersionAnswer>>,
}

/// Asks about each in turn. Nothing is changed until all are answered.
#[component]
pub fn Questions(QuestionsProps { clashes, ondone }: &QuestionsProps) -> Html {
    const CHOICES: [(VersionAnswer, &str, &str); 3] = [
        (
            VersionAnswer::Both,
            "Keep both",
            "The file’s version is added beside the one in this browser.",
        ),
        (
            VersionAnswer::Replace,
            "Replace it",
            "The file’s version takes its place. You can undo this.",
        ),
        (VersionAnswer::Skip, "Leave it out", "The one in this browser stays as it is."),
    ];
    let (answers, for_all) = (use_state(Vec::<VersionAnswer>::new), use_node_ref());
    let Some(clash) = clashes.get(answers.len()) else { return Html::default() };
    let others = clashes.len() - answers.len() - 1;
    let choice = |(answer, label, meaning): (VersionAnswer, &str, &str)| {
        let (answers, for_all, ondone) = (answers.clone(), for_all.clone(), ondone.clone());
        let count = clashes.len();
        let onclick = move |_| {
            let is_for_all = for_all.cast::<HtmlInputElement>().is_some_and(|it| it.checked());
            let mut given = (*answers).clone();
            if given.len() < count {
                given.resize(if is_for_all { count } else { given.len() + 1 }, answer);
                answers.set(given.clone());
                if given.len() == count {
                    ondone.emit(given);
                }
            }
        };
        html! { <li><button class="button" {onclick}>{label}</button><span>{meaning}</span></li> }
    };
    let row = |label: String, cell: &dyn Fn(&VersionSummary) -> String| {
        html! { <tr><th scope="row">{label}</th><td>{cell(&clash.here)}</td><td>{cell(&clash.file)}</td></tr> }
    };
    html! {
        <section class="versions">
            <h3>{format!("Another version of “{}” is in this browser", clash.title)}</h3>
            <table>
                <thead><tr><td /><th scope="col">{"In this browser"}</th><th scope="col">{"In the file"}</th></tr></thead>
                <tbody>
                    {row("Date".to_owned(), &|it| it.changed.map_or("Not known".to_owned(), when))}
                    {row("Contains".to_owned(), &|it| it.holds.clone())}
                    {row("Only in this one".to_owned(), &|it| grouped_count(it.extra, clash.item))}
                </tbody>
            </table>
            if !clash.sections.is_empty() { <ul>for line in &clash.sections { <li>{line}</li> }</ul> }
            <p role="status">{clash.verdict()}</p>
            if others > 0 {
                <label class="check">
                    <input ref={for_all.clone()} type="checkbox" />
                    {format!("Give the same answer for the other {}", grouped(others))}
                </label>
            }
            <ul class="choices">
                if !clash.further_on.is_empty() {
                    {choice((VersionAnswer::FurtherOn, "Use the later version of each section", &format!(
                        "Only {} will come from the file, so that no result is lost. You can undo this.",
                        listed(clash.further_on.clone())
                    )))}
                }
                {for CHOICES.map(&choice)}
            </ul>
        </section>
    }
}
