//! What a file with teams may have had no place for. Its teams and matches may have other numbers.

use std::collections::BTreeMap;

use wallchart_core::{
    event::{
        Colour, Event, Match, MatchCard, MatchResult, MatchState, Side, Team, TeamNo, TeamPlay,
        TeamRules,
    },
    sorting::CompactSort,
};

use wallchart_core::teams::TeamTiebreakOrder;

use super::left_out::Same;

pub(super) const PARTS: [(&str, Same); 19] = [
    ("some teams, or their names in full", |a, b| {
        plays_agree(a, b, |a, b| a.teams.len() == b.teams.len())
            && teams_agree(a, b, |a, b| a.name == b.name)
    }),
    ("the teams' numbers", |a, b| teams_agree(a, b, |a, b| a.no == b.no)),
    ("the teams' short names, clubs and nights", |a, b| {
        teams_agree(a, b, |a, b| {
            (&a.short_name, &a.club, a.night) == (&b.short_name, &b.club, b.night)
        })
    }),
    ("which teams have withdrawn", |a, b| teams_agree(a, b, |a, b| a.withdrawn == b.withdrawn)),
    ("the squads as registered", |a, b| {
        teams_agree(a, b, |a, b| a.squad.is_empty() || a.squad == b.squad)
    }),
    ("matches that are still to be played", |a, b| {
        pairs(a, b).all(|(ours, again)| again.is_some() || !ours.is_to_come())
    }),
    ("matches that are known only by their score", |a, b| {
        pairs(a, b).all(|(ours, again)| again.is_some() || !ours.is_only_a_score())
    }),
    ("the results of some matches", |a, b| {
        pairs(a, b).all(|(ours, again)| match again {
            Some(again) => {
                ours.by_team(|card, side| {
                    (card.game_points[side], card.outcome.map(|it| it[side]), card.state)
                }) == again.by_team(|card, side| {
                    (card.game_points[side], card.outcome.map(|it| it[side]), card.state)
                })
            }
            None => ours.is_to_come() || ours.is_only_a_score(),
        })
    }),
    ("some defaults", |a, b| {
        let defaults = |it: &Fixture| {
            it.by_team(|card, side| {
                let lines = card.lines.iter().filter(|line| line.game.is_none());
                Vec::from_iter(lines.map(|it| (it.board, it.players[side], it.result_for(side))))
            })
        };
        matches_agree(a, b, |a, b| a.of.unpaired_boards.is_empty() || defaults(a) == defaults(b))
    }),
    ("a forfeited match without players, so the first of the squad are given its wins", |a, b| {
        let has_names =
            |it: &Fixture| it.card.lines.iter().any(|line| line.players != Default::default());
        matches_agree(a, b, |a, b| {
            a.card.state != MatchState::Forfeited || has_names(a) || !has_names(b)
        })
    }),
    ("the rounds of some matches", |a, b| {
        matches_agree(a, b, |a, b| a.of.round.is_none() || a.of.round == b.of.round)
    }),
    ("the dates of the matches", |a, b| {
        matches_agree(a, b, |a, b| a.of.date.is_none() || a.of.date == b.of.date)
    }),
    ("which team was at home", |a, b| matches_agree(a, b, |a, b| a.teams == b.teams)),
    ("who won a play-off", |a, b| {
        matches_agree(a, b, |a, b| a.of.play_off_winner.is_some() == b.of.play_off_winner.is_some())
    }),
    ("the teams' byes", |a, b| {
        let byes = |play: &TeamPlay| {
            Vec::from_iter(play.byes.iter().map(|it| (play.index_of(it.team), it.round, it.kind)))
        };
        plays_agree(a, b, |a, b| byes(a) == byes(b))
    }),
    ("the teams' penalties, or their reasons and matches", |a, b| {
        plays_agree(a, b, |a, b| {
            a.penalties.iter().all(|ours| {
                b.penalties.iter().any(|it| {
                    (
                        a.index_of(ours.team),
                        ours.match_points,
                        ours.game_points,
                        &ours.reason,
                        ours.in_match.is_some(),
                    ) == (
                        b.index_of(it.team),
                        it.match_points,
                        it.game_points,
                        &it.reason,
                        it.in_match.is_some(),
                    )
                })
            })
        })
    }),
    ("the kind of team event", |a, b| plays_agree(a, b, |a, b| a.kind() == b.kind())),
    ("the teams' scoring and tie-breaks", |a, b| {
        let codes =
            |rules: &TeamRules| rules.tiebreaks.as_deref()?.parse::<TeamTiebreakOrder>().ok();
        plays_agree(a, b, |TeamPlay { rules: a, .. }, TeamPlay { rules: b, .. }| {
            (a.scoring, a.primary) == (b.scoring, b.primary)
                && (a.tiebreaks.is_none()
                    || a.tiebreaks == b.tiebreaks
                    || codes(a).is_some() && codes(a) == codes(b))
        })
    }),
    ("the other rules for teams", |a, b| {
        let boards = a.boards_in_a_match();
        let colours = |rules: &TeamRules| {
            Vec::from_iter((1..=boards).map(|it| rules.colour_on(it, Colour::White)))
        };
        let rest = |rules: &TeamRules| {
            let TeamRules {
                kind, boards, colours, home_colour, scoring, primary, tiebreaks, ..
            } = TeamRules::default();
            TeamRules {
                kind,
                boards,
                colours,
                home_colour,
                scoring,
                primary,
                tiebreaks,
                ..rules.clone()
            }
        };
        boards == b.boards_in_a_match()
            && plays_agree(a, b, |a, b| {
                colours(&a.rules) == colours(&b.rules) && rest(&a.rules) == rest(&b.rules)
            })
    }),
];

fn plays_agree(a: &Event, b: &Event, same: impl Fn(&TeamPlay, &TeamPlay) -> bool) -> bool {
    a.team_play().zip(b.team_play()).is_none_or(|(a, b)| same(a, b))
}

/// The index among the file's teams of the one that has this number in the event.
fn counterpart(a: &TeamPlay, no: TeamNo, b: &TeamPlay) -> Option<usize> {
    let (at, name) = (a.index_of(no)?, a.name(no));
    let in_its_place = b.teams.get(at).filter(|team| name.starts_with(&team.name)).map(|_| at);
    in_its_place
        .filter(|&at| b.teams[at].name == name)
        .or_else(|| b.teams.iter().position(|it| it.name == name))
        .or(in_its_place)
}

fn teams_agree(a: &Event, b: &Event, same: fn(&Team, &Team) -> bool) -> bool {
    plays_agree(a, b, |a, b| {
        a.teams
            .iter()
            .all(|team| counterpart(a, team.no, b).is_none_or(|at| same(team, &b.teams[at])))
    })
}

#[derive(Clone, Copy)]
struct Fixture<'a> {
    of: &'a Match,
    card: &'a MatchCard,
    /// Home and away, as indexes among the file's teams.
    teams: [Option<usize>; 2],
}

impl Fixture<'_> {
    fn is_to_come(&self) -> bool {
        matches!(self.card.state, MatchState::ToPlay | MatchState::Postponed)
    }

    fn is_only_a_score(&self) -> bool {
        matches!(self.of.result, MatchResult::Score(_)) && self.card.lines.is_empty()
    }

    /// The lower team's first.
    fn by_team<T>(&self, value: impl Fn(&MatchCard, Side) -> T) -> [T; 2] {
        let first = if self.teams[0] < self.teams[1] { Side::Home } else { Side::Away };
        [first, !first].map(|side| value(self.card, side))
    }

    /// How unlike it is to another match of the same teams. One with other players is not it.
    fn distance(&self, other: &Self) -> Option<impl Ord + use<>> {
        let games = |it: &Self| {
            it.by_team(|card, side| {
                let games = card.lines.iter().filter(|line| line.game.is_some());
                Vec::from_iter(
                    games.map(|it| (it.players[side], it.colour_of(side), it.result_for(side))),
                )
            })
        };
        let (ours, theirs) = (games(self), games(other));
        (ours[0].is_empty() == theirs[0].is_empty()).then(|| {
            let (a, b) = (self.of, other.of);
            (
                ours != theirs,
                self.card.state != other.card.state,
                a.date != b.date,
                a.round != b.round,
                self.teams != other.teams,
            )
        })
    }
}

fn fixtures<'a>(event: &'a Event, written: &'a Event) -> Vec<Fixture<'a>> {
    let Some((play, file)) = event.team_play().zip(written.team_play()) else { return Vec::new() };
    let fixture = |(of, card): (&'a Match, _)| Fixture {
        of,
        card,
        teams: Side::BOTH.map(|side| counterpart(play, of.teams[side], file)),
    };
    play.matches.iter().zip(event.match_cards()).map(fixture).collect()
}

/// Each match, with what the file made of it.
fn pairs<'a>(
    a: &'a Event,
    b: &'a Event,
) -> impl Iterator<Item = (Fixture<'a>, Option<Fixture<'a>>)> {
    let key = |it: &Fixture| [it.teams[0].min(it.teams[1]), it.teams[0].max(it.teams[1])];
    let mut left: BTreeMap<_, Vec<Fixture>> = BTreeMap::new();
    fixtures(b, b).into_iter().for_each(|it| left.entry(key(&it)).or_default().push(it));
    let mut all = fixtures(a, b);
    // Those that a file is likeliest to lack choose last.
    all.compact_sort_by_key(|it| (it.is_to_come(), it.is_only_a_score()));
    all.into_iter().map(move |ours| {
        let alike = left.entry(key(&ours)).or_default();
        let nearest =
            (0..alike.len()).filter_map(|at| Some((ours.distance(&alike[at])?, at))).min();
        (ours, nearest.map(|(_, at)| alike.remove(at)))
    })
}

fn matches_agree(a: &Event, b: &Event, same: impl Fn(&Fixture, &Fixture) -> bool) -> bool {
    pairs(a, b).all(|(ours, again)| again.is_none_or(|again| same(&ours, &again)))
}
