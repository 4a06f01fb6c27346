//! Money that is still to be divided into prizes.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::money::{Currency, Money};
use crate::SpecError;

/// Less than this cannot be divided among the prizes of several sections.
const LEAST: Money = Money(1000);

/// An amount with its currency, such as `£600`. It is written without commas, so that a prize list
/// reads it back whatever its size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Fund {
    amount: Money,
    currency: Currency,
}

impl Fund {
    /// Round amounts in about these proportions, which add up to the fund. What rounding leaves goes
    /// to the first `favoured` in turn, so amounts never rise where the weights do not.
    pub(crate) fn divide(&self, weights: &[i64], favoured: usize) -> Vec<Self> {
        let total = i128::from(weights.iter().sum::<i64>().max(1));
        let share = |&weight: &i64| (i128::from(self.amount.0) * i128::from(weight) / total) as i64;
        let mut shares: Vec<i64> = weights.iter().map(share).collect();
        let least = shares.iter().copied().min().unwrap_or(0);
        let steps = (0..12).flat_map(|power| [1, 5].map(|figure| figure * 10i64.pow(power)));
        let step = steps.take_while(|step| step * 4 <= least).last().unwrap_or(1);
        shares.iter_mut().for_each(|share| *share -= *share % step);

        let mut left = self.amount.0 - shares.iter().sum::<i64>();
        let odd = left % step;
        for at in (0..favoured.min(shares.len())).cycle() {
            if left == 0 {
                break;
            }
            let more = if left % step > 0 && at == 0 { left.min(odd + step) } else { step };
            (shares[at], left) = (shares[at] + more, left - more);
        }
        let fund = |share| Self { amount: Money(share), currency: self.currency.clone() };
        shares.into_iter().map(fund).collect()
    }
}

impl FromStr for Fund {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let read = Money::read(text.trim()).filter(|&(amount, _)| amount >= LEAST);
        read.map(|(amount, currency)| Self { amount, currency }).ok_or_else(|| {
            SpecError(format!(
                "\"{text}\" is not a prize fund: write one amount of 10 or more, such as £600 or 750 €."
            ))
        })
    }
}

impl fmt::Display for Fund {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.currency.write(self.amount).replace(',', ""))
    }
}

impl TryFrom<String> for Fund {
    type Error = SpecError;

    fn try_from(text: String) -> Result<Self, SpecError> {
        text.parse()
    }
}

impl From<Fund> for String {
    fn from(fund: Fund) -> Self {
        fund.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn divided(fund: &str, weights: &[i64]) -> Vec<Fund> {
        fund.parse::<Fund>().unwrap().divide(weights, 3)
    }

    #[test]
    fn prizes_are_round_amounts() {
        let prizes = divided("£500", &[40, 25, 15, 10, 10, 10, 10]);
        let texts: Vec<String> = prizes.iter().map(Fund::to_string).collect();
        assert_eq!(texts, ["£170", "£110", "£60", "£40", "£40", "£40", "£40"]);
    }

    #[test]
    fn any_fund_is_paid_in_full_and_no_prize_is_above_the_one_before() {
        for hundredths in (1000..2_000_000).step_by(1237) {
            let text = format!("{}.{:02}", hundredths / 100, hundredths % 100);
            let prizes = divided(&text, &[12, 11, 11, 10, 10]);
            assert_eq!(prizes.iter().map(|it| it.amount).sum::<Money>(), Money(hundredths));
            assert!(prizes.is_sorted_by(|a, b| a.amount >= b.amount), "{text}");
        }
    }
}
