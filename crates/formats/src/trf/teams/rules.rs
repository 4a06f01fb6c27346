//! The lines that hold a team event's rules: 092, 192, 202, 212, 352 and 362.

use wallchart_core::event::{
    Colour, ColourPreferences, Kind, MatchScoring, Points, TeamRules, TeamScore, TeamSwissRules,
};

use wallchart_core::teams::TeamTiebreak;

use crate::{
    NoteKind,
    note::{Notes, quoted},
    trf::{line::TrfLine, rules::kind_in_words},
};

/// The codes of line 192 that say no more than the kind of event.
pub(super) const ROUND_ROBIN: &str = "CUSTOM_TEAM_ROUNDROBIN";
pub(super) const KNOCKOUT: &str = "CUSTOM_TEAM_KNOCKOUT";

/// What comes before the code of a tie-break that is not FIDE's.
pub(super) const OTHER: &str = "OTHER_";

/// Whether the file calls itself a team event or an individual one, if it does either.
pub(super) fn says_teams(lines: &[TrfLine]) -> Option<bool> {
    let said = |code: &str| {
        lines.iter().find(|line| line.is_filled(&[code])).map(|it| it.content().to_uppercase())
    };
    let in_words = said("092").unwrap_or_default();
    if let Some(code) = said("192").filter(|it| !it.contains("SCHEVEN") && !it.contains("SCHILL")) {
        Some(code.contains("TEAM"))
    } else if in_words.contains("INDIVIDUAL") {
        Some(false)
    } else {
        let has_team_lines =
            lines.iter().any(|it| it.is_filled(&["300", "310", "330", "352", "362"]));
        (has_team_lines || in_words.contains("TEAM")).then_some(true)
    }
}

/// Whether the rules hold all that a line 092 or 192 says. Another pairing system keeps its line.
pub(super) fn is_held(line: &TrfLine) -> bool {
    let code = line.content().to_uppercase();
    match line.code() {
        "092" => kind_of(&code).is_some(),
        _ => fides_swiss(&code).is_some() || [ROUND_ROBIN, KNOCKOUT].contains(&&*code),
    }
}

pub(super) fn read(lines: &[TrfLine], notes: &mut Notes) -> TeamRules {
    let mut rules = TeamRules::default();
    let (mut of_pairing, mut of_ranking) = (None, None);
    for line in lines.iter().filter(|line| !line.content().is_empty()) {
        let text = line.content().to_uppercase();
        match line.code() {
            "092" => rules.kind = rules.kind.or(kind_of(&text)),
            "192" => {
                let swiss = fides_swiss(&text);
                rules.kind = swiss.map(|_| Kind::Swiss).or(kind_of(&text)).or(rules.kind);
                rules.swiss = swiss.unwrap_or_default();
                of_pairing = text.split('_').find_map(score_named);
            }
            "202" | "212" => of_ranking = tiebreaks(line, &mut rules, notes).or(of_ranking),
            "352" => colours(line, &mut rules, notes),
            "362" => match_points(line, &mut rules.scoring, notes),
            _ => {}
        }
    }
    if let (Some(pairing), Some((ranking, line))) = (of_pairing, of_ranking)
        && pairing != ranking
    {
        let (pairing, ranking) = (pairing.noun(), ranking.noun());
        let cause = format!("line 192 puts {pairing}s first, and line 212 {ranking}s");
        notes.warn(NoteKind::Assumed, cause).at(line).hint(format!("{pairing}s are put first"));
    }
    rules.primary = of_pairing.or(of_ranking.map(|it| it.0)).unwrap_or_default();
    rules
}

fn kind_of(text: &str) -> Option<Kind> {
    let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
    kind_in_words(text)
        .or(says(&["LEAGUE", "SCHEVENINGEN", "SCHILLER"]).then_some(Kind::RoundRobin))
}

fn score_named(word: &str) -> Option<TeamScore> {
    match word {
        "MP" | "MPTS" => Some(TeamScore::MatchPoints),
        "GP" | "GPTS" => Some(TeamScore::GamePoints),
        _ => None,
    }
}

/// A code that names a score and no type has no colour preferences.
fn fides_swiss(code: &str) -> Option<TeamSwissRules> {
    let mut parts = Vec::from_iter(code.strip_prefix("FIDE_TEAM")?.split('_').skip(1));
    let baku = parts.pop_if(|part| *part == "BAKU").is_some();
    let (preferences, scores) = match &parts[..] {
        [] => (ColourPreferences::TypeA, &[][..]),
        ["TYPEA", scores @ ..] => (ColourPreferences::TypeA, scores),
        ["TYPEB", scores @ ..] => (ColourPreferences::TypeB, scores),
        scores => (ColourPreferences::None, scores),
    };
    let swiss = TeamSwissRules { preferences, primary_only: scores.len() == 1, baku };
    scores.iter().all(|word| score_named(word).is_some()).then_some(swiss)
}

/// Gives the score that line 212 begins with, and the line's number.
fn tiebreaks(line: &TrfLine, rules: &mut TeamRules, notes: &mut Notes) -> Option<(TeamScore, u32)> {
    let mut codes = Vec::from_iter(line.content().split([',', ' ']).filter(|it| !it.is_empty()));
    let first = codes.first()?.to_uppercase();
    let primary = score_named(&first).filter(|_| line.code() == "212");
    if primary.is_some() || first == "PTS" {
        codes.remove(0);
    } else if line.code() == "212" {
        let cause = format!("the order {} does not begin with the score", quoted(line.content()));
        notes.warn(NoteKind::Assumed, cause).at(line.number).hint("the score is put first");
    }
    for code in &mut codes {
        *code = code
            .strip_prefix(OTHER)
            .filter(|it| it.parse::<TeamTiebreak>().is_ok())
            .unwrap_or(code);
    }
    rules.tiebreaks = Some(if codes.is_empty() { "none".to_owned() } else { codes.join(" ") });
    Some((primary?, line.number))
}

/// They are the colours of the team that is named first, which may have Black on board 1.
fn colours(line: &TrfLine, rules: &mut TeamRules, notes: &mut Notes) {
    let colour = |letter: char| match letter.to_ascii_uppercase() {
        'W' => Some(Colour::White),
        'B' => Some(Colour::Black),
        _ => None,
    };
    let letters = line.words().flat_map(str::chars);
    let Some(mut colours) = letters.map(colour).collect::<Option<Vec<Colour>>>() else {
        return line.refuse(line.content(), "a row of colours, such as WBWB", notes);
    };
    if colours.first() == Some(&Colour::Black) {
        rules.home_colour = Some(Colour::Black);
        colours.iter_mut().for_each(|it| *it = !*it);
    }
    rules.boards = u16::try_from(colours.len()).ok();
    let alternate = colours.array_windows().all(|[a, b]| a != b);
    rules.colours = if alternate { Vec::new() } else { colours };
}

fn match_points(line: &TrfLine, scoring: &mut MatchScoring, notes: &mut Notes) {
    let text = line.content().to_uppercase();
    let mut rest = text.as_str();
    while !rest.is_empty() {
        let (key, after) =
            rest.split_at(rest.find(|it: char| !it.is_alphabetic()).unwrap_or(rest.len()));
        let (value, after) = after.split_at(after.find(char::is_alphabetic).unwrap_or(after.len()));
        let worth = match key {
            "TW" | "W" => &mut scoring.win,
            "TD" | "D" => &mut scoring.draw,
            "TL" | "L" => &mut scoring.loss,
            _ => return line.refuse(rest, "a result and its points, such as TW 2", notes),
        };
        *worth = line.parse::<Points>(value.trim(), "a number of points", notes).unwrap_or(*worth);
        rest = after;
    }
}
