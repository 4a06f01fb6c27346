//! Who is who. The readers, `rate`, a book, a site and every search go by these rules alone.
//!
//! 1. A grading officer's decisions come first.
//! 2. One id is one person, if the names are related.
//! 3. One name is one person, unless ids, birth years or sexes differ, or one event has it with two
//!    clubs. Where it could mean several people, a club or a birth year must agree.
//!
//! Anything less is only offered as a possible duplicate.

mod by_id;
mod by_name;
mod club;
mod duplicates;
mod entrants;
mod entries;
mod extract;
mod federation_list;
mod find;
mod id;
mod likeness;
mod listed;
mod lookup;
mod meetings;
mod name;
mod namesakes;
mod resolve;
mod rows;
mod sets;
mod surname;
mod typed;

pub use entrants::Entrants;
pub use extract::{ListExtract, Wanted};
pub use federation_list::{
    FederationLine, FederationList, FederationLists, LineRating, ListMatches, ListSummary,
};
pub use find::{Findable, NotFound, Query, find, find_player, find_team, folded};
pub use id::{is_id, is_id_on_list, same_id};
pub use likeness::is_misspelt;
pub use listed::ListedPlayer;
pub use lookup::{Listed, Lookup, look_up};
pub use resolve::DecisionStatus;
pub use rows::{RowFinding, join_rows};
pub use surname::{
    forename_first, some_people, surname_first, with_surname_first, without_honorific,
};

pub(crate) use {
    entrants::filled_in,
    entries::{Entries, EntrySource, Facts},
    federation_list::MatchedLine,
    id::comparable,
    likeness::{FORMS, likeness},
    lookup::ComparedEntry,
    meetings::{JoinObstacle, Sources},
    name::{Name, SurnameChoice, is_particle, is_silent, plain},
    namesakes::labels,
    resolve::{Identities, IdentityRules, OfficerDecision},
    typed::{Fit, TypedName, is_one_player, is_same_club, is_same_name},
};
