//! A name followed by its settings, such as `crouch:tail=reverse:gap=1`. Pairing systems, rating
//! schemes and outcome models are all chosen this way.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

/// A name or setting that was not understood. The message says what would be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SpecError(pub(crate) String);

impl SpecError {
    /// `what` is the kind of thing looked for, such as "pairing system".
    pub(crate) fn unknown(what: &str, given: &str, known: &[&str]) -> Self {
        let likeness =
            |name: &str| strsim::jaro_winkler(&name.to_lowercase(), &given.to_lowercase());
        let nearest = known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let guess = match nearest {
            Some(name) if likeness(name) > 0.75 => format!(" Did you mean \"{name}\"?"),
            _ => String::new(),
        };
        match known {
            [] => Self(format!("\"{given}\" is not a {what}: there are none.")),
            _ => Self(format!(
                "\"{given}\" is not a {what}.{guess} Choose from: {}.",
                known.join(", ")
            )),
        }
    }
}

/// The one of `all` whose key was typed, in capitals or not. `what` names their kind.
pub(crate) fn one_of<T: Copy>(
    what: &str,
    text: &str,
    all: &[T],
    key: fn(T) -> &'static str,
) -> Result<T, SpecError> {
    let keys = Vec::from_iter(all.iter().copied().map(key));
    let found = keys.iter().position(|key| key.eq_ignore_ascii_case(text.trim()));
    found.map(|at| all[at]).ok_or_else(|| SpecError::unknown(what, text, &keys))
}

/// A setting as the subject of a sentence. The app's forms have labels, and never show a key.
pub(crate) fn setting_in_words(key: &str) -> String {
    let words = match key {
        "absences" => "The number of absences that score",
        "bonus" => "The bonus threshold",
        "bottom" => "The lowest rating",
        "cap" => "The largest rating gap",
        "carry" => "The number of games brought forward",
        "draws" => "The share of draws",
        "half-byes" => "The percentage who take a half-point bye",
        "juniorage" => "The age limit for juniors",
        "juniork" => "K for juniors",
        "k" => "K",
        "meetings" => "The number of games between the same two players",
        "min" => "The number of games for a first grade",
        "newgames" => "The number of games for which a player is new",
        "newk" => "K for new players",
        "noise" => "The gap between rating and true strength",
        "replays" => "The number of simulations",
        "seed" => "The random seed",
        "start" => "The starting rating",
        "top" => "The top figure",
        "unrated" => "The rating for unrated players",
        "white" => "White's advantage",
        "cycles" | "passes" | "players" | "rounds" | "sections" => {
            return format!("The number of {key}");
        }
        "floor" | "gap" | "limit" | "steepness" | "unit" => return format!("The {key}"),
        _ => return format!("The setting \"{key}\""),
    };
    words.to_owned()
}

/// Take each setting once, then call [`Spec::finish`] to refuse whatever is left.
pub(crate) struct Spec {
    name: String,
    given: Vec<(String, String)>,
    asked: Vec<&'static str>,
}

impl Spec {
    pub(crate) fn parse(text: &str) -> Result<Self, SpecError> {
        let text = text.to_lowercase();
        let mut parts = text.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default().to_owned();
        let mut given: Vec<(String, String)> = Vec::new();
        for part in parts {
            let Some((key, value)) = part.split_once('=') else {
                return Err(SpecError(format!(
                    "The setting \"{part}\" of {name} needs a value: write {part}=…"
                )));
            };
            let key = key.trim();
            if given.iter().any(|(earlier, _)| earlier == key) {
                return Err(SpecError(format!("The setting \"{key}\" of {name} is given twice.")));
            }
            given.push((key.to_owned(), value.trim().to_owned()));
        }
        Ok(Self { name, given, asked: Vec::new() })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn text(&mut self, key: &'static str) -> Option<String> {
        self.asked.push(key);
        let at = self.given.iter().position(|(given, _)| given == key)?;
        Some(self.given.remove(at).1)
    }

    pub(crate) fn number<T>(
        &mut self,
        key: &'static str,
        range: RangeInclusive<T>,
    ) -> Result<Option<T>, SpecError>
    where
        T: FromStr + PartialOrd + Display,
    {
        let Some(text) = self.text(key) else { return Ok(None) };
        match text.parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => Err(SpecError(format!(
                "{} must be a number from {} to {}, not \"{text}\".",
                setting_in_words(key),
                range.start(),
                range.end()
            ))),
        }
    }

    pub(crate) fn choice<T: Copy>(
        &mut self,
        key: &'static str,
        choices: &[(&str, T)],
    ) -> Result<Option<T>, SpecError> {
        let Some(text) = self.text(key) else { return Ok(None) };
        match choices.iter().find(|(name, _)| *name == text) {
            Some(&(_, value)) => Ok(Some(value)),
            None => {
                let names: Vec<&str> = choices.iter().map(|&(name, _)| name).collect();
                Err(SpecError::unknown(&format!("value of the setting \"{key}\""), &text, &names))
            }
        }
    }

    /// The name with the settings that have not been taken, for another reader to finish.
    pub(crate) fn rest(self) -> String {
        self.given.iter().fold(self.name, |text, (key, value)| format!("{text}:{key}={value}"))
    }

    pub(crate) fn finish(self) -> Result<(), SpecError> {
        match self.given.first() {
            Some((key, _)) => {
                Err(SpecError::unknown(&format!("setting of {}", self.name), key, &self.asked))
            }
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_are_read_in_any_case_and_order() {
        let mut spec = Spec::parse("Crouch: GAP=1 :tail=reverse").unwrap();
        assert_eq!(spec.name(), "crouch");
        assert_eq!(spec.choice("tail", &[("look-ahead", 0), ("reverse", 1)]), Ok(Some(1)));
        assert_eq!(spec.number("gap", 1..=9), Ok(Some(1)));
        assert_eq!(spec.finish(), Ok(()));
    }

    #[test]
    fn a_misspelt_setting_is_refused_with_the_nearest() {
        let mut spec = Spec::parse("crouch:gapp=1").unwrap();
        assert_eq!(spec.number("gap", 1..=9), Ok(None));
        assert!(spec.finish().unwrap_err().to_string().contains("Did you mean \"gap\"?"));
    }

    #[test]
    fn a_number_out_of_range_is_refused_with_the_range() {
        let error = Spec::parse("crouch:gap=0").unwrap().number("gap", 1..=9).unwrap_err();
        assert!(error.to_string().contains("from 1 to 9"));
    }
}
