//! A line of an entry form, which may hold several prizes, parted into who each is for and what it is.

use std::ops::Range;

use super::{
    Money,
    label::{is_on_top, names_a_team, places_in},
    money::Currency,
};

const JOINTS: [&str; 5] = ["+", "&", "and", "plus", "with"];
const TROPHIES: [&str; 16] = [
    "trophy",
    "trophies",
    "cup",
    "cups",
    "shield",
    "shields",
    "medal",
    "medals",
    "plaque",
    "plaques",
    "rosette",
    "rosettes",
    "book",
    "books",
    "certificate",
    "certificates",
];

/// The two halves of a plain line.
#[derive(Clone, Debug, Default)]
pub(super) struct Offer {
    pub label: String,
    pub prizes: String,
    /// The label names several, and each has these prizes.
    each: bool,
    /// Its label came after the amount.
    is_named_after: bool,
}

pub(super) fn is_one_of(word: &str, choices: &[&str]) -> bool {
    choices.iter().any(|choice| choice.eq_ignore_ascii_case(word))
}

pub(super) fn is_trophy(word: &str) -> bool {
    is_one_of(word.trim_matches(|letter: char| !letter.is_alphabetic()), &TROPHIES)
}

/// A heading, or the rule that applies anyway.
pub(super) fn says_nothing(line: &str) -> bool {
    const HEADING: [&str; 9] =
        ["prize", "prizes", "money", "fund", "list", "cash", "grading", "rating", "other"];
    let line = line.trim_end_matches([':', '.']).to_lowercase();
    line.contains("prize") && line.split_whitespace().all(|word| HEADING.contains(&word))
        || line.starts_with("no player") && line.ends_with("more than one prize")
        || ["player", "person"].iter().any(|who| {
            line.trim_start_matches("only ").trim_end_matches(" only")
                == format!("one prize per {who}")
        })
}

/// `None` if the line is not made as a form's are.
pub(super) fn offers(line: &str) -> Option<Vec<Offer>> {
    let amounts = amounts(line);
    let mut offers: Vec<Offer> = Vec::new();
    let mut before = &line[..amounts.first().map_or(line.len(), |first| first.start)];
    for (at, amount) in amounts.iter().enumerate() {
        let mut clauses = clauses(before);
        let last = clauses.pop().unwrap_or_default();
        let (trophies, mut label): (Vec<&str>, Vec<&str>) =
            clauses.into_iter().partition(|clause| clause.split_whitespace().any(is_trophy));
        trophies.into_iter().try_for_each(|clause| add_trophy(&mut offers, clause))?;
        let (last, trophy) = without_trophy(last);
        label.push(last);
        label.retain(|clause| clause.chars().any(char::is_alphanumeric));

        let next = amounts.get(at + 1).map(|next| next.start);
        let (tail, rest) =
            split_tail(&line[amount.end..next.unwrap_or(line.len())], next.is_none())?;
        let mut prizes = line[amount.clone()].replace(['-', '–'], ", ");
        prizes.extend(trophy.map(|trophy| format!(" + {trophy}")));
        add(&mut offers, Offer { label: label.join(", "), prizes, ..Offer::default() }, tail)?;
        before = rest;
    }
    let mut rest = clauses(before).into_iter().filter(|it| !it.is_empty() && !says_nothing(it));
    rest.try_for_each(|clause| add_trophy(&mut offers, clause))?;
    Some(with_categories_carried(offers.into_iter().flat_map(one_for_each).collect()))
}

/// Where the sums of money are. Without any sign, a figure is one after a colon or a place.
fn amounts(line: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let has_signs = line.char_indices().any(|(at, _)| Currency::starts(&line[at..]));
    let (mut quoted, mut done) = (false, 0);
    for (at, letter) in line.char_indices() {
        quoted ^= matches!(letter, '"' | '“' | '”');
        let before = &line[..at];
        let is_start = letter.is_ascii_digit() && !before.ends_with(char::is_alphanumeric);
        if quoted || at < done || !is_start {
            continue;
        }
        done = at + figure_length(&line[at..]);
        let (ahead, after) = (before.trim_end(), line[done..].trim_start());
        let sign_before = ahead.char_indices().next_back().map(|(at, _)| at).filter(|&sign| {
            Currency::starts(&line[sign..]) && found.last().is_none_or(|last| last.end <= sign)
        });
        let sign_after = after.chars().next().filter(|_| Currency::starts(after));
        let sign_after = sign_after.map(|sign| line.len() - after.len() + sign.len_utf8());
        let follows_a_label = || {
            let mut words = ahead.split_whitespace().rev();
            let word = words.find(|word| !is_one_of(word, &["prize", "place"]));
            ahead.ends_with(':')
                || word.is_some_and(|word| places_in(word).is_some())
                || found.last().is_some_and(|last| line[last.end..at].trim() == ",")
        };
        if line[done..].starts_with(char::is_alphabetic) {
            continue;
        } else if let Some(sign) = sign_before {
            found.push(sign..done);
        } else if let Some(end) = sign_after.filter(|&end| !starts_with_figure(&line[end..])) {
            found.push(at..end);
        } else if !has_signs && follows_a_label() && Money::read(&line[at..done]).is_some() {
            found.push(at..done);
        }
    }
    found
}

/// Of `1,000.50`, or of a run such as `400-200-100`.
fn figure_length(text: &str) -> usize {
    let digits =
        |text: &str| text.len() - text.trim_start_matches(|it: char| it.is_ascii_digit()).len();
    let mut end = digits(text);
    while let Some(rest) = text[end..].strip_prefix([',', '.', '-', '–']) {
        let more = digits(rest);
        if more == 0 || rest[more..].starts_with(char::is_alphabetic) {
            break;
        }
        end = text.len() - rest.len() + more;
    }
    end
}

fn starts_with_figure(text: &str) -> bool {
    let text = text.trim_start();
    let length = figure_length(text);
    length > 0 && !text[length..].starts_with(char::is_alphabetic)
}

/// Between commas and full stops that are outside brackets and quotation marks.
fn clauses(text: &str) -> Vec<&str> {
    let (mut clauses, mut start, mut enclosed) = (Vec::new(), 0, false);
    for (at, letter) in text.char_indices() {
        enclosed ^= matches!(letter, '(' | ')' | '"' | '“' | '”');
        let ends_a_sentence = letter == '.' && !text[at + 1..].starts_with(char::is_alphanumeric);
        if !enclosed && (letter == ',' || ends_a_sentence) {
            clauses.push(text[start..at].trim());
            start = at + 1;
        }
    }
    clauses.push(text[start..].trim());
    clauses
}

/// Parts `1st trophy and` into the label and the trophy.
fn without_trophy(label: &str) -> (&str, Option<&str>) {
    let parted = || {
        let (rest, joint) = label.rsplit_once(char::is_whitespace)?;
        let (rest, trophy) = rest.trim_end().rsplit_once(char::is_whitespace).unwrap_or(("", rest));
        (is_one_of(joint, &JOINTS) && is_trophy(trophy)).then_some((rest, Some(trophy.trim())))
    };
    parted().unwrap_or((label, None))
}

/// Parts what follows an amount into the words that belong to it, and those for the next.
fn split_tail(gap: &str, is_last: bool) -> Option<(&str, &str)> {
    let gap = gap.trim();
    let clauses = clauses(gap);
    if clauses.len() > 1 || is_last {
        return Some(gap.split_at(clauses[0].len()));
    }
    // With no stop before the next amount, only words that can be no label belong to this one.
    let (mut rest, mut is_joined) = (gap, false);
    loop {
        let word = match rest.starts_with('(') {
            true => &rest[..=rest.find(')')?],
            false => rest.split_whitespace().next().unwrap_or_default(),
        };
        let is_joint = is_one_of(word, &JOINTS);
        let belongs =
            word.starts_with('(') || is_one_of(word, &["each"]) || is_joined && is_trophy(word);
        if !is_joint && !belongs {
            return Some(gap.split_at(gap.len() - rest.len()));
        }
        (rest, is_joined) = (rest[word.len()..].trim_start(), is_joint);
    }
}

/// Takes in an amount with the words after it: `each`, `+ trophy`, `(U1600)` or `for the best junior`.
fn add(offers: &mut Vec<Offer>, mut offer: Offer, tail: &str) -> Option<()> {
    let tail = tail.replace('+', " + ").replace(" + )", "+)");
    let mut words = Vec::from_iter(tail.split_whitespace());
    offer.each = words.extract_if(.., |word| is_one_of(word, &["each"])).count() > 0;
    let begins_label = |word: &&str| {
        word.starts_with('(') || is_one_of(word, &["for", "to", "awarded", "in", "on", "extra"])
    };
    let (extra, named) = words.split_at(words.iter().position(begins_label).unwrap_or(words.len()));
    match extra {
        [] => {}
        [joint] if is_one_of(joint, &JOINTS) => {}
        [joint, trophy @ ..] if is_one_of(joint, &JOINTS) => {
            offer.prizes += &format!(" + {}", trophy.join(" "))
        }
        _ => return None,
    }
    let (is_unnamed, named) = (offer.label.is_empty(), named.join(" ").replace(" +", "+"));
    offer.is_named_after = !named.is_empty();
    offer.label += &format!(" {named}");
    match offers.last_mut().filter(|_| is_unnamed) {
        Some(last) if named.is_empty() || names_a_team(&last.label) || is_on_top(&named) => {
            last.prizes += &format!(", {}", offer.prizes);
            last.label += &offer.label;
            last.each |= offer.each;
        }
        // In `£200, £100 (U1600)` the brackets may be for both amounts, or for the last.
        Some(last) if named.starts_with('(') && !last.is_named_after => return None,
        _ => offers.push(offer),
    }
    Some(())
}

/// `Best junior: medal`, `Best junior medal`, `Trophy for the winner`, or the next of a run.
fn add_trophy(offers: &mut Vec<Offer>, clause: &str) -> Option<()> {
    let words = Vec::from_iter(clause.split_whitespace());
    let at = words.iter().position(|word| is_trophy(word))?;
    let joined = |words: &[&str]| words.join(" ");
    let (label, trophy) = match (clause.split_once(':'), &words[at + 1..]) {
        (Some((label, rest)), _) => match rest.split_once('(') {
            Some((trophy, terms)) => (format!("{label} ({terms}"), trophy.trim().to_owned()),
            None => (label.to_owned(), rest.trim().to_owned()),
        },
        (None, [word, ..]) if is_one_of(word, &["for", "to"]) => {
            (joined(&words[at + 1..]), joined(&words[..=at]))
        }
        (None, []) => (joined(&words[..at]), words[at].to_owned()),
        (None, _) => return None,
    };
    add(offers, Offer { label, prizes: trophy, ..Offer::default() }, "")
}

/// `U1800 and U1600`, with `each`, is two offers.
fn one_for_each(offer: Offer) -> Vec<Offer> {
    if !offer.each || names_a_team(&offer.label) {
        return vec![offer];
    }
    let spaced = offer.label.replace([',', '&', '/'], " and ");
    let words = Vec::from_iter(spaced.split_whitespace());
    let shared = [
        ("performance", spaced.to_lowercase().contains("performance")),
        ("extra", is_on_top(&spaced)),
    ];
    let mut labels = vec![String::new()];
    for (at, word) in words.iter().enumerate() {
        // As in `60 and over`, but not `U1800 and under 1600`.
        let next = words.get(at + 1).map_or("", |it| it.trim_end_matches([')', ':']));
        let ends_a_limit = is_one_of(next, &["over", "under"])
            && !words.get(at + 2).is_some_and(|it| starts_with_figure(it));
        match labels.last_mut() {
            Some(label) if ends_a_limit || !is_one_of(word, &["and"]) => {
                *label += &format!(" {word}")
            }
            _ => labels.push(String::new()),
        }
    }
    labels.retain(|label| !label.is_empty());
    labels.extend(labels.is_empty().then(String::new));
    let shared =
        String::from_iter(shared.iter().filter(|it| it.1).map(|it| format!(" ({})", it.0)));
    labels.into_iter().map(|label| Offer { label: label + &shared, ..offer.clone() }).collect()
}

/// In `U1600: 1st £40, 2nd £20` the second place is that of the category too.
fn with_categories_carried(mut offers: Vec<Offer>) -> Vec<Offer> {
    let mut carried = String::new();
    for offer in &mut offers {
        let spaced = offer.label.replace([':', '='], " ");
        let (places, others): (Vec<&str>, Vec<&str>) =
            spaced.split_whitespace().partition(|word| places_in(word).is_some());
        let says_little = |word: &&str| is_one_of(word, &["prize", "place", "-", "–", "/"]);
        match (places.is_empty(), others.iter().all(says_little)) {
            (true, _) => carried.clear(),
            (false, false) => carried = others.join(" "),
            (false, true) => offer.label = format!("{} {carried}", places.join(" ")),
        }
    }
    offers
}
