//! The worker that pairs, rates, replays and draws charts. Several run at once.

use std::{error::Error, ops::Range};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use wallchart_core::{
    event::{Date, Event, Rating, Round, StartNo, TeamNo},
    fairness::{Advice, Batch, Comparison, Plan, Study},
    pairing::{self, PairingError, System},
    rating::{Options, Ratings, Scheme, SystemChoice},
    running::{self, ChangeError},
    standings::Standings,
    teams::{Chances, TeamTable},
};
use wallchart_report::{self as report, Block, Medium, Report};
use wasm_split_helpers::wasm_split;

use super::{Asking, Server, WorkerMessage, WorkerPool};
use crate::host::{Fetched, UNFETCHED};

pub(super) const JOB: &str = "compute";

/// A report that takes a pairing engine, a rating scheme or a chart. A round of `None` is the next.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum ReportRequest {
    Pairings(Event, System),
    Reasons(Event, System, Round, StartNo),
    SideBySide(Event, Vec<System>, Option<Round>),
    /// With no system, all are tried.
    Check(Event, Option<System>),
    /// The rating is the one taken for the unrated.
    Fairness(Event, Option<Rating>, Option<Comparison>),
    /// One player's, by their index in the event's list.
    Draw(Event, usize, Option<Rating>, Option<Comparison>),
    Comparison(Comparison),
    Advice(Box<Advice>),
    Statistics(Event),
    /// The bracket of a knockout.
    Bracket(Event),
    ByName(Event, Round),
    Chances(Event),
    TeamReasons(Event, Round, TeamNo),
    TeamCheck(Event),
    /// The list, or with a player their statement.
    Ratings(Event, RatingTerms, Option<StartNo>),
}

/// How an event is to be rated. The scheme is text, because the page does not link the schemes.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct RatingTerms {
    pub scheme: Option<String>,
    pub date: Option<Date>,
    pub today: Date,
}

impl RatingTerms {
    fn options(&self) -> Result<Options, Box<dyn Error>> {
        let mut options = Options::new(self.today);
        options.scheme = self.scheme.as_deref().map(str::parse).transpose()?;
        options.date = self.date;
        Ok(options)
    }
}

#[derive(Serialize, Deserialize)]
enum ComputeRequest {
    Report(Box<ReportRequest>),
    Batch(Study, Range<u32>),
    Replay(Study, Plan, u32),
    Schemes,
    Scheme(Box<Event>, RatingTerms),
    Render(Box<Report>, Medium),
    Pair { event: Box<Event>, all: bool },
    Breaches(Box<Event>, Round),
}

thread_local! {
    static WORKERS: WorkerPool = const { WorkerPool::new(JOB) };
}

pub async fn prepare() {
    WorkerPool::prepare(&WORKERS).await;
}

pub async fn report(wanted: ReportRequest) -> Result<Report, String> {
    #[wasm_split(compute, fallible)]
    fn asking(request: ComputeRequest) -> Fetched<Asking<Report>> {
        Ok(Box::pin(ask(request)))
    }
    asking(ComputeRequest::Report(Box::new(wanted))).await.map_err(|_| UNFETCHED)?.await
}

/// The text of a report's file.
pub async fn render(report: Report, medium: Medium) -> Result<String, String> {
    #[wasm_split(compute, fallible)]
    fn asking_for_text(request: ComputeRequest) -> Fetched<Asking<String>> {
        Ok(Box::pin(ask(request)))
    }
    let request = ComputeRequest::Render(Box::new(report), medium);
    asking_for_text(request).await.map_err(|_| UNFETCHED)?.await
}

pub async fn batches(study: Study, numbers: Range<u32>) -> Result<Batch, String> {
    ask(ComputeRequest::Batch(study, numbers)).await
}

/// One replay, as an event for each section.
pub async fn replay(study: Study, plan: Plan, number: u32) -> Result<Vec<Event>, String> {
    ask(ComputeRequest::Replay(study, plan, number)).await
}

/// Each rating scheme's name and title.
pub async fn schemes() -> Result<Vec<(String, String)>, String> {
    ask(ComputeRequest::Schemes).await
}

/// The scheme that the event is rated by, with its settings.
pub async fn scheme_of(event: Event, terms: RatingTerms) -> Result<String, String> {
    ask(ComputeRequest::Scheme(Box::new(event), terms)).await
}

/// The event with its next round, or with `all` that are left, and what there is to say of that.
pub async fn pair(event: Event, all: bool) -> Result<(Event, String), String> {
    ask(ComputeRequest::Pair { event: Box::new(event), all }).await
}

pub async fn breaches(event: Event, round: Round) -> Result<Vec<String>, String> {
    ask(ComputeRequest::Breaches(Box::new(event), round)).await
}

async fn ask<T: DeserializeOwned>(request: ComputeRequest) -> Result<T, String> {
    WorkerPool::ask(&WORKERS, WorkerMessage::new(&request, None)?)
        .await?
        .content::<Result<T, String>>()?
}

#[wasm_split(compute, fallible)]
pub(super) fn server() -> Fetched<Server> {
    Ok(super::answering(async |message| answer(&message)))
}

fn answer(message: &WorkerMessage) -> Result<WorkerMessage, String> {
    fn reply<T: Serialize>(answer: Result<T, String>) -> Result<WorkerMessage, String> {
        WorkerMessage::new(&answer, None)
    }
    match message.content()? {
        ComputeRequest::Report(wanted) => reply(build(*wanted).map_err(|cause| advice(&*cause))),
        ComputeRequest::Render(asked, medium) => {
            let bytes = report::render(&asked, medium).map_err(|error| error.to_string());
            reply(bytes.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
        }
        ComputeRequest::Schemes => reply(Ok(titles())),
        ComputeRequest::Scheme(event, terms) => reply(Ok(scheme(*event, terms))),
        ComputeRequest::Pair { event, all } => {
            reply(paired(&event, all).map_err(|error| error.to_string()))
        }
        ComputeRequest::Breaches(event, round) => reply(Ok(running::breaches(&event, round))),
        ComputeRequest::Batch(study, numbers) => reply(Ok(study.run_several(numbers))),
        ComputeRequest::Replay(study, plan, number) => {
            reply(study.replay(&plan, number).map_err(|error| error.to_string()))
        }
    }
}

fn build(wanted: ReportRequest) -> Result<Report, Box<dyn Error>> {
    Ok(match wanted {
        ReportRequest::Pairings(event, system) => {
            report::pairing_list(&event, &system, &pairing::pair(&event, &system, None)?)
        }
        ReportRequest::Reasons(event, system, round, player) => {
            let explanation = pairing::explain(&event, &system, Some(round), player)?;
            report::board_reasons(&event, &system, &explanation)
        }
        ReportRequest::SideBySide(event, systems, round) => {
            report::round_under_systems(&event, &systems, round)?
        }
        ReportRequest::Check(event, Some(system)) => {
            report::pairing_check(&event, &[pairing::check(&event, &system)?])
        }
        ReportRequest::Check(event, None) => {
            report::pairing_check(&event, &pairing::best_fit(&event)?)
        }
        ReportRequest::Fairness(event, unrated, replays) => {
            report::event_fairness(&event, unrated, replays.as_ref())
        }
        ReportRequest::Draw(event, player, unrated, replays) => {
            report::player_fairness(&event, player, unrated, replays.as_ref())
        }
        ReportRequest::Statistics(event) => report::statistics(&Standings::of(&event)),
        ReportRequest::Bracket(event) => {
            let mut alone = Report::default();
            alone.blocks.extend(report::bracket(&Standings::of(&event)).map(Into::into));
            alone
        }
        ReportRequest::ByName(event, round) => report::pairings_by_name(&event, round),
        ReportRequest::Chances(event) => {
            let table = TeamTable::of(&event).ok_or("This event has no teams.")?;
            report::teams::chances(&table, &Chances::usual(&table)?)
        }
        ReportRequest::TeamReasons(event, round, team) => {
            report::team_pairing_reasons(&event, round, team)?
        }
        ReportRequest::TeamCheck(event) => {
            report::team_pairing_check(&event, &pairing::check_teams(&event)?)
        }
        ReportRequest::Comparison(comparison) => report::comparison(&comparison),
        ReportRequest::Advice(advice) => report::advice(&advice),
        ReportRequest::Ratings(event, terms, player) => rate(event, terms, player)?,
    })
}

fn paired(event: &Event, all: bool) -> Result<(Event, String), ChangeError> {
    if event.team_play().is_some() {
        return running::teams::pair_next_teams(event).map(|it| (it.event, it.summary));
    }
    if event.has_nights() {
        // The rest of a night are its latecomers.
        let (changed, pairing) =
            if all { running::pair_latecomers(event) } else { running::pair_next(event) }?;
        let notes = pairing.assumptions.iter().filter_map(report::pairing_assumption);
        let summary = notes.fold(changed.summary, |said, note| format!("{said} {note}"));
        return Ok((changed.event, summary));
    }
    if all {
        return running::pair_the_rest(event).map(|changed| (changed.event, changed.summary));
    }
    let (changed, pairing) = running::pair_next(event)?;
    let list = report::pairing_list(event, &System::of_event(event)?, &pairing);
    let notes = list
        .blocks
        .into_iter()
        .filter_map(|block| if let Block::Note(note) = block { Some(note) } else { None });
    Ok((changed.event, notes.fold(changed.summary, |said, note| format!("{said} {note}"))))
}

fn rate(
    event: Event,
    terms: RatingTerms,
    player: Option<StartNo>,
) -> Result<Report, Box<dyn Error>> {
    let events = [event];
    let ratings = Ratings::new(&events, &terms.options()?)?;
    let Some(no) = player else { return Ok(report::rating_list(&ratings)) };
    let statement = ratings.numbered(no).and_then(|at| report::rating_statement(&ratings, at));
    Ok(statement.ok_or("This event has no such player.")?)
}

/// What was asked for, if that cannot be used.
fn scheme(event: Event, terms: RatingTerms) -> String {
    let choice =
        terms.options().ok().and_then(|options| SystemChoice::new(&[event], &options).ok());
    choice.map(|choice| choice.scheme.to_string()).or(terms.scheme).unwrap_or_default()
}

fn titles() -> Vec<(String, String)> {
    Scheme::all().map(|it| (it.to_string(), format!("{} {}s", it.title(), it.noun()))).collect()
}

fn advice(error: &(dyn Error + 'static)) -> String {
    match error.downcast_ref() {
        Some(PairingError::PlannedRoundsNeeded(_) | PairingError::AllRoundsPaired(_)) => {
            format!("{error}. The number can be set under “Rounds planned”.")
        }
        Some(_) => format!("{error}."),
        None => error.to_string(),
    }
}
