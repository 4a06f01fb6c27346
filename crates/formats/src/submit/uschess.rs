//! US Chess's rating report, format 2C: a table for the event, one of sections and one of players.

use std::collections::BTreeMap;

use wallchart_core::event::{
    ByeKind, Colour, Date, Entry, EntryKind, Event, Issuer, Outcome, Round,
};

use super::{
    Detail, FIRST_DAY, LAST_DAY, NAME, NAMES, SubmissionWriter, dbase, is_digits, is_penalty,
};

const AFFILIATE: Detail = Detail::new("affiliate", "The affiliate's number", "A1234567");
const CITY: Detail = Detail::new("city", "The city", "Anytown");
const STATE: Detail = Detail::new("state", "The state's postal code", "MO");
const ZIP: Detail = Detail::new("zip", "The ZIP code", "63108");
const DIRECTOR: Detail = Detail::new("director", "The chief director's number", "12345678");
const ASSISTANT: Detail = Detail::new("assistant", "The assistant's, if any", "12345679");
const SYSTEM: Detail = Detail::new("rating", "R for regular, D for dual or Q for quick", "R");
const TIME: Detail = Detail::new("time", "The time control", "G/60;d5");

pub(super) const DETAILS: &[Detail] = &[
    NAME, FIRST_DAY, LAST_DAY, AFFILIATE, CITY, STATE, ZIP, DIRECTOR, ASSISTANT, SYSTEM, TIME,
    NAMES,
];

const MOST_ROUNDS: usize = 32;
const MOST_SECTIONS: usize = 99;

type DbaseRow = Vec<(String, u8, String)>;

fn row<const FIELDS: usize>(fields: [(&str, u8, &str); FIELDS]) -> DbaseRow {
    fields.map(|(name, width, value)| (name.to_owned(), width, value.to_owned())).into()
}

fn is_member_number(text: &str) -> bool {
    text.len() == 8 && is_digits(text)
}

pub(super) fn write(form: &mut SubmissionWriter) -> Vec<(String, Vec<u8>)> {
    let (name, days) = (form.name(), form.days());
    let [first, last] = days.map(|days| days.map(date)).unwrap_or_default();
    let place = form.sections.iter().find_map(|section| section.details().venue.as_deref());
    let [affiliate, state, zip, director, system, time] =
        [AFFILIATE, STATE, ZIP, DIRECTOR, SYSTEM, TIME].map(|detail| form.required(detail, None));
    let (city, assistant) =
        (form.required(CITY, place), form.answer(ASSISTANT).unwrap_or_default());
    form.check(AFFILIATE, &affiliate, "a letter and seven digits", |text| {
        text.len() == 8
            && text.strip_prefix(|it: char| it.is_ascii_uppercase()).is_some_and(is_digits)
    });
    form.check(STATE, &state, "two capitals", |text| {
        text.len() == 2 && text.bytes().all(|it| it.is_ascii_uppercase())
    });
    form.check(ZIP, &zip, "five digits, or nine with a hyphen", |text| {
        [5, 10].contains(&text.len()) && text.split('-').all(is_digits)
    });
    form.check(DIRECTOR, &director, "eight digits", is_member_number);
    form.check(ASSISTANT, assistant, "eight digits", is_member_number);
    form.check(SYSTEM, &system, "R, D or Q", |text| ["R", "D", "Q"].contains(&text));
    form.check(TIME, &time, "such as G/60;d5 or 40/90,SD/30;+30, with ;d0 for no delay", |text| {
        text.contains('/') && text.contains(';') && text.len() <= 40
    });
    form.check(NAME, &name, "at most 35 characters", |text| super::ascii(text).len() <= 35);
    check_results(form);

    let header = row([
        ("H_FORMAT", 5, "2C"),
        ("H_PROGRAM", 10, "Wallchart"),
        ("H_EVENT_ID", 12, ""),
        ("H_NAME", 35, &name),
        ("H_TOT_SECT", 2, &form.sections.len().to_string()),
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
    for (number, section) in (1..).map(|number: u32| number.to_string()).zip(form.sections) {
        let details = section.details();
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
        players.extend(player_rows(form, section, &number, longest.min(MOST_ROUNDS)));
    }
    if longest > MOST_ROUNDS || form.sections.len() > MOST_SECTIONS {
        form.fault(format!(
            "a report holds at most {MOST_ROUNDS} rounds and {MOST_SECTIONS} sections"
        ));
    }
    let tables =
        [("THEXPORT.DBF", vec![header]), ("TSEXPORT.DBF", sections), ("TDEXPORT.DBF", players)];
    let file = |(name, rows): (&str, Vec<DbaseRow>)| {
        Some((name.to_owned(), dbase::table(days?[1], &rows)))
    };
    tables.into_iter().filter_map(file).collect()
}

fn check_results(form: &mut SubmissionWriter) {
    form.check_names();
    form.check_shared_ids();
    let unnumbered = form
        .players()
        .filter(|player| !player.id_from(Issuer::UsChess).is_some_and(is_member_number));
    form.each_at_fault("no member's number of eight digits", unnumbered.map(|player| &player.name));
    form.each_at_fault("no result yet", form.games(|game| !game.result.is_decided()));
    form.each_at_fault("no round", form.games(|game| game.round.is_none()));
    form.each_at_fault(
        "no colours",
        form.games(|game| game.result.is_played() && game.colours_unknown),
    );
    form.each_at_fault("the report has no code for a penalty such as ½–0", form.games(is_penalty));
    form.each_to_check(
        "not for rating, and so reported as unplayed",
        form.games(|game| game.result.is_played() && game.unrated),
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
    form: &SubmissionWriter,
    section: &Event,
    number: &str,
    rounds: usize,
) -> Vec<DbaseRow> {
    let columns = columns(section);
    let player_row = |(at, (player, card)): (usize, (&_, &wallchart_core::event::Card))| {
        let player: &wallchart_core::event::Player = player;
        let mut fields = row([
            ("D_EVENT_ID", 12, ""),
            ("D_SEC_NUM", 2, number),
            ("D_PAIR_NUM", 4, &(at + 1).to_string()),
            ("D_MEM_ID", 8, player.id_from(Issuer::UsChess).unwrap_or_default()),
            ("D_NAME", 30, &form.surname_first(player).unwrap_or_default().to_uppercase()),
            (
                "D_STATE",
                2,
                player.federation.as_deref().filter(|code| code.len() == 2).unwrap_or_default(),
            ),
            ("D_RATING", 4, &player.rating.map_or(0, |rating| rating.0).to_string()),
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
