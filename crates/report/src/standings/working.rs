//! The sum behind a tie-break's value.

use wallchart_core::{
    standings::Standings,
    tiebreak::{Pass, Term, Tiebreak, TiebreakValue, TiebreakWorking, Total},
};

use super::{in_sentence, method, name, values::Decimals};
use crate::{
    Block, Cell, Column, Report, Role, Table, Tone,
    players::{name_cell, result_words},
    words::{listed, ordinal},
};

/// How a player came by the value of the tie-break with this code, each time that it is in the
/// list; `None` if it is not. The player is an index into the event's list.
pub fn tiebreak_working(standings: &Standings<'_>, player: usize, code: &str) -> Option<Report> {
    let tiebreaks = standings.tiebreaks().iter().enumerate();
    let uses: Vec<_> =
        tiebreaks.filter(|(_, tiebreak)| tiebreak.to_string().eq_ignore_ascii_case(code)).collect();
    let &(_, tiebreak) = uses.first()?;
    let title = format!("{}: {}", name(standings, player), tiebreak.name());
    let mut report = Report::about_players(standings, title);
    report.push(definition(tiebreak));
    for &(at, _) in &uses {
        if uses.len() > 1 {
            report.push(Block::Heading(format!("As the {} tie-break", ordinal(at as u32 + 1))));
        }
        report.blocks.extend(blocks(standings, player, at));
    }
    report.blocks.extend(method(standings).pop().map(Block::Text));
    Some(report)
}

pub(super) fn definition(tiebreak: &Tiebreak) -> Block {
    Block::Text(format!("{} ({}.)", tiebreak.summary(), tiebreak.definition().source()))
}

pub(super) fn blocks(standings: &Standings<'_>, player: usize, at: usize) -> Vec<Block> {
    let (tiebreak, working) = (&standings.tiebreaks()[at], standings.working(player, at));
    let mut blocks = Vec::new();
    if !working.terms.is_empty() {
        let event = standings.event();
        let opponent = |index: usize| name_cell(event, &event.players()[index]);
        let mut table = terms(&working, tiebreak.definition().part(), &opponent);
        table.key = format!("working-{}-{}", standings.event().players()[player].no, at + 1);
        table.caption = name(standings, player).to_owned();
        blocks.push(table.into());
    }
    if !working.passes.is_empty() {
        let passes = working.passes.iter().enumerate();
        let name = |player| in_sentence(standings, player);
        let opening = |at: usize| if at > 0 { "Again among" } else { "Among" };
        blocks.push(Block::List(passes.map(|(at, each)| pass(each, opening(at), &name)).collect()));
    }
    let code = tiebreak.to_string().to_uppercase();
    blocks.push(Block::Text(format!(
        "{code} of {}: {}",
        in_sentence(standings, player),
        total(&working)
    )));
    blocks
}

/// `part` heads the terms, and `name` names an opponent.
pub(crate) fn terms(working: &TiebreakWorking, part: &str, name: &dyn Fn(usize) -> Cell) -> Table {
    let amount = match working.total {
        Total::LowestRating { .. } => "Expected",
        _ if working.terms.iter().any(|term| term.weight.is_some()) => "Product",
        _ if working.terms.iter().any(|term| term.basis.is_some()) => "Points",
        Total::Sum
        | Total::Mean
        | Total::RoundedMean(_)
        | Total::Performance { .. }
        | Total::BelowAll
        | Total::Place(_)
        | Total::Schedule { .. }
        | Total::Undefined(_) => part,
    };
    let columns = vec![
        Column::new("round", "Round", Role::Place),
        Column::new("opponent", "Opponent", Role::Name),
        Column::new("result", "Result", Role::Text),
        Column::new("basis", part, Role::Number),
        Column::new("weight", "× points", Role::Number),
        Column::new("amount", amount, Role::Total),
        Column::for_data("counts"),
        Column::new("note", "Note", Role::Text),
    ];
    let mut table = Table::new("working", "", columns);
    let bases = Decimals::of(working.terms.iter().filter_map(|term| term.basis));
    let decimals = Decimals::of(working.terms.iter().map(|term| term.amount));
    for term in &working.terms {
        let opponent = term.entry.and_then(|entry| entry.opponent());
        table.push(vec![
            term.round.map_or_else(Cell::default, |round| Cell::integer(round.number())),
            opponent.map(name).into(),
            term.entry.as_ref().map(result_words).into(),
            term.basis.map(|basis| bases.cell(basis)).into(),
            term.weight.into(),
            amount_cell(term, decimals),
            Cell::integer(u8::from(term.counts())),
            Some(term.remark()).filter(|remark| !remark.is_empty()).into(),
        ]);
    }
    if working.terms.len() > 1 && working.total != Total::BelowAll {
        let mut totals = vec![Cell::default(); table.columns.len()];
        totals[2] = "Sum".into();
        totals[5] = decimals.cell(sum(working));
        table.totals = Some(totals.into());
    }
    if working.terms.iter().any(Term::is_cut) {
        table.footnotes.push("A figure in brackets is cut, and does not count.".to_owned());
    }
    table
}

fn amount_cell(term: &Term, decimals: Decimals) -> Cell {
    let cell = decimals.cell(term.amount);
    if term.is_cut() {
        let bracketed = format!("({})", cell.text());
        cell.shown_as(bracketed).toned(Tone::Muted)
    } else {
        term.counts().then_some(cell).into()
    }
}

fn amounts(working: &TiebreakWorking) -> impl Iterator<Item = TiebreakValue> {
    working.terms.iter().filter(|term| term.counts()).map(|term| term.amount)
}

fn sum(working: &TiebreakWorking) -> TiebreakValue {
    amounts(working).sum()
}

/// The last step, as arithmetic that a reader can repeat.
pub(crate) fn total(working: &TiebreakWorking) -> String {
    let value = working.value.unwrap_or_default();
    let (sum, count) = (sum(working), amounts(working).count());
    match working.total {
        Total::Undefined(cause) => format!("no value. {cause}"),
        Total::Place(place) => format!("{} among the tied players.", ordinal(place)),
        Total::Mean => format!("{sum} ÷ {count} = {value}."),
        Total::RoundedMean(_) => format!("{sum} ÷ {count} is {value}, after rounding."),
        Total::Performance { score, percent, difference } => {
            let mean = value.scaled(0) - i64::from(difference);
            let sign = if difference < 0 { '−' } else { '+' };
            format!(
                "{sum} ÷ {count} is {mean}, after rounding. A score of {score} out of {count} is \
                 {percent}%, for which FIDE's table gives {sign}{size}. {mean} {sign} {size} = \
                 {value}.",
                size = difference.abs()
            )
        }
        Total::LowestRating { rating, score } => format!(
            "{rating}, the lowest rating at which the expected score is at least the {score} \
             scored. By FIDE's table it is {sum}."
        ),
        Total::BelowAll => {
            format!("with no points, the lowest opponent's rating minus 800, which is {value}.")
        }
        Total::Schedule { score, divisor } => format!("{score} + {sum} ÷ {divisor} = {value}."),
        Total::Sum => format!("{value}."),
    }
}

pub(crate) fn pass(pass: &Pass, opening: &str, name: &dyn Fn(usize) -> String) -> String {
    const MOST_NAMED: usize = 6;
    let all_met = pass.contenders.iter().all(|contender| contender.missing == 0);
    let named = pass.contenders.iter().take(MOST_NAMED).map(|contender| {
        let reach = if contender.missing > 0 {
            format!(" (and could reach {})", contender.best)
        } else {
            String::new()
        };
        format!("{} has {}{reach}", name(contender.player), contender.sum)
    });
    let others = pass.contenders.len().saturating_sub(MOST_NAMED);
    let sums =
        listed(named.chain((others > 0).then(|| format!("{others} more with no higher score"))));
    let placed =
        pass.contenders.iter().take(pass.parts - 1).map(|contender| name(contender.player));
    let verdict = match (all_met, pass.parts) {
        (true, 1) => "They have all met and are level, so they stay tied (6.2).".to_owned(),
        (true, _) => "They have all met, so these sums give the order (6.2).".to_owned(),
        (false, 1) => "They have not all met, and nobody would be sure to lead if the missing \
                       games were played, so they stay tied (6.3)."
            .to_owned(),
        (false, _) => format!(
            "They have not all met, but {} would stay ahead whatever the results of the missing \
             games (6.3).",
            listed(placed)
        ),
    };
    format!("{opening} the {} tied players, {sums}. {verdict}", pass.contenders.len())
}
