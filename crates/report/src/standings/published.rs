//! What a reader is told of the places and tie-breaks that the event's file printed.

use wallchart_core::{
    event::{Event, PublishedColumn},
    standings::{ColumnCheck, PlaceDifference, Standings, follows_scores},
    tiebreak::{Tiebreak, tiebreaks_named},
};

use super::in_sentence;
use crate::words::{counted, listed, ordinal};

const MOST_NAMED: usize = 4;

/// Sentences on published places that the calculation or the scores do not bear out.
pub(super) fn cautions(standings: &Standings<'_>) -> Vec<String> {
    if standings.published().is_none() {
        return Vec::new();
    }
    let mut notes = Vec::new();
    let mut moves = standings.differences();
    moves.retain(|difference| difference.is_a_move);
    let count = moves.len();
    if count > 0 {
        let would_be = |it: &PlaceDifference| {
            let (equal, ours) = (if it.shared { "equal " } else { "" }, ordinal(it.rank));
            let theirs = ordinal(standings.place(it.player).rank);
            format!("{} would be {equal}{ours}, not {theirs}", in_sentence(standings, it.player))
        };
        let mut each = Vec::from_iter(moves.iter().take(MOST_NAMED).map(would_be));
        each.extend((count > MOST_NAMED).then(|| format!("and {} more", count - MOST_NAMED)));
        let by = match standings.event().rules().tiebreaks {
            Some(_) => "Wallchart's calculation",
            None => "The usual tie-breaks",
        };
        notes.push(format!(
            "The places are as published. {by} would change {count} of them: {}.",
            each.join("; ")
        ));
    }
    let players = (0..standings.places().len()).filter(|&it| standings.placing(it).is_none());
    let (places, scores): (Vec<_>, Vec<_>) =
        players.map(|player| (standings.printed_place(player), standings.score(player))).unzip();
    let unranked = places.iter().filter(|place| place.is_none()).count();
    if unranked > 0 {
        let players = counted(unranked, "player");
        notes.push(format!("The file gives no place to {players}, listed here last."));
    }
    if !follows_scores(&places, &scores) && 2 * unranked < places.len() {
        notes.push(
            "The file ranks some players by totals that do not match their results. Here they \
             are ranked by their results, so the players near them move too."
                .to_owned(),
        );
    }
    notes
}

/// Whether these are the published places, for an event that has some.
pub(super) fn status(standings: &Standings<'_>) -> Option<String> {
    let event = standings.event();
    event.rules().published.as_ref().filter(|published| published.has_places())?;
    let differences = standings.differences();
    let sentence = match standings.published() {
        Some(_) if differences.iter().any(|it| it.is_a_move) => "Places are as published.",
        Some(_) if differences.is_empty() => {
            "Places are as published, and Wallchart's calculation gives the same."
        }
        Some(_) => {
            "Places are as published. Wallchart's calculation differs only in which places are \
             shared."
        }
        None if event.published().is_some_and(|published| published.set_aside) => {
            "Places are calculated, and the published ones are ignored."
        }
        None => {
            "Places are calculated, because the published ones apply only to the results and \
             tie-breaks in the original file."
        }
    };
    Some(sentence.to_owned())
}

/// Where the event's tie-breaks came from, if its file's published result has a bearing on that.
pub(super) fn source(standings: &Standings<'_>) -> Option<String> {
    let rules = standings.event().rules();
    let columns = &rules.published.as_ref()?.columns;
    if rules.tiebreaks.is_none() {
        let why = match (columns.is_empty(), standings.event().published()) {
            (true, _) => "The file does not say how its ties were broken, so these",
            (false, Some(_)) => "The file's own tie-breaks cannot be calculated, so these",
            (false, None) => "These",
        };
        return Some(format!("{why} are the usual ones."));
    }
    let column_of = |tiebreak: &Tiebreak| {
        columns.iter().find(|column| column.tiebreak == Some(tiebreak.to_string()))
    };
    let used: Vec<_> = standings.tiebreaks().iter().map(column_of).collect::<Option<_>>()?;
    let unnamed = Vec::from_iter(used.iter().filter(|it| !is_named(it)).map(|it| &it.heading));
    Some(match unnamed.len() {
        0 => "The file names them.".to_owned(),
        count if count == used.len() => {
            format!(
                "They were identified from the values that the file prints under {}.",
                listed(unnamed)
            )
        }
        _ => format!(
            "The file names them, except for {}, identified from the printed values.",
            listed(unnamed)
        ),
    })
}

fn is_named(column: &PublishedColumn) -> bool {
    column.legend.is_some() || tiebreaks_named(&column.heading).is_some()
}

/// Such as `TB2 (Buchholz)`.
pub(super) fn title(check: &ColumnCheck<'_>) -> String {
    let heading = &check.column.heading;
    match check.tiebreak.as_ref().map(Tiebreak::name).or(check.column.legend.clone()) {
        Some(name) if heading.is_empty() || name.eq_ignore_ascii_case(heading) => name,
        Some(name) => format!("{heading} ({name})"),
        None if heading.is_empty() => "A column without a heading".to_owned(),
        None => heading.clone(),
    }
}

/// How the printed tie-break values compare with the calculated ones.
pub(super) fn comparison(standings: &Standings<'_>) -> Vec<String> {
    let checks = standings.printed_columns();
    let is_equal =
        |it: &&ColumnCheck| it.differing == Some(0) && it.values.iter().any(Option::is_some);
    let equal = listed(checks.iter().filter(is_equal).map(|check| &check.column.heading));
    let equal = (!equal.is_empty())
        .then(|| format!("The calculation agrees with the values printed under {equal}."));
    let others = checks.iter().filter_map(|check| fault(standings.event(), check));
    equal.into_iter().chain(others).collect()
}

fn fault(event: &Event, check: &ColumnCheck<'_>) -> Option<String> {
    let title = title(check);
    Some(match (check.differing, &check.tiebreak) {
        (Some(0), _) => return None,
        (Some(count), _) => format!(
            "{title}: the printed value differs from the calculated one for {count} of {}.",
            counted(event.players().len(), "player")
        ),
        (None, Some(_)) => format!("{title} cannot be calculated, since the file has no ratings."),
        (None, None) if is_named(check.column) => {
            format!("{title} is a tie-break that Wallchart cannot calculate.")
        }
        (None, None) => {
            format!("{title} does not match any tie-break that Wallchart can calculate.")
        }
    })
}

/// Ends "A is ahead of B" or "A and B share a place".
pub(super) fn reason(standings: &Standings<'_>, a: usize, b: usize) -> String {
    if standings.printed_place(b).is_none() {
        return format!(" as published: the file gives {} no place.", in_sentence(standings, b));
    }
    let printed = standings.printed_separator(a, b).and_then(|index| {
        let check = standings.printed_columns().into_iter().nth(index)?;
        Some(format!(", on {}, {} to {}", title(&check), check.values[a]?, check.values[b]?))
    });
    let ours = match standings.calculated_rank(a).cmp(&standings.calculated_rank(b)) {
        _ if standings.separator(a, b).is_none() => "would separate them".to_owned(),
        std::cmp::Ordering::Less => "gives the same order".to_owned(),
        std::cmp::Ordering::Equal => "would leave them level".to_owned(),
        std::cmp::Ordering::Greater => format!("would put {} ahead", in_sentence(standings, b)),
    };
    format!(" as published{}. Wallchart's calculation {ours}.", printed.unwrap_or_default())
}
