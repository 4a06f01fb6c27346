//! Which rating lists are published, and who has a statement on which.

use std::collections::BTreeSet;

use wallchart_core::{
    book::{Lists, PoolNo},
    event::{Date, Season},
};

use crate::addresses::ascii_slug;

#[derive(Debug)]
pub(crate) struct SitePool {
    pub no: PoolNo,
    /// Its name in addresses.
    pub slug: String,
    pub latest: Date,
    /// The lists with addresses of their own: the frozen ones, and the last of each past season.
    pub kept: BTreeSet<Date>,
    /// For each person, the days of the lists on which they have a game.
    days: Vec<Vec<Date>>,
}

impl SitePool {
    pub fn all(lists: &Lists, first_month: u8) -> Vec<Self> {
        let mut pools: Vec<Self> = Vec::new();
        for (no, stored) in lists.pools() {
            let days = lists.days(no);
            let start = stored.starts.filter(|_| !stored.starting_list.is_empty());
            let Some(day) = days.last().copied().or(start) else { continue };
            let latest = lists.latest_day(no, day);
            let seasons =
                days.chunk_by(|&a, &b| Season::of(a, first_month) == Season::of(b, first_month));
            let ends = seasons.filter_map(|days| days.last().copied()).filter(|&day| day < latest);
            let mut slug = ascii_slug(&stored.name);
            if slug.is_empty() || pools.iter().any(|other| other.slug == slug) {
                slug = format!("{slug}--pool-{}", pools.len() + 1);
            }
            let played_on = |person| {
                let lines = lists.history(no, person).into_iter();
                lines.filter(|(_, line)| line.change.played > 0).map(|(day, _)| day).collect()
            };
            let kept = ends.chain(stored.frozen.iter().map(|frozen| frozen.day)).collect();
            pools.push(Self {
                no,
                slug,
                latest,
                kept,
                days: (0..lists.people().all().len()).map(played_on).collect(),
            });
        }
        pools
    }

    /// Those of a person's statements, the oldest first.
    pub fn days(&self, person: usize) -> &[Date] {
        &self.days[person]
    }

    pub fn latest_path(&self) -> String {
        format!("ratings/{}-list.html", self.slug)
    }

    pub fn top_path(&self) -> String {
        format!("ratings/{}-top.html", self.slug)
    }

    /// `None` if that list is not published.
    pub fn path(&self, day: Date) -> Option<String> {
        match self.kept.contains(&day) {
            true => Some(format!("ratings/{}-list-{day}.html", self.slug)),
            false => (day == self.latest).then(|| self.latest_path()),
        }
    }
}
