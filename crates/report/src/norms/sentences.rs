//! A verdict, a shortfall or a need, in words.

use wallchart_core::{
    event::Points,
    norms::{
        Assessment, Concession, Federation, Finding, Meeting, Need, Norm, Requirement, Verdict,
    },
};

use super::calculation::Explained;
use crate::{
    players::name_in_sentence,
    words::{capitalised, counted, listed},
};

/// Such as `GM or IM`.
fn titles(norm: Norm) -> String {
    listed(norm.titles()).replace(" and ", " or ")
}

impl Explained<'_> {
    /// How the player stands, in a sentence or two.
    pub fn standing(&self) -> String {
        let Assessment { verdict, needs, failed, .. } = self.assessment;
        match verdict {
            Verdict::Met => format!("Meets the figures{}.", self.provisos()),
            Verdict::Unproven => {
                "Meets every requirement except the rules on opponents' federations, which \
                 cannot be checked until the missing federations are given."
                    .to_owned()
            }
            Verdict::InReach => {
                let soonest = needs.chunk_by(|a, b| a.lines == b.lines).next().unwrap_or_default();
                let later = if soonest.len() < needs.len() {
                    " Later rounds offer other ways."
                } else {
                    ""
                };
                format!("{}{later}", self.need(soonest))
            }
            Verdict::TooEarly => "Too early to say.".to_owned(),
            Verdict::Missed => {
                let failed = listed(failed.iter().map(|finding| self.shortfall(finding)));
                match (self.attempt.to_come().is_empty(), failed.is_empty()) {
                    (true, false) => format!("Not met: {failed}."),
                    (true, true) => "Not met.".to_owned(),
                    (false, false) => {
                        format!("Out of reach. Winning every game would leave {failed}.")
                    }
                    (false, true) => {
                        "Out of reach: too few titled opponents are left to meet.".to_owned()
                    }
                }
            }
        }
    }

    fn provisos(&self) -> String {
        let calculation = &self.assessment.calculation;
        let played =
            self.attempt.lines.iter().filter(|it| matches!(it.meeting, Meeting::Played(_)));
        let aside = played.count().saturating_sub(calculation.games.len());
        let provisos = [
            (aside > 0).then(|| format!("{} left out", counted(aside, "game"))),
            calculation.concession.map(|concession| match concession {
                Concession::ForfeitAsLoss => {
                    "the last round's forfeit counted as a loss".to_owned()
                }
                Concession::OneUnplayed | Concession::WorldCup | Concession::TeamChampionship => {
                    format!("{} games allowed", calculation.games.len())
                }
            }),
            calculation
                .needs_waiver()
                .then(|| "the rules on opponents' federations waived".to_owned()),
        ];
        let provisos = listed(provisos.into_iter().flatten());
        if provisos.is_empty() { provisos } else { format!(", with {provisos}") }
    }

    pub fn requirement(&self, requirement: Requirement) -> String {
        match requirement {
            Requirement::Games => "Games".to_owned(),
            Requirement::Players => "Players in a double round robin".to_owned(),
            Requirement::Score => "A score of 35%".to_owned(),
            Requirement::Average => "Average of the opponents".to_owned(),
            Requirement::Performance => "Performance".to_owned(),
            Requirement::Titled => "Titled opponents, apart from CM and WCM".to_owned(),
            Requirement::HigherTitled => {
                format!("Opponents who are {}", titles(self.assessment.calculation.norm))
            }
            Requirement::OtherFederations => "Federations besides the player's own".to_owned(),
            Requirement::OwnFederation => "Opponents from the player's own federation".to_owned(),
            Requirement::OneFederation(Federation::Unknown) => {
                "Opponents from one federation".to_owned()
            }
            Requirement::OneFederation(most) => format!("Opponents from one federation ({most})"),
        }
    }

    fn shortfall(&self, &Finding { requirement, found, limit, .. }: &Finding) -> String {
        let too_few = |what: String| format!("{what} ({limit} needed)");
        let too_many = |whose| format!("{found} opponents from {whose} ({limit} allowed)");
        match requirement {
            Requirement::Games => too_few(counted(found, "game")),
            Requirement::Players => too_few(format!("{found} players in a double round robin")),
            Requirement::Score => "a score below 35%".to_owned(),
            Requirement::Average => too_few(format!("an average of {found}")),
            Requirement::Performance => {
                format!("a performance {} short", counted(limit - found, "point"))
            }
            Requirement::Titled => too_few(counted(found, "titled opponent")),
            Requirement::HigherTitled => {
                let norm = self.assessment.calculation.norm;
                too_few(format!("{} with the title {}", counted(found, "opponent"), titles(norm)))
            }
            Requirement::OtherFederations => too_few(counted(found, "other federation")),
            Requirement::OwnFederation => too_many("the player's own federation".to_owned()),
            Requirement::OneFederation(most) => too_many(most.to_string()),
        }
    }

    /// Such as `round 9`, `rounds 8 to 10` or `the 4 games left`.
    pub fn rounds(&self, need: &Need) -> String {
        let rounds =
            need.lines.iter().map(|&at| self.attempt.lines[at].round.map(|it| it.number()));
        match rounds.collect::<Option<Vec<u8>>>().as_deref() {
            Some([only]) => format!("round {only}"),
            Some([first, second]) if first != second => format!("rounds {first} and {second}"),
            Some(all @ [first, .., last]) if usize::from(last - first) + 1 == all.len() => {
                format!("rounds {first} to {last}")
            }
            _ => format!("the {} left", counted(need.lines.len(), "game")),
        }
    }

    /// The ways to the norm from one set of games.
    fn need(&self, ways: &[Need]) -> String {
        let Some(first) = ways.first() else { return String::new() };
        let rounds = self.rounds(first);
        let score = |need: &Need| match (need.lines.len(), need.score) {
            (1, Points::ZERO) => "any result".to_owned(),
            (1, Points::HALF) => "a draw".to_owned(),
            (1, _) => "a win".to_owned(),
            (_, Points::ZERO) => "any score".to_owned(),
            (games, score) => format!("{score} out of {games}"),
        };
        let Some(opposition) = &first.opposition else {
            let only = self
                .opponent_in(&self.attempt.lines[first.lines[0]])
                .filter(|_| first.lines.len() == 1);
            let against =
                only.map(|(event, at)| format!(" against {}", name_in_sentence(event, at)));
            let against = against.unwrap_or_default();
            return match first.score {
                Points::ZERO => {
                    format!("Needs only to play {rounds}{against}, whatever the result.")
                }
                _ => format!("Needs {} in {rounds}{against}.", score(first)),
            };
        };
        let is_one_mix = ways.iter().all(|way| self.mix(way) == self.mix(first));
        let way = |need: &Need| {
            let is_all = opposition.count == need.lines.len();
            let rating =
                match (need.opposition.as_ref().and_then(|it| it.average), opposition.count) {
                    (None, _) => "against any rating".to_owned(),
                    (Some(rating), 1) if is_all => format!("against {rating} or more"),
                    (Some(rating), 1) => format!("if the last opponent is rated {rating} or more"),
                    (Some(rating), _) if is_all => {
                        format!("against an average of {rating} or more")
                    }
                    (Some(rating), count) => {
                        format!("if the last {count} opponents average {rating}")
                    }
                };
            let mix = self.mix(need).filter(|_| !is_one_mix);
            format!(
                "{} {rating}{}",
                score(need),
                mix.map(|it| format!(" ({it})")).unwrap_or_default()
            )
        };
        let ways = Vec::from_iter(ways.iter().rev().map(way)).join(", or ");
        let mix =
            self.mix(first).filter(|_| is_one_mix).map(|mix| format!(" {}.", capitalised(&mix)));
        format!("In {rounds}, needs {ways}.{}", mix.unwrap_or_default())
    }

    /// The titles and federations that the opponents who are not yet paired must have.
    pub fn mix(&self, need: &Need) -> Option<String> {
        let (it, norm) = (need.opposition.as_ref()?, self.assessment.calculation.norm);
        let (one, several) = match it.count < need.lines.len() {
            true => ("the last opponent", format!("the last {} opponents", it.count)),
            false => ("the opponent", "the opponents".to_owned()),
        };
        let must = |count: usize, what: &str| match (count, it.count) {
            (0, _) => None,
            (_, 1) => Some(format!("{one} must {what}")),
            _ => Some(format!("{count} of {several} must {what}")),
        };
        let titled = if it.titled > it.higher_titled { it.titled } else { 0 };
        let limits = it.at_most.iter().map(|(federation, most)| match (most, it.count) {
            (_, 1) => format!("{one} must not be from {federation}"),
            (0, _) => format!("none of {several} may be from {federation}"),
            _ => format!("only {most} of {several} may be from {federation}"),
        });
        let terms = [
            must(it.higher_titled, &format!("be {}", titles(norm))),
            must(titled, "have a title other than CM or WCM"),
            must(it.new_federations, "be from a foreign federation not yet met"),
        ];
        let terms = Vec::from_iter(terms.into_iter().flatten().chain(limits));
        (!terms.is_empty())
            .then(|| terms.join(", and ").replace(&format!("and {one} must"), "and must"))
    }
}
