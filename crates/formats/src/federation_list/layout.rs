//! Whose list some headings are from, and which column holds what.

use wallchart_core::event::{Date, Issuer, RatingKind, Speed};

use crate::headings;

const SPEEDS: [Speed; 3] = [Speed::Standard, Speed::Rapid, Speed::Blitz];

#[derive(Clone, Copy)]
pub(super) struct RatingColumn {
    pub kind: RatingKind,
    pub rating: usize,
    pub k: Option<usize>,
    /// The ECF's letter, which says whether the rating is a full one.
    pub category: Option<usize>,
}

#[derive(Clone, Default)]
pub(super) struct PersonColumns {
    pub name: usize,
    pub id: Option<usize>,
    pub fide_id: Option<usize>,
    pub federation: Option<usize>,
    pub sex: Option<usize>,
    /// The open title, and then the women's.
    pub titles: [Option<usize>; 2],
    pub born: Option<usize>,
    pub club: Option<usize>,
    pub club_code: Option<usize>,
    /// The number within the club.
    pub member: Option<usize>,
    /// Whether the member is an active one.
    pub status: Option<usize>,
    pub index: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Layout {
    pub issuer: Issuer,
    pub person: PersonColumns,
    pub ratings: Vec<RatingColumn>,
    pub month: Option<Date>,
    /// FIDE's lists of one speed do not say which.
    pub lacks_speed: bool,
    /// It has only those whose ratings changed in one month.
    pub is_supplement: bool,
    /// How many columns there are.
    pub width: usize,
}

struct Headings(Vec<String>);

impl Headings {
    /// The column under any of these keys.
    fn find(&self, keys: &str) -> Option<usize> {
        keys.split(' ').find_map(|key| self.0.iter().position(|heading| heading == key))
    }

    fn rating(&self, list: Issuer, speed: Speed, keys: &str) -> Option<RatingColumn> {
        Some(RatingColumn::new(list, speed, self.find(keys)?))
    }
}

impl RatingColumn {
    fn new(list: Issuer, speed: Speed, rating: usize) -> Self {
        Self { kind: RatingKind { list, speed, revised: false }, rating, k: None, category: None }
    }
}

impl Layout {
    pub fn of(names: &[impl AsRef<str>]) -> Option<Self> {
        let headings = Headings(names.iter().map(|name| headings::key(name.as_ref())).collect());
        // A sheet of results or entries may have been made from a list's columns.
        let is_a_round = |name: &String| {
            headings::numbered(name).is_some_and(|(stem, _)| headings::is_round_word(&stem))
        };
        if headings.0.iter().any(is_a_round) || headings.find("result points pts section").is_some()
        {
            return None;
        }
        let layout = fide(&headings)
            .or_else(|| ecf(&headings))
            .or_else(|| german(&headings))
            .or_else(|| american(&headings))?;
        Some(Self { width: names.len(), ..layout })
    }

    fn new(issuer: Issuer, person: PersonColumns, ratings: Vec<RatingColumn>) -> Self {
        Self {
            issuer,
            person,
            ratings,
            month: None,
            lacks_speed: false,
            is_supplement: false,
            width: 0,
        }
    }
}

/// The headings of the text, or the elements of the XML.
fn fide(headings: &Headings) -> Option<Layout> {
    let person = PersonColumns {
        name: headings.find("name")?,
        id: Some(headings.find("idnumber fideid")?),
        federation: headings.find("fed country"),
        sex: headings.find("sex"),
        titles: [headings.find("tit title"), Some(headings.find("wtit wtitle")?)],
        born: headings.find("bday birthday"),
        ..PersonColumns::default()
    };
    let keys = [
        ("srtng rating", "sk k"),
        ("rrtng rapidrating", "rk rapidk"),
        ("brtng blitzrating", "bk blitzk"),
    ];
    let column = |(speed, (rating, k))| {
        Some(RatingColumn { k: headings.find(k), ..headings.rating(Issuer::Fide, speed, rating)? })
    };
    let ratings = Vec::from_iter(SPEEDS.into_iter().zip(keys).filter_map(column));
    if !ratings.is_empty() {
        let lacks_speed = ratings.len() == 1 && headings.find("rating").is_some();
        return Some(Layout { lacks_speed, ..Layout::new(Issuer::Fide, person, ratings) });
    }
    // A spreadsheet makes any sort of date of `OCT26`.
    let months = headings.0.iter().zip(0..).find_map(|(key, at)| Some((at, Some(month(key)?))));
    let (at, month) = months.or_else(|| Some((headings.find("gms")?.checked_sub(1)?, None)))?;
    let rating = RatingColumn::new(Issuer::Fide, Speed::Standard, at);
    let ratings = vec![RatingColumn { k: headings.find("k"), ..rating }];
    Some(Layout { month, lacks_speed: true, ..Layout::new(Issuer::Fide, person, ratings) })
}

/// From `oct26`.
fn month(key: &str) -> Option<Date> {
    let (name, year) = key.split_at_checked(3).filter(|_| key.len() == 5)?;
    let month = Date::MONTHS.iter().position(|it| it[..3].eq_ignore_ascii_case(name))?;
    Date::new(2000 + year.parse::<i16>().ok()?, month as i8 + 1, 1)
}

/// Its online ratings are left out.
fn ecf(headings: &Headings) -> Option<Layout> {
    headings.find("originalstandard")?;
    let person = PersonColumns {
        name: headings.find("fullname")?,
        id: Some(headings.find("ecfcode")?),
        fide_id: headings.find("fideno"),
        federation: headings.find("nation"),
        sex: headings.find("gender"),
        titles: [headings.find("title"), None],
        club: headings.find("clubname"),
        ..PersonColumns::default()
    };
    let column = |(speed, revised): (Speed, bool)| {
        let when = if revised { "revised" } else { "original" };
        Some(RatingColumn {
            kind: RatingKind { list: Issuer::Ecf, speed, revised },
            rating: headings.find(&format!("{when}{speed}"))?,
            k: None,
            category: headings.find(&format!("{speed}{when}category")),
        })
    };
    let kinds = [false, true].into_iter().flat_map(|revised| SPEEDS.map(|speed| (speed, revised)));
    Some(Layout::new(Issuer::Ecf, person, kinds.filter_map(column).collect()))
}

/// The present headings, and the two sets before them.
fn german(headings: &Headings) -> Option<Layout> {
    headings.find("spielberechtigung")?;
    let person = PersonColumns {
        name: headings.find("namevorname spielername")?,
        id: headings.find("id"),
        fide_id: headings.find("fideid"),
        federation: headings.find("fideland"),
        sex: headings.find("geschlecht"),
        titles: [headings.find("fidetitel"), headings.find("fidefrauentitel")],
        born: headings.find("geburtsjahr"),
        club: None,
        club_code: headings.find("zps vkz"),
        member: headings.find("mitgliedsnummer mglnr"),
        status: headings.find("status"),
        index: headings.find("index"),
    };
    let keys = ["fideelozahl fideelo", "fideelozahlschnellschach", "fideelozahlblitz"];
    let of_fide = SPEEDS.into_iter().zip(keys);
    let of_fide = of_fide.filter_map(|(speed, keys)| headings.rating(Issuer::Fide, speed, keys));
    let ratings =
        [headings.rating(Issuer::Dwz, Speed::Standard, "dwz")?].into_iter().chain(of_fide);
    Some(Layout::new(Issuer::Dwz, person, ratings.collect()))
}

/// The "golden" database, or a month's supplement.
fn american(headings: &Headings) -> Option<Layout> {
    let person = PersonColumns {
        name: headings.find("memname rmemname")?,
        id: Some(headings.find("memid rmemid")?),
        federation: headings.find("state rstate"),
        ..PersonColumns::default()
    };
    let regular = headings.rating(Issuer::UsChess, Speed::Standard, "rlpbrat rrating1")?;
    let quick = headings.rating(Issuer::UsChess, Speed::Rapid, "qlpbrat rrating2");
    let layout = Layout::new(Issuer::UsChess, person, [regular].into_iter().chain(quick).collect());
    Some(Layout { is_supplement: headings.find("rrating1").is_some(), ..layout })
}
