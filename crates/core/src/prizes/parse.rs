//! Reading a prize list as a person types it.

use std::{ops::RangeInclusive, str::FromStr};

use super::{Class, Money, Prize, PrizeList, Ties, money::Currency};
use crate::{SpecError, standings::Category};

/// One bit of a word says whether a player may win in a class.
const MOST_CLASSES: usize = u64::BITS as usize;
const MOST_PLACES: usize = 200;

/// Lines end at a line break or a semicolon. Every faulty line is reported.
impl FromStr for PrizeList {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let typed = text.trim_start_matches('\u{feff}').trim_end();
        let mut list = Self {
            typed: typed.to_owned(),
            classes: Vec::new(),
            ties: Ties::default(),
            coin: Money(1),
            currency: Currency::default(),
        };
        let mut faults = Vec::new();
        let lines = (1..).zip(typed.lines()).filter(|(_, line)| !line.trim().starts_with('#'));
        for (number, line) in lines {
            for part in line.split(';').map(str::trim).filter(|part| !part.is_empty()) {
                if let Err(cause) = list.read_line(part) {
                    faults.push(format!("Line {number} ({part}): {cause}"));
                }
            }
        }
        if faults.is_empty() {
            faults = list.faults();
        }
        if faults.is_empty() { Ok(list) } else { Err(SpecError(faults.join("\n"))) }
    }
}

impl PrizeList {
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let at_money = || line.char_indices().find(|&(at, _)| Currency::starts(&line[at..]));
        let (label, rest) = match (line.split_once(':'), at_money()) {
            (Some(parts), _) => parts,
            (None, Some((at, _))) => line.split_at(at),
            (None, None) if line.chars().all(|c| c.is_ascii_digit() || " ,./".contains(c)) => {
                ("", line)
            }
            (None, None) => {
                return Err(
                    "write who it is for, a colon and the prizes, as in \"U1600: 40, 20\"."
                        .to_owned(),
                );
            }
        };
        let (label, rest) = (label.trim(), rest.trim());
        match label.to_lowercase().as_str() {
            "ties" | "tie" => self.ties = ties(rest)?,
            "coin" | "smallest coin" | "round to" => {
                self.coin = Some(self.money(rest)?)
                    .filter(|&coin| coin > Money::ZERO)
                    .ok_or("the coin must be more than nothing.")?;
            }
            _ => self.read_prizes(label, rest)?,
        }
        Ok(())
    }

    fn read_prizes(&mut self, label: &str, items: &str) -> Result<(), String> {
        let (places, label) = leading_places(label);
        let (category, by_performance) = class_of(label)?;
        let mut prizes = Vec::new();
        for item in split_items(items) {
            prizes.push(self.prize_of(item)?);
        }
        let (first, last) = places.map_or((1, 1), RangeInclusive::into_inner);
        match prizes.len() {
            0 => return Err("there is no prize after the colon.".to_owned()),
            count if last.max(first.saturating_add(count - 1)) > MOST_PLACES => {
                return Err(format!("a class may have {MOST_PLACES} prizes at most."));
            }
            1 => prizes.resize(last + 1 - first, prizes[0].clone()),
            count if first != last && count != last + 1 - first => {
                return Err("give one prize for all these places, or one for each.".to_owned());
            }
            _ => {}
        }

        let name = |category: &Option<Category>| category.as_ref().map(Category::name);
        let is_same = |class: &Class| {
            name(&class.category) == name(&category) && class.by_performance == by_performance
        };
        let at = self.classes.iter().position(is_same).unwrap_or(self.classes.len());
        if at == MOST_CLASSES {
            return Err(format!("a list may have {MOST_CLASSES} classes at most."));
        } else if at == self.classes.len() {
            self.classes.push(Class { category, by_performance, prizes: Vec::new() });
        }
        let known = &mut self.classes[at].prizes;
        known.resize(known.len().max(first - 1 + prizes.len()), Prize::default());
        known[first - 1..].iter_mut().zip(prizes).try_for_each(|(known, more)| add(known, more))
    }

    fn prize_of(&mut self, item: &str) -> Result<Prize, String> {
        let mut prize = Prize::default();
        for part in outside_quotes(item, |rest| rest.starts_with('+')) {
            let unquoted = part.trim_matches(['"', '“', '”']);
            let is_money = part.contains(|c: char| c.is_ascii_digit()) || Currency::starts(part);
            let more = match unquoted == part && is_money {
                true => Prize { amount: self.money(part)?, trophy: None },
                false => Prize { amount: Money::ZERO, trophy: Some(unquoted.to_owned()) },
            };
            add(&mut prize, more)?;
        }
        Ok(prize)
    }

    fn money(&mut self, text: &str) -> Result<Money, String> {
        let (amount, currency) = Money::read(text).ok_or_else(|| {
            format!(
                "\"{text}\" is not clearly an amount. Write 1000 or 12.50, with a comma and a space \
                 between prizes. Put a prize that is not money in quotation marks."
            )
        })?;
        match (self.currency.mark(), currency.mark()) {
            ("", _) => self.currency = currency,
            (known, new) if new.is_empty() || new == known => {}
            (known, new) => return Err(format!("the list has both {known} and {new}.")),
        }
        Ok(amount)
    }

    fn faults(&self) -> Vec<String> {
        if self.classes.is_empty() {
            return vec![
                "There are no prizes. Write a line such as \"Places: 200, 100, 50\".".to_owned(),
            ];
        }
        let mut faults = Vec::new();
        for class in &self.classes {
            let name = class.category.as_ref().map_or("Places".to_owned(), Category::to_string);
            if let Some(at) = class.prizes.windows(2).position(|two| two[0].amount < two[1].amount)
            {
                let [earlier, later] = [at, at + 1].map(|at| self.write(class.prizes[at].amount));
                faults.push(format!(
                    "{name}: prize {} is {later}, which is more than the {earlier} before it.",
                    at + 2
                ));
            }
            if let Some(odd) = class.prizes.iter().find(|prize| prize.amount.0 % self.coin.0 != 0) {
                let (amount, coin) = (self.write(odd.amount), self.write(self.coin));
                faults.push(format!("{name}: {amount} cannot be paid in coins of {coin}."));
            }
        }
        faults
    }
}

fn add(prize: &mut Prize, more: Prize) -> Result<(), String> {
    if prize.amount > Money::ZERO && more.amount > Money::ZERO {
        return Err("one place is given two amounts.".to_owned());
    }
    prize.amount = prize.amount + more.amount;
    prize.trophy = match (prize.trophy.take(), more.trophy) {
        (Some(first), Some(second)) => Some(format!("{first} and {second}")),
        (first, second) => first.or(second),
    };
    Ok(())
}

fn ties(text: &str) -> Result<Ties, String> {
    match text.to_lowercase().replace([' ', '-'], "").as_str() {
        "shared" | "share" | "equal" | "equally" | "sharedequally" | "split" => Ok(Ties::Shared),
        "hort" | "hortsystem" => Ok(Ties::Hort),
        "tiebreak" | "tiebreaks" | "bytiebreak" => Ok(Ties::ByTiebreak),
        _ => Err("ties are \"shared\", \"Hort\" or \"tie-break\".".to_owned()),
    }
}

/// The places of a label such as `2nd U1600` or `4th-10th`, and the rest of it.
fn leading_places(label: &str) -> (Option<RangeInclusive<usize>>, &str) {
    let place = |word: &str| {
        let words = ["first", "second", "third", "fourth", "fifth"];
        let figure =
            ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)?.parse().ok());
        figure
            .or_else(|| Some(words.iter().position(|other| *other == word)? + 1))
            .filter(|&at| at > 0)
    };
    let (word, rest) = label.split_once(' ').unwrap_or((label, ""));
    let word = word.to_lowercase();
    let (first, last) = word.split_once(['-', '–']).unwrap_or((&word, &word));
    match (place(first), place(last)) {
        (Some(first), Some(last)) if first <= last => (Some(first..=last), rest),
        _ => (None, label),
    }
}

fn class_of(label: &str) -> Result<(Option<Category>, bool), String> {
    let mut words: Vec<&str> = label.split_whitespace().collect();
    let is = |word: &str, choices: &[&str]| {
        choices.iter().any(|choice| choice.eq_ignore_ascii_case(word))
    };
    let mut drop_last = |choices: &[&str]| words.pop_if(|word| is(word, choices)).is_some();
    drop_last(&["prize", "prizes"]);
    let by_performance = drop_last(&["performance"]);
    if by_performance || drop_last(&["score"]) {
        drop_last(&["by"]);
    }
    if words.first().is_some_and(|word| is(word, &["best", "top"])) {
        words.remove(0);
    }
    let category = match words[..] {
        [] => None,
        [only] if is(only, &["place", "places", "overall", "open", "main"]) => None,
        _ => Some(words.join(" ").parse().map_err(|error: SpecError| error.0)?),
    };
    Ok((category, by_performance))
}

/// At a slash, or a comma that is not within a figure; or at spaces, if there are only amounts.
fn split_items(text: &str) -> Vec<&str> {
    let within_figure = |rest: &str| rest[1..].starts_with(|c: char| c.is_ascii_digit());
    let is_break =
        |rest: &str| rest.starts_with('/') || rest.starts_with(',') && !within_figure(rest);
    let items = outside_quotes(text, is_break).into_iter().flat_map(|item| {
        let words: Vec<&str> = item.split_whitespace().collect();
        if words.iter().all(|word| Money::read(word).is_some()) { words } else { vec![item] }
    });
    items.collect()
}

/// The pieces between the one-byte marks at which `is_break` holds for the rest of the text.
fn outside_quotes(text: &str, is_break: impl Fn(&str) -> bool) -> Vec<&str> {
    let (mut pieces, mut start, mut quoted) = (Vec::new(), 0, false);
    for (at, c) in text.char_indices() {
        quoted ^= matches!(c, '"' | '“' | '”');
        if !quoted && is_break(&text[at..]) {
            pieces.push(text[start..at].trim());
            start = at + 1;
        }
    }
    pieces.push(text[start..].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn classes(text: &str) -> Vec<Class> {
        text.parse::<PrizeList>().unwrap().classes
    }

    fn error(text: &str) -> String {
        text.parse::<PrizeList>().unwrap_err().0
    }

    #[test]
    fn the_usual_ways_of_writing_a_list_mean_the_same() {
        let plain = classes("Places: 1000 + cup, 50, 50\nU1600: 40, 20");
        for text in [
            "£1,000 + cup,£50,£50; U1600 £40/£20",
            "# Major\r\n1st prize: £1000\r\n2nd-3rd: £50\r\n\r\nFirst: cup\r\nU1600: 40 20",
            "Overall: 1000.00 € + \"cup\", 50 €, 50 €,\nBest U1600 by score: 40\n2nd under 1600: 20",
        ] {
            assert_eq!(classes(text), plain, "{text}");
        }
    }

    #[test]
    fn a_prize_in_quotation_marks_is_not_money() {
        let prizes = &classes("Places: \"£20 token, signed\"")[0].prizes;
        assert_eq!(
            prizes,
            &[Prize { amount: Money::ZERO, trophy: Some("£20 token, signed".into()) }]
        );
    }

    #[test]
    fn every_faulty_line_is_named() {
        let message = error("Places: 200,100,50\n\nU16OO: 5\nTies: lots\nWomen: £5, $4");
        let starts: Vec<&str> = message.lines().map(|line| &line[..6]).collect();
        assert_eq!(starts, ["Line 1", "Line 3", "Line 4", "Line 5"]);
    }

    #[test]
    fn a_list_that_cannot_be_paid_as_written_is_refused() {
        assert!(error("Places: 1 500").contains("more than the 1 before it"));
        assert!(error("1st: 50; 3rd: 20").contains("prize 3 is 20"));
        assert!(error("Places: 12.50; Coin: 1").contains("coins of 1"));
        assert!(error("Places: 5; 1st: 4").contains("two amounts"));
        assert!(error("1st-9999999999999999999th: 4").contains("at most"));
        assert!(error("Ties: Hort").contains("no prizes"));
    }
}
