//! What each column of an entry sheet holds. A form's headings are whole questions.

use wallchart_core::{
    event::{Issuer, Round},
    people::folded,
};

use super::byes;
use crate::headings::{self, ColumnRole};

/// What a column of an entry sheet can be said to hold: its name in
/// [`Options::columns`](crate::Options), and a label for people.
pub const ENTRY_ROLES: &[(&str, &str)] = &[
    ("name", "Whole name"),
    ("given_name", "First name"),
    ("surname", "Surname"),
    ("section", "Section"),
    ("byes", "Byes"),
    ("ecf_code", "ECF code"),
    ("fide_id", "FIDE ID"),
    ("id", "Membership number or other ID"),
    ("rating", "Rating"),
    ("club", "Club"),
    ("federation", "Federation"),
    ("born", "Date of birth"),
    ("sex", "Sex"),
    ("junior", "Junior (yes or no)"),
    ("title", "FIDE title"),
    ("tags", "Tags, such as a county"),
    ("board", "Fixed board"),
    ("ignore", "Not imported"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Holds {
    Name,
    GivenName,
    Surname,
    Section,
    Byes,
    /// A mark for a bye in this round. Without `true`, the heading does not speak of byes.
    ByeIn(Round, bool),
    Id(Option<Issuer>),
    /// The ECF's is not the code that it rates by, though some give that instead.
    MembershipNumber,
    Rating,
    Club,
    Federation,
    Born,
    Sex,
    Junior,
    Title,
    Tags,
    FixedBoard,
    /// Whether the entry has been cancelled.
    Status,
    /// How to reach somebody. It is never read, whatever the user says.
    Contact,
    /// The table has games in it.
    Results,
}

const ROLES: [Option<Holds>; ENTRY_ROLES.len()] = [
    Some(Holds::Name),
    Some(Holds::GivenName),
    Some(Holds::Surname),
    Some(Holds::Section),
    Some(Holds::Byes),
    Some(Holds::Id(Some(Issuer::Ecf))),
    Some(Holds::Id(Some(Issuer::Fide))),
    Some(Holds::Id(None)),
    Some(Holds::Rating),
    Some(Holds::Club),
    Some(Holds::Federation),
    Some(Holds::Born),
    Some(Holds::Sex),
    Some(Holds::Junior),
    Some(Holds::Title),
    Some(Holds::Tags),
    Some(Holds::FixedBoard),
    None,
];

const CONTACT: &str = "email mail emailaddress username phone telephone tel mobile cell whatsapp \
                       address postcode postal zip street town city telefon adresse";
/// A heading with one of these is about somebody else, or about money.
const OTHERS: &str = "parent parents guardian emergency buyer purchaser billing payer cardholder \
                      account booker coach teacher order payment transaction donation fee paid \
                      price amount agree consent terms permission timestamp";

impl Holds {
    pub(super) fn of_role(role: &str) -> Option<Self> {
        ROLES[ENTRY_ROLES.iter().position(|it| it.0 == role)?]
    }

    pub(super) fn role(self) -> Option<&'static str> {
        let plain = if let Self::ByeIn(..) = self {
            Self::Byes
        } else if let Self::Id(Some(Issuer::UsChess | Issuer::Dwz | Issuer::Local))
        | Self::MembershipNumber = self
        {
            Self::Id(None)
        } else {
            self
        };
        ROLES.iter().position(|it| *it == Some(plain)).map(|at| ENTRY_ROLES[at].0)
    }

    /// Several columns can hold it.
    pub(super) fn may_repeat(self) -> bool {
        use Holds::{ByeIn, Byes, Contact, Id, Status, Tags};
        matches!(self, Byes | ByeIn(..) | Tags | Contact | Status | Id(Some(_)))
    }

    /// With `true` if the heading is just that word, which settles a choice between columns.
    pub(super) fn of_heading(heading: &str) -> Option<(Self, bool)> {
        let plain = Self::of_word(heading).map(|holds| (holds, true));
        // A remark, as in `Name (as on the ECF list)`, counts only if the question says nothing.
        let question = heading.split(['(', '?', '.', ':']).next().unwrap_or(heading);
        let asked =
            || Self::of_question(question, heading).or_else(|| Self::of_question(heading, heading));
        plain.or_else(|| asked().map(|holds| (holds, false)))
    }

    #[expect(clippy::wildcard_enum_match_arm, reason = "an entry has no use for the other fields")]
    fn of_word(heading: &str) -> Option<Self> {
        const SURNAMES: &str = "surname last lastname familyname nachname apellidos cognome achternaam nazwisko prijmeni фамилия";
        let key = headings::key(heading.split('(').next().unwrap_or(heading));
        let is_side = headings::sided(heading)
            .is_some_and(|it| it.names_colour && it.field == ColumnRole::Name);
        match &*key {
            _ if is_side => return Some(Self::Results),
            _ if SURNAMES.split(' ').any(|word| word == key) => return Some(Self::Surname),
            "first" => return Some(Self::GivenName),
            "junior" => return Some(Self::Junior),
            "home" | "away" | "hometeam" | "awayteam" => return Some(Self::Results),
            _ => {}
        }
        Some(match headings::field(heading)? {
            ColumnRole::Name if key != "member" => Self::Name,
            ColumnRole::GivenName => Self::GivenName,
            ColumnRole::Section => Self::Section,
            ColumnRole::Rating => Self::Rating,
            ColumnRole::Id if key.starts_with("member") => Self::MembershipNumber,
            ColumnRole::Id => Self::Id(headings::issuer(heading)),
            ColumnRole::Club => Self::Club,
            ColumnRole::Federation => Self::Federation,
            ColumnRole::Born => Self::Born,
            ColumnRole::Sex => Self::Sex,
            ColumnRole::Title => Self::Title,
            ColumnRole::Result | ColumnRole::Opponent | ColumnRole::Winner => Self::Results,
            _ => return None,
        })
    }

    fn of_question(question: &str, heading: &str) -> Option<Self> {
        let question = folded(question);
        let words = Vec::from_iter(
            question.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty()),
        );
        let has = |any: &str| any.split_whitespace().any(|word| words.contains(&word));
        let issuers = Vec::from_iter(words.iter().filter_map(|word| headings::issuer(word)));
        let issuer = headings::issuer(&question).filter(|&one| issuers.iter().all(|&it| it == one));
        let is_of_a_list = has("ecf fide uscf dwz rating grading") || issuer.is_some();
        let is_a_number = has("code id number no num ref reference fin");
        Some(match () {
            () if has("bye byes spielfrei") => {
                byes::round_of_heading(heading).map_or(Self::Byes, |round| Self::ByeIn(round, true))
            }
            () if has(CONTACT) && words.first() != Some(&"club") => Self::Contact,
            () if has("contact") || question.contains("post code") => Self::Contact,
            () if has("status cancelled withdrawn") && words.len() < 3 => Self::Status,
            () if has(OTHERS) && !has("section") => return None,
            () if has("membership member") && !has("code rating grading club") => {
                is_a_number.then_some(Self::MembershipNumber)?
            }
            () if is_of_a_list && is_a_number => Self::Id(issuer),
            () if has("club school") => Self::Club,
            () if has("surname") && has("first forename") || has("full") && has("name") => {
                Self::Name
            }
            () if has("first") && has("last") && has("name names") => Self::Name,
            () if has("surname lastname") || has("last family") && has("name") => Self::Surname,
            () if has("forename forenames firstname") => Self::GivenName,
            () if has("first given christian") && has("name names") => Self::GivenName,
            () if has("section") => Self::Section,
            () if has("name") && !has("team event tournament ticket product item middle") => {
                Self::Name
            }
            () if has("birth dob born") => Self::Born,
            () if has("gender sex") => Self::Sex,
            () if has("federation") => Self::Federation,
            () if has("county tag tags") => Self::Tags,
            () if has("board table") && (has("fixed") || words.len() == 1) => Self::FixedBoard,
            () if has("title") && has("fide chess") => Self::Title,
            () if has("rating grade elo") => Self::Rating,
            () if has("tournament event ticket category competition entering")
                && !is_a_number
                && !has("date") =>
            {
                Self::Section
            }
            () if has("junior") && has("are is") => Self::Junior,
            () if words.len() == 1 && issuer.is_some() => Self::Id(issuer),
            () => Self::ByeIn(byes::round_of_heading(heading)?, false),
        })
    }
}

#[test]
fn a_question_is_known_by_its_words() {
    use Holds::*;
    for (heading, holds) in [
        ("Player's full name", Some(Name)),
        ("Name (as on the ECF list)", Some(Name)),
        ("Attendee last name", Some(Surname)),
        ("Name of parent or guardian", None),
        ("Name of your club", Some(Club)),
        ("Club or town", Some(Club)),
        ("Which section would you like to enter?", Some(Section)),
        ("Ticket type", Some(Section)),
        ("ECF rating code (e.g. 123456A)", Some(Id(Some(Issuer::Ecf)))),
        ("ECF code or FIDE ID", Some(Id(None))),
        ("ECF membership number", Some(MembershipNumber)),
        ("Are you an ECF member?", None),
        ("Current ECF rating, if known", Some(Rating)),
        ("Do you want a half-point bye? Not in the last round.", Some(Byes)),
        ("E-mail", Some(Contact)),
        ("Post code", Some(Contact)),
        ("Order ID", None),
    ] {
        assert_eq!(Holds::of_heading(heading).map(|it| it.0), holds, "{heading}");
    }
}
