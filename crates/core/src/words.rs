//! Small pieces of English: plurals, lists, numbers and names for files.

use std::fmt::Display;

/// `1 round`, `½ point`, `5 rounds`, `2 matches`. The noun's plural must be regular.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let plural = if noun.ends_with("ch") { "es" } else { "s" };
    format!("{count} {noun}{}", if count == "1" || count == "½" { "" } else { plural })
}

/// `20,000`.
pub fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 player`, `1,200 players`.
pub fn grouped_count(count: usize, noun: &str) -> String {
    counted(grouped(count), noun)
}

/// `A`, `A and B`, `A, B and C`; empty if there are none.
pub fn listed(items: impl IntoIterator<Item = impl Display>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `1st`, `2nd`, `11th`, `23rd`.
pub fn ordinal(number: u32) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, _) => "rd",
    };
    format!("{number}{ending}")
}

/// The text with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The text's words in small letters, with hyphens between.
pub fn hyphenated(text: &str) -> String {
    let text = text.to_lowercase();
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<&str>>().join("-")
}

/// The first 60 characters, [`hyphenated`]: safe as part of a file's name. Addresses and stored
/// keys are made with it, so it must not change.
pub fn slug(text: &str) -> String {
    hyphenated(&text.to_lowercase().chars().take(60).collect::<String>())
}

/// A [`slug`] in ASCII, for an address.
pub fn ascii_slug(text: &str) -> String {
    slug(&deunicode::deunicode(text))
}

/// The same for a book's keys and ids, which drop apostrophes and so must be made this way for ever.
pub(crate) fn key_slug(text: &str) -> String {
    let mut slug = hyphenated(&deunicode::deunicode(text).replace('\'', ""));
    slug.truncate(60);
    slug.trim_end_matches('-').to_owned()
}

/// A file's name without its folders, whichever system wrote the path.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// The same without its extension, if it has one.
pub fn stem_of(path: &str) -> Option<&str> {
    Some(file_name(path).rsplit_once('.')?.0)
}

/// The first `most` items, and then such as `3 more` if there are others.
pub fn at_most(most: usize, items: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let more = (items.len() > most).then(|| format!("{} more", items.len() - most));
    items.take(most).chain(more).collect()
}

/// The first few names, and how many more there are.
pub fn some_of<'a>(mut names: impl Iterator<Item = &'a str>) -> Option<String> {
    let shown: Vec<&str> = names.by_ref().take(8).collect();
    let more = match names.count() {
        0 => String::new(),
        more => format!("; and {more} more"),
    };
    (!shown.is_empty()).then(|| shown.join("; ") + &more)
}

/// A text for showing, with `on 2026-11-10` as `on 10 November 2026`. A date that follows any other
/// sort of word stays as it is, because it may be part of an event's name.
pub fn with_dates_in_words(text: &str) -> String {
    const BEFORE: [&str; 9] = ["", "on", "dated", "is", "was", "to", "from", "From", "and"];
    let reworded = |(before, word): (&str, &str)| {
        let bare = word.trim_end_matches(['.', ',', ';', ':', ')']);
        let date = bare.parse::<crate::event::Date>().ok().filter(|date| date.to_string() == bare);
        match date.filter(|_| BEFORE.contains(&before)) {
            Some(date) => date.in_words() + &word[bare.len()..],
            None => word.to_owned(),
        }
    };
    let pairs = [""].into_iter().chain(text.split(' ')).zip(text.split(' '));
    Vec::from_iter(pairs.map(reworded)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_and_a_half_are_singular_and_thousands_are_grouped() {
        assert_eq!([counted("½", "point"), counted("1½", "point")], ["½ point", "1½ points"]);
        let counts = [0, 1, 1_002_003].map(|count| grouped_count(count, "game"));
        assert_eq!(counts, ["0 games", "1 game", "1,002,003 games"]);
    }

    #[test]
    fn a_list_has_and_before_its_last() {
        let lists = [0, 1, 2, 3].map(|count| listed(&["A", "B", "C"][..count]));
        assert_eq!(lists, ["", "A", "A and B", "A, B and C"]);
    }

    #[test]
    fn the_teens_end_in_th() {
        assert_eq!([1, 12, 22, 113, 123].map(ordinal), ["1st", "12th", "22nd", "113th", "123rd"]);
    }

    #[test]
    fn a_slug_has_nothing_that_a_file_system_minds() {
        assert_eq!(slug("../Köln: <b>Open</b> 2026"), "köln-b-open-b-2026");
        assert_eq!(ascii_slug("../Köln: <b>Open</b> 2026"), "koln-b-open-b-2026");
        assert_eq!(slug(&"é".repeat(100)).chars().count(), 60);
    }
}
