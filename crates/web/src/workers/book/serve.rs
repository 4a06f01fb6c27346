//! The worker's end.

use std::{error::Error, str::FromStr};

use serde::Serialize;
use wallchart_core::{
    book::{Book, Lists, PoolNo, Proposal, PublishedList, Rules},
    event::{Date, Outcome as Ending},
    rating::{Scheme, Scorecard},
};
use wallchart_formats::read_book;
use wallchart_report::{Block, Report, book as report, rating_estimate};
use wasm_split_helpers::wasm_split;
use web_sys::Blob;

use super::{
    BookContents, BookRequest, BookView, EditOutcome, Member, Scope, Serials, Typed,
    blobs::bytes_of,
    cache::{NO_BOOK, OpenBooks},
    month::MonthOutline,
    outline::{Outline, Profile},
    site::SiteCache,
};
use crate::{
    host::Fetched,
    words::cause,
    workers::{Server, WorkerMessage, answering, lists::open_stored},
};

pub(super) type ServeResult<T> = Result<T, Box<dyn Error>>;

/// Nobody reads further than this before agreeing to a change. The largest moves come first.
const MOST_MOVES_SHOWN: usize = 1000;

#[derive(Default)]
struct BookCache {
    books: OpenBooks,
    site: SiteCache,
}

#[wasm_split(book, fallible)]
pub fn server() -> Fetched<Server> {
    let mut cache = BookCache::default();
    Ok(answering(async move |message| {
        let (request, today, serials) = message.content()?;
        let refuse =
            |cause: Box<dyn Error>| WorkerMessage::new(&Err::<(), String>(cause.to_string()), None);
        cache.answer(request, today, serials, message.file).or_else(refuse)
    }))
}

pub(super) fn reply(answer: &impl Serialize, file: Option<Blob>) -> ServeResult<WorkerMessage> {
    Ok(WorkerMessage::new(&Ok::<_, ()>(answer), file)?)
}

impl BookCache {
    fn answer(
        &mut self,
        request: BookRequest,
        today: Date,
        serials: Serials,
        file: Option<Blob>,
    ) -> ServeResult<WorkerMessage> {
        const UNNAMED: &str = "the rating list";
        let given = file.as_ref().map(|text| (text, serials.given));
        match request {
            BookRequest::Presets => {
                let preset = |scheme: Scheme| {
                    (format!("{} {}s", scheme.title(), scheme.noun()), Rules::usual(&scheme))
                };
                reply(&Scheme::all().map(preset).collect::<Vec<_>>(), None)
            }
            BookRequest::Create(name, rules) => {
                let lists = Lists::new(Book::new(name, rules))?;
                reply(&Outline::of(&lists, today), Some(self.books.keep(lists, serials.made)?))
            }
            BookRequest::Open(name) => {
                reply(&Outline::of(self.books.open(&name, given)?, today), None)
            }
            BookRequest::Contents(name) => {
                let book = read_book(&name, &bytes_of(file.as_ref().ok_or(NO_BOOK)?)?)?;
                let contents = BookContents {
                    name: book.name().to_owned(),
                    events: book.events().iter().map(|filed| filed.id.clone()).collect(),
                    games: book.events().iter().map(|filed| filed.event.games_played()).sum(),
                    frozen_lists: book.pools().iter().map(|pool| pool.frozen.len()).sum(),
                    withheld: book.site().hidden.clone(),
                };
                reply(&contents, None)
            }
            BookRequest::Propose(edit, has_consent) => {
                let lists = self.books.open(UNNAMED, given)?;
                let mut proposal = lists.propose(edit, today)?;
                let carried_back = changes_to_linked(lists.book(), proposal.lists.book());
                proposal.summary.extend(carried_back);
                let must_ask = !has_consent && (proposal.needs_consent || proposal.recalculates);
                let for_consent =
                    must_ask.then(|| report::changes_in_brief(&proposal, MOST_MOVES_SHOWN));
                let outline = Outline::of(&proposal.lists, today);
                let Proposal { lists, summary, held, .. } = proposal;
                let text = (!must_ask).then(|| self.books.keep(lists, serials.made)).transpose()?;
                reply(&EditOutcome { outline, summary, held, for_consent }, text)
            }
            BookRequest::Report(view, scope) => {
                reply(&build(self.books.open(UNNAMED, given)?, view, &scope, today)?, None)
            }
            BookRequest::Person(key, scope) => {
                let lists = self.books.open(UNNAMED, given)?;
                let (pool, person) =
                    (lists.pool(scope.pool.as_deref())?, lists.people().named(&key)?);
                reply(&(card(lists, pool, person, today), Profile::of(lists, pool, person)), None)
            }
            BookRequest::Month(scope) => {
                let lists = self.books.open(UNNAMED, given)?;
                reply(
                    &MonthOutline::of(lists, lists.pool(scope.pool.as_deref())?, scope.day, today),
                    None,
                )
            }
            BookRequest::Event(id) => {
                let lists = self.books.open(UNNAMED, given)?;
                let (at, filed) = (lists.event_named(&id)?, lists.book().events());
                let in_full = |at: usize| Some((&filed[at].id, lists.event_in_full(at)?));
                let sections =
                    Vec::from_iter(lists.sections_of(at).into_iter().filter_map(in_full));
                reply(&(&filed[at], sections), None)
            }
            BookRequest::People => {
                let lists = self.books.open(UNNAMED, given)?;
                let entrants =
                    lists.people().all().iter().zip(lists.entrants(lists.pool(None)?, today));
                let members = entrants.map(|(person, player)| Member {
                    key: person.key.clone(),
                    label: person.label().to_owned(),
                    player,
                });
                reply(&Vec::from_iter(members), None)
            }
            BookRequest::CopyFromList { book_bytes, pool, clubs, day } => {
                let both = file.ok_or(NO_BOOK)?;
                let book = bytes_of(&both.slice_with_f64_and_f64(0.0, book_bytes).map_err(cause)?)?;
                let list = open_stored(both.slice_with_f64(book_bytes).map_err(cause)?);
                let list = list.ok_or("The stored list cannot be opened. Load it again.")?;
                let lists = Lists::new(read_book(UNNAMED, &book)?)?;
                let pool = lists.pool(Some(&pool))?;
                reply(
                    &lists.copy_from(&list, pool, day.or(lists.stored(pool).starts), &clubs)?,
                    None,
                )
            }
            BookRequest::Press(request) => {
                let book = given.map(|_| self.books.open(UNNAMED, given).cloned()).transpose()?;
                self.site.answer(*request, book)
            }
            BookRequest::Series(request) => {
                let book = given.is_some().then(|| self.books.open(UNNAMED, given)).transpose()?;
                super::series::answer(*request, book)
            }
            BookRequest::Calculate(typed) => reply(&calculate(&typed, today)?, None),
            BookRequest::Questions(request) => reply(&request.questions(), None),
            BookRequest::Submit(request) => reply(&request.files(), None),
        }
    }
}

/// A sentence, if an edit alters the book's copy of an event that is kept in the app.
fn changes_to_linked(before: &Book, after: &Book) -> Option<String> {
    let mut linked = after.events().iter().filter(|filed| filed.link.is_some());
    let is_changed = linked.any(|now| {
        let mut same = before.events().iter().filter(|was| was.link == now.link);
        same.any(|was| was.event.games() != now.event.games())
    });
    is_changed.then(|| "The same change is made under Events.".to_owned())
}

/// A person's history, which begins with their live rating if that is not the published one.
fn card(lists: &Lists, pool: PoolNo, person: usize, today: Date) -> Report {
    let mut card = report::history(lists, pool, person, today);
    let live = lists.live_rating(pool, person, today);
    if live.list != PublishedList::Starting && live.has_moved_on() {
        let blocks = report::live_rating(lists, pool, person, today).blocks;
        card.blocks
            .splice(..1, blocks.into_iter().chain([Block::Heading("Their record".to_owned())]));
    }
    card
}

fn build(lists: &Lists, view: BookView, scope: &Scope, today: Date) -> ServeResult<Report> {
    let pool = lists.pool(scope.pool.as_deref())?;
    let day = scope.day.unwrap_or(lists.latest_day(pool, today));
    Ok(match view {
        BookView::List { only, revised } => {
            let mut selection = report::Selection::default();
            (selection.only, selection.revised) =
                (only.as_deref().map(str::parse).transpose()?, revised);
            report::list(lists, &lists.list(pool, day), &selection)
        }
        BookView::TopLists => report::top_lists(lists, &lists.list(pool, day)),
        BookView::Events => report::events(lists),
        BookView::Live { only } => report::live_list(
            lists,
            pool,
            only.as_deref().map(str::parse).transpose()?.as_ref(),
            today,
        ),
        BookView::Official(month) => {
            report::official_comparison(lists, pool, &lists.compare_official(pool, Some(month))?)
        }
        BookView::Forecasts => report::forecasts(lists, pool, &lists.forecasts(pool, &[])?),
        BookView::Statement(key) => {
            let statement = lists.statement(pool, lists.people().named(&key)?, day);
            report::statement(lists, pool, &statement.ok_or("This person is not on that list.")?)
        }
        BookView::Reconciliation(name, other) => report::reconciliation(
            lists,
            &lists.heading(pool, day),
            &name,
            &lists.reconcile(pool, day, &other),
        ),
    })
}

fn calculate(typed: &Typed, today: Date) -> ServeResult<Report> {
    fn read<T: FromStr>(typed: &Typed, key: &str, what: &str) -> ServeResult<Option<T>> {
        let text = typed.get(key).map(|text| text.trim()).filter(|text| !text.is_empty());
        Ok(text
            .map(|text| text.parse().map_err(|_| format!("“{text}” is not {what}.")))
            .transpose()?)
    }
    let day = read(typed, "date", "a date such as 2026-11-07")?.unwrap_or(today);
    let rating = |key| -> ServeResult<_> {
        Ok(read::<String>(typed, key, "text")?.as_deref().map(Scorecard::rating).transpose()?)
    };
    let mut card = Scorecard::new(rating("rating")?, day);
    card.standard = rating("standard")?;
    card.player.games = read(typed, "games", "a number of games")?;
    card.player.born = read(typed, "born", "a year or a date such as 2012-03-01")?;
    card.player.k = read(typed, "k", "a K factor")?;
    for (key, outcome) in [("beat", Ending::Win), ("drew", Ending::Draw), ("lost-to", Ending::Loss)]
    {
        card.add(outcome, typed.get(key).map_or("", String::as_str))?;
    }
    let scheme =
        typed.get("system").filter(|text| !text.is_empty()).map(|text| text.parse::<Scheme>());
    Ok(rating_estimate(&card, scheme.transpose()?.as_ref())?)
}
