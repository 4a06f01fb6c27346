//! The lines that an event has no other place for. They are kept, and written again.

use wallchart_core::{
    event::{Event, KeptLine, StartNo},
    sorting::CompactSort,
};

use super::{
    line::TrfLine,
    national, places,
    teams::{self, Teams},
    write::record,
};
use crate::{NoteKind, assemble::from_cards::PlayerCards, note::Notes, write::on_one_line};

/// The event holds all that these say.
const READ: &str = "012 022 032 042 052 062 072 102 112 122 132 142 152 162 192 222 XXR XXC XXS \
    XXZ XXA XXP BBW BBD BBL BBZ BBF BBU";
/// The same, except in a team event, where they are about teams.
const READ_OF_PLAYERS: &str = "202 212 240 250 260 299";
const OF_TEAMS: &str = "013 082 300 310 320 330 352 362 801 802";
const OTHERS_KNOWN: &str = "092 172 182 ###";

fn is_among(code: &str, codes: &str) -> bool {
    codes.split(' ').any(|known| known == code)
}

/// A guide to the columns says nothing of the event.
pub(super) fn is_ruler(text: &str) -> bool {
    let marks = text.trim_start_matches('#');
    let is_scale =
        marks.trim_start().starts_with("1         2 ") || marks.contains("4567890123456");
    text.starts_with("DDD") || is_scale || !marks.contains(|it: char| it.is_alphanumeric())
}

/// The column of the first starting number, on a line that ends with a list of them.
fn first_number(code: &str) -> Option<usize> {
    match code {
        "013" => Some(37),
        "300" => Some(17),
        "310" => Some(74),
        _ => None,
    }
}

fn is_heading(text: &str) -> bool {
    ["082", "092", "102", "172", "182", "192", "202", "212", "###"]
        .iter()
        .any(|it| text.starts_with(it))
}

/// The cards' rows must be in order, and their rules read.
pub(super) fn read(
    lines: &[TrfLine],
    teams: &Teams,
    player_cards: &PlayerCards,
    notes: &mut Notes,
) -> Vec<KeptLine> {
    let player = |word: &str| {
        word.parse().ok().map(StartNo).filter(|&no| player_cards.index_of(no).is_some())
    };
    let of_teams = teams.own_the_rules();
    let (mut kept, mut unknown, mut has_chief) = (Vec::new(), Vec::new(), false);
    let has_nationals = national::are_held(lines, player_cards);
    let is_ours = |text: &str| places::is_ours(text) || text.starts_with(national::OTHER_ID);
    for line in lines.iter().filter(|line| !is_ours(line.from(1))) {
        let (code, whole) = (line.code(), || line.up_to(line.width()).to_owned());
        let is_spent = match code {
            _ if line.content().is_empty() && line.is_record() => true,
            "082" | "092" | "192" if matches!(teams, Teams::Matches(_)) => teams.hold(line),
            _ if teams.hold(line) => true,
            "082" => !lines.iter().any(|it| it.is_filled(&["013", "310"])),
            "092" => !of_teams && player_cards.draft.rules.kind.is_some(),
            "172" => has_nationals && !player_cards.draft.rules.seeded_by.is_empty(),
            _ if has_nationals && national::is_record(line) => true,
            "102" => !std::mem::replace(&mut has_chief, true),
            _ => is_among(code, READ) || !of_teams && is_among(code, READ_OF_PLAYERS),
        };
        if is_spent {
            continue;
        }
        let of_player = national::is_record(line).then(|| player(line.field(5, 8))).flatten();
        kept.push(match (first_number(code), of_player) {
            (Some(first), _) => KeptLine {
                text: line.up_to(first - 1).trim_end().to_owned(),
                players: line.from(first).split_whitespace().map(player).collect(),
            },
            (None, Some(no)) => KeptLine {
                text: format!("{code}     {}", &whole()[line.up_to(8).len()..]),
                players: vec![Some(no)],
            },
            (None, None) => {
                let is_known = [READ, READ_OF_PLAYERS, OF_TEAMS, OTHERS_KNOWN];
                if !line.from(1).starts_with('#') && !is_known.iter().any(|it| is_among(code, it)) {
                    unknown.push(line);
                }
                KeptLine { text: whole(), players: Vec::new() }
            }
        });
    }
    tell_of(&unknown, notes);
    kept.compact_sort_by_key(|line| !is_heading(&line.text));
    kept
}

fn tell_of(unknown: &[&TrfLine], notes: &mut Notes) {
    let (players, others): (Vec<&TrfLine>, Vec<&TrfLine>) =
        unknown.iter().partition(|line| line.from(1).starts_with("001 "));
    for line in players {
        let cause = "this player's line does not begin in the first column, and is not read";
        notes.warn(NoteKind::LeftOut, cause).at(line.number).hint("take out the spaces before 001");
    }
    let cause = match others.len() {
        0 => return,
        1 => "this line is not understood".to_owned(),
        count => format!("this line and {} more are not understood", count - 1),
    };
    let hint = "such lines have no effect, and are copied if you export a TRF";
    notes.remark(NoteKind::LeftOut, cause).at(others[0].number).hint(hint);
}

/// The kept lines that go into a file.
pub(super) fn written(event: &Event, edition_2026: bool) -> Vec<&KeptLine> {
    let rules = event.rules();
    // Beside teams, the numbers on the event's own lines would be taken for those of teams.
    let names_players = !(event.adjustments().is_empty()
        && rules.forbidden.is_empty()
        && rules.acceleration.is_empty());
    let has = |codes| event.details().kept_lines.iter().any(|it| is_among(it.code(), codes));
    let are_clubs = !has(READ_OF_PLAYERS) && !has("300 310 330 352 362");
    let goes_in = |line: &&KeptLine| {
        let code = line.code();
        let is_of_teams =
            !are_clubs && (is_among(code, OF_TEAMS) || is_among(code, READ_OF_PLAYERS));
        let is_of_2026 = code > "132" && code.bytes().all(|it| it.is_ascii_digit())
            || first_number(code).is_none() && !line.players.is_empty();
        let is_replaced = match code {
            "092" => rules.kind.is_some() || event.team_play().is_some(),
            "192" => {
                event.team_play().is_none_or(|it| !teams::write::still_holds(&line.text, &it.rules))
            }
            "202" | "212" => rules.tiebreaks.is_some(),
            _ => false,
        };
        let has_left = first_number(code).is_none() && line.players == [None];
        !(is_replaced || has_left || is_of_teams && names_players || is_of_2026 && !edition_2026)
    };
    event.details().kept_lines.iter().filter(goes_in).collect()
}

/// Those that go above the players, or else those that go below.
pub(super) fn write(lines: &[&KeptLine], above: bool, out: &mut String) {
    for KeptLine { text, players } in lines.iter().filter(|it| is_heading(&it.text) == above) {
        let text = on_one_line(text);
        let code = text.get(..3).unwrap_or_default();
        match (first_number(code), &players[..]) {
            (Some(first), _) => {
                // A line-up keeps its empty boards.
                let seats = players.iter().filter(|no| no.is_some() || code == "300");
                let numbers = seats.map(|no| format!("{:>4}", no.map_or(0, |no| no.0)));
                let numbers = Vec::from_iter(numbers).join(" ");
                record(out, format_args!("{text:0$}{numbers}", first - 1));
            }
            (None, [Some(no)]) => {
                record(out, format_args!("{code} {no:>4}{}", text.get(8..).unwrap_or_default()));
            }
            (None, _) => record(out, &text),
        }
    }
}
