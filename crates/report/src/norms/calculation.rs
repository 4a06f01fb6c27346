//! One norm of one player, from the games to the verdict.

use wallchart_core::{
    event::{Event, Outcome, Points},
    norms::{
        Assessment, Attempt, Concession, Figures, Finding, Line, Meeting, Need, Requirement,
        Standing, Uncounted, Verdict, Waiver,
    },
};

use crate::{Block, Cell, Column, Role, Table, Tone, words::counted};

/// An assessment, with what is needed to put it in words.
pub(super) struct Explained<'a> {
    /// It names the opponents.
    pub event: Option<&'a Event>,
    pub attempt: &'a Attempt,
    pub assessment: &'a Assessment,
}

impl Explained<'_> {
    pub fn blocks(&self) -> Vec<Block> {
        let Assessment { calculation, needs, .. } = self.assessment;
        let mut blocks = vec![Block::Lead(self.standing())];
        blocks.extend((needs.len() > 1).then(|| self.needs(needs).into()));
        blocks.push(self.games().into());
        if let Some(figures) = calculation.figures {
            blocks.push(Block::Facts(self.arithmetic(figures)));
            blocks.push(self.requirements().into());
        }
        blocks.extend(self.remarks().into_iter().map(Block::Text));
        blocks
    }

    fn table(&self, subject: &str, caption: &str, columns: Vec<Column>) -> Table {
        let norm = self.assessment.calculation.norm.to_string().to_lowercase();
        Table::new(&format!("{norm}_{subject}"), caption, columns)
    }

    fn needs(&self, needs: &[Need]) -> Table {
        let columns = vec![
            Column::new("rounds", "From", Role::Name),
            Column::new("score", "Score", Role::Total),
            Column::new("rating", "Minimum rating", Role::Number)
                .meaning("The minimum rating, or minimum average, of the opponents not yet paired"),
            Column::new("opponents", "Other conditions", Role::Text),
        ];
        let mut table = self.table("needs", "Each way to make the norm", columns);
        for need in needs {
            let rating = need.opposition.as_ref().map(|it| match it.average {
                Some(rating) if it.count > 1 => {
                    Cell::from(rating).shown_as(format!("average {rating}"))
                }
                Some(rating) => rating.into(),
                None => Cell::default().shown_as("any"),
            });
            let rounds = crate::words::capitalised(&self.rounds(need));
            table.push(vec![
                rounds.into(),
                need.score.into(),
                rating.into(),
                self.mix(need).into(),
            ]);
        }
        table
    }

    fn games(&self) -> Table {
        let columns = vec![
            Column::new("round", "Round", Role::Place),
            Column::new("opponent", "Opponent", Role::Name),
            Column::new("title", "Title", Role::Text),
            Column::new("federation", "Fed.", Role::Text).meaning("Federation"),
            Column::new("rating", "Rating", Role::Number).minor(),
            Column::new("counted_as", "Counts as", Role::Number),
            Column::new("score", "Score", Role::Total),
            Column::new("remark", "Remark", Role::Text),
        ];
        let (calculation, mut table) =
            (&self.assessment.calculation, self.table("games", "", columns));
        let last_counted = calculation.games.last().map(|game| game.line);
        for (at, line) in self.attempt.lines.iter().enumerate() {
            let game = calculation.games.iter().find(|game| game.line == at);
            let remark = match game {
                Some(_) if line.meeting == Meeting::Uncounted(Uncounted::ForfeitWin) => {
                    Some("Won by forfeit, and counted as a loss")
                }
                Some(game) if game.is_raised => Some("Raised to the rating floor"),
                Some(game) => game.opponent.rating.is_none().then_some("Unrated"),
                None => Some(why_not_counted(line, Some(at) > last_counted)),
            };
            let opponent = line.opponent;
            let mut cells: Vec<Cell> = vec![
                line.round.map(|round| Cell::integer(round.number())).into(),
                self.opponent_in(line).map(|(event, at)| event.label_at(at)).into(),
                opponent.and_then(|it| it.title).map(|title| title.to_string()).into(),
                opponent.map(|it| it.federation.to_string()).into(),
                opponent.and_then(|it| it.rating).into(),
                game.map(|game| Cell::integer(game.rating)).into(),
                game.map(|game| Points::HALF * game.outcome.half_points().into()).into(),
                remark.into(),
            ];
            cells.iter_mut().for_each(|cell| cell.tone = game.is_none().then_some(Tone::Muted));
            table.push(cells);
        }
        if let Some(figures) = calculation.figures {
            let mut totals = vec![Cell::default(); table.columns.len()];
            (totals[5], totals[6]) = (Cell::integer(figures.sum), figures.score.into());
            table.totals = Some(totals.into());
        }
        table
    }

    /// The event and the index of a line's opponent, if it has one with a name.
    pub fn opponent_in(&self, line: &Line) -> Option<(&Event, usize)> {
        self.event.zip(line.opponent?.player)
    }

    fn arithmetic(&self, figures: Figures) -> Vec<(String, String)> {
        let Figures { sum, average, score, percent, difference, performance } = figures;
        let games = self.assessment.calculation.games.len();
        let (sign, size) = (if difference < 0 { '−' } else { '+' }, difference.abs());
        let facts = [
            ("Average", format!("{sum} ÷ {games} = {average}, to the nearest whole number")),
            (
                "Score",
                format!(
                    "{score} out of {games} is {percent}%, for which FIDE's table gives {sign}{size}"
                ),
            ),
            ("Performance", format!("{average} {sign} {size} = {performance}")),
        ];
        facts.map(|(label, text)| (label.to_owned(), text)).to_vec()
    }

    fn requirements(&self) -> Table {
        let columns = vec![
            Column::new("requirement", "Requirement", Role::Text),
            Column::new("found", "Has", Role::Number),
            Column::new("limit", "Needs", Role::Number),
            Column::new("met", "Met", Role::Text),
        ];
        let is_over = self.assessment.verdict == Verdict::Met || self.attempt.to_come().is_empty();
        let mut table = self.table("requirements", if is_over { "" } else { "So far" }, columns);
        for finding in &self.assessment.calculation.findings {
            let &Finding { requirement, found, limit, standing } = finding;
            let figure = |figure: i32| match requirement == Requirement::Score {
                true => Cell::from(Points::HALF * figure),
                false => Cell::integer(figure),
            };
            let limit = match requirement {
                Requirement::OwnFederation | Requirement::OneFederation(_) => {
                    figure(limit).shown_as(format!("at most {limit}"))
                }
                Requirement::Games
                | Requirement::Players
                | Requirement::Score
                | Requirement::Average
                | Requirement::Performance
                | Requirement::Titled
                | Requirement::HigherTitled
                | Requirement::OtherFederations => figure(limit),
            };
            let met = match standing {
                Standing::Met => Cell::from("Yes").toned(Tone::Good),
                Standing::Waived => "Waived".into(),
                Standing::Unknown => "Not known".into(),
                Standing::Failed if !is_over => "Not so far".into(),
                Standing::Failed => Cell::from("No").toned(Tone::Bad),
            };
            table.push(vec![self.requirement(requirement).into(), figure(found), limit, met]);
        }
        table
    }

    fn remarks(&self) -> Vec<String> {
        let Assessment { verdict, calculation, .. } = self.assessment;
        let concession = calculation.concession.map(|concession| match concession {
            Concession::OneUnplayed => {
                "Eight games are enough in an event of nine rounds, if the other round was a win by \
                 forfeit or the pairing bye (1.4.1c). An application may have one such norm."
            }
            Concession::ForfeitAsLoss => {
                "A win by forfeit in the last round may count as a loss, where the game is needed \
                 to make up the number (1.4.2c)."
            }
            Concession::WorldCup => "Eight games are enough in a World Cup (1.4.1b).",
            Concession::TeamChampionship => {
                "Seven games are enough in a world or continental team championship (1.4.1b)."
            }
        });
        let waiver = self.attempt.waiver.filter(|_| calculation.needs_waiver()).map(|waiver| {
            let cause = match waiver {
                Waiver::NationalChampionship => "in the final of the player's national championship, unless that federation has its own zonal this year (1.4.3a)",
                Waiver::NationalTeamChampionship => "in the player's national team championship (1.4.3b)",
                Waiver::Zonal => "in a zonal or sub-zonal (1.4.3c)",
                Waiver::LargeSwiss => "in a Swiss with this many foreign players (1.4.3d)",
            };
            format!(
                "The rules on opponents' federations are waived {cause}. At least one norm in a \
                 title application must meet them without a waiver."
            )
        });
        let worth = (*verdict == Verdict::Met).then(|| {
            let (norm, (games, extra)) = (calculation.norm, calculation.games_for_title());
            let extra = match calculation.score_needed().filter(|_| extra > 0) {
                Some(needed) => {
                    format!(", including {extra} for whole points above the {needed} needed")
                }
                None => String::new(),
            };
            format!(
                "It counts as {}{extra}. The {norm} title needs norms that cover 27 games, and a \
                 rating of {} at some time.",
                counted(games, "game"),
                norm.rating_for_title()
            )
        });
        concession.map(str::to_owned).into_iter().chain(waiver).chain(worth).collect()
    }
}

fn why_not_counted(line: &Line, is_after_the_last: bool) -> &'static str {
    match line.meeting {
        Meeting::Played(Outcome::Win) if !is_after_the_last => "A win that is left out (1.4.1f)",
        Meeting::Played(Outcome::Win) => "A win that is left out",
        Meeting::Played(_) => "A later round that is left out (1.4.1e)",
        Meeting::ToCome if line.opponent.is_none() => "Not yet paired",
        Meeting::ToCome => "Still to be played",
        Meeting::Uncounted(Uncounted::ForfeitWin) => "Won by forfeit",
        Meeting::Uncounted(Uncounted::ForfeitLoss) => "Lost by forfeit",
        Meeting::Uncounted(Uncounted::PairingBye) => "Pairing bye",
        Meeting::Uncounted(Uncounted::NoGame) => "No game",
        Meeting::Uncounted(Uncounted::NoFederation) => "Not of a FIDE federation, so not counted",
        Meeting::Uncounted(Uncounted::UnratedWithoutScore) => {
            "Unrated, with no score against rated players, so not counted"
        }
    }
}
