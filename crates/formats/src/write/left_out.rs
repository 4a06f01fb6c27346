//! Finds what a format had no place for, by reading the file back.

use wallchart_core::{
    event::{Bye, ByeKind, Event, Game, Player},
    sorting::CompactSort,
    standings::Standings,
    tiebreak::{Tiebreak, TiebreakOrder},
};

use super::teams_left_out;
use crate::{Options, countries, read};

pub(super) type Same = fn(&Event, &Event) -> bool;

const PARTS: [(&str, Same); 39] = [
    ("the event's name and section", |a, b| {
        (&a.details().name, &a.details().section) == (&b.details().name, &b.details().section)
    }),
    ("the venue", |a, b| a.details().venue == b.details().venue),
    ("the event's federation", |a, b| a.details().federation == b.details().federation),
    ("the first and last day", |a, b| {
        let kept = |day: Option<_>, again| day.is_none() || day == again;
        kept(a.details().first_day, b.details().first_day)
            && kept(a.details().last_day, b.details().last_day)
    }),
    ("the dates of the games", |a, b| {
        games_agree(a, b, |game, again| {
            a.day_of(game).is_none_or(|day| b.day_of(again) == Some(day))
        })
    }),
    ("the arbiter", |a, b| a.details().arbiter == b.details().arbiter),
    ("the deputy arbiters", |a, b| a.details().deputies == b.details().deputies),
    ("the time control", |a, b| {
        let (a, b) = (a.details(), b.details());
        a.time_control.is_none() || a.time_control == b.time_control
    }),
    ("the coded time control", |a, b| a.details().time_code == b.details().time_code),
    ("the extra lines that were imported from a TRF", |a, b| {
        a.details().kept_lines == b.details().kept_lines
    }),
    ("the points for each result", |a, b| a.rules().scoring == b.rules().scoring),
    ("the kind of event", |a, b| a.team_play().is_some() || a.kind() == b.kind()),
    ("the rules of club nights, and when members joined", |a, b| {
        a.rules().nights == b.rules().nights && players_agree(a, b, |a, b| a.joined == b.joined)
    }),
    ("the rating scale", |a, b| a.scale() == b.scale()),
    ("the planned number of rounds", |a, b| {
        a.rules().planned_rounds.is_none_or(|it| Some(it) == b.rules().planned_rounds)
    }),
    ("the rules for pairing", |a, b| {
        let (a, b) = (a.rules(), b.rules());
        (a.pairing_system.is_none() || a.pairing_system == b.pairing_system)
            && (a.initial_colour, &a.pairing_order, &a.acceleration, &a.forbidden)
                == (b.initial_colour, &b.pairing_order, &b.acceleration, &b.forbidden)
    }),
    ("the tie-breaks", |a, b| {
        let names = |event: &Event| {
            let list = event.rules().tiebreaks.as_deref()?.parse::<TiebreakOrder>().ok()?;
            Some(Vec::from_iter(list.0.iter().map(Tiebreak::name)))
        };
        a.rules().tiebreaks == b.rules().tiebreaks || names(a).is_some() && names(a) == names(b)
    }),
    ("the published places and rulings", |a, b| {
        let ranks = |event| {
            Vec::from_iter(Standings::of(event).places().iter().map(|it| (it.player, it.rank)))
        };
        let stands = a.published().is_some_and(|it| it.has_places() && !it.set_aside);
        a.rules().placings == b.rules().placings && (!stands || ranks(a) == ranks(b))
    }),
    ("the printed tie-break values", |a, b| {
        let columns = |event: &Event| event.published().map_or(0, |it| it.columns.len());
        columns(a) == columns(b)
    }),
    ("the edition of the tie-break rules", |a, b| a.rules().edition == b.rules().edition),
    ("the rating assumed for unrated players", |a, b| a.rules().unrated_as == b.rules().unrated_as),
    ("the rule for those who leave early", |a, b| {
        a.rules().drops_early_leavers == b.rules().drops_early_leavers
    }),
    ("penalties and bonuses", |a, b| a.adjustments() == b.adjustments()),
    ("some names in full", |a, b| players_agree(a, b, |a, b| (a.no, &a.name) == (b.no, &b.name))),
    ("some ratings and titles", |a, b| {
        players_agree(a, b, |a, b| (a.rating, a.title) == (b.rating, b.title))
    }),
    ("the marks for estimates and juniors", |a, b| {
        players_agree(a, b, |a, b| (a.estimated, a.junior) == (b.estimated, b.junior))
    }),
    ("sex", |a, b| players_agree(a, b, |a, b| a.sex == b.sex)),
    ("birth dates", |a, b| players_agree(a, b, |a, b| a.born == b.born)),
    ("players' IDs", |a, b| {
        players_agree(a, b, |a, b| {
            let is_kept = |id| b.id.iter().chain(b.ids.values()).any(|kept| kept == id);
            a.id.iter().chain(a.ids.values()).all(is_kept)
        })
    }),
    ("ratings on other lists", |a, b| {
        players_agree(a, b, |a, b| a.ratings.iter().all(|rating| b.ratings.contains(rating)))
    }),
    ("some players' federations", |a, b| {
        players_agree(a, b, |a, b| {
            let code = a.federation.as_deref().and_then(countries::fide_code);
            a.federation == b.federation || code.is_some() && code == b.federation.as_deref()
        })
    }),
    ("who may enter", |a, b| a.rules().limit == b.rules().limit),
    ("tags and fixed boards", |a, b| {
        players_agree(a, b, |a, b| (&a.tags, a.fixed_board) == (&b.tags, b.fixed_board))
    }),
    ("clubs", |a, b| players_agree(a, b, |a, b| a.club == b.club)),
    ("some results", |a, b| {
        games_agree(a, b, |a, b| {
            (a.first, a.second, a.result) == (b.first, b.second, b.result)
                && (a.round == b.round || a.in_match.is_some())
        })
    }),
    ("some colours and marks for unrated games", |a, b| {
        games_agree(a, b, |a, b| (a.colours_unknown, a.unrated) == (b.colours_unknown, b.unrated))
    }),
    ("board numbers", |a, b| games_agree(a, b, |a, b| a.board == b.board)),
    ("the marks on games in doubt", |a, b| games_agree(a, b, |a, b| a.doubt == b.doubt)),
    ("some byes", |a, b| byes(a).eq(byes(b))),
];

/// What the events have and the file that [`write`](super::write) made of them has not, such as
/// `clubs`. An absence may come back as a zero-point bye, which counts the same everywhere.
pub fn left_out(events: &[Event], written: &[u8]) -> Vec<&'static str> {
    match read("", written, &Options::default()) {
        Ok(again) if again.events.len() == events.len() => {
            let is_lost = |same: Same| events.iter().zip(&again.events).any(|(a, b)| !same(a, b));
            // Where the teams are gone, so is all that they had.
            let has_teams = !is_lost(|a, b| a.team_play().is_none() || b.team_play().is_some());
            let of_teams = if has_teams { &teams_left_out::PARTS[..] } else { &[] };
            let lost = PARTS.iter().chain(of_teams).filter(|(_, same)| is_lost(*same));
            let gone = (!has_teams).then_some("the teams and their matches");
            gone.into_iter().chain(lost.map(|&(part, _)| part)).collect()
        }
        _ => vec!["what tells the events or their players apart"],
    }
}

fn players_agree(a: &Event, b: &Event, same: fn(&Player, &Player) -> bool) -> bool {
    a.players().len() == b.players().len()
        && a.players().iter().zip(b.players()).all(|(a, b)| same(a, b))
}

fn games_agree<'e>(a: &'e Event, b: &'e Event, same: impl Fn(&Game, &Game) -> bool) -> bool {
    // The rounds of matches are compared with the matches, since a file may have to change them.
    let has_teams = a.team_play().is_some();
    let sorted = |event: &'e Event| {
        let mut games = Vec::from_iter(event.games());
        games.compact_sort_by_key(|game| {
            let of_match =
                has_teams.then(|| (game.result.to_string(), game.board, event.day_of(game)));
            (game.round.filter(|_| !has_teams), game.first, game.second, of_match)
        });
        games
    };
    a.games().len() == b.games().len() && sorted(a).iter().zip(sorted(b)).all(|(a, b)| same(a, b))
}

fn byes(event: &Event) -> impl Iterator<Item = Bye> {
    let is_absence =
        |bye: &Bye| bye.kind == ByeKind::Zero && bye.round.map(u8::from) <= event.rounds();
    let byes = event.byes().iter().filter(move |bye| !is_absence(bye));
    byes.map(|bye| Bye::new(bye.player, bye.round, bye.kind))
}
