//! The monthly round, step by step.

use serde::{Deserialize, Serialize};
use serde_json::json;
use wallchart_core::{
    book::{Lists, MonthlyRound, NewEvent, News, StepState},
    event::{Date, Issuer, Sent},
    sorting::CompactSort,
    words::with_dates_in_words,
};

use super::{event_cell, list_name, name_cell, people::doubts_table, review, titled};
use crate::{
    Block, Cell, Column, Report, Role, Table, Tone,
    heading::{day, short_day},
    words::{counted, listed},
};

/// A longer table of what is new is folded away.
const ROWS_IN_VIEW: usize = 12;

/// One of the five steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MonthStep {
    /// Such as `Freeze`.
    pub title: String,
    /// How far it has got.
    pub state: StepState,
    /// What there is to say of it. It begins with a sentence.
    pub blocks: Vec<Block>,
}

impl MonthStep {
    /// Such as `To do`.
    pub fn state_in_words(&self) -> &'static str {
        match self.state {
            StepState::Done => "Done",
            StepState::ToDo => "To do",
            StepState::NotYet => "Not yet",
            StepState::Optional => "Optional",
        }
    }
}

/// What is new, what needs an answer, freeze, send and publish.
pub fn month_steps(lists: &Lists, round: &MonthlyRound, today: Date) -> [MonthStep; 5] {
    let step = |at: usize, title: &str, blocks| MonthStep {
        title: title.to_owned(),
        state: round.states[at],
        blocks,
    };
    [
        step(0, "What is new", news(lists, &round.news)),
        step(1, "What needs an answer", questions(lists, round, today)),
        step(2, "Freeze", freezing(round)),
        step(3, "Send", sending(lists, round)),
        step(4, "Publish", publishing(round)),
    ]
}

/// The same as one page.
pub fn month(lists: &Lists, round: &MonthlyRound, today: Date) -> Report {
    let list = &round.checks.list;
    let mut report = titled(lists, [list_name(lists, list), "The monthly round".to_owned()]);
    let columns = ["step", "state", "summary"].map(Column::for_data).into();
    let (mut overview, mut data) = (Table::new("steps", "", columns), Vec::new());
    for (number, step) in (1..).zip(month_steps(lists, round, today)) {
        let state = step.state_in_words().to_lowercase();
        let summary =
            if let Some(Block::Lead(text)) = step.blocks.first() { text.as_str() } else { "" };
        overview.push(vec![step.title.as_str().into(), state.as_str().into(), summary.into()]);
        let mut of_step = json!({ "step": step.title, "state": step.state, "summary": summary });
        for block in &step.blocks {
            if let Block::Table(table) = block {
                of_step[&table.key] = table.to_json();
            } else if let Block::List(findings) = block {
                of_step["findings"] = json!(findings);
            }
        }
        data.push(of_step);
        report.push(Block::Heading(format!("{number}. {}: {state}", step.title)));
        report.blocks.extend(step.blocks);
    }
    report.json =
        Some(json!({ "pool": lists.stored(list.pool).name, "list": list.day, "steps": data }));
    report.csv = Some(overview);
    report
}

fn news(lists: &Lists, news: &News) -> Vec<Block> {
    let since = match news.since {
        Some(frozen) => format!("the list to {} was frozen", day(frozen.day)),
        None => "this rating list began".to_owned(),
    };
    if news.is_empty() {
        return vec![Block::Lead(format!("No results have come in since {since}."))];
    }
    let sum = |count: fn(&NewEvent) -> usize| news.events.iter().map(count).sum::<usize>();
    let (games, late) = (sum(|it| it.games), sum(|it| it.late));
    let events = news.events.iter().filter(|it| it.games > 0).count();
    let parts = [
        (games, format!("{} in {}", counted(games, "game"), counted(events, "event"))),
        (late, format!("{} for lists that are frozen", counted(late, "late result"))),
        (news.people.len(), counted(news.people.len(), "new player")),
        (news.corrections.len(), counted(news.corrections.len(), "correction")),
        (news.revised, format!("{} on that list", counted(news.revised, "revised figure"))),
    ];
    let parts = parts.into_iter().filter(|part| part.0 > 0).map(|part| part.1);
    let mut blocks = vec![Block::Lead(format!("Since {since}: {}.", listed(parts)))];
    let mut tables = [new_events(lists, news), corrections(lists, news), new_people(lists, news)];
    tables.compact_sort_by_key(|table| table.rows.len() > ROWS_IN_VIEW || table.key == "people");
    for mut table in tables.into_iter().filter(|table| !table.rows.is_empty()) {
        if table.rows.len() > ROWS_IN_VIEW || table.key == "people" {
            blocks.push(Block::Fold(std::mem::take(&mut table.caption)));
        }
        blocks.push(table.into());
    }
    blocks
}

fn new_events(lists: &Lists, news: &News) -> Table {
    let columns = vec![
        Column::new("event", "Event", Role::Name),
        Column::for_data("event_id"),
        Column::new("date", "Began", Role::Text).minor(),
        Column::new("games", "Games", Role::Number),
        Column::new("late", "Late", Role::Number)
            .meaning("Games that arrived after their list was frozen"),
    ];
    let mut table = Table::new("events", "Events with new games", columns);
    let count = |count: usize| Cell::from((count > 0).then(|| Cell::integer(count)));
    for &NewEvent { event, games, late } in &news.events {
        let filed = &lists.book().events()[event];
        let late = count(late).toned((late > 0).then_some(Tone::Marked));
        table.push(vec![
            event_cell(lists, event),
            filed.id.as_str().into(),
            short_day(filed.days().0),
            count(games),
            late,
        ]);
    }
    table
}

fn corrections(lists: &Lists, news: &News) -> Table {
    let columns = vec![
        Column::new("event", "Event", Role::Name),
        Column::new("on", "Made on", Role::Text).minor(),
        Column::new("change", "Change", Role::Text),
    ];
    let mut table = Table::new("corrections", "Corrections", columns);
    for &(event, at) in &news.corrections {
        let correction = &lists.book().events()[event].corrections[at];
        let change = format!("{} {}", correction.change, correction.note);
        table.push(vec![
            event_cell(lists, event),
            short_day(correction.on),
            Cell::from(change.trim_end()).shown_as(with_dates_in_words(change.trim_end())),
        ]);
    }
    table
}

fn new_people(lists: &Lists, news: &News) -> Table {
    let columns =
        vec![Column::new("name", "Name", Role::Name), Column::new("club", "Club", Role::Text)];
    let mut table = Table::new("people", "New players", columns);
    for &person in &news.people {
        table.push(vec![
            name_cell(lists, person),
            lists.people().all()[person].club.as_deref().into(),
        ]);
    }
    table
}

fn questions(lists: &Lists, round: &MonthlyRound, today: Date) -> Vec<Block> {
    let checks = &round.checks;
    let findings = review::findings(lists, checks, today);
    let lead = match (round.states[1], findings.len()) {
        (StepState::ToDo, count) => format!("{} to look at.", counted(count, "thing")),
        (_, 0) => "Nothing needs an answer.".to_owned(),
        _ => "Nothing needs an answer, but note this.".to_owned(),
    };
    let mut blocks = vec![Block::Lead(lead)];
    blocks.extend((!findings.is_empty()).then_some(Block::List(findings)));
    let filled =
        |tables: Vec<Table>| tables.into_iter().filter(|it| !it.rows.is_empty()).map(Block::from);
    blocks.extend(filled(vec![
        events_to_open(lists, round, today),
        review::wanting_estimates(lists, checks),
        doubts_table(lists, checks.list.pool, &checks.doubts, today),
    ]));
    if checks.list.games > 0 {
        blocks.push(Block::Fold("Check the biggest rating changes and the average".to_owned()));
        blocks.push(review::beside_last_year(checks));
        blocks.extend(filled(vec![review::movers(lists, checks), review::drift(checks)]));
    }
    blocks
}

fn events_to_open(lists: &Lists, round: &MonthlyRound, today: Date) -> Table {
    let columns = vec![
        Column::new("event", "Event", Role::Name),
        Column::for_data("event_id"),
        Column::new("reason", "Why", Role::Text),
    ];
    let mut table = Table::new("events", "Events to check", columns);
    let unfinished = (round.checks.unfinished.iter()).map(|&(event, games)| {
        (event, format!("{} without a result, or in doubt", counted(games, "game")))
    });
    let twice = round.checks.twice.iter().flat_map(|it| it.events);
    let twice = twice.map(|event| (event, "shares games with another event".to_owned()));
    let ahead =
        lists.dated_ahead(today).into_iter().map(|event| (event, "dated after today".to_owned()));
    let mut all = Vec::from_iter(unfinished.chain(twice).chain(ahead));
    all.compact_sort_unstable();
    all.dedup();
    for (event, reason) in all {
        table.push(vec![
            event_cell(lists, event),
            lists.book().events()[event].id.as_str().into(),
            reason.into(),
        ]);
    }
    table
}

fn freezing(round: &MonthlyRound) -> Vec<Block> {
    let (list, to) = (&round.checks.list, day(round.checks.list.day));
    let games = counted(list.games, "game");
    let mut blocks = vec![Block::Lead(match list.frozen {
        Some(frozen) => format!("The list to {to} was frozen on {}.", day(frozen.on)),
        None if list.games == 0 => {
            "There is no list to freeze until some results are in.".to_owned()
        }
        None if round.is_running => {
            format!("The list to {to} has {games} so far, and its period is not over yet.")
        }
        None => format!(
            "The list to {to} has {games}, and can be frozen. Once frozen, it never changes."
        ),
    })];
    let missed = match round.missed[..] {
        [] => None,
        [only] => Some(format!("The list to {} was never frozen.", day(only))),
        [first, .., last] => Some(format!(
            "{} earlier lists were never frozen, from the list to {} to the list to {}.",
            round.missed.len(),
            day(first),
            day(last)
        )),
    };
    blocks.extend(
        missed.map(|text| Block::Note(text + " The games count towards this list in any case.")),
    );
    blocks
}

/// Why an event with so many rated games has to be sent.
pub fn sent_in_words(sent: Sent, games: usize) -> String {
    let went = |to: Issuer| match to {
        Issuer::Local => "it was marked as sent".to_owned(),
        Issuer::Ecf | Issuer::Fide | Issuer::UsChess | Issuer::Dwz => {
            format!("its {to} file was made")
        }
    };
    match sent {
        Sent::Never => format!("{}, not sent", counted(games, "game")),
        Sent::Outdated(to, then) if games > then => {
            format!("{} since {}", counted(games - then, "new game"), went(to))
        }
        Sent::Outdated(to, _) => format!("changed since {}", went(to)),
        Sent::Unsure => "sent once, and may have new games since".to_owned(),
        Sent::Done => "sent".to_owned(),
    }
}

fn sending(lists: &Lists, round: &MonthlyRound) -> Vec<Block> {
    let lead = match (round.states[3], round.unsent.len()) {
        (StepState::Optional, _) => {
            "No event in this list has been sent to a federation. Skip this step if you do not \
             send yours."
                .to_owned()
        }
        (_, 0) => "No event is waiting to be sent.".to_owned(),
        (_, 1) => "1 event has results that the federation does not have yet.".to_owned(),
        (_, count) => format!("{count} events have results that the federation does not have yet."),
    };
    let columns = vec![
        Column::new("event", "Event", Role::Name),
        Column::new("event_id", "ID", Role::Text).minor(),
        Column::new("reason", "Why", Role::Text),
    ];
    let mut table = Table::new("unsent", "", columns);
    for &(event, sent) in &round.unsent {
        let filed = &lists.book().events()[event];
        let why = sent_in_words(sent, filed.event.games_to_rate());
        table.push(vec![event_cell(lists, event), filed.id.as_str().into(), why.into()]);
    }
    let is_shown = round.states[3] == StepState::ToDo;
    [Block::Lead(lead)].into_iter().chain(is_shown.then(|| table.into())).collect()
}

fn publishing(round: &MonthlyRound) -> Vec<Block> {
    let to = day(round.checks.list.day);
    vec![Block::Lead(match round.states[4] {
        StepState::Done => format!("The list to {to} is marked as published."),
        StepState::ToDo => format!(
            "Put the list to {to} on your site or send it round, and then mark it as published."
        ),
        StepState::NotYet | StepState::Optional => {
            "Freeze the list first. A site made before then shows live figures.".to_owned()
        }
    })]
}
