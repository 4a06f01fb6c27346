//! The generator's `Key=value` file, in the words of bbpPairings or of JaVaFo.

use std::{collections::BTreeMap, ops::RangeInclusive, path::Path};

use wallchart_core::{
    event::{MAX_PLAYERS, Points, Rating, Round, Scoring},
    pairing::Recipe,
};

use super::{EngineExit, EngineFailure};

/// With any of these, `ForfeitRate` is per thousand games, not one game in so many.
const JAVAFO_RATES: [&str; 6] =
    ["QuickgameRate", "ZPBRate", "HPBRate", "FPBRate", "Groups", "Separator"];

struct Config<'a> {
    file: &'a Path,
    /// The line and value of each key that has not been taken yet.
    entries: BTreeMap<&'a str, (usize, &'a str)>,
}

/// What the file leaves out is drawn from the seed.
pub fn read(file: &Path, text: &str, seed: u64) -> Result<Recipe, EngineFailure> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let mut config = Config { file, entries: BTreeMap::new() };
    for (line, text) in (1..).zip(text.split(['\n', '\r'])) {
        let text = text.split('#').next().unwrap_or_default().trim();
        match text.split_once('=') {
            Some((key, value)) => drop(config.entries.insert(key.trim(), (line, value.trim()))),
            None if text.is_empty() => {}
            None => return Err(config.fault(line, &format!("\"{text}\" is not Key=value"))),
        }
    }
    let mut recipe = Recipe::drawn(seed);
    let is_javafo =
        config.entries.keys().any(|key| JAVAFO_RATES.contains(key) || key.ends_with("Points"));
    config.read_size(&mut recipe)?;
    config.read_rates(&mut recipe, is_javafo)?;
    recipe.scoring = config.scoring()?;
    match config.entries.iter().min_by_key(|(_, (line, _))| line) {
        Some((key, &(line, _))) => {
            Err(config.fault(line, &format!("\"{key}\" is not a key of the generator")))
        }
        None => Ok(recipe),
    }
}

impl Config<'_> {
    fn fault(&self, line: usize, cause: &str) -> EngineFailure {
        (EngineExit::BadRequest, format!("error: {}, line {line}: {cause}", self.file.display()))
    }

    fn number(
        &mut self,
        key: &str,
        range: RangeInclusive<u32>,
    ) -> Result<Option<u32>, EngineFailure> {
        let Some((line, value)) = self.entries.remove(key) else { return Ok(None) };
        let (_, message) = self.fault(
            line,
            &format!(
                "{key} must be a whole number from {} to {}, not \"{value}\"",
                range.start(),
                range.end()
            ),
        );
        match value.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            Ok(number) if number > *range.end() && key.ends_with("Number") => {
                Err((EngineExit::TooLarge, message))
            }
            _ => Err((EngineExit::BadRequest, message)),
        }
    }

    fn read_size(&mut self, recipe: &mut Recipe) -> Result<(), EngineFailure> {
        recipe.players = self
            .number("PlayersNumber", 0..=MAX_PLAYERS as u32)?
            .map_or(recipe.players, |players| players as usize);
        let that_fit = recipe
            .rounds
            .min(Round::new(recipe.players.div_ceil(2).min(99)).unwrap_or(Round::FIRST));
        recipe.rounds = self
            .number("RoundsNumber", 1..=Round::MAX.number().into())?
            .and_then(Round::new)
            .unwrap_or(that_fit);
        let lowest = self.number("LowestRating", 0..=9_999)?;
        let highest = self.number("HighestRating", lowest.unwrap_or(0)..=9_999)?;
        for (rating, given) in recipe.ratings.iter_mut().zip([lowest, highest]) {
            *rating = given.map_or(*rating, |given| Rating(given as u16));
        }
        Ok(())
    }

    fn read_rates(&mut self, recipe: &mut Recipe, is_javafo: bool) -> Result<(), EngineFailure> {
        let rounds = f64::from(recipe.rounds.number());
        let mut per = |whole: u32, key: &str, rate: &mut f64| {
            self.number(key, 0..=whole)
                .map(|given| *rate = given.map_or(*rate, |part| f64::from(part) / f64::from(whole)))
        };
        per(100, "DrawPercentage", &mut recipe.draw_rate)?;
        per(1_000, "QuickgameRate", &mut recipe.unrated_rate)?;
        per(1_000, "ZPBRate", &mut recipe.zero_bye_rate)?;
        per(1_000, "HPBRate", &mut recipe.half_bye_rate)?;
        per(1_000, "FPBRate", &mut recipe.full_bye_rate)?;
        if is_javafo {
            per(1_000, "ForfeitRate", &mut recipe.forfeit_rate)?;
        }
        let mut one_in = |key: &str, chances: f64, rate: &mut f64| {
            self.number(key, 1..=u32::MAX)
                .map(|given| *rate = given.map_or(*rate, |many| 1.0 / (f64::from(many) * chances)))
        };
        one_in("ForfeitRate", 1.0, &mut recipe.forfeit_rate)?;
        one_in("RetiredRate", rounds, &mut recipe.zero_bye_rate)?;
        one_in("HalfPointByeRate", rounds, &mut recipe.half_bye_rate)?;
        one_in("HalfPointByteRate", rounds, &mut recipe.half_bye_rate)?;
        // These two shape JaVaFo's spread of ratings, which is always even here.
        self.entries.retain(|&key, _| key != "Groups" && key != "Separator");
        Ok(())
    }

    /// The value of the last of these keys that is given, which is the most particular.
    fn points(&mut self, keys: &[&str], usual: Points) -> Result<Points, EngineFailure> {
        let given: Vec<(usize, &str)> =
            keys.iter().filter_map(|&key| self.entries.remove(key)).collect();
        given.last().map_or(Ok(usual), |&(line, value)| {
            value.parse().map_err(|error| self.fault(line, &format!("{error}")))
        })
    }

    fn scoring(&mut self) -> Result<Scoring, EngineFailure> {
        let (win, draw) = (
            self.points(&["PointsForWin", "WPoints"], Points::ONE)?,
            self.points(&["PointsForDraw", "DPoints"], Points::HALF)?,
        );
        let mut scoring = Scoring::new(win, draw, self.points(&["PointsForLoss"], Points::ZERO)?);
        let with_black = [
            self.points(&["BWPoints"], win)?,
            self.points(&["BDPoints"], draw)?,
            self.points(&["BLPoints"], scoring.loss)?,
        ];
        let particular: [(&[&str], &mut Points); 9] = [
            (&["WWPoints"], &mut scoring.win),
            (&["WDPoints"], &mut scoring.draw),
            (&["WLPoints"], &mut scoring.loss),
            (&["FWPoints"], &mut scoring.forfeit_win),
            (&["PointsForForfeitLoss", "FLPoints"], &mut scoring.forfeit_loss),
            (&["PointsForPAB", "PABPoints"], &mut scoring.pairing_bye),
            (&["FPBPoints"], &mut scoring.full_bye),
            (&["HPBPoints"], &mut scoring.half_bye),
            (&["PointsForZPB", "ZPBPoints"], &mut scoring.zero_bye),
        ];
        for (keys, points) in particular {
            *points = self.points(keys, *points)?;
        }
        scoring.with_black =
            Some(with_black).filter(|&black| black != [scoring.win, scoring.draw, scoring.loss]);
        Ok(scoring)
    }
}
