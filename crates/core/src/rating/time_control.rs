//! A time control, as people and programs write it.

/// The time that each player has.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TimeControl {
    /// In the order of play. There is at least one.
    pub periods: Vec<TimePeriod>,
    /// Seconds added for each move, or of delay.
    pub increment: f64,
    /// The clock waits for those seconds, and does not add them.
    pub is_delay: bool,
    /// The increment is not given from the first move.
    pub begins_late: bool,
    /// Some number in the text has no place in the above.
    has_stray_number: bool,
}

/// Some minutes, for a number of moves or for the rest of the game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct TimePeriod {
    pub moves: Option<u16>,
    pub minutes: f64,
}

/// PGN and TRF give seconds without a unit, where people give minutes.
const SECONDS_FROM: f64 = 180.0;

impl TimeControl {
    /// As much as can be made of the text. `None` if it gives no time.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase().replace("''", "\"");
        let (mut control, mut increment, mut moves) = (Self::default(), None, None);
        let (mut before, mut after_hours) = ("", false);
        for (at, (number, after)) in numbers(&text).into_iter().enumerate() {
            let unit = after.trim_start();
            let is = |starts: &[&str]| starts.iter().any(|start| unit.starts_with(start));
            let follows = |ends: &[&str]| ends.iter().any(|end| before.trim_end().ends_with(end));
            let has_time = !control.periods.is_empty();
            let is_added =
                has_time && follows(&["+", "|", "plus", "d", "delay", "inc", "increment"]);
            let is_seconds = is(&["s", "\"", "″", "”"]) && !is(&["sd"]);
            let is_hours = is(&["h", "std", "stunde"]) || at == 0 && after == ":" && number < 3.0;
            let mut minutes = None;
            if follows(&["move", "zug", "coup"]) && !is(&["min", "sec"]) || is(&["st ", "th "]) {
                control.begins_late |= number > 1.0;
            } else if after == "/" || is(&["mov", "mm", "z", "coup", "jug"]) {
                let is_for_the_last = follows(&["for", "first", "x", "/", "für", "pour", "para"]);
                let last = control.periods.last_mut().filter(|it| it.moves.is_none());
                match last.filter(|_| is_for_the_last) {
                    Some(period) => period.moves = Some(number as u16),
                    None => control.has_stray_number |= moves.replace(number as u16).is_some(),
                }
            } else if is_hours {
                minutes = Some(60.0 * number);
            } else if is(&["m", "'", "′", "’"]) {
                minutes = Some(number);
            } else if is(&["day"]) {
                minutes = Some(24.0 * 60.0 * number);
            } else if is_added || has_time && is_seconds {
                control.has_stray_number |= *increment.get_or_insert(number) != number;
                control.is_delay |= follows(&[" d", ";d", ",d"]) || before == "d";
            } else if number >= SECONDS_FROM || is_seconds {
                minutes = Some(number / 60.0);
            } else {
                minutes = Some(number);
            }
            if let Some(minutes) = minutes.filter(|&minutes| minutes > 0.0) {
                // As in `1h30` and `1 hour and 30 minutes`.
                let goes_on = after_hours && moves.is_none() && is_only_a_unit(before);
                match control.periods.last_mut().filter(|_| goes_on) {
                    Some(period) => period.minutes += minutes,
                    None => control.periods.push(TimePeriod { moves: moves.take(), minutes }),
                }
            }
            (before, after_hours) = (after, is_hours && minutes.is_some());
        }
        control.increment = increment.unwrap_or(0.0);
        control.is_delay |= text.contains("delay");
        control.has_stray_number |= moves.is_some();
        (!control.periods.is_empty()).then_some(control)
    }

    /// The minutes on the clock, plus one for each second of increment or delay.
    pub fn minutes_for_60_moves(&self) -> f64 {
        self.periods.iter().map(|period| period.minutes).sum::<f64>() + self.increment
    }

    /// Whether it says how the whole game is timed, in a way that can mean nothing else. `40/90+30`
    /// does not, and `90/40` may have its minutes first.
    pub fn is_clear(&self) -> bool {
        let Some((last, earlier)) = self.periods.split_last() else { return false };
        let is_usual = |period: &TimePeriod| {
            period.moves.is_some_and(|moves| (1..=60).contains(&moves)) && period.minutes >= 10.0
        };
        !self.has_stray_number
            && earlier.iter().all(is_usual)
            && (last.moves.is_none() || is_usual(last) && !earlier.is_empty())
    }
}

fn is_only_a_unit(text: &str) -> bool {
    text.split_whitespace().filter(|&word| word != "and").count() == 1
        && !text.contains(['+', ',', ';'])
}

/// Each number, with the text that follows it.
fn numbers(text: &str) -> Vec<(f64, &str)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let (mut rest, mut numbers) = (text.trim_start_matches(|letter| !is_digit(letter)), Vec::new());
    while !rest.is_empty() {
        let tail = rest.trim_start_matches(|letter| is_digit(letter) || letter == '.');
        let (after, next) = tail.split_at(tail.find(is_digit).unwrap_or(tail.len()));
        numbers.extend(rest[..rest.len() - tail.len()].parse().map(|number| (number, after)));
        rest = next;
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(text: &str) -> Option<String> {
        let control = TimeControl::read(text).filter(TimeControl::is_clear)?;
        let periods = control.periods.iter().map(|period| match period.moves {
            Some(moves) => format!("{moves}/{}", period.minutes),
            None => period.minutes.to_string(),
        });
        let mark = if control.is_delay { 'd' } else { '+' };
        Some(format!("{} {mark}{}", Vec::from_iter(periods).join(","), control.increment))
    }

    #[test]
    fn each_period_has_its_moves_whichever_is_written_first() {
        for (text, expected) in [
            ("90", "90 +0"),
            ("90+30", "90 +30"),
            ("5400+30", "90 +30"),
            ("G/25 d5", "25 d5"),
            ("G/60;+10", "60 +10"),
            ("1:30 + 10 from move 1", "90 +10"),
            ("1 hour and 50 minutes plus 10 seconds a move", "110 +10"),
            ("All moves in 90 minutes, plus 10 seconds per move", "90 +10"),
            ("36 moves in 1 hour + 30 min", "36/60,30 +0"),
            ("36 moves in 1h30, then 15 minutes to finish", "36/90,15 +0"),
            ("90 min for 40 moves + 30 min + 30 s from move 1", "40/90,30 +30"),
            ("90 min/40 moves + 30 min + 30 sec/move", "40/90,30 +30"),
            ("40/90,SD/30;d10", "40/90,30 d10"),
            ("40/120,20/60", "40/120,20/60 +0"),
            ("40/6000+30:20/3000+30:900+30", "40/100,20/50,15 +30"),
        ] {
            assert_eq!(outline(text).as_deref(), Some(expected), "{text}");
        }
    }

    #[test]
    fn what_could_mean_two_things_is_not_clear() {
        for text in ["fast", "40/90+30", "90/40, 30", "40/2, SD/1", "90+15+30", "90 min or 60 min"]
        {
            assert_eq!(outline(text), None, "{text}");
        }
    }
}
