//! Finding a name from what somebody typed.

use super::{Name, is_silent, same_id};
use crate::event::{Event, StartNo, TeamPlay};
use crate::words::some_of;

/// The plain letter for each from U+00C0, or a dot. A library's table would add a tenth to the
/// app's first load.
const LATIN: &str = "\
    aaaaaa.ceeeeiiiidnooooo.ouuuuy..aaaaaa.ceeeeiiiidnooooo.ouuuuy.yaaaaaaccccccccdd\
    ddeeeeeeeeeegggggggghhhhiiiiiiiiii..jjkkkllllllllllnnnnnn.nnoooooo..rrrrrrssssss\
    ssttttttuuuuuuuuuuuuwwyyyzzzzzzs.b........d....e........kk......oo.............u\
    u............................aaiioouuuuuuuuuu.aaaa....ggkkoooo..j...gg..nnaa..oo\
    aaaaeeeeiiiioooorrrruuuusstt..hh......aaeeooooooooyy";
/// The same from U+1E00.
const MORE_LATIN: &str = "\
    aabbbbbbccddddddddddeeeeeeeeeeffgghhhhhhhhhhiiiikkkkkkllllllllmmmmmmnnnnnnnnoooo\
    oooopppprrrrrrrrssssssssssttttttttuuuuuuuuuuvvvvwwwwwwwwwwxxxxyyzzzzzzhtwy......\
    aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeeeeeeeeeeeiiiioooooooooooooooooooooooouuuuuuuuuuuu\
    uuyyyyyyyy";

/// A text as an English keyboard would type it: in small letters, without accents or apostrophes.
pub fn folded(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for letter in text.chars().filter(|&letter| !is_silent(letter)) {
        let from = |table: &str, first: u32| {
            let index = u32::from(letter).checked_sub(first)? as usize;
            table.as_bytes().get(index).copied().filter(|&plain| plain != b'.').map(char::from)
        };
        match letter {
            ..='\u{7f}' => folded.push(letter.to_ascii_lowercase()),
            'ß' | 'ẞ' => folded += "ss",
            'æ' | 'Æ' => folded += "ae",
            'œ' | 'Œ' => folded += "oe",
            'þ' | 'Þ' => folded += "th",
            'ĳ' | 'Ĳ' => folded += "ij",
            '\u{2010}'..='\u{2015}' => folded.push('-'),
            _ => match from(LATIN, 0xC0).or_else(|| from(MORE_LATIN, 0x1E00)) {
                Some(plain) => folded.push(plain),
                None => folded.extend(letter.to_lowercase()),
            },
        }
    }
    folded
}

/// What was typed in a search. Its words may come in any order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Query {
    /// Each as it was typed, and with `oe` for `ø` and the like taken as one letter.
    words: Vec<[String; 2]>,
}

impl Query {
    /// With no words it fits everything.
    pub fn new(typed: &str) -> Self {
        let typed = folded(typed);
        let words = typed.split(|mark: char| mark.is_whitespace() || ",.-()".contains(mark));
        let forms = |word: &str| {
            [
                word.to_owned(),
                word.replace("ae", "a").replace("oe", "o").replace("ue", "u").replace("aa", "a"),
            ]
        };
        Self { words: words.filter(|word| !word.is_empty()).map(forms).collect() }
    }

    /// Nothing was typed.
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    /// Whether a text has every word.
    pub fn is_in(&self, text: &str) -> bool {
        if self.is_empty() {
            return true;
        }
        // `Joe` must not find every John, so the shorter form is only for a text with accents.
        let (has_accents, text) =
            (text.contains(|letter| ('À'..='ɏ').contains(&letter)), folded(text));
        let has = |[typed, short]: &[String; 2]| {
            text.contains(typed) || has_accents && text.contains(short)
        };
        self.words.iter().all(has)
    }
}

/// Somebody who may be asked for.
#[derive(Clone, Debug, Default)]
pub struct Findable<'a> {
    /// A book's key, or a starting number. Nobody else has it.
    pub key: Option<String>,
    /// Each of their ids.
    pub ids: Vec<&'a str>,
    /// Each way in which their name is written.
    pub names: Vec<&'a str>,
    /// The name as it is shown, with what tells them from a namesake.
    pub label: &'a str,
}

/// Why a text does not lead to one person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NotFound {
    /// It fits nobody. With it is the index of anybody whose name is near.
    Nobody(Option<usize>),
    /// It fits all these.
    Several(Vec<usize>),
}

/// The index of the one person with this key, id or name, or else with these words in their name.
///
/// # Errors
/// If it fits nobody, or several.
pub fn find(typed: &str, people: &[Findable]) -> Result<usize, NotFound> {
    let typed = typed.trim();
    let (wanted, query) = (Name::new(typed), Query::new(typed));
    let is_the_name = |name: &&str| Name::new(name).is(&wanted);
    let tests: [&dyn Fn(&Findable) -> bool; 7] = [
        &|person| person.key.as_deref() == Some(typed),
        &|person| person.ids.contains(&typed),
        &|person| person.ids.iter().any(|id| same_id(id, typed)),
        &|person| person.label == typed,
        &|person| person.names.contains(&typed),
        &|person| person.names.iter().any(is_the_name),
        &|person| {
            let mut names = person.names.iter().copied().chain([person.label]);
            !query.is_empty() && names.any(|name| query.is_in(name))
        },
    ];
    for test in tests {
        match Vec::from_iter((0..people.len()).filter(|&index| test(&people[index]))) {
            found if found.len() > 1 => return Err(NotFound::Several(found)),
            found if found.len() == 1 => return Ok(found[0]),
            _ => {}
        }
    }
    let nearness = |person: &Findable| {
        let names = person.names.iter().map(|name| Name::new(name));
        names.map(|name| strsim::jaro_winkler(&name.key, &wanted.key)).fold(0.0, f64::max)
    };
    let nearest = people.iter().map(nearness).enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
    Err(NotFound::Nobody(nearest.filter(|&(_, nearness)| nearness > 0.8).map(|(index, _)| index)))
}

impl NotFound {
    /// In a sentence or two. `key` is what a [`Findable::key`] is called here.
    pub fn in_words(&self, typed: &str, people: &[Findable], key: &str) -> String {
        let typed = typed.trim();
        match self {
            Self::Nobody(near) => {
                let guess = near.map(|near| format!(" Did you mean \"{}\"?", people[near].label));
                format!("Nobody is called \"{typed}\".{}", guess.unwrap_or_default())
            }
            Self::Several(found) => {
                let keyed = |&index: &usize| match &people[index] {
                    Findable { key: Some(key), label, .. } => format!("{label} [{key}]"),
                    Findable { label, .. } => (*label).to_owned(),
                };
                let names = Vec::from_iter(found.iter().map(keyed));
                let names = some_of(names.iter().map(String::as_str)).unwrap_or_default();
                let advice = match people[found[0]].key {
                    Some(_) => format!("Give the {key} in square brackets."),
                    None => "Give one of them in full.".to_owned(),
                };
                format!("\"{typed}\" matches more than one player: {names}. {advice}")
            }
        }
    }
}

/// The index of a player of an event, who is given by starting number, id or name.
///
/// # Errors
/// If it fits nobody, or several. The message says what to do.
pub fn find_player(event: &Event, typed: &str) -> Result<usize, String> {
    let people = Vec::from_iter(event.players().iter().map(|player| Findable {
        key: Some(player.no.to_string()),
        ids: player.id.iter().chain(player.ids.values()).map(String::as_str).collect(),
        names: vec![&player.name],
        label: event.label(player.no),
    }));
    find(typed, &people).map_err(|cause| match (typed.trim().parse().map(StartNo), &cause) {
        (Ok(no), NotFound::Nobody(_)) => format!("No player has the starting number {no}."),
        _ => cause.in_words(typed, &people, "starting number"),
    })
}

/// The index of a team, which is given by number or name.
///
/// # Errors
/// If it fits none, or several. The message says what to do.
pub fn find_team(play: &TeamPlay, typed: &str) -> Result<usize, String> {
    let teams = Vec::from_iter(play.teams.iter().map(|team| Findable {
        key: Some(team.no.to_string()),
        ids: team.short_name.as_deref().into_iter().collect(),
        names: vec![&team.name],
        label: &team.name,
    }));
    // A team's letter is no initial, so `Ashby A` must not go on to find Ashby B by its a.
    let wanted = folded(typed.trim());
    let tests: [fn(&str, &str) -> bool; 2] =
        [|name, it| name == it, |name, it| name.starts_with(it)];
    for test in tests.into_iter().filter(|_| wanted.parse::<u16>().is_err()) {
        let fits = |&index: &usize| test(&folded(teams[index].label), &wanted);
        if let [only] = Vec::from_iter((0..teams.len()).filter(fits))[..] {
            return Ok(only);
        }
    }
    find(typed, &teams).map_err(|cause| {
        let (asked, fitting) = match &cause {
            NotFound::Nobody(_) => ("No team is called", Vec::from_iter(0..teams.len())),
            NotFound::Several(found) => ("More than one team matches", found.clone()),
        };
        let names = some_of(fitting.iter().map(|&index| teams[index].label)).unwrap_or_default();
        format!("{asked} \"{}\". Choose from {names}.", typed.trim())
    })
}

#[test]
fn an_english_keyboard_finds_every_name_in_either_order() {
    for (name, typed) in [
        ("Søren Łuczak", ["soren luczak", "Luczak, Soeren", "ŁUCZAK"]),
        ("Weiß, Jörg", ["jorg weiss", "Weiss Joerg", "weiß"]),
        ("O’Neil, Seán", ["sean o'neil", "oneil", "O Neil"]),
        ("Nguyễn Đức-Þór", ["duc nguyen", "thor", "duc-thor"]),
        ("Иванов, Пётр", ["иванов", "ПЁТР Иванов", "ив"]),
    ] {
        assert!(typed.iter().all(|typed| Query::new(typed).is_in(name)), "{name}");
    }
    assert!(!Query::new("joe").is_in("John Smith") && !Query::new("ann lee").is_in("Ann Marlow"));
}

#[test]
fn the_short_tables_agree_with_the_full_one() {
    for (table, first) in [(LATIN, 'À'), (MORE_LATIN, 'Ḁ')] {
        for (letter, plain) in (first..).zip(table.chars()).filter(|&(_, plain)| plain != '.') {
            let full = deunicode::deunicode_char(letter).unwrap().to_lowercase();
            assert!(full.starts_with(plain) || "ŊŋƏ".contains(letter), "{letter} {plain} {full}");
        }
    }
}
