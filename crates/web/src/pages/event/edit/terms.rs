//! The form for an event's details and rules, new or old.

use std::rc::Rc;

use wallchart_core::{
    event::{Colour, Details, Event, EventRules, Kind, Points, Round, Scoring},
    pairing::System,
    tiebreak::NamedOrder,
};
use yew::prelude::*;

use super::nights;
use crate::components::{
    controls::{Select, choices},
    form::{Answers, Form, field},
    settings::{self, SettingControl},
};

const SWISS: &str = "swiss";
const ALL_PLAY_ALL: &str = "all-play-all";
const MATCH: &str = "match";
const KNOCKOUT: &str = "knockout";
const LADDER: &str = "ladder";
const NIGHTS: &str = "nights";
const KINDS: [(&str, &str); 6] = [
    (SWISS, "Swiss"),
    (NIGHTS, "Club nights"),
    (ALL_PLAY_ALL, "All-play-all"),
    (MATCH, "Match of two players"),
    (KNOCKOUT, "Knockout"),
    (LADDER, "Challenge ladder"),
];
const BY_LOT: &str = "lot";

/// What the form says.
pub type TermsAnswers = Box<(Details, EventRules)>;

#[derive(Properties, PartialEq)]
pub struct TermsFormProps {
    /// What the fields start from.
    pub event: Rc<Event>,
    pub submit: AttrValue,
    pub onsubmit: Callback<(TermsAnswers, Answers), Result<(), String>>,
    /// More fields.
    #[prop_or_default]
    pub children: Html,
}

fn kind_of(event: &Event) -> &'static str {
    match event.kind() {
        _ if event.has_nights() => NIGHTS,
        Kind::RoundRobin if event.players().len() == 2 => MATCH,
        Kind::RoundRobin => ALL_PLAY_ALL,
        Kind::Knockout => KNOCKOUT,
        Kind::Ladder => LADDER,
        Kind::Swiss => SWISS,
    }
}

fn is_swiss(name: &str) -> bool {
    !matches!(name, "round-robin" | "knockout" | "ladder")
}

/// The file's own system, where Wallchart does not have it.
fn lacking(event: &Event) -> Option<&String> {
    let stated = event.rules().pairing_system.as_ref();
    stated.filter(|code| event.kind() == Kind::Swiss && System::is_lacking(code))
}

fn swiss_of(event: &Event) -> String {
    if let Some(code) = lacking(event) {
        return code.clone();
    }
    let stated =
        System::of_event(event).ok().filter(|it| is_swiss(it.name()) && !event.has_nights());
    stated.map_or("dutch".to_owned(), |system| system.to_string())
}

fn cycles_of(event: &Event) -> usize {
    let length = event.players().len().max(2).next_multiple_of(2) - 1;
    let rounds = event.rules().planned_rounds.map(Round::number).or(event.rounds());
    if event.kind() == Kind::RoundRobin {
        usize::from(rounds.unwrap_or(0)).div_ceil(length).max(1)
    } else {
        1
    }
}

/// A choice that follows the event, when Undo or another tab changes that.
#[hook]
pub fn use_choice(saved: String) -> UseStateHandle<String> {
    let choice = use_state_eq(|| saved.clone());
    let setter = choice.setter();
    use_effect_with(saved, move |saved| setter.set(saved.clone()));
    choice
}

#[component]
pub fn TermsForm(TermsFormProps { event, submit, onsubmit, children }: &TermsFormProps) -> Html {
    let (kind, system) = (use_choice(kind_of(event).to_owned()), use_choice(swiss_of(event)));
    let club_system = use_choice(nights::terms::system_of(event).to_owned());
    let (details, rules) = (event.details(), event.rules());
    let onsubmit = {
        let (event, send, kind, system) =
            (event.clone(), onsubmit.clone(), (*kind).clone(), (*system).clone());
        let club_system = (*club_system).clone();
        move |form: Answers| {
            let (mut details, old) = (details_in(&form, event.details())?, event.details());
            let rules = if kind == NIGHTS {
                // Once play has begun, the first and last days follow from the nights.
                if event.games().is_empty() {
                    details.round_dates =
                        details.first_day.map(|day| (Round::FIRST, day)).into_iter().collect();
                } else {
                    (details.first_day, details.last_day) = (old.first_day, old.last_day);
                }
                nights::terms::rules_in(&form, &event, &club_system)?
            } else {
                rules_in(&form, &event, &kind, &system)?
            };
            send.emit((Box::new((details, rules)), form))
        }
    };
    let (set_kind, set_system, set_club) = (kind.setter(), system.setter(), club_system.setter());
    let onsystem = Callback::from(move |spec| set_system.set(spec));
    let mut swiss =
        Vec::from_iter(settings::systems().into_iter().filter(|system| is_swiss(&system.0)));
    // A new Keizer is an event of club nights, but any file can be scored as one.
    swiss.extend((!event.games().is_empty()).then(settings::keizer));
    swiss.extend(lacking(event).map(|code| (code.clone(), format!("From the file: {code}"))));
    let chosen = settings::name(&system).parse::<System>().ok().filter(|_| *kind == SWISS);
    let caution = chosen.and_then(|chosen| chosen.caution());
    let points = |name: &'static str, label: &'static str, points: Points| {
        field(name, label).holding(Some(points)).wide(4).draw()
    };
    let (scoring, has_begun) = (&rules.scoring, !event.games().is_empty());
    let colour = rules.initial_colour.map(|colour| colour.to_string());
    let unset = if has_begun { ("", "As played in round 1") } else { (BY_LOT, "Draw lots") };
    let mut lists = choices(&[("", "The usual ones for this event")]);
    lists.extend(
        NamedOrder::all()
            .iter()
            .map(|named| (named.list().to_string(), named.name().to_owned()))
            .map(|(codes, name)| match &*codes {
                "" | "none" => ("none".to_owned(), name),
                _ => (codes.clone(), format!("{name} ({codes})")),
            }),
    );
    lists.extend(
        rules
            .tiebreaks
            .clone()
            .filter(|stated| lists.iter().all(|list| list.0 != *stated))
            .map(|stated| (stated.clone(), format!("Your own: {stated}"))),
    );
    html! {
        <Form {submit} {onsubmit}>
            {fields_of(details, (!details.name.is_empty() || details.section.is_some()).then_some("Section"), [*kind != NIGHTS || !has_begun, *kind != NIGHTS])}
            <div class="row">
                <Select label="Kind of event" choices={choices(&KINDS)} value={(*kind).clone()} onchange={move |kind| set_kind.set(kind)} />
                if *kind == SWISS {
                    {field("rounds", "Rounds").holding(rules.planned_rounds).wide(3).draw()}
                    <Select label="Pairing system" choices={swiss} value={settings::name(&system).to_owned()} onchange={&onsystem} />
                    {settings::fields(&system, &SettingControl::of_system(&system), &onsystem)}
                } else if *kind == NIGHTS {
                    <Select label="Run as" choices={choices(&nights::terms::SYSTEMS)} value={(*club_system).clone()} onchange={move |system| set_club.set(system)} />
                } else if *kind == ALL_PLAY_ALL {
                    {field("cycles", "Games against each opponent").holding(Some(cycles_of(event))).wide(3).draw()}
                    {super::leavers::rule_field(rules.drops_early_leavers || !has_begun && event.kind() != Kind::RoundRobin)}
                } else if *kind == MATCH {
                    {field("cycles", "Games").holding(Some(if kind_of(event) == MATCH { cycles_of(event) } else { 4 })).wide(3).draw()}
                } else if *kind == LADDER {
                    {field("reach", "How many places up a player may challenge").such_as("any").holding(rules.reach).wide(4).draw()}
                }
                if *kind == SWISS || *kind == KNOCKOUT {
                    {field("colour", "Top seed’s colour in round 1").among(choices(&[unset, ("White", "White"), ("Black", "Black")])).holding(colour).draw()}
                }
            </div>
            if let Some(caution) = caution { <p role="status">{caution}</p> }
            if *kind == NIGHTS {
                {nights::terms::fields(event, &club_system)}
            } else if *kind != LADDER {
                <div class="row">
                    {points("win", "Win", scoring.win)}
                    {points("draw", "Draw", scoring.draw)}
                    {points("loss", "Loss", scoring.loss)}
                    {field("bye", "Pairing bye").such_as("a win").holding(Some(scoring.pairing_bye).filter(|&points| points != scoring.win && !event.has_nights())).wide(5).draw()}
                    {field("tiebreaks", "Tie-breaks").among(lists).holding(rules.tiebreaks.as_ref()).draw()}
                </div>
            }
            {children.clone()}
        </Form>
    }
}

/// `section` is what a section is called, if the event can be one.
pub fn detail_fields(details: &Details, section: Option<&'static str>) -> Html {
    fields_of(details, section, [true; 2])
}

fn fields_of(
    details: &Details,
    section: Option<&'static str>,
    [asks_first, asks_last]: [bool; 2],
) -> Html {
    html! {
        <div class="row">
            {field("name", "Name of the event").holding(Some(&details.name)).wide(30).draw()}
            if let Some(label) = section { {field("section", label).holding(details.section.as_ref()).wide(12).draw()} }
            {field("place", "Venue").holding(details.venue.as_ref()).draw()}
            if asks_first { {field("first", "First day").date().holding(details.first_day).draw()} }
            if asks_last { {field("last", "Last day").date().holding(details.last_day).draw()} }
            {field("arbiter", "Arbiter").holding(details.arbiter.as_ref()).draw()}
            {field("rate", "Time control").such_as("90+30").holding(details.time_control.as_ref()).wide(10).draw()}
        </div>
    }
}

pub fn colour_by_lot() -> Colour {
    if js_sys::Math::random() < 0.5 { Colour::White } else { Colour::Black }
}

pub fn details_in(form: &Answers, old: &Details) -> Result<Details, String> {
    let mut details = old.clone();
    (details.name, details.section, details.venue) =
        (form.required("name")?, form.filled("section"), form.filled("place"));
    (details.first_day, details.last_day) = (form.parsed("first")?, form.parsed("last")?);
    (details.arbiter, details.time_control) = (form.filled("arbiter"), form.filled("rate"));
    Ok(details)
}

/// What the form does not show stays as it was, and so does what was only assumed and is unchanged.
fn rules_in(form: &Answers, event: &Event, kind: &str, system: &str) -> Result<EventRules, String> {
    let (mut rules, has_begun) = (event.rules().clone(), !event.games().is_empty());
    if rules.nights.take().is_some() {
        rules.scoring = Scoring::default();
    }
    let round = |count: usize| Round::new(count).ok_or("An event has from 1 to 99 rounds.");
    let is_as_it_was = has_begun && kind == kind_of(event);
    match kind {
        SWISS => {
            let system = match lacking(event).filter(|&code| code == system) {
                Some(code) => code.clone(),
                None => system.parse::<System>().map_err(|error| error.to_string())?.to_string(),
            };
            if !is_as_it_was || system != swiss_of(event) {
                (rules.kind, rules.pairing_system) = (Some(Kind::Swiss), Some(system));
            }
            rules.planned_rounds = form.number("rounds")?.map(round).transpose()?;
            if rules.planned_rounds.is_none() && !has_begun {
                return Err("Fill in the number of rounds.".to_owned());
            }
        }
        ALL_PLAY_ALL | MATCH => {
            rules.drops_early_leavers = super::leavers::rule_in(form);
            let cycles = round(form.number("cycles")?.unwrap_or(1))?.number();
            if !is_as_it_was || usize::from(cycles) != cycles_of(event) {
                (rules.kind, rules.pairing_system) =
                    (Some(Kind::RoundRobin), Some(format!("round-robin:cycles={cycles}")));
                rules.planned_rounds = Some(round(
                    usize::from(cycles) * (event.players().len().max(2).next_multiple_of(2) - 1),
                )?);
            }
        }
        KNOCKOUT => {
            (rules.kind, rules.pairing_system) = (Some(Kind::Knockout), Some(KNOCKOUT.to_owned()))
        }
        _ => {
            (rules.kind, rules.pairing_system, rules.planned_rounds) =
                (Some(Kind::Ladder), None, None);
            (rules.reach, rules.tiebreaks) = (form.number("reach")?, None);
            return Ok(rules);
        }
    }
    rules.initial_colour = match &*form.text("colour") {
        "White" => Some(Colour::White),
        "Black" => Some(Colour::Black),
        BY_LOT => Some(colour_by_lot()),
        _ => rules.initial_colour,
    };
    let worth =
        |name| form.parsed(name)?.ok_or_else(|| format!("Fill in the points for a {name}."));
    let (win, draw, loss) = (worth("win")?, worth("draw")?, worth("loss")?);
    if (win, draw, loss) != (rules.scoring.win, rules.scoring.draw, rules.scoring.loss) {
        rules.scoring = Scoring::new(win, draw, loss);
    }
    rules.scoring.pairing_bye = form.parsed("bye")?.unwrap_or(win);
    rules.tiebreaks = form.filled("tiebreaks");
    Ok(rules)
}
