//! Each team's chance of the title, of promotion and of relegation, by playing out the fixtures left.

use super::{
    TeamTable,
    strength::{Strength, strengths},
};
use crate::{
    SpecError,
    event::{BoardLine, BySide, Colour, GameResult, Kind, MatchCard, MatchScorer, Side, TeamScore},
    outcome_model::{OutcomeModel, PlayingStrength},
    random::{DrawKey, Draws},
};

/// A share of the simulated seasons.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Chance {
    /// From 0 to 1.
    pub share: f64,
    /// Half the width of Wilson's 95% interval. It is the error of the simulation, not of the model.
    pub margin: f64,
    /// No results could alter it, unless points are taken away by a penalty.
    pub is_certain: bool,
}

/// What may become of one team.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct TeamChances {
    pub title: Chance,
    /// `None` if no team goes up.
    pub promotion: Option<Chance>,
    /// `None` if no team goes down.
    pub relegation: Option<Chance>,
    /// The mean of its final primary score.
    pub expected_score: f64,
}

/// The rest of a league's season, simulated.
#[derive(Clone, Debug, PartialEq)]
pub struct Chances {
    /// One for each team, in order of number.
    pub teams: Vec<TeamChances>,
    /// How many seasons were played out.
    pub simulations: u32,
}

impl Chances {
    /// From 10,000 seasons, or for a large league as many as take about as long.
    ///
    /// # Errors
    /// If there is an [obstacle](Chances::obstacle).
    pub fn usual(table: &TeamTable<'_>) -> Result<Self, SpecError> {
        let boards = usize::from(table.ranker.terms.boards);
        let games = (table.play().matches.len() * (boards + 2)).max(1);
        Self::new(table, (12_000_000 / games / 100 * 100).clamp(100, 10_000) as u32, 1)
    }

    /// Why there is nothing to simulate, if there is not.
    pub fn obstacle(table: &TeamTable<'_>) -> Option<&'static str> {
        if table.kind() != Kind::RoundRobin {
            Some("Chances are worked out for a league, whose fixtures are known in advance.")
        } else if table.play().cycles().is_none() {
            Some(
                "Chances need the whole fixture list, but here some teams meet more often than \
                 others. Add the fixtures that are still to come.",
            )
        } else if !table.event().match_cards().iter().any(MatchCard::is_awaited) {
            Some("Every match on the fixture list has been played.")
        } else if table.ranker.terms.boards == 0 {
            Some("Chances need the number of boards in a match. Set it, or enter a result.")
        } else {
            None
        }
    }

    /// Each season is ranked by the table's own rules. Teams that share a place share its chances.
    ///
    /// # Errors
    /// If there is an [obstacle](Chances::obstacle).
    pub fn new(table: &TeamTable<'_>, simulations: u32, seed: u64) -> Result<Self, SpecError> {
        if let Some(cause) = Self::obstacle(table) {
            return Err(SpecError(cause.to_owned()));
        }
        let (rules, count) = (&table.play().rules, table.play().teams.len());
        let simulations = simulations.max(1);
        // The top places for the title, for promotion, and for staying up.
        let tops = [1, rules.promoted.into(), count.saturating_sub(rules.relegated.into())];
        let mut season = Season::new(table);
        let mut sums = vec![([0.0; 3], 0.0); count];
        for number in 0..simulations {
            season.play_out(&mut DrawKey::new(seed).named("season").and(number).draws());
            let ranking = table.ranker.rank(&season.cards);
            let ranks = ranking.ranks();
            for (team, (shares, score)) in sums.iter_mut().enumerate() {
                let level = ranks.iter().filter(|&&rank| rank == ranks[team]).count();
                for (share, top) in shares.iter_mut().zip(tops) {
                    let within = (top + 1).saturating_sub(ranks[team] as usize).min(level);
                    *share += within as f64 / level as f64;
                }
                *score += f64::from(ranking.score(team, table.primary()));
            }
        }
        let runs = f64::from(simulations);
        let reach = places_in_reach(table);
        let chances = sums.into_iter().zip(reach).map(|((shares, score), [best, worst])| {
            let [title, promotion, safety] = [0, 1, 2].map(|at| {
                let share = (shares[at] / runs).min(1.0);
                let spread = (share * (1.0 - share) / runs + 0.96 / (runs * runs)).sqrt();
                let is_certain = worst <= tops[at] || best > tops[at];
                let margin = if is_certain { 0.0 } else { 1.96 * spread / (1.0 + 3.84 / runs) };
                Chance { share, margin, is_certain }
            });
            TeamChances {
                title,
                promotion: (rules.promoted > 0).then_some(promotion),
                relegation: (rules.relegated > 0)
                    .then_some(Chance { share: 1.0 - safety.share, ..safety }),
                expected_score: score / runs,
            }
        });
        Ok(Self { teams: chances.collect(), simulations })
    }
}

/// For each team, bounds on its best and worst final place, from the points that are left.
fn places_in_reach(table: &TeamTable<'_>) -> Vec<[usize; 2]> {
    let (primary, cards) = (table.primary(), table.event().match_cards());
    let win = table.ranker.terms.scoring(primary).win;
    let range = |team: usize| {
        let open = table.entries(team, primary).iter();
        let open = open.filter(|entry| entry.game.is_some_and(|at| cards[at].is_awaited()));
        let sure = open.clone().fold(table.score(team, primary), |sum, entry| sum - entry.points);
        // A bye in a round that has not begun has yet to be counted.
        let byes = table.play().byes.iter().filter(|bye| bye.team == table.play().teams[team].no);
        let penalties = table.play().penalties.iter().filter(|_| primary == TeamScore::GamePoints);
        let bonus = penalties.map(|it| it.game_points.max(-it.game_points)).sum();
        (sure - bonus, sure + bonus + win * (open.count() + byes.count()) as i32)
    };
    let ranges = Vec::from_iter((0..table.play().teams.len()).map(range));
    let places = ranges.iter().map(|&(least, most)| {
        let surely_ahead = ranges.iter().filter(|other| other.0 > most).count();
        [surely_ahead + 1, ranges.iter().filter(|other| other.1 >= least).count()]
    });
    places.collect()
}

/// The matches of one simulated season.
struct Season<'t> {
    table: &'t TeamTable<'t>,
    scorer: MatchScorer<'t>,
    model: OutcomeModel,
    strengths: Vec<Strength>,
    /// Each match that is left, with a line for every game of it.
    left: Vec<(usize, Vec<BoardLine>)>,
    cards: Vec<MatchCard>,
}

impl<'t> Season<'t> {
    fn new(table: &'t TeamTable<'t>) -> Self {
        let (terms, cards) = (&table.ranker.terms, table.event().match_cards().to_vec());
        let rules = &terms.play.rules;
        let with_every_game = |(at, card): (usize, &MatchCard)| {
            let first =
                terms.play.matches[at].home_colour.or(rules.home_colour).unwrap_or(Colour::Black);
            let mut lines = card.lines.clone();
            for board in 1..=terms.boards {
                let colour = rules.colour_on(board, first);
                let there = card.lines.iter().filter(|line| line.board == board).count();
                let games = [colour, !colour].into_iter().take(usize::from(rules.games_a_board()));
                lines.extend(games.skip(there).map(|colour| BoardLine {
                    board,
                    players: BySide::default(),
                    home_colour: Some(colour),
                    result: GameResult::Pending,
                    game: None,
                }));
            }
            (at, lines)
        };
        let left = cards.iter().enumerate().filter(|(_, card)| card.is_awaited());
        Self {
            table,
            scorer: table.event().match_scorer(terms.play),
            model: OutcomeModel::default(),
            strengths: strengths(terms),
            left: left.map(with_every_game).collect(),
            cards,
        }
    }

    fn play_out(&mut self, draws: &mut Draws) {
        let play = self.table.play();
        let boards: Vec<Vec<PlayingStrength>> = (self.strengths.iter())
            .map(|team| {
                let form = team.form + team.doubt * draws.normal();
                team.boards.iter().map(|rating| self.model.strength(rating + form)).collect()
            })
            .collect();
        for (at, begun) in &self.left {
            let teams = play.matches[*at].teams.map(|no| &boards[play.index_of(no).unwrap_or(0)]);
            let mut lines = std::mem::take(&mut self.cards[*at].lines);
            lines.clone_from(begun);
            for line in lines.iter_mut().filter(|line| !line.result.is_decided()) {
                let white =
                    if line.home_colour == Some(Colour::Black) { Side::Away } else { Side::Home };
                let on =
                    |side: Side| teams[side][usize::from(line.board).min(teams[side].len()) - 1];
                let result = self.model.odds_between(on(white), on(!white)).result(draws.uniform());
                line.result = if white == Side::Home { result } else { result.reversed() };
            }
            self.cards[*at] = self.scorer.finished(*at, lines);
        }
    }
}
