//! A prize list said back in words, so that whoever typed it can see that it was understood.

use wallchart_core::prizes::{Class, Money, PrizeList, SlowStart, TeamTerms, Teams, Ties};

use crate::words::{counted, listed};

pub(super) fn facts(list: &PrizeList) -> Vec<(String, String)> {
    let class = |class: &Class| {
        let prizes = class.prizes.iter().map(|prize| {
            let money = (prize.amount > Money::ZERO).then(|| list.write(prize.amount));
            let both: Vec<String> = money.into_iter().chain(prize.trophy.clone()).collect();
            if both.is_empty() { "nothing".to_owned() } else { both.join(" + ") }
        });
        (class_name(class), Vec::from_iter(prizes).join(", ") + on_top(class))
    };
    let ties = match list.ties() {
        Ties::Hort => "Hort's system: half by tie-break, half shared equally",
        Ties::ByTiebreak => "Decided by tie-break",
        Ties::Shared => "Shared equally",
    };
    let money = [
        ("Tied money", ties.to_owned()),
        ("Shares", format!("Paid in multiples of {}", list.write(list.coin()))),
        ("Fund", list.write(list.fund())),
    ];
    let money = money.into_iter().filter(|_| list.fund() > Money::ZERO);
    let money = money.map(|(label, value)| (label.to_owned(), value));
    list.classes().iter().map(class).chain(money).collect()
}

/// Who may win, and on what terms.
pub(super) fn class_name(class: &Class) -> String {
    let slow_start = class.slow_start.map(|SlowStart { most, round }| {
        format!("Slow starter: at most {} after round {round}", counted(most, "point"))
    });
    let parts =
        [class.team.as_ref().map(team), slow_start, class.category.as_ref().map(|it| it.name())];
    let name = Vec::from_iter(parts.into_iter().flatten()).join(". ");
    let basis = if class.by_performance { ", by performance" } else { "" };
    format!("{}{basis}", if name.is_empty() { "Places" } else { &name })
}

fn team(TeamTerms { size, of, across_sections }: &TeamTerms) -> String {
    let whose = match of {
        Teams::Clubs => "a club".to_owned(),
        Teams::Tags(named) if named.is_empty() => "a tag".to_owned(),
        Teams::Tags(named) => format!("each of {}", listed(named)),
    };
    let sections = if *across_sections { "any section" } else { "this section" };
    format!("Team: the best {size} scores of {whose}, in {sections}")
}

fn on_top(class: &Class) -> &'static str {
    let has_money = class.prizes.iter().any(|prize| prize.amount > Money::ZERO);
    let has_trophy = class.prizes.iter().any(|prize| prize.trophy.is_some());
    match (class.money_is_on_top(), has_trophy && class.trophy_is_on_top()) {
        _ if class.is_for_places() => "",
        (true, _) => " (on top of any other prize)",
        (false, true) if has_money => " (only the trophy is on top of another prize)",
        (false, true) => " (on top of any other prize)",
        (false, false) if has_money => " (not on top of other money)",
        (false, false) => " (not on top of another trophy)",
    }
}
