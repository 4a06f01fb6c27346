//! Keizer, and a ladder's night. Each pairs down its own list, which `history.rs` gives the field.

use crate::{
    event::{Kind, RepeatRule},
    pairing::{
        Deadlock, FieldState, PairingSheet, Preference, System, SystemListing, SystemSetting,
        down_the_list::DownTheList, sheet::Engine, system::Authority,
    },
    standings::{KeizerRules, Share},
};

const fn number(
    key: &'static str,
    meaning: &'static str,
    default: &'static str,
    range: (u64, u64),
) -> SystemSetting {
    SystemSetting { key, meaning, choices: &[], default, range }
}

const fn choice(
    key: &'static str,
    meaning: &'static str,
    default: &'static str,
    choices: &'static [&'static str],
) -> SystemSetting {
    SystemSetting { key, meaning, choices, default, range: (0, 0) }
}

const SHARES: &[&str] = &Share::WORDS;

pub(super) const KEIZER: SystemListing = SystemListing {
    name: "keizer",
    title: "Keizer",
    summary: "For club nights. Each place in the list has a value, a win earns the opponent's value, \
         and players next to each other in the list meet.",
    settings: &[
        number(
            "top",
            "The value of first place. Unless set, it is 1½ times the number of players.",
            "",
            (1, 10_000),
        ),
        choice("own", "Whether a player's total includes their own value.", "yes", &["yes", "no"]),
        choice(
            "notice",
            "The share of their own value that a player earns when away with notice.",
            "1/3",
            SHARES,
        ),
        choice("absent", "The share that a player earns when away without notice.", "0", SHARES),
        choice("odd", "The share that the odd player out earns.", "2/3", SHARES),
        choice("club", "The share that a player earns when playing for the club.", "2/3", SHARES),
        number(
            "absences",
            "How many absences can earn points. Unless set, all of them do.",
            "",
            (0, 99),
        ),
        choice(
            "rescore",
            "Whether earlier rounds are scored again once, or until the order stops changing.",
            "once",
            &["once", "stable"],
        ),
        number(
            "passes",
            "When scoring until the order stops changing, the most times to try.",
            "20",
            (2, 100),
        ),
        choice("start", "How the first list is ordered.", "", &["rating", "numbers"]),
        number(
            "gap",
            "How many rounds must pass before the same two players meet again.",
            "3",
            (0, 99),
        ),
        number(
            "meetings",
            "How many times the same two players may meet. Unless set, there is no limit.",
            "",
            (1, 99),
        ),
    ],
    authority: Authority::Reconstruction,
    build: |_| Box::new(ByList(Kind::Swiss, DownTheList::default())),
};

pub(super) const LADDER: SystemListing = SystemListing {
    name: "ladder",
    title: "Ladder night",
    summary: "For club nights: players who are nearest each other on the ladder meet.",
    settings: &[],
    authority: Authority::Reconstruction,
    build: |_| Box::new(ByList(Kind::Ladder, DownTheList::default())),
};

impl System {
    /// Its settings, if it is Keizer.
    pub fn keizer(&self) -> Option<KeizerRules> {
        let share = |key| Share::named(self.word(key));
        (self.name() == KEIZER.name).then_some(())?;
        Some(KeizerRules {
            top: self.number("top"),
            counts_own_value: self.word("own") == "yes",
            excused: share("notice")?,
            absent: share("absent")?,
            odd_player: share("odd")?,
            for_the_club: share("club")?,
            absences: self.number("absences"),
            passes: if self.word("rescore") == "stable" { self.number("passes")? } else { 1 },
            starts_by_rating: Some(self.word("start"))
                .filter(|word| !word.is_empty())
                .map(|word| word == "rating"),
            repeats: RepeatRule { gap: self.number("gap")?, meetings: self.number("meetings") },
        })
    }
}

impl SystemListing {
    /// Whether it pairs by a list of its own and not by points, as Keizer and a ladder do.
    pub fn has_own_list(&self) -> bool {
        [KEIZER.name, LADDER.name].contains(&self.name)
    }
}

struct ByList(Kind, DownTheList);

impl Engine for ByList {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        self.1.pair(field, sheet)
    }

    fn kind(&self) -> Kind {
        self.0
    }

    fn goes_by_score(&self) -> bool {
        false
    }

    fn due(&self, _: &FieldState, _: usize) -> Option<Preference> {
        None
    }

    fn may_have_bye(&self, _: &FieldState, _: usize) -> bool {
        true
    }
}
