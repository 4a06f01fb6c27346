//! Keeps FIDE's columns for FIDE's ratings and ids, and gives the others lines of their own.

use std::collections::BTreeMap;

use wallchart_core::event::{Event, Issuer, KeptLine, Player, Rating, StartNo};

use super::{
    line::TrfLine,
    national::{self, CODES, OTHER_ID},
    write::{fitting, identity, record},
};
use crate::{
    whose::{EventRatings, id_of, unclaimed_id},
    write::on_one_line,
};

/// The ratings of a file, each by the index of its player.
pub(super) struct NationalLines<'e> {
    event: &'e Event,
    pub fide: Vec<Option<Rating>>,
    /// The code of line 172, its word, and the ratings. `None` if the kept lines serve.
    own: Option<(String, &'static str, Vec<Option<Rating>>)>,
    /// The codes whose lines are kept from the file that was read.
    kept_codes: Vec<String>,
}

fn is_national(line: &KeptLine) -> bool {
    line.players.len() == 1 && line.text.starts_with(char::is_alphabetic)
}

impl<'e> NationalLines<'e> {
    /// It takes out of `kept` those lines that no longer give each player's rating.
    pub(super) fn new(event: &'e Event, kept: &mut Vec<&KeptLine>) -> Self {
        let (ratings, players) = (EventRatings::new(event, Issuer::Fide), event.players());
        let stated = event.details().kept_lines.iter().find(|line| line.code() == "172");
        let mut words = stated.into_iter().flat_map(|line| line.text.split_whitespace().skip(1));
        let (stated_code, method) = (words.next().map(str::to_uppercase), words.next());
        let of_stated =
            |line: &KeptLine| is_national(line) && Some(line.code()) == stated_code.as_deref();
        let on_line =
            |it: &KeptLine| it.players[0].zip(national::rating(&TrfLine::new(0, &it.text)));
        let records = event.details().kept_lines.iter().filter(|line| of_stated(line));
        let national: BTreeMap<StartNo, Rating> = records.filter_map(on_line).collect();
        let choice = method.and_then(national::choice).filter(|_| !national.is_empty());

        // An event that an earlier version stored says only on those lines whose its ratings are.
        let is_national_rating = |player: &Player| {
            choice.is_some_and(|(choose, _)| choose(None, player.rating).is_some())
                && player.ratings.is_empty()
                && national.get(&player.no) == player.rating.as_ref()
        };
        let of_fide =
            |it: &Player| ratings.on(it, Issuer::Fide).filter(|_| !is_national_rating(it));
        let fide = Vec::from_iter(players.iter().map(of_fide));
        let still_holds = kept.iter().any(|line| line.code() == "172")
            && players.iter().zip(&fide).all(|(player, &fide)| {
                let national = national.get(&player.no).copied();
                player.rating == choice.map_or(fide, |(choose, _)| choose(fide, national))
            });
        let own = (!still_holds).then(|| {
            let (list, method, figures) = seeding(event, &ratings, &fide);
            let code = CODES.iter().find(|it| it.0 == list).map_or("LOC", |it| it.1);
            let code = stated_code.clone().filter(|_| list == Issuer::Local).unwrap_or(code.into());
            let is_replaced = |line: &KeptLine| is_national(line) && line.code() == code;
            let has_lines = method != "FIDE" || figures.iter().any(Option::is_some);
            kept.retain(|line| line.code() != "172" && !(has_lines && is_replaced(line)));
            (code, method, figures)
        });
        let kept_codes = kept.iter().filter(|it| is_national(it)).map(|it| it.code().to_owned());
        Self { event, fide, own, kept_codes: kept_codes.collect() }
    }

    /// Line 172, if there is a national line for it to speak of.
    pub(super) fn heading(&self, out: &mut String) {
        if let Some((code, method, _)) = &self.own
            && self.records(code).next().is_some()
        {
            record(out, format_args!("172 {code} {method}"));
        }
    }

    pub(super) fn after_players(&self, out: &mut String) {
        let mut codes = Vec::from_iter(CODES.map(|(_, code)| code));
        codes.extend(self.own.as_ref().map(|it| &*it.0).filter(|code| !codes.contains(code)));
        codes.into_iter().flat_map(|code| self.records(code)).for_each(|line| record(out, line));
        for player in self.event.players() {
            if let Some(id) = unclaimed_id(player) {
                record(out, format_args!("{OTHER_ID}{} is {}", player.no, on_one_line(id)));
            }
        }
    }

    fn records(&self, code: &str) -> impl Iterator<Item = String> {
        let issuer = CODES.iter().find(|it| it.1 == code).map(|it| it.0);
        let own = self.own.as_ref().filter(|own| own.0 == code);
        let is_kept = self.kept_codes.iter().any(|kept| kept == code);
        let players = self.event.players().iter().enumerate().filter(move |_| !is_kept);
        players.filter_map(move |(at, player)| {
            let id = fitting(issuer.and_then(|issuer| id_of(player, issuer)), 11);
            let rating = own.and_then(|own| own.2[at]);
            // FIDE's checker leaves somebody with no line their FIDE rating, whatever line 172 says.
            let is_needed = own.is_some_and(|own| own.1 == "NRO") && self.fide[at].is_some();
            let line =
                format!("{code} {} {:>4} {:3} {id:>11}", identity(player), fitting(rating, 4), "");
            (rating.is_some() || !id.is_empty() || is_needed).then(|| line.trim_end().to_owned())
        })
    }
}

/// The national list, the word of line 172 and the national ratings that give each player's own.
fn seeding(
    event: &Event,
    ratings: &EventRatings,
    fide: &[Option<Rating>],
) -> (Issuer, &'static str, Vec<Option<Rating>>) {
    let players = || event.players().iter().zip(fide.iter().copied());
    if players().all(|(player, fide)| player.rating == fide) {
        let has_ids = |&list: &Issuer| event.players().iter().any(|it| id_of(it, list).is_some());
        let list = CODES.into_iter().map(|it| it.0).find(has_ids).unwrap_or(Issuer::Local);
        let listed = |it: &Player| ratings.on(it, list).filter(|_| id_of(it, list).is_some());
        return (list, "FIDE", event.players().iter().map(listed).collect());
    }
    let list = ratings.national_list();
    let falls_back = event.rules().seeded_by.iter().any(|kind| kind.list == Issuer::Fide);
    let method = if players().any(|(player, fide)| player.rating.is_none() && fide.is_some()) {
        "NRO"
    } else if ratings.main == Issuer::Fide
        && players().all(|(player, fide)| fide.is_none() || fide == player.rating)
    {
        "FIDON"
    } else if falls_back || ratings.main == Issuer::Fide {
        "NIDOF"
    } else {
        "NRO"
    };
    let national = |(player, fide): (&Player, Option<Rating>)| match method {
        "FIDON" if fide.is_some() => ratings.on(player, list),
        "NIDOF" if fide == player.rating => ratings.on(player, list).filter(|&it| Some(it) == fide),
        _ => player.rating,
    };
    (list, method, players().map(national).collect())
}
