//! The list of the teams' own tie-breaks, and codes such as `EMGSB/C1` or `BH:GP`.

use std::{fmt, str::FromStr};

use crate::{
    SpecError,
    event::TeamScore::{self, GamePoints, MatchPoints},
    tiebreak::{Definition, Tiebreak, code::Modifiers},
};

/// A tie-break that only teams have.
#[derive(Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct TeamDefinition {
    pub code: &'static str,
    pub name: &'static str,
    /// The rule book and article.
    pub source: &'static str,
    /// What it is, in a sentence.
    pub summary: &'static str,
    /// The letters of the modifiers that it takes.
    pub(in crate::tiebreak) modifiers: &'static str,
    pub(super) rule: TeamRule,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TeamRule {
    /// With `None`, the secondary score.
    Score(Option<TeamScore>),
    Difference,
    /// The opponents' totals, and what was won against them.
    SonnebornBerger(TeamScore, TeamScore),
    /// What then parts two teams that are level on both scores.
    Encounter(&'static [BoardRule]),
    Boards(BoardRule),
    ScheduleStrength,
    OlympiadProducts,
    OlympiadOpponents,
}

/// Article 12.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BoardRule {
    Count,
    TopBoard,
    Elimination,
}

use BoardRule::{Count, Elimination, TopBoard};
use TeamRule::{Boards, Encounter, Score, SonnebornBerger};

#[rustfmt::skip]
static DEFINITIONS: &[TeamDefinition] = &[
    define("MPTS", "Match points", "FIDE C.07, article 11.1.1", "", Score(Some(MatchPoints)),
        "The points for matches won and drawn."),
    define("GPTS", "Game points", "FIDE C.07, article 11.1.2", "", Score(Some(GamePoints)),
        "The points scored on all the boards."),
    define("MPvGP", "The other score", "FIDE C.07, article 13.1", "", Score(None),
        "Game points where match points rank first, and match points where game points do."),
    define("GPD", "Game point difference", "Many leagues' rules", "", TeamRule::Difference,
        "The game points scored, minus the game points conceded."),
    define("EMMSB", "Sonneborn-Berger, match points × match points", "FIDE C.07, article 13.2.1", "CP", SonnebornBerger(MatchPoints, MatchPoints),
        "The sum of each opponent's match points times the match points won against that opponent."),
    define("EMGSB", "Sonneborn-Berger, match points × game points", "FIDE C.07, article 13.2.2", "CP", SonnebornBerger(MatchPoints, GamePoints),
        "The sum of each opponent's match points times the game points won against that opponent."),
    define("EGMSB", "Sonneborn-Berger, game points × match points", "FIDE C.07, article 13.2.3", "CP", SonnebornBerger(GamePoints, MatchPoints),
        "The sum of each opponent's game points times the match points won against that opponent."),
    define("EGGSB", "Sonneborn-Berger, game points × game points", "FIDE C.07, article 13.2.4", "CP", SonnebornBerger(GamePoints, GamePoints),
        "The sum of each opponent's game points times the game points won against that opponent."),
    define("EDE", "Extended direct encounter", "FIDE C.07, article 13.3", "P", Encounter(&[]),
        "The matches between the tied teams, first by the main score and then by the other \
         score. The value shown is the team's place among them."),
    define("EDEBT", "Direct encounter, board count and top boards", "FIDE C.07, article 13.3.2", "P", Encounter(&[Count, TopBoard]),
        "EDE, and then BC and TBR for two teams that are level on both scores."),
    define("EDEBB", "Direct encounter, board count and elimination", "FIDE C.07, article 13.3.2", "P", Encounter(&[Count, Elimination]),
        "EDE, and then BC and BBE for two teams that are level on both scores."),
    define("EDET", "Direct encounter and top boards", "FIDE C.07, article 13.3.2", "P", Encounter(&[TopBoard]),
        "EDE, and then TBR for two teams that are level on both scores."),
    define("EDEB", "Direct encounter and elimination", "FIDE C.07, article 13.3.2", "P", Encounter(&[Elimination]),
        "EDE, and then BBE for two teams that are level on both scores."),
    define("BC", "Board count", "FIDE C.07, article 12.1", "", Boards(Count),
        "The sum of each board's number times the points scored on it. The lower sum wins, but only if the tied teams have the same game points."),
    define("TBR", "Top board results", "FIDE C.07, article 12.2", "", Boards(TopBoard),
        "The points scored on board 1, then on board 2, and so on. The value shown is the team's \
         place among the tied teams."),
    define("BBE", "Bottom board elimination", "FIDE C.07, article 12.3", "", Boards(Elimination),
        "The game points without the last board, then without the last two, and so on. The value \
         shown is the team's place among the tied teams."),
    define("SSSC", "Scores and schedule strength", "FIDE C.07, article 13.4", "CMPFK", TeamRule::ScheduleStrength,
        "The score that does not rank first, plus Buchholz divided by a factor that brings it to the same scale."),
    define("OSB", "Olympiad Sonneborn-Berger", "The Chess Olympiad's regulations", "", TeamRule::OlympiadProducts,
        "The sum of each opponent's match points times the game points won against that opponent, without the bye or else the weakest opponent."),
    define("OMP", "Olympiad sum of match points", "The Chess Olympiad's regulations", "", TeamRule::OlympiadOpponents,
        "The sum of the opponents' match points, without the bye or else the weakest opponent."),
];

const fn define(
    code: &'static str,
    name: &'static str,
    source: &'static str,
    modifiers: &'static str,
    rule: TeamRule,
    summary: &'static str,
) -> TeamDefinition {
    TeamDefinition { code, name, source, summary, modifiers, rule }
}

impl TeamDefinition {
    /// Every one.
    pub fn all() -> &'static [Self] {
        DEFINITIONS
    }

    pub(in crate::tiebreak) fn with_code(code: &str) -> Option<&'static Self> {
        DEFINITIONS.iter().find(|known| known.code.eq_ignore_ascii_case(code))
    }
}

/// A tie-break for teams, with its modifiers. It is read from a code, and prints as typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TeamTiebreak {
    pub(super) form: TeamForm,
    typed: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum TeamForm {
    Own(&'static TeamDefinition, Modifiers),
    /// With `None`, on the primary score.
    OfPlayers(Tiebreak, Option<TeamScore>),
}

impl TeamTiebreak {
    /// In words, such as `Buchholz Cut-1, on game points`.
    pub fn name(&self, primary: TeamScore) -> String {
        match &self.form {
            _ if let Some(score) = self.plain_score(primary) => {
                crate::words::capitalised(score.noun()) + "s"
            }
            TeamForm::Own(definition, modifiers) => modifiers.after(definition.name),
            TeamForm::OfPlayers(tiebreak, score) => {
                format!("{}, on {}s", tiebreak.name(), score.unwrap_or(primary).noun())
            }
        }
    }

    /// What it is, in a sentence or two.
    pub fn summary(&self) -> String {
        match &self.form {
            TeamForm::Own(definition, modifiers) => {
                modifiers.with_cuts(definition.code, definition.summary)
            }
            TeamForm::OfPlayers(tiebreak, _) => tiebreak.summary() + " A match counts as a game.",
        }
    }

    /// The rule book and article.
    pub fn source(&self) -> &'static str {
        match &self.form {
            TeamForm::Own(definition, _) => definition.source,
            TeamForm::OfPlayers(tiebreak, _) => tiebreak.definition().source(),
        }
    }

    /// A heading for its terms, such as `Opponent's score`.
    pub fn part(&self) -> &'static str {
        match &self.form {
            TeamForm::OfPlayers(tiebreak, _) => tiebreak.definition().part(),
            TeamForm::Own(definition, _) => match definition.rule {
                Score(_) | TeamRule::Difference | Encounter(_) | Boards(_) => "Points",
                SonnebornBerger(..)
                | TeamRule::ScheduleStrength
                | TeamRule::OlympiadProducts
                | TeamRule::OlympiadOpponents => "Opponent's score",
            },
        }
    }

    /// The score, if it is simply one of the two.
    pub fn plain_score(&self, primary: TeamScore) -> Option<TeamScore> {
        let TeamForm::Own(TeamDefinition { rule: Score(score), .. }, _) = self.form else {
            return None;
        };
        Some(score.unwrap_or(!primary))
    }

    /// Whether its value is a place among the tied teams.
    pub fn is_a_place(&self) -> bool {
        match &self.form {
            TeamForm::OfPlayers(tiebreak, _) => tiebreak.definition().code() == "DE",
            TeamForm::Own(own, _) => {
                matches!(own.rule, Encounter(_) | Boards(TopBoard | Elimination))
            }
        }
    }

    pub(crate) fn needs_boards(&self) -> bool {
        matches!(self.form, TeamForm::Own(own, _) if matches!(own.rule, Boards(_) | Encounter([_, ..])))
    }

    pub(crate) fn is_buchholz(&self) -> bool {
        match &self.form {
            TeamForm::OfPlayers(tiebreak, _) => {
                matches!(tiebreak.definition().code(), "BH" | "FB" | "AOB")
            }
            TeamForm::Own(own, _) => own.rule == TeamRule::ScheduleStrength,
        }
    }

    pub(super) fn lower_is_better(&self) -> bool {
        match &self.form {
            TeamForm::OfPlayers(tiebreak, _) => tiebreak.lower_is_better(),
            TeamForm::Own(definition, _) => matches!(definition.rule, Encounter(_) | Boards(_)),
        }
    }
}

impl fmt::Display for TeamTiebreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.typed)
    }
}

impl FromStr for TeamTiebreak {
    type Err = SpecError;

    fn from_str(text: &str) -> Result<Self, SpecError> {
        let typed = text.trim();
        let upper = typed.to_uppercase();
        let score = [(":MP", MatchPoints), (":GP", GamePoints)];
        let score = score.into_iter().find(|(suffix, _)| upper.contains(suffix));
        let code = score.map_or(upper.clone(), |(suffix, _)| upper.replacen(suffix, "", 1));
        let score = score.map(|(_, score)| score);
        let mut parts = code.split(['/', '-']);
        let name = parts.next().unwrap_or_default();
        let own = TeamDefinition::with_code(if name == "ESB" { "EMMSB" } else { name });
        let form = match own {
            Some(own) if score.is_none() => {
                TeamForm::Own(own, Modifiers::read(parts, own.modifiers, typed, own.name)?)
            }
            Some(own) => {
                return Err(SpecError(format!("\"{typed}\": {} takes no :MP or :GP.", own.code)));
            }
            None if Definition::with_code(name).is_some() => {
                TeamForm::OfPlayers(code.parse()?, score)
            }
            None => {
                let codes = Vec::from_iter(DEFINITIONS.iter().map(|known| known.code)).join(" ");
                return Err(SpecError(format!(
                    "\"{typed}\" is not a tie-break for teams. The codes are {codes}, and those for \
                     players with :MP or :GP, such as BH:GP."
                )));
            }
        };
        Ok(Self { form, typed: typed.to_owned() })
    }
}
