//! The ECF's list as JSON: `column_names`, and `players` with an array for each.

use std::{
    fmt,
    io::{self, BufReader, Read},
};

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use wallchart_core::people::FederationList;

use super::{Context, Layout, Lines};
use crate::{ecf::code::is_code, fields::tidy};

/// For a text's letters and figures alone. The names of the columns may come after all the players.
pub(super) fn begins_with_players(letters: &[u8]) -> bool {
    let start = &letters[..letters.len().min(200)];
    let code = |at: usize| str::from_utf8(start.get(at + "players".len()..)?.get(..7)?).ok();
    memchr::memmem::find(start, b"players").and_then(code).is_some_and(is_code)
}

pub(super) fn is_list(head: &str) -> bool {
    let head = head.replace(char::is_whitespace, "");
    head.contains("\"players\":[[\"") || head.contains("\"column_names\":[\"")
}

pub(super) fn read(file: &mut dyn Read, context: Context) -> io::Result<FederationList> {
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(file));
    Ok(json.deserialize_map(Whole(context))?)
}

struct Whole<'a>(Context<'a>);

impl<'de> Visitor<'de> for Whole<'_> {
    type Value = FederationList;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the ECF's list")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<FederationList, A::Error> {
        let (mut context, mut rows) = (Some(self.0), Rows::default());
        while let Some(key) = map.next_key::<String>()? {
            match &*key {
                "column_names" => {
                    let layout = Layout::of(&map.next_value::<Vec<String>>()?);
                    let found = layout.zip(context.take());
                    rows.lines = found.map(|(layout, context)| Lines::new(layout, context));
                }
                "players" => map.next_value_seed(&mut rows)?,
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        rows.pass_on();
        let lines = rows.lines.ok_or_else(|| A::Error::custom("its columns are not the ECF's"))?;
        Ok(lines.finish())
    }
}

#[derive(Default)]
struct Rows<'a> {
    lines: Option<Lines<'a>>,
    /// Until the names of the columns have come, each with tabs between its cells.
    waiting: Vec<String>,
    count: u32,
}

impl Rows<'_> {
    fn pass_on(&mut self) {
        let Some(lines) = &mut self.lines else { return };
        for row in self.waiting.drain(..) {
            self.count += 1;
            let cells = Vec::from_iter(row.split('\t'));
            lines.add(self.count, |column| cells.get(column).copied().unwrap_or_default());
        }
    }
}

impl<'de> DeserializeSeed<'de> for &mut Rows<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for &mut Rows<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array for each player")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut players: A) -> Result<(), A::Error> {
        let text = |cell: &Value| match cell.as_str() {
            Some(text) => tidy(text).into_owned(),
            None => cell.as_number().map(ToString::to_string).unwrap_or_default(),
        };
        while let Some(cells) = players.next_element::<Vec<Value>>()? {
            self.waiting.push(Vec::from_iter(cells.iter().map(text)).join("\t"));
            self.pass_on();
        }
        Ok(())
    }
}
