//! What a reader of the norms should be told about the event.

use wallchart_core::{
    event::{Date, Issuer, Speed},
    norms::{Assessment, Federation, Field, Norms, Obstacle, Occasion, Opponent, Verdict},
    people::some_people,
};

use crate::words::{counted, listed};

/// Handbook B.01, 1.1, 1.4.2 and 1.5.
pub(super) const NOT_SHOWN: [&str; 6] = [
    "The event was registered with FIDE 30 days ahead.",
    "An International or FIDE Arbiter was in charge and present, and did not play.",
    "No day had more than two rounds or 12 hours of play. For GM and WGM, one norm of an \
     application must come from an event with three days of a single round.",
    "Everybody had one time control, with two hours each for 60 moves, unless FIDE approved less.",
    "Neither the format nor the pairings were changed to suit a player.",
    "No game that counts was decided by adjudication.",
];

pub(super) fn obstacle(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Speed(speed) => {
            format!("This is a {speed} event, and only standard games count towards a norm.")
        }
        Obstacle::NoFideRatings => {
            "Norms are based on FIDE standard ratings, and this event has none. Look up its \
             players in FIDE's list first."
                .to_owned()
        }
        Obstacle::TooFewRounds(rounds) => format!(
            "A norm needs nine games, and this event has {}. If more are to come, give the number \
             of rounds.",
            counted(rounds, "round")
        ),
    }
}

/// Those who would have a WGM or WIM norm, or a chance of one, if they were known to be women.
pub(super) fn on_sex(norms: &Norms<'_>, if_women: &[(usize, Assessment)]) -> Option<String> {
    let mut hopeful = Vec::from_iter(if_women.iter().filter(|it| it.1.verdict <= Verdict::InReach));
    hopeful.dedup_by_key(|it| it.0);
    let names = some_people(hopeful.iter().map(|it| norms.event().label_at(it.0)))?;
    Some(format!(
        "WGM and WIM norms are not listed for players whose sex is not given. A woman among these \
         could have one: {names}."
    ))
}

pub(super) fn on_event(norms: &Norms<'_>) -> Vec<String> {
    let event = norms.event();
    let named = |is_meant: &dyn Fn(&Opponent) -> bool| {
        some_people(
            norms
                .players()
                .iter()
                .filter(|it| is_meant(it))
                .filter_map(|it| Some(event.label_at(it.player?))),
        )
    };
    let has_other_rating =
        |it: &Opponent| it.player.is_some_and(|at| event.players()[at].rating.is_some());
    let says_whose = event.rules().rating_system.is_some()
        || event.players().iter().flat_map(|it| &it.ratings).any(|it| it.list == Issuer::Fide);
    let minutes = Speed::minutes_in(event).filter(|&minutes| minutes < 120.0);
    let is_long = event.span().is_some_and(|(first, last)| last.days_since(first) >= 30);
    let is_old = event.start().is_some_and(|day: Date| day.year() < 2024);
    let scoreless = some_people(norms.unrated_without_score_so_far().map(|at| event.label_at(at)));
    let notes = [
        (!says_whose).then(|| {
            "The ratings and titles are assumed to be those on FIDE's standard list on the first \
             day.".to_owned()
        }),
        named(&|it| it.rating.is_none() && (it.title.is_some() || has_other_rating(it))).map(|names| {
            format!("No FIDE standard rating is known for these players, so they count as unrated: {names}.")
        }),
        named(&|it| it.federation == Federation::Unknown).map(|names| {
            format!(
                "The federation of these players is not given as a three-letter code: {names}. A \
                 norm is shown as met only if their federations cannot affect it, and what a \
                 player still needs assumes the best case."
            )
        }),
        named(&|it| it.federation == Federation::Fide).map(|names| {
            format!(
                "FID is not a federation, but a Russian or Belarusian who is listed as FID \
                 counts as RUS or BLR. Give the federation of any such player among these: \
                 {names}."
            )
        }),
        scoreless.map(|names| {
            format!(
                "Games against these unrated players will not count unless they score against a rated \
                 one: {names}."
            )
        }),
        minutes.map(|minutes| {
            format!(
                "The time control gives each player {minutes:.0} minutes for 60 moves. A norm needs \
                 120, unless FIDE has approved less for this event."
            )
        }),
        is_long.then(|| {
            "In an event of more than 30 days, the ratings and titles on the day of each game count. \
             Only one rating for each player is known here, so check the figures."
                .to_owned()
        }),
        is_old.then(|| "The event is from before 2024, when the regulations were different.".to_owned()),
        norms.options().occasion.and_then(|stated| {
            let (.., words) = Occasion::ALL.into_iter().find(|it| it.0 == stated)?;
            Some(format!("The kind of event was given by the arbiter. {words}."))
        }),
    ];
    notes.into_iter().flatten().collect()
}

/// Whether a Swiss is large enough to waive the tests of federations, and to complete a title.
pub(super) fn field(norms: &Norms<'_>) -> Option<String> {
    let field = norms.field()?;
    let [foreigners, federations, titled] = Field::WAIVING;
    let host = match norms.host() {
        Federation::Unknown => "the host federation, which is not given".to_owned(),
        host @ (Federation::Fide | Federation::Outside | Federation::Named(_)) => host.to_string(),
    };
    let has = listed([
        format!("{} ({foreigners} needed)", counted(field.foreigners, "such player")),
        format!("{} ({federations} needed)", counted(field.federations, "federation")),
        format!("{} GM, IM, WGM or WIM ({titled} needed)", field.titled),
    ]);
    let waives = if field.waives() { "are waived" } else { "apply" };
    let forty = match field.is_forty_strong && norms.event().team_play().is_none() {
        true => {
            " Every round has 40 players who average 2000, which at least one norm in a title \
             application needs (1.5.6)."
        }
        false => "",
    };
    Some(format!(
        "The rules on opponents' federations {waives}. They are waived in a Swiss if every round \
         has enough rated players from outside {host} (1.4.3d). The rounds so far have at least \
         {has}.{forty}"
    ))
}
