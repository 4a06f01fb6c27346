//! Figures as a committee would say them.

use crate::words::counted;

const FRACTIONS: [(f64, &str); 11] = [
    (1.0 / 20.0, "a twentieth"),
    (1.0 / 10.0, "a tenth"),
    (1.0 / 8.0, "an eighth"),
    (1.0 / 6.0, "a sixth"),
    (1.0 / 5.0, "a fifth"),
    (1.0 / 4.0, "a quarter"),
    (1.0 / 3.0, "a third"),
    (2.0 / 5.0, "two fifths"),
    (3.0 / 5.0, "three fifths"),
    (2.0 / 3.0, "two thirds"),
    (3.0 / 4.0, "three quarters"),
];
const NUMBERS: [&str; 13] = [
    "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];

/// In letters, up to twelve.
pub(super) fn number(count: usize) -> String {
    NUMBERS.get(count).map_or_else(|| count.to_string(), |&word| word.to_owned())
}

/// The nearest plain fraction to a share that is not near a half.
pub(super) fn fraction(share: f64) -> &'static str {
    let distance = |fraction: &(f64, &str)| (fraction.0 - share).abs();
    FRACTIONS.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or("", |it| it.1)
}

/// `twice`, `three times`, `2.5 times`.
pub(super) fn times(ratio: f64) -> String {
    match (ratio * 2.0).round() / 2.0 {
        2.0 => "twice".to_owned(),
        whole if whole.fract() == 0.0 => format!("{} times", number(whole as usize)),
        other => format!("{other} times"),
    }
}

/// A chance as a whole number in a hundred.
pub(super) fn per_hundred(chance: f64) -> f64 {
    (chance * 100.0).round()
}

/// `31 years in 100`.
pub(super) fn in_a_hundred(chance: f64, noun: &str) -> String {
    match per_hundred(chance) {
        0.0 => format!("less than one {noun} in 100"),
        count => format!("{} in 100", counted(count, noun)),
    }
}

/// `one year in three` or `seven years in ten`, where that is within a twelfth of the truth.
pub(super) fn how_often(chance: f64, noun: &str) -> String {
    let (one_in, in_ten) = ((1.0 / chance).round(), (chance * 10.0).round());
    let is_near = |plain: f64| (plain - chance).abs() <= chance.min(1.0 - chance) / 12.0;
    if (2.0..=20.0).contains(&one_in) && is_near(1.0 / one_in) {
        format!("one {noun} in {}", number(one_in as usize))
    } else if (2.0..=9.0).contains(&in_ten) && is_near(in_ten / 10.0) {
        format!("{} {noun}s in ten", number(in_ten as usize))
    } else {
        in_a_hundred(chance, noun)
    }
}

#[test]
fn a_chance_is_rounded_to_plain_words_only_where_they_are_near() {
    let told =
        [0.0, 0.012, 0.052, 0.31, 0.45, 0.41, 0.5, 0.69, 0.96].map(|it| how_often(it, "year"));
    let expected = [
        "less than one year in 100",
        "1 year in 100",
        "one year in 19",
        "one year in three",
        "45 years in 100",
        "four years in ten",
        "one year in two",
        "seven years in ten",
        "96 years in 100",
    ];
    assert_eq!(told, expected);
    assert_eq!([0.06, 0.24, 0.3].map(fraction), ["a twentieth", "a quarter", "a third"]);
    assert_eq!([1.8, 2.4, 3.1].map(times), ["twice", "2.5 times", "three times"]);
}
