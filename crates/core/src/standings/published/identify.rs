//! Finding which of a table's columns are tie-breaks, and which tie-breaks they are.

use std::{cmp::Reverse, sync::LazyLock};

use super::compare::{Agreement, Parting, Ties, decimals, is_promising};
use crate::{
    event::{Card, Event, Kind, Player, Points, PublishedColumn, PublishedRow},
    sorting::CompactSort,
    standings::usual_edition,
    tiebreak::{Edition, PrintedValue, Tiebreak, TiebreakContext, TiebreakOrder, tiebreaks_named},
};

/// What a column without a name is tried as, the commonest first. Of two that fit, the first wins.
static LIKELY: LazyLock<Vec<Tiebreak>> = LazyLock::new(|| {
    const CODES: &str = "DE BH BH/C1 SB WIN PS BH/M1 BH/C2 WON BPG BWG KS BH/M2 SB/C1 PS/C1 BH/P \
        BH/C1/P SB/P DE/P FB FB/C1 SOLK MMED MED CUM USSB KASH REP ARO ARO/C1 TPR ARO/U1400 \
        ARO/C1/U1400 TPR/U1400 ARO/U1000 ARO/C1/U1000 OAVG AOB OCUM APRO APRO/U1400 PTP";
    TiebreakOrder::known_in(CODES).0.0
});

/// These are printed for interest as often as to break ties.
const ALSO_STATISTICS: [&str; 9] = ["TPR", "ARO", "WIN", "WON", "BPG", "BWG", "RTNG", "TPN", "PTP"];

/// A column that parts this many neighbours as the places do, and none otherwise, is no accident.
const CONVINCING: usize = 6;

/// A column of figures that may be a tie-break.
#[derive(Clone, Debug, Default)]
pub struct PrintedColumn {
    /// As printed.
    pub heading: String,
    /// What a legend says that it is.
    pub legend: Option<String>,
    /// The file says that it is a tie-break, as by heading it `TB2`.
    pub is_declared: bool,
    /// One for each of the event's players.
    pub values: Vec<Option<PrintedValue>>,
}

/// Whether nobody is placed above or level with somebody who has more points. Most must have a place.
pub fn follows_scores(places: &[Option<u32>], scores: &[Points]) -> bool {
    let placed = places.iter().zip(scores).filter_map(|(&place, &score)| Some((place?, score)));
    let mut placed = Vec::from_iter(placed);
    placed.compact_sort_unstable();
    2 * placed.len() > places.len()
        && placed.array_windows().all(|[above, below]| above.1 >= below.1)
}

/// Gives an event the result that its table prints: its tie-breaks become the event's list, with the
/// edition and kind that give the printed values. Also returns the indices of the columns that were
/// taken, and whether the places were.
///
/// `places` has one for each player, and follows the scores. If they are only `row_numbers`, they
/// count where the tie-breaks account for the order of the rows.
pub fn adopt_printed(
    event: Event,
    mut places: Vec<Option<u32>>,
    row_numbers: bool,
    printed: &[PrintedColumn],
) -> (Event, Vec<usize>, bool) {
    let scores = Vec::from_iter(event.cards().iter().map(Card::score));
    let candidates = printed.iter().enumerate().map(Candidate::new);
    let (totals, candidates): (Vec<_>, Vec<_>) = candidates.partition(|it| it.is_score(&scores));
    let mut columns = in_order_of_use(candidates, &scores, &places);
    let fit = best_fit(&event, &columns);
    for (column, (tiebreak, _)) in columns.iter_mut().zip(fit.columns) {
        column.tiebreak = tiebreak;
    }
    columns.retain(Candidate::is_a_tiebreak);

    let kept: usize = columns.iter().map(Candidate::kept).sum();
    let broken: usize = columns.iter().map(Candidate::broken).sum();
    let is_accounted_for = 4 * broken <= kept
        && (kept >= CONVINCING || columns.iter().any(|it| it.is_certain && it.has_values()));
    if row_numbers && !is_accounted_for {
        places.fill(None);
        columns.retain(|column| column.is_certain);
    }
    let has_places = places.iter().any(Option::is_some);
    let used = totals.iter().chain(&columns).map(|column| column.index).collect();
    if columns.is_empty() && !has_places {
        return (event, used, false);
    }

    let can_be_made = |it: &&Tiebreak| {
        !it.needs_ratings() || event.players().iter().any(|player| player.rating.is_some())
    };
    let list = columns.iter().filter_map(|column| column.tiebreak.as_ref()).filter(can_be_made);
    let list = TiebreakOrder(list.cloned().collect());
    let row = |(at, player): (usize, &Player)| PublishedRow {
        player: player.no,
        place: places[at],
        values: columns.iter().map(|column| column.printed.values[at]).collect(),
    };
    let rows = event.players().iter().enumerate().map(row).collect();
    let event = match list.0.is_empty() {
        true => event,
        false => {
            let edition = Some(fit.edition).filter(|&it| it != usual_edition(&event));
            let kind = Some(fit.kind).filter(|&it| it != event.kind());
            event.ranked_by(&list, edition, kind)
        }
    };
    (
        event.with_published(columns.iter().map(Candidate::published).collect(), rows),
        used,
        has_places,
    )
}

struct Candidate<'a> {
    index: usize,
    printed: &'a PrintedColumn,
    /// What its name may mean.
    named: Option<Vec<Tiebreak>>,
    /// It is a tie-break whatever the places say.
    is_certain: bool,
    /// Those who are still level when it is reached, and how it parts them.
    ties: Option<Ties>,
    parting: Parting,
    tiebreak: Option<Tiebreak>,
}

impl<'a> Candidate<'a> {
    fn new((index, printed): (usize, &'a PrintedColumn)) -> Self {
        let named = tiebreaks_named(printed.legend.as_deref().unwrap_or(&printed.heading));
        let is_statistic = |it: &Tiebreak| ALSO_STATISTICS.contains(&it.definition().code());
        let is_only_for_ties =
            named.as_ref().is_some_and(|named| !named.first().is_none_or(is_statistic));
        Self {
            index,
            printed,
            named,
            is_certain: printed.is_declared || is_only_for_ties,
            ties: None,
            parting: Parting::default(),
            tiebreak: None,
        }
    }

    fn code(&self) -> Option<&'static str> {
        Some(self.named.as_ref()?.first()?.definition().code())
    }

    fn has_values(&self) -> bool {
        self.printed.values.iter().any(Option::is_some)
    }

    fn is_score(&self, scores: &[Points]) -> bool {
        let shows = |(value, &score): (&Option<PrintedValue>, &Points)| {
            value.is_some_and(|value| value.shows(score.into(), 2))
        };
        // Where nobody draws, the number of wins is the score too.
        self.code()
            .map_or_else(|| self.printed.values.iter().zip(scores).all(shows), |it| it == "PTS")
    }

    /// A direct encounter may be printed as places, where the lower is the better.
    fn kept(&self) -> usize {
        let Parting { higher_first, lower_first, .. } = self.parting;
        let may_be_lower = match &self.named {
            Some(named) => named.first().is_some_and(Tiebreak::lower_is_better),
            None => self.is_certain,
        };
        if may_be_lower { higher_first.max(lower_first) } else { higher_first }
    }

    fn broken(&self) -> usize {
        self.parting.higher_first + self.parting.lower_first + self.parting.ignored - self.kept()
    }

    /// A wrong total puts a few rows into the wrong group.
    fn suits_the_places(&self) -> bool {
        20 * self.broken() <= self.kept()
    }

    fn is_a_tiebreak(&self) -> bool {
        let is_known = self.named.is_some() || self.tiebreak.is_some();
        self.is_certain || self.kept() >= if is_known { 1 } else { CONVINCING }
    }

    fn published(&self) -> PublishedColumn {
        PublishedColumn {
            heading: self.printed.heading.clone(),
            legend: self.printed.legend.clone(),
            tiebreak: self.tiebreak.as_ref().map(Tiebreak::to_string),
        }
    }

    /// A name allows the forms of its tie-break only, and stands even if no form gives the values.
    fn identify(&self, context: &TiebreakContext<'_>) -> (Option<Tiebreak>, Agreement) {
        let (values, mut best) = (&self.printed.values, (None, Agreement::default()));
        let Some(ties) = &self.ties else { return best };
        let named = self.named.as_deref().unwrap_or_default();
        let is_allowed = |it: &&Tiebreak| {
            self.named.is_none() || named.iter().any(|name| name.definition() == it.definition())
        };
        let decimals = decimals(values);
        for tiebreak in named.iter().chain(LIKELY.iter().filter(is_allowed)) {
            let is_literal = best.0.is_none() && !named.is_empty();
            if !is_literal && !is_promising(tiebreak, context, values, decimals) {
                continue;
            }
            let agreement = Agreement::of(tiebreak, context, values, ties);
            let Agreement { equal, differing } = agreement;
            // Programs differ over unplayed rounds, so most values are enough where there are many.
            let is_exact = differing == 0 && (equal > 0 || tiebreak.depends_on_the_tie());
            let is_near = equal >= CONVINCING && equal >= 2 * differing && equal > best.1.equal;
            if is_literal || is_exact || is_near {
                best = (Some(tiebreak.clone()), agreement);
                if differing == 0 {
                    break;
                }
            }
        }
        best
    }
}

/// Those that the file declares keep their order. Any other comes next if it parts the players who
/// are still level as the places do, since columns are not always printed in the order of their use.
fn in_order_of_use<'a>(
    mut left: Vec<Candidate<'a>>,
    scores: &[Points],
    places: &[Option<u32>],
) -> Vec<Candidate<'a>> {
    let (mut ordered, mut ties) = (Vec::new(), Ties::on_score(scores));
    loop {
        let is_declared = |it: &Candidate| it.printed.is_declared;
        let declared = left.iter().position(is_declared);
        for (at, it) in left.iter_mut().enumerate() {
            if declared.is_none_or(|declared| declared == at) {
                it.parting = ties.parting(&it.printed.values, places);
            }
        }
        let first = |fits: fn(&Candidate) -> bool| left.iter().position(fits);
        let next = declared
            .or_else(|| first(|it| it.is_certain && it.suits_the_places()))
            .or_else(|| first(|it| it.kept() > 0 && it.suits_the_places()))
            .or_else(|| first(|it| it.is_certain));
        let Some(mut next) = next.map(|at| left.remove(at)) else { return ordered };
        next.ties = Some(ties.clone());
        ties.split_by(&next.printed.values);
        ordered.push(next);
    }
}

/// What each column is, under one edition and kind.
struct Fit {
    edition: Edition,
    kind: Kind,
    columns: Vec<(Option<Tiebreak>, Agreement)>,
}

impl Fit {
    fn is_exact(&self) -> bool {
        self.columns.iter().all(|(tiebreak, it)| tiebreak.is_some() && it.differing == 0)
    }

    fn equal(&self) -> usize {
        self.columns.iter().map(|(_, agreement)| agreement.equal).sum()
    }
}

/// The event's own edition and kind, unless another gives more of the printed values.
fn best_fit(event: &Event, columns: &[Candidate<'_>]) -> Fit {
    let fit = |(edition, kind)| {
        let context = (!columns.is_empty())
            .then(|| TiebreakContext::new(event.competitors(kind), edition, None));
        let columns =
            context.iter().flat_map(|it| columns.iter().map(|column| column.identify(it)));
        Fit { edition, kind, columns: columns.collect() }
    };
    let (usual, kind) = (usual_edition(event), event.kind());
    let mut best = fit((usual, kind));
    // The edition of 2023 gives the values of 2024, and the editions differ only in a Swiss.
    let editions = Edition::all().filter(|&it| it != Edition::Of2023);
    let as_swiss = editions.map(|edition| (edition, Kind::Swiss));
    let players = event.players().len();
    let have_most_met = 8 * event.games().len() >= 3 * players * players.saturating_sub(1);
    let mut others =
        Vec::from_iter(as_swiss.chain(have_most_met.then_some((usual, Kind::RoundRobin))));
    others.retain(|&other| {
        other != (usual, kind) && (other.1 == kind || event.rules().kind.is_none())
    });
    others.compact_sort_by_key(|other| Reverse(other.1 == kind));
    for other in others {
        if best.is_exact() {
            break;
        }
        let other = fit(other);
        if other.equal() > best.equal() && (other.kind == kind || other.is_exact()) {
            best = other;
        }
    }
    best
}
