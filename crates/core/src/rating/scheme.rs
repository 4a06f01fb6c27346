//! What every rating scheme is, and how one is chosen.

use std::{collections::BTreeMap, fmt, str::FromStr, sync::Arc};

use super::{
    Figure, FigureHeading, Speed,
    arithmetic::logistic,
    period::{GameSide, Period},
    results::GameTotals,
    schemes::ALL,
    speed::{Pace, STANDARD_FROM},
    state::RatingState,
    working_writer::{WorkingWriter, WorkingWriters},
};
use crate::{
    SpecError,
    event::{Date, Event, Scale},
    spec::Spec,
};

/// A rating scheme with its settings, read from text such as `fide` or `elo:k=24`.
#[derive(Clone)]
pub struct Scheme {
    pub(super) kind: &'static SchemeKind,
    pub(super) method: Arc<dyn RatingMethod>,
    text: String,
}

/// A scheme before its settings are known.
pub(super) struct SchemeKind {
    pub name: &'static str,
    /// It must read well before "ratings" or "grades".
    pub title: &'static str,
    pub scale: Scale,
    pub cadence: Cadence,
    /// The names of [`PeriodResult::extras`].
    pub extras: &'static [FigureHeading],
    pub with_settings: WithSettings,
}

type WithSettings = fn(&mut Spec) -> Result<Arc<dyn RatingMethod>, SpecError>;

/// Which games a scheme rates together.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Cadence {
    /// Those of one event; the next event starts from the result.
    Event,
    /// Those of a calendar month.
    Month,
    /// Those of whatever period is chosen.
    Free,
}

pub(super) trait RatingMethod: Send + Sync {
    /// The editions and settings that apply to a period, in words.
    fn rules(&self, period: &Period) -> Vec<String>;

    /// Where the figures may differ from those that were or would be official.
    fn caveats(&self, _period: &Period, _records: &[RatingState]) -> Vec<String> {
        Vec::new()
    }

    /// The score that the scheme predicts for a player with this lead over another.
    fn forecast(&self, lead: f64, _players: [&RatingState; 2]) -> f64 {
        logistic(lead)
    }

    /// Newcomers all start at one figure, and not from their results.
    fn starts_level(&self) -> bool {
        false
    }

    /// The games on which a rating stops being provisional, unless a book says otherwise.
    fn settled_after(&self) -> u16 {
        10
    }

    /// Any settings to add where only one player's games are known, and what they assume.
    fn for_one_player(&self) -> Option<(&'static str, &'static str)> {
        None
    }

    /// A period changes the records even of those who have no game in it.
    fn changes_the_idle(&self) -> bool {
        false
    }

    /// The federation whose list alone is official, unless the scheme is for anybody's use.
    fn federation(&self) -> Option<&'static str> {
        None
    }

    /// `None` if it has no such setting.
    fn speed(&self) -> Option<Speed> {
        None
    }

    /// The fewest minutes for standard play, with one for each second of increment.
    fn standard_from(&self) -> f64 {
        STANDARD_FROM
    }

    /// Somebody with no rating at this speed starts from their standard one.
    fn starts_from_standard(&self) -> bool {
        false
    }

    /// A figure depends on a player's age to the day.
    fn counts_days_of_age(&self) -> bool {
        false
    }

    /// The months without a game after which a rating lapses.
    fn lapses_after(&self) -> Option<i32> {
        None
    }

    /// Prepares a record for periods that come long after the list of this day, which it is from.
    fn carry_forward(&self, _record: &mut RatingState, _listed_on: Date) {}

    /// The players who start from the rating in their latest event, and not in their earliest.
    fn latest_ratings(
        &self,
        _: &Period,
        _record: &dyn Fn(usize) -> RatingState,
        _players: usize,
    ) -> BTreeMap<u32, i32> {
        BTreeMap::new()
    }

    /// Brings each record up to date, and gives a tally for each.
    fn rate(
        &self,
        period: &Period,
        records: &mut [RatingState],
        sheets: &mut WorkingWriters,
    ) -> Vec<PeriodResult>;
}

/// What a list says of a player's period, besides the ratings.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct PeriodResult {
    /// The games that counted.
    pub counted: GameTotals,
    pub performance: Option<i32>,
    /// The games that the performance is from.
    pub performance_games: u32,
    pub extras: [Option<Figure>; 2],
    pub category: Option<&'static str>,
    pub title: Option<&'static str>,
    pub remark: Option<&'static str>,
}

impl PeriodResult {
    pub fn of(counted: GameTotals) -> Self {
        Self { counted, performance_games: counted.games as u32, ..Self::default() }
    }

    /// Where every game counts, and the performance is the usual one against those on `list`.
    pub(super) fn of_all(
        sides: &[GameSide],
        list: &[Option<i32>],
        sheet: &mut WorkingWriter,
    ) -> Self {
        let against_rated = GameTotals::against(sides, |side| list[side.opponent()]);
        Self::of(GameTotals::of(sides)).performing(against_rated.performance(sheet), against_rated)
    }

    /// With a performance that is from other games than those that counted.
    pub(super) fn performing(self, performance: Option<i32>, from: GameTotals) -> Self {
        Self { performance, performance_games: from.games as u32, ..self }
    }

    pub fn remark(self, remark: impl Into<Option<&'static str>>) -> Self {
        Self { remark: remark.into(), ..self }
    }

    pub fn extra(self, figure: impl Into<Figure>) -> Self {
        Self { extras: [Some(figure.into()), None], ..self }
    }
}

impl Scheme {
    /// The system to use where nothing points to another. Nobody loses a rating under it.
    pub const USUAL: &str = "elo";

    /// Every scheme, with its usual settings.
    pub fn all() -> impl Iterator<Item = Self> {
        ALL.iter().filter_map(|kind| kind.name.parse().ok())
    }

    /// Its name for people, such as "US Chess".
    pub fn title(&self) -> &'static str {
        self.kind.title
    }

    /// "rating" or "grade".
    pub fn noun(&self) -> &'static str {
        if self.kind.scale == Scale::Grade { "grade" } else { "rating" }
    }

    /// What its ratings are measured in.
    pub fn scale(&self) -> Scale {
        self.kind.scale
    }

    /// What to say beside its figures, if they could be taken for a federation's.
    pub fn disclaimer(&self) -> Option<String> {
        let (federation, noun) = (self.method.federation()?, self.noun());
        Some(format!("These {noun}s are not official. Only those that {federation} publishes are."))
    }

    /// `None` if it has no such setting.
    pub(crate) fn speed(&self) -> Option<Speed> {
        self.method.speed()
    }

    /// An event's speed by this federation's limits, if the event says.
    pub(crate) fn speed_of(&self, event: &Event) -> Option<Speed> {
        Pace::of(event).speed(self.standard_from())
    }

    pub(super) fn standard_from(&self) -> f64 {
        self.method.standard_from()
    }

    /// The same scheme for another speed, unless it has no such setting or states one already.
    pub(crate) fn at_speed(&self, speed: Speed) -> Self {
        if speed == Speed::Standard { self.clone() } else { self.or_setting("speed", speed) }
    }

    /// The speed, if its text gives one.
    pub(crate) fn stated_speed(&self) -> Option<Speed> {
        self.speed().filter(|_| self.text.contains(":speed="))
    }

    /// With one more setting, unless it has no such setting or states it already.
    pub(super) fn or_setting(&self, key: &str, value: impl fmt::Display) -> Self {
        format!("{self}:{key}={value}").parse().unwrap_or_else(|_| self.clone())
    }

    pub(crate) fn starts_from_standard(&self) -> bool {
        self.method.starts_from_standard()
    }

    pub(crate) fn counts_days_of_age(&self) -> bool {
        self.method.counts_days_of_age()
    }

    pub(crate) fn lapses_after(&self) -> Option<i32> {
        self.method.lapses_after()
    }

    pub(crate) fn carry_forward(&self, record: &mut RatingState, listed_on: Date) {
        self.method.carry_forward(record, listed_on);
    }

    /// Its name without the settings, such as `elo`.
    pub(crate) fn name(&self) -> &'static str {
        self.kind.name
    }

    pub(crate) fn cadence(&self) -> Cadence {
        self.kind.cadence
    }

    pub(crate) fn starts_level(&self) -> bool {
        self.method.starts_level()
    }

    pub(crate) fn settled_after(&self) -> u16 {
        self.method.settled_after()
    }

    pub(crate) fn changes_the_idle(&self) -> bool {
        self.method.changes_the_idle()
    }

    /// The scheme as it is worked by hand for one player, and what that assumes.
    pub(super) fn for_one_player(&self) -> (Self, Option<&'static str>) {
        let changed = self.method.for_one_player().and_then(|(setting, assumed)| {
            Some((format!("{self}{setting}").parse().ok()?, Some(assumed)))
        });
        changed.unwrap_or_else(|| (self.clone(), None))
    }

    /// The score that it predicts for the first player, if both are rated.
    pub(crate) fn forecast(&self, players: [&RatingState; 2]) -> Option<f64> {
        Some(self.method.forecast(players[0].rating? - players[1].rating?, players))
    }

    /// The names of the figures in [`RatingChange::extras`](super::RatingChange::extras).
    pub fn extras(&self) -> &'static [FigureHeading] {
        self.kind.extras
    }
}

impl FromStr for Scheme {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let mut spec = Spec::parse(text)?;
        let Some(&kind) = ALL.iter().find(|kind| kind.name == spec.name()) else {
            let names: Vec<&str> = ALL.iter().map(|kind| kind.name).collect();
            return Err(SpecError::unknown("rating system", spec.name(), &names));
        };
        let method = (kind.with_settings)(&mut spec)?;
        spec.finish()?;
        Ok(Self { kind, method, text: text.to_lowercase().split_whitespace().collect() })
    }
}

/// The text that it is read from.
impl fmt::Display for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Scheme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}
