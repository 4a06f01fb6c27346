//! A cell's serde form. A long list has nearly a million cells, so it is as short as can be: the
//! value alone, or `[value, places, link, shown, tone]` up to the last that is set.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{Error, SeqAccess, Visitor},
    ser::SerializeSeq,
};

use super::{Cell, Value};

/// A value without its decimal places.
struct BareValue<'a>(&'a Value);

impl Serialize for BareValue<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Empty => out.serialize_unit(),
            Value::Text(text) => out.serialize_str(text),
            Value::Number { scaled, .. } => out.serialize_i64(*scaled),
        }
    }
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let places = if let Value::Number { places, .. } = self.value { places } else { 0 };
        let are_set = [places > 0, self.link.is_some(), self.shown.is_some(), self.tone.is_some()];
        let Some(last) = are_set.iter().rposition(|&is_set| is_set) else {
            return BareValue(&self.value).serialize(out);
        };
        let mut parts = out.serialize_seq(Some(last + 2))?;
        parts.serialize_element(&BareValue(&self.value))?;
        parts.serialize_element(&places)?;
        if last >= 1 {
            parts.serialize_element(&self.link)?;
        }
        if last >= 2 {
            parts.serialize_element(&self.shown)?;
        }
        if last >= 3 {
            parts.serialize_element(&self.tone)?;
        }
        parts.end()
    }
}

impl<'de> Deserialize<'de> for Cell {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(CellReader)
    }
}

struct CellReader;

impl<'de> Visitor<'de> for CellReader {
    type Value = Cell;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a cell")
    }

    fn visit_unit<E>(self) -> Result<Cell, E> {
        Ok(Cell::default())
    }

    fn visit_str<E>(self, text: &str) -> Result<Cell, E> {
        Ok(Value::Text(text.to_owned()).into())
    }

    fn visit_i64<E>(self, scaled: i64) -> Result<Cell, E> {
        Ok(Cell::decimal(scaled, 0))
    }

    fn visit_u64<E: Error>(self, scaled: u64) -> Result<Cell, E> {
        self.visit_i64(scaled.try_into().map_err(|_| E::custom("a number is too large"))?)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Cell, A::Error> {
        let mut value = parts.next_element::<Cell>()?.unwrap_or_default().value;
        let given = parts.next_element()?.unwrap_or(0);
        if let Value::Number { places, .. } = &mut value {
            *places = given;
        }
        let link = parts.next_element()?.flatten();
        let shown = parts.next_element()?.flatten();
        Ok(Cell { value, link, shown, tone: parts.next_element()?.flatten() })
    }
}

#[test]
fn every_kind_of_cell_comes_back_as_it_went() {
    let values = [Cell::default(), Value::Text(String::new()).into(), "12".into()];
    let numbers = [(0, 0), (i64::MAX, 0), (i64::MIN, 0), (-50, 2)];
    for plain in values.into_iter().chain(numbers.map(|number| Cell::decimal(number.0, number.1))) {
        for set in 0..8 {
            let cell = Cell {
                link: (set & 1 > 0).then(|| super::Link::Row("3".to_owned())),
                shown: (set & 2 > 0).then(String::new),
                tone: (set & 4 > 0).then_some(super::Tone::Bad),
                ..plain.clone()
            };
            let text = serde_json::to_string(&cell).unwrap();
            assert_eq!(serde_json::from_str::<Cell>(&text).unwrap(), cell, "{text}");
        }
    }
}
