//! Makes a group into two equal columns (7.3, 7.4) and pairs them (6.2, 6.3).

use std::cmp::Reverse;

use super::RoundInHand;
use crate::{
    event::Colour,
    pairing::{
        Obstacle, PairingStep, matching::FeasibleMatching, order_columns::Columns,
        ranked_players::absolute,
    },
};

#[derive(Clone, Debug, Default)]
pub(super) struct ColourColumns {
    /// White is on the left.
    columns: Columns,
    /// Its open vertices are the members who have no opponent yet.
    waiting: FeasibleMatching,
    movable: Vec<usize>,
    pairs: Vec<(usize, usize)>,
}

impl ColourColumns {
    /// The members must be pairable among themselves.
    pub(super) fn pair(&mut self, round: &mut RoundInHand<'_>, members: &[usize]) {
        self.waiting.reset_to(round.ranked.graph.size(), members.iter().copied());
        self.pairs.clear();
        loop {
            self.form(round);
            if self.columns.pair(round.ranked) {
                break;
            }
            self.pair_stuck_row(round);
        }
        let first_across = self.pairs.len();
        self.pairs.extend(self.columns.pairs());
        if !round.sheet.asked_about.is_empty() {
            (0..self.columns.left.len())
                .for_each(|row| self.give_reasons(round, row, &self.pairs[first_across..]));
        }
        self.pairs.iter().for_each(|&(a, b)| round.seat(a, b));
    }

    fn form(&mut self, round: &RoundInHand<'_>) {
        let (ranked, waiting) = (&*round.ranked, self.waiting.open());
        let due = |colour: Option<Colour>| {
            waiting.iter().filter(move |&index| ranked.colour_wanted(index) == colour)
        };
        self.columns.fill(due(Some(Colour::White)), due(Some(Colour::Black)));
        let Columns { left: whites, right: blacks, .. } = &mut self.columns;
        // Chapter 5, where nobody has played: the top half against the bottom half.
        if whites.is_empty() && blacks.is_empty() {
            whites.extend(due(None));
            blacks.extend(whites.drain(whites.len() / 2..));
            return;
        }
        for index in due(None) {
            if whites.len() <= blacks.len() { whites.push(index) } else { blacks.push(index) }
        }

        let from_white = whites.len() > blacks.len();
        let (longer, shorter) =
            if from_white { (&mut *whites, &mut *blacks) } else { (&mut *blacks, &mut *whites) };
        let moving = (longer.len() - shorter.len()) / 2;
        if moving > 0 {
            // Nobody moves against a colour limit (2.2). Enough others can, as the group is pairable.
            self.movable.clear();
            self.movable
                .extend(longer.extract_if(.., |index| absolute(ranked.wants[*index]).is_none()));
            self.movable.sort_unstable_by_key(|&index| {
                let figures = round.figures[index];
                let lowest_aro = (figures.aro, Reverse(figures.rating));
                let (lowest, highest) = (from_white.then_some(lowest_aro), Reverse(lowest_aro));
                (lowest, highest, ranked.players[index])
            });
            shorter.extend(&self.movable[..moving]);
            longer.extend(&self.movable[moving..]);
        }
        round.sort_column(Colour::White, whites);
        round.sort_column(Colour::Black, blacks);
    }

    /// 6.3: a White who can have no Black looks down their own column, and then up it. If that
    /// would leave others without an opponent, they take a Black ahead of the rows above.
    fn pair_stuck_row(&mut self, round: &mut RoundInHand<'_>) {
        let row = self.columns.first_stuck_row();
        let (whites, blacks) = (&self.columns.left, &self.columns.right);
        let (white, graph) = (whites[row], &round.ranked.graph);
        let candidates = whites[row + 1..].iter().chain(whites[..row].iter().rev()).chain(blacks);
        self.waiting.complete(graph);
        let opponent = self
            .waiting
            .take_first(graph, white, candidates.copied())
            .expect("the members can be paired among themselves");
        self.pairs.push((white, opponent));
        if round.asks_about(white) {
            self.give_reasons(round, row, &[(white, opponent)]);
            if whites.contains(&opponent) {
                round.note(
                    white,
                    "could not be paired with anybody in the Black column, and so met the \
                     nearest possible player in the White column, looking down it and then up \
                     (6.3)",
                );
            }
        }
    }

    /// For whoever is asked about in a row, given the pairs that were made from these columns.
    fn give_reasons(&self, round: &mut RoundInHand<'_>, row: usize, pairs: &[(usize, usize)]) {
        let (field, white, black) = (round.field, self.columns.left[row], self.columns.right[row]);
        let has_played = |index: &usize| round.ranked.wants[*index].is_some();
        let is_first_game = !self.columns.left.iter().chain(&self.columns.right).any(has_played);
        let rule = match is_first_game {
            true => "the top half meets the bottom half, in order",
            false => {
                "the White column, starting from the lowest average rating of opponents (ARO), \
                 meets the Black column, starting from the highest rated (6.2)"
            }
        };
        let row_of = |index: usize| self.columns.right.iter().position(|&other| other == index);
        let is_taken_above = pairs.iter().take(row).any(|&(_, opponent)| opponent == black);
        let took_higher = pairs.get(row).is_some_and(|&(_, opponent)| row_of(opponent) < Some(row));
        // A pair that is made alone, as for a stuck row, follows no earlier board.
        let passed_over = match pairs.len() > 1 && (is_taken_above || took_higher) {
            true => Obstacle::TakenEarlier,
            false => Obstacle::RestUnpairable,
        };
        let obstacle = (!pairs.contains(&(white, black)))
            .then(|| round.ranked.bar(field, white, black).unwrap_or(passed_over));

        for (index, across, column) in
            [(white, black, Colour::White), (black, white, Colour::Black)]
        {
            if !round.asks_about(index) {
                continue;
            }
            let (player, has_moved) =
                (round.ranked.no(field, index), round.ranked.colour_wanted(index) == Some(!column));
            if round.ranked.wants[index].is_some() && (column == Colour::White || has_moved) {
                let hundredths = ((round.figures[index].aro * 100 + (1 << 19)) >> 20) as i64;
                round.sheet.steps.push(PairingStep::Figure { player, name: "ARO", hundredths });
            }
            if has_moved {
                round.note(index, match column {
                    Colour::Black => "was moved to the Black column: too many were due White, and those with \
                         the lowest ARO move unless the colour rules forbid it (7.3)",
                    Colour::White => "was moved to the White column: too many were due Black, and those with \
                         the highest ARO move unless the colour rules forbid it (7.4)",
                });
            }
            round.sheet.obvious(player, round.ranked.no(field, across), rule, obstacle);
        }
    }
}
