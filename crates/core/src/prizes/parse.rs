//! Reading a prize list as a person types it.

use std::{ops::RangeInclusive, str::FromStr};

use super::{
    Money, Prize, PrizeList, Ties,
    form::{self, is_one_of},
    label::{self, Label},
    money::Currency,
};
use crate::SpecError;

/// One bit of a word says whether a player may win in a class.
const MOST_CLASSES: usize = u64::BITS as usize;
const MOST_PLACES: usize = 200;

const TIES: &[&str] = &["ties", "tie"];
const COIN: &[&str] = &["coin", "smallest coin", "round to"];
const UNCLEAR: &str = "write who it is for, a colon and the prizes, as in \"U1600: 40, 20\". If it \
                       is only a remark, put # before it.";

/// The parts of a prize list's line, each with its `;`. From one that begins with `#`, the rest is
/// a remark, and is left out.
pub fn parts_of(line: &str) -> impl Iterator<Item = &str> {
    line.split_inclusive(';').take_while(|part| !part.trim_start().starts_with('#'))
}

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
        for (number, line) in (1..).zip(typed.lines()) {
            let parts = parts_of(line).map(|part| part.trim_end_matches(';').trim());
            for part in parts.filter(|part| !part.is_empty()) {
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
    /// A line that can be read plainly is, so that a stored list keeps its meaning.
    fn read_line(&mut self, line: &str) -> Result<(), String> {
        let mut trial = self.clone();
        let Err(cause) = trial.read_plain_line(line) else {
            *self = trial;
            return Ok(());
        };
        if form::says_nothing(line) {
            return Ok(());
        }
        let is_setting =
            line.split_once(':').is_some_and(|it| is_one_of(it.0.trim(), &[TIES, COIN].concat()));
        let offers = form::offers(line).filter(|it| !it.is_empty() && !is_setting).ok_or(cause)?;
        offers.iter().try_for_each(|offer| {
            let text = offer.label.trim().trim_end_matches(':');
            self.read_prizes(
                label::of_form(text).or_else(|cause| label::plain(text).map_err(|_| cause))?,
                &offer.prizes,
            )
        })
    }

    fn read_plain_line(&mut self, line: &str) -> Result<(), String> {
        let at_money = || line.char_indices().find(|&(at, _)| Currency::starts(&line[at..]));
        let (label, rest) = match (line.split_once(':'), at_money()) {
            (Some(parts), _) => parts,
            (None, Some((at, _))) => line.split_at(at),
            (None, None) if line.chars().all(|c| c.is_ascii_digit() || " ,./".contains(c)) => {
                ("", line)
            }
            (None, None) => {
                let parts = line.split_once(" - ").or_else(|| line.split_once(" – "));
                parts.filter(|it| it.1.split_whitespace().any(form::is_trophy)).ok_or(UNCLEAR)?
            }
        };
        let (label, rest) = (label.trim(), rest.trim());
        if is_one_of(label, TIES) {
            self.ties = ties(rest)?;
        } else if is_one_of(label, COIN) {
            self.coin = Some(self.money(rest)?)
                .filter(|&coin| coin > Money::ZERO)
                .ok_or("the smallest coin must be more than zero.")?;
        } else if let Ok(plain) = label::plain(label) {
            self.read_prizes(plain, rest)?;
        } else if split_items(rest).into_iter().any(names_a_winner) {
            return Err(UNCLEAR.to_owned());
        } else {
            self.read_prizes(label::of_form(label)?, rest)?;
        }
        Ok(())
    }

    fn read_prizes(&mut self, (places, class): Label, items: &str) -> Result<(), String> {
        let mut prizes = Vec::new();
        for item in split_items(items) {
            prizes.push(self.prize_of(item)?);
        }
        let (first, last) = places.map_or((1, 1), RangeInclusive::into_inner);
        match prizes.len() {
            0 => return Err("there is no prize after the colon.".to_owned()),
            count if last.max(first.saturating_add(count - 1)) > MOST_PLACES => {
                return Err(format!("a prize category may have at most {MOST_PLACES} prizes."));
            }
            1 => prizes.resize(last + 1 - first, prizes[0].clone()),
            count if first != last && count != last + 1 - first => {
                return Err("give one prize for all these places, or one for each.".to_owned());
            }
            _ => {}
        }

        let at = self.classes.iter().position(|known| known.has_terms_of(&class));
        let at = at.unwrap_or(self.classes.len());
        if at == MOST_CLASSES {
            return Err(format!("a prize list may have at most {MOST_CLASSES} categories."));
        } else if at == self.classes.len() {
            self.classes.push(class);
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
            (known, new) => {
                return Err(format!("the list uses both {known} and {new}. Use one currency."));
            }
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
            let name =
                Some(class.to_string()).filter(|it| !it.is_empty()).unwrap_or("Places".to_owned());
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

/// Whether what stands as a prize is rather another's, as in `best lady trophy`.
fn names_a_winner(item: &str) -> bool {
    let is_telling =
        |word: &str| is_one_of(word, &["best", "for"]) || label::places_in(word).is_some();
    !item.starts_with(['"', '“']) && item.split([' ', ':']).any(is_telling)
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
    use super::{super::Class, *};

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

    /// Each class as its prizes are named, with their amounts and trophies.
    fn read(text: &str) -> String {
        let list = text.parse::<PrizeList>().unwrap_or_else(|cause| panic!("{text}: {cause}"));
        let classes = list.classes.iter().map(|class| {
            let prize = |it: &Prize| {
                format!("{}{}", it.amount.0 / 100, it.trophy.as_deref().unwrap_or_default())
            };
            let on_top = if class.money_is_on_top() { " on top" } else { "" };
            format!("{class}{on_top}: {}", Vec::from_iter(class.prizes.iter().map(prize)).join(" "))
        });
        Vec::from_iter(classes).join("; ")
    }

    #[test]
    fn the_wordings_of_entry_forms_are_read_as_they_are_printed() {
        for (text, meaning) in [
            ("Grading prize U2000: £40", "U2000: 40"),
            ("Grading prize (Under 150) £30", "Under 150: 30"),
            ("Grading prizes U1800 and U1600 £40 each", "U1800: 40; U1600: 40"),
            ("Grading prizes: U1800, U1600 & U1400: 40 each", "U1800: 40; U1600: 40; U1400: 40"),
            ("Rating prizes £40 each (U1800 and under 1600)", "U1800: 40; under 1600: 40"),
            (
                "Grading prize under 1800 £20, Grading prize under 1300 £20",
                "under 1800: 20; under 1300: 20",
            ),
            ("Grading prizes: £40 (U1800), £30 (U1600)", "U1800: 40; U1600: 30"),
            ("1st £200, 2nd £100, 3rd £50", ": 200 100 50"),
            ("1st 200, 2nd 100", ": 200 100"),
            ("1st 1,200 € 2nd 100 €", ": 1200 100"),
            ("1st Prize £500 2nd Prize £250 3rd Prize £150", ": 500 250 150"),
            ("1st Place £300.00\n2nd Place\t£ 150", ": 300 150"),
            ("First = £250, Second = £150, Third = £100", ": 250 150 100"),
            ("• Winner – £90 and trophy\n• Runner-up – £40", ": 90trophy 40"),
            ("1st Trophy and £30, 2nd £15 + medal, 3rd medal", ": 30Trophy 15medal 0medal"),
            ("1st £90, 2nd and 3rd £50 each, 4th to 5th £10 each", ": 90 50 50 10 10"),
            ("Prizes £200, £80, £40. Grading prize (Under 195) £40.", ": 200 80 40; Under 195: 40"),
            ("Prizes: 1st £60, 2nd £30, 3rd £15. Trophy for the winner.", ": 60Trophy 30 15"),
            (
                "Prize money:\nTrophies for the top 2\nNo player may win more than one prize.",
                ": 0Trophies 0Trophies",
            ),
            ("$4000-2400-1200, top U2400 $2000-1000", ": 4000 2400 1200; U2400: 2000 1000"),
            ("U1600: 1st £40, 2nd £20", "U1600: 40 20"),
            ("Best veteran (60+) £25", "veteran (60+): 25"),
            ("Veterans’ prize (60 and over): £25", "Veterans 60 and over: 25"),
            ("£25 for the best veteran (60+)", "veteran 60+: 25"),
            ("Best junior £20, best lady £20", "junior: 20; lady: 20"),
            ("Junior Prize £ 60", "Junior: 60"),
            ("Ladies' prize £30; Women's prize: vase", "Ladies: 30vase"),
            ("Best junior and best lady £20 each", "junior: 20; lady: 20"),
            ("Best girl medal", "girl: 0medal"),
            ("Best rating performance £30", "by performance: 30"),
            ("Best Somerset player: £30 + cup", "Somerset: 30cup"),
            ("Bonner trophy for the highest placed Somerset player", "Somerset: 0Bonner trophy"),
            (
                "Best Isle of Wight junior £10 (in addition to any other prize)",
                "Isle of Wight junior on top: 10",
            ),
            ("Best junior (extra): £10", "junior on top: 10"),
            ("Slow starter (0/2) £20", "slow starter: 20"),
            ("Team prize (best 4 scores): £100, £40", "team on top: 100 40"),
            ("Best junior team of three: shield", "junior team on top: 0shield"),
            (
                "There is a team prize of £100 awarded to the highest scoring (genuine club) team of 4 players.",
                "team on top: 100",
            ),
        ] {
            assert_eq!(read(text), meaning, "{text}");
        }
    }

    #[test]
    fn the_terms_of_a_slow_start_and_of_a_team_are_read() {
        use crate::prizes::{TeamTerms, Teams};
        let slow = |terms| {
            let start = classes(&format!("Slow starter prize {terms} £20"))[0].slow_start.unwrap();
            format!("{} {}", start.most, start.round)
        };
        let terms = ["(0.5/2)", "(at most ½ after round 2)", "(0 or ½ from the first two rounds)"];
        assert_eq!(terms.map(slow), ["½ 2"; 3]);
        assert_eq!(slow("(1 point or less out of 3):"), "1 3");

        let team = |text| classes(text)[0].team.clone().unwrap();
        let terms = |size, of, across_sections| TeamTerms { size, of, across_sections };
        assert_eq!(team("Best club team of 4: £9"), terms(4, Teams::Clubs, true));
        assert_eq!(
            team("Team prize £9 (best three scores from one club, all sections)"),
            terms(3, Teams::Clubs, true)
        );
        assert_eq!(
            team("Team prize (best 3 scores in this section) £9"),
            terms(3, Teams::Clubs, false)
        );
        assert_eq!(
            team("Team prize (best 3 scores by tag) £9"),
            terms(3, Teams::Tags(Vec::new()), true)
        );
        let named = Teams::Tags(vec!["Devon".to_owned(), "Isle of Wight".to_owned()]);
        assert_eq!(
            team("Team (best 2 scores, tags Devon or Isle of Wight, this section): £9"),
            terms(2, named, false)
        );
    }

    #[test]
    fn a_wording_that_leaves_something_open_is_refused() {
        for (text, cause) in [
            ("Grading prize £50", "which ratings"),
            ("Grading prizes U1800 and U1600 £40", "each"),
            ("2nd and 3rd £40", "each"),
            ("Slow starter £20", "what a slow start is"),
            ("Slow starter (less than 1 after 2) £20", "what a slow start is"),
            ("Slow starter (1/2 after 3) £20", "what a slow start is"),
            ("Team prize £100", "best 4 scores"),
            ("£200, £100 (U1600)", "not clearly an amount"),
            ("Best junior £20 book token", "quotation marks"),
            ("Best 60+ £20", "an age or a grade"),
        ] {
            assert!(error(text).contains(cause), "{text}: {}", error(text));
        }
    }

    #[test]
    fn a_line_that_had_a_meaning_keeps_it() {
        assert_eq!(read("U1800 and U1600: 40"), "U1800 and U1600: 40");
        for club in ["Boys and Girls", "Wells (Juniors)", "Team Bath", "Extra Time"] {
            let category = classes(&format!("club {club}: 5")).remove(0).category.unwrap();
            assert_eq!(category.name(), format!("Club {club}"));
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
