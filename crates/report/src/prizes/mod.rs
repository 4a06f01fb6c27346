//! The prize list: who wins what, and how each amount was reached.

mod congress;
mod offer;
mod teams;

use std::collections::BTreeSet;

pub use congress::congress_prizes;
use wallchart_core::{
    SpecError,
    event::Event,
    people::forename_first,
    prizes::{Award, Money, PrizeId, PrizeList, Settlement, SharedPrize, Trophy},
    sorting::CompactSort,
    standings::Standings,
};

use crate::{
    Block, Cell, Column, Report, Role, Table, Value,
    heading::is_final,
    players::{name_cell, rank_cell, rating_column},
    standings::{method, notes_on_places},
    words::{counted, listed, ordinal},
};

/// [`section_prizes`] for an event that has no other sections.
///
/// # Errors
/// If the list cannot be applied to the event: see [`PrizeList::settle_among`].
pub fn prizes(standings: &Standings<'_>, list: &PrizeList) -> Result<Report, SpecError> {
    section_prizes(standings, list, &[])
}

/// The winners and their money, the trophies, the teams, the working, and any warnings, for one of
/// a congress's `sections`.
///
/// # Errors
/// If the list cannot be applied to the event: see [`PrizeList::settle_among`].
pub fn section_prizes(
    standings: &Standings<'_>,
    list: &PrizeList,
    sections: &[&Event],
) -> Result<Report, SpecError> {
    let page = PrizeReport { standings, list, settlement: list.settle_among(standings, sections)? };
    let mut report = Report::about_standings(standings, "Prizes");
    let mut json = page.json();
    json.insert("title".to_owned(), report.title.as_str().into());
    report.json = Some(json.into());
    report.csv = (!page.settlement.teams.is_empty()).then(|| page.all_money());

    report.blocks.extend(page.lead().map(Block::Lead));
    report.blocks.extend(page.cautions().into_iter().map(Block::Note));
    let (trophies, warnings) = (page.trophies(), page.warnings());
    let mut for_players = list.classes().iter().filter(|class| class.team.is_none());
    let has_money = for_players.any(|class| class.prizes[0].amount > Money::ZERO);
    report.blocks.extend(has_money.then(|| page.awards().into()));
    report.push_filled([trophies]);
    report.blocks.extend(page.team_tables().into_iter().map(Block::from));
    if !warnings.is_empty() {
        report.push(Block::Heading("Where a lower score wins more money".to_owned()));
        report.push(Block::List(warnings));
    }
    if page.settlement.pools.iter().any(|pool| pool.players.len() > 1) {
        report.push(Block::Heading("How tied money was divided".to_owned()));
        report.push(page.pools());
    }
    report.push(Block::Heading("The prize list as it was read".to_owned()));
    report.push(Block::Facts(offer::facts(list)));
    report.blocks.extend(method(standings).into_iter().map(Block::Text));
    Ok(report)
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
        let name = format!("{} {}", ordinal(id.place as u32 + 1), self.list.classes()[id.class]);
        name.trim_end().to_owned()
    }

    fn priced(&self, id: PrizeId) -> String {
        format!("{} ({})", self.prize(id), self.list.write(self.list.prize(id).amount))
    }

    fn lead(&self) -> Option<String> {
        let paid = self.list.write(self.list.fund() - self.left());
        let over = is_final(self.standings.event(), self.standings.options().after);
        let when = if over { "" } else { "As things stand, " };
        let players = BTreeSet::from_iter(self.settlement.awards.iter().map(|award| award.player));
        let teams = self.settlement.teams.iter().flat_map(|contest| &contest.teams);
        let teams = teams.filter(|team| team.amount > Money::ZERO).count();
        let winners =
            [(players.len(), "player"), (teams, "team")].into_iter().filter(|it| it.0 > 0);
        let winners = listed(winners.map(|(count, noun)| counted(count, noun)));
        (!winners.is_empty()).then(|| format!("{when}{paid} goes to {winners}."))
    }

    fn json(&self) -> serde_json::Map<String, serde_json::Value> {
        let tables = [self.awards(), self.trophies(), self.pools()];
        let mut json = serde_json::Map::from_iter(tables.map(|it| (it.key.clone(), it.to_json())));
        let teams = self.team_tables().into_iter().reduce(|mut all, mut more| {
            all.rows.append(&mut more.rows);
            all
        });
        json.extend(teams.map(|teams| (teams.key.clone(), teams.to_json())));
        json.insert(
            "unawarded".to_owned(),
            crate::render::json::value(&self.money(self.left()).value),
        );
        json.insert("notes".to_owned(), [self.cautions(), self.warnings()].concat().into());
        json
    }

    /// The players' awards and then the teams', so that a spreadsheet adds up to what is paid.
    fn all_money(&self) -> Table {
        let mut all = self.awards();
        for table in self.team_tables() {
            let index = |key: &Option<String>| table.columns.iter().position(|it| it.key == *key);
            let from = Vec::from_iter(all.columns.iter().map(|column| index(&column.key)));
            let amount = index(&Some("amount".to_owned()));
            let has_money =
                |cells: &&Vec<Cell>| amount.is_some_and(|at| cells[at].value != Value::Empty);
            for cells in table.rows.iter().map(|row| &row.cells).filter(has_money) {
                all.push(Vec::from_iter(
                    from.iter().map(|at| Cell::from(at.map(|at| cells[at].clone()))),
                ));
            }
        }
        all
    }

    fn cautions(&self) -> Vec<String> {
        let mut cautions = notes_on_places(self.standings);
        cautions.extend(self.standings.notes());
        let categories = self.list.classes().iter().filter_map(|class| class.category.as_ref());
        cautions.extend(categories.filter_map(|category| self.standings.note_on(category)));
        cautions.extend(self.team_cautions());
        if !self.settlement.unawarded.is_empty() {
            let prizes = listed(self.settlement.unawarded.iter().map(|&id| self.priced(id)));
            let left = self.list.write(self.left());
            cautions.push(format!("{left} is not awarded, since nobody is left to win {prizes}."));
        }
        let for_teams = "This is a team event. These prizes are based on the players' own scores, including \
             boards won by default. The board prizes do not count defaults.";
        cautions.extend(self.standings.event().team_play().map(|_| for_teams.to_owned()));
        cautions
    }

    fn warnings(&self) -> Vec<String> {
        let paid = |player: usize| {
            let award = self.settlement.awards.iter().find(|award| award.player == player);
            let amount = self.list.write(award.map_or(Money::ZERO, |award| award.amount));
            format!("{amount} for {}", counted(self.standings.total(player), "point"))
        };
        let ties = self.settlement.inversions.chunk_by(|a, b| a.1 == b.1 && paid(a.0) == paid(b.0));
        let actual = ties.map(|tie| {
            let (names, (lower, higher)) =
                (listed(tie.iter().map(|sharer| forename_first(self.name(sharer.0)))), tie[0]);
            let gets = if tie.len() == 1 { "gets" } else { "each get" };
            format!(
                "{names} {gets} {}, but {} gets {}.",
                paid(lower),
                forename_first(self.name(higher)),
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
            Column::new("working", "Calculation", Role::Text),
        ];
        let mut table = Table::new("prizes", "", columns);
        for award in &self.settlement.awards {
            let player = &event.players()[award.player];
            table.push(vec![
                rank_cell(&self.standings.place(award.player)),
                player.no.into(),
                name_cell(self.standings.event(), player),
                player.rating.into(),
                self.standings.total(award.player).into(),
                self.money(award.amount),
                self.source(award).into(),
                self.working(award).into(),
            ]);
        }
        let mut totals = vec![Cell::default(); table.columns.len()];
        totals[2] = "Total".into();
        totals[5] = self.money(self.settlement.awards.iter().map(|award| award.amount).sum());
        table.totals = Some(totals.into());
        let on_top = self.settlement.awards.iter().any(|award| award.on_top);
        let but = if on_top { ", apart from prizes that are on top of any other" } else { "" };
        table.footnotes.push(format!("Each player wins one money prize at most{but}."));
        if self.settlement.awards.iter().any(|award| award.odd_coin) {
            let rule = "Shares are rounded down. The coins left over go to those who lost most in the \
                 rounding, and then by tie-break.";
            table.footnotes.push(rule.to_owned());
        }
        table
    }

    fn source(&self, award: &Award) -> String {
        let pool = &self.settlement.pools[award.pools[award.pools.len() - 1]];
        let mut prizes = pool.prizes.clone();
        prizes.compact_sort();
        let runs = prizes.chunk_by(|a, b| a.class == b.class && a.place + 1 == b.place);
        let prizes = listed(runs.map(|run| match run {
            [first, .., last] => {
                format!("{}–{}", ordinal(first.place as u32 + 1), self.prize(*last))
            }
            _ => self.prize(run[0]),
        }));
        let share = if pool.players.len() > 1 { "Share of " } else { "" };
        format!("{share}{prizes}{}", if award.on_top { ", on top" } else { "" })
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
            if award.odd_coin { format!("{sum}, plus a coin left over from rounding") } else { sum }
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
                    let names =
                        listed(players.iter().map(|&player| forename_first(self.name(player))));
                    format!(
                        "Undecided: {names} are level, and need a play-off or the drawing of lots"
                    )
                    .into()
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
            Column::new("total", "Amount", Role::Total),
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
        let rule = "Each tied player adds at most one prize to the amount that is shared. Some prizes are \
             open to only some of the tied players. If that pays them more, those players share \
             such prizes among themselves instead.";
        table.footnotes.push(rule.to_owned());
        table
    }
}
