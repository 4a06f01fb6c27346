//! What a comparison assumed, and all that a doubter needs to get the same figures.

use wallchart_core::{
    event::Scale,
    fairness::{Comparison, ReplayAssumption, Starter, Study},
    people::forename_first,
    prizes::parts_of,
};

use super::{
    compared_plans::ComparedPlan,
    notation::{rating_noun, replays, thousands},
};
use crate::words::{counted, listed};

pub(super) fn assumption(assumption: &ReplayAssumption, scale: Scale) -> String {
    let noun = rating_noun(scale);
    match *assumption {
        ReplayAssumption::NobodyRated { top, bottom } => format!(
            "Nobody in this field has a rating, so ratings were assumed: evenly spread from \
             {top} for the first starting number down to {bottom} for the last. The figures \
             apply to a field of this size and range, and say nothing about these particular \
             players."
        ),
        ReplayAssumption::Unrated { players, rating, chosen } => format!(
            "{} no {noun}, and {} counted as {rating}, {}.",
            if players == 1 {
                "One player has".to_owned()
            } else {
                format!("{players} players have")
            },
            if players == 1 { "is" } else { "are" },
            if chosen { "as you chose" } else { "the lowest in the field" }
        ),
        ReplayAssumption::Reseeded => {
            format!(
                "The starting numbers are not in order of {noun}. The simulations seed the \
                 players by {noun}."
            )
        }
        ReplayAssumption::DoubleRounds => {
            "This event has more than one game in a round. The simulations have one.".to_owned()
        }
        ReplayAssumption::WithoutTeams => {
            "This is a team event. The simulations ignore the teams, and pair the players as in \
             an individual tournament."
                .to_owned()
        }
        ReplayAssumption::SystemShown(ref system) => format!(
            "The pairings look most like {}, so the simulations use that system.",
            system.title()
        ),
        ReplayAssumption::Shortened(rounds) => format!(
            "The simulations have {}, because after that a player has no opponents left to meet.",
            counted(rounds, "round")
        ),
    }
}

pub(super) fn assumptions(study: &Study) -> Vec<String> {
    study.assumptions().iter().map(|assumed| assumption(assumed, study.scale())).collect()
}

/// What the model was fitted to, and what that showed; `None` if nothing was fitted.
pub(super) fn fitted(study: &Study) -> Option<String> {
    let fit = study.fit()?;
    let mut source = counted(thousands(fit.games), "real game");
    source.extend((fit.events > 1).then(|| format!(" from {} events", fit.events)));
    let mut sentences = vec![
        format!("The chances of a win, a draw and a loss were estimated from {source}."),
        format!(
            "Between equal players {}% of games are drawn, and having White is worth {} Elo \
             points.",
            fit.draws, fit.white
        ),
    ];
    if fit.rated {
        sentences.push(format!(
            "A player rated 100 points above an opponent scores as if the gap were {}. Players \
             are typically {} points stronger or weaker than their {}s.",
            fit.steepness,
            fit.noise,
            rating_noun(study.scale())
        ));
    }
    sentences.extend(study.unrated_play_like().map(|level| {
        format!("Those with no {} play like {level} on average.", rating_noun(study.scale()))
    }));
    sentences.push("No individual player's strength was estimated.".to_owned());
    Some(sentences.join(" "))
}

/// Who plays, under what, and how results are drawn.
pub(super) fn model_facts(comparison: &Comparison, arms: &[ComparedPlan]) -> Vec<(String, String)> {
    let study = comparison.study();
    let facts = [
        ("Field", field(study)),
        ("Systems", systems(arms)),
        ("Results", results(study)),
        ("True strength", strength(study)),
    ];
    facts.into_iter().map(|(label, value)| (label.to_owned(), value)).collect()
}

pub(super) fn facts(comparison: &Comparison, arms: &[ComparedPlan]) -> Vec<(String, String)> {
    let given = comparison.study().settings();
    let method = format!(
        "{} (random seed {}), each with the same luck for every system. Places are decided by \
         score, then Buchholz, then lot. A figure after ± is the margin of error (a 95% \
         interval), so about one difference in twenty looks clear just by chance.",
        replays(comparison.replays()),
        given.seed
    );
    let name = if given.field.is_some() { "compare" } else { "compare FILE" };
    let command = command(name, settings(comparison));
    let mut facts = model_facts(comparison, arms);
    facts.extend([("Method".to_owned(), method), ("To repeat it".to_owned(), command)]);
    facts
}

fn field(study: &Study) -> String {
    let (settings, starters) = (study.settings(), study.starters());
    let size = settings.field.as_ref().map_or_else(
        || {
            let (top, bottom) = (starters[0].rating, starters[starters.len() - 1].rating);
            let noun = rating_noun(study.scale());
            format!("{} players with {noun}s from {top} to {bottom}", starters.len())
        },
        |lineup| lineup.title(),
    );
    let mut sentences = vec![format!("{size}; {}.", counted(study.rounds(), "round"))];
    if arms_have_sections(study) {
        sentences.push(
            "Sections are divided by rating, and each has the whole prize list, if there is one. \
             Counts of players and games are added up over the sections, and other measures are \
             averaged."
                .to_owned(),
        );
    }
    let absentees =
        starters.iter().filter(|starter| starter.misses_a_round(study.rounds())).count();
    if absentees > 0 {
        let who = counted(absentees, "player");
        sentences.push(format!("Byes and absences are kept in their rounds, for {who}."));
        if study.settings().plans.iter().any(|plan| study.moves_absences(plan)) {
            sentences.push(
                "If the number of rounds changes, a player who missed the last round still \
                 misses the last round, and a player who withdrew earlier misses the same share \
                 of the event."
                    .to_owned(),
            );
        }
    } else if !settings.keep_absences {
        sentences.push("Everybody plays every round.".to_owned());
    }
    if settings.half_byes > 0 {
        let share = settings.half_byes;
        sentences.push(format!(
            "{share}% of players, chosen at random, take a half-point bye in round 1."
        ));
    }
    sentences.join(" ")
}

fn arms_have_sections(study: &Study) -> bool {
    study.settings().plans.iter().any(|plan| study.sections(plan).len() > 1)
}

fn systems(arms: &[ComparedPlan]) -> String {
    let mut titles: Vec<String> = arms.iter().map(|arm| arm.plan.system.title()).collect();
    titles.dedup();
    let crouch = arms.iter().any(|arm| arm.plan.system.name() == "crouch").then_some(
        " Crouch is reconstructed from one arbiter's account of 1996. Where that account is \
         silent, Wallchart does this: the bye goes to the last player in order, a tie goes to \
         the earlier player, a colour that both are due goes to the player whose colours are \
         further out of balance, and an opponent is skipped if the rest could not then be paired.",
    );
    format!("{}.{}", titles.join("; "), crouch.unwrap_or_default())
}

fn results(study: &Study) -> String {
    let model = fitted(study).map_or_else(
        || format!("{}.", study.model().title()),
        |fitted| format!("Elo's curve. {fitted}"),
    );
    model + conversion(study.scale())
}

fn conversion(scale: Scale) -> &'static str {
    if scale == Scale::Grade { " A grade G counts as the rating 8 G + 600." } else { "" }
}

pub(super) fn strength(study: &Study) -> String {
    let (settings, noun) = (study.settings(), rating_noun(study.scale()));
    let noise = study.rating_error();
    let mut sentences = vec![match noise {
        0 => format!("Exactly the {noun}."),
        _ => format!("The {noun}, give or take {noise} Elo points (one standard deviation)."),
    }];
    let named = |starter: &Starter| {
        settings.underrated.iter().rfind(|underrated| underrated.player == starter.player.no)
    };
    let unrated = study.fit().and_then(|fit| fit.unrated).zip(study.unrated_play_like());
    let is_apart = |starter: &Starter| unrated.is_some() && starter.player.rating.is_none();
    let uncertain = study.starters().iter().filter(|it| it.uncertain && named(it).is_none());
    let (apart, others): (Vec<&Starter>, Vec<&Starter>) = uncertain.partition(|it| is_apart(it));
    if let ((by, spread @ 1..), count @ 1..) = (study.uncertain_strength(), others.len()) {
        sentences.push(format!(
            "Juniors and those with an estimate{} ({}) are {} {}, give or take {spread}.",
            if unrated.is_some() { String::new() } else { format!(" or no {noun}") },
            counted(count, "player"),
            by.abs(),
            if by < 0 { "weaker" } else { "stronger" }
        ));
    }
    if let (Some(((_, spread), level)), count @ 1..) = (unrated, apart.len()) {
        sentences.push(format!(
            "Those with no {noun} ({}) are {level}, give or take {spread} Elo points.",
            counted(count, "player")
        ));
    }
    let shifted = study.starters().iter().filter_map(|starter| {
        let by = named(starter)?.by;
        let way = if by < 0 { "weaker" } else { "stronger" };
        Some(format!(
            "{} is {} {noun} points {way}",
            forename_first(&starter.player.name),
            by.abs()
        ))
    });
    sentences.extend(Some(listed(shifted)).filter(|text| !text.is_empty()).map(|text| text + "."));
    sentences.join(" ")
}

/// The settings that give these figures, for as many replays as they cover.
pub(super) fn settings(comparison: &Comparison) -> Vec<(&'static str, String)> {
    let mut settings = comparison.study().settings().clone();
    settings.replays = comparison.replays().max(1);
    settings.pairs()
}

pub(super) fn command(name: &str, settings: Vec<(&str, String)>) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || ":=,.+-_".contains(letter);
    let option = |(key, text): (&str, String)| {
        // A prize list may have several lines, and comments.
        let line = |line| String::from_iter(parts_of(line)).trim().trim_end_matches(';').to_owned();
        match Vec::from_iter(text.lines().map(line).filter(|it| !it.is_empty())).join("; ") {
            text if text.chars().all(is_plain) => format!(" --{key} {text}"),
            text => format!(" --{key} '{}'", text.replace('\'', "'\\''")),
        }
    };
    format!("wallchart {name}{}", String::from_iter(settings.into_iter().map(option)))
}

#[test]
fn a_remark_does_not_swallow_the_lines_that_are_joined_after_it() {
    let prizes = "# Open\nPlaces: 20; # agreed\nU1600: 5".to_owned();
    let text = command("compare", vec![("prizes", prizes)]);
    assert!(text.ends_with(" --prizes 'Places: 20; U1600: 5'"), "{text}");
}
