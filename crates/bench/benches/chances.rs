//! Whether a league's chances come true as often as they say.
//!
//! The seasons are made by another model than the one that forecasts them: line-ups change, each
//! player's rating is wrong by its own amount, and results follow a normal curve.

use std::error::Error;

use wallchart_bench::{headings, mixed, row};
use wallchart_core::{
    event::*,
    teams::{Chances, TeamTable},
};

const SEASONS: u64 = 500;
const TEAMS: u16 = 8;
const SQUAD: u32 = 9;
const BOARDS: u16 = 6;
const BANDS: [f64; 6] = [0.0, 0.05, 0.25, 0.5, 0.75, 0.95];

fn uniform(seed: u64) -> f64 {
    (mixed(mixed(seed)) % 1_000_000) as f64 / 1e6
}

/// Near enough to standard normal.
fn normal(seed: u64) -> f64 {
    (0..12).map(|part| uniform(seed * 12 + part)).sum::<f64>() - 6.0
}

/// A double all-play-all. Its second half has results if `is_whole`; otherwise the first half has
/// its boards only if `has_cards`.
fn season(number: u64, is_whole: bool, has_cards: bool) -> Result<Event, Faults> {
    let key = |what: u64, which: u64| (number * 8 + what) * 100_000 + which;
    let truth = |no: StartNo| {
        let team = u64::from((no.0 - 1) / SQUAD);
        1700.0 + 60.0 * normal(key(0, team)) + 130.0 * normal(key(1, no.0.into()))
    };
    let rating = |no: StartNo| Rating((truth(no) + 80.0 * normal(key(2, no.0.into()))) as u16);
    let squad =
        |team: TeamNo| (1..=SQUAD).map(move |it| StartNo(u32::from(team.0 - 1) * SQUAD + it));
    let teams = || (1..=TEAMS).map(TeamNo);
    let mut play = TeamPlay {
        teams: teams().map(|no| Team::new(no, no.to_string())).collect(),
        ..TeamPlay::default()
    };
    (play.rules.boards, play.rules.promoted, play.rules.relegated) = (Some(BOARDS), 2, 2);
    let mut draft = Draft::default();
    draft.players.extend(
        teams().flat_map(squad).map(|no| Player::new(no, no.to_string()).rated(rating(no))),
    );
    let mut cards = Vec::new();
    for (home, away) in
        teams().flat_map(|home| teams().map(move |away| (home, away))).filter(|it| it.0 != it.1)
    {
        let Some(fixture) = play.add_match(home, away).filter(|_| is_whole || home < away) else {
            continue;
        };
        let at = u64::from(fixture.no.0) * 100;
        let picked = fixture.teams.map(|team| {
            let mut players = Vec::from_iter(squad(team));
            players.sort_by_key(|no| mixed(mixed(key(3, at + u64::from(no.0)))));
            players.truncate(BOARDS.into());
            players.sort_by_key(|&no| std::cmp::Reverse(rating(no)));
            players
        });
        let mut score = BySide::<Points>::default();
        for (board, (&ours, &theirs)) in (1..).zip(picked.home.iter().zip(&picked.away)) {
            let result =
                match truth(ours) - truth(theirs) + 250.0 * normal(key(4, at + u64::from(board))) {
                    100.0.. => GameResult::FIRST_WINS,
                    ..-100.0 => GameResult::SECOND_WINS,
                    _ => GameResult::DRAW,
                };
            let players = BySide::new(Some(ours), Some(theirs));
            let line = BoardLine { board, players, home_colour: None, result, game: None };
            score = BySide::from_fn(|side| score[side] + line.points(side, &draft.rules.scoring));
            cards.extend(has_cards.then_some((fixture.no, line)));
        }
        if !has_cards {
            fixture.result = MatchResult::Score(score);
        }
    }
    draft.team_play = Some(play.into());
    for (no, line) in &cards {
        draft.add_board(*no, line);
    }
    draft.validate()
}

/// Each chance that was given half way, with whether it came true.
fn forecasts(has_cards: bool) -> Result<Vec<(f64, bool)>, Box<dyn Error>> {
    let mut all = Vec::new();
    for number in 0..SEASONS {
        let (half, whole) = (season(number, false, has_cards)?, season(number, true, true)?);
        let (half, end) = TeamTable::of(&half).zip(TeamTable::of(&whole)).ok_or("no teams")?;
        for (team, it) in Chances::new(&half, 1000, number)?.teams.iter().enumerate() {
            let rank = end.place(team).rank;
            let outcomes = [
                (Some(it.title), rank == 1),
                (it.promotion, rank <= 2),
                (it.relegation, rank >= 7),
            ];
            all.extend(
                outcomes.into_iter().filter_map(|(chance, came)| Some((chance?.share, came))),
            );
        }
    }
    Ok(all)
}

fn main() -> Result<(), Box<dyn Error>> {
    let both = [forecasts(true)?, forecasts(false)?];
    headings(&[
        "Chance given",
        "With cards: mean given",
        "Came true",
        "With scores only: mean given",
        "Came true",
    ]);
    for (at, &low) in BANDS.iter().enumerate() {
        let high = BANDS.get(at + 1).copied();
        let mut cells = vec![format!("{:.0} to {:.0}%", 100.0 * low, 100.0 * high.unwrap_or(1.0))];
        for forecasts in &both {
            let band = Vec::from_iter(
                forecasts.iter().filter(|it| it.0 >= low && high.is_none_or(|high| it.0 < high)),
            );
            let percent = |sum: f64| 100.0 * sum / band.len() as f64;
            cells.push(format!("{:.1}%", percent(band.iter().map(|it| it.0).sum())));
            cells.push(format!(
                "{:.1}% of {}",
                percent(band.iter().filter(|it| it.1).count() as f64),
                band.len()
            ));
        }
        row(&Vec::from_iter(cells.iter().map(String::as_str)));
    }
    Ok(())
}
