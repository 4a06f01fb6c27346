//! Codes such as `BH/C1/P`.

use std::{cmp::Ordering, fmt, str::FromStr};

use super::{Definition, NamedOrder, TeamDefinition, TiebreakValue};
use crate::{SpecError, event::Rating, sorting::CompactSort};

/// A tie-break with its modifiers. It is read from a code such as `BH/C1`, and prints as typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiebreak {
    definition: &'static Definition,
    pub(super) modifiers: Modifiers,
    typed: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Modifiers {
    pub cut_lowest: u8,
    pub cut_highest: u8,
    /// In half points.
    pub limit_shift: i8,
    pub forfeits_played: bool,
    pub fore: bool,
    pub reversed: bool,
    pub unrated_as: Option<Rating>,
    pub divisor: Option<u8>,
}

/// Each modifier's letter, and how it is written.
pub(super) const MODIFIERS: [(char, &str); 8] = [
    ('C', "/C1 (cut the lowest)"),
    ('M', "/M1 (cut the lowest and the highest)"),
    ('L', "/L+1 or /L-1 (move the limit by half a point)"),
    ('P', "/P (count forfeits as played)"),
    ('F', "/F (use Fore Buchholz)"),
    ('R', "/R (reverse the order)"),
    ('U', "/U1400 (a rating for the unrated)"),
    ('K', "/K5 (divide Buchholz by 5)"),
];

impl Tiebreak {
    /// The tie-break without its modifiers.
    pub fn definition(&self) -> &'static Definition {
        self.definition
    }

    /// In words, such as `Buchholz Cut-1`.
    pub fn name(&self) -> String {
        self.modifiers.after(self.definition.name())
    }

    /// What it is, with any cut, in a sentence or two.
    pub fn summary(&self) -> String {
        self.modifiers.with_cuts(self.definition.code(), self.definition.summary())
    }

    /// Whether the lower of two values ranks first.
    pub fn lower_is_better(&self) -> bool {
        self.definition.lower_is_better != self.modifiers.reversed
    }

    /// Whether it is made from the players' ratings.
    pub fn needs_ratings(&self) -> bool {
        self.definition.modifiers.contains('U')
            || matches!(self.definition.code(), "OAVG" | "OPERF")
    }

    /// Whether FIDE's rules define it.
    pub fn is_fides(&self) -> bool {
        self.definition.source().starts_with("FIDE")
    }

    /// The better value first, and no value last.
    pub(crate) fn order(&self, a: Option<TiebreakValue>, b: Option<TiebreakValue>) -> Ordering {
        TiebreakValue::order(a, b, self.lower_is_better())
    }
}

impl fmt::Display for Tiebreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.typed)
    }
}

impl FromStr for Tiebreak {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let typed = text.trim();
        // The Handbook's prose has BH-C1 for BH/C1.
        let code = typed.to_uppercase().replace('-', "/").replace("/L/", "/L-");
        let mut parts = code.strip_prefix("OTHER_").unwrap_or(&code).split('/');
        let name = parts.next().unwrap_or_default();
        let definition = Definition::with_code(name).ok_or_else(|| unknown(typed, name))?;
        let modifiers = Modifiers::read(parts, definition.modifiers, typed, definition.name())?;
        Ok(Self { definition, modifiers, typed: typed.to_owned() })
    }
}

impl Modifiers {
    /// From the parts of a code after its first. `letters` are those that the tie-break takes.
    pub fn read<'p>(
        parts: impl Iterator<Item = &'p str>,
        letters: &str,
        typed: &str,
        name: &str,
    ) -> Result<Self, SpecError> {
        let mut modifiers = Self::default();
        let mut seen = String::new();
        for part in parts {
            let letter = part.chars().next().filter(|&letter| letters.contains(letter));
            let Some(letter) = letter.filter(|&letter| modifiers.set(letter, &part[1..]).is_some())
            else {
                return Err(bad_modifier(typed, part, letters, name));
            };
            let sort = if letter == 'M' { 'C' } else { letter };
            if seen.contains(sort) {
                return Err(SpecError(format!("\"{typed}\" has two modifiers of the same kind.")));
            }
            seen.push(sort);
        }
        Ok(modifiers)
    }

    /// A tie-break's name, followed by these in words.
    pub fn after(self, name: &str) -> String {
        let mut name = name.to_owned();
        match (self.cut_lowest, self.cut_highest) {
            (0, _) => {}
            (cuts, 0) => name += &format!(" Cut-{cuts}"),
            (cuts, _) => name += &format!(" Median-{cuts}"),
        }
        let shift = crate::event::Points::HALF * self.limit_shift.abs().into();
        let details = [
            (self.limit_shift > 0).then(|| format!("limit raised by {shift}")),
            (self.limit_shift < 0).then(|| format!("limit lowered by {shift}")),
            self.fore.then(|| "Fore".to_owned()),
            self.forfeits_played.then(|| "forfeits as played".to_owned()),
            self.reversed.then(|| "reversed".to_owned()),
            self.divisor.map(|divisor| format!("divided by {divisor}")),
            self.unrated_as.map(|rating| format!("unrated as {rating}")),
        ];
        let details: Vec<String> = details.into_iter().flatten().collect();
        if details.is_empty() { name } else { format!("{name} ({})", details.join(", ")) }
    }

    pub fn with_cuts(self, code: &str, summary: &str) -> String {
        // A progressive score is the one sum that has no opponents in it.
        let cut = match (self.cut_lowest, self.cut_highest) {
            (0, _) => return summary.to_owned(),
            (1, _) if code == "PS" => "The score after the first round is".to_owned(),
            (cuts, _) if code == "PS" => format!("The scores after the first {cuts} rounds are"),
            (1, 0) => "One round, normally that against the weakest opponent, is".to_owned(),
            (1, _) => "Two rounds, normally those against the weakest and the strongest opponent, \
                       are"
            .to_owned(),
            (cuts, 0) => format!("The rounds against the {cuts} weakest opponents are normally"),
            (cuts, _) => format!(
                "The rounds against the {cuts} weakest and {cuts} strongest opponents are normally"
            ),
        };
        format!("{summary} {cut} left out.")
    }

    fn set(&mut self, letter: char, rest: &str) -> Option<()> {
        let cuts = || rest.parse().ok().filter(|cuts| (1..=99).contains(cuts));
        match (letter, rest) {
            ('C', _) => self.cut_lowest = cuts()?,
            ('M', _) => (self.cut_lowest, self.cut_highest) = (cuts()?, cuts()?),
            // Without its sign, programs read a limit in different ways.
            ('L', _) if rest.starts_with(['+', '-']) => {
                self.limit_shift = rest.parse().ok().filter(|shift| (-99..=99).contains(shift))?;
            }
            ('U', _) => self.unrated_as = Some(Rating(rest.parse().ok()?)),
            ('K', _) => self.divisor = Some(cuts()?),
            ('P', "") => self.forfeits_played = true,
            ('F', "") => self.fore = true,
            ('R', "") => self.reversed = true,
            _ => return None,
        }
        Some(())
    }
}

fn bad_modifier(typed: &str, part: &str, letters: &str, name: &str) -> SpecError {
    let allowed = MODIFIERS.iter().filter(|(letter, _)| letters.contains(*letter));
    let allowed: Vec<&str> = allowed.map(|&(_, usage)| usage).collect();
    let takes = if allowed.is_empty() { "no modifiers".to_owned() } else { allowed.join(", ") };
    SpecError(format!("\"/{part}\" in \"{typed}\" is not understood. {name} takes {takes}."))
}

fn unknown(typed: &str, name: &str) -> SpecError {
    if TeamDefinition::with_code(name).is_some() || name == "ESB" || name.contains(':') {
        return SpecError(format!("\"{typed}\" is a tie-break for teams, not for players."));
    }
    let likeness = |known: &str| strsim::jaro_winkler(&known.to_uppercase(), name);
    let codes = Definition::all().iter().map(|known| {
        let likeness = likeness(known.code()).max(likeness(known.name()));
        (likeness, format!("{} ({})", known.code(), known.name()))
    });
    let lists = (NamedOrder::all().iter())
        .map(|known| (likeness(known.key()), format!("the list {}", known.key())));
    let mut nearest: Vec<(f64, String)> = codes.chain(lists).collect();
    nearest.compact_sort_by(|a, b| b.0.total_cmp(&a.0));
    let nearest: Vec<String> = nearest.into_iter().take(3).map(|(_, text)| text).collect();
    let all: Vec<&str> = Definition::all().iter().map(Definition::code).collect();
    SpecError(format!(
        "\"{typed}\" is not a tie-break. The nearest are {}. The codes are {}.",
        nearest.join(", "),
        all.join(" ")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(code: &str) -> String {
        code.parse::<Tiebreak>().unwrap_err().to_string()
    }

    #[test]
    fn a_code_is_read_in_any_case_and_order_and_prints_as_typed() {
        for code in ["BH/C1/P", "bh/p/c1", "BH-C1-P"] {
            let tiebreak: Tiebreak = code.parse().unwrap();
            assert_eq!(tiebreak.name(), "Buchholz Cut-1 (forfeits as played)");
            assert_eq!(tiebreak.to_string(), code);
        }
        let name = |code: &str| code.parse::<Tiebreak>().unwrap().name();
        assert_eq!(name("KS/L-2"), "Koya (limit lowered by 1)");
        assert_eq!(name("GE"), name("REP"));
        assert_eq!(name("OTHER_SOLK"), "Solkoff");
    }

    #[test]
    fn an_unknown_code_is_refused_with_the_nearest() {
        assert!(error("Bucholz").contains("The nearest are BH (Buchholz)"));
        assert!(error("AROO").contains("The nearest are ARO "));
        assert!(error("morell").contains("The nearest are the list morrell"));
        assert!(error("BH:GP").contains("for teams"));
    }

    #[test]
    fn a_modifier_that_does_not_fit_is_refused_with_those_that_do() {
        assert!(error("SB/M1").contains("takes /C1 (cut the lowest), /P"));
        assert!(error("KS/L40").contains("/L+1 or /L-1"));
        assert!(error("WIN/C1").contains("no modifiers"));
        assert!(error("BH/C1/M1").contains("two modifiers"));
        for code in ["BH/", "BH/C", "BH/C0", "BH/é", "KS/L-128", ""] {
            assert!(code.parse::<Tiebreak>().is_err(), "{code}");
        }
    }
}
