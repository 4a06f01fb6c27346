//! A match's score, and a line that names a match, as people write them.

use wallchart_core::event::{BySide, Date, GameResult, MatchResult, Points, Round};

use crate::{
    assemble::{
        from_games::{ResultRemarks, result_of},
        from_matches::WrittenResult,
    },
    dates::{ParsedDate, time_of_day},
    fields::{is_dash, is_one_of},
    headings,
    table::{TextRow, title, typed},
    tables::looks,
};

/// `3½`, `3.5`, `3 1/2` or `-1`.
pub(super) fn points(text: &str) -> Option<Points> {
    let text = text.replace(is_dash, "-").replace("1/2", "½").replace("-½", "-0½");
    text.parse().ok().filter(|it: &Points| it.hundredths().abs() < 100_000)
}

/// `4½-1½`, or with signs `3 : -3`.
pub(super) fn two_scores(text: &str) -> Option<BySide<Points>> {
    let mut marks = text.match_indices(|c| c == ':' || is_dash(c));
    marks.find_map(|(at, mark)| {
        let (home, away) = (text[..at].trim(), text[at + mark.len()..].trim());
        // `19:30` is a time, and `2025-26` a season.
        let is_a_time = mark == ":" && time_of_day(text).is_some();
        Some(BySide::new(points(home)?, points(away)?)).filter(|_| !is_a_time)
    })
}

/// More than two games' worth.
pub(super) fn is_of_a_match(score: BySide<Points>) -> bool {
    score.home + score.away > Points::ONE * 2
}

/// A word that puts a match off or calls it off.
pub(super) fn state(text: &str) -> Option<MatchResult> {
    const POSTPONED: [&str; 8] =
        ["postponed", "pp", "ppd", "verlegt", "verschoben", "uitgesteld", "reporte", "aplazada"];
    let key = headings::key(text);
    if POSTPONED.contains(&key.as_str()) {
        return Some(MatchResult::Postponed);
    }
    is_one_of(&key, &["void", "cancelled", "canceled", "annulled"]).then_some(MatchResult::Void)
}

/// `None` if it is no result. Nothing at all is a match to come.
pub(super) fn match_result(text: &str) -> Option<WrittenResult> {
    let of_state = |state| Some(WrittenResult { state, score: None });
    let bare = text.replace(|c: char| c.is_whitespace() || c == ':' || is_dash(c), "");
    if let Some(state) = state(text) {
        return of_state(state);
    } else if bare.is_empty() {
        return of_state(MatchResult::ByBoards);
    } else if let Some(score) = two_scores(text) {
        return Some(WrittenResult { state: MatchResult::ByBoards, score: Some(score) });
    }
    match result_of(text) {
        Some(GameResult::Forfeit(home, away)) => {
            return of_state(MatchResult::Forfeit(BySide::new(home, away)));
        }
        Some(GameResult::Pending | GameResult::Adjourned) => {
            return of_state(MatchResult::ByBoards);
        }
        Some(GameResult::Played(..)) => return None,
        None => {}
    }
    // `6-0 (def)` or `4F:0F`.
    let is_of_a_word = |c: char| c.is_alphabetic() || "()/".contains(c);
    let word = text.replace(|c: char| !c.is_alphabetic() && c != '/', "");
    let mut remarks = ResultRemarks::default();
    remarks.read(&word);
    let score = two_scores(&text.replace(is_of_a_word, ""))
        .filter(|_| remarks.forfeit || is_one_of(&word, &["f", "k", "kk", "d"]))?;
    let won = BySide::from_fn(|side| score[side] > score[!side]);
    Some(WrittenResult { state: MatchResult::Forfeit(won), score: Some(score) })
}

/// 0 for `Final`, 1 for `Semi-final`, and so on.
pub(super) fn rounds_before_the_final(text: &str) -> Option<u8> {
    const STAGES: [&[&str]; 5] = [
        &["final", "finale", "f"],
        &["semifinal", "semi", "sf", "halbfinale"],
        &["quarterfinal", "quarter", "qf", "last8", "viertelfinale"],
        &["last16", "roundof16", "achtelfinale"],
        &["last32", "roundof32"],
    ];
    let key = headings::key(text);
    // `SF2` is the second semi-final.
    let bare = key.trim_end_matches(|c: char| c.is_ascii_digit() || c == 's');
    let is_it =
        |names: &[&str]| names.contains(&key.as_str()) || bare != "f" && names.contains(&bare);
    (0..).zip(STAGES).find_map(|(before, names)| is_it(names).then_some(before))
}

/// `Division 2`, `Div A` or `Premier Division`.
pub(super) fn names_a_division(text: &str) -> bool {
    const WORDS: [&str; 7] = ["division", "div", "group", "section", "pool", "gruppe", "staffel"];
    let is_one = |word: Option<&str>| word.is_some_and(|it| WORDS.contains(&&*headings::key(it)));
    let count = text.split(' ').count();
    (2..=6).contains(&count) && is_one(text.split(' ').next())
        || count == 2 && is_one(text.rsplit(' ').next())
}

/// `Ashby A v Dunmere, 13 Oct 2025` or `Round 2: Ashby A 3½-2½ Dunmere`.
#[derive(Clone, Debug, Default)]
pub(crate) struct MatchLine {
    pub teams: BySide<String>,
    pub result: WrittenResult,
    pub(super) round: Option<Round>,
    pub(super) division: Option<String>,
    /// As it is written.
    pub(super) date: String,
    /// Only a dash parts the names, as it does in many a title.
    pub(super) is_only_dashed: bool,
}

impl MatchLine {
    pub(super) fn in_row(row: &TextRow) -> Option<Self> {
        let has_two = |cell: &str| cell.len() < 200 && cell.split(' ').nth(2).is_some();
        (row.filled().count() <= 4 && row.filled().any(has_two))
            .then(|| Self::of(&Vec::from_iter(row.filled()).join(", ")))?
    }

    pub(crate) fn of(text: &str) -> Option<Self> {
        let mut words = Vec::from_iter(text.split(' ').take(40));
        let mut line = Self { date: take_date(&mut words), ..Self::default() };
        let has_a_label = words.iter().any(|word| word.len() > 1 && word.ends_with(':'));
        let text = words.join(" ").replace(": ", ", ").replace(" , ", " : ");
        let parts = text.split(", ").map(|part| part.trim_matches([' ', ',', '#', '*']));
        for part in parts.map(|part| part.trim_matches(is_dash).trim()).filter(|it| !it.is_empty())
        {
            if line.teams.home.is_empty() && line.read_teams(part).is_some() {
            } else if let Some((round, _)) = title::round_heading(part) {
                line.round = Some(round);
            } else if names_a_division(part) {
                line.division = Some(part.to_owned());
            } else if let Some(result) = match_result(part) {
                line.result = result;
            } else if time_of_day(part).is_none() {
                // A venue or a remark may follow the teams, and a label come before them.
                let is_a_remark = looks::like_a_name(part)
                    && result_of(part).is_none()
                    && part.split(' ').count() <= 4;
                let is_in_place =
                    if line.teams.home.is_empty() { has_a_label } else { !line.is_only_dashed };
                (is_a_remark && is_in_place).then_some(())?;
            }
        }
        let is_a_game = line.result.score.is_some_and(|it| it.home + it.away == Points::ONE);
        line.is_only_dashed &= line.result.score.is_none();
        (!line.teams.home.is_empty() && !is_a_game).then_some(line)
    }

    fn read_teams(&mut self, text: &str) -> Option<()> {
        let words = Vec::from_iter(text.split(' '));
        let spans =
            [3, 1].into_iter().flat_map(|length| (1..words.len()).map(move |at| at..at + length));
        let mut results = spans.filter_map(|span| {
            let text =
                words.get(span.clone()).filter(|it| it.len() == 1 || it[1].chars().count() == 1)?;
            let text = text.join(" ");
            let text = text.trim_matches(['(', ')']);
            let result = two_scores(text).and(match_result(text));
            let put_off = state(text).map(|state| WrittenResult { state, score: None });
            Some((span, result.or(put_off)?))
        });
        let (names, result) = match results.next() {
            Some((span, result)) if span.end < words.len() => {
                ([words[..span.start].join(" "), words[span.end..].join(" ")], result)
            }
            found => {
                let end = found.as_ref().map_or(words.len(), |(span, _)| span.start);
                let text = words[..end].join(" ");
                let names = typed::pair(&text)?;
                self.is_only_dashed =
                    text[names[0].len()..].trim_start().starts_with(is_dash) && found.is_none();
                (names.map(str::to_owned), found.map_or(self.result, |it| it.1))
            }
        };
        let is_a_team = |name: &String| {
            (looks::like_a_name(name) || name.len() == 3)
                && name.split(' ').count() <= 7
                && !name.ends_with(['!', '?'])
                && !name.split(' ').any(looks::like_a_result)
        };
        let [home, away] = Some(names).filter(|names| names.iter().all(is_a_team))?;
        (self.teams, self.result) = (BySide::new(home, away), result);
        Some(())
    }
}

/// The date in a row that has nothing else.
pub(super) fn lone_date(row: &TextRow) -> Option<String> {
    let text = (row.filled().count() == 1).then(|| row.text()).filter(|it| it.len() < 40)?;
    let mut words = Vec::from_iter(text.split(' '));
    let date = take_date(&mut words);
    (!date.is_empty() && words.len() == 1).then_some(date)
}

/// Takes out `13/10/2025` or `on Mon 13 Oct 2025`, and leaves a comma in its place.
fn take_date(words: &mut Vec<&str>) -> String {
    let is_a_date = |span: &std::ops::Range<usize>| {
        let Some(words) = words.get(span.clone()) else { return false };
        let has_shape = match words {
            [word] => {
                word.matches(['.', '/', '-']).count() == 2 && word.len() > 7
                    || word.matches('/').count() == 2
            }
            [day, month, year] => {
                [day, month].iter().filter(|it| it.starts_with(char::is_alphabetic)).count() == 1
                    && year.trim_end_matches([',', ')']).parse::<u16>().is_ok_and(|it| it > 9)
            }
            _ => false,
        };
        has_shape
            && ParsedDate::of(&words.join(" ")).is_some_and(|it| !matches!(it, ParsedDate::Year(_)))
    };
    let mut spans = (0..words.len()).rev().flat_map(|at| [at..at + 1, at..at + 3]);
    let Some(mut span) = spans.find(is_a_date) else { return String::new() };
    let date = words[span.clone()].join(" ").trim_matches([',', '(', ')', ':']).to_owned();
    let leads_in = |word: &str| {
        let word = word.trim_matches([',', '(', '.']).to_lowercase();

        word.len() > 2 && Date::WEEKDAYS.iter().any(|day| day.to_lowercase().starts_with(&word))
            || is_one_of(&word, &["on", "am", "played"])
    };
    while span.start > 0 && leads_in(words[span.start - 1]) {
        span.start -= 1;
    }
    words.splice(span, [",,"]);
    date
}
