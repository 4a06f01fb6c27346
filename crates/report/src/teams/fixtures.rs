//! Fixtures and results, by date.

use wallchart_core::{
    event::{
        ByeKind, Colour, Date, Kind, Match, MatchCard, MatchState, Round, Side, TeamPlay,
        WentThrough,
    },
    sorting::CompactSort,
    teams::TeamTable,
};

use super::{has_venues, score_marks, score_text, team_cell};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table, Tone,
    heading::{month, short_day},
    words::listed,
};

/// Whether matches are listed by round. A league's rounds mean little, so it goes by its days.
fn goes_by_round(table: &TeamTable<'_>) -> bool {
    let play = table.play();
    play.rounds().is_some()
        && (table.kind() != Kind::RoundRobin || play.matches.iter().all(|it| it.date.is_none()))
}

/// The matches' indexes in the order of play. Those without a day come last.
pub(super) fn in_order(table: &TeamTable<'_>) -> Vec<usize> {
    let (matches, by_round) = (&table.play().matches, goes_by_round(table));
    let mut order = Vec::from_iter(0..matches.len());
    order.compact_sort_by_key(|&at| {
        let Match { round, date, .. } = matches[at];
        (round.filter(|_| by_round), date.is_none(), date, round)
    });
    order
}

/// Every match, in a table for each month or round. Its CSV has them all.
pub fn fixtures(table: &TeamTable<'_>) -> Report {
    let (play, cards, by_round) = (table.play(), table.event().match_cards(), goes_by_round(table));
    let group = |&at: &usize| match (play.matches[at].round, play.matches[at].date) {
        (Some(round), _) if by_round => format!("Round {round}"),
        (_, Some(day)) => format!("{} {}", month(day), day.year()),
        (_, None) if play.matches.iter().all(|it| it.date.is_none()) => String::new(),
        (_, None) => "Without a date".to_owned(),
    };
    let mut report = Report::about(table.event(), "Fixtures and results");
    let order = in_order(table);
    for (number, part) in (1..).zip(order.chunk_by(|a, b| group(a) == group(b))) {
        let mut rows = rows(table, part);
        (rows.key, rows.caption) = (format!("matches-{number}"), group(&part[0]));
        rows.footnotes = score_marks(part.iter().map(|&at| &cards[at]));
        rows.footnotes
            .extend(play.matches[part[0]].round.filter(|_| by_round).and_then(|it| byes(play, it)));
        report.push(rows);
    }
    if order.is_empty() {
        report.push(Block::Note("There are no fixtures yet.".to_owned()));
    }
    let all = rows(table, &order);
    report.json = Some(serde_json::json!({ "event": report.title, "matches": all.to_json() }));
    report.csv = Some(all);
    report
}

pub(super) fn byes(play: &TeamPlay, round: Round) -> Option<String> {
    let kinds = [
        (ByeKind::Pairing, "has the bye", "have byes"),
        (ByeKind::Full, "has a full bye", "have full byes"),
        (ByeKind::Half, "has a half bye", "have half byes"),
        (ByeKind::Zero, "does not play", "do not play"),
    ];
    let sentences = kinds.into_iter().filter_map(|(kind, one, several)| {
        let byes = play.byes.iter().filter(|bye| (bye.round, bye.kind) == (round, kind));
        let names = Vec::from_iter(byes.map(|bye| play.name(bye.team)));
        let what = if names.len() == 1 { one } else { several };
        (!names.is_empty()).then(|| format!("{} {what}.", listed(names)))
    });
    Some(Vec::from_iter(sentences).join(" ")).filter(|it| !it.is_empty())
}

pub(super) fn rows(table: &TeamTable<'_>, matches: &[usize]) -> Table {
    let (play, cards) = (table.play(), table.event().match_cards());
    let [first, second] = match has_venues(table) {
        true => ["Home", "Away"],
        false if play.matches.iter().all(|it| it.home_colour == Some(Colour::White)) => {
            ["White on board 1", "Black on board 1"]
        }
        false => ["Team", "Opponent"],
    };
    let columns = vec![
        Column::for_data("round"),
        Column::new("date", "Date", Role::Text),
        Column::new("home", first, Role::Text),
        Column::for_people("Score", Role::Result),
        Column::new("away", second, Role::Text),
        Column::for_data("home_points"),
        Column::for_data("away_points"),
        Column::for_data("state"),
        note_column(table),
    ];
    let mut rows = Table::new("matches", "", columns);
    for &at in matches {
        let (of, card) = (&play.matches[at], &cards[at]);
        let points = |side: Side| card.has_begun().then_some(card.score[side]).into();
        rows.push(vec![
            of.round.map(|round| Cell::integer(round.number())).into(),
            of.date.map(day_cell).into(),
            team_cell(play, of.teams.home),
            score_cell(of, card, Side::Home),
            team_cell(play, of.teams.away),
            points(Side::Home),
            points(Side::Away),
            state_key(card.state).into(),
            note(table, at).into(),
        ]);
    }
    rows
}

fn state_key(state: MatchState) -> &'static str {
    match state {
        MatchState::ToPlay => "to-play",
        MatchState::Postponed => "postponed",
        MatchState::Unfinished => "unfinished",
        MatchState::Played => "played",
        MatchState::Forfeited => "forfeited",
        MatchState::Void => "void",
    }
}

/// Without the year, which the season makes plain.
pub(super) fn day_cell(day: Date) -> Cell {
    short_day(day).shown_as(format!("{}\u{a0}{}", day.day(), &month(day)[..3]))
}

/// The score from one side, or why there is none. It leads to the card.
pub(super) fn score_cell(of: &Match, card: &MatchCard, side: Side) -> Cell {
    let instead = if card.state == MatchState::ToPlay { "v" } else { state_key(card.state) };
    let cell =
        score_text(card, side).map_or_else(|| Cell::from(instead).toned(Tone::Muted), Cell::from);
    cell.linked(Link::Match(of.no))
}

/// In a cup it says who went through, which a phone must show too.
pub(super) fn note_column(table: &TeamTable<'_>) -> Column {
    Column { minor: table.kind() != Kind::Knockout, ..Column::new("note", "Note", Role::Text) }
}

/// What the score alone does not say.
pub(super) fn note(table: &TeamTable<'_>, at: usize) -> Option<String> {
    let play = table.play();
    let has_penalty = play.penalties.iter().any(|it| it.in_match == Some(play.matches[at].no));
    how_settled(table, at).or(has_penalty.then(|| "With a penalty.".to_owned()))
}

/// Who won a level match of a cup, and how.
pub fn how_settled(table: &TeamTable<'_>, at: usize) -> Option<String> {
    let (play, event) = (table.play(), table.event());
    let (of, card) = (&play.matches[at], &event.match_cards()[at]);
    let through = card.went_through(of, &play.rules, &event.rules().scoring);
    let is_cup = table.kind() == Kind::Knockout;
    through.filter(|_| is_cup).and_then(|(side, how)| {
        let how = match how {
            WentThrough::Won => return None,
            WentThrough::BoardCount(count) => {
                format!("on board count, {} to {}", count[side], count[!side])
            }
            WentThrough::Elimination(1) => "by elimination, on board 1".to_owned(),
            WentThrough::Elimination(kept) => format!("by elimination, on the top {kept} boards"),
            WentThrough::Black => "for having Black on board 1".to_owned(),
            WentThrough::PlayOff => "by a play-off or a ruling".to_owned(),
        };
        Some(format!("{} wins {how}.", play.name(of.teams[side])))
    })
}
