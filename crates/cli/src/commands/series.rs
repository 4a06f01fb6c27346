//! A Grand Prix over some files, or over the events of a book.

use std::num::NonZeroU16;

use clap::Args;
use wallchart_core::{
    book::{Lists, SiteSettings},
    event::{Date, Points},
    people::forename_first,
    series::{EventRef, Period, ScoreBy, Series, SeriesTable, SeriesTiebreak},
    words::{ascii_slug, hyphenated, some_of},
};
use wallchart_formats::is_book;
use wallchart_report::series::SeriesReports;

use super::publish::{settings::SettingArgs, settings_store::SettingsStore, sources};
use crate::{
    failure::{Failure, tell},
    files::start_of,
    input::Inputs,
    output::Output,
};

#[derive(Args)]
#[command(after_help = "Examples:
  wallchart series congress-2025.trf congress.trf --best 2
  wallchart series county.json --from 2026-07-01 --places 10,6,4,2 --categories U1600,women
  wallchart series county.json --name \"Wessex Grand Prix\" --only congress --save
  wallchart series county.json --name \"Wessex Grand Prix\" --category women

CSV begins rank,name,total,events, where `events` is the number played, whether they count or not.
With up to 24 events it also has the score in each.")]
pub struct SeriesArgs {
    /// Its name. A series that was saved under it supplies the events and rules that are not given
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// Save it for next time and for `publish`: in the rating list, or in wallchart-site.json beside the files
    #[arg(long, requires = "name")]
    save: bool,
    /// Remove the series that was saved under this name
    #[arg(long, requires = "name", conflicts_with = "save")]
    forget: bool,
    /// Show how one player's total is made up, and what they need from the next event
    #[arg(long, value_name = "NAME")]
    explain: Option<String>,
    /// Show the table of one category, such as U1600
    #[arg(long, conflicts_with = "explain")]
    category: Option<String>,
    #[command(flatten)]
    choice: ChoiceArgs,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten, next_help_heading = None::<&str>)]
    inputs: Inputs,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
#[command(next_help_heading = "Which events")]
struct ChoiceArgs {
    /// Every event that begins on or after this day, also those added later
    #[arg(long, value_name = "YYYY-MM-DD")]
    from: Option<Date>,
    /// Every event that begins on or before this day, also those added later
    #[arg(long, value_name = "YYYY-MM-DD")]
    to: Option<Date>,
    /// Only the events with this in their name or ID; it may be repeated
    #[arg(long, value_name = "TEXT")]
    only: Vec<String>,
    /// Leave out the events with this in their name or ID; it may be repeated
    #[arg(long, value_name = "TEXT")]
    except: Vec<String>,
    /// Every event that is given, in place of those that were saved
    #[arg(long, conflicts_with_all = ["from", "to", "only"])]
    all: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
struct RuleArgs {
    /// Count only each player's best N scores; 0 counts all
    #[arg(long, value_name = "N")]
    best: Option<u16>,
    /// Give a place only to those who have played N events
    #[arg(long, value_name = "N")]
    minimum: Option<u16>,
    /// Score each event by points, percentage or place [default: points]
    #[arg(long, value_name = "BY")]
    score: Option<ScoreBy>,
    /// The points for each place, from the first. It scores by place [default: 10,8,6,5,4,3,2,1]
    #[arg(long, value_name = "LIST")]
    places: Option<String>,
    /// Players who are level on points share their places, whatever the event's tie-breaks say
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true, default_missing_value = "yes",
          hide_possible_values = true, value_parser = clap::builder::BoolishValueParser::new())]
    share_level: Option<bool>,
    /// Multiply the scores of a section, or of the events with this in their name, as in Open=1.5;
    /// it may be repeated
    #[arg(long, value_name = "NAME=TIMES", value_parser = weight)]
    weight: Vec<(String, Points)>,
    /// Categories with tables of their own, such as U1600,U14,women
    #[arg(long, value_name = "LIST")]
    categories: Option<String>,
    #[arg(long, value_name = "LIST", help = tiebreaks_help())]
    tiebreaks: Option<String>,
    /// No event is to come, so the table is final
    #[arg(long, value_name = "yes|no", num_args = 0..=1, require_equals = true, default_missing_value = "yes",
          hide_possible_values = true, value_parser = clap::builder::BoolishValueParser::new())]
    finished: Option<bool>,
}

fn tiebreaks_help() -> String {
    let keys = SeriesTiebreak::ALL.map(SeriesTiebreak::key).join(", ");
    format!("The tie-breaks for equal totals, in order, from: {keys} [default: they share a place]")
}

fn weight(text: &str) -> Result<(String, Points), String> {
    let (name, times) = text.rsplit_once('=').ok_or("write it as in Open=1.5")?;
    Ok((name.to_owned(), Series::read_weight(times).map_err(|it| it.to_string())?))
}

/// The events with some text in their title or id. A slip would change the table unseen, so there
/// must be one.
fn events_called<'e>(events: &'e [EventRef], text: &str) -> Result<Vec<&'e EventRef>, Failure> {
    let wanted = hyphenated(text);
    let is_whole = |it: &&EventRef| it.id == text || hyphenated(&it.title) == wanted;
    // Whole words, or "Leg 1" would be "Leg 10" too.
    let has_words = |it: &&EventRef| {
        [&hyphenated(&it.title), &it.id]
            .iter()
            .any(|it| format!("-{it}-").contains(&format!("-{wanted}-")))
    };
    let mut found = Vec::from_iter(events.iter().filter(is_whole));
    if found.is_empty() {
        found.extend(events.iter().filter(has_words));
    }
    if found.is_empty() {
        let titles = some_of(events.iter().map(|it| it.title.as_str())).unwrap_or_default();
        return Err(Failure::bad_input(format!(
            "no event is called \"{text}\". There are: {titles}"
        )));
    }
    Ok(found)
}

impl ChoiceArgs {
    fn apply(&self, series: &mut Series, events: &[EventRef], is_new: bool) -> Result<(), Failure> {
        let has_days = self.from.is_some() || self.to.is_some();
        if has_days {
            let before = series.period.unwrap_or_default();
            let period = Period { from: self.from.or(before.from), to: self.to.or(before.to) };
            (series.period, series.events) = (Some(period), Vec::new());
        } else if self.all || is_new || !self.only.is_empty() {
            (series.period, series.events, series.left_out) = (None, events.to_vec(), Vec::new());
        }
        if !self.only.is_empty() {
            let named = self.only.iter().map(|text| events_called(events, text));
            let named = named.collect::<Result<Vec<_>, _>>()?.concat();
            let taken = events.iter().filter(|it| named.contains(it) && series.takes(it));
            (series.events, series.period) = (taken.cloned().collect(), None);
        }
        for text in &self.except {
            events_called(events, text)?.into_iter().for_each(|event| series.choose(event, false));
        }
        Ok(())
    }
}

impl RuleArgs {
    fn apply(
        &self,
        series: &mut Series,
        lists: &Lists,
        events: &[EventRef],
    ) -> Result<(), Failure> {
        series.best = self.best.map_or(series.best, NonZeroU16::new);
        series.minimum = self.minimum.map_or(series.minimum, NonZeroU16::new);
        series.is_finished = self.finished.unwrap_or(series.is_finished);
        series.level_players_share = self.share_level.unwrap_or(series.level_players_share);
        let by_place = self.places.as_ref().map(|_| ScoreBy::Place);
        series.score_by = self.score.or(by_place).unwrap_or(series.score_by);
        if series.score_by != ScoreBy::Place
            && (by_place.is_some() || self.share_level == Some(true))
        {
            return Err(Failure::bad_input("--places and --share-level go with --score place"));
        }
        if let Some(text) = &self.places {
            series.set_places(text).map_err(Failure::bad_input)?;
        }
        if let Some(text) = &self.categories {
            series.set_categories(text).map_err(Failure::bad_input)?;
        }
        if let Some(text) = &self.tiebreaks {
            let keys = text.split([',', ' ']).filter(|it| !it.is_empty() && *it != "none");
            series.tiebreaks =
                keys.map(str::parse).collect::<Result<_, _>>().map_err(Failure::bad_input)?;
        }
        for (name, times) in &self.weight {
            let filed = lists.book().events().iter();
            let mut sections = filed.filter_map(|it| it.event.details().section.as_deref());
            match sections.find(|it| hyphenated(it) == hyphenated(name)) {
                Some(section) => series.weigh_section(section, *times),
                None => events_called(events, name)?
                    .into_iter()
                    .for_each(|it| series.weigh_event(it, *times)),
            }
        }
        Ok(())
    }
}

impl SeriesArgs {
    pub fn run(mut self) -> Result<(), Failure> {
        self.output.check()?;
        let (store, lists) = self.open()?;
        let mut settings = store.as_ref().map(SettingsStore::settings).unwrap_or_default();
        let name = self.name.as_deref().unwrap_or_default().trim();
        let saved = settings.series.iter().position(|it| hyphenated(&it.name) == hyphenated(name));
        let keep = |settings: &SiteSettings| {
            let (hints, changes) = (&self.inputs.reader.hints, SettingArgs::default());
            store.iter().try_for_each(|store| store.keep(settings, hints, &changes))
        };
        let others = some_of(settings.series.iter().map(|it| it.name.as_str()));
        if self.forget {
            let unknown = || Failure::bad_input(format!("no series is saved as \"{name}\""));
            settings.series.remove(saved.ok_or_else(unknown)?);
            return keep(&settings);
        } else if let (None, Some(others), false) = (saved, others, self.save) {
            tell(format!("note: this is not a saved series. Choose one with --name: {others}"));
        }

        // A series that has been renamed keeps the id of its first name.
        let mut ids = (1..).map(|number| format!("{}-{number}", ascii_slug(name)));
        let id = ids.find(|id| settings.series.iter().all(|it| it.id != *id)).unwrap_or_default();
        let new = || Series { id, name: name.to_owned(), ..Series::default() };
        let mut series = saved.map_or_else(new, |at| settings.series[at].clone());
        let events = Vec::from_iter(lists.book().events().iter().map(EventRef::of));
        self.choice.apply(&mut series, &events, saved.is_none())?;
        self.choose_in_book(&mut series, &lists, &events)?;
        self.rules.apply(&mut series, &lists, &events)?;
        if !self.save && !events.iter().any(|it| series.takes(it)) {
            return Err(Failure::bad_input("none of these events is in the series"));
        }
        let others = events.iter().filter(|it| !series.takes(it) && series.period.is_none());
        if let Some(titles) = some_of(others.map(|it| it.title.as_str()))
            && saved.is_some()
            && lists.is_of_loose_events()
        {
            tell(format!(
                "note: not in this series: {titles}. --all takes every event that is given."
            ));
        }

        self.show(&lists, series.clone())?;
        if self.save {
            if lists.is_of_loose_events() {
                series.name_each_of(&events);
            }
            match saved {
                Some(at) => settings.series[at] = series,
                None => settings.series.push(series),
            }
            keep(&settings)?;
        }
        Ok(())
    }

    /// Files are read as `publish` reads them, so that the site has the same table.
    fn open(&mut self) -> Result<(Option<SettingsStore>, Lists), Failure> {
        let files = &self.inputs.files;
        if let Some(book) = files.iter().find(|path| is_book(&start_of(path))) {
            if files.len() > 1 {
                return Err(Failure::bad_input(format!(
                    "{} is a rating list, so give it by itself. `wallchart book add` adds events \
                     to it",
                    book.display()
                )));
            }
            let (store, lists) = SettingsStore::of_book(book)?;
            return Ok((Some(store), lists));
        }
        let store = self.name.as_ref().map(|_| SettingsStore::beside(files, None)).transpose()?;
        if let Some(store) = &store {
            self.inputs.reader.hints = store.hints(&self.inputs.reader.hints);
        }
        let events = sources::events(&self.inputs, self.output.file().as_slice())?;
        let (lists, notes) = Lists::of_loose(events, Some("none"))?;
        let notes = notes.overlaps.iter().map(|note| note.replace("is rated once", "counts once"));
        notes.for_each(|note| tell(format!("note: {note}")));
        Ok((store, lists))
    }

    /// Files have been chosen from already, as they were read.
    fn choose_in_book(
        &self,
        series: &mut Series,
        lists: &Lists,
        events: &[EventRef],
    ) -> Result<(), Failure> {
        if self.inputs.reader.chooses() && !lists.is_of_loose_events() {
            let filed = lists.book().events();
            let chosen =
                self.inputs.reader.choose(filed.iter().map(|it| it.event.clone()).collect())?;
            let others = filed.iter().zip(events).filter(|(it, _)| !chosen.contains(&it.event));
            others.for_each(|(_, event)| series.choose(event, false));
        }
        Ok(())
    }

    fn show(&self, lists: &Lists, mut series: Series) -> Result<(), Failure> {
        series.categories.extend(self.category.clone());
        let table = SeriesTable::new(lists, &series).map_err(Failure::bad_input)?;
        let reports = SeriesReports::new(lists, &series, &table);
        let report = match &self.explain {
            Some(name) => {
                let person = lists.people().named(name)?;
                let label = forename_first(lists.people().all()[person].label());
                let absent =
                    || Failure::bad_input(format!("{label} has not played in this series"));
                reports.calculation(table.line_of(person).ok_or_else(absent)?)
            }
            None => reports.standings(self.category.as_ref().map(|_| series.categories.len() - 1)),
        };
        let mut cautions = reports.cautions();
        cautions.dedup();
        cautions.iter().for_each(|caution| tell(format!("warning: {caution}")));
        self.output.write_with_notes(&report)
    }
}
