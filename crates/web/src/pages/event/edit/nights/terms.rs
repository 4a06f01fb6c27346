//! The settings of club nights, as a club's own rules word them.

use wallchart_core::{
    event::{Event, EventRules, Kind, NightRules, Points, RepeatRule, Scoring},
    pairing::System,
    standings::Share,
};
use yew::prelude::*;

use super::super::terms::colour_by_lot;
use crate::components::{
    controls::choices,
    form::{Answers, FormField, field},
};

const KEIZER: &str = "keizer";
const SWISS: &str = "dutch";
const LADDER: &str = "ladder";
pub const SYSTEMS: [(&str, &str); 3] = [(KEIZER, "Keizer"), (SWISS, "Swiss"), (LADDER, "Ladder")];

/// The names of the fields, which are also those of Keizer's settings.
const SHARES: [(&str, &str); 4] = [
    ("notice", "Away with notice"),
    ("absent", "Away without notice"),
    ("odd", "The odd player out"),
    ("club", "Playing for the club"),
];

/// One of [`SYSTEMS`].
pub fn system_of(event: &Event) -> &'static str {
    match event.kind() {
        _ if !event.has_nights() || event.keizer().is_some() => KEIZER,
        Kind::Ladder => LADDER,
        Kind::Swiss | Kind::RoundRobin | Kind::Knockout => SWISS,
    }
}

/// The event's own settings, or else the usual ones.
fn keizer_of(event: &Event) -> Option<System> {
    System::of_event(event).ok().filter(|it| it.name() == KEIZER).or(KEIZER.parse().ok())
}

fn night_rules(event: &Event) -> NightRules {
    let keizer = event.keizer().map(|it| *it.rules());
    let keizer = keizer.map(|it| NightRules { repeats: it.repeats, absences: it.absences });
    keizer.or(event.rules().nights).unwrap_or_default()
}

pub fn fields(event: &Event, system: &str) -> Html {
    let NightRules { repeats, absences } = night_rules(event);
    let absences = field("absences", "Most absences that earn points")
        .such_as("all")
        .holding(absences)
        .wide(4);
    let summary = match system {
        KEIZER => {
            "Each place in the table has a value. A win earns the opponent’s value, and a draw \
             half of it. Players next to each other in the table are paired."
        }
        SWISS => {
            "A win is a point, and a draw a half. Those on the same score meet, by FIDE’s Dutch system."
        }
        _ => {
            "Players close together on the ladder are paired. Whoever beats a higher player takes \
             their place, and being absent changes nothing."
        }
    };
    html! {
        <>
            <p class="footnote">{summary}</p>
            <div class="row">
                {field("gap", "Nights before a pairing may be repeated").holding(Some(repeats.gap)).wide(4).helped("With 3, players who met on night 1 may meet again on night 5.").draw()}
                {field("meetings", "Most games between the same two players").such_as("any").holding(repeats.meetings).wide(4).draw()}
            </div>
            if system == KEIZER {
                {keizer_of(event).map(|keizer| keizer_fields(&keizer, absences))}
            } else if system == SWISS {
                {swiss_fields(event, absences)}
            }
        </>
    }
}

fn keizer_fields(keizer: &System, absences: FormField) -> Html {
    let setting =
        |key: &'static str, label: &'static str| field(key, label).holding(Some(keizer.word(key)));
    let share = |word: &str| {
        let text = match Share::named(word).unwrap_or_default() {
            Share::NONE => "Nothing".to_owned(),
            Share::WHOLE => "Their own value".to_owned(),
            share => format!("{share} of their own value"),
        };
        (word.to_owned(), text)
    };
    let own = choices(&[("yes", "Counts in the total"), ("no", "Does not count")]);
    let rescore =
        choices(&[("once", "Once after each night"), ("stable", "Until the order stops changing")]);
    html! {
        <>
            <div class="row">
                for (key, label) in SHARES { {setting(key, label).among(Share::WORDS.map(share).to_vec()).draw()} }
                {absences.draw()}
            </div>
            <div class="row">
                {setting("top", "Value of first place").such_as("1½ × the members").draw()}
                {setting("own", "A player’s own value").among(own).draw()}
                {setting("rescore", "Rescore earlier nights with the new values").among(rescore).draw()}
            </div>
        </>
    }
}

fn swiss_points(scoring: &mut Scoring) -> [&mut Points; 4] {
    [&mut scoring.half_bye, &mut scoring.zero_bye, &mut scoring.pairing_bye, &mut scoring.full_bye]
}

fn swiss_scoring(event: &Event) -> Scoring {
    let usual = Scoring { full_bye: Points::HALF, ..Scoring::default() };
    if system_of(event) == SWISS { event.rules().scoring } else { usual }
}

fn swiss_fields(event: &Event, absences: FormField) -> Html {
    let points = swiss_points(&mut swiss_scoring(event)).map(|points| *points);
    html! {
        <div class="row">
            for ((key, label), points) in SHARES.into_iter().zip(points) {
                {field(format!("{key}-points"), format!("{label}: points")).holding(Some(points)).wide(4).draw()}
            }
            {absences.draw()}
        </div>
    }
}

fn within(
    form: &Answers,
    name: &str,
    what: &str,
    [least, most]: [u16; 2],
) -> Result<Option<u16>, String> {
    let number =
        form.number::<u16>(name).ok().filter(|it| it.is_none_or(|it| (least..=most).contains(&it)));
    number.ok_or_else(|| format!("Give {what} as a whole number from {least} to {most}."))
}

pub fn rules_in(form: &Answers, event: &Event, system: &str) -> Result<EventRules, String> {
    let small = |name, what, least| {
        Ok::<_, String>(within(form, name, what, [least, 99])?.map(|it| it as u8))
    };
    let gap = small("gap", "the nights before a pairing may be repeated", 0)?;
    let repeats = RepeatRule {
        gap: gap.ok_or("Fill in the nights before a pairing may be repeated. It may be 0.")?,
        meetings: small("meetings", "the most games between the same two players", 1)?,
    };
    let absences = small("absences", "the most absences that earn points", 0)?;

    let mut rules = event.rules().clone();
    rules.planned_rounds = rules.planned_rounds.filter(|_| event.has_nights());
    rules.kind = Some(if system == LADDER { Kind::Ladder } else { Kind::Swiss });
    (rules.nights, rules.reach) = (Some(NightRules { repeats, absences }), None);
    (rules.pairing_system, rules.scoring) = (Some(system.to_owned()), swiss_scoring(event));
    if system == SWISS {
        for ((key, _), points) in SHARES.into_iter().zip(swiss_points(&mut rules.scoring)) {
            *points = form.parsed(&format!("{key}-points"))?.unwrap_or_default();
        }
        rules.initial_colour.get_or_insert_with(colour_by_lot);
        return Ok(rules);
    }
    // Game points are then those made over the board, wherever else they are used.
    swiss_points(&mut rules.scoring).into_iter().for_each(|points| *points = Points::ZERO);
    rules.tiebreaks = None;
    if system == KEIZER {
        within(form, "top", "the value of first place", [1, 10_000])?;
        let typed = [
            "top", "own", "notice", "absent", "odd", "club", "absences", "rescore", "gap",
            "meetings",
        ];
        let typed = typed.map(|key| (key, form.text(key)));
        let old = keizer_of(event);
        let kept = old
            .iter()
            .flat_map(|old| ["passes", "start"].map(|key| (key, old.word(key).to_owned())));
        let given = typed.into_iter().chain(kept).filter(|(_, value)| !value.is_empty());
        let spec =
            given.fold(KEIZER.to_owned(), |spec, (key, value)| format!("{spec}:{key}={value}"));
        rules.pairing_system =
            Some(spec.parse::<System>().map_err(|it| it.to_string())?.to_string());
        rules.nights = Some(NightRules::default());
    }
    Ok(rules)
}
