//! The user's say in what a file leaves open.

use std::rc::Rc;

use wallchart_core::event::{Points, Scale, Scoring};
use wallchart_formats::{DateOrder, NoteKind, Options, Severity};
use yew::prelude::*;

use super::{batch::BatchFile, rows::FileRows};
use crate::components::controls::Select;

const DATE_ORDERS: [(DateOrder, &str); 3] = [
    (DateOrder::DayFirst, "Day, month, year"),
    (DateOrder::MonthFirst, "Month, day, year"),
    (DateOrder::YearFirst, "Year, month, day"),
];

const ENCODINGS: [(&str, &str); 13] = [
    ("utf-8", "Unicode (UTF-8)"),
    ("windows-1252", "Western European"),
    ("windows-1250", "Central European"),
    ("iso-8859-2", "Central European (ISO)"),
    ("windows-1257", "Baltic"),
    ("windows-1251", "Cyrillic"),
    ("windows-1253", "Greek"),
    ("windows-1254", "Turkish"),
    ("windows-1255", "Hebrew"),
    ("windows-1256", "Arabic"),
    ("gbk", "Chinese"),
    ("shift_jis", "Japanese"),
    ("macintosh", "Old Macintosh"),
];

/// A win, a draw and a loss, in half points.
const SCORINGS: [[i32; 3]; 4] = [[2, 1, 0], [6, 2, 0], [4, 2, 0], [6, 4, 2]];

const SCALES: [(Scale, &str); 2] =
    [(Scale::Elo, "Four-digit ratings"), (Scale::Grade, "Three-digit grades")];

/// No setting makes results of a picture or an empty file.
pub fn may_help(item: &BatchFile) -> bool {
    let is_hopeless = item.refusal().is_none_or(|refusal| refusal.holds_no_results());
    !is_hopeless || item.columns().is_some() || item.options != Options::default()
}

pub fn settings(item: &Rc<BatchFile>, is_alone: bool, onchange: &Callback<Options>) -> Html {
    let options = &item.options;
    let doubts = |kind: NoteKind| {
        item.notes().iter().any(|note| note.kind == kind && note.severity > Severity::Note)
    };
    // They open by themselves where they are needed, and stay open once they have been used.
    let is_set = options.date_order.is_some() || options.encoding.is_some();
    let is_needed = is_set || doubts(NoteKind::Date) || doubts(NoteKind::Encoding);
    let needs_columns = doubts(NoteKind::Columns) || doubts(NoteKind::UnknownFormat);

    let scorings = SCORINGS.map(|halves| {
        let [win, draw, loss] = halves.map(|halves| Points::HALF * halves);
        (Scoring::new(win, draw, loss), format!("{win}–{draw}–{loss}"))
    });
    let form = OptionsForm { options, onchange };
    html! {
        <>
            for at in 0..item.tables().len() {
                <FileRows item={item.clone()} {at} is_needed={at == 0 && (is_alone || needs_columns)} onchange={onchange.clone()} />
            }
            <details open={is_needed}>
                <summary>{"Dates, character set and scoring"}</summary>
                <div class="fields">
                    {form.select("Order of dates", DATE_ORDERS, |options| &mut options.date_order)}
                    {form.select(
                        "Character set",
                        ENCODINGS.map(|(label, text)| (label.to_owned(), text)),
                        |options| &mut options.encoding,
                    )}
                    {form.select("Win, draw and loss", scorings, |options| &mut options.scoring)}
                    {form.select("Rating scale", SCALES, |options| &mut options.scale)}
                </div>
            </details>
        </>
    }
}

struct OptionsForm<'a> {
    options: &'a Options,
    onchange: &'a Callback<Options>,
}

impl OptionsForm<'_> {
    /// One option's values, after the choice that leaves it to the file.
    fn select<T: Clone + PartialEq, const N: usize>(
        &self,
        label: &'static str,
        values: [(T, impl Into<String>); N],
        field: fn(&mut Options) -> &mut Option<T>,
    ) -> Html {
        let with = |value: Option<T>| {
            let mut options = self.options.clone();
            *field(&mut options) = value;
            options
        };
        let mut outcomes = vec![("Automatic".to_owned(), with(None))];
        outcomes.extend(values.map(|(value, text)| (text.into(), with(Some(value)))));
        self.choose_between(label, outcomes)
    }

    fn choose_between(&self, label: &'static str, outcomes: Vec<(String, Options)>) -> Html {
        let choices: Vec<_> =
            outcomes.iter().map(|(text, _)| (text.clone(), text.clone())).collect();
        let current = outcomes.iter().find(|(_, options)| options == self.options);
        let value = current.map(|(text, _)| text.clone()).unwrap_or_default();
        let onchange = self.onchange.reform(move |chosen: String| {
            let outcome = outcomes.iter().find(|(text, _)| *text == chosen);
            outcome.map(|(_, options)| options.clone()).unwrap_or_default()
        });
        html! { <Select {label} {choices} {value} {onchange} /> }
    }
}
