//! C.04.6, article by article. The state is kept here while the event is played, so nothing is read
//! back from the event.

use std::cmp::Reverse;

use wallchart_core::{
    event::*,
    pairing::{PairingError, TeamStep, UpfloaterObstacle, explain_team, pair_teams},
};

use super::{sets, without};
use crate::teams::{add_bye, add_match, entered};

#[derive(Clone, Default)]
struct Side {
    /// Match points, and game points in halves.
    points: [i32; 2],
    /// 1 for White and -1 for Black.
    colours: Vec<i32>,
    met: Vec<usize>,
    floater: bool,
    barred: bool,
}

struct State {
    teams: Vec<Side>,
    rules: TeamRules,
    /// This round included.
    rounds_left: u8,
}

type Pairs = Vec<[usize; 2]>;

impl State {
    fn score(&self, team: usize) -> i32 {
        self.teams[team].points[self.rules.primary as usize]
    }

    fn floater(&self, team: usize) -> bool {
        self.rounds_left > 2 && self.teams[team].floater
    }

    /// 1.7: the colour, and whether it is strong.
    fn preference(&self, team: usize) -> Option<(i32, bool)> {
        let colours = &self.teams[team].colours;
        let wanting = |strong: bool| {
            [1, -1].into_iter().map(move |colour| (colour, strong)).find(|&(colour, _)| {
                let cd = colours.iter().sum::<i32>() * colour;
                match strong {
                    true => cd < -1 || [0, -1].contains(&cd) && colours.ends_with(&[-colour; 2]),
                    false => {
                        cd == -1 || cd == 0 && self.rounds_left > 1 && colours.ends_with(&[-colour])
                    }
                }
            })
        };
        match self.rules.swiss.preferences {
            ColourPreferences::TypeA => wanting(true),
            ColourPreferences::TypeB => wanting(true).or(wanting(false)),
            ColourPreferences::None => None,
        }
    }

    fn opponents(&self, teams: &[usize]) -> Vec<usize> {
        without(&teams[1..], &self.teams[teams[0]].met)
    }

    /// Every pairing that obeys C1, with the top members rising.
    fn pairings(&self, teams: &[usize]) -> Vec<Pairs> {
        let Some(&top) = teams.first() else { return vec![vec![]] };
        let with = |bottom: usize| {
            let rest = self.pairings(&without(teams, &[top, bottom]));
            rest.into_iter().map(move |rest| [vec![[top, bottom]], rest].concat())
        };
        self.opponents(teams).into_iter().flat_map(with).collect()
    }

    fn pairable(&self, teams: &[usize]) -> bool {
        let rest = |other: &usize| self.pairable(&without(teams, &[teams[0], *other]));
        teams.is_empty() || teams.len().is_multiple_of(2) && self.opponents(teams).iter().any(rest)
    }

    /// The sets of one size that obey C1 and C3, in the order of 3.5.4 among those of equal scores.
    fn legal_sets(&self, residents: &[usize], lower: &[usize], size: usize) -> Vec<Vec<usize>> {
        let mut sets = sets(lower, size);
        sets.retain(|set| {
            self.pairable(&[residents, set].concat()) && self.pairable(&without(lower, set))
        });
        sets
    }

    /// 3.5. `following` is the score of the next group.
    fn upfloaters(
        &self,
        residents: &[usize],
        lower: &[usize],
        following: Option<i32>,
    ) -> Vec<usize> {
        let sizes = (residents.len() % 2..=lower.len()).step_by(2);
        let fewest =
            sizes.map(|size| self.legal_sets(residents, lower, size)).find(|it| !it.is_empty());
        let quality = |set: &Vec<usize>| {
            let (next, below): (Vec<usize>, Vec<usize>) =
                without(lower, set).iter().partition(|&&team| Some(self.score(team)) == following);
            (
                Reverse(Vec::from_iter(set.iter().rev().map(|&team| self.score(team)))),
                self.legal_sets(&next, &below, next.len() % 2).is_empty(),
                set.iter().filter(|&&team| self.floater(team)).count(),
                set.clone(),
            )
        };
        fewest.unwrap().into_iter().min_by_key(quality).unwrap()
    }

    /// 3.6.
    fn bracket(&self, residents: &[usize], upfloaters: &[usize]) -> Pairs {
        let mut teams = [residents, upfloaters].concat();
        teams.sort();
        let quality = |pairs: &Pairs| {
            let coloured = pairs.iter().map(|&pair| self.colours(pair));
            let given = coloured.flat_map(|[white, black]| [(white, 1), (black, -1)]);
            let refused =
                given.filter_map(|(team, had)| self.preference(team).filter(|it| it.0 != had));
            let refused = Vec::from_iter(refused);
            let sides = pairs.iter().flat_map(|&[a, b]| [(a, b), (b, a)]);
            (
                refused.len(),
                refused.iter().filter(|it| it.1).count(),
                sides.filter(|(up, other)| upfloaters.contains(up) && self.floater(*other)).count(),
                Vec::from_iter(
                    [0, 1].iter().flat_map(|&end| pairs.iter().map(move |pair| pair[end])),
                ),
            )
        };
        self.pairings(&teams).into_iter().min_by_key(quality).unwrap()
    }

    /// Article 4, with White as the initial colour.
    fn colours(&self, mut pair: [usize; 2]) -> [usize; 2] {
        let secondary = |team: usize| {
            self.teams[team].points[!self.rules.primary as usize]
                * i32::from(!self.rules.swiss.primary_only)
        };
        pair.sort_by_key(|&team| (-self.score(team), -secondary(team), team));
        let [(own, wish), (other, rival)] =
            pair.map(|team| (&self.teams[team].colours, self.preference(team)));
        let strong = |wish: Option<(i32, bool)>| wish.filter(|it| it.1);
        let only = |a: Option<(i32, bool)>, b: Option<(i32, bool)>| {
            a.xor(b.map(|it| (-it.0, it.1))).map(|it| it.0)
        };
        let rules = [
            (own.is_empty() && other.is_empty()).then_some(if pair[0].is_multiple_of(2) {
                1
            } else {
                -1
            }),
            only(wish, rival),
            wish.zip(rival).filter(|(a, b)| a.0 != b.0).map(|(a, _)| a.0),
            only(strong(wish), strong(rival)),
            Some((other.iter().sum::<i32>() - own.iter().sum::<i32>()).signum())
                .filter(|&it| it != 0),
            own.iter().rev().zip(other.iter().rev()).find(|(a, b)| a != b).map(|(a, _)| -a),
            wish.map(|it| it.0),
            own.last().map(|colour| -colour),
            other.last().copied(),
        ];
        if rules.into_iter().flatten().next() == Some(1) { pair } else { [pair[1], pair[0]] }
    }

    /// 3.3.2 and 3.4.
    fn pair(&self, present: &[usize]) -> Option<(Pairs, Option<usize>)> {
        let may_rest =
            |&team: &usize| !self.teams[team].barred && self.pairable(&without(present, &[team]));
        let order = |&team: &usize| (self.score(team), Reverse((self.teams[team].met.len(), team)));
        let bye = present.iter().copied().filter(may_rest).min_by_key(order);
        let mut left = without(present, bye.as_slice());
        self.pairable(&left).then_some(())?;
        left.sort_by_key(|&team| -self.score(team));
        let (scores, mut pairs) =
            (Vec::from_iter(left.iter().map(|&team| self.score(team))), vec![]);
        while let Some(top) = left.first().map(|&team| self.score(team)) {
            let (residents, lower): (Vec<usize>, Vec<usize>) =
                left.iter().partition(|&&team| self.score(team) == top);
            let upfloaters =
                self.upfloaters(&residents, &lower, scores.iter().copied().find(|&it| it < top));
            pairs.extend(
                self.bracket(&residents, &upfloaters).into_iter().map(|it| self.colours(it)),
            );
            left = without(&lower, &upfloaters);
        }
        pairs.sort();
        Some((pairs, bye))
    }

    /// Two boards. One match in twelve is forfeited.
    fn play(&mut self, draft: &mut Draft, round: u8, pair: [usize; 2], lot: u64) {
        let (is_forfeit, white) = (lot.is_multiple_of(12), (lot / 12 % 5) as i32);
        let halves = if is_forfeit {
            [[4, 0], [0, 4], [0, 0]][white as usize % 3]
        } else {
            [white, 4 - white]
        };
        let floats = !is_forfeit && self.score(pair[0]) != self.score(pair[1]);
        for end in 0..2 {
            let team = &mut self.teams[pair[end]];
            team.points = [
                team.points[0] + [0, 0, 1, 2, 2][halves[end] as usize],
                team.points[1] + halves[end],
            ];
            (team.floater, team.barred) = (floats, team.barred || is_forfeit && halves[end] > 0);
            team.met.extend((!is_forfeit).then_some(pair[1 - end]));
            team.colours.extend((!is_forfeit).then_some([1, -1][end]));
        }
        let halves = BySide::new(halves[0], halves[1]);
        let result = match is_forfeit {
            true => MatchResult::Forfeit(halves.map(|it| it > 0)),
            false => MatchResult::Score(halves.map(|it| Points::HALF * it)),
        };
        add_match(draft, round, pair.map(no), result);
    }

    fn rest(&mut self, draft: &mut Draft, round: u8, team: usize, kind: ByeKind) {
        let draws = [1, 2, 1, 0][kind as usize];
        let side = &mut self.teams[team];
        side.points = [side.points[0] + draws, side.points[1] + 2 * draws];
        side.barred |= [ByeKind::Pairing, ByeKind::Full].contains(&kind);
        side.floater = false;
        add_bye(draft, round, no(team), kind);
    }
}

fn no(team: usize) -> TeamNo {
    TeamNo(team as u16 + 1)
}

/// Whoever is said to have been spared did float, where the upfloater did not.
fn reasons_hold(event: &Event, state: &State, [white, black]: [usize; 2]) {
    let explanation = explain_team(event, None, no(white)).unwrap();
    assert_eq!(Vec::from_iter(explanation.seats.iter().map(|it| it.no)), [no(white), no(black)]);
    let floater = |team: &TeamNo| state.floater(usize::from(team.0) - 1);
    for step in &explanation.steps {
        if let TeamStep::Upfloater { team, passed_over } = step {
            let mut spared =
                passed_over.iter().filter(|it| it.1 == UpfloaterObstacle::FloatedLastRound);
            assert!(spared.all(|it| floater(&it.0) && !floater(team)));
        } else if let TeamStep::Obvious { opponent, obstacle, .. } = step {
            assert_eq!(obstacle.is_none(), *opponent == no(black));
        }
    }
}

#[test]
fn the_team_swiss_takes_the_first_best_upfloaters_and_pairing() {
    let cases: u64 = std::env::var("WALLCHART_CASES").map_or(300, |cases| cases.parse().unwrap());
    let (mut compared, mut impossible) = (0, 0);
    for seed in 0..cases {
        let mut bits = seed;
        let mut lot = |below: usize| {
            bits = bits
                .wrapping_mul(6_364_136_223_846_793_005)
                .wrapping_add(1_442_695_040_888_963_407);
            (bits >> 33) as usize % below
        };
        let teams = 4 + seed as usize % 13;
        let (mut draft, rounds) = (entered(teams as u16, 2), teams.min(12) as u8);
        let rules = &mut draft.team_play.as_mut().unwrap().rules;
        rules.primary = [TeamScore::MatchPoints, TeamScore::GamePoints][lot(3) / 2];
        rules.swiss.primary_only = lot(3) == 0;
        rules.swiss.preferences =
            [ColourPreferences::TypeA, ColourPreferences::TypeB, ColourPreferences::None]
                [lot(5) % 3];
        let mut state =
            State { teams: vec![Side::default(); teams], rules: rules.clone(), rounds_left: 0 };
        draft.rules.planned_rounds = Round::new(rounds);
        for round in 1..=rounds {
            state.rounds_left = rounds - round + 1;
            let (mut present, away): (Vec<usize>, Vec<usize>) =
                (0..teams).partition(|&it| it < 2 || lot(25) > 0);
            for team in away {
                state.rest(
                    &mut draft,
                    round,
                    team,
                    [ByeKind::Zero, ByeKind::Half, ByeKind::Full][lot(3)],
                );
            }
            let event = draft.clone().validate().unwrap();
            let index = |no: TeamNo| usize::from(no.0) - 1;
            let found = match pair_teams(&event, None) {
                Ok(pairing) => {
                    let mut pairs = Vec::from_iter(pairing.matches.iter().map(|it| it.map(index)));
                    pairs.sort();
                    Some((pairs, pairing.bye.map(index)))
                }
                Err(PairingError::NoPairing(..)) => None,
                Err(other) => panic!("{other}"),
            };
            // The early brackets of a larger field have too many pairings to list quickly.
            if teams < 10 || usize::from(round) > 1 + teams / 12 {
                assert_eq!(found, state.pair(&present), "seed {seed}, round {round}");
                compared += 1;
            }
            let Some((mut pairs, mut bye)) = found else {
                impossible += 1;
                break;
            };
            reasons_hold(&event, &state, pairs[lot(pairs.len())]);
            // Rounds paired by lot reach states that the system's own would seldom meet.
            if seed % 3 == 0 {
                (1..present.len()).for_each(|at| present.swap(at, lot(at + 1)));
                bye = present.pop_if(|_| bye.is_some());
                pairs = present.as_chunks().0.to_vec();
            }
            pairs.into_iter().for_each(|pair| state.play(&mut draft, round, pair, lot(60) as u64));
            bye.into_iter().for_each(|team| state.rest(&mut draft, round, team, ByeKind::Pairing));
        }
    }
    println!("teams: {compared} rounds, {impossible} with no legal pairing");
    assert!(compared > 5 * cases && impossible > 0);
}
