//! Standard, rapid or blitz, from an event's time control or its title.

use std::{collections::BTreeMap, fmt};

use super::TimeControl;
use crate::{
    SpecError,
    event::{Event, Speed},
    spec::Spec,
};

/// FIDE and the ECF count a game as standard from this many minutes each, with 60 increments.
pub(super) const STANDARD_FROM: f64 = 60.0;
const BLITZ_UP_TO: f64 = 10.0;

impl Speed {
    const NAMES: [(&str, Self); 3] =
        [("standard", Self::Standard), ("rapid", Self::Rapid), ("blitz", Self::Blitz)];

    /// By FIDE's limits. `None` if neither the time control nor the title says.
    pub fn of(event: &Event) -> Option<Self> {
        Pace::of(event).speed(STANDARD_FROM)
    }

    /// Each player's minutes for 60 moves, if the event's time control says.
    pub fn minutes_in(event: &Event) -> Option<f64> {
        Pace::of(event).minutes
    }

    /// The one speed that a title or a pool's name mentions.
    pub fn named_in(text: &str) -> Option<Self> {
        let mut named = words(text).into_iter().filter_map(|word| match word.as_str() {
            "standard" | "standardplay" | "classical" => Some(Self::Standard),
            "rapid" | "rapidplay" | "rapide" | "rapido" | "quick" => Some(Self::Rapid),
            "lightning" | "bullet" | "relampago" => Some(Self::Blitz),
            word if word.starts_with("schnellschach") => Some(Self::Rapid),
            word => word.starts_with("blitz").then_some(Self::Blitz),
        });
        let first = named.next()?;
        named.all(|other| other == first).then_some(first)
    }

    pub(super) fn read(spec: &mut Spec) -> Result<Self, SpecError> {
        Ok(spec.choice("speed", &Self::NAMES)?.unwrap_or(Self::Standard))
    }
}

/// Such as `rapid`.
impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize].0)
    }
}

/// The time controls of an event's games. A play-off may have another than the rest.
#[derive(Clone, Debug, Default)]
pub struct TimeControls(BTreeMap<String, usize>);

impl TimeControls {
    /// Counts one game's, unless it is empty.
    #[inline]
    pub fn add(&mut self, text: &str) {
        if text.is_empty() {
            return;
        }
        match self.0.get_mut(text) {
            Some(count) => *count += 1,
            None => _ = self.0.insert(text.to_owned(), 1),
        }
    }

    /// The most common. It is empty if no game has one.
    pub fn usual(&self) -> &str {
        self.0.iter().max_by_key(|&(_, count)| count).map_or("", |(text, _)| text)
    }
}

/// In small letters.
pub(super) fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['á', 'â'], "a").replace("rapid city", "");
    let words = text.split(|letter: char| !letter.is_alphabetic());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// What an event says of its rate of play.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pace {
    /// Each player's time for 60 moves.
    pub minutes: Option<f64>,
    named: Option<Speed>,
}

impl Pace {
    pub fn of(event: &Event) -> Self {
        let details = event.details();
        let title = [&details.name, details.section.as_deref().unwrap_or_default()];
        Self::new(title, details.time_control.as_deref().unwrap_or_default())
    }

    pub fn new([name, section]: [&str; 2], time_control: &str) -> Self {
        let named = [time_control, section, name].into_iter().find_map(Speed::named_in);
        Self { minutes: minutes(time_control), named }
    }

    /// The time control comes before the title.
    pub fn speed(self, standard_from: f64) -> Option<Speed> {
        let by_clock = self.minutes.map(|minutes| match minutes {
            _ if minutes >= standard_from => Speed::Standard,
            _ if minutes > BLITZ_UP_TO => Speed::Rapid,
            _ => Speed::Blitz,
        });
        by_clock.or(self.named)
    }
}

fn minutes(time_control: &str) -> Option<f64> {
    TimeControl::read(time_control).map(|control| control.minutes_for_60_moves())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_control_is_read_as_people_and_programs_write_it() {
        let written = [
            ("3 min + 2 s", 5.0),
            ("3+2", 5.0),
            ("180+2", 5.0),
            ("600", 10.0),
            ("120 s + 1 s", 3.0),
            ("5'+3''", 8.0),
            ("5:00", 5.0),
            ("G/25 d5", 30.0),
            ("G/5;d0", 5.0),
            ("15 min. + 10 s. per move", 25.0),
            ("15 minutes + 10 seconds increment per move, starting from move 1", 25.0),
            ("10 Minuten + 5 Sekunden ab Zug 1", 15.0),
            ("90+30", 120.0),
            ("1:30 + 10 from move 1", 100.0),
            ("1h30", 90.0),
            ("1.5 hours", 90.0),
            ("All moves in 90 minutes, plus 10 seconds per move", 100.0),
            ("40 moves in 75 min + 15 min", 90.0),
            ("40/120, 60", 180.0),
            ("40/90 SD/30 d10", 130.0),
            ("40/6000+30:20/3000+30:1500+30", 205.0),
            ("100'x40mm + 50'x20mm + 30\" from move 1", 180.0),
        ];
        for (text, expected) in written {
            assert_eq!(minutes(text), Some(expected), "{text}");
        }
        assert_eq!(["", "-", "moves/time, increment"].map(minutes), [None; 3]);
    }

    #[test]
    fn each_federation_has_its_limits() {
        let speeds = |text| [60.0, 30.0].map(|limit| Pace::new(["", ""], text).speed(limit));
        assert_eq!(speeds("10+0"), [Some(Speed::Blitz); 2]);
        assert_eq!(speeds("10+1"), [Some(Speed::Rapid); 2]);
        assert_eq!(speeds("25+10"), [Some(Speed::Rapid), Some(Speed::Standard)]);
        assert_eq!(speeds("30+30"), [Some(Speed::Standard); 2]);
    }

    #[test]
    fn a_title_counts_if_it_names_one_speed_and_the_clock_does_not_say() {
        let speed = |title, clock| Pace::new(title, clock).speed(STANDARD_FROM);
        assert_eq!(speed(["Yeovil Rapidplay", ""], ""), Some(Speed::Rapid));
        assert_eq!(speed(["Rapid and Blitz Festival", "Blitz"], ""), Some(Speed::Blitz));
        assert_eq!(speed(["Blitz Memorial", ""], "90+30"), Some(Speed::Standard));
        for name in ["Rapid and Blitz Festival", "Grand Rapids Open", "Rapid City Open"] {
            assert_eq!(speed([name, ""], ""), None, "{name}");
        }
    }
}
