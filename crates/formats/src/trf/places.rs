//! The rank column, and the comments in which Wallchart writes what a TRF has no line for.

use wallchart_core::{
    event::{Event, Kind, Placing, Points, PublishedRow, StartNo},
    running::with_placings,
    sorting::CompactSort,
    standings::Standings,
};

use super::{line::TrfLine, write::record};
use crate::{NoteKind, Options, note::Notes, published::Scores, write::on_one_line};

/// Other programs pass over a comment.
const RULING: &str = "### Wallchart ruling:";
const EDITION: &str = "### Wallchart tie-break rules:";
const SHARED: &str = "### Wallchart: the ranks are as published, with ties shared";

/// What a player's line says of where they finished.
pub(super) struct Finish {
    pub(super) player: StartNo,
    pub(super) total: Option<Points>,
    pub(super) rank: Option<u32>,
}

pub(super) fn is_ours(line: &str) -> bool {
    [RULING, EDITION, SHARED].iter().any(|start| line.starts_with(start))
}

pub(super) fn edition(lines: &[TrfLine]) -> Option<wallchart_core::tiebreak::Edition> {
    lines.iter().find_map(|line| line.from(1).strip_prefix(EDITION)?.parse().ok())
}

/// `stated` is the kind of event that the file gives.
pub(super) fn read(
    lines: &[TrfLine],
    mut finishes: Vec<Finish>,
    event: Event,
    (options, stated): (&Options, Option<Kind>),
    notes: &mut Notes,
) -> Event {
    let event = with_rulings(lines, event, notes);
    finishes.compact_sort_by_key(|finish| finish.player);
    let totals = Vec::from_iter(finishes.iter().map(|finish| finish.total));
    let has_ranks = finishes.iter().any(|finish| finish.rank.is_some());
    let Some(scores) = has_ranks.then(|| Scores::of(&event, &totals)).flatten() else {
        return event;
    };

    let mut ranks = Vec::from_iter(finishes.iter().map(|finish| finish.rank));
    for at in event.rules().placings.iter().filter_map(|placing| event.index_of(placing.player)) {
        ranks[at] = None;
    }
    if !scores.are_followed_by(&ranks) {
        // Many programs fill the column with the starting numbers.
        let is_filler = finishes.iter().all(|it| it.rank.is_none_or(|rank| rank == it.player.0));
        if !is_filler && event.rules().placings.is_empty() {
            let cause = "the ranks do not follow the scores, so the places are recalculated";
            notes.remark(NoteKind::LeftOut, cause);
        }
        return event;
    }
    if !parts_a_tie(&ranks, &scores.of_results) && !lines.iter().any(|it| it.from(1) == SHARED) {
        return event;
    }
    let row = |it: &Finish| PublishedRow { player: it.player, place: it.rank, values: Vec::new() };
    scores.heed(
        options,
        stated,
        event.with_published(Vec::new(), finishes.iter().map(row).collect()),
    )
}

/// Ranks that part no tie may be all that their writer could give.
fn parts_a_tie(ranks: &[Option<u32>], scores: &[Points]) -> bool {
    let ranked = scores.iter().zip(ranks).filter_map(|(&score, &rank)| Some((score, rank?)));
    let mut ranked = Vec::from_iter(ranked);
    ranked.compact_sort_unstable();
    ranked.array_windows().any(|[a, b]| a.0 == b.0 && a.1 != b.1)
}

fn with_rulings(lines: &[TrfLine], event: Event, notes: &mut Notes) -> Event {
    let rulings = lines.iter().filter_map(|it| Some((it.number, it.from(1).strip_prefix(RULING)?)));
    let Some((first_line, _)) = rulings.clone().next() else { return event };
    let placing = |(_, text): (u32, &str)| {
        let (no, rest) = text.strip_prefix(" no. ")?.split_once(" has place ")?;
        let (place, note) = rest.split_once(':')?;
        Some(Placing::new(StartNo(no.parse().ok()?), place.parse().ok()?, note.trim()))
    };
    let placings = rulings.map(placing).collect::<Option<Vec<Placing>>>();
    placings.and_then(|placings| with_placings(&event, placings, None).ok()).unwrap_or_else(|| {
        let cause = "the rulings on places do not fit the players, and are left out";
        notes.warn(NoteKind::LeftOut, cause).at(first_line);
        event
    })
}

/// By player; `None` for somebody whom the published result does not rank.
pub(super) fn ranks(standings: &Standings<'_>) -> Vec<Option<u32>> {
    let rank = |player: usize| {
        let is_ranked = standings.published().is_none()
            || standings.printed_place(player).is_some()
            || standings.placing(player).is_some();
        is_ranked.then(|| standings.place(player).rank)
    };
    (0..standings.places().len()).map(rank).collect()
}

pub(super) fn write(standings: &Standings<'_>, out: &mut String) {
    let rules = standings.event().rules();
    if let Some(edition) = rules.edition {
        record(out, format_args!("{EDITION} {edition}"));
    }
    let (mut ranks, mut scores) = (ranks(standings), Vec::new());
    for (player, rank) in ranks.iter_mut().enumerate() {
        *rank = rank.filter(|_| standings.placing(player).is_none());
        scores.push(standings.score(player));
    }
    if standings.published().is_some() && !parts_a_tie(&ranks, &scores) {
        record(out, SHARED);
    }
    for Placing { player, place, note } in &rules.placings {
        record(out, format_args!("{RULING} no. {player} has place {place}: {}", on_one_line(note)));
    }
}
