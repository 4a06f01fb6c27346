//! The lines that hold for the whole event: scoring, kind, planned rounds, colour and tie-breaks.

use wallchart_core::event::{Colour, Kind, Points, Round, Scoring, StartNo};

use super::{line::TrfLine, system_codes};
use crate::{
    NoteKind,
    assemble::from_cards::PlayerCards,
    note::{Notes, quoted},
};

/// What stands before the pairing system, in the free text of line 092.
pub(super) const SYSTEM_MARK: &str = " (Wallchart ";

/// `line_order` has the players in the order of their lines.
pub(super) fn read(
    lines: &[TrfLine],
    teams: bool,
    line_order: Vec<StartNo>,
    player_cards: &mut PlayerCards,
    notes: &mut Notes,
) {
    let first_day = player_cards.draft.details.first_day;
    let rules = &mut player_cards.draft.rules;
    let mut points = StatedPoints::default();
    let mut by_line_order = false;
    for line in lines.iter().filter(|line| !line.content().is_empty()) {
        match line.code() {
            "092" if !teams && !line.content().to_lowercase().contains("team") => {
                rules.kind = rules.kind.or(kind_in_words(line.content()));
            }
            "192" => system_codes::read(line.content(), first_day, rules),
            "142" | "XXR" => rules.planned_rounds = planned_rounds(line, notes),
            "152" | "XXC" => {
                for word in line.words() {
                    match word.to_ascii_lowercase().as_str() {
                        "w" | "white" | "white1" => rules.initial_colour = Some(Colour::White),
                        "b" | "black" | "black1" => rules.initial_colour = Some(Colour::Black),
                        "rank" => by_line_order = true,
                        _ => line.refuse(word, "a colour for the first round", notes),
                    }
                }
            }
            "202" | "212" if !teams => rules.tiebreaks = tiebreaks(line, notes),
            "162" => points.read_letters(line, notes),
            "XXS" => points.read_settings(line, notes),
            code @ ("BBW" | "BBD" | "BBL" | "BBZ" | "BBF" | "BBU") => {
                points.set(line, code, line.content(), notes);
            }
            _ => {}
        }
    }
    let in_words = lines.iter().filter(|line| line.code() == "092");
    let named = in_words
        .filter_map(|line| line.content().split_once(SYSTEM_MARK)?.1.strip_suffix(')'))
        .next();
    rules.pairing_system = named.map(str::to_owned).or(rules.pairing_system.take());
    if by_line_order && !line_order.is_sorted() {
        rules.pairing_order = line_order;
    }
    rules.scoring = points.scoring();
    player_cards.scoring_declared = points.any;
}

fn planned_rounds(line: &TrfLine, notes: &mut Notes) -> Option<Round> {
    let count: u32 = line.parse(line.words().next()?, "a number of rounds", notes)?;
    if count > Round::MAX.number().into() {
        let cause = format!("{count} planned rounds is more than the limit of 99 rounds");
        notes.error(NoteKind::Limit, cause).at(line.number);
    }
    Round::new(count)
}

pub(super) fn kind_in_words(text: &str) -> Option<Kind> {
    let text = text.to_lowercase();
    let says = |words: &[&str]| words.iter().any(|word| text.contains(word));
    if says(&["robin", "berger", "all-play-all", "all play all"]) {
        Some(Kind::RoundRobin)
    } else if says(&["knock"]) {
        Some(Kind::Knockout)
    } else {
        says(&["swiss"]).then_some(Kind::Swiss)
    }
}

fn tiebreaks(line: &TrfLine, notes: &mut Notes) -> Option<String> {
    let mut codes: Vec<&str> = line.content().split([',', ' ']).filter(|c| !c.is_empty()).collect();
    let is_score = |code: &&str| code.eq_ignore_ascii_case("PTS");
    if line.code() == "212" && !codes.first().is_some_and(is_score) {
        let cause = format!("the order {} does not begin with the score", quoted(line.content()));
        notes.warn(NoteKind::Assumed, cause).at(line.number).hint("the score is put first");
    }
    codes.retain(|code| !is_score(code));
    Some(if codes.is_empty() { "none".to_owned() } else { codes.join(" ") })
}

/// The points that lines 162, XXS and BB state. A later setting wins.
#[derive(Default)]
struct StatedPoints {
    any: bool,
    scoring: Scoring,
    /// Win, draw and loss.
    with_black: [Option<Points>; 3],
    pairing_bye: Option<Points>,
    adjourned: Option<Points>,
}

impl StatedPoints {
    fn read_letters(&mut self, line: &TrfLine, notes: &mut Notes) {
        let mut rest = line.content();
        while let Some(letter) = rest.chars().next() {
            let (key, after) = rest.split_at(letter.len_utf8());
            let (value, after) =
                after.split_at(after.find(char::is_alphabetic).unwrap_or(after.len()));
            self.set(line, key, value.trim(), notes);
            rest = after;
        }
    }

    fn read_settings(&mut self, line: &TrfLine, notes: &mut Notes) {
        for word in line.words() {
            match word.split_once('=') {
                Some((key, value)) => self.set(line, key, value, notes),
                None => line.refuse(word, "a setting such as W=3", notes),
            }
        }
    }

    fn set(&mut self, line: &TrfLine, key: &str, value: &str, notes: &mut Notes) {
        let Some(points) = line.parse::<Points>(value, "a number of points", notes) else { return };
        self.any = true;
        let scoring = &mut self.scoring;
        let [black_win, black_draw, black_loss] = &mut self.with_black;
        match key.to_ascii_uppercase().as_str() {
            "W" | "BBW" => {
                (scoring.win, scoring.forfeit_win, scoring.full_bye) = (points, points, points);
                *black_win = None;
                // JaVaFo's pairing-allocated bye does not follow the win.
                if line.code() != "XXS" {
                    scoring.pairing_bye = points;
                }
            }
            "D" | "BBD" => (scoring.draw, scoring.half_bye, *black_draw) = (points, points, None),
            "L" | "BBL" => (scoring.loss, *black_loss) = (points, None),
            "A" | "Z" => (scoring.zero_bye, scoring.forfeit_loss) = (points, points),
            "P" | "PAB" | "BBU" => self.pairing_bye = Some(points),
            "X" => self.adjourned = Some(points),
            "WW" => set_for_white(&mut scoring.win, black_win, points),
            "WD" => set_for_white(&mut scoring.draw, black_draw, points),
            "WL" => set_for_white(&mut scoring.loss, black_loss, points),
            "BW" => *black_win = Some(points),
            "BD" => *black_draw = Some(points),
            "BL" => *black_loss = Some(points),
            "FW" => scoring.forfeit_win = points,
            "FL" | "BBF" => scoring.forfeit_loss = points,
            "FPB" => scoring.full_bye = points,
            "HPB" => scoring.half_bye = points,
            "ZPB" | "BBZ" => scoring.zero_bye = points,
            _ => line.refuse(key, "a kind of result", notes),
        }
    }

    fn scoring(&self) -> Scoring {
        let mut scoring = self.scoring;
        scoring.pairing_bye = self.pairing_bye.unwrap_or(scoring.pairing_bye);
        scoring.adjourned = self.adjourned.unwrap_or(scoring.draw);
        let with_white = [scoring.win, scoring.draw, scoring.loss];
        let with_black = [0, 1, 2].map(|at| self.with_black[at].unwrap_or(with_white[at]));
        scoring.with_black = (with_black != with_white).then_some(with_black);
        scoring
    }
}

fn set_for_white(white: &mut Points, black: &mut Option<Points>, points: Points) {
    black.get_or_insert(*white);
    *white = points;
}
