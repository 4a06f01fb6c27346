//! The cell of a round, taken apart into marks before it is known what they mean.

use crate::fields::is_dash;

/// Words for a round with no opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ByeWord {
    /// Worth what stands beside it, and otherwise a win.
    Bye,
    HalfBye,
    FullBye,
    Away,
    Forfeit,
}

const WORDS: [(ByeWord, &str); 5] = [
    (
        ByeWord::Bye,
        "bye pab exe exempt frei spielfrei freilos vrij libre descansa riposo rip pausa wo",
    ),
    (ByeWord::HalfBye, "hpb half hbye"),
    (ByeWord::FullBye, "fpb"),
    (ByeWord::Away, "zpb abs absent wd wdn withdrawn withdrew np ret"),
    (ByeWord::Forfeit, "def default ff forfeit forf"),
];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct CellMarks {
    pub(super) numbers: Vec<u32>,
    pub(super) half: bool,
    /// The last of `+ = - > <`. An earlier dash stands for a missing opponent or colour.
    pub(super) sign: Option<char>,
    pub(super) leads_with_sign: bool,
    pub(super) has_colon: bool,
    /// In small letters.
    pub(super) letters: Vec<char>,
    pub(super) word: Option<ByeWord>,
}

impl CellMarks {
    /// `None` for text that no dialect has.
    pub(super) fn of(cell: &str) -> Option<Self> {
        let leads_with_sign = cell.starts_with(|c| is_dash(c) || "+=".contains(c));
        let mut marks = Self { leads_with_sign, has_colon: cell.contains(':'), ..Self::default() };
        let mut rest = Some(cell).filter(|cell| cell.len() <= 30)?;
        while let Some(first) = rest.chars().next() {
            let run = |test: fn(char) -> bool| rest.find(|c| !test(c)).unwrap_or(rest.len());
            let half =
                ["½", "1/2", "0.5", "0,5", ".5", ",5"].iter().find(|half| rest.starts_with(**half));
            let length = if let Some(half) = half {
                marks.half = true;
                half.len()
            } else if first.is_ascii_digit() {
                let digits = run(|c| c.is_ascii_digit());
                marks.numbers.push(rest[..digits].parse().ok()?);
                // A spreadsheet's 1.0 is one number.
                digits + if matches!(&rest[digits..], ".0" | ",0") { 2 } else { 0 }
            } else if first.is_alphabetic() {
                let length = run(char::is_alphabetic);
                marks.add_letters(&rest[..length].to_lowercase())?;
                length
            } else {
                match first {
                    '+' | '=' | '>' | '<' => marks.sign = Some(first),
                    dash if is_dash(dash) => marks.sign = marks.sign.or(Some('-')),
                    ' ' | ':' | '/' | '.' | ',' | ';' | '(' | ')' | '*' | '_' | '?' | '·' => {}
                    _ => return None,
                }
                first.len_utf8()
            };
            rest = &rest[length..];
        }
        (marks.numbers.len() + usize::from(marks.half) <= 2 && marks.letters.len() <= 3)
            .then_some(marks)
    }

    fn add_letters(&mut self, run: &str) -> Option<()> {
        match WORDS.iter().find(|(_, words)| words.split(' ').any(|word| word == run)) {
            // After an opponent these are a colour and a draw.
            Some(_) if run == "wd" && !self.numbers.is_empty() => self.letters.extend(['w', 'd']),
            Some(&(word, _)) => self.word = Some(word),
            None if run.chars().count() <= 2
                && run.chars().all(|c| "wbsnzvmcčpбчldrxfhuk".contains(c)) =>
            {
                self.letters.extend(run.chars());
            }
            None => return None,
        }
        Some(())
    }

    pub(super) fn has(&self, letter: char) -> bool {
        self.letters.contains(&letter)
    }

    /// A number that can only be an opponent, with a colour or result beside it.
    pub(super) fn names_an_opponent(&self) -> bool {
        match self.numbers[..] {
            // `R2` is more often a round than a draw.
            [_] if self.letters == ['r'] => false,
            [first, second] => first.max(second) > 0,
            [only] if !self.letters.is_empty() || self.half => only > 0,
            [only] => only > 1 && self.sign.is_some(),
            _ => false,
        }
    }
}
