//! The options that settle what a file leaves open.

use clap::{Args, Command, FromArgMatches, ValueEnum};
use wallchart_core::event::{Kind, Points, Scale, Scoring};
use wallchart_formats::{COLUMN_ROLES, DateOrder, Options, RowChoice, RowRole};

#[derive(Args, Clone, Default)]
pub struct ReadOptions {
    /// The scale of the ratings [default: grade if none is above 300]
    #[arg(long, value_enum, help_heading = HEADING)]
    scale: Option<ScaleName>,
    /// The kind of event [default: as the file says, else by who met whom]
    #[arg(long, value_enum, help_heading = HEADING)]
    kind: Option<KindName>,
    /// The points for a win, a draw and a loss, such as 3-1-0
    #[arg(long, value_name = "W-D-L", value_parser = scoring, help_heading = HEADING)]
    scoring: Option<Scoring>,
    /// The character set, such as windows-1250 [default: found from the content]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    encoding: Option<String>,
    /// How to read a date such as 01/02/2024
    #[arg(long, value_enum, value_name = "ORDER", help_heading = HEADING)]
    date_order: Option<OrderName>,
    /// Which column of a table holds what, by heading or number: white=Home,black=Away,result=4
    #[arg(long, value_name = "ROLE=COLUMN", value_delimiter = ',', value_parser = column, help_heading = HEADING)]
    columns: Vec<(String, String)>,
    /// Lines of a table that are not to be read: 3,40-52
    #[arg(long, value_name = "LINES", value_delimiter = ',', value_parser = lines, help_heading = HEADING)]
    leave_out: Vec<(u32, u32)>,
    /// The line that has a table's headings [default: found from the content]
    #[arg(long, value_name = "LINE", help_heading = HEADING)]
    headings: Option<u32>,
    /// Read a table that contradicts itself, and mark the games in doubt
    #[arg(long, help_heading = HEADING)]
    keep_contradictions: bool,
}

pub const HEADING: &str = "Reading";

#[derive(Clone, Copy, ValueEnum)]
enum ScaleName {
    Elo,
    Grade,
}

#[derive(Clone, Copy, ValueEnum)]
enum KindName {
    Swiss,
    RoundRobin,
    Knockout,
    Ladder,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum OrderName {
    Dmy,
    Mdy,
    Ymd,
}

impl OrderName {
    pub fn order(self) -> DateOrder {
        match self {
            Self::Dmy => DateOrder::DayFirst,
            Self::Mdy => DateOrder::MonthFirst,
            Self::Ymd => DateOrder::YearFirst,
        }
    }
}

fn scoring(text: &str) -> Result<Scoring, String> {
    match text.split('-').map(str::parse).collect::<Result<Vec<Points>, _>>().as_deref() {
        Ok(&[win, draw, loss]) => Ok(Scoring::new(win, draw, loss)),
        _ => Err("write three numbers, such as 3-1-0".to_owned()),
    }
}

fn column(text: &str) -> Result<(String, String), String> {
    column_among(text, COLUMN_ROLES)
}

pub fn column_among(text: &str, roles: &[(&str, &str)]) -> Result<(String, String), String> {
    let roles = roles.iter().map(|&(role, _)| role);
    match text.split_once('=').map(|(role, column)| (column.trim(), role.trim().to_lowercase())) {
        Some((column, role)) if roles.clone().any(|known| known == role) => {
            Ok((column.to_owned(), role))
        }
        _ => Err(format!(
            "write ROLE=COLUMN, with one of: {}",
            roles.collect::<Vec<&str>>().join(", ")
        )),
    }
}

fn lines(text: &str) -> Result<(u32, u32), &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first.trim().parse().ok().zip(last.trim().parse().ok());
    range.filter(|(first, last)| first <= last).ok_or("write a line or a range, such as 3 or 40-52")
}

impl ReadOptions {
    pub fn options(&self) -> Options {
        let left_out = self
            .leave_out
            .iter()
            .map(|&(first, last)| RowChoice::of_lines(first, last, RowRole::LeftOut));
        let headings = self.headings.map(|line| RowChoice::of_lines(line, line, RowRole::Headings));
        Options {
            rows: left_out.chain(headings).collect(),
            with_rows: false,
            for_rating: false,
            scale: self.scale.map(|scale| match scale {
                ScaleName::Elo => Scale::Elo,
                ScaleName::Grade => Scale::Grade,
            }),
            kind: self.kind.map(|kind| match kind {
                KindName::Swiss => Kind::Swiss,
                KindName::RoundRobin => Kind::RoundRobin,
                KindName::Knockout => Kind::Knockout,
                KindName::Ladder => Kind::Ladder,
            }),
            date_order: self.date_order.map(OrderName::order),
            columns: self.columns.iter().cloned().collect(),
            scoring: self.scoring,
            encoding: self.encoding.clone(),
            keep_contradictions: self.keep_contradictions,
        }
    }

    /// The options that give these again.
    pub fn words(&self) -> Vec<String> {
        fn name(value: Option<impl ValueEnum>) -> Option<String> {
            Some(value?.to_possible_value()?.get_name().to_owned())
        }
        let scoring = self
            .scoring
            .map(|scoring| format!("{}-{}-{}", scoring.win, scoring.draw, scoring.loss));
        let columns = self.columns.iter().map(|(column, role)| format!("{role}={column}"));
        let values = [
            ("scale", name(self.scale)),
            ("kind", name(self.kind)),
            ("scoring", scoring),
            ("encoding", self.encoding.clone()),
            ("date-order", name(self.date_order)),
            ("headings", self.headings.map(|line| line.to_string())),
        ];
        let left_out = self
            .leave_out
            .iter()
            .map(|(first, last)| ("leave-out", Some(format!("{first}-{last}"))));
        (values.into_iter().chain(columns.map(|column| ("columns", Some(column)))).chain(left_out))
            .filter_map(|(option, value)| Some(format!("--{option}={}", value?)))
            .chain(self.keep_contradictions.then(|| "--keep-contradictions".to_owned()))
            .collect()
    }

    pub fn of_words(words: &[String]) -> Result<Self, clap::Error> {
        let command = Self::augment_args(Command::new("wallchart").no_binary_name(true));
        Self::from_arg_matches(&command.disable_help_flag(true).try_get_matches_from(words)?)
    }

    /// Each that is not given is as it was before.
    pub fn or(self, before: Self) -> Self {
        Self {
            scale: self.scale.or(before.scale),
            kind: self.kind.or(before.kind),
            scoring: self.scoring.or(before.scoring),
            encoding: self.encoding.or(before.encoding),
            date_order: self.date_order.or(before.date_order),
            columns: if self.columns.is_empty() { before.columns } else { self.columns },
            leave_out: if self.leave_out.is_empty() { before.leave_out } else { self.leave_out },
            headings: self.headings.or(before.headings),
            keep_contradictions: self.keep_contradictions || before.keep_contradictions,
        }
    }
}

#[test]
fn every_option_comes_back_from_its_words() {
    let words = "--scale=grade --kind=round-robin --scoring=1-½-0 --encoding=koi8-r --date-order=mdy \
        --headings=2 --columns=white=Us --columns=result=4 --leave-out=7-9 --keep-contradictions";
    let words: Vec<String> = words.split(' ').map(str::to_owned).collect();
    assert_eq!(ReadOptions::default().or(ReadOptions::of_words(&words).unwrap()).words(), words);
}
