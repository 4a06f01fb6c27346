//! What every federation refuses in the games and their days.

use wallchart_core::{
    event::{Date, Event, Game},
    repeats::Repeats,
    words::counted,
};

use super::{
    Finding,
    details::{FIRST_DAY, LAST_DAY},
    form::Form,
};

pub(super) const ENTER_RESULTS: &str = "Enter each result first.";

pub(super) fn pairing(event: &Event, game: &Game) -> String {
    let round = game.round.map(|round| format!(" in round {round}")).unwrap_or_default();
    format!("{} v {}{round}", event.label(game.first), event.label(game.second))
}

pub(super) fn is_rated(game: &Game) -> bool {
    game.result.is_played() && !game.unrated
}

/// As stated, or else that of the latest game if they all have one. A league states none.
pub(super) fn last_day(section: &Event) -> Option<Date> {
    let played = || section.games().iter().filter(|game| game.result.is_played());
    let is_dated = played().all(|it| it.in_match.is_some() || section.day_of(it).is_some());
    let latest = || played().filter_map(|game| section.day_of(game)).max().filter(|_| is_dated);
    section.details().last_day.or_else(latest)
}

impl Form {
    /// Each game of these sections that passes the test, by its players.
    pub(super) fn games(&self, sections: &[usize], test: impl Fn(&Game) -> bool) -> Vec<String> {
        let events = sections.iter().map(|&at| &self.sections[at]);
        let games = events.flat_map(|event| event.games().iter().map(move |game| (event, game)));
        games.filter(|(_, game)| test(game)).map(|(event, game)| pairing(event, game)).collect()
    }

    pub(super) fn check_games(&mut self, sections: &[usize]) {
        let doubtful = self.games(sections, |game| game.doubt.is_some());
        let finding =
            Finding::new("These games are in doubt").mend("Confirm or correct each result.");
        self.fault(finding.about(doubtful));

        let repeats = Repeats::among(sections.iter().map(|&at| &self.sections[at]));
        let faults_before = self.faults.len();
        for (index, &at) in sections.iter().enumerate() {
            let (section, label) = (&self.sections[at], self.label(at));
            let games = repeats.games(index).iter().map(|&game| &section.games()[game]);
            let games =
                Vec::from_iter(games.filter(|it| is_rated(it)).map(|it| pairing(section, it)));
            self.fault(if repeats.is_copy(index) {
                let games = counted(games.len(), "game");
                let text = format!("{label} is there twice, so {games} would be rated twice");
                Some(Finding::new(text).mend("Remove one of the two copies."))
            } else {
                let text = format!("These games of {label} are repeated in another section");
                let mend = "They would be rated twice. If one section is an old version of the other, \
                     remove it. Otherwise remove each game from one of them.";
                Finding::new(text).mend(mend).about(games)
            });
        }
        let doubts = repeats.notes(|index| self.label(sections[index]));
        if self.faults.len() == faults_before && !doubts.is_empty() {
            self.check_versions(sections);
            doubts.iter().for_each(|it| self.warn(Finding::new(it.trim_end_matches('.'))));
        }
    }

    /// Games in common that could be chance are not, between two versions of one section.
    fn check_versions(&mut self, sections: &[usize]) {
        for (index, &at) in sections.iter().enumerate() {
            let is_a_version = |&other: &usize| {
                let [one, other] = [at, other].map(|at| &self.sections[at]);
                one.is_version_of(other)
                    && !Repeats::among([one, other]).notes(|_| String::new()).is_empty()
            };
            if sections[..index].iter().any(is_a_version) {
                let text =
                    format!("{} is there in two versions, with games in common", self.label(at));
                self.fault(Finding::new(text).mend("Remove the old one."));
            }
        }
    }

    /// The first and last day of each section, where a file has one pair for them all. An answer
    /// holds for every section.
    pub(super) fn days(&mut self, sections: &[usize]) -> Option<Vec<[Date; 2]>> {
        let events = || sections.iter().map(|&at| &self.sections[at]);
        let known = [events().filter_map(Event::start).min(), events().filter_map(last_day).max()];
        let [first, last] = [(FIRST_DAY, known[0]), (LAST_DAY, known[1])].map(|(detail, known)| {
            let settled = self.ask(detail, known.map(|day| day.to_string()));
            Some((self.day(&settled)?, settled.is_told))
        });
        let (first, last) = (first?, last?);
        let own = |(day, is_told): (Date, bool), own: Option<Date>| {
            own.filter(|_| !is_told).unwrap_or(day)
        };
        let days_of = |&at: &usize| {
            let section = self.sections[at].clone();
            let days = [own(first, section.start()), own(last, last_day(&section))];
            self.check_days(at, &section, days);
            days
        };
        Some(sections.iter().map(days_of).collect())
    }

    /// The day of a game decides the list that it is rated in.
    pub(super) fn check_days(&mut self, at: usize, section: &Event, [first, last]: [Date; 2]) {
        if last < first {
            let text = format!("The last day, {last}, is before the first, {first}");
            return self.fault(Finding::new(text).settled_by(LAST_DAY.key, LAST_DAY.example));
        }
        let is_outside = |day: &Date| !(first..=last).contains(day);
        let round_dates = &section.details().round_dates;
        let rounds = round_dates.iter().filter(|(round, day)| {
            round.number() <= section.rounds_begun()
                && section.team_play().is_none()
                && is_outside(day)
        });
        let rounds = Vec::from_iter(rounds);
        let games = section.games().iter().filter(|game| is_rated(game)).filter_map(|game| {
            let day = section.day_of(game).filter(is_outside)?;
            let is_told = game.round.is_some_and(|round| rounds.contains(&(&round, &day)));
            (!is_told).then(|| format!("{} on {day}", pairing(section, game)))
        });
        let items =
            rounds.iter().map(|(round, day)| format!("round {round} on {day}")).chain(games);
        let days =
            if first == last { format!("on {first}") } else { format!("from {first} to {last}") };
        let text = format!("{} is {days}, and these dates are outside it", self.label(at));
        let mend = "Correct those dates, or the event’s first and last day.";
        self.fault(Finding::new(text).mend(mend).about(items));
    }
}
