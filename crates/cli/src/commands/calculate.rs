use clap::Args;
use wallchart_core::{
    event::{Birth, Date, Outcome, Rating},
    rating::{Scheme, Scorecard},
};
use wallchart_report::rating_estimate;

use crate::{clock::today, failure::Failure, output::Output};

#[derive(Args)]
#[command(
    group = clap::ArgGroup::new("figures").required(true).multiple(true),
    after_help = "Example:\n  wallchart calculate 1720 --beat 1650,1810 --drew 1900 --lost-to 2050"
)]
pub struct CalculateArgs {
    /// Your rating or grade; leave it out if you have none. By itself, it is shown on other scales
    #[arg(group = "figures", value_parser = Scorecard::rating)]
    rating: Option<Rating>,
    /// For rapid or blitz games: your standard rating, if you have none at that speed
    #[arg(long, value_name = "RATING", value_parser = Scorecard::rating, conflicts_with = "rating")]
    standard: Option<Rating>,
    /// The ratings of those you beat
    #[arg(long, value_name = "RATINGS", num_args = 1.., group = "figures")]
    beat: Vec<String>,
    /// The ratings of those you drew with
    #[arg(long, value_name = "RATINGS", num_args = 1.., group = "figures")]
    drew: Vec<String>,
    /// The ratings of those you lost to
    #[arg(long, value_name = "RATINGS", num_args = 1.., group = "figures")]
    lost_to: Vec<String>,
    /// One system with its calculation, such as fide or elo:k=24 [default: all, side by side]
    #[arg(long)]
    system: Option<Scheme>,
    /// Your rated games before these [default: an established player's]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Your day or year of birth [default: an adult's]
    #[arg(long, value_name = "YYYY[-MM-DD]")]
    born: Option<Birth>,
    /// Your K, if it is not the one that the system would give you
    #[arg(long)]
    k: Option<u16>,
    /// The day whose rules apply [default: today]
    #[arg(long, value_name = "YYYY-MM-DD")]
    date: Option<Date>,
    #[command(flatten)]
    output: Output,
}

impl CalculateArgs {
    pub fn run(self) -> Result<(), Failure> {
        let mut card = Scorecard::new(self.rating, self.date.map_or_else(today, Ok)?);
        card.standard = self.standard;
        (card.player.games, card.player.born, card.player.k) = (self.games, self.born, self.k);
        for (outcome, opponents) in
            [(Outcome::Win, self.beat), (Outcome::Draw, self.drew), (Outcome::Loss, self.lost_to)]
        {
            card.add(outcome, &opponents.join(" ")).map_err(Failure::bad_input)?;
        }
        self.output
            .write(&rating_estimate(&card, self.system.as_ref()).map_err(Failure::bad_input)?)
    }
}
