//! What the marks in the cells mean. That is settled once, from all the cells of a table.

use wallchart_core::event::{
    ByeKind,
    Colour::{self, Black, White},
    Outcome::{self, Draw, Loss, Win},
    StartNo,
};

use super::marks::{ByeWord, CellMarks};
use crate::assemble::from_cards::{CardCell, CardResult, CardSide};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ResultNotation {
    /// `17w1`. A sign is a forfeit.
    Figures,
    /// `W17`, `17:D`. A sign is a forfeit, and so are `X` and `F`.
    Letters,
    /// `w17+`. A forfeit has an `F`, or is `>` or `<`.
    Signs,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Dialect {
    results: ResultNotation,
    /// Of two numbers, the first is the result.
    result_first: bool,
    /// Figures are 3, 1 and 0.
    three_for_a_win: bool,
    /// Blanc, bianco or bílý, where no `w` is White.
    b_is_white: bool,
}

impl Dialect {
    pub(super) fn of(cells: &[&CellMarks]) -> Self {
        let games = || cells.iter().filter(|marks| marks.names_an_opponent());
        let count = |test: &dyn Fn(&CellMarks) -> bool| games().filter(|marks| test(marks)).count();
        let figures = count(&|marks| marks.numbers.len() == 2 || marks.half);
        let letters = 2 * count(&|marks| marks.has('l') || marks.has('d'));
        let signs = count(&|marks| marks.sign.is_some() && marks.numbers.len() == 1 && !marks.half);
        // A few strays do not decide, since even one forfeit in two games would be odd.
        let results = match figures.max(letters) {
            most if 4 * most < signs => ResultNotation::Signs,
            _ if letters > figures => ResultNotation::Letters,
            _ => ResultNotation::Figures,
        };
        let small_at =
            |at: usize| count(&|marks| marks.numbers.len() == 2 && marks.numbers[at] <= 1);
        let result_first = small_at(0) > small_at(1);
        let threes = count(&|marks| {
            marks.numbers.len() == 2 && marks.numbers[usize::from(!result_first)] == 3
        });
        let with = |letters: &str| count(&|marks| letters.chars().any(|letter| marks.has(letter)));
        Self {
            results,
            result_first,
            three_for_a_win: 8 * threes > figures && count(&|marks| marks.half) == 0,
            b_is_white: match results {
                ResultNotation::Letters => {
                    count(&|marks| {
                        marks.letters.len() > 1 && "nscčp".chars().any(|it| marks.has(it))
                    }) > 0
                }
                ResultNotation::Figures | ResultNotation::Signs => with("nscčp") > with("wv"),
            },
        }
    }

    pub(super) fn counts_three_for_a_win(self) -> bool {
        self.three_for_a_win
    }

    /// US Chess's `Z`.
    pub(super) fn is_a_drawn_forfeit(self, marks: &CellMarks) -> bool {
        self.results == ResultNotation::Letters
            && marks.letters == ['z']
            && marks.sign.is_none()
            && marks.numbers.len() < 2
    }

    /// The opponent is the number as written. `None` if the marks make no sense together.
    pub(super) fn cell(self, marks: &CellMarks) -> Option<CardCell> {
        if self.is_a_drawn_forfeit(marks) {
            return Some(CardCell::Bye(ByeKind::Half));
        }
        let (opponent, figure) = match marks.numbers[..] {
            [] => (0, None),
            [first, second] if self.result_first => (second, Some(first)),
            [first, second] => (first, Some(second)),
            [only] if self.is_a_score(only, marks) => (0, Some(only)),
            [only] => (only, None),
            _ => return None,
        };
        let figure = match (figure, self.three_for_a_win) {
            (None, _) => marks.half.then_some(Draw),
            (Some(0), _) => Some(Loss),
            (Some(1), false) | (Some(3), true) => Some(Win),
            (Some(1), true) => Some(Draw),
            _ => return None,
        };
        if opponent == 0 && marks.half && figure == Some(Win) {
            return None;
        } else if opponent == 0 {
            return Some(self.without_opponent(marks, figure));
        }
        let mut letters = marks.letters.clone();
        let mut take = |letter: char| {
            letters.iter().position(|&other| other == letter).map(|at| letters.remove(at)).is_some()
        };
        let is_forfeit =
            take('f') | take('k') | matches!(marks.word, Some(ByeWord::Forfeit | ByeWord::Bye));
        let decided = |outcome: Outcome| match (is_forfeit, outcome) {
            (true, Win | Loss) => CardResult::Forfeit { won: outcome == Win },
            _ => CardResult::Played(outcome),
        };
        let by_letters = self.results == ResultNotation::Letters;
        let mark = match (figure, marks.sign) {
            (Some(outcome), _) => decided(outcome),
            _ if take('l') => decided(Loss),
            _ if take('d') || take('r') => decided(Draw),
            // US Chess's win and loss in a game whose two results do not add up.
            (_, None) if by_letters && marks.letters.len() == 1 && take('n') => decided(Win),
            (_, None) if by_letters && marks.letters.len() == 1 && take('s') => decided(Loss),
            _ if take('x') => {
                if by_letters {
                    CardResult::Forfeit { won: true }
                } else {
                    decided(Draw)
                }
            }
            (_, None) if by_letters && is_forfeit && !marks.has('w') => decided(Loss),
            (_, None) if by_letters && take('w') => decided(Win),
            (_, Some('=')) => decided(Draw),
            (_, Some(sign @ ('+' | '-'))) if self.results == ResultNotation::Signs => {
                decided(if sign == '+' { Win } else { Loss })
            }
            (_, Some(sign)) => CardResult::Forfeit { won: matches!(sign, '+' | '>') },
            (_, None) => CardResult::Pending,
        };
        let colour = match letters[..] {
            [] => None,
            [letter] => Some(self.colour(letter)?),
            _ => return None,
        };
        Some(CardCell::Game(CardSide { opponent: StartNo(opponent), colour, mark, unrated: false }))
    }

    /// A lone 1 may be a point for a bye (`-1`) or player 1 (`1-`), and a lone 0 nobody (`0:W`).
    fn is_a_score(self, number: u32, marks: &CellMarks) -> bool {
        let could_be = number <= 1 || number == 3 && self.three_for_a_win;
        let stands_alone = marks.letters.is_empty()
            && !marks.half
            && match marks.sign {
                None => !marks.has_colon,
                Some('-') => self.results != ResultNotation::Signs && marks.leads_with_sign,
                Some(_) => false,
            };
        // Among results in figures, `1k` lacks an opponent and not a result.
        let is_unplayed = self.results == ResultNotation::Figures
            && matches!(marks.letters[..], ['k' | 'f'])
            && marks.sign.is_none()
            && !marks.half;
        could_be
            && (is_unplayed
                || marks.word.is_some_and(|word| word != ByeWord::Forfeit)
                || stands_alone)
    }

    fn colour(self, letter: char) -> Option<Colour> {
        match letter {
            'w' | 'v' | 'б' => Some(White),
            'b' if self.b_is_white => Some(White),
            'b' | 's' | 'n' | 'z' | 'm' | 'c' | 'č' | 'p' | 'ч' => Some(Black),
            _ => None,
        }
    }

    fn without_opponent(self, marks: &CellMarks, figure: Option<Outcome>) -> CardCell {
        let by_letters = self.results == ResultNotation::Letters;
        let worth = figure.or(match marks.sign {
            Some('+' | '>') => Some(Win),
            Some('=') => Some(Draw),
            Some(_) if !marks.leads_with_sign && marks.letters.is_empty() => Some(Loss),
            _ => None,
        });
        CardCell::Bye(match (marks.word, worth, &marks.letters[..]) {
            (Some(ByeWord::HalfBye), ..) | (_, Some(Draw), _) | (_, None, ['h' | 'd']) => {
                ByeKind::Half
            }
            (Some(ByeWord::FullBye), ..) => ByeKind::Full,
            (Some(ByeWord::Away), ..) | (_, Some(Loss), _) => ByeKind::Zero,
            (_, Some(Win), _) | (Some(ByeWord::Bye), ..) | (_, _, ['w' | 'b']) => ByeKind::Pairing,
            (_, _, ['x']) if by_letters => ByeKind::Full,
            (_, _, ['x']) => ByeKind::Half,
            (_, _, ['u']) if !by_letters => ByeKind::Pairing,
            (_, _, ['f']) if !by_letters && marks.numbers == [0] => ByeKind::Full,
            (None, _, []) => return CardCell::Open,
            _ => ByeKind::Zero,
        })
    }
}
