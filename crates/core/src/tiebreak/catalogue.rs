//! The list of every tie-break.

use super::{
    TeamDefinition, Tiebreak, Total,
    code::MODIFIERS,
    rules::{
        TiebreakMethod::{self, Among, Encounter, OfOpponents, Own},
        buchholz, ratings, record, uschess,
    },
};

/// A tie-break, without modifiers.
#[derive(Debug)]
pub struct Definition {
    code: &'static str,
    name: &'static str,
    source: &'static str,
    /// The letters of the modifiers that it takes.
    pub(super) modifiers: &'static str,
    pub(super) method: TiebreakMethod,
    part: &'static str,
    summary: &'static str,
    pub(super) lower_is_better: bool,
}

#[rustfmt::skip]
static DEFINITIONS: &[Definition] = &[
    define("DE", "Direct encounter", "FIDE C.07, article 6", "P", Encounter, "Points",
        "The results of the games between the tied players. The value shown is the player's \
         place among them.").lowest_first(),
    define("BH", "Buchholz", "FIDE C.07, article 8.1", "CMP", Own(buchholz::buchholz), "Opponent's score",
        "The sum of the opponents' scores."),
    define("SB", "Sonneborn-Berger", "FIDE C.07, article 9.1", "CP", Own(buchholz::sonneborn_berger), "Opponent's score",
        "The sum of each opponent's score times the points scored against that opponent."),
    define("PS", "Progressive score", "FIDE C.07, article 7.5", "C", Own(record::progressive), "Score so far",
        "The sum of the player's scores after each round."),
    define("WIN", "Number of wins", "FIDE C.07, article 7.1", "", Own(record::wins), "Counts",
        "The number of rounds in which the player scored a win's points, with or without playing."),
    define("WON", "Games won", "FIDE C.07, article 7.2", "", Own(record::games_won), "Counts",
        "The games won over the board."),
    define("BPG", "Games with Black", "FIDE C.07, article 7.3", "", Own(record::games_with_black), "Counts",
        "The games played over the board with Black."),
    define("BWG", "Wins with Black", "FIDE C.07, article 7.4", "", Own(record::wins_with_black), "Counts",
        "The games won over the board with Black."),
    define("REP", "Rounds elected to play", "FIDE C.07, article 7.6", "", Own(record::rounds_elected), "Counts",
        "The number of rounds, not counting requested byes, absences and losses by forfeit."),
    define("STD", "Standard points", "FIDE C.07, article 7.7", "", Own(record::standard_points), "Points",
        "The score on the scale 1, ½, 0."),
    define("TPN", "Pairing number", "FIDE C.07, article 7.8", "R", Own(record::pairing_number), "Number",
        "The player's starting number.").lowest_first(),
    define("AOB", "Average of opponents' Buchholz", "FIDE C.07, article 8.2", "F", OfOpponents(buchholz::buchholz, Total::RoundedMean(2)), "Opponent's Buchholz",
        "The mean Buchholz of the opponents met over the board."),
    define("FB", "Fore Buchholz", "FIDE C.07, article 8.3", "CMP", Own(buchholz::fore_buchholz), "Opponent's score",
        "Buchholz as if every game of the final round were drawn. Until that is paired it equals Buchholz."),
    define("KS", "Koya", "FIDE C.07, article 9.2", "L", Own(record::koya), "Opponent's score",
        "The points scored against those who made at least half the possible score."),
    define("ARO", "Average rating of opponents", "FIDE C.07, article 10.1", "CMU", Own(ratings::average), "Opponent's rating",
        "The mean rating of the opponents met over the board."),
    define("TPR", "Tournament performance rating", "FIDE C.07, article 10.2", "U", Own(ratings::performance_rating), "Opponent's rating",
        "The opponents' mean rating, plus FIDE's difference for the percentage scored over the board."),
    define("PTP", "Perfect tournament performance", "FIDE C.07, article 10.3", "U", Own(ratings::perfect_performance), "Opponent's rating",
        "The lowest rating that would expect the score made over the board."),
    define("APRO", "Average performance of opponents", "FIDE C.07, article 10.4", "U", OfOpponents(ratings::performance_rating, Total::RoundedMean(0)), "Opponent's TPR",
        "The mean tournament performance rating of the opponents met over the board."),
    define("APPO", "Average perfect performance of opponents", "FIDE C.07, article 10.5", "U", OfOpponents(ratings::perfect_performance, Total::RoundedMean(0)), "Opponent's PTP",
        "The mean perfect tournament performance of the opponents met over the board."),
    define("RTNG", "Rating", "FIDE C.07, article 10.6", "RU", Own(ratings::own_rating), "Rating",
        "The player's own rating."),
    define("PTS", "Points", "FIDE C.07, article 4.2", "", Own(record::points), "Points",
        "The player's score. Players are always ranked by score first, so as a tie-break it only \
         adds a column."),
    define("MMED", "Modified Median", "US Chess, rule 34E1", "", Own(uschess::modified_median), "Opponent's score",
        "Solkoff without the lowest for a plus score, the highest for a minus score, or both for an even one."),
    define("SOLK", "Solkoff", "US Chess, rule 34E2", "", Own(uschess::solkoff), "Opponent's score",
        "The sum of the opponents' scores, with each of their unplayed rounds as a draw."),
    define("CUM", "Cumulative", "US Chess, rule 34E3", "", Own(uschess::cumulative), "Score so far",
        "The sum of the player's scores after each round, minus the points from unplayed rounds."),
    define("MED", "Harkness Median", "US Chess, rule 34E4", "", Own(uschess::median), "Opponent's score",
        "Solkoff without the highest and the lowest."),
    define("H2H", "Result between tied players", "US Chess, rule 34E5", "", Among(uschess::head_to_head), "Counts",
        "Wins minus losses against the other tied players, who need not all have met."),
    define("KASH", "Kashdan", "US Chess, rule 34E7", "", Own(uschess::kashdan), "Counts",
        "Four for a win, two for a draw, one for a loss and nothing for an unplayed round."),
    define("USSB", "US Sonneborn-Berger", "US Chess, rule 34E8", "", Own(uschess::sonneborn_berger), "Opponent's score",
        "The scores of the opponents beaten over the board, plus half those of the opponents drawn with."),
    define("OCUM", "Cumulative of opposition", "US Chess, rule 34E9", "", OfOpponents(uschess::cumulative, Total::Sum), "Opponent's Cumulative",
        "The sum of the Cumulative scores of the opponents met over the board."),
    define("OPERF", "Opposition's performance", "US Chess, rule 34E10", "", Among(uschess::opposition_performance), "Opponent's performance",
        "The mean performance of the opponents, without their games against the tied players."),
    define("OAVG", "Average of rated opponents", "US Chess, rule 34E11", "", Own(ratings::average_of_rated), "Opponent's rating",
        "The mean rating of the opponents met over the board, unrounded and without the unrated."),
    define("HPB", "Asked for a half-point bye", "Morrell, Arbiting Matters 10", "", Own(record::asked_for_bye), "Counts",
        "1 for a player who asked for a half-point bye, who ranks behind one who did not.").lowest_first(),
];

const fn define(
    code: &'static str,
    name: &'static str,
    source: &'static str,
    modifiers: &'static str,
    method: TiebreakMethod,
    part: &'static str,
    summary: &'static str,
) -> Definition {
    Definition { code, name, source, modifiers, method, part, summary, lower_is_better: false }
}

impl Definition {
    const fn lowest_first(self) -> Self {
        Self { lower_is_better: true, ..self }
    }

    /// Every tie-break.
    pub fn all() -> &'static [Self] {
        DEFINITIONS
    }

    pub(super) fn with_code(code: &str) -> Option<&'static Self> {
        DEFINITIONS.iter().find(|known| known.code == if code == "GE" { "REP" } else { code })
    }

    /// How each modifier is written, with the codes that take it.
    pub fn modifiers() -> impl Iterator<Item = (&'static str, Vec<&'static str>)> {
        MODIFIERS.into_iter().map(|(letter, usage)| {
            let all = DEFINITIONS.iter().map(|it| (it.code, it.modifiers));
            let all = all.chain(TeamDefinition::all().iter().map(|it| (it.code, it.modifiers)));
            (usage, all.filter(|it| it.1.contains(letter)).map(|it| it.0).collect())
        })
    }

    /// Such as `BH`.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// Such as `Buchholz`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The rule book and article.
    pub fn source(&self) -> &'static str {
        self.source
    }

    /// What it is, in a sentence.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// A heading for its terms, such as `Opponent's score`.
    pub fn part(&self) -> &'static str {
        self.part
    }

    /// The plain tie-break, then its usual forms with modifiers.
    pub fn forms(&self) -> Vec<Tiebreak> {
        let first = ["", "/C1", "/C2", "/M1", "/M2", "/L+1", "/L-1", "/L+2", "/L-2", "/F", "/R"];
        let codes = ["", "/P"].into_iter().flat_map(|last| first.map(|first| [first, last]));
        codes.filter_map(|[first, last]| [self.code, first, last].concat().parse().ok()).collect()
    }
}

impl PartialEq for Definition {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl Eq for Definition {}
