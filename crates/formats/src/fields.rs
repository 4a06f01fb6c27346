//! The small fields of a player that every format spells alike.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use wallchart_core::{
    event::{Colour, Points, Rating, Sex, Title},
    people::is_id,
};

use crate::{
    NoteKind,
    note::{Notes, quoted},
};

/// Also the one-letter titles of the 2006 TRF.
const TITLES: [(Title, [&str; 2]); 8] = [
    (Title::Gm, ["gm", "g"]),
    (Title::Im, ["im", "m"]),
    (Title::Wgm, ["wgm", "wg"]),
    (Title::Fm, ["fm", "f"]),
    (Title::Wim, ["wim", "wm"]),
    (Title::Cm, ["cm", "c"]),
    (Title::Wfm, ["wfm", "wf"]),
    (Title::Wcm, ["wcm", "wc"]),
];

pub(crate) fn is_one_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(text))
}

pub(crate) fn title(text: &str) -> Option<Title> {
    TITLES.iter().find(|(_, spellings)| is_one_of(text, spellings)).map(|&(title, _)| title)
}

pub(crate) fn sex(text: &str) -> Option<Sex> {
    if is_one_of(text, &["m", "male", "man", "boy", "männlich", "masculin"]) {
        Some(Sex::Male)
    } else {
        let words = ["w", "f", "female", "woman", "girl", "weiblich", "féminin"];
        is_one_of(text, &words).then_some(Sex::Female)
    }
}

#[inline]
pub(crate) fn colour(text: &str) -> Option<Colour> {
    let text = text.trim_matches(['(', ')', ' ']);
    if text.is_empty() {
        None
    } else if is_one_of(text, &["w", "white", "weiss", "weiß", "wit", "□"]) {
        Some(Colour::White)
    } else {
        is_one_of(text, &["b", "black", "s", "schwarz", "z", "zwart", "■"]).then_some(Colour::Black)
    }
}

/// A mark in a column such as `Rated`.
pub(crate) fn yes_or_no(text: &str) -> Option<bool> {
    const YES: [&str; 14] =
        ["yes", "y", "true", "t", "1", "x", "✓", "✔", "ja", "j", "oui", "si", "sí", "wahr"];
    const NO: [&str; 9] = ["no", "n", "false", "f", "0", "nein", "nee", "non", "falsch"];
    is_one_of(text, &YES).then_some(true).or(is_one_of(text, &NO).then_some(false))
}

/// A FIDE or national number, unless the text stands for none.
pub(crate) fn id(text: &str) -> Option<&str> {
    (is_id(text) && !is_a_failed_formula(text)).then_some(text)
}

pub(crate) fn filled(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

pub(crate) fn is_dash(letter: char) -> bool {
    matches!(letter, '-' | '\u{2010}'..='\u{2015}' | '−' | '\u{FE63}' | '\u{FF0D}')
}

/// A byte of printable ASCII, or of a Latin or Cyrillic letter that is composed already.
#[inline]
fn is_plain(byte: u8) -> bool {
    (b' '..=b'~').contains(&byte)
        | (0x80..=0xBF).contains(&byte)
        | (0xC2..=0xC9).contains(&byte)
        | (byte | 1 == 0xD1)
}

/// Whether the text is plain and such as [`tidy`] would leave alone, and lacks one byte more.
pub(crate) fn is_tidy(text: &str, unwanted: u8) -> bool {
    // Without branches, so that the compiler tests many bytes at once.
    let bytes = text.as_bytes();
    let is_plain = bytes.iter().fold(true, |all, &byte| all & is_plain(byte) & (byte != unwanted));
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    // Of the signs that begin with C2, only ½ is usual, and some are spaces.
    let is_odd = |(&a, &b): (&u8, &u8)| (a == b' ') & (b == b' ') | (a == 0xC2) & (b != 0xBD);
    let has_oddity = pairs.fold(false, |any, pair| any | is_odd(pair));
    is_plain && !has_oddity && !text.starts_with(' ') && !text.ends_with(' ')
}

/// Single plain spaces between words and none around them, accents composed, nothing invisible.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let text = text.trim_ascii();
    if is_tidy(text, 0) {
        return text.into();
    }
    let visible = |c: &char| {
        !matches!(c, '\u{AD}' | '\u{200B}' | '\u{200E}' | '\u{200F}' | '\u{2060}' | '\u{FEFF}')
    };
    let composed: String = text.chars().filter(visible).map(narrow).nfc().collect();
    let words = composed.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<&str>>().join(" ").into()
}

/// East Asian keyboards type letters and figures at double width.
fn narrow(letter: char) -> char {
    match letter {
        '\u{FF01}'..='\u{FF5E}' => char::from((u32::from(letter) - 0xFEE0) as u8),
        _ => letter,
    }
}

/// `1850`, and as spreadsheets show it: `1850.0`, `1,850`, `1.850`, `1 850`.
pub(crate) fn whole_number(text: &str) -> Option<u32> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse().ok();
    }
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    match text.rsplit_once(['.', ',', ' ', '\'', '’'])? {
        (whole, "0" | "00") => whole_number(whole).filter(|_| text.len() < 16),
        (thousands, rest)
            if thousands.len() <= 2
                && rest.len() == 3
                && is_digits(thousands)
                && is_digits(rest) =>
        {
            format!("{thousands}{rest}").parse().ok()
        }
        _ => None,
    }
}

/// A rating and the marks beside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct WrittenRating {
    pub(crate) rating: Option<Rating>,
    pub(crate) estimated: bool,
    pub(crate) junior: bool,
    /// The games behind it, or the index of a DWZ, as in `1680P7` and `1680-2`.
    pub(crate) count: Option<u32>,
}

const UNRATED: [&str; 14] = [
    "nnnn", "ur", "unr", "unr.", "unrated", "ug", "u/g", "ung", "ungraded", "new", "nr", "nc",
    "ng", "u",
];

/// Nothing, or one of the ways of writing that.
pub(crate) fn is_blank(text: &str) -> bool {
    text.chars().all(is_dash)
        || is_one_of(text, &["?", "n/a", "na", "nan", "null", "none", "unknown"])
}

/// `#N/A`, `#REF!` or `#DIV/0!`, in any language: a formula failed.
#[inline]
pub(crate) fn is_a_failed_formula(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| {
        let is_word = rest.len() > 1 && !rest.contains(|c: char| c.is_lowercase() || c == ' ');
        is_word && rest.starts_with(|c: char| c.is_alphabetic() || c == '¡' || c == '¿')
    }) || text.starts_with("####")
}

/// A name that a formula failed to find would make one player of several.
pub(crate) fn check_name(name: &str, line: u32, notes: &mut Notes) {
    if is_a_failed_formula(name) {
        let cause = format!("{} is a spreadsheet's error, not a player's name", quoted(name));
        notes
            .error(NoteKind::Unreadable, cause)
            .at(line)
            .hint("correct the formula, or type the name");
    }
}

/// `false`, with a warning, for a formula that failed.
#[inline]
pub(crate) fn is_sound(text: &str, line: u32, notes: &mut Notes) -> bool {
    if is_a_failed_formula(text) {
        let cause = format!("{} is a spreadsheet's error, and is left out", quoted(text));
        notes.warn(NoteKind::LeftOut, cause).at(line);
    }
    !is_a_failed_formula(text)
}

/// A name without the rating, or the score so far, that stands in brackets after it.
#[inline]
pub(crate) fn without_figures(name: &str) -> (&str, Option<Rating>) {
    let Some((bare, figures)) = name.strip_suffix(')').and_then(|it| it.rsplit_once('(')) else {
        return (name, None);
    };
    let rating = rating(figures).and_then(|written| written.rating).filter(|it| it.0 >= 30);
    // A whole number may tell namesakes apart.
    let is_a_score = figures.parse::<Points>().is_ok() && figures.contains(['½', '.', ',']);
    match (rating.is_some() || is_a_score) && !bare.trim().is_empty() {
        true => (bare.trim_end(), rating),
        false => (name, None),
    }
}

/// Warns of a value that is there, and was not understood. `what` completes "… is not".
pub(crate) fn checked<T>(
    (text, value): (&str, Option<T>),
    what: &str,
    line: u32,
    notes: &mut Notes,
) -> Option<T> {
    if value.is_none() && !is_blank(text) {
        let cause = format!("{} is not {what}, and is left out", quoted(text));
        notes.warn(NoteKind::LeftOut, cause).at(line);
    }
    value
}

/// Unrated, with an error noted, if the text is no rating. A look-up that found none is a warning.
pub(crate) fn checked_rating(text: &str, line: u32, notes: &mut Notes) -> WrittenRating {
    rating(text).unwrap_or_else(|| {
        let cause = format!("{} is not a rating", quoted(text));
        let note = match is_a_failed_formula(text) {
            true => notes.warn(NoteKind::LeftOut, cause + ", so the player is taken as unrated"),
            false => notes.error(NoteKind::Unreadable, cause),
        };
        note.at(line).hint("leave it empty for an unrated player");
        WrittenRating::default()
    })
}

/// `1730`, `1730 R`, `197j`, `80je`, `(1500)`, `1641P17`, and `1523-45` for a DWZ with its index.
/// A source or second rating in brackets is passed over: `1820 (FIDE)`, `2050 (2033)`.
/// 0 is unrated. `None` if the text is no rating.
pub(crate) fn rating(text: &str) -> Option<WrittenRating> {
    if let (b'1'..=b'9', Ok(value @ ..10_000)) = (text.bytes().next().unwrap_or(0), text.parse()) {
        return Some(WrittenRating { rating: Some(Rating(value)), ..WrittenRating::default() });
    }
    if !text.starts_with(|c: char| c.is_ascii_digit() || c == '(') {
        return (is_blank(text) || is_one_of(text, &UNRATED)).then(WrittenRating::default);
    }
    if let Some((first, remark)) = text.strip_suffix(')').and_then(|it| it.split_once('('))
        && !first.is_empty()
        && (remark.trim().len() > 2 || remark.trim().chars().all(|c| is_dash(c) || c == '0'))
    {
        return rating(first.trim_end());
    }
    let inner = text.trim_start_matches('(').trim_end_matches(')');
    let (figure, marks) = inner.split_at(
        inner.find(|c: char| c.is_alphabetic() || "*?-/(".contains(c)).unwrap_or(inner.len()),
    );
    let letters = marks.trim_start_matches('(').trim_end_matches(|c: char| c.is_ascii_digit());
    let is_index = matches!(letters, "-" | "/") && figure.trim_end().len() >= 3 && marks.len() <= 4;
    if !is_index
        && (letters.len() > 3
            || !letters.bytes().all(|b| b.is_ascii_alphabetic() || b"*?".contains(&b)))
    {
        return None;
    }
    // Only a count of games follows a mark. `15x6` and `165O` are slips, not 15 and 165.
    let has_count = marks.ends_with(|c: char| c.is_ascii_digit());
    if has_count && !is_index && !matches!(letters, "P" | "p" | "*")
        || !figure.ends_with(' ') && letters.starts_with(['O', 'o', 'I', 'l'])
    {
        return None;
    }
    let figure = figure.trim_end();
    let with_decimals = || {
        let exact: f64 = figure.replace(',', ".").parse().ok()?;
        (exact >= 100.0).then(|| exact.round() as u32)
    };
    let value =
        u16::try_from(whole_number(figure).or_else(with_decimals)?).ok().filter(|&v| v <= 9_999)?;
    Some(WrittenRating {
        rating: (value > 0).then_some(Rating(value)),
        estimated: value > 0
            && (text.starts_with('(') || letters.contains(['e', 'E', 'p', 'P', '*', '?'])),
        junior: letters.contains(['j', 'J']),
        count: marks.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok(),
    })
}

pub(crate) fn full_name(name: &str, given_name: &str) -> String {
    if given_name.is_empty() { name.to_owned() } else { format!("{name}, {given_name}") }
}

/// The label of a last row, where a name would be.
pub(crate) fn names_a_sum(name: &str) -> bool {
    is_one_of(
        name.trim_end_matches(':'),
        &[
            "total", "totals", "totaal", "totale", "gesamt", "average", "mean", "sum", "score",
            "result",
        ],
    )
}
