use serde_json::{Map, Value as Json, json};

use crate::{Report, Table, Value};

pub(super) fn render(report: &Report) -> String {
    let mut json = report.json.clone().unwrap_or_else(|| json!({ "title": report.title }));
    if report.json.is_none() || report.json_has_tables {
        report.tables().for_each(|table| json[&table.key] = table.to_json());
    }
    format!("{json:#}\n")
}

impl Table {
    /// An array with an object for each row.
    pub(crate) fn to_json(&self) -> Json {
        let columns = self.data_columns();
        let fields = |cells: &[crate::Cell]| -> Map<String, Json> {
            columns.iter().map(|&(at, key)| (key.to_owned(), value(&cells[at].value))).collect()
        };
        self.rows.iter().map(|row| fields(&row.cells)).collect()
    }
}

pub(crate) fn value(value: &Value) -> Json {
    match value {
        Value::Text(text) => text.as_str().into(),
        Value::Number { scaled, places: 0 } => (*scaled).into(),
        other @ (Value::Empty | Value::Number { .. }) => other.number().into(),
    }
}
