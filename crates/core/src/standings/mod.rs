//! The order of finish: by score, then by each tie-break in turn (FIDE C.07, article 4.2).
//!
//! ```
//! use wallchart_core::event::{Draft, Game, GameResult, Player, Round, StartNo};
//! use wallchart_core::standings::{Options, Standings};
//!
//! let mut draft = Draft::default();
//! draft.players = vec![Player::new(StartNo(1), "Marlow"), Player::new(StartNo(2), "Quince")];
//! draft.games.push(Game::new(StartNo(1), StartNo(2), GameResult::DRAW).in_round(Round::FIRST));
//! let event = draft.validate()?;
//!
//! let mut options = Options::default();
//! options.tiebreaks = Some("DE BPG".parse()?);
//! let standings = Standings::new(&event, &options)?;
//! assert_eq!(event.players()[standings.places()[0].player].name, "Quince");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod category;
mod keizer;
mod leavers;
mod notes;
mod order;
mod published;
mod summary;
mod ties;

pub use category::Category;
pub(crate) use category::{check_tag, has_tag, stands_in, year_of};
pub use keizer::{Keizer, KeizerLine, KeizerList, KeizerRules, KeizerSource, Rescoring, Share};
pub use leavers::EarlyLeaver;
use order::Ranking;
pub(crate) use order::places_by_rank;
pub use order::{Place, Separator};
use published::PublishedOrder;
pub use published::{ColumnCheck, PlaceDifference, PrintedColumn, adopt_printed, follows_scores};
pub use summary::Summary;
pub(crate) use summary::expectation;
pub(crate) use ties::Ties;

use crate::{
    SpecError,
    event::{Entry, Event, Kind, Placing, Points, Round, Total},
    tiebreak::{Edition, Tiebreak, TiebreakOrder, TiebreakValue, TiebreakWorking},
};

/// How to rank an event. Whatever is not set follows the event. Its published places stand only if
/// nothing is set otherwise.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Otherwise the event's own list, or failing that the usual one for its kind.
    pub tiebreaks: Option<TiebreakOrder>,
    /// Otherwise the event's own, else that of its date, else the latest.
    pub edition: Option<Edition>,
    /// Otherwise [`Event::kind`].
    pub kind: Option<Kind>,
    /// Count the rounds up to this one only.
    pub after: Option<Round>,
}

/// An event's players in order, with their tie-break values.
///
/// A `player` is an index into [`Event::players`], and an `at` is an index into
/// [`Standings::tiebreaks`]. The methods that take them panic if they are out of range.
#[derive(Clone, Debug)]
pub struct Standings<'e> {
    event: &'e Event,
    options: Options,
    ranking: Ranking<'e>,
    places: Vec<Place>,
}

impl<'e> Standings<'e> {
    /// Ranks the event.
    ///
    /// # Errors
    /// If the round asked for has not been played, or the event's rounds are unknown.
    pub fn new(event: &'e Event, options: &Options) -> Result<Self, SpecError> {
        let begun = event.rounds_begun();
        match options.after {
            Some(round) if event.rounds().is_none() => Err(SpecError(format!(
                "There are no standings after round {round}: the rounds of the games are not known."
            ))),
            Some(round) if round.number() > begun => Err(SpecError(match begun {
                0 => format!("There are no standings after round {round}: no round has results."),
                _ => format!(
                    "There are no standings after round {round}: the results end with round {begun}."
                ),
            })),
            _ => Ok(Self::ranked(event, options.clone())),
        }
    }

    /// The latest standings, by the event's own rules.
    pub fn of(event: &'e Event) -> Self {
        Self::ranked(event, Options::default())
    }

    /// The standings at the same stage under another list and edition.
    pub fn under(&self, list: TiebreakOrder, edition: Edition) -> Self {
        let options =
            Options { tiebreaks: Some(list), edition: Some(edition), ..self.options.clone() };
        Self::ranked(self.event(), options)
    }

    fn ranked(event: &'e Event, options: Options) -> Self {
        let kind = options.kind.unwrap_or_else(|| event.kind());
        let edition = options.edition.unwrap_or_else(|| usual_edition(event));
        let keizer = event.keizer().filter(|_| kind == Kind::Swiss);
        let list = (options.tiebreaks.clone())
            // In a Keizer list equal totals keep their order, so there is no tie to break.
            .or_else(|| keizer.map(|_| TiebreakOrder::default()))
            .or_else(|| own_list(event))
            // The players of teams do not compete with each other, so nothing breaks their ties.
            .or_else(|| event.team_play().map(|_| TiebreakOrder::default()))
            .unwrap_or_else(|| TiebreakOrder::default_for(kind));
        let published = PublishedOrder::of(event, &options, &list).filter(|_| keizer.is_none());
        let mut competitors = leavers::marked(event.competitors(kind), event, options.after);
        let after = options.after.map(Round::number);
        if let Some(keizer) = keizer {
            competitors.put_in_order(&keizer.after(after.unwrap_or(event.rounds_begun())).order);
        } else if kind == Kind::Ladder && after.is_some() {
            competitors.put_in_order(&event.ladder_after(after));
        }
        let ranking = Ranking::new(competitors, list, edition, options.after, published);
        Self { event, options, places: ranking.places_of(|_| true), ranking }
    }

    /// The event that is ranked.
    pub fn event(&self) -> &'e Event {
        self.event
    }

    /// What was asked for.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The edition of FIDE's rules that was used.
    pub fn edition(&self) -> Edition {
        self.ranking.context.edition
    }

    /// The kind of event that it was taken for.
    pub fn kind(&self) -> Kind {
        self.ranking.context.kind()
    }

    /// The list that was used.
    pub fn list(&self) -> &TiebreakOrder {
        &self.ranking.list
    }

    /// The tie-breaks that were used, in order.
    pub fn tiebreaks(&self) -> &[Tiebreak] {
        &self.ranking.list.0
    }

    /// Every player, from the first. Those who share a place are in order of starting number.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The players of a category, in the same order, with their places among themselves.
    pub fn places_in(&self, category: &Category) -> Vec<Place> {
        let (players, year) = (self.event().players(), category::year_of(self.event()));
        self.ranking.places_of(|player| category.admits(&players[player], year) == Some(true))
    }

    /// A player's place among everybody.
    pub fn place(&self, player: usize) -> Place {
        let key = |player: usize| (self.ranking.ranks[player], player);
        self.places[self.places.partition_point(|place| key(place.player) < key(player))]
    }

    /// A player's score in game points, with any penalties.
    pub fn score(&self, player: usize) -> Points {
        self.ranking.context.records.scores[player]
    }

    /// The event's Keizer lists, if the places go by them.
    pub fn keizer(&self) -> Option<&'e Keizer> {
        self.event.keizer().filter(|_| self.kind() == Kind::Swiss)
    }

    /// The number of rounds that are counted.
    pub fn rounds(&self) -> u8 {
        self.options.after.map_or(self.event.rounds_begun(), Round::number)
    }

    /// What is shown beside a player's place: the Keizer total, or else [`Standings::score`].
    pub fn total(&self, player: usize) -> Total {
        match self.keizer() {
            Some(keizer) => keizer.after(self.rounds()).totals[player],
            None => self.score(player).into(),
        }
    }

    /// A player's value of one tie-break, if there is one.
    pub fn value(&self, player: usize, at: usize) -> Option<TiebreakValue> {
        self.ranking.values[at][player]
    }

    /// The working behind [`Standings::value`].
    pub fn working(&self, player: usize, at: usize) -> TiebreakWorking {
        self.ranking.working(player, at)
    }

    /// What puts one of two players ahead of the other; `None` if they share a place.
    pub fn separator(&self, a: usize, b: usize) -> Option<Separator> {
        self.ranking.separator(a, b)
    }

    /// Whether two players were level before any tie-break: on points, or in a knockout on stage.
    pub fn are_tied(&self, a: usize, b: usize) -> bool {
        match self.keizer() {
            Some(_) => self.total(a) == self.total(b),
            None => self.ranking.are_tied(a, b),
        }
    }

    /// The ruling that set a player's place, if one did.
    pub fn placing(&self, player: usize) -> Option<&'e Placing> {
        self.ranking.placings[player]?;
        let no = self.event.players()[player].no;
        self.event.rules().placings.iter().find(|placing| placing.player == no)
    }

    /// A player's games, byes and absences up to this stage. The latest standings include a round
    /// that is paired and not begun.
    pub fn entries(&self, player: usize) -> &'e [Entry] {
        let entries = self.event().cards()[player].entries();
        match self.options.after.map(Round::number).or(self.event().rounds()) {
            Some(last) => {
                &entries[..entries.partition_point(|entry| entry.round <= Round::new(last))]
            }
            None => entries,
        }
    }
}

pub(crate) fn usual_edition(event: &Event) -> Edition {
    let by_date = || event.start().and_then(Edition::on);
    event.rules().edition.or_else(by_date).unwrap_or(Edition::LATEST)
}

/// What is understood of the event's own list, if any of it is.
fn own_list(event: &Event) -> Option<TiebreakOrder> {
    let (list, unknown) = TiebreakOrder::known_in(event.rules().tiebreaks.as_deref()?);
    (!list.0.is_empty() || unknown.is_empty()).then_some(list)
}

#[cfg(test)]
mod tests;
