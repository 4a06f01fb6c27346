use clap::Args;
use wallchart_core::{
    event::{Event, congresses},
    prizes::PrizeList,
};
use wallchart_report::{congress_prizes, section_prizes};

use crate::{
    failure::Failure,
    input::{Input, only_event},
    output::Output,
    prize_list::TypedList,
    ranking::RankingArgs,
};

#[derive(Args)]
#[command(after_help = "Write the prize list as the entry form has it:
  1st £200 + trophy, 2nd £100, 3rd £50
  Grading prizes U1800 and U1600 £40 each
  Best veteran (60+): £25
  Best Somerset player (extra): £20       (a tag or a club; on top of any other prize)
  Slow starter (at most ½ after 2 rounds): £15
  Team prize (best 4 scores): £60
  Ties: shared                            (or Hort, or tie-break)
  Coin: £0.01                             (the smallest amount that is paid)

A file of several sections gives the whole congress's prizes. A line such as [Major] then begins
the prizes of one section.

Examples:
  wallchart prizes open.trf --prizes prizes.txt
  wallchart prizes open.trf --prizes \"Places: 200, 100, 50; U1600: 40\"")]
pub struct PrizesArgs {
    #[command(flatten)]
    input: Input,
    /// A text file with the prize list, or the list itself with ; between its lines [default: the
    /// list that was saved with the event]
    #[arg(long, value_name = "LIST")]
    prizes: Option<String>,
    #[command(flatten)]
    ranking: RankingArgs,
    #[command(flatten)]
    output: Output,
}

impl PrizesArgs {
    pub fn run(self) -> Result<(), Failure> {
        let mut reading = self.input.reader.read_all_events(&self.input.file)?;
        let all = reading.events.clone();
        let groups = congresses(&Vec::from_iter(&all));
        reading.events = self.input.reader.choose(reading.events)?;
        let holds_them = |group: &Vec<usize>| {
            reading.events.iter().all(|chosen| group.iter().any(|&at| all[at] == *chosen))
        };
        let group = groups.into_iter().find(holds_them).unwrap_or_default();
        let sections = Vec::from_iter(group.into_iter().map(|at| &all[at]));
        let given = self.prizes.as_deref().map(TypedList::new).transpose()?;
        let list_of = |event: &Event| list_of(event, &sections, given.as_ref());
        let no_list = || Failure::bad_input("give the prize list with --prizes");

        if reading.events.len() > 1 && reading.events.len() == sections.len() {
            if self.ranking.sets_places() {
                return Err(Failure::bad_input(
                    "choose a section with --event to set its places or its system",
                ));
            }
            let ruled = |&event: &&Event| {
                self.ranking.under_rule_for_leavers(event).unwrap_or_else(|| event.clone())
            };
            let ruled = Vec::from_iter(sections.iter().map(ruled));
            let ranked = |event| Ok((self.ranking.standings(event)?, list_of(event)?));
            let ranked: Vec<_> = ruled.iter().map(ranked).collect::<Result<_, Failure>>()?;
            ranked.iter().find_map(|section| section.1.as_ref()).ok_or_else(no_list)?;
            return self
                .output
                .write_with_notes(&congress_prizes(&ranked).map_err(Failure::bad_input)?);
        }
        let as_read = only_event(reading)?;
        let list = list_of(&as_read)?.ok_or_else(no_list)?;
        let others = Vec::from_iter(sections.iter().copied().filter(|&other| *other != as_read));
        let event = self.ranking.with_placings(as_read)?;
        let report = section_prizes(&self.ranking.standings(&event)?, &list, &others);
        self.output.write_with_notes(&report.map_err(Failure::bad_input)?)
    }
}

fn list_of(
    event: &Event,
    sections: &[&Event],
    given: Option<&TypedList>,
) -> Result<Option<PrizeList>, Failure> {
    let Some(given) = given else {
        let stated = event.rules().prizes.as_deref().map(str::parse).transpose();
        return stated.map_err(|cause| Failure::bad_input(format!("{}:\n{cause}", event.title())));
    };
    let names = Vec::from_iter(sections.iter().filter_map(|it| it.details().section.as_deref()));
    let name = event.details().section.as_deref().unwrap_or_default();
    given.read(|text| PrizeList::of_section(text, name, &names))
}
