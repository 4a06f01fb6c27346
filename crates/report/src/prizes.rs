//! The prize list: who wins what, and how each amount was reached.

use wallchart_core::{
    SpecError,
    prizes::{Award, Class, Money, PrizeId, PrizeList, Settlement, SharedPrize, Ties, Trophy},
    standings::Standings,
};

use crate::{
    Block, Cell, Column, Report, Role, Table, Value,
    heading::is_final,
    players::{name_cell, rank_cell, rating_column},
    standings::{method, notes_on_places},
    words::{counted, listed, ordinal},
};

/// The winners and their money, the trophies, the working, and any warnings.
///
/// # Errors
/// If the list cannot be applied to the event: see [`PrizeList::settle`].
pub fn prizes(standings: &Standings<'_>, list: &PrizeList) -> Result<Report, SpecError> {
    let page = PrizeReport { standings, list, settlement: list.settle(standings)? };
    let for_teams = "This is a team event. These prizes go by the players' own scores, with boards \
                     won by default. The board prizes leave those out.";
    let mut report = Report::about_standings(standings, "Prizes");
    report.blocks.extend(page.lead().map(Block::Lead));
    let (mut cautions, warnings) = (page.cautions(), page.warnings());
    cautions.extend(standings.event().team_play().map(|_| for_teams.to_owned()));
    let tables = [page.awards(), page.trophies(), page.pools()];

    let mut json = serde_json::Map::new();
    json.insert("title".to_owned(), report.title.as_str().into());
    json.extend(tables.iter().map(|table| (table.key.clone(), table.to_json())));
    json.insert("unawarded".to_owned(), crate::render::json::value(&page.money(page.left()).value));
    json.insert("notes".to_owned(), [&cautions[..], &warnings[..]].concat().into());
    report.json = Some(json.into());

    let [awards, trophies, pools] = tables;
    report.blocks.extend(cautions.into_iter().map(Block::Note));
    let has_money = list.fund() > Money::ZERO;
    report.blocks.extend(has_money.then_some(awards.into()));
    report.blocks.extend((!trophies.rows.is_empty()).then_some(trophies.into()));
    if !warnings.is_empty() {
        report.push(Block::Heading("Where a lower score earns more".to_owned()));
        report.push(Block::List(warnings));
    }
    if page.settlement.pools.iter().any(|pool| pool.players.len() > 1) {
        report.push(Block::Heading("How tied money was divided".to_owned()));
        report.push(pools);
    }
    report.push(Block::Heading("The prize list as it was read".to_owned()));
    report.push(Block::Facts(prize_list_facts(list)));
    report.blocks.extend(method(standings).into_iter().map(Block::Text));
    Ok(report)
}

/// A prize list said back in words, so that whoever typed it can see that it was understood.
fn prize_list_facts(list: &PrizeList) -> Vec<(String, String)> {
    let class = |class: &Class| {
        let prizes = class.prizes.iter().map(|prize| {
            let money = (prize.amount > Money::ZERO).then(|| list.write(prize.amount));
            let both: Vec<String> = money.into_iter().chain(prize.trophy.clone()).collect();
            if both.is_empty() { "nothing".to_owned() } else { both.join(" + ") }
        });
        let name = class.category.as_ref().map_or("Places".to_owned(), |category| category.name());
        let basis = if class.by_performance { ", by performance" } else { "" };
        (format!("{name}{basis}"), prizes.collect::<Vec<String>>().join(", "))
    };
    let ties = match list.ties() {
        Ties::Hort => "Hort's system: half by tie-break, half shared equally",
        Ties::ByTiebreak => "Decided by tie-break",
        Ties::Shared => "Shared equally",
    };
    let money = [
        ("Tied money", ties.to_owned()),
        ("Smallest coin", list.write(list.coin())),
        ("Fund", list.write(list.fund())),
    ];
    let money = money.into_iter().filter(|_| list.fund() > Money::ZERO);
    let money = money.map(|(label, value)| (label.to_owned(), value));
    list.classes().iter().map(class).chain(money).collect()
}

struct PrizeReport<'a> {
    standings: &'a Standings<'a>,
    list: &'a PrizeList,
    settlement: Settlement,
}

impl PrizeReport<'_> {
    fn name(&self, player: usize) -> &str {
        self.standings.event().label_at(player)
    }

    fn money(&self, amount: Money) -> Cell {
        Cell::from(Value::shortest(amount.hundredths(), 2)).shown_as(self.list.write(amount))
    }

    fn left(&self) -> Money {
        self.settlement.unawarded.iter().map(|&id| self.list.prize(id).amount).sum()
    }

    /// Such as `2nd`, `1st U1600` or `1st by performance`.
    fn prize(&self, id: PrizeId) -> String {
        let class = &self.list.classes()[id.class];
        let category =
            class.category.as_ref().map(|category| format!(" {category}")).unwrap_or_default();
        let basis = if class.by_performance { " by performance" } else { "" };
        format!("{}{category}{basis}", ordinal(id.place as u32 + 1))
    }

    fn priced(&self, id: PrizeId) -> String {
        format!("{} ({})", self.prize(id), self.list.write(self.list.prize(id).amount))
    }

    fn lead(&self) -> Option<String> {
        let paid = self.list.write(self.list.fund() - self.left());
        let over = is_final(self.standings.event(), self.standings.options().after);
        let when = if over { "" } else { "As things stand, " };
        match self.settlement.awards.len() {
            0 => None,
            count => Some(format!("{when}{paid} goes to {}.", counted(count, "player"))),
        }
    }

    fn cautions(&self) -> Vec<String> {
        let mut cautions = notes_on_places(self.standings);
        cautions.extend(self.standings.notes());
        let categories = self.list.classes().iter().filter_map(|class| class.category.as_ref());
        cautions.extend(categories.filter_map(|category| self.standings.note_on(category)));
        if !self.settlement.unawarded.is_empty() {
            let prizes = listed(self.settlement.unawarded.iter().map(|&id| self.priced(id)));
            let left = self.list.write(self.left());
            cautions.push(format!("{left} is not awarded, since nobody is left to win {prizes}."));
        }
        cautions
    }

    fn warnings(&self) -> Vec<String> {
        let paid = |player: usize| {
            let award = self.settlement.awards.iter().find(|award| award.player == player);
            let amount = self.list.write(award.map_or(Money::ZERO, |award| award.amount));
            format!("{amount} for {}", counted(self.standings.score(player), "point"))
        };
        let ties = self.settlement.inversions.chunk_by(|a, b| a.1 == b.1 && paid(a.0) == paid(b.0));
        let actual = ties.map(|tie| {
            let (names, (lower, higher)) =
                (listed(tie.iter().map(|sharer| self.name(sharer.0))), tie[0]);
            let gets = if tie.len() == 1 { "gets" } else { "each get" };
            format!(
                "{names} {gets} {}, but {} gets {}.",
                paid(lower),
                self.name(higher),
                paid(higher)
            )
        });
        let by_design = self.list.richer_than_places().into_iter().map(|(category, place)| {
            format!("{} is worth more than {}.", self.priced(category), self.priced(place))
        });
        actual.chain(by_design).collect()
    }

    fn awards(&self) -> Table {
        let event = self.standings.event();
        let columns = vec![
            Column::new("rank", "Place", Role::Place),
            Column::for_data("no"),
            Column::new("name", "Name", Role::Name),
            rating_column(event),
            Column::new("points", "Points", Role::Number),
            Column::new("amount", "Prize", Role::Total),
            Column::new("prize", "For", Role::Text),
            Column::new("working", "Working", Role::Text),
        ];
        let mut table = Table::new("prizes", "", columns);
        for award in &self.settlement.awards {
            let player = &event.players()[award.player];
            table.push(vec![
                rank_cell(&self.standings.place(award.player)),
                player.no.into(),
                name_cell(self.standings.event(), player),
                player.rating.into(),
                self.standings.score(award.player).into(),
                self.money(award.amount),
                self.source(award).into(),
                self.working(award).into(),
            ]);
        }
        let mut totals = vec![Cell::default(); table.columns.len()];
        totals[2] = "Total".into();
        totals[5] = self.money(self.settlement.awards.iter().map(|award| award.amount).sum());
        table.totals = Some(totals.into());
        table.footnotes.push("Each player wins one money prize at most.".to_owned());
        if self.settlement.awards.iter().any(|award| award.odd_coin) {
            let rule = "Shares are rounded down. The coins left over go to those who lost most by \
                        that, and then by tie-break.";
            table.footnotes.push(rule.to_owned());
        }
        table
    }

    fn source(&self, award: &Award) -> String {
        let pool = &self.settlement.pools[award.pools[award.pools.len() - 1]];
        let mut prizes = pool.prizes.clone();
        prizes.sort();
        let runs = prizes.chunk_by(|a, b| a.class == b.class && a.place + 1 == b.place);
        let prizes = listed(runs.map(|run| match run {
            [first, .., last] => {
                format!("{}–{}", ordinal(first.place as u32 + 1), self.prize(*last))
            }
            _ => self.prize(run[0]),
        }));
        if pool.players.len() > 1 { format!("Share of {prizes}") } else { prizes }
    }

    fn working(&self, award: &Award) -> Option<String> {
        let pools = || award.pools.iter().map(|&at| &self.settlement.pools[at]);
        let part = |pool: &SharedPrize| {
            let half = if pool.halved { "½ × " } else { "" };
            match pool.players.len() {
                1 => format!("{half}{}", self.list.write(pool.total)),
                count => format!("{half}{} ÷ {count}", self.list.write(pool.total)),
            }
        };
        let sum = pools().any(|pool| pool.halved || pool.players.len() > 1).then(|| {
            let sum = pools().map(part).collect::<Vec<String>>().join(" + ");
            if award.odd_coin { format!("{sum}, with an odd coin") } else { sum }
        });
        let by_performance =
            pools().any(|pool| self.list.classes()[pool.prizes[0].class].by_performance);
        let summary = self.standings.summary(award.player);
        let surplus = summary.expected.filter(|_| by_performance).map(|expected| {
            let (scored, surplus) =
                (summary.rated_score, f64::from(summary.rated_score - expected));
            format!("Scored {scored}, expected {:.2}: {surplus:+.2}", f64::from(expected))
        });
        let parts: Vec<String> = surplus.into_iter().chain(sum).collect();
        (!parts.is_empty()).then(|| parts.join(". "))
    }

    fn trophies(&self) -> Table {
        let columns = vec![
            Column::new("prize", "For", Role::Name),
            Column::new("trophy", "Prize", Role::Text),
            Column::new("winner", "Winner", Role::Text),
        ];
        let mut table = Table::new("trophies", "Trophies, by tie-break", columns);
        for Trophy { prize, players, .. } in &self.settlement.trophies {
            let winner = match players[..] {
                [] => "Nobody is left to win it".into(),
                [only] => {
                    name_cell(self.standings.event(), &self.standings.event().players()[only])
                }
                _ => {
                    let names = listed(players.iter().map(|&player| self.name(player)));
                    format!("Undecided: {names} are level, and need a play-off or a lot").into()
                }
            };
            let trophy = self.list.prize(*prize).trophy.as_deref();
            table.push(vec![self.prize(*prize).into(), trophy.into(), winner]);
        }
        table
    }

    fn pools(&self) -> Table {
        let columns = vec![
            Column::new("prizes", "Prizes", Role::Text),
            Column::new("total", "Pool", Role::Total),
            Column::new("part", "Part", Role::Text),
            Column::new("players", "Divided among", Role::Text),
        ];
        let mut table = Table::new("pools", "", columns);
        for pool in self.settlement.pools.iter().filter(|pool| pool.players.len() > 1) {
            let players: Vec<&str> = pool.players.iter().map(|&player| self.name(player)).collect();
            table.push(vec![
                listed(pool.prizes.iter().map(|&id| self.priced(id))).into(),
                self.money(pool.total),
                pool.halved.then_some("Half").into(),
                players.join("; ").into(),
            ]);
        }
        let rule = "Each tied player brings in one prize at most. Those who do better with prizes \
                    that the others cannot win form a pool of their own.";
        table.footnotes.push(rule.to_owned());
        table
    }
}
