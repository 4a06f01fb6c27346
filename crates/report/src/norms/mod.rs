//! Title norms: who meets the figures, what others still need, and each calculation.

mod calculation;
mod cautions;
mod sentences;

use wallchart_core::{
    event::Title,
    norms::{Assessment, Attempt, Norm, Norms, Verdict},
    sorting::CompactSort,
};

use self::{calculation::Explained, cautions::NOT_SHOWN};
use crate::{
    Block, Cell, Column, Link, Report, Role, Table, Tone,
    players::{name_cell, name_in_sentence},
    words::{counted, listed},
};

/// A row for each title that a player lacks and came near, the best placed first.
pub fn norms(norms: &Norms<'_>) -> Report {
    let event = norms.event();
    let (mut rows, if_women): (Vec<_>, Vec<_>) = (norms.near().into_iter())
        .partition(|(player, it)| norms.may_seek(*player, it.calculation.norm).is_some());
    rows.compact_sort_by_key(|(_, it)| {
        let performance = it.calculation.figures.map(|figures| figures.performance);
        (it.verdict, it.calculation.norm, std::cmp::Reverse(performance))
    });
    let mut columns = vec![Column::for_data("no"), Column::new("name", "Name", Role::Name)];
    columns.extend(columns_of_figures());
    let mut table = Table::new("norms", "", columns);
    for (player, assessment) in &rows {
        let (attempt, player) = (norms.attempt(*player), &event.players()[*player]);
        let link = Link::Norm(player.no, assessment.calculation.norm);
        let explained = Explained { event: Some(event), attempt: &attempt, assessment };
        let named = vec![player.no.into(), name_cell(event, player)];
        table.push([named, explained.figures(Some(link))].concat());
    }

    let mut report = Report::about_round(event, "Title norms", norms.options().after);
    if let Some(obstacle) = norms.obstacle() {
        report.push(Block::Note(cautions::obstacle(obstacle)));
    } else {
        report.push(Block::Lead(lead(norms, &rows)));
        report.blocks.extend((!rows.is_empty()).then(|| table.clone().into()));
        let notes = cautions::on_sex(norms, &if_women).into_iter().chain(cautions::on_event(norms));
        report.blocks.extend(notes.map(Block::Note));
        report.blocks.extend(cautions::field(norms).map(Block::Text));
        what_is_not_shown(&mut report);
    }
    let notes = report
        .blocks
        .iter()
        .filter_map(|block| if let Block::Note(note) = block { Some(note.clone()) } else { None });
    let notes = Vec::from_iter(notes);
    report.json = Some(
        serde_json::json!({ "title": report.title, "norms": table.to_json(), "notes": notes }),
    );
    report.csv = Some(table);
    report
}

/// One player's calculation for one norm, or for each that they lack.
pub fn norm_calculation(norms: &Norms<'_>, player: usize, only: Option<Norm>) -> Report {
    let event = norms.event();
    let mut report = Report::about_round(event, "Title norms", norms.options().after);
    let title = std::mem::replace(&mut report.title, event.label_at(player).to_owned());
    report.subtitle.insert(0, title);

    let mut sought = only.map_or(Norm::ALL.to_vec(), |norm| vec![norm]);
    let turns_on_sex = sought.iter().any(|&norm| norms.may_seek(player, norm).is_none());
    sought.retain(|&norm| norms.may_seek(player, norm) == Some(true));
    let attempt = norms.attempt(player);
    if let Some(obstacle) = norms.obstacle() {
        report.push(Block::Lead(cautions::obstacle(obstacle)));
        return report;
    } else if sought.is_empty() && !turns_on_sex {
        let is_gm = event.players()[player].title == Some(Title::Gm);
        let cause = if is_gm {
            "is a grandmaster already"
        } else {
            "already has this title, or is not eligible for it"
        };
        report.push(Block::Lead(format!("{} {cause}.", name_in_sentence(event, player))));
        return report;
    }
    for norm in sought {
        let assessment = &norms.assess(player, norm);
        report.push(Block::Heading(format!("{norm} norm")));
        report
            .blocks
            .extend(Explained { event: Some(event), attempt: &attempt, assessment }.blocks());
    }
    let on_sex = "WGM and WIM norms are not tested, because this player's sex is not given.";
    let notes =
        turns_on_sex.then(|| on_sex.to_owned()).into_iter().chain(cautions::on_event(norms));
    report.blocks.extend(notes.map(Block::Note));
    what_is_not_shown(&mut report);
    report
}

/// For games that were typed: the calculation of one norm, and how they stand for all four.
pub fn norm_estimate(attempt: &Attempt, norm: Norm) -> Report {
    let mut report = Report::new(format!("{norm} norm"));
    report.blocks = Explained { event: None, attempt, assessment: &attempt.assess(norm) }.blocks();
    let mut table = Table::new("norms", "The same games for each title", columns_of_figures());
    for norm in Norm::ALL {
        table.push(
            Explained { event: None, attempt, assessment: &attempt.assess(norm) }.figures(None),
        );
    }
    table.footnotes.push("WGM and WIM are titles for women.".to_owned());
    report.push(table);
    let assumed = "The event is assumed to be a Swiss, with no waiver of the rules on opponents' \
         federations.";
    report.push(Block::Note(assumed.to_owned()));
    what_is_not_shown(&mut report);
    report
}

fn what_is_not_shown(report: &mut Report) {
    report.push(Block::Heading("What the results cannot show".to_owned()));
    report.push(Block::Text(
        "These figures follow FIDE's title regulations of 1 January 2024. Only FIDE's \
         Qualification Commission can confirm a norm, and it also requires the following."
            .to_owned(),
    ));
    report.push(Block::List(NOT_SHOWN.map(str::to_owned).to_vec()));
}

fn lead(norms: &Norms<'_>, rows: &[(usize, Assessment)]) -> String {
    let with =
        |verdict: Verdict| {
            let mut found = Vec::from_iter(rows.iter().filter(|row| row.1.verdict == verdict));
            found.compact_sort_by_key(|row| row.0);
            let theirs = found.chunk_by(|a, b| a.0 == b.0);
            Vec::from_iter(theirs.map(|run| {
                (run[0].0, listed(run.iter().map(|it| it.1.calculation.norm)), run.len())
            }))
        };
    let met = with(Verdict::Met);
    let mut sentences = Vec::from_iter(met.iter().take(5).map(|(player, titles, count)| {
        let what =
            if *count == 1 { format!("the {titles} norm") } else { format!("the {titles} norms") };
        format!("{} meets the figures for {what}.", name_in_sentence(norms.event(), *player))
    }));
    if met.len() > 5 {
        sentences = vec![format!("{} players meet the figures for a norm.", met.len())];
    }
    let count = |verdict| Some(with(verdict).len()).filter(|&count| count > 0);
    sentences.extend(count(Verdict::Unproven).map(|count| {
        format!("For {} it depends on federations that are not known.", counted(count, "player"))
    }));
    sentences.extend(
        count(Verdict::InReach)
            .map(|count| format!("{} can still make a norm.", counted(count, "player"))),
    );
    let is_early = |player| norms.attempt(player).is_too_early();
    if sentences.is_empty() && (0..norms.players().len()).any(is_early) {
        return "It is too early to say what each player needs. That is shown once three opponents \
                or fewer are still to be paired."
            .to_owned();
    } else if sentences.is_empty() {
        return "Nobody meets the figures for a norm.".to_owned();
    }
    sentences.join(" ")
}

fn columns_of_figures() -> Vec<Column> {
    vec![
        Column::new("title", "Norm", Role::Text),
        Column::new("games", "Games", Role::Number).minor(),
        Column::new("average", "Average", Role::Number)
            .meaning("The opponents' average rating")
            .minor(),
        Column::new("performance", "Performance", Role::Total).minor(),
        Column::for_data("met"),
        Column::new("score", "Score", Role::Number).minor(),
        Column::for_data("verdict"),
        Column::new("detail", "Status", Role::Text),
    ]
}

impl Explained<'_> {
    /// The cells of [`columns_of_figures`].
    fn figures(&self, link: Option<Link>) -> Vec<Cell> {
        let Assessment { verdict, calculation, .. } = self.assessment;
        let (key, tone) = match verdict {
            Verdict::Met => ("met", Some(Tone::Good)),
            Verdict::Unproven => ("unproven", None),
            Verdict::InReach => ("in-reach", None),
            Verdict::TooEarly => ("too-early", None),
            Verdict::Missed => ("missed", Some(Tone::Muted)),
        };
        let linked = |cell: Cell| link.iter().cloned().fold(cell, Cell::linked);
        let figures = calculation.figures;
        vec![
            linked(calculation.norm.to_string().into()),
            Cell::integer(calculation.games.len()),
            figures.map(|it| linked(Cell::integer(it.average))).into(),
            figures.map(|it| linked(Cell::integer(it.performance))).into(),
            if *verdict == Verdict::Met { "yes" } else { "no" }.into(),
            figures.map(|it| it.score).into(),
            key.into(),
            Cell::from(self.standing()).toned(tone),
        ]
    }
}
