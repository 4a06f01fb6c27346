//! What a study's results are drawn from: its model, and the true strengths of its field.

use super::{
    Fit, OutcomeModel, Starter, Study,
    entrants::{elo_per_point, on_elo_scale},
    statistics::mean,
};
use crate::event::{Event, Rating};

impl Study {
    pub(super) fn fitted(mut self, history: &[&Event]) -> Self {
        if !self.settings().leave_the_model_open() {
            return self;
        }
        let fit = Fit::to(history, self.settings().unrated);
        let ratings = self.starters().iter().filter_map(|starter| starter.player.rating);
        let level = mean(ratings.map(|rating| on_elo_scale(rating.0.into(), self.scale())));
        let unrated = fit.and_then(|fit| fit.unrated).filter(|_| !level.is_nan());
        let unrated_strength =
            unrated.map(|(above, _)| (level.round() as i16).saturating_add(above));
        (self.fit, self.unrated_strength) = (fit, unrated_strength);
        self
    }

    /// How results are drawn: as given, else as fitted, else as usual.
    pub fn model(&self) -> OutcomeModel {
        self.fit.map(|fit| fit.model()).or(self.settings().model).unwrap_or_default()
    }

    /// What real games showed; `None` if there were none, or the settings give a model or noise.
    pub fn fit(&self) -> Option<&Fit> {
        self.fit.as_ref()
    }

    /// The rating that the unrated played like on average, if that was fitted and the field has any.
    pub fn unrated_play_like(&self) -> Option<Rating> {
        let strength = f64::from(self.unrated_strength?) - on_elo_scale(0.0, self.scale());
        let has_any = self.starters().iter().any(|starter| starter.player.rating.is_none());
        has_any.then(|| Rating((strength / elo_per_point(self.scale())).round() as u16))
    }

    /// The standard deviation of true strength that applies, in Elo points.
    pub fn rating_error(&self) -> u16 {
        self.fit.map_or(self.settings().rating_error(), |fit| fit.noise)
    }

    /// How much stronger than their ratings juniors and those with an estimate are, in Elo points,
    /// and the standard deviation of that. It holds for the unrated too, unless theirs was fitted.
    pub fn uncertain_strength(&self) -> (i16, u16) {
        let noise = self.rating_error();
        self.fit.map_or((noise as i16, 2 * noise), |fit| fit.uncertain)
    }

    /// A starter's true strength on the Elo scale: its mean over replays, and its standard deviation.
    pub(super) fn strength(&self, starter: &Starter) -> (f64, f64) {
        let noise = f64::from(self.rating_error());
        let named = self
            .settings()
            .underrated
            .iter()
            .rfind(|underrated| underrated.player == starter.player.no);
        let rating = on_elo_scale(starter.rating.0.into(), self.scale());
        let unrated = self.unrated_strength.zip(self.fit.and_then(|fit| fit.unrated));
        let unrated = unrated.filter(|_| starter.player.rating.is_none());
        match (named, unrated) {
            (Some(named), _) => (rating + f64::from(named.by) * elo_per_point(self.scale()), noise),
            (None, Some((level, (_, spread)))) => (level.into(), spread.into()),
            (None, None) if starter.uncertain => {
                let (by, spread) = self.uncertain_strength();
                (rating + f64::from(by), spread.into())
            }
            (None, None) => (rating, noise),
        }
    }
}
