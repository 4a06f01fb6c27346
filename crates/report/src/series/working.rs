//! How one player's total is made up.

use wallchart_core::{
    event::Points,
    series::{Counting, LegResult, Ranked, ScoreBy, SeriesTiebreak},
    words::{counted, ordinal},
};

use super::{SeriesReports, decimal, place_cell, weight_cell};
use crate::{Block, Cell, Column, Report, Role, Table};

impl SeriesReports<'_> {
    /// Each event of the line with this index, whether it counts and why; then what the player needs.
    pub fn calculation(&self, line: usize) -> Report {
        let mut report =
            self.report(self.person(line).label(), [self.title().to_owned(), self.stage()]);
        report.push(Block::Lead(self.standing(line)));
        report.push(self.results(line));
        let (order, place) = (&self.table.order, self.table.order[line]);
        let ahead = place.rank.map_or(0, |rank| rank as usize - 1);
        let above = ahead.checked_sub(1).and_then(|it| self.tie_reason(order[it].line, &place));
        let below = order[line..].iter().find(|it| it.rank != place.rank);
        let below = below.and_then(|next| self.tie_reason(line, next));
        let sentences = [above, below].into_iter().flatten().chain(self.in_categories(line));
        report.blocks.extend(sentences.map(Block::Text));
        self.add_needs(&mut report, line);
        report.push(Block::Heading("The rules".to_owned()));
        report.push(Block::Facts(self.rules()));
        report
    }

    fn standing(&self, at: usize) -> String {
        let (line, name) = (&self.table.lines[at], self.name(at));
        let points = counted(self.total(at), "point");
        let source = match line.counted().count() {
            all if all == line.played => counted(all, "event"),
            1 => format!("the best of {}", counted(line.played, "event")),
            best => format!("the best {best} of {}", counted(line.played, "event")),
        };
        match place_words(self.table.order[at]) {
            Some(place) => format!("{name} is {place}, with {points} from {source}."),
            None => format!(
                "{name} has {points} from {source}, and has no place: a player must play {} to qualify.",
                counted(line.played + line.legs_short, "event")
            ),
        }
    }

    fn in_categories(&self, line: usize) -> Option<String> {
        let places = self.table.categories.iter().enumerate().filter_map(|(at, category)| {
            let found = category.order.binary_search_by_key(&line, |it| it.line).ok()?;
            let place = place_words(category.order[found]).unwrap_or("not qualified".to_owned());
            Some(format!("{}, {place}", self.category_label(at)))
        });
        let places = Vec::from_iter(places).join("; ");
        let rating = match self.table.lines[line].rating {
            Some(rating) => format!("rated {rating}"),
            None => "unrated".to_owned(),
        };
        (!places.is_empty()).then(|| {
            format!("Categories: {places}. {} began the series {rating}.", self.name(line))
        })
    }

    /// Why a line is ahead of the next, if their totals look the same.
    pub(super) fn tie_reason(&self, ahead: usize, next: &Ranked) -> Option<String> {
        let (first, second) = (&self.table.lines[ahead], &self.table.lines[next.line]);
        if next.rank.is_none() || first.total.hundredths() != second.total.hundredths() {
            return None;
        }
        let start = format!("{} is ahead of {}", self.name(ahead), self.name(next.line));
        if first.total != second.total {
            let [a, b] = [first, second].map(|it| it.total.as_fraction());
            return Some(format!("{start} on the exact totals: {a} against {b}."));
        }
        let decision = self.table.decision(first, second)?;
        let [a, b] = decision.values.each_ref().map(|value| self.figure(value));
        let what = match (decision.tiebreak, decision.leg) {
            (_, Some(leg)) => format!("the score in {}", self.leg_name(&self.table.legs[leg])),
            (SeriesTiebreak::NextBest, _) => "the scores that did not count, from the best".into(),
            (SeriesTiebreak::BestScore, _) => "their single scores, from the best".into(),
            (other, None) => other.name().to_owned(),
        };
        Some(format!("{start} on {what}: {a} against {b}."))
    }

    fn results(&self, at: usize) -> Table {
        let line = &self.table.lines[at];
        let is_weighted = line.results.iter().any(|it| it.unweighted != it.score);
        let unweighted = match self.series.score_by {
            ScoreBy::Points => None,
            ScoreBy::Percentage => Some("Percentage"),
            ScoreBy::Place => Some("For the place"),
        };
        let unweighted = unweighted.filter(|_| is_weighted);
        let columns = vec![
            Column::new("event", "Event", Role::Text),
            Column::new("score", "Score", Role::Total),
            Column::new("points", "Points", Role::Number),
            Column::for_data("out_of"),
            Column::new("place", "Place", Role::Number),
            Column {
                heading: unweighted.map(str::to_owned),
                ..Column::new("unweighted", "", Role::Number)
            },
            Column::new("weight", "Weight", Role::Number),
            Column::for_data("counted"),
            Column::new("remark", "Remark", Role::Text),
        ];
        let mut table = Table::new("results", "", columns);
        for result in &line.results {
            let section = self.table.section(result);
            let (is_counted, score) =
                (result.counting == Counting::Counted, self.cell(&result.score));
            let score = match result.counting {
                Counting::Counted => score,
                Counting::Dropped | Counting::SecondEntry => self.uncounted_cell(&result.score),
                Counting::DidNotPlay => Cell::default(),
            };
            // Few play every game of a league, so "out of" would mislead.
            let has_teams = self.filed(section).event.team_play().is_some();
            let out_of = (!has_teams || self.series.score_by == ScoreBy::Percentage)
                .then(|| format!("/{}", section.possible()));
            table.push(vec![
                self.event_cell(section),
                score,
                Cell::from(result.points)
                    .shown_as(result.points.to_string() + &out_of.unwrap_or_default()),
                section.possible().into(),
                result.finish.map(|it| place_cell(Some(it.place), it.sharers > 1)).into(),
                decimal(&result.unweighted),
                weight_cell(&section.weight),
                if is_counted { "yes" } else { "no" }.into(),
                self.remark(result).into(),
            ]);
        }
        let mut totals = vec![Cell::default(); table.columns.len()];
        (totals[0], totals[1]) = ("Total".into(), self.cell(&line.total));
        table.totals = Some(totals.into());
        if line.counted().any(|it| !it.score.is_exact_in(100)) {
            table.footnotes.push(format!(
                "The scores are added exactly, and rounded only to be shown. The total is {}.",
                line.total.as_fraction()
            ));
        }
        table
    }

    fn remark(&self, result: &LegResult) -> String {
        let section = self.table.section(result);
        let counting = match (result.counting, self.series.best.map_or(0, |best| best.get())) {
            (Counting::DidNotPlay, _) if section.is_over => {
                return "Entered but did not play, so it does not count.".to_owned();
            }
            (Counting::DidNotPlay, _) => return "Has no result in it yet.".to_owned(),
            (Counting::Counted, _) => None,
            (Counting::Dropped, 1) => Some("Dropped: only the best score counts.".to_owned()),
            (Counting::Dropped, best) => Some(format!("Dropped: only the best {best} count.")),
            (Counting::SecondEntry, _) => {
                Some("Not counted: only the better of two entries in one event counts.".to_owned())
            }
        };
        let by_place = self.series.score_by == ScoreBy::Place;
        let shared = result.finish.filter(|it| by_place && it.sharers > 1).map(|it| {
            let (first, last) = (ordinal(it.place), ordinal(it.place + it.sharers - 1));
            format!("{} players share the points for {first} to {last}.", it.sharers)
        });
        let unplayed = (!by_place && result.unplayed_points != Points::ZERO)
            .then(|| format!("Includes {} from rounds without a game.", result.unplayed_points));
        let remarks = [
            counting,
            shared,
            unplayed,
            result.left_early.then(|| "Withdrew too early to be in its standings.".to_owned()),
            (!by_place && self.filed(section).event.keizer().is_some())
                .then(|| "These are points over the board, not the Keizer total.".to_owned()),
            section.is_rescored.then(|| "Its games count 1, ½ and 0 here.".to_owned()),
            (!section.is_over).then(|| "In progress.".to_owned()),
        ];
        Vec::from_iter(remarks.into_iter().flatten()).join(" ")
    }
}

fn place_words(Ranked { rank, shared, .. }: Ranked) -> Option<String> {
    Some(format!("{}{}", if shared { "equal " } else { "" }, ordinal(rank?)))
}
