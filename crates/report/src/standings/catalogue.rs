//! The tie-breaks that there are.

use wallchart_core::tiebreak::{Definition, NamedOrder, Tiebreak};

use crate::{Column, Report, Role, Table};

/// Every code with its usual forms, and every named list.
pub fn tiebreak_catalogue() -> Report {
    let columns = vec![
        Column::new("code", "Code", Role::Text),
        Column::new("name", "Name", Role::Name),
        Column::new("source", "Rule", Role::Text),
        Column::for_data("forms"),
        Column::new("summary", "What it is", Role::Text),
    ];
    let mut codes = Table::new("tiebreaks", "Codes", columns);
    for definition in Definition::all() {
        let forms: Vec<String> = definition.forms().iter().map(Tiebreak::to_string).collect();
        let cells = [
            definition.code(),
            definition.name(),
            definition.source(),
            &forms.join(" "),
            definition.summary(),
        ];
        codes.push(cells.map(Into::into).to_vec());
    }

    let columns = vec![
        Column::new("modifier", "Modifier", Role::Name),
        Column::new("codes", "Goes with", Role::Text),
    ];
    let mut modifiers = Table::new("modifiers", "Modifiers", columns);
    for (usage, codes) in Definition::modifiers() {
        modifiers.push(vec![usage.into(), codes.join(" ").into()]);
    }

    let columns = vec![
        Column::new("list", "List", Role::Text),
        Column::new("name", "Name", Role::Name),
        Column::new("codes", "Codes", Role::Text),
    ];
    let mut lists = Table::new("lists", "Named lists", columns);
    for named in NamedOrder::all() {
        lists.push(vec![named.key().into(), named.name().into(), named.list().to_string().into()]);
    }

    let mut report = Report::new("Tie-breaks");
    report.blocks.extend([codes, modifiers, lists].map(Into::into));
    report
}
