//! A row or line that names who had a bye, outside the columns of the games.

use wallchart_core::event::ByeKind;

use crate::{
    assemble::from_games::{bye_worth, result_of},
    fields, headings,
    table::TextRow,
    tables::looks,
};

/// What a label such as `Pair.Alloc.Bye` or `Half-point byes` gives.
pub(super) fn kind_of(label: &str) -> Option<ByeKind> {
    let key = headings::key(label);
    if matches!(
        &*key,
        "spielfrei"
            | "freilos"
            | "exempt"
            | "vrij"
            | "oneven"
            | "descansa"
            | "riposo"
            | "pab"
            | "frirond"
            | "frirunde"
            | "oversidder"
            | "folga"
    ) {
        return Some(ByeKind::Pairing);
    }
    let (before, after) = key.split_once("bye")?;
    let words = [before, after.trim_start_matches('s')].concat();
    match words.trim_end_matches("point").trim_end_matches("pt") {
        "half" | "½" | "12" | "05" => Some(ByeKind::Half),
        "zero" | "0" => Some(ByeKind::Zero),
        "full" | "1" => Some(ByeKind::Full),
        "" | "pairalloc" | "pairingallocated" | "allocated" | "pairing" => Some(ByeKind::Pairing),
        _ => None,
    }
}

pub(super) struct NamedByes {
    pub(super) kind: ByeKind,
    /// Nothing says what it is worth.
    pub(super) is_bare: bool,
    pub(super) names: Vec<String>,
}

/// `Bye: Ada Marlow`, `Ada Marlow – bye`, or the label and the name in cells of their own.
pub(super) fn named_in(row: &TextRow) -> Option<NamedByes> {
    let mut parts: Vec<&str> = row.filled().collect();
    if let [line] = parts[..] {
        let dashed =
            || [" - ", " – ", " had a ", " has a "].iter().find_map(|mark| line.split_once(mark));
        let (first, second) = line.split_once(':').or_else(dashed).or(line.rsplit_once(' '))?;
        parts = vec![first.trim(), second.trim()];
    }
    let label = parts.iter().position(|part| kind_of(part).is_some())?;
    let label = parts.remove(label);
    let mut kind = kind_of(label)?;
    let mut is_bare = kind == ByeKind::Pairing && !label.to_lowercase().contains("alloc");
    let [names] =
        parts.iter().copied().filter(|part| looks::like_a_name(part)).collect::<Vec<&str>>()[..]
    else {
        return None;
    };
    let after_name = parts.iter().skip_while(|part| **part != names).skip(1);
    for score in after_name.filter_map(|part| result_of(part).filter(|result| result.is_played())) {
        (kind, is_bare) = (bye_worth(score, false)?, false);
    }
    // One comma may part a surname from a forename, and each of those may have two words.
    let is_a_list = (names.matches(',').count() > 1 || label.ends_with('s'))
        && names.split(',').all(|name| name.trim().contains(' '));
    let names =
        names.split(|c| c == ';' || c == ',' && is_a_list).flat_map(|part| part.split(" and "));
    let names: Vec<String> =
        names.map(|name| fields::without_figures(name.trim()).0.to_owned()).collect();
    let is_a_person = |name: &String| {
        name.split(' ').count() <= 5
            && !fields::is_blank(name)
            && !fields::is_one_of(name, &["no", "nobody"])
    };
    names.iter().all(is_a_person).then_some(NamedByes { kind, is_bare, names })
}
