//! Random events, played out under a pairing system: for trying engines against each other.

use super::{Conditions, Entrant, FieldState, PairingError, System};
use crate::{
    event::{
        Acceleration, Bye, ByeKind, Colour, Draft, Event, Game, GameResult, Kind, MAX_PLAYERS,
        Player, Points, Rating, Round, Scale, Scoring, StartNo,
    },
    outcome_model::OutcomeModel,
    random::{DrawKey, Draws},
};

/// What a random event is to be like. Each rate is a chance from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// The same recipe and system always give the same event.
    pub seed: u64,
    /// The number of players, up to 5,000.
    pub players: usize,
    /// The last round.
    pub rounds: Round,
    /// Ratings are drawn evenly between these two.
    pub ratings: [Rating; 2],
    /// If there are any, these players take part instead.
    pub entrants: Vec<Player>,
    /// What results are worth.
    pub scoring: Scoring,
    /// Of games between equals.
    pub draw_rate: f64,
    /// Of pairings.
    pub forfeit_rate: f64,
    /// Of games: too short to be rated.
    pub unrated_rate: f64,
    /// Of each player's rounds.
    pub zero_bye_rate: f64,
    /// Of each player's rounds but the last.
    pub half_bye_rate: f64,
    /// Of each player's rounds but the last.
    pub full_bye_rate: f64,
}

impl Recipe {
    /// A recipe that is itself drawn by lot: 15 to 215 players, 5 to 15 rounds, and so on.
    pub fn drawn(seed: u64) -> Self {
        let mut draws = DrawKey::new(seed).named("recipe").draws();
        let mut between = |least: u32, most: u32| least + draws.below(most - least + 1);
        let (players, rounds) = (between(15, 215), between(5, 15));
        let rounds = rounds.min(players / 2);
        Self {
            seed,
            players: players as usize,
            rounds: Round::new(rounds).unwrap_or(Round::FIRST),
            ratings: [between(1400, 2300), between(2400, 2800)].map(|rating| Rating(rating as u16)),
            entrants: Vec::new(),
            scoring: Scoring::default(),
            draw_rate: f64::from(between(10, 50)) / 100.0,
            forfeit_rate: 1.0 / f64::from(between(6, 30)),
            unrated_rate: 0.0,
            zero_bye_rate: 1.0 / f64::from(between(15, 3225) * rounds),
            half_bye_rate: 1.0 / f64::from(between(15, 3225) * rounds),
            full_bye_rate: 0.0,
        }
    }

    /// A model event's players, rounds and scoring, and its rates of draws, forfeits and byes.
    pub fn like(model: &Event, seed: u64) -> Self {
        let share = |count: usize, of: usize| count as f64 / of.max(1) as f64;
        let games =
            |counts: fn(&Game) -> bool| model.games().iter().filter(|game| counts(game)).count();
        let turns = model.players().len() * usize::from(model.rounds_begun());
        let byes = |kind: ByeKind| {
            share(model.byes().iter().filter(|bye| bye.kind == kind).count(), turns)
        };
        let drawn = Self::drawn(seed);
        Self {
            players: model.players().len(),
            rounds: model
                .rules()
                .planned_rounds
                .or(model.rounds().and_then(Round::new))
                .unwrap_or(drawn.rounds),
            entrants: model.players().to_vec(),
            scoring: model.rules().scoring,
            draw_rate: share(games(|game| game.result == GameResult::DRAW), model.games_played()),
            forfeit_rate: share(
                games(|game| matches!(game.result, GameResult::Forfeit(..))),
                model.games().len(),
            ),
            unrated_rate: share(games(|game| game.unrated), model.games_played()),
            zero_bye_rate: byes(ByeKind::Zero),
            half_bye_rate: byes(ByeKind::Half),
            full_bye_rate: byes(ByeKind::Full),
            ..drawn
        }
    }

    fn field(&self, draws: &mut Draws) -> Vec<Player> {
        if !self.entrants.is_empty() {
            return self.entrants.clone();
        }
        let [one, other] = self.ratings.map(|rating| rating.0);
        let mut ratings: Vec<u16> = (0..self.players.min(MAX_PLAYERS + 1))
            .map(|_| one.min(other) + draws.below(u32::from(one.abs_diff(other)) + 1) as u16)
            .collect();
        ratings.sort_unstable_by(|a, b| b.cmp(a));
        (1..)
            .zip(ratings)
            .map(|(no, rating)| {
                Player::new(StartNo(no), format!("Player {no:04}")).rated(Rating(rating))
            })
            .collect()
    }

    fn requested_bye(&self, draws: &mut Draws, round: Round) -> Option<ByeKind> {
        let scoring_byes =
            [(ByeKind::Half, self.half_bye_rate), (ByeKind::Full, self.full_bye_rate)]
                .into_iter()
                .filter(|_| round < self.rounds);
        let mut lot = draws.uniform();
        let mut is_drawn = |&(_, rate): &(ByeKind, f64)| {
            lot -= rate;
            lot < 0.0
        };
        std::iter::once((ByeKind::Zero, self.zero_bye_rate))
            .chain(scoring_byes)
            .find(&mut is_drawn)
            .map(|(kind, _)| kind)
    }

    /// One forfeit in twenty is a double one.
    fn forfeit(&self, draws: &mut Draws) -> Option<GameResult> {
        (draws.uniform() < self.forfeit_rate).then(|| match draws.below(40) {
            0 | 1 => GameResult::Forfeit(false, false),
            lot => GameResult::Forfeit(lot % 2 == 0, lot % 2 == 1),
        })
    }
}

/// Plays a whole event. Results follow the ratings; any acceleration is written into its rules.
///
/// # Errors
/// If some round has no legal pairing, or the recipe is past a limit.
pub fn generate(recipe: &Recipe, system: &System) -> Result<Event, PairingError> {
    let mut draws = DrawKey::new(recipe.seed).named("event").draws();
    let mut draft = Draft { players: recipe.field(&mut draws), ..Draft::default() };
    let scale = Scale::infer(draft.players.iter().filter_map(|player| player.rating));
    let entrants: Vec<Entrant> = draft
        .players
        .iter()
        .map(|player| Entrant { no: player.no, rating: player.rating, club: None })
        .collect();
    let mut field = FieldState::new(
        &entrants,
        &Conditions { rounds: Some(recipe.rounds.number()), scoring: recipe.scoring, scale },
        system,
    );
    field.initial_colour = if draws.below(2) == 0 { Colour::White } else { Colour::Black };
    draft.details.name = format!("Generated event {}", recipe.seed);
    draft.rules.kind = Some(system.kind());
    draft.rules.scoring = recipe.scoring;
    draft.rules.planned_rounds = Some(recipe.rounds);
    draft.rules.initial_colour = Some(field.initial_colour);
    draft.rules.pairing_system = Some(system.to_string());
    draft.games.reserve(entrants.len() / 2 * usize::from(recipe.rounds.number()));

    // A knockout needs a winner from every game.
    let model = OutcomeModel::with_draws(if system.kind() == Kind::Knockout {
        0.0
    } else {
        recipe.draw_rate
    });
    let mut pairer = system.pairer();
    for round in Round::up_to(recipe.rounds.number()) {
        for (at, &Entrant { no, .. }) in entrants.iter().enumerate() {
            let (bye, points) = (recipe.requested_bye(&mut draws, round), field.players[at].bonus);
            field.set_present(at, bye.is_none());
            if let Some(kind) = bye {
                field.record_bye(at, kind);
                draft.byes.push(Bye::new(no, Some(round), kind));
            }
            draft.rules.acceleration.extend((points != Points::ZERO).then_some(Acceleration {
                player: no,
                round,
                points,
            }));
        }
        let sheet =
            pairer.pair(&field).map_err(|deadlock| PairingError::NoPairing(round, deadlock))?;
        for &(white, black) in &sheet.boards {
            let strength = |at: usize| {
                f64::from(field.players[at].rating) * if scale == Scale::Grade { 7.5 } else { 1.0 }
            };
            let result = recipe.forfeit(&mut draws).unwrap_or_else(|| {
                model.odds(strength(white), strength(black)).result(draws.uniform())
            });
            let unrated = result.is_played() && draws.uniform() < recipe.unrated_rate;
            field.record_game(white, black, result);
            draft.games.push(Game {
                unrated,
                ..Game::new(field.no(white), field.no(black), result).in_round(round)
            });
        }
        for &at in &sheet.byes {
            field.record_bye(at, sheet.bye_kind);
            draft.byes.push(Bye::new(field.no(at), Some(round), sheet.bye_kind));
        }
        field.close_round();
    }
    draft.validate().map_err(PairingError::Unsound)
}
