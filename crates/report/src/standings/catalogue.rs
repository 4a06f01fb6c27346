//! The tie-breaks that there are.

use wallchart_core::{
    teams::TeamTiebreakOrder,
    tiebreak::{Definition, NamedOrder, TeamDefinition, Tiebreak},
};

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

    let mut for_teams = Table::new("team-tiebreaks", "Codes for teams", codes.columns.clone());
    for it in TeamDefinition::all() {
        for_teams.push([it.code, it.name, it.source, it.code, it.summary].map(Into::into).to_vec());
    }
    for_teams.footnotes.push("The players' codes serve for teams too, on match points as BH:MP or on game points as BH:GP.".to_owned());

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

    let mut team_lists = Table::new("team-lists", "Named lists for teams", lists.columns.clone());
    for (key, name, codes) in TeamTiebreakOrder::NAMED {
        team_lists.push(vec![key.into(), name.into(), codes.into()]);
    }

    let mut report = Report::new("Tie-breaks");
    report.blocks.extend([codes, modifiers, lists, for_teams, team_lists].map(Into::into));
    report
}
