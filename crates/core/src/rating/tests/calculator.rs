//! A pocket calculator, for checking the sums that a statement prints.

use std::{iter::Peekable, str::Chars};

pub fn work_out(sum: &str) -> f64 {
    let keys = sum.replace(' ', "");
    let mut calculator = CalculatorFixture(keys.chars().peekable());
    let result = calculator.sum();
    assert_eq!(calculator.0.next(), None, "{sum}");
    result
}

struct CalculatorFixture<'a>(Peekable<Chars<'a>>);

impl CalculatorFixture<'_> {
    fn key(&mut self, among: &str) -> Option<char> {
        self.0.next_if(|&key| among.contains(key))
    }

    fn sum(&mut self) -> f64 {
        let mut sum = self.product();
        while let Some(sign) = self.key("+−") {
            sum += self.product() * if sign == '+' { 1.0 } else { -1.0 };
        }
        sum
    }

    fn product(&mut self) -> f64 {
        let mut product = self.factor();
        while let Some(sign) = self.key("×÷") {
            product = if sign == '×' { product * self.factor() } else { product / self.factor() };
        }
        product
    }

    fn factor(&mut self) -> f64 {
        let base = match self.key("−√(") {
            Some('−') => return -self.factor(),
            Some('√') => return self.factor().sqrt(),
            Some(_) => (self.sum(), self.key(")").unwrap()).0,
            None => {
                String::from_iter(std::iter::from_fn(|| self.key("0123456789."))).parse().unwrap()
            }
        };
        self.key("²⁴").map_or(base, |power| libm::pow(base, if power == '²' { 2.0 } else { 4.0 }))
    }
}

#[test]
fn it_keeps_the_usual_order_of_operations() {
    assert_eq!(work_out("2 + 3 × −4 − (1 + 2)² ÷ √9 + 0.5"), -12.5);
}
