//! When a text is an id, and when two are the same.

/// What people type for somebody who has no id yet, without spaces or punctuation.
const PLACEHOLDERS: [&str; 29] = [
    "APPLIED",
    "AWAITED",
    "AWAITING",
    "GUEST",
    "NA",
    "NAN",
    "NEW",
    "NEWMEMBER",
    "NEWPLAYER",
    "NIL",
    "NO",
    "NOCODE",
    "NOID",
    "NONE",
    "NONMEMBER",
    "NOTKNOWN",
    "NULL",
    "PENDING",
    "TBA",
    "TBC",
    "TBD",
    "TEMP",
    "TOFOLLOW",
    "UG",
    "UNGRADED",
    "UNK",
    "UNKNOWN",
    "UNR",
    "UNRATED",
];

/// Whether a text can tell one person from another. Zeros, a row of nines or of `x`, a number below
/// zero and a word such as `TBC` stand for no id.
pub fn is_id(text: &str) -> bool {
    let text = text.trim();
    let letters = || text.chars().filter(|letter| letter.is_alphanumeric());
    let is_all = |filler: char| letters().all(|letter| letter.eq_ignore_ascii_case(&filler));
    let is_placeholder = || {
        let word: String = letters().map(|letter| letter.to_ascii_uppercase()).collect();
        PLACEHOLDERS.contains(&&*word)
    };
    !(is_all('0')
        || is_all('x')
        || is_all('9') && text.len() >= 5
        || text.starts_with(['-', '−', '–'])
        || !text.contains(|letter: char| letter.is_ascii_digit()) && is_placeholder())
}

/// Whether two texts are one id.
pub fn same_id(a: &str, b: &str) -> bool {
    comparable(a).is_some_and(|a| Some(a) == comparable(b))
}

/// Whether a typed id is this one on a list. An ECF code may lack its letter.
pub fn is_id_on_list(typed: &str, listed: &str) -> bool {
    let figures = without_check_letter(listed.as_bytes()).map(|figures| &listed[..figures.len()]);
    same_id(typed, listed) || figures.is_some_and(|figures| same_id(typed, figures))
}

/// The six figures of an ECF code.
pub(super) fn without_check_letter(id: &[u8]) -> Option<&[u8]> {
    let (letter, figures) = id.split_last().filter(|_| id.len() == 7)?;
    (letter.is_ascii_alphabetic() && figures.iter().all(u8::is_ascii_digit)).then_some(figures)
}

/// An id as it is compared. A spreadsheet saves `0102` as `102`, or as `102.0`.
pub(crate) fn comparable(text: &str) -> Option<String> {
    let text = Some(text.trim()).filter(|text| is_id(text))?;
    Some(text.strip_suffix(".0").unwrap_or(text).trim_start_matches('0').to_uppercase())
}

/// The same, as books of formats 1 and 2 had it.
pub(super) fn comparable_before(text: &str) -> Option<String> {
    let has_figure =
        |id: &String| id.contains(|letter: char| letter.is_alphanumeric() && letter != '0');
    Some(text.trim().to_uppercase()).filter(has_figure)
}

/// Whether two ids look like one body's. A county's code and FIDE's number do not.
pub(super) fn look_alike(a: &str, b: &str) -> bool {
    const SHORTEST_FIDE_NUMBER: usize = 6;
    let shape = |id: &str| {
        let mut kinds: Vec<bool> = id.chars().map(|letter| letter.is_ascii_digit()).collect();
        kinds.dedup();
        (kinds == [true] && id.len() >= SHORTEST_FIDE_NUMBER, kinds)
    };
    shape(a) == shape(b)
}

#[test]
fn what_stands_for_no_id_is_none() {
    for text in
        ["", "0", "000000", "0.0", "-1", "-12", "TBC", "t.b.c.", "n/a", "?", "xxx", "999999"]
    {
        assert!(!is_id(text), "{text}");
    }
    for text in ["9", "999", "007", "123456X", "JS", "W-12"] {
        assert!(is_id(text), "{text}");
    }
    assert!(same_id("0102", "102.0") && same_id("123456a", "123456A"));
    assert!(!same_id("102", "1020") && !same_id("TBC", "TBC"));
}
