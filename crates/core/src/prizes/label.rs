//! Who a prize is for, from the words beside it.

use std::ops::RangeInclusive;

use super::{
    Class, SlowStart, TeamTerms, Teams,
    form::{is_one_of, is_trophy},
};
use crate::{
    event::{Points, Round},
    standings::Category,
};

/// The places that a label names, and their class without its prizes.
pub(super) type Label = (Option<RangeInclusive<usize>>, Class);

/// Words that say nothing of who may win, at either end of a label.
const PADDING: [&str; 19] = [
    "best", "top", "highest", "placed", "scoring", "the", "a", "an", "for", "to", "of", "by",
    "there", "is", "awarded", "place", "places", "overall", "score",
];

/// Whether a prize is on top of any other, by each way of saying so. The longer come first.
const ON_TOP: [(&str, bool); 10] = [
    ("not on top", false),
    ("in addition to any other prize", true),
    ("in addition to other prizes", true),
    ("as well as any other prize", true),
    ("on top of any other prize", true),
    ("in addition", true),
    ("additional", true),
    ("on top", true),
    ("extra", true),
    ("bonus", true),
];

const NUMBERS: [&str; 9] = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight"];

/// A label such as `2nd U1600 by performance`, every word of which has a fixed meaning.
pub(super) fn plain(label: &str) -> Result<Label, String> {
    let (first, rest) = label.split_once(' ').unwrap_or((label, ""));
    let places = places_in(first);
    let mut words = Vec::from_iter(if places.is_some() { rest } else { label }.split_whitespace());
    let mut drop_last = |choices: &[&str]| words.pop_if(|word| is_one_of(word, choices)).is_some();
    drop_last(&["prize", "prizes"]);
    let by_performance = drop_last(&["performance"]);
    if by_performance || drop_last(&["score"]) {
        drop_last(&["by"]);
    }
    if words.first().is_some_and(|word| is_one_of(word, &["best", "top"])) {
        words.remove(0);
    }
    let category = match words[..] {
        [] => None,
        [only] if is_one_of(only, &["place", "places", "overall", "open", "main"]) => None,
        // As in "Best club team of 4", where no club is named.
        [_, second, ..]
            if (second.starts_with('(') || is_one_of(second, &["team", "prize"]))
                && names_a_team(label)
                && count_in(&words).is_some() =>
        {
            return Err(unclear_team());
        }
        _ => Some(words.join(" ").parse::<Category>().map_err(|error| error.0)?),
    };
    Ok((places, Class { category, by_performance, ..Class::default() }))
}

/// A label in the words of an entry form.
pub(super) fn of_form(label: &str) -> Result<Label, String> {
    let spaced = label.replace(['(', ')', ':', '=', '•', '*'], " ").replace(',', " , ");
    let mut words = Vec::from_iter(spaced.split_whitespace());
    words.retain(|word| !matches!(*word, "-" | "–" | "—" | "/"));
    let mut class = Class::default();
    for (phrase, is_on_top) in ON_TOP {
        while take_phrase(&mut words, phrase) {
            class.on_top = Some(is_on_top);
        }
    }
    let is_slow = |word: &&str| is_one_of(word, &["slow", "slow-starter", "slow-starters"]);
    let terms = words.iter().position(is_slow).map(|at| words.split_off(at));
    class.slow_start = terms.map(|terms| slow_start(&terms[1..])).transpose()?;
    let mut places = take_places(&mut words)?;
    if class.slow_start.is_none() && names_a_team(label) {
        if class.on_top == Some(false) {
            return Err("a team prize is always on top of what its players win.".to_owned());
        }
        class.team = Some(team(&mut words)?);
    }
    let before = words.len();
    words.retain(|word| !is_one_of(word, &["performance"]));
    class.by_performance = words.len() < before;
    let is_for_a_band = words.iter().any(|word| is_one_of(word, &["grading", "rating", "grade"]));
    words.retain(|word| {
        !is_one_of(
            word,
            &["prize", "prizes", "player", "players", "grading", "rating", "band", ","],
        )
    });
    if let [top, count] | [_, _, top, count] = words[..]
        && let (true, None, Ok(count @ 1..=20)) =
            (is_one_of(top, &["top"]), &places, count.parse::<usize>())
    {
        (places, words) = (Some(1..=count), words[..words.len() - 2].to_vec());
    }
    while words.pop_if(|word| is_one_of(word, &PADDING)).is_some() {}
    words.drain(..words.iter().take_while(|word| is_one_of(word, &PADDING)).count());
    class.category = match words[..] {
        [] if is_for_a_band && !class.by_performance => {
            return Err(
                "say which ratings it is for, as in \"Grading prize U1600: £40\". If it goes \
                        by score less expected score, write \"Performance: £40\"."
                    .to_owned(),
            );
        }
        [] => None,
        _ if words.iter().any(|word| is_trophy(word)) => {
            return Err("write who it is for, a colon and the prizes, as in \"U1600: £40 + cup\"."
                .to_owned());
        }
        _ if class.team.is_some() => Some(words.join(" ").parse().map_err(|_| unclear_team())?),
        _ => Some(Category::from_form(&words.join(" ")).map_err(|error| error.0)?),
    };
    Ok((places, class))
}

pub(super) fn is_on_top(label: &str) -> bool {
    let mut words =
        Vec::from_iter(label.split(|it: char| !it.is_alphabetic()).filter(|it| !it.is_empty()));
    ON_TOP.iter().find(|(phrase, _)| take_phrase(&mut words, phrase)).is_some_and(|it| it.1)
}

pub(super) fn names_a_team(label: &str) -> bool {
    label
        .split(|it: char| !it.is_alphabetic())
        .any(|word| is_one_of(word, &["team", "teams", "scores"]))
}

/// Of a word such as `2nd`, `second` or `4th-10th`.
pub(super) fn places_in(word: &str) -> Option<RangeInclusive<usize>> {
    let place = |word: &str| {
        let words = ["first", "second", "third", "fourth", "fifth"];
        let figure =
            ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)?.parse().ok());
        figure
            .or_else(|| Some(words.iter().position(|other| *other == word)? + 1))
            .filter(|&at| at > 0)
    };
    let word = word.to_lowercase();
    let (first, last) = word.split_once(['-', '–']).unwrap_or((&word, &word));
    Some(place(first)?..=place(last)?).filter(|places| !places.is_empty())
}

fn take_places(words: &mut Vec<&str>) -> Result<Option<RangeInclusive<usize>>, String> {
    let named = |word: &str| match word.to_lowercase().as_str() {
        "winner" | "champion" => Some(1..=1),
        "runner-up" => Some(2..=2),
        _ => places_in(word),
    };
    let found =
        Vec::from_iter(words.iter().enumerate().filter_map(|(at, word)| Some((at, named(word)?))));
    match &found[..] {
        [] => Ok(None),
        [(at, places)] => {
            words.remove(*at);
            Ok(Some(places.clone()))
        }
        [(at, first), (_, last)]
            if is_one_of(words[at + 1], &["to"]) && first.start() <= last.end() =>
        {
            words.drain(*at..at + 3);
            Ok(Some(*first.start()..=*last.end()))
        }
        _ => Err("it names several places. If every one has this prize, write \"each\" after it."
            .to_owned()),
    }
}

fn take_phrase(words: &mut Vec<&str>, phrase: &str) -> bool {
    let length = phrase.split(' ').count();
    let at = words.windows(length).position(|run| run.join(" ").eq_ignore_ascii_case(phrase));
    at.map(|at| words.drain(at..at + length).count()).is_some()
}

fn number(word: &str) -> Option<usize> {
    word.parse().ok().or_else(|| NUMBERS.iter().position(|it| it.eq_ignore_ascii_case(word)))
}

/// The size of a team. "One" is that of "one club".
fn count_in(words: &[&str]) -> Option<usize> {
    let mut counts = words.iter().filter_map(|word| number(word.trim_matches(['(', ')', ','])));
    counts.find(|count| (2..=20).contains(count))
}

/// From `0/2`, `½ or less after 2 rounds`, `0 or ½ from the first two rounds` and the like.
fn slow_start(terms: &[&str]) -> Result<SlowStart, String> {
    const KNOWN: [&str; 27] = [
        "starter",
        "starters",
        "starter's",
        "starters'",
        "start",
        "prize",
        "best",
        "final",
        "score",
        "on",
        "with",
        "at",
        "most",
        "up",
        "to",
        "or",
        "less",
        "fewer",
        "after",
        "from",
        "out",
        "of",
        "the",
        "first",
        "point",
        "points",
        ",",
    ];
    let text = terms.join(" ").to_lowercase().replace('’', "'").replace("no more than", "");
    let words =
        text.split([' ', '/']).filter(|it| !it.is_empty() && !is_one_of(it, &["round", "rounds"]));
    let points = |word: &str| match word {
        "half" => Some(Points::HALF),
        _ => word.parse().ok().or_else(|| Some(Points::ONE * i32::try_from(number(word)?).ok()?)),
    };
    let figures = Vec::from_iter(words.filter(|word| !KNOWN.contains(word)));
    let read = || {
        let (round, scores) = figures.split_last()?;
        let scores: Vec<Points> = scores.iter().map(|word| points(word)).collect::<Option<_>>()?;
        let (most, round) = (scores.into_iter().max()?, Round::new(number(round)?)?);
        // "1/2 after 3" might be a half.
        let is_clear = figures.len() == 2 || !text.contains('/');
        (is_clear && most >= Points::ZERO).then_some(SlowStart { most, round })
    };
    read().ok_or_else(|| {
        "say what a slow start is, as in \"Slow starter (at most ½ after 2 rounds): £20\"."
            .to_owned()
    })
}

/// Takes the terms out of the words. Any that are left say who may be in a team.
fn team(words: &mut Vec<&str>) -> Result<TeamTerms, String> {
    const KNOWN: [&str; 26] = [
        "team",
        "teams",
        "scores",
        "total",
        "combined",
        "aggregate",
        "from",
        "one",
        "same",
        "club",
        "clubs",
        "school",
        "genuine",
        "in",
        "across",
        "all",
        "any",
        "this",
        "each",
        "per",
        "within",
        "section",
        "sections",
        "whole",
        "congress",
        "with",
    ];
    let has = |choices: &[&str]| words.iter().any(|word| is_one_of(word, choices));
    let across_sections = !has(&["section"]) || has(&["any"]);
    let size = count_in(words).ok_or_else(unclear_team)?;
    let is_known = |word: &&str| {
        is_one_of(word, &KNOWN) || is_one_of(word, &PADDING) || number(word) == Some(size)
    };
    let of = match words.iter().position(|word| is_one_of(word, &["tag", "tags", "tagged"])) {
        None => Teams::Clubs,
        Some(at) => {
            let after = words.split_off(at);
            let names = after[1..].split(|word| is_one_of(word, &[",", "or", "and"]));
            Teams::Tags(
                names
                    .filter(|name| !name.iter().all(is_known))
                    .map(|name| name.join(" "))
                    .collect(),
            )
        }
    };
    words.retain(|word| !is_known(word));
    Ok(TeamTerms { size, of, across_sections })
}

fn unclear_team() -> String {
    "write a team prize as \"Team prize (best 4 scores): £100\". After the scores, add \"in this \
     section\" or \"by tag\" if that is meant."
        .to_owned()
}
