//! US Chess's rating report, format 2C: a table for the event, one of sections and one of players.

use std::collections::BTreeMap;

use wallchart_core::{
    event::{
        ByeKind, Card, Colour, Date, Entry, EntryKind, Event, Game, Issuer, Outcome, Player, Round,
    },
    rating::TimeControl,
};

use super::{
    Finding, ascii,
    checks::ENTER_RESULTS,
    dbase,
    details::{CITY, CODES, Detail, FIRST_DAY, LAST_DAY, NAME, NAMES, TIME},
    form::Form,
    is_digits,
};
use crate::whose::{EventRatings, id_of};

const AFFILIATE: Detail = Detail::new("affiliate", "Affiliate’s ID", "A1234567").senders();
const STATE: Detail = Detail::new("state", "State", "MO").senders();
const ZIP: Detail = Detail::new("zip", "ZIP code", "63108");
const DIRECTOR: Detail = Detail::new("director", "Chief director’s ID", "12345678").senders();
const ASSISTANT: Detail = Detail::new("assistant", "Assistant director’s ID, if any", "12345679");
const SYSTEM: Detail = Detail::new("rating", "Rated as", "R").among(&[
    ("R", "Regular"),
    ("D", "Dual"),
    ("Q", "Quick"),
]);

pub(super) const DETAILS: &[Detail] = &[
    NAME, FIRST_DAY, LAST_DAY, CITY, ZIP, TIME, SYSTEM, ASSISTANT, CODES, NAMES, AFFILIATE, STATE,
    DIRECTOR,
];

const LONGEST_NAME: usize = 30;
const MOST_ROUNDS: usize = 32;
const MOST_SECTIONS: usize = 99;

type DbaseRow = Vec<(String, u8, String)>;

fn row<const FIELDS: usize>(fields: [(&str, u8, &str); FIELDS]) -> DbaseRow {
    fields.map(|(name, width, value)| (name.to_owned(), width, value.to_owned())).into()
}

fn is_member_number(text: &str) -> bool {
    text.len() == 8 && is_digits(text)
}

fn checked(form: &mut Form, detail: Detail, shape: &str, fits: fn(&str) -> bool) -> String {
    let settled = form.ask(detail, None);
    form.check(&settled, shape, fits);
    form.required(&settled)
}

/// Such as `G/60;d5` or `40/90,SD/30;+30`.
fn time_text(control: &TimeControl) -> Option<String> {
    let periods = control.periods.iter().enumerate().map(|(at, period)| {
        let rest = if at == 0 { "G" } else { "SD" };
        let moves = period.moves.map_or(rest.to_owned(), |moves| moves.to_string());
        (period.minutes.fract() == 0.0).then(|| format!("{moves}/{}", period.minutes))
    });
    let mark = if control.is_delay || control.increment == 0.0 { 'd' } else { '+' };
    let periods = periods.collect::<Option<Vec<String>>>()?.join(",");
    Some(format!("{periods};{mark}{}", control.increment)).filter(|text| text.len() <= 40)
}

/// Each section's rating system and time control. Blitz has no letter, and has been accepted as dual.
fn rates_of_play(form: &mut Form, sections: &[usize]) -> Vec<[String; 2]> {
    let times = form.times(sections);
    let usual = |control: &TimeControl| match control.minutes_for_60_moves() {
        minutes if minutes > 65.0 => "R".to_owned(),
        minutes if minutes > 10.0 && minutes < 30.0 => "Q".to_owned(),
        _ => "D".to_owned(),
    };
    let asked = sections.iter().zip(&times);
    let asked = asked.map(|(&at, time)| (at, SYSTEM.question(), time.1.as_ref().map(usual)));
    let systems = form.ask_these(SYSTEM, asked.collect());
    let both = |((time, control), system): ((_, Option<TimeControl>), super::form::Settled)| {
        let text = control.as_ref().and_then(time_text);
        if text.is_none() {
            form.refuse_time(&time);
        }
        [system.text, text].map(Option::unwrap_or_default)
    };
    times.into_iter().zip(systems).map(both).collect()
}

pub(super) fn write(form: &mut Form) -> Vec<(String, Vec<u8>)> {
    let played = form.with_games();
    let name = form.name();
    form.check(&name, "at most 35 characters", |text| ascii(text).len() <= 35);
    let (name, days) = (form.required(&name), form.days(&played).unwrap_or_default());
    let span = [days.iter().map(|days| days[0]).min(), days.iter().map(|days| days[1]).max()];
    let [first, last] = span.map(|day| day.map(date).unwrap_or_default());
    let venue = form.sections.iter().find_map(|section| section.details().venue.clone());
    let city = form.ask_required(CITY, venue);
    let affiliate = checked(form, AFFILIATE, "a letter and seven digits", |text| {
        text.len() == 8
            && text.strip_prefix(|it: char| it.is_ascii_uppercase()).is_some_and(is_digits)
    });
    let state = checked(form, STATE, "two capitals", |text| {
        text.len() == 2 && text.bytes().all(|it| it.is_ascii_uppercase())
    });
    let zip = checked(form, ZIP, "five digits, or nine with a hyphen", |text| {
        [5, 10].contains(&text.len()) && text.split('-').all(is_digits)
    });
    let director = checked(form, DIRECTOR, "eight digits", is_member_number);
    let assistant = form.ask(ASSISTANT, None);
    form.check(&assistant, "eight digits", is_member_number);
    let assistant = assistant.text.as_deref().unwrap_or_default();
    let rates = rates_of_play(form, &played);
    check_results(form, &played);
    let names = form.names(&form.players(&played), LONGEST_NAME);

    let header = row([
        ("H_FORMAT", 5, "2C"),
        ("H_PROGRAM", 10, "Wallchart"),
        ("H_EVENT_ID", 12, ""),
        ("H_NAME", 35, &name),
        ("H_TOT_SECT", 2, &played.len().to_string()),
        ("H_BEG_DATE", 8, &first),
        ("H_END_DATE", 8, &last),
        ("H_AFF_ID", 8, &affiliate),
        ("H_CITY", 21, &city),
        ("H_STATE", 2, &state),
        ("H_ZIPCODE", 10, &zip),
        ("H_COUNTRY", 21, "USA"),
        ("H_SENDCROS", 1, "N"),
        ("H_CTD_ID", 8, &director),
        ("H_ATD_ID", 8, assistant),
        ("H_OTHER_TD", 255, ""),
    ]);
    let longest = form.sections.iter().map(|section| columns(section).len()).max().unwrap_or(0);
    let (mut sections, mut players) = (Vec::new(), Vec::new());
    for (index, (&at, [system, time])) in played.iter().zip(rates).enumerate() {
        let (number, section) = ((index + 1).to_string(), &form.sections[at]);
        let details = section.details();
        let [first, last] = days.get(index).map(|days| days.map(date)).unwrap_or_default();
        sections.push(row([
            ("S_EVENT_ID", 12, ""),
            ("S_SEC_NUM", 2, &number),
            ("S_SEC_NAME", 30, details.section.as_ref().unwrap_or(&details.name)),
            ("S_R_SYSTEM", 1, &system),
            ("S_TIMECTL", 40, &time),
            ("S_CTD_ID", 8, &director),
            ("S_ATD_ID", 8, assistant),
            // An all-play-all may be reported round by round, as a Swiss is.
            ("S_TRN_TYPE", 1, "S"),
            ("S_TOT_RNDS", 2, &columns(section).len().to_string()),
            ("S_LST_PAIR", 4, &section.players().len().to_string()),
            ("S_BEG_DATE", 8, &first),
            ("S_END_DATE", 8, &last),
            ("S_SCH_LVL", 1, "N"),
            ("S_GR_PRIX", 1, "N"),
            ("S_GP_PTS", 3, "0"),
            ("S_FIDE", 1, "N"),
        ]));
        players.extend(player_rows(&names, section, &number, longest.min(MOST_ROUNDS)));
    }
    if longest > MOST_ROUNDS || played.len() > MOST_SECTIONS {
        form.fault(Finding::new(format!(
            "A report holds at most {MOST_ROUNDS} rounds and {MOST_SECTIONS} sections"
        )));
    }
    let tables =
        [("THEXPORT.DBF", vec![header]), ("TSEXPORT.DBF", sections), ("TDEXPORT.DBF", players)];
    let file = |(name, rows): (&str, Vec<DbaseRow>)| {
        Some((name.to_owned(), dbase::table(span[1]?, &rows)))
    };
    tables.into_iter().filter_map(file).collect()
}

fn check_results(form: &mut Form, sections: &[usize]) {
    form.check_games(sections);
    form.check_ids(sections, "eight digits", is_member_number);
    let (text, mend) = ("These players have no US Chess ID", "Add each to the player’s details.");
    form.fault(form.lacking_ids(&form.players(sections), text, mend));
    type GameTest = fn(&Game) -> bool;
    let faults: [(&str, &str, GameTest); 4] = [
        ("These games have no result", ENTER_RESULTS, |game| !game.result.is_decided()),
        ("These games have no round", "Give each its round.", |game| game.round.is_none()),
        ("These games have no colours", "Say who had White in each.", |game| {
            game.result.is_played() && game.colours_unknown
        }),
        (
            "The report has no code for a result such as ½–0",
            "Give each game the result that is to be rated.",
            |game| game.result.is_penalty(),
        ),
    ];
    for (text, mend, test) in faults {
        form.fault(Finding::new(text).mend(mend).about(form.games(sections, test)));
    }
    let unrated = form.games(sections, |game| game.result.is_played() && game.unrated);
    form.warn(
        Finding::new("These games are not for rating, and are reported as unplayed").about(unrated),
    );
}

/// A round, and which of its games: a double round is reported as two.
fn columns(section: &Event) -> Vec<(Round, usize)> {
    let mut games: BTreeMap<Round, usize> = BTreeMap::new();
    for round in Round::up_to(section.rounds_begun()) {
        games.extend(
            section
                .cards()
                .iter()
                .map(|card| card.in_round(round).len())
                .max()
                .map(|most| (round, most)),
        );
    }
    games.into_iter().flat_map(|(round, count)| (0..count).map(move |game| (round, game))).collect()
}

fn player_rows(
    names: &BTreeMap<String, String>,
    section: &Event,
    number: &str,
    rounds: usize,
) -> Vec<DbaseRow> {
    let columns = columns(section);
    let ratings = EventRatings::new(section, Issuer::Local);
    let player_row = |(at, (player, card)): (usize, (&Player, &Card))| {
        let rating = ratings.on(player, Issuer::UsChess);
        let mut fields = row([
            ("D_EVENT_ID", 12, ""),
            ("D_SEC_NUM", 2, number),
            ("D_PAIR_NUM", 4, &(at + 1).to_string()),
            ("D_MEM_ID", 8, id_of(player, Issuer::UsChess).unwrap_or_default()),
            ("D_NAME", 30, &names.get(&player.name).unwrap_or(&player.name).to_uppercase()),
            (
                "D_STATE",
                2,
                player.federation.as_deref().filter(|code| code.len() == 2).unwrap_or_default(),
            ),
            ("D_RATING", 4, &rating.map_or(0, |rating| rating.0).to_string()),
        ]);
        fields.extend((0..rounds).map(|column| {
            let entry =
                columns.get(column).and_then(|&(round, game)| card.in_round(round).get(game));
            (
                format!("D_RND{:02}", column + 1),
                7,
                entry.map_or("U0".to_owned(), |entry| cell(section, entry)),
            )
        }));
        fields
    };
    section.players().iter().zip(section.cards()).enumerate().map(player_row).collect()
}

fn cell(section: &Event, entry: &Entry) -> String {
    let unrated = entry.game.is_some_and(|game| section.games()[game].unrated);
    match entry.kind {
        EntryKind::Played { opponent, colour, outcome } if !unrated => {
            let result = ['L', 'D', 'W'][usize::from(outcome.half_points())];
            return format!(
                "{result}{}{}",
                opponent + 1,
                if colour == Some(Colour::Black) { 'B' } else { 'W' }
            );
        }
        EntryKind::Played { outcome: Outcome::Win, .. } | EntryKind::Forfeit { won: true, .. } => {
            "X0"
        }
        EntryKind::Played { outcome: Outcome::Draw, .. } => "Z0",
        EntryKind::Played { .. } | EntryKind::Forfeit { .. } => "F0",
        EntryKind::Bye(ByeKind::Pairing | ByeKind::Full) => "B0",
        EntryKind::Bye(ByeKind::Half) => "H0",
        EntryKind::Pending { .. } | EntryKind::Bye(_) | EntryKind::Absent => "U0",
    }
    .to_owned()
}

fn date(day: Date) -> String {
    day.to_string().replace('-', "")
}
