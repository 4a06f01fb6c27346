//! One night's attendance: its day, the ticks, and a new member.

use wallchart_core::{
    event::{Attendance, Date, Event, Player, Round, StartNo},
    running::NightChange,
};
use wallchart_report::{long_day, round_title};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::{
    super::{
        ATTENDANCE, BOARDS, EventEditor, EventViewProps, players::rating_in, toolbar, use_editor,
    },
    PairNight, link,
    members::Members,
    waiting_button,
};
use crate::{
    clock::today,
    components::{
        controls::Select,
        form::{Answers, Form, field},
    },
    pages::event::rounds::ROUND,
    words::grouped,
};

#[component]
pub fn AttendanceView(EventViewProps { record, route }: &EventViewProps) -> Html {
    let (editor, event) = (use_editor(record), &record.event);
    let latest = event.next_night().or(event.rounds().and_then(Round::new)).unwrap_or(Round::FIRST);
    let usual = || event.night_on(today().ok()?);
    let night = route.round(ROUND).ok().flatten().or_else(usual).unwrap_or(latest).min(latest);
    let choice = |night: Round| (night.to_string(), round_title(event, night));
    let nights = Vec::from_iter(Round::up_to(latest.number()).rev().map(choice));
    let choose = html! {
        if nights.len() > 1 { <Select label="Night" choices={nights} value={night.to_string()} onchange={route.setter(ROUND)} /> }
    };
    html! {
        <>
            {toolbar(&editor)}
            <Night key={night.number()} editor={editor.clone()} {night}>{choose}</Night>
            {season(&editor)}
        </>
    }
}

#[derive(Properties, PartialEq)]
struct NightProps {
    editor: EventEditor,
    night: Round,
    children: Html,
}

#[component]
fn Night(NightProps { editor, night, children }: &NightProps) -> Html {
    let (event, night, input) = (editor.event(), *night, use_node_ref());
    let is_paired = event.next_night() != Some(night);
    let day = event.day_of_round(night).or(today().ok().filter(|_| !is_paired));
    // Set only when it changes, so that a tick does not undo the typing.
    use_effect_with((input.clone(), day), |(input, day)| {
        let text = day.map(|day| day.to_string()).unwrap_or_default();
        let input = input.cast::<HtmlInputElement>().filter(|input| input.value() != text);
        input.inspect(|input| input.set_value(&text));
    });
    let typed_day = Callback::from({
        let input = input.clone();
        move |()| {
            let text = input.cast::<HtmlInputElement>().map(|it| it.value()).unwrap_or_default();
            // A year that is being typed passes through 0002 and 0020.
            let day = text.parse::<Date>().ok().filter(|day| day.year() >= 1900);
            day.ok_or_else(|| format!("Give the date of night {night} first."))
        }
    });
    let onchange = {
        let (editor, typed_day) = (editor.clone(), typed_day.clone());
        move |_| {
            if let Ok(day) = typed_day.emit(()) {
                editor.make_or_refuse(NightChange::Day { night, day });
            }
        }
    };
    let hint = match is_paired {
        true => {
            "This night is paired. You can still tick latecomers, and the games already paired will not change."
        }
        false => {
            "Tick who is here. If somebody is away, press Notice if they told you beforehand, or \
             Club if they are playing for the club."
        }
    };
    html! {
        <section class="night" aria-label={format!("Night {night}")}>
            <header class="title on-paper"><h1>{editor.record.title()}</h1></header>
            <h2>{format!("Who is here on night {night}")}</h2>
            <div class="toolbar on-screen">
                {children.clone()}
                <label class="field"><span>{"Date of this night"}</span><input ref={input} type="date" data-saved="" {onchange} /></label>
                if let Some(day) = today().ok().and_then(|today| event.likely_day(night, today)) {
                    {editor.button(&format!("It was on {}", long_day(day)), NightChange::Day { night, day })}
                }
                if is_paired {
                    <div class="buttons">
                        {link(editor, BOARDS, night, false, "See the pairings")}
                        if let Some(next) = event.next_night() { {link(editor, ATTENDANCE, next, false, &format!("On to night {next}"))} }
                    </div>
                }
            </div>
            <p class="footnote on-screen">{hint}</p>
            <div class="count">
                <p role="status">{count(event, night)}</p>
                <div class="buttons on-screen">
                    if is_paired {
                        {waiting_button(editor, night)}
                    } else {
                        <PairNight editor={editor.clone()} {night} day={typed_day} />
                    }
                </div>
            </div>
            <Members editor={editor.clone()} {night} />
            {newcomer(editor, night)}
        </section>
    }
}

fn count(event: &Event, night: Round) -> String {
    let number = |wanted| {
        (0..event.players().len()).filter(|&at| event.attendance(at, night) == wanted).count()
    };
    let others = [
        (event.waiting(night).len(), "waiting"),
        (number(Attendance::Excused), "notice"),
        (number(Attendance::ForTheClub), "club"),
    ];
    let others = others.into_iter().filter(|it| it.0 > 0);
    let all = [(number(Attendance::Here), "here")].into_iter().chain(others);
    Vec::from_iter(all.map(|(count, words)| format!("{} {words}", grouped(count)))).join(" · ")
}

fn newcomer(editor: &EventEditor, night: Round) -> Html {
    let editor = editor.clone();
    let onsubmit = move |form: Answers| {
        let player = Player::new(StartNo(0), form.required::<String>("name")?);
        let player = Player { rating: rating_in(&form)?, ..player }.into();
        editor.make(NightChange::Join { player, night })
    };
    html! {
        <section class="on-screen" aria-label="A visitor or new member">
            <h3>{"A visitor or new member"}</h3>
            <Form submit="Add and tick as here" {onsubmit} repeats=true>
                {field("name", "Name").such_as("Marlow, Ada").wide(22).draw()}
                {field("rating", "Rating").such_as("none").wide(5).draw()}
            </Form>
        </section>
    }
}

fn season(editor: &EventEditor) -> Html {
    let (words, label, change) = match editor.event().rules().planned_rounds {
        Some(_) => (
            "The season has been ended, and its table is final.",
            "Reopen the season",
            NightChange::Reopen,
        ),
        None => (
            "After the last night, end the season to make its table final.",
            "End the season",
            NightChange::EndSeason,
        ),
    };
    html! {
        if !editor.event().games().is_empty() {
            <section class="season on-screen" aria-label="The season">
                <p class="footnote">{words}</p>
                {editor.button(label, change)}
            </section>
        }
    }
}
