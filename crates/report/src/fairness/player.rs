//! One player's draw.

use wallchart_core::{
    event::{Event, Rating},
    fairness::{Comparison, FairnessReview, Opposition, Unit},
    people::forename_first,
};

use super::{
    among_replays::ReplayBaseline,
    notation::{Notation, rating_noun},
    review_text::{ReviewWriter, refusals},
};
use crate::{
    Block, Cell, Column, Report, Role, Table, Tone,
    players::{name_cell, rating_column},
    words::counted,
};

/// How hard the draw of the player at this index in [`Event::players`] was, beside the others on
/// their score. `unrated` and `replays` are as for [`event_fairness`](super::event_fairness).
pub fn player_fairness(
    event: &Event,
    player: usize,
    unrated: Option<Rating>,
    replays: Option<&Comparison>,
) -> Report {
    let Some(player) = event.players().get(player) else { return Report::about(event, "Fairness") };
    let mut report = Report::about(
        event,
        &format!("The pairings of {}", forename_first(event.label(player.no))),
    );
    let review = FairnessReview::new(event, unrated);
    let played = review.as_ref().and_then(|review| {
        Some((review, review.draws.iter().find(|draw| draw.no == player.no && draw.games > 0)?))
    });
    let Some((review, draw)) = played else {
        report.push(Block::Lead(format!("{} has played no game.", forename_first(&player.name))));
        return report;
    };
    let writer = ReviewWriter { event, review };
    report.push(Block::Lead(lead(&writer, draw)));
    let usually = ReplayBaseline::of(replays).and_then(|usual| usually(&writer, draw, &usual));
    report.push(Block::List(details(&writer, draw).into_iter().chain(usually).collect()));
    report.blocks.extend(writer.caveats().into_iter().map(Block::Note));
    report.push(rivals(&writer, draw));
    report.push(writer.chart(&[draw.no]));
    report
}

fn lead(writer: &ReviewWriter, draw: &Opposition) -> String {
    let (name, score) = (writer.name(draw), writer.score(draw));
    let Some(aro) = draw.aro.map(|aro| writer.rating().plain(aro)) else {
        let mean = Cell::rounded(draw.opponents_score.unwrap_or(0.0), 2).text().into_owned();
        return format!("{name} scored {score} against opponents who scored {mean} on average.");
    };
    match writer.excess(draw) {
        Some(excess) => format!("The opponents of {name} averaged {aro}: {excess}."),
        None if writer.review.all_play_all => format!(
            "The opponents of {name} averaged {aro}. In an all-play-all nobody has tougher \
             pairings."
        ),
        None if draw.counted => format!(
            "The opponents of {name} averaged {aro}. There is nobody on {score} to compare with."
        ),
        None => {
            format!(
                "The opponents of {name} averaged {aro}, over too few games to compare with others."
            )
        }
    }
}

fn details(writer: &ReviewWriter, draw: &Opposition) -> Vec<String> {
    let place =
        format!("They are {} on score, after {}.", writer.place(draw), counted(draw.games, "game"));
    let colours = draw.colours.map(|(whites, blacks)| {
        let refused = draw.colours_refused.map(|times| refusals(times as usize));
        let refused = refused.map(|times| format!(", and {times}")).unwrap_or_default();
        format!("They had {} and {}{refused}.", counted(whites, "White"), counted(blacks, "Black"))
    });
    let floats = draw.floats.map(|floats| match floats {
        (0, 0) => "Every opponent was on the same score as they were at the time.".to_owned(),
        (up, down) => format!(
            "They met {} on a higher score, and {down} on a lower.",
            counted(up, "opponent")
        ),
    });
    [Some(place), colours, floats].into_iter().flatten().collect()
}

fn usually(writer: &ReviewWriter, draw: &Opposition, usual: &ReplayBaseline) -> Option<String> {
    let study = usual.comparison().study();
    let at = study.starters().iter().position(|starter| starter.player.no == draw.no)?;
    let outlook =
        usual.comparison().tallies().first()?.outlook(at).filter(|_| writer.is_rated())?;
    let notation = |unit| Notation::new(unit, study.scale());
    Some(format!(
        "In {}, a player of their {} scores {} on average, against opponents who average {}, and \
         has a {} chance of coming first.",
        usual.source(),
        rating_noun(study.scale()),
        notation(Unit::Score).plain(outlook.score.mean),
        writer.rating().plain(outlook.aro?.mean),
        notation(Unit::Share).plain(outlook.wins.mean)
    ))
}

fn rivals(writer: &ReviewWriter, draw: &Opposition) -> Table {
    let columns = vec![
        Column::new("no", "No.", Role::Place),
        Column::new("name", "Name", Role::Name),
        rating_column(writer.event),
        Column::new("games", "Games", Role::Number).minor(),
        Column::new("aro", "ARO", Role::Total).meaning("The average rating of the opponents"),
        Column::new("excess", "Tougher by", Role::Number)
            .meaning("ARO minus the ARO of the others"),
    ];
    let mut table = Table::new("players", format!("Everybody on {}", writer.score(draw)), columns);
    for rival in writer.review.draws.iter().filter(|other| other.group == draw.group) {
        let Some(player) = writer.event.player(rival.no) else { continue };
        let marked = (rival.no == draw.no).then_some(Tone::Marked);
        let cells = [
            rival.no.into(),
            name_cell(writer.event, player),
            player.rating.into(),
            Cell::integer(rival.games),
            writer.rating().cell(rival.aro),
            writer.rating().signed_cell(rival.excess),
        ];
        table.push(cells.map(|cell| cell.toned(marked)).to_vec());
    }
    table
}
