//! A Keizer of 100 members: the table, the next night's pairing and a check of every night, after 4
//! nights and after 40.
//!
//! Each night's list scores all the nights before it again, so the rules ask for 820 nights to be
//! scored in the longer season and 10 in the shorter: 82 times as many.

use std::error::Error;

use wallchart_bench::{best_of, headings, mixed, name, ratio, row, time};
use wallchart_core::{
    event::{
        Attendance, Date, Draft, Event, GameResult, NightRules, Player, Rating, Round, StartNo,
    },
    pairing::{System, check, pair},
    running::{NightChange, pair_next},
    standings::Standings,
};

const MEMBERS: u32 = 100;

/// It says whether it succeeded.
type Job<'a> = &'a dyn Fn(&Event) -> bool;

fn main() -> Result<(), Box<dyn Error>> {
    headings(&["System", "Work", "4 nights", "40 nights", "Ratio"]);
    for name in ["keizer", "keizer:rescore=stable"] {
        let (system, seasons): (System, _) = (name.parse()?, [season(name, 4)?, season(name, 40)?]);
        let jobs: [(&str, Job); 3] = [
            ("The table", &|event| !Standings::of(event).places().is_empty()),
            ("Pairing the next night", &|event| pair(event, &system, None).is_ok()),
            ("Checking every night", &|event| check(event, &system).is_ok_and(|it| it.agrees())),
        ];
        for (work, job) in jobs {
            // An event remembers its lists, so each run begins from the plain data.
            let [short, long] = seasons.each_ref().map(|season| {
                let (taken, is_done) =
                    best_of(30, || season.to_draft().validate().is_ok_and(|it| job(&it)));
                assert!(is_done, "{work} failed");
                taken
            });
            row(&[&format!("`{name}`"), work, &time(short), &time(long), &ratio(long, short)]);
        }
    }
    Ok(())
}

/// Each night about 70 come, 10 give notice and 10 play for the club.
fn season(system: &str, nights: u8) -> Result<Event, Box<dyn Error>> {
    let mut draft = Draft::default();
    (draft.rules.pairing_system, draft.rules.nights) =
        (Some(system.into()), Some(NightRules::default()));
    let member =
        |no| Player::new(StartNo(no), name(no.into())).rated(Rating(2200 - 10 * no as u16));
    draft.players.extend((1..=MEMBERS).map(member));
    let (mut event, day) = (draft.validate()?, Date::new(2026, 9, 1).ok_or("no such day")?);
    for night in Round::up_to(nights) {
        let lot = |no: u32| mixed(u64::from(night.number()) << 32 | u64::from(no));
        for (attendance, lots) in
            [(Attendance::Here, 0..7), (Attendance::Excused, 7..8), (Attendance::ForTheClub, 8..9)]
        {
            let players =
                (1..=MEMBERS).filter(|&no| lots.contains(&(lot(no) % 10))).map(StartNo).collect();
            event = NightChange::Attend { players, night, attendance }.apply(&event)?.event;
        }
        let mut draft =
            pair_next(&NightChange::Day { night, day }.apply(&event)?.event)?.0.event.to_draft();
        for game in draft.games.iter_mut().filter(|game| game.is_awaited()) {
            let results = [GameResult::FIRST_WINS, GameResult::DRAW, GameResult::SECOND_WINS];
            game.result = results[(lot(game.first.0) / 10 % 3) as usize];
        }
        event = draft.validate()?;
    }
    Ok(event)
}
