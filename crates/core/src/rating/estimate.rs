//! One player's new rating, from nothing but their opponents' ratings and their results.

use super::{
    Conversion, ListedPlayer, RatingChange, RatingError, RatingWorking, Scheme, Speed,
    arithmetic::half_up,
    log::{Log, RatedGame},
    period::{EventInfo, Period},
    players::check,
    rescale::scales_among,
    state::RatingState,
    working_writer::Subjects,
};
use crate::event::{Date, Outcome, Rating, Scale};

/// Glicko-2's deviation for a rated player of whom no more is known: that of a regular.
const USUAL_DEVIATION: f64 = 60.0;

/// A player's games against opponents who are known only by their ratings.
#[derive(Clone, Debug, PartialEq)]
pub struct Scorecard {
    /// The player. Their name plays no part.
    pub player: ListedPlayer,
    /// Their standard rating, for rapid or blitz games if they have none at that speed.
    pub standard: Option<Rating>,
    /// Each opponent's rating, and how the game ended for the player.
    pub games: Vec<(Rating, Outcome)>,
    /// The day whose rules apply.
    pub day: Date,
}

/// What one scheme makes of a [`Scorecard`].
#[derive(Clone, Debug, PartialEq)]
pub struct RatingEstimate {
    /// The scheme.
    pub scheme: Scheme,
    /// The old and new ratings, on the scheme's own scale.
    pub change: RatingChange,
    /// The working. Opponent number 1 is that of the first game.
    pub workings: Vec<RatingWorking>,
    /// The editions and settings that were applied, in words.
    pub rules: Vec<String>,
    /// What had to be assumed.
    pub notes: Vec<String>,
}

impl Scorecard {
    /// With no games yet.
    pub fn new(rating: Option<Rating>, day: Date) -> Self {
        Self {
            player: ListedPlayer::new("The player", rating),
            standard: None,
            games: Vec::new(),
            day,
        }
    }

    /// Adds games with one outcome, against ratings that have spaces or commas between them.
    ///
    /// # Errors
    /// If one is not a rating.
    pub fn add(&mut self, outcome: Outcome, opponents: &str) -> Result<(), RatingError> {
        self.games.extend(ratings_in(opponents)?.into_iter().map(|rating| (rating, outcome)));
        Ok(())
    }

    /// Reads one rating, such as `1650` or `1,650`.
    ///
    /// # Errors
    /// If it is not one rating.
    pub fn rating(text: &str) -> Result<Rating, RatingError> {
        if let Ok(rating) = text.trim().parse() {
            return Ok(Rating(rating));
        }
        match ratings_in(text)?[..] {
            [rating] => Ok(rating),
            _ => Err(RatingError(format!("\"{text}\" is not one rating."))),
        }
    }

    /// Grades if no figure is above 300.
    pub fn scale(&self) -> Scale {
        Scale::infer(self.figures())
    }

    /// The opponents' average on the card's [scale](Self::scale), if there are any.
    pub fn average(&self) -> Option<i32> {
        let convert = self.converter(self.scale());
        let sum: i64 = self.games.iter().map(|game| i64::from(convert(game.0).0)).sum();
        (!self.games.is_empty()).then(|| half_up(sum, self.games.len() as i64))
    }

    /// Every scheme. A standard rating shows that the games were fast, so those that can be are set
    /// for rapid play.
    pub fn schemes(&self) -> impl Iterator<Item = Scheme> {
        let speed = if self.standard.is_some() { Speed::Rapid } else { Speed::Standard };
        Scheme::all().map(move |scheme| scheme.at_speed(speed))
    }

    fn figures(&self) -> impl Iterator<Item = Rating> {
        self.games.iter().map(|game| game.0).chain(self.player.rating.or(self.standard))
    }

    fn conversion(&self, to: Scale) -> impl Fn(Rating) -> Option<Conversion> {
        let scale_of = scales_among(self.figures());
        move |figure| Conversion::between(scale_of(figure), to)
    }

    fn converter(&self, to: Scale) -> impl Fn(Rating) -> Rating {
        let conversion = self.conversion(to);
        move |figure| conversion(figure).map_or(figure, |way| way.rating(figure, self.day))
    }

    /// Rates the games as one event. Figures on another scale than the scheme's are converted.
    ///
    /// # Errors
    /// If a figure is one that no rating could come from.
    pub fn under(&self, scheme: &Scheme) -> Result<RatingEstimate, RatingError> {
        check(&self.player)?;
        let convert = self.converter(scheme.scale());
        let record = |player: &ListedPlayer| RatingState {
            rating: player.rating.map(|rating| convert(rating).0.into()),
            deviation: player.rd.or(player.rating.map(|_| USUAL_DEVIATION)),
            ..RatingState::listed(player)
        };
        let opponents = self.games.iter().map(|game| ListedPlayer::new("", Some(game.0)));
        let mut records: Vec<RatingState> = [self.player.clone()]
            .into_iter()
            .chain(opponents)
            .map(|player| record(&player))
            .collect();
        let standard = (self.standard)
            .filter(|_| self.player.rating.is_none() && scheme.starts_from_standard());
        standard.inspect(|&standard| records[0].start_from(convert(standard).0.into()));
        let old = records[0].published();

        let (day, own_list) = (self.day, Default::default());
        let game = |(opponent, &(_, outcome)): (u32, &(Rating, Outcome))| RatedGame {
            players: [0, opponent],
            halves: [outcome.half_points(), 2 - outcome.half_points()],
            event: 0,
            round: None,
            day,
            dated: false,
        };
        let log = Log { games: (1..).zip(&self.games).map(game).collect(), ..Log::default() };
        let event = EventInfo { first_day: day, last_day: day, round_robin: false, own_list };
        let (alone, assumed) = scheme.for_one_player();
        let rated = alone.run(
            &Period::new(records.len(), log, vec![event], day),
            &mut records,
            Subjects::One(0),
        );

        let has_rd = scheme.extras().iter().any(|extra| extra.key == "rd");
        let notes = [
            self.figures().find_map(self.conversion(scheme.scale())).map(|way| way.note(day)),
            standard
                .map(|_| "You start from your standard rating, as FIDE's rules say.".to_owned()),
            (self.standard.is_some() && self.player.rating.is_none() && standard.is_none()).then(
                || "Only FIDE's rapid and blitz ratings start from a standard rating.".to_owned(),
            ),
            assumed.map(str::to_owned),
            has_rd.then(|| {
                format!("A rating deviation that is not given is taken as {USUAL_DEVIATION}.")
            }),
        ];
        let change = RatingChange::tallied(&self.player.name, rated.tallies[0], scheme);
        Ok(RatingEstimate {
            scheme: scheme.clone(),
            change: RatingChange {
                old,
                new: records[0].published(),
                played: self.games.len(),
                ..change
            },
            workings: rated.workings.into_iter().map(|(_, working)| working).collect(),
            rules: rated.rules,
            notes: notes.into_iter().flatten().chain(rated.caveats).collect(),
        })
    }
}

/// A comma or full stop marks thousands between one digit and three more, as in `1,650`. Nobody has
/// a grade of one digit.
fn ratings_in(text: &str) -> Result<Vec<Rating>, RatingError> {
    let mut ratings = Vec::new();
    for group in text.split(|letter: char| letter.is_whitespace() || letter == ';') {
        let mut words = group.split(',').filter(|word| !word.is_empty()).peekable();
        while let Some(word) = words.next() {
            let digits =
                match (word.as_bytes(), words.next_if(|next| (word.len(), next.len()) == (1, 3))) {
                    (_, Some(hundreds)) => format!("{word}{hundreds}"),
                    ([_, b'.', _, _, _], _) => word.replace('.', ""),
                    _ => word.to_owned(),
                };
            let rating = digits.parse().ok().filter(|rating| (10..=4000).contains(rating));
            let refusal = || RatingError(format!("\"{word}\" is not a rating from 10 to 4000."));
            ratings.push(Rating(rating.ok_or_else(refusal)?));
        }
    }
    Ok(ratings)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rating::tests::statements::check_player;

    fn card(rating: u16, [won, drew, lost]: [&str; 3], day: &str) -> Scorecard {
        let mut card = Scorecard::new(Some(Rating(rating)), day.parse().unwrap());
        for (outcome, opponents) in
            [(Outcome::Win, won), (Outcome::Draw, drew), (Outcome::Loss, lost)]
        {
            card.add(outcome, opponents).unwrap();
        }
        card
    }

    fn new(card: &Scorecard, scheme: &str) -> Option<i32> {
        card.under(&scheme.parse().unwrap()).unwrap().change.new
    }

    #[test]
    fn the_published_examples_come_out() {
        assert_eq!(
            new(&card(2813, ["1787, 2025 2310;2400", "2505", ""], "2025-11-15"), "fide"),
            Some(2810)
        );
        assert_eq!(
            new(&card(1613, ["1388 1586", "1477", "1609 1720"], "2026-01-01"), "elo:k=32"),
            Some(1601)
        );
        let mut american = card(1300, ["1250 1400 1500", "1550", ""], "2024-01-01");
        american.player.games = Some(45);
        assert_eq!(new(&american, "uschess"), Some(1465));
    }

    #[test]
    fn grades_are_converted_for_a_scheme_of_four_digits() {
        let card = card(150, ["150", "", ""], "2020-07-01");
        assert_eq!([new(&card, "clarke"), new(&card, "elo")], [Some(152), Some(1835)]);
        for scheme in Scheme::all() {
            let estimate = card.under(&scheme).unwrap();
            check_player(&estimate.change, &estimate.workings);
        }
    }

    #[test]
    fn a_grade_beside_ratings_is_converted_unless_ratings_are_that_low_too() {
        let mixed = card(1900, ["165", "1900", ""], "2026-01-01");
        assert_eq!(mixed.average(), Some(1919));
        for scheme in ["fide", "clarke"] {
            assert_eq!(
                new(&mixed, scheme),
                new(&card(1900, ["1938", "1900", ""], "2026-01-01"), scheme)
            );
        }
        assert_eq!(card(450, ["250", "", ""], "2026-01-01").average(), Some(250));
    }

    #[test]
    fn a_comma_after_one_digit_marks_thousands() {
        let read = |text| ratings_in(text).unwrap().iter().map(|it| it.0).collect::<Vec<u16>>();
        for text in ["1,650 1,700", "1,650,1,700", "1650,1700", "1.650, 1700"] {
            assert_eq!(read(text), [1650, 1700], "{text}");
        }
        assert_eq!(read("150,165,1650"), [150, 165, 1650]);
        assert!(ratings_in("1 650").is_err());
    }

    #[test]
    fn fides_rapid_rating_starts_from_the_standard_one() {
        let mut card = card(0, ["1500", "", ""], "2026-01-01");
        (card.player.rating, card.standard) = (None, Some(Rating(1500)));
        assert_eq!([new(&card, "fide:speed=rapid"), new(&card, "fide")], [Some(1520), None]);
    }

    #[test]
    fn what_is_not_a_rating_is_named() {
        let error = card(1500, [""; 3], "2026-01-01").add(Outcome::Win, "1500 16OO").unwrap_err();
        assert!(error.to_string().contains("\"16OO\""));
    }
}
