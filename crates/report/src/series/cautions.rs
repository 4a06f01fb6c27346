//! What the organiser of a series should look into. It is not for publishing.

use wallchart_core::{
    people::some_people,
    series::{Omission, ScoreBy},
    words::{counted, some_of},
};

use super::SeriesReports;

const MOST_PAIRS: usize = 10;

impl SeriesReports<'_> {
    /// Sentences that say what may be wrong, and what to do.
    pub fn cautions(&self) -> Vec<String> {
        let (table, mut cautions) = (self.table, Vec::new());
        if let Some(titles) = some_of(table.missing.iter().map(|it| it.title.as_str())) {
            cautions.push(format!(
                "These events of the series are not among the results, and so give no score: \
                 {titles}."
            ));
        }
        for &(event, why) in &table.omitted {
            let title = self.lists.book().events()[event].title();
            cautions.extend(match why {
                Omission::Repeated => Some(format!(
                    "{title} is given in more than one version. Only the fullest counts."
                )),
                Omission::Simulated => Some(format!("{title} is simulated, so it is left out.")),
                Omission::NotBegun | Omission::Teams => None,
            });
        }
        let usual = table.usual_section().map_or(0, |it| it.games);
        for long in table.long_sections().filter(|_| self.series.score_by == ScoreBy::Points) {
            cautions.push(format!(
                "{} gives a player up to {}, where the usual event gives {usual}, so it can decide \
                 the series. If that is not meant, leave it out, give it a lower weight, or score by \
                 percentage.",
                self.filed(long).title(),
                counted(long.games, "game"),
            ));
        }
        cautions.extend(self.second_lines());
        cautions.extend(self.doubts());
        for (at, category) in table.categories.iter().enumerate() {
            let names = some_people(category.unknown.iter().map(|&line| self.person(line).label()));
            cautions.extend(names.map(|names| {
                format!(
                    "“{}” leaves out {} for whom the results lack a detail, such as the year of \
                     birth. From the highest placed: {names}.",
                    self.category_label(at),
                    counted(category.unknown.len(), "player"),
                )
            }));
        }
        cautions
    }

    /// A re-entry, or a name that one event spells in two ways.
    fn second_lines(&self) -> impl Iterator<Item = String> {
        self.table.lines.iter().enumerate().filter_map(|(at, line)| {
            let [result, _] = (line.results.array_windows()).find(|[a, b]| {
                (a.leg, a.section) == (b.leg, b.section) && b.score > Default::default()
            })?;
            Some(format!(
                "{} appears twice in the standings of {}, and the better result counts. If that \
                 was not a re-entry, merge the two entries in the event.",
                self.name(at),
                self.filed(self.table.section(result)).title()
            ))
        })
    }

    fn doubts(&self) -> Option<String> {
        let (doubts, people) = (self.table.doubts(self.lists), self.lists.people().all());
        let pairs = doubts.iter().take(MOST_PAIRS).map(|doubt| {
            let [a, b] = doubt.people.map(|person| people[person].label());
            format!("“{a}” and “{b}” ({})", doubt.reason)
        });
        let mut pairs = Vec::from_iter(pairs);
        pairs.extend(
            doubts
                .len()
                .checked_sub(MOST_PAIRS)
                .filter(|&it| it > 0)
                .map(|it| format!("and {it} more")),
        );
        let remedy = match self.lists.is_of_loose_events() {
            true => {
                "give them the same name and ID in every event, or put the events in a rating \
                 list and say so there"
            }
            false => "say so under People in the rating list",
        };
        (!pairs.is_empty()).then(|| {
            format!(
                "These have separate totals, but may be one person: {}. If they are, {remedy}.",
                pairs.join("; ")
            )
        })
    }
}
