//! What a player needs from the next event, in sentences.

use wallchart_core::{
    event::Points,
    series::{Goal, Need, Outlook, Requirement, ScoreBy},
    words::{counted, ordinal},
};

use super::{SeriesReports, weight_cell};
use crate::{Block, Report};

impl SeriesReports<'_> {
    pub(super) fn add_needs(&self, report: &mut Report, at: usize) {
        let Some(outlook) = self.table.outlook(self.series, at) else { return };
        let qualifying = match self.table.lines[at].legs_short {
            0 => None,
            1 => Some("To qualify: play one more event, with any score.".to_owned()),
            more => Some(format!("To qualify: play {more} more events, with any scores.")),
        };
        let needs = outlook.needs.iter().map(|need| self.need(need, &outlook));
        report.push(Block::Heading("What is needed from the next event".to_owned()));
        report.push(Block::List(qualifying.into_iter().chain(needs).collect()));
        report.push(Block::Note(self.assumptions(&outlook)));
    }

    fn need(&self, Need { goal, more_than, requirement }: &Need, outlook: &Outlook) -> String {
        let total_of = |line: usize| format!("{}, who has {}", self.name(line), self.total(line));
        let goal = match *goal {
            Goal::Improve => "To raise the total".to_owned(),
            Goal::Pass(line) => format!("To pass {}", total_of(line)),
            Goal::Lead(line) => format!("To pass the leader, {}", total_of(line)),
            Goal::LeadCategory { category, leader } => {
                format!(
                    "To pass the leader of “{}”, {}",
                    self.category_label(category),
                    total_of(leader)
                )
            }
        };
        let result = match *requirement {
            Requirement::Points(points) if points == outlook.possible => {
                format!("{points} out of {points}")
            }
            Requirement::Points(points) => format!("at least {points} out of {}", outlook.possible),
            Requirement::Place(1) => "1st place, not shared".to_owned(),
            Requirement::Place(place) => format!("{} place not shared, or better", ordinal(place)),
            Requirement::OutOfReach => format!(
                "a score of more than {}, which one such event cannot give",
                self.figure(more_than)
            ),
        };
        format!("{goal}: {result}.")
    }

    fn assumptions(&self, outlook: &Outlook) -> String {
        let games = (self.series.score_by != ScoreBy::Place)
            .then(|| format!("has {}", counted(outlook.games, "game")));
        let weight = match outlook.weight {
            Points::ONE if self.table.sections().all(|it| it.weight == Points::ONE.into()) => None,
            Points::ONE => Some("has a weight of 1".to_owned()),
            weight => Some(format!(
                "has a weight of {}, like this player’s last section",
                weight_cell(&weight.into()).value
            )),
        };
        let event = match Vec::from_iter(games.into_iter().chain(weight)).join(" and ") {
            facts if facts.is_empty() => facts,
            facts => format!(", and that the next event {facts}"),
        };
        let replaces = outlook.replaces.as_ref().map(|lowest| {
            format!(
                " A better score takes the place of the lowest that counts, {}.",
                self.figure(lowest)
            )
        });
        format!(
            "This assumes that no other score changes{event}. If rivals play too, more may be \
             needed.{}",
            replaces.unwrap_or_default()
        )
    }
}
