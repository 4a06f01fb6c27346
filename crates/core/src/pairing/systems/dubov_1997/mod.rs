//! The Dubov system as FIDE approved it in 1997 (C.04.3, later C.04.4.1). It is a procedure for the
//! hand: each score group is made even by [`transfers`], sheds any [`leftovers`], and is paired in
//! two [`columns`]. The text leaves dead ends to the arbiter. Here a choice is skipped if the rest
//! could not be paired after it.
//!
//! The order of choice in 7.1 and the lowest AROs in 7.3 follow the worked examples in Luigi
//! Forlano's manual for Vega (2016). The rest was decided here:
//!
//! - A tie in the Black column mirrors one in the White. Starting numbers stand for the alphabet.
//! - Any game played against a higher score counts as being moved up. The ban of 2.1 does not
//!   protect the opponent of a floater from above.
//! - As few are left over as possible, and they are set aside before the columns are made equal.
//! - One who has not played has an ARO of 0, and joins the shorter column.
//! - If nothing else decides the colours, the higher player has the one due.

mod columns;
mod leftovers;
mod transfers;

use std::cmp::Reverse;

use self::{columns::ColourColumns, leftovers::Leftovers, transfers::Transfers};
use crate::{
    event::Colour,
    pairing::{
        Deadlock, FieldState, Float, PairingSheet, PairingStep, SystemListing,
        bracket_problem::Bracket,
        colours::{
            Allocation, HIGHER_PLAYER, LARGER_IMBALANCE, SWAPPED, grant_both, stronger_claim,
        },
        field::Contestant,
        ranked_players::{RankedPlayers, absolute},
        sheet::Engine,
        system::{ACCELERATE, Authority},
    },
};

pub(super) const LISTING: SystemListing = SystemListing {
    name: "dubov-1997",
    title: "FIDE Dubov (1997)",
    summary: "Dubov's original rules, in force until 2018. Players with the lowest or highest average \
         opposition change colour, and nobody floats up twice running.",
    settings: &[ACCELERATE],
    authority: Authority::Reconstruction,
    build: |_| Box::new(Dubov1997::default()),
};

#[derive(Clone, Debug, Default)]
struct Dubov1997 {
    ranked: RankedPlayers,
    /// By index.
    figures: Vec<Figures>,
    bracket: Bracket,
    /// The indices that the columns are to pair.
    members: Vec<usize>,
    transfers: Transfers,
    leftovers: Leftovers,
    columns: ColourColumns,
}

/// What the rules sort a player by.
#[derive(Clone, Copy, Debug)]
struct Figures {
    rating: u16,
    /// Not rounded: it has enough binary places to tell any two averages apart. 0 before the first game.
    aro: u64,
}

impl Figures {
    fn of(player: &Contestant) -> Self {
        let total = u64::from(player.record.opponents_ratings) << 20;
        let aro = total.checked_div(player.opponents.len() as u64).unwrap_or(0);
        Self { rating: player.rating, aro }
    }
}

/// The round in hand, as each step needs it.
struct RoundInHand<'a> {
    field: &'a FieldState,
    figures: &'a [Figures],
    ranked: &'a mut RankedPlayers,
    sheet: &'a mut PairingSheet,
}

impl Engine for Dubov1997 {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        let ranked = &mut self.ranked;
        ranked.rank(field, |_| 0, |player| field.preference(player));
        ranked.connect(
            field,
            |_, wants| absolute(wants),
            |player| !field.players[player].barred_from_bye(),
        )?;
        self.figures.clear();
        self.figures.extend(ranked.players.iter().map(|&at| Figures::of(&field.players[at])));
        let mut round = RoundInHand { field, figures: &self.figures, ranked, sheet };
        round.settle_bye();

        let mut residents = round.ranked.open_group_from(0);
        while !residents.is_empty() {
            self.bracket.gather(round.ranked, residents.start, residents.end);
            let first_step = round.sheet.steps.len();
            self.transfers.make(&mut round, &self.bracket, &mut self.members);
            self.leftovers.set_aside(&mut round, &self.bracket, &mut self.members);
            self.columns.pair(&mut round, &self.members);
            round.describe(&self.bracket, self.transfers.came_up(), first_step);
            residents = round.ranked.open_group_from(residents.end);
        }
        Ok(())
    }

    fn uses_ratings(&self) -> bool {
        true
    }

    fn is_seeded(&self) -> bool {
        true
    }

    fn float(&self, field: &FieldState, player: usize, rounds_ago: usize) -> Option<Float> {
        (rounds_ago == 1 && field.players[player].floated(1, Float::Up)).then_some(Float::Up)
    }
}

impl RoundInHand<'_> {
    /// Chapter 4.
    fn settle_bye(&mut self) {
        if self.ranked.bye().is_none() {
            return;
        }
        let mut commoner = Vec::with_capacity(self.ranked.len());
        while commoner.len() < self.ranked.len() {
            let group = commoner.len()..self.ranked.group_end(commoner.len());
            commoner.resize(group.end, self.ranked.commoner_colour(group));
        }
        let rule = "it goes to the lowest rated eligible player in the lowest score group, provided \
             that the rest can be paired. On equal ratings it goes to a player due the colour \
             that most of the group are due, then to the higher ARO (chapter 4)";
        self.ranked.settle_bye(self.sheet, rule, |ranked, index| {
            let Figures { rating, aro } = self.figures[index];
            let other_colour =
                commoner[index].is_some() && ranked.colour_wanted(index) != commoner[index];
            (ranked.scores[index], rating, other_colour, Reverse((aro, index)))
        });
    }

    /// 6.2. The White column goes by rising ARO, and the Black by falling rating.
    fn sort_column(&self, colour: Colour, column: &mut [usize]) {
        let (figures, number) = (self.figures, &self.ranked.players);
        match colour {
            Colour::White => column.sort_unstable_by_key(|&index| {
                (figures[index].aro, figures[index].rating, number[index])
            }),
            Colour::Black => column.sort_unstable_by_key(|&index| {
                (Reverse((figures[index].rating, figures[index].aro)), number[index])
            }),
        }
    }

    fn seat(&mut self, a: usize, b: usize) {
        let (higher, lower) = (a.min(b), a.max(b));
        let [first, second] = [higher, lower].map(|index| self.ranked.players[index]);
        self.sheet.seat_or_alternate(self.field, first, second, self.colours(higher, lower));
    }

    /// Chapter 3, after the limits of chapter 2. `None` if neither has played.
    fn colours(&self, higher: usize, lower: usize) -> Option<Allocation> {
        let (ranked, pair) = (&*self.ranked, [higher, lower]);
        let wanted = match grant_both(ranked.colour_wanted(higher), ranked.colour_wanted(lower)) {
            Ok(allocation) => return Some(allocation),
            Err(wanted) => wanted?,
        };
        let [must, other_must] = pair.map(|index| absolute(ranked.wants[index]).is_some());
        let [first, second] = pair.map(|index| ranked.at(self.field, index).record.colours);
        let [own, other] = pair.map(|index| self.figures[index]);
        let limit = "both are due the same colour, and the colour rules do not allow one of them the \
             other colour";
        let by_aro = "both are due the same colour and have the same colour history, so the player with \
             the higher ARO has White";
        let by_rating = "both are due the same colour and have the same colour history and ARO, so the lower \
             rated player has White";
        stronger_claim(wanted, must, other_must, limit)
            .or_else(|| {
                stronger_claim(wanted, first.imbalance(), second.imbalance(), LARGER_IMBALANCE)
            })
            .or_else(|| first.swapped_with(second).map(|colour| (colour, SWAPPED)))
            .or_else(|| stronger_claim(Colour::White, own.aro, other.aro, by_aro))
            .or_else(|| stronger_claim(Colour::White, other.rating, own.rating, by_rating))
            .or(Some((wanted, HIGHER_PLAYER)))
    }

    fn asks_about(&self, index: usize) -> bool {
        self.sheet.asks_about(self.ranked.players[index])
    }

    /// Notes what was done with a player, if they are asked about.
    fn note(&mut self, index: usize, how: &'static str) {
        if self.asks_about(index) {
            let step = PairingStep::Moved { player: self.ranked.no(self.field, index), how };
            if !self.sheet.steps.contains(&step) {
                self.sheet.steps.push(step);
            }
        }
    }

    /// Puts a bracket that has been paired ahead of the reasons that were found in it, if any were.
    fn describe(&mut self, bracket: &Bracket, came_up: &[usize], first_step: usize) {
        if self.sheet.steps.len() == first_step {
            return;
        }
        let is_open = |index: &&usize| self.ranked.rest.open().contains(**index);
        let no = |&index: &usize| self.ranked.no(self.field, index);
        let step = PairingStep::Bracket {
            score: bracket.score,
            residents: bracket.members.len() - bracket.moved_down,
            came_down: bracket.members[..bracket.moved_down].iter().map(no).collect(),
            came_up: came_up.iter().filter(|index| !is_open(index)).map(no).collect(),
            went_down: bracket.members.iter().filter(is_open).map(no).collect(),
        };
        self.sheet.steps.insert(first_step, step);
    }
}
