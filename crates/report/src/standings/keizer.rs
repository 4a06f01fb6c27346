//! Keizer totals, line by line.

use wallchart_core::{
    event::{Event, Round, Total},
    standings::{Keizer, KeizerLine, KeizerSource, Rescoring, Share, Standings},
};

use super::{name, reasons::standing};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table, Tone,
    heading::{round_word, short_day},
    players::{entry_in_words, name_cell, result_tone},
    words::{capitalised, counted, listed},
};

/// The calculation of one player's Keizer total; `None` if the places do not go by Keizer.
pub fn keizer_total(standings: &Standings<'_>, player: usize) -> Option<Report> {
    let mut report = Report::about_players(standings, name(standings, player).to_owned());
    report.push(Block::Lead(standing(standings, player)));
    report.push(calculation(standings, player)?);
    Some(report)
}

pub(super) fn calculation(standings: &Standings<'_>, player: usize) -> Option<Table> {
    let (event, keizer) = (standings.event(), standings.keizer()?);
    let columns = vec![
        Column::new("round", capitalised(round_word(event)), Role::Place),
        Column::new("day", "Day", Role::Text).minor(),
        Column::new("for", "For", Role::Text),
        Column::for_data("opponent_no"),
        Column::for_data("opponent"),
        Column::new("value", "Value", Role::Number)
            .meaning("The opponent's value, or the player's own if there was no game"),
        Column::new("share", "Share", Role::Number).minor(),
        Column::new("points", "Points", Role::Total),
    ];
    let mut table = Table::new("total", "How the total is made up", columns);
    let lines = keizer.lines(player, standings.rounds());
    lines.iter().for_each(|line| table.push(cells(event, player, line)));
    let mut totals = vec![Cell::default(); 8];
    (totals[2], totals[7]) =
        ("Total".into(), lines.iter().map(|it| it.points).sum::<Total>().into());
    table.totals = Some(totals.into());
    let joined = event.players()[player].joined.filter(|it| it.number() > standings.rounds());
    table.footnotes.extend(joined.map(|night| format!("They enter the list on night {night}.")));
    table.footnotes.extend(method(standings, keizer));
    Some(table)
}

fn cells(event: &Event, player: usize, line: &KeizerLine) -> Vec<Cell> {
    let (round, what, opponent): (_, Cell, _) = match line.source {
        KeizerSource::OwnValue => (None, "Own value".into(), None),
        KeizerSource::Entry(entry) => {
            let words = match entry.round < event.players()[player].joined {
                true => "Had not joined",
                false => entry_in_words(event, &entry),
            };
            (entry.round, Cell::from(words).toned(result_tone(&entry)), entry.opponent())
        }
        KeizerSource::OverTheLimit(entry) => {
            let words = format!("{}, over the limit", entry_in_words(event, &entry));
            (entry.round, Cell::from(words).toned(Tone::Muted), None)
        }
        KeizerSource::Adjustment(round, _) => (round, "Penalty or bonus".into(), None),
    };
    let (opponent, is_a_share) = (
        opponent.map(|at| &event.players()[at]),
        !matches!(line.source, KeizerSource::Adjustment(..)),
    );
    // One column for both leaves a phone room for the points.
    let what = match opponent {
        Some(it) => {
            let words = format!("{} against {}", what.text(), event.label(it.no));
            what.shown_as(words).linked(Link::Player(it.no))
        }
        None => what,
    };
    vec![
        round.map(|round| Cell::integer(round.number()).linked(Link::Round(round))).into(),
        round.and_then(|round| event.day_of_round(round)).map(short_day).into(),
        what,
        opponent.map(|it| it.no).into(),
        opponent.map(|it| name_cell(event, it)).into(),
        is_a_share.then_some(line.value).into(),
        is_a_share.then(|| line.share.to_string()).into(),
        line.points.into(),
    ]
}

/// By player, the value that their place has now.
pub(super) fn values(standings: &Standings<'_>) -> Vec<Option<u32>> {
    let mut values = vec![None; standings.places().len()];
    if let Some(keizer) = standings.keizer() {
        let order = &keizer.after(standings.rounds()).order;
        for (place, &player) in order.iter().enumerate() {
            values[player] = Some(keizer.rules().value(place, order.len()));
        }
    }
    values
}

/// The club's rules, in words.
pub(super) fn method(standings: &Standings<'_>, keizer: &Keizer) -> Vec<String> {
    let (rules, list) = (keizer.rules(), keizer.after(standings.rounds()));
    let (word, top) = (round_word(standings.event()), rules.value(0, list.order.len()));
    let own = if rules.counts_own_value {
        " Each total also includes the player's own value, once."
    } else {
        ""
    };
    let least = if (top as usize) < list.order.len() { ", down to 1" } else { "" };
    let games = format!(
        "Scored by the Keizer system. First place is worth {top}, and each place below it one \
         less{least}. A win earns the opponent's value, and a draw half of it.{own}"
    );
    let shares = [
        (rules.odd_player, "as the odd player out"),
        (rules.for_the_club, "for playing for the club"),
        (rules.excused, "when away with notice"),
        (rules.absent, "when away without notice"),
    ];
    let shares = shares.into_iter().filter(|it| it.0 > Share::NONE);
    let shares = listed(shares.map(|(share, when)| format!("{share} {when}")));
    let limit =
        rules.absences.map(|most| format!(" At most {} can score.", counted(most, "absence")));
    let shares = (!shares.is_empty()).then(|| {
        format!("A player earns a share of their own value: {shares}.{}", limit.unwrap_or_default())
    });
    let again = match (Round::new(standings.rounds()), list.rescoring) {
        (None, _) => "This is the first list.".to_owned(),
        (Some(last), Rescoring::OnePass) => {
            format!(
                "Every {word} is scored again, using the values from the list before {word} \
                 {last}."
            )
        }
        (_, Rescoring::Stable(_)) => {
            format!(
                "Every {word} is scored again until the order stops changing, so the values are \
                 those of this list."
            )
        }
        (_, Rescoring::Averaged) => format!(
            "Scoring every {word} again switched back and forth between two orders, so each \
             value is the average of the two."
        ),
        (_, Rescoring::Stopped(passes)) => format!(
            "The order was still changing after every {word} had been scored {passes} times, so \
             the last totals are used."
        ),
    };
    let again = format!("{again} Equal totals keep their earlier order.");
    [games].into_iter().chain(shares).chain([again]).collect()
}
