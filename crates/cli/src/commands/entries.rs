use std::path::PathBuf;

use clap::Args;
use wallchart_core::{
    event::{Date, Draft, Event, Kind, RatingKind, Round},
    people::{ListExtract, Lookup, Wanted, look_up},
    running::{
        Change,
        entries::{
            Entered, EntrySheet, Section, add_entries, default_seeding, new_congress,
            ratings_offered, refresh, standings_of,
        },
    },
    words::listed,
};
use wallchart_formats::{ENTRY_ROLES, Options, Target, read_entries, write};
use wallchart_report::{congress_entries, lookup_in_words, rating_changes};

use crate::{
    failure::{Failure, tell},
    files::write_output,
    input::{InputReader, bytes_of, name_of},
    output::Output,
    rating_list,
    read_options::{HEADING, OrderName},
};

#[derive(Args)]
#[command(after_help = "With --out FILE.json the congress is written, for the app or for pair.

Examples:
  wallchart entries form.csv --list ecf.csv
  wallchart entries form.csv --list ecf.csv --seed-by ecf --fallback ecf-rapid --choose 6=990003C
  wallchart entries form.csv --list ecf.csv --name \"Dunmere Congress\" --rounds 5 \\
      --first-day 2027-03-12 --sections \"Open; Major: U1900; Minor: U1600\" --out dunmere.json
  wallchart entries form.csv --list ecf.csv --add-to dunmere.json --refresh --out friday.json")]
pub struct EntriesArgs {
    /// The entry sheet, as CSV or a workbook, or - for standard input
    form: PathBuf,
    /// Rating lists to look the players up in: a federation's as it is downloaded, or your own
    #[arg(long, value_name = "LIST", num_args = 1..)]
    list: Vec<PathBuf>,
    /// The rating that seeds the players, such as ecf, ecf-revised, fide-rapid or dwz [default: the
    /// month's original standard rating on the national list]
    #[arg(long, value_name = "RATING")]
    seed_by: Option<RatingKind>,
    /// The ratings to use for players without that one, in order
    #[arg(long, value_name = "RATING", value_delimiter = ',')]
    fallback: Vec<RatingKind>,
    /// Who a doubtful entry is, by its line and the ID of the right person: 6=990003C, or 6=none
    #[arg(long, value_name = "LINE=CODE", value_delimiter = ',', value_parser = choice)]
    choose: Vec<(u32, String)>,
    /// The name of the congress [default: that of the sheet]
    #[arg(long, conflicts_with = "add_to")]
    name: Option<String>,
    /// The number of rounds [default: 5, or as many as the byes need]
    #[arg(long, value_parser = clap::value_parser!(u8).range(1..=99), conflicts_with = "add_to")]
    rounds: Option<u8>,
    /// The first day of play
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with = "add_to")]
    first_day: Option<Date>,
    /// The last day of play
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with = "add_to")]
    last_day: Option<Date>,
    /// The sections in order, with their limits: "Open; Major: U1900" [default: as the sheet has them]
    #[arg(long, visible_alias = "limits", value_name = "LIST", conflicts_with = "add_to")]
    sections: Option<String>,
    /// An existing congress. Only the new entries are added to it
    #[arg(long, value_name = "FILE")]
    add_to: Option<PathBuf>,
    /// Also bring that congress's ratings up to date from the lists
    #[arg(long, requires = "add_to", requires = "list")]
    refresh: bool,
    /// Which column holds what, by heading or number: section=Ticket,byes=7
    #[arg(long, value_name = "ROLE=COLUMN", value_delimiter = ',', value_parser = column, help_heading = HEADING)]
    columns: Vec<(String, String)>,
    /// The sheet's character set, such as windows-1250 [default: found from the content]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    encoding: Option<String>,
    /// How to read a date of birth such as 01/02/2014
    #[arg(long, value_enum, value_name = "ORDER", help_heading = HEADING)]
    date_order: Option<OrderName>,
    #[command(flatten)]
    output: Output,
}

fn choice(text: &str) -> Result<(u32, String), &'static str> {
    let parts =
        text.split_once('=').and_then(|(line, code)| Some((line.trim().parse().ok()?, code)));
    parts
        .map(|(line, code)| (line, code.trim().to_owned()))
        .ok_or("write it as 6=990003C or 6=none")
}

fn column(text: &str) -> Result<(String, String), String> {
    crate::read_options::column_among(text, ENTRY_ROLES)
}

impl EntriesArgs {
    pub fn run(self) -> Result<(), Failure> {
        self.output.check()?;
        let (file, typed) = (name_of(&self.form), self.sheet()?);
        let before = match &self.add_to {
            Some(path) => InputReader::default().read(path)?.events,
            None => Vec::new(),
        };
        let entered = || before.iter().flat_map(Event::players).filter(|_| self.refresh);
        let extracts =
            self.extracts(&Vec::from_iter(typed.players().chain(entered()).map(Wanted::of)))?;
        let kinds = self.seeding(&extracts, before.first())?;
        let mut lookups = look_up(typed.players(), &extracts);
        self.decide(&typed, &mut lookups)?;
        let sheet = typed.filled_in(&lookups);
        let id = format!("{:x}", jiff::Timestamp::now().as_millisecond());

        let before = match self.refresh {
            true => {
                let is_chosen = self.seed_by.is_some() || !self.fallback.is_empty();
                let refreshed = refresh(&before, &look_up(entered(), &extracts), &kinds, is_chosen);
                let refreshed = refreshed.map_err(Failure::bad_input)?;
                tell(wallchart_report::for_terminal(&rating_changes(&refreshed), usize::MAX));
                refreshed.sections
            }
            false => before,
        };
        let standings = standings_of(&before, &sheet, &lookups);
        let made = match self.add_to {
            Some(_) => add_entries(&before, None, (&sheet, &standings), &kinds, &id),
            None => new_congress(&self.blank(&sheet)?, &self.plan(&sheet)?, &sheet, &kinds, &id),
        };
        let Entered { sections, summary, notes } = made.map_err(Failure::bad_input)?;
        for ((entry, lookup), standing) in typed.entries.iter().zip(&lookups).zip(standings) {
            let said = lookup_in_words(&entry.player, lookup, &kinds);
            let Some(said) = said.filter(|_| standing.is_new() && !extracts.is_empty()) else {
                continue;
            };
            match (entry.line, &lookup.doubt) {
                (line, None) => tell(format!("note: {file}, line {line}: {said}")),
                (line, Some(_)) => tell(format!(
                    "warning: {file}, line {line}: {said}\n  hint: say who it is (--choose {line}=CODE, or {line}=none)"
                )),
            }
        }
        notes
            .iter()
            .for_each(|(line, cause)| tell(format!("warning: {file}, line {line}: {cause}")));
        if self.add_to.is_some() {
            tell(summary);
        }
        let report = congress_entries(&sections, &sheet, &lookups);
        match self
            .output
            .file()
            .filter(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")))
        {
            Some(path) => {
                if self.rounds.is_none() && self.add_to.is_none() {
                    let rounds = sheet.rounds_needed();
                    tell(format!(
                        "note: the congress has {rounds} rounds\n  hint: if not, say how many (--rounds)"
                    ));
                }
                write_output(
                    Some(path),
                    &write(&sections, Target::Json).map_err(Failure::bad_input)?,
                )?;
                self.output.without_file().write_with_notes(&report)
            }
            None => self.output.write_with_notes(&report),
        }
    }

    fn sheet(&self) -> Result<EntrySheet, Failure> {
        let options = Options {
            columns: self.columns.iter().cloned().collect(),
            encoding: self.encoding.clone(),
            date_order: self.date_order.map(OrderName::order),
            ..Options::default()
        };
        let reading = read_entries(&name_of(&self.form), &bytes_of(&self.form)?, &options);
        let reading = reading.map_err(|refusal| Failure::BadInput(refusal.to_string()))?;
        reading.notes.iter().for_each(tell);
        Ok(reading.sheet)
    }

    /// FIDE's list is opened again only for the FIDE IDs that another list has added.
    fn extracts(&self, wanted: &[Wanted]) -> Result<Vec<ListExtract>, Failure> {
        let extracts = self.list.iter().map(|path| rating_list::look_up(path, wanted));
        let mut extracts = extracts.collect::<Result<Vec<_>, _>>()?;
        let more = Wanted::from_fide(&extracts);
        for (at, path) in self.list.iter().enumerate() {
            if !more.is_empty() && extracts[at].is_fides() {
                extracts[at] = rating_list::look_up(path, &[wanted, &more].concat())?;
            }
        }
        Ok(extracts)
    }

    fn seeding(
        &self,
        extracts: &[ListExtract],
        before: Option<&Event>,
    ) -> Result<Vec<RatingKind>, Failure> {
        let offered = ratings_offered(extracts);
        let mut asked = self.seed_by.iter().chain(&self.fallback);
        if let Some(kind) = asked.find(|kind| offered.iter().all(|it| it.list != kind.list)) {
            let keys = listed(offered.iter().map(|kind| kind.key()));
            let advice = if keys.is_empty() {
                "Give a list with --list".to_owned()
            } else {
                format!("They have {keys}")
            };
            return Err(Failure::bad_input(format!("the lists have no {kind} ratings. {advice}.")));
        }
        let stated =
            before.map(|event| event.rules().seeded_by.clone()).filter(|it| !it.is_empty());
        let mut kinds =
            self.seed_by.map(|it| vec![it]).or(stated).unwrap_or_else(|| default_seeding(extracts));
        kinds.extend(&self.fallback);
        Ok(kinds)
    }

    fn decide(&self, sheet: &EntrySheet, lookups: &mut [Lookup]) -> Result<(), Failure> {
        for (line, code) in &self.choose {
            let refusal =
                |cause: &str| Failure::bad_input(format!("--choose {line}={code}: {cause}"));
            let at = sheet.entries.iter().position(|entry| entry.line == *line);
            let lookup = &mut lookups[at.ok_or_else(|| refusal("no entry is on that line"))?];
            let chosen = match code.eq_ignore_ascii_case("none") {
                true => None,
                false => Some(
                    lookup
                        .candidate_with(code)
                        .ok_or_else(|| refusal("none of the possible matches has that ID"))?,
                ),
            };
            lookup.decide(chosen);
        }
        Ok(())
    }

    fn blank(&self, sheet: &EntrySheet) -> Result<Event, Failure> {
        let mut draft = Draft::default();
        let stem = self.form.file_stem().filter(|_| self.form.as_os_str() != "-");
        let stem = stem.map_or("Congress".into(), |stem| stem.to_string_lossy());
        draft.details.name = self.name.clone().unwrap_or(stem.into_owned());
        (draft.details.first_day, draft.details.last_day) = (self.first_day, self.last_day);
        (draft.rules.kind, draft.rules.pairing_system) = (Some(Kind::Swiss), Some("dutch".into()));
        draft.rules.planned_rounds = Round::new(self.rounds.unwrap_or(sheet.rounds_needed()));
        let empty = Draft::default().validate().map_err(Failure::bad_input)?;
        let terms = Change::Terms(Box::new((draft.details, draft.rules)));
        Ok(terms.apply(&empty).map_err(Failure::bad_input)?.event)
    }

    fn plan(&self, sheet: &EntrySheet) -> Result<Vec<Section>, Failure> {
        let stated = Section::all_in(self.sections.as_deref().unwrap_or_default());
        Ok(sheet.sections_with(stated.map_err(Failure::bad_input)?))
    }
}
