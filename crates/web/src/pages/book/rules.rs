//! The committee's rules, the pools, and the book's own settings.

use wallchart_core::{
    book::{Edit, PeriodLength, Rules},
    event::Rating,
};
use wallchart_report::long_day;
use yew::prelude::*;

use super::{BookViewProps, reports::pool_control};
use crate::{
    components::{
        controls::{Select, choices, month_choices},
        form::{Answers, Form, field},
        settings::{self, SettingControl},
    },
    hooks::use_task,
    import::choose_button,
    words::{capitalised, grouped_count},
    workers::book,
};

const CONVERSIONS: [(&str, &str); 5] = [
    ("", "No conversion, unless the scale changes"),
    ("fide-rise", "FIDE’s rise of March 2024"),
    ("dwz-rise", "The German rise of June 2026"),
    ("ecf-to-fide", "ECF to FIDE"),
    ("fide-to-uschess", "FIDE to US Chess"),
];

#[component]
pub fn RulesView(props: &BookViewProps) -> Html {
    let (pool, editor) = (props.pool(), &props.editor);
    let entry = |(rules, words): &(Rules, Vec<String>)| {
        let name = Some(pool.name.clone());
        let take_back = rules
            .from
            .map(|from| editor.edit(move |_| Edit::DropRules { pool: name.clone(), from }));
        html! {
            <li>
                <span>
                    <small>{rules.from.map_or("From the start".to_owned(), |from| format!("From {}", long_day(from)))}</small>
                    {words.join(". ")}{"."}
                </span>
                if let Some(onclick) = take_back { <button class="button quiet" {onclick}>{"Remove these rules"}</button> }
            </li>
        }
    };
    let since = pool.starts.map(|day| format!(", from {}", long_day(day))).unwrap_or_default();
    let starting = match pool.starting_players {
        0 => "There is none, so everybody begins as a newcomer.".to_owned(),
        count => format!("{}{since}.", grouped_count(count, "player")),
    };
    let latest = pool.rules.last().map(|(rules, _)| rules.clone());
    html! {
        <>
            if props.book.outline.pools.len() > 1 { <div class="toolbar">{pool_control(props)}</div> }
            <div class="report">
                <ul class="entries">{for pool.rules.iter().map(entry)}</ul>
                <h2>{"Change the rules"}</h2>
                if let Some(rules) = latest.clone() {
                    <RulesEditor key={format!("{} {rules:?}", pool.name)} view={props.clone()} rules={rules.clone()} />
                }
                <h2>{"The starting list"}</h2>
                <p>{starting}</p>
                {choose_button("button", "Load a starting list")}
                <super::from_federation::FromFederation ..props.clone() />
                <h2>{"Name and rating bands"}</h2>
                {book_settings(props)}
                if let Some(rules) = latest { {new_pool(props, rules)} }
            </div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct RulesEditorProps {
    view: BookViewProps,
    rules: Rules,
}

#[component]
fn RulesEditor(RulesEditorProps { view, rules }: &RulesEditorProps) -> Html {
    let presets = use_task((), |()| book::presets());
    let presets = presets.as_deref().cloned().and_then(Result::ok).unwrap_or_default();
    let draft = use_state(|| rules.clone());
    let has_lists = !view.pool().lists.is_empty();
    let systems: Vec<_> =
        presets.iter().map(|(title, rules)| (rules.system.clone(), title.clone())).collect();
    let set_system = {
        let draft = draft.clone();
        Callback::from(move |system: String| {
            let mut rules = (*draft).clone();
            rules.system = system;
            draft.set(rules);
        })
    };
    // What was as usual for the old system becomes as usual for the new one. The rest stays.
    let take_preset = {
        let draft = draft.clone();
        move |system: String| {
            let usual =
                |name: &str| presets.iter().map(|preset| &preset.1).find(|it| it.system == name);
            let mut rules = (*draft).clone();
            if let (Some(old), Some(new)) = (usual(settings::name(&rules.system)), usual(&system)) {
                rules.period = if rules.period == old.period { new.period } else { rules.period };
                rules.min_games =
                    if rules.min_games == old.min_games { new.min_games } else { rules.min_games };
            }
            rules.system = system;
            draft.set(rules);
        }
    };
    let onsubmit = {
        let (edits, pool, draft) =
            (view.editor.edits.clone(), view.pool().name.clone(), (*draft).clone());
        let before = rules.clone();
        move |form: Answers| {
            let mut rules = draft.clone();
            rules.from = form.parsed("day")?;
            if has_lists && rules.from.is_none() == (form.text("when") == "day") {
                return Err("Give the date on which the new rules begin, or choose “From the start” and leave the date empty.".to_owned());
            }
            (rules.period, rules.first_month) = (form.required("period")?, form.required("month")?);
            (rules.min_games, rules.lapse) = (
                form.number("games")?.unwrap_or(0),
                form.number("lapse")?.filter(|&months| months > 0),
            );
            (rules.file_ratings, rules.convert) =
                (form.text("newcomers") == "file", form.parsed("convert")?);
            edits.emit(vec![Edit::Amend {
                pool: Some(pool.clone()),
                before: before.clone(),
                after: rules,
            }]);
            Ok(())
        }
    };
    let name = settings::name(&draft.system);
    let period = |length: PeriodLength| {
        (
            length.to_string(),
            if length == PeriodLength::Event {
                "Each event".to_owned()
            } else {
                capitalised(&length.to_string())
            },
        )
    };
    let months = month_choices();
    let newcomers = choices(&[
        ("file", "Any rating in the results file"),
        ("none", "No rating, unless I give an estimate"),
    ]);
    let when = choices(&[
        ("day", "From a date: earlier lists stay as they are"),
        ("start", "From the start: every list is recalculated"),
    ]);
    html! {
        <Form submit="Save the rules" {onsubmit}>
            if view.pool().rules.len() > 1 {
                <p class="note">{"These are the latest rules. If you apply a change from the start, the earlier rules keep their other settings."}</p>
            }
            <div class="row">
                <Select label="Rating system" choices={systems} value={name.to_owned()} onchange={take_preset} />
                {settings::fields(&draft.system, &SettingControl::of_scheme(name), &set_system)}
            </div>
            <div class="row">
                {field("period", "How often a list comes out").holding(Some(draft.period)).among(PeriodLength::all().map(period).collect()).draw()}
                {field("month", "The season begins in").holding(Some(draft.first_month)).among(months).draw()}
                {field("games", "Games needed for an established rating").holding(Some(draft.min_games)).wide(8).draw()}
                {field("lapse", "Months without a game before a player is left off").holding(draft.lapse).such_as("never").wide(8).draw()}
                {field("newcomers", "A newcomer starts from").holding(Some(if draft.file_ratings { "file" } else { "none" })).among(newcomers).draw()}
            </div>
            if has_lists {
                <div class="row">
                    {field("when", "The new rules apply").among(when).draw()}
                    {field("day", "Date they begin").date().draw()}
                    {field("convert", "Convert the ratings on that date").among(choices(&CONVERSIONS)).draw()}
                </div>
            }
        </Form>
    }
}

fn book_settings(props: &BookViewProps) -> Html {
    let (outline, edits) = (props.book.outline.clone(), props.editor.edits.clone());
    let limits = outline.limits.iter().map(Rating::to_string).collect::<Vec<String>>().join(", ");
    let onsubmit = move |form: Answers| {
        let (name, text): (String, _) = (form.required("name")?, form.text("limits"));
        let words = text
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let limit = |word: &str| {
            word.trim_start_matches(['U', 'u'])
                .parse()
                .map(Rating)
                .map_err(|_| format!("“{word}” is not a rating."))
        };
        let limits = words.map(limit).collect::<Result<Vec<Rating>, String>>()?;
        let changes = [
            (name != outline.name).then_some(Edit::Rename(name)),
            (limits != outline.limits).then_some(Edit::Limits(limits)),
        ];
        edits.emit(changes.into_iter().flatten().collect());
        Ok(())
    };
    html! {
        <Form submit="Save" {onsubmit}>
            {field("name", "Name of the rating list").holding(Some(&props.book.outline.name)).wide(24).draw()}
            {field("limits", "Rating limits of the sections").holding(Some(limits)).such_as("1600, 2000").wide(20).draw()}
        </Form>
    }
}

fn new_pool(props: &BookViewProps, rules: Rules) -> Html {
    let (outline, edits, route) =
        (props.book.outline.clone(), props.editor.edits.clone(), props.route.clone());
    let onsubmit = move |form: Answers| {
        let name =
            form.filled("pool").ok_or("Give the list a name, such as rapid.")?.to_lowercase();
        if outline.pools.iter().any(|pool| pool.name.to_lowercase() == name) {
            return Err(format!("There is a list called {name} already."));
        }
        route.with(super::POOL, &name).go();
        edits.emit(vec![Edit::Rules { pool: Some(name), rules: rules.clone() }]);
        Ok(())
    };
    html! {
        <Form submit="Add a rapid or other list" {onsubmit}>
            {field("pool", "Name of another list, with separate ratings").such_as("rapid").wide(24).draw()}
        </Form>
    }
}

#[cfg(test)]
mod tests {
    use wallchart_core::rating::Conversion;

    use super::*;

    #[test]
    fn the_core_knows_every_conversion_offered() {
        assert!(CONVERSIONS[1..].iter().all(|(name, _)| name.parse::<Conversion>().is_ok()));
    }
}
