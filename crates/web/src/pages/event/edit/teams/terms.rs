//! The form for a team event's details and rules, new or old.

use std::{fmt::Display, rc::Rc};

use wallchart_core::{
    event::{
        Colour, ColourPreferences, Details, Kind, LevelMatch, MatchScoring, Points, Round, Scoring,
        TeamRules, TeamScore, TeamSwissRules, Unfinished,
    },
    running::teams::TeamSettings,
};
use yew::prelude::*;

use crate::{
    components::{
        controls::{Select, choices},
        form::{Answers, Form, field},
    },
    pages::event::edit::terms::{colour_by_lot, detail_fields, details_in, use_choice},
};

pub const LEAGUE: &str = "league";
pub const MATCH: &str = "match";
const SWISS: &str = "swiss";
const CUP: &str = "cup";
const KINDS: [(&str, &str); 4] =
    [(LEAGUE, "League"), (SWISS, "Team Swiss"), (CUP, "Cup"), (MATCH, "Match of two teams")];

/// The values of a setting, each with its words.
type Options<T> = &'static [(T, &'static str)];

const GAMES: Options<bool> = &[(false, "One"), (true, "Two, with each colour")];
const HOME_COLOURS: Options<Option<Colour>> =
    &[(Some(Colour::Black), "Black"), (Some(Colour::White), "White"), (None, "Decided by a toss")];
const FIRST_COLOURS: Options<Option<Colour>> =
    &[(None, "Draw lots"), (Some(Colour::White), "White"), (Some(Colour::Black), "Black")];
const SCORES: Options<TeamScore> =
    &[(TeamScore::MatchPoints, "Match points"), (TeamScore::GamePoints, "Game points")];
const UNFINISHED: Options<Unfinished> = &[
    (Unfinished::WhenDecided, "Once its winner is certain"),
    (Unfinished::AsItStands, "As it stands"),
    (Unfinished::AsDrawn, "As if the games left were drawn"),
    (Unfinished::LeftOut, "Not at all"),
];
const LEVEL: Options<LevelMatch> = &[
    (LevelMatch::BoardCount, "Board count, elimination, then a play-off"),
    (LevelMatch::BoardCountThenBlack, "Board count, elimination, then Black on board 1"),
    (LevelMatch::PlayOff, "A play-off"),
];
const PREFERENCES: Options<ColourPreferences> = &[
    (ColourPreferences::TypeA, "Simple (type A)"),
    (ColourPreferences::TypeB, "Strong and mild (type B)"),
    (ColourPreferences::None, "None"),
];
const COLOURS_BY: Options<bool> =
    &[(false, "Match points and game points"), (true, "Only the score that ranks the table")];
const BAKU: Options<bool> = &[(false, "None"), (true, "Baku")];

fn list<T: PartialEq>(
    name: &'static str,
    label: &'static str,
    options: Options<T>,
    now: T,
) -> Html {
    let listed = options.iter().map(|it| (it.1.to_owned(), it.1.to_owned())).collect();
    field(name, label)
        .among(listed)
        .holding(options.iter().find(|it| it.0 == now).map(|it| it.1))
        .draw()
}

/// A setting that the form does not show stays as it was.
fn chosen<T: Copy>(form: &Answers, name: &str, options: Options<T>, old: T) -> T {
    options.iter().find(|it| it.1 == form.text(name)).map_or(old, |it| it.0)
}

fn figure(
    name: &'static str,
    label: &'static str,
    none: &'static str,
    now: Option<impl Display>,
) -> Html {
    field(name, label).such_as(none).holding(now).wide(5).draw()
}

#[derive(Properties, PartialEq)]
pub struct TeamTermsFormProps {
    /// What the fields start from.
    pub terms: Rc<TeamSettings>,
    /// It is a single match.
    #[prop_or_default]
    pub is_match: bool,
    pub submit: AttrValue,
    /// The kind that was chosen is in the answers, as `kind`.
    pub onsubmit: Callback<(TeamSettings, Answers), Result<(), String>>,
    /// For a new event, the fields for its teams by its kind. The rules are then folded away.
    #[prop_or_default]
    pub entries: Option<Callback<String, Html>>,
    /// More fields.
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn TeamTermsForm(props: &TeamTermsFormProps) -> Html {
    let TeamTermsFormProps { terms, is_match, submit, onsubmit, entries, children } = props;
    let rules = &terms.rules;
    let kind = use_choice(String::from(match rules.kind {
        Some(Kind::Swiss) => SWISS,
        Some(Kind::Knockout) => CUP,
        Some(Kind::RoundRobin | Kind::Ladder) | None if *is_match => MATCH,
        Some(Kind::RoundRobin | Kind::Ladder) | None => LEAGUE,
    }));
    let onsubmit = {
        let (old, send) = (terms.clone(), onsubmit.clone());
        move |form: Answers| send.emit((terms_in(&form, &old)?, form))
    };
    let set_kind = kind.setter();
    let has_division = entries.is_none() && (*kind == LEAGUE || terms.details.section.is_some());
    // A league's days are those of its fixtures, unless it is given some.
    let first_day = terms.details.first_day.filter(|_| entries.is_none() || *kind != LEAGUE);
    let details = Details { first_day, ..terms.details.clone() };
    let more = more_rules(terms, &kind);
    html! {
        <Form {submit} {onsubmit}>
            {detail_fields(&details, has_division.then_some("Division"))}
            <div class="row">
                <Select label="Kind of event" choices={choices(&KINDS)} value={(*kind).clone()} onchange={move |kind| set_kind.set(kind)} />
                <input type="hidden" name="kind" value={(*kind).clone()} />
                {figure("boards", "Boards", "", rules.boards)}
                if *kind == SWISS {
                    {figure("rounds", "Rounds", "", terms.planned_rounds)}
                    {list("initial", "Top team’s colour in round 1", FIRST_COLOURS, terms.initial_colour)}
                } else {
                    {list("colour", "Home team’s colour on board 1", HOME_COLOURS, rules.home_colour)}
                }
                if *kind == CUP { {list("level", "A drawn match is decided by", LEVEL, rules.level_match)} }
                if *kind == LEAGUE {
                    {figure("promoted", "Teams promoted", "0", Some(rules.promoted))}
                    {figure("relegated", "Teams relegated", "0", Some(rules.relegated))}
                }
            </div>
            if let Some(entries) = entries {
                <div class="row lists">{entries.emit((*kind).clone())}</div>
                <details class="more-rules"><summary>{"Scoring, tie-breaks and eligibility"}</summary><div class="form">{more}</div></details>
            } else {
                {more}
            }
            {children.clone()}
        </Form>
    }
}

fn more_rules(TeamSettings { rules, scoring, .. }: &TeamSettings, kind: &str) -> Html {
    let pattern = String::from_iter(
        rules.colours.iter().map(|&it| if it == Colour::White { 'W' } else { 'B' }),
    );
    let (matches, bye) = (rules.scoring, rules.scoring.pairing_bye);
    let codes =
        rules.tiebreaks.as_deref().map(|codes| if codes.is_empty() { "none" } else { codes });
    let help = "Type league, team-swiss, olympiad or none. Or type tie-break codes in order: GPTS EDE means game points, then the matches between the tied teams.";
    html! {
        <>
            if kind == LEAGUE || kind == SWISS {
                <div class="row">
                    {figure("won", "Match won", "", Some(matches.win))}
                    {figure("drawn", "Match drawn", "", Some(matches.draw))}
                    {figure("lost", "Match lost", "", Some(matches.loss))}
                    {figure("defaulted", "Match lost by default", "", Some(matches.forfeit_loss))}
                    {list("primary", "Rank the table by", SCORES, rules.primary)}
                    {list("unfinished", "An unfinished match counts", UNFINISHED, rules.unfinished)}
                    {field("tiebreaks", "Tie-breaks").such_as("the usual ones").holding(codes).wide(30).helped(help).draw()}
                </div>
            }
            if kind == SWISS {
                <div class="row">
                    {figure("bye-match", "Match points for the bye", "a draw", bye.map(|it| it[0]))}
                    {figure("bye-game", "Game points for the bye", "half", bye.map(|it| it[1]))}
                    {list("preferences", "Colour preferences", PREFERENCES, rules.swiss.preferences)}
                    {list("colours-by", "Scores used to allocate colours", COLOURS_BY, rules.swiss.primary_only)}
                    {list("baku", "Acceleration", BAKU, rules.swiss.baku)}
                </div>
            }
            <div class="row">
                {figure("win", "Game won", "", Some(scoring.win))}
                {figure("draw", "Game drawn", "", Some(scoring.draw))}
                {figure("loss", "Game lost", "", Some(scoring.loss))}
                {list("games", "Games on each board", GAMES, rules.two_games_a_board)}
                {field("pattern", "Colours down the boards").such_as("alternate, or as WBBW").holding(Some(pattern)).wide(20).draw()}
            </div>
            <div class="row">
                {figure("tolerance", "Rating tolerance in board order", "none", rules.rating_tolerance)}
                if kind == LEAGUE { {figure("reserves", "Games for a higher team before a reserve is tied to it", "none", rules.reserve_limit)} }
                if kind != MATCH { {figure("prize", "Fewest games for a board prize", "half", rules.prize_games)} }
            </div>
        </>
    }
}

fn pattern_in(form: &Answers) -> Result<Vec<Colour>, String> {
    let colour = |letter: char| match letter.to_ascii_uppercase() {
        'W' => Ok(Colour::White),
        'B' => Ok(Colour::Black),
        _ => {
            Err("Give the colours as W and B from board 1 down, such as WBBW, or leave them empty."
                .to_owned())
        }
    };
    form.text("pattern").chars().filter(|letter| !" ,".contains(*letter)).map(colour).collect()
}

fn worth(form: &Answers, name: &str) -> Result<Points, String> {
    form.parsed(name)?.ok_or_else(|| "Fill in what each result is worth.".to_owned())
}

fn terms_in(form: &Answers, old: &TeamSettings) -> Result<TeamSettings, String> {
    let (mut terms, kind) = (old.clone(), form.text("kind"));
    terms.details = details_in(form, &old.details)?;
    let (win, draw, loss) = (worth(form, "win")?, worth(form, "draw")?, worth(form, "loss")?);
    if (win, draw, loss) != (old.scoring.win, old.scoring.draw, old.scoring.loss) {
        terms.scoring = Scoring::new(win, draw, loss);
    }
    let (rules, old) = (&mut terms.rules, &old.rules);
    rules.boards = form.number("boards")?;
    if rules.boards.is_none() && old.boards.is_some() {
        return Err("Fill in the number of boards.".to_owned());
    }
    (rules.colours, rules.rating_tolerance) = (pattern_in(form)?, form.number("tolerance")?);
    rules.two_games_a_board = chosen(form, "games", GAMES, old.two_games_a_board);
    rules.home_colour = chosen(form, "colour", HOME_COLOURS, old.home_colour);
    rules.level_match = chosen(form, "level", LEVEL, old.level_match);
    rules.prize_games = form.number("prize")?;
    (rules.promoted, rules.relegated) =
        (form.number("promoted")?.unwrap_or(0), form.number("relegated")?.unwrap_or(0));
    rules.reserve_limit = form.number("reserves")?;
    if kind == LEAGUE || kind == SWISS {
        table_rules_in(form, rules)?;
    }
    rules.kind = Some(match &*kind {
        SWISS => Kind::Swiss,
        CUP => Kind::Knockout,
        _ => Kind::RoundRobin,
    });
    if kind == SWISS {
        swiss_rules_in(form, &mut terms)?;
    } else if old.kind == Some(Kind::Swiss) || old.kind.is_none() {
        terms.planned_rounds = None;
    }
    Ok(terms)
}

fn table_rules_in(form: &Answers, rules: &mut TeamRules) -> Result<(), String> {
    rules.scoring = MatchScoring {
        win: worth(form, "won")?,
        draw: worth(form, "drawn")?,
        loss: worth(form, "lost")?,
        forfeit_loss: worth(form, "defaulted")?,
        ..rules.scoring
    };
    rules.primary = chosen(form, "primary", SCORES, rules.primary);
    rules.unfinished = chosen(form, "unfinished", UNFINISHED, rules.unfinished);
    rules.tiebreaks = form.filled("tiebreaks");
    Ok(())
}

fn swiss_rules_in(form: &Answers, terms: &mut TeamSettings) -> Result<(), String> {
    let rounds = form.number::<u8>("rounds")?.ok_or("Fill in the number of rounds.")?;
    terms.planned_rounds = Some(Round::new(rounds).ok_or("An event has from 1 to 99 rounds.")?);
    terms.initial_colour = chosen(form, "initial", FIRST_COLOURS, None);
    terms.rules.scoring.pairing_bye = match (form.parsed("bye-match")?, form.parsed("bye-game")?) {
        (Some(matches), Some(games)) => Some([matches, games]),
        (None, None) => None,
        _ => {
            return Err("Give both the match points and the game points for the bye, or neither."
                .to_owned());
        }
    };
    terms.rules.swiss = TeamSwissRules {
        preferences: chosen(form, "preferences", PREFERENCES, ColourPreferences::TypeA),
        primary_only: chosen(form, "colours-by", COLOURS_BY, false),
        baku: chosen(form, "baku", BAKU, false),
    };
    Ok(())
}

/// Before round 1 of a Swiss, a first colour that is left open is drawn.
pub fn with_lots_drawn(mut terms: TeamSettings) -> TeamSettings {
    if terms.rules.kind == Some(Kind::Swiss) {
        terms.initial_colour.get_or_insert_with(colour_by_lot);
    }
    terms
}
