//! The player list of each file.

use std::collections::BTreeMap;

use wallchart_core::{
    event::{Birth, Event, Issuer, Player, Sex},
    people::{Entrants, folded},
};

use super::{CLUB, EcfLine, date, files::EcfFile};
use crate::{
    ecf::code::{has_right_letter, is_code},
    submit::{Finding, checks::is_rated, form::Form},
    whose::{could_be_fides, id_of, unclaimed_id},
};

pub(super) struct PlayerList {
    pub lines: Vec<EcfLine>,
    /// The PIN of each player of each section.
    pub pins: Vec<Vec<usize>>,
}

pub(super) fn lists(form: &mut Form, files: &[EcfFile]) -> Vec<PlayerList> {
    let sections = Vec::from_iter(files.iter().flat_map(|file| file.sections.clone()));
    form.check_ids(&sections, "six digits and the right check letter", has_right_letter);
    check_across_sections(form, &sections);
    let of_file = |file: &EcfFile| {
        numbered(&Vec::from_iter(file.sections.iter().map(|&at| &form.sections[at])))
    };
    let lists = Vec::from_iter(files.iter().map(of_file));
    let everybody = Vec::from_iter(lists.iter().flat_map(|list| list.0.clone()));
    let (names, club) = (form.names(&everybody, usize::MAX), club_of_the_new(form, &everybody));
    let list = |(players, pins): (Vec<Player>, _)| {
        let line = |(player, pin): (&Player, usize)| {
            player_line(player, pin, names.get(&player.name), club.as_ref())
        };
        PlayerList { lines: players.iter().zip(1..).map(line).collect(), pins }
    };
    lists.into_iter().map(list).collect()
}

fn ecf_code(player: &Player) -> Option<String> {
    id_of(player, Issuer::Ecf).map(str::to_ascii_uppercase)
}

/// The indices of those who have a game to rate.
fn active(section: &Event) -> impl Iterator<Item = usize> {
    let has_game = |&at: &usize| {
        let games = section.cards()[at].entries().iter().filter_map(|entry| entry.game);
        games.into_iter().any(|game| is_rated(&section.games()[game]))
    };
    (0..section.players().len()).filter(has_game)
}

/// Each person once, in the order of their PINs, and the PIN of each player of each section.
fn numbered(sections: &[&Event]) -> (Vec<Player>, Vec<Vec<usize>>) {
    // A reserve plays in two divisions. In a congress, two sections have different people.
    let is_a_league = sections.iter().all(|it| it.team_play().is_some());
    let league = is_a_league.then(|| Entrants::of(sections));
    let people = league.as_ref().map(Entrants::players).unwrap_or_default();
    let (mut coded, mut known) = (BTreeMap::new(), BTreeMap::new());
    let (mut players, mut all_pins) = (Vec::new(), Vec::new());
    for (number, section) in sections.iter().enumerate() {
        let mut pins = vec![0; section.players().len()];
        for at in active(section) {
            let person = league.as_ref().map(|league| league.in_event(number)[at] as usize);
            let player = person.map_or(&section.players()[at], |person| &people[person]);
            let unused = players.len() + 1;
            let next = person.map_or(unused, |person| *known.entry(person).or_insert(unused));
            pins[at] = ecf_code(player).map_or(next, |code| *coded.entry(code).or_insert(next));
            known.extend(person.map(|person| (person, pins[at])));
            players.extend((pins[at] == unused).then(|| player.clone()));
        }
        all_pins.push(pins);
    }
    (players, all_pins)
}

/// One code is one player, in whichever section.
fn check_across_sections(form: &mut Form, sections: &[usize]) {
    let (mut holders, mut unlike) = (BTreeMap::new(), Vec::new());
    for player in form.players(sections) {
        let Some(code) = ecf_code(&player) else { continue };
        let first: &String = holders.entry(code.clone()).or_insert_with(|| player.name.clone());
        let item = || format!("{first} and {} ({code})", player.name);
        unlike.extend((folded(first) != folded(&player.name)).then(item));
    }
    let finding = Finding::new("These names have the same ECF code, and are sent as one player");
    form.warn(finding.mend("If they are two people, correct one of the codes.").about(unlike));
}

/// The club code, if anybody is new to the ECF.
fn club_of_the_new(form: &mut Form, players: &[Player]) -> Option<String> {
    let new = || players.iter().filter(|player| ecf_code(player).is_none());
    let miscopied = new().filter_map(|player| {
        let code = unclaimed_id(player).filter(|code| is_code(code))?;
        Some(format!("{} ({code})", player.name))
    });
    let finding = Finding::new("These ECF codes have the wrong check letter")
        .mend("Look each player up on the ECF’s rating list, and correct their ECF code.");
    form.fault(finding.about(miscopied));
    new().next()?;
    let club = form.ask(CLUB, None).text;
    if club.is_some() {
        let text = "These players have no ECF code, so the ECF will register them as new players";
        form.warn(form.lacking_ids(players, text, "Check that none of them has one already."));
    } else {
        let mend = "Add each ECF code to the player’s details. If they are new to the ECF, give a club \
             code for new players.";
        let finding = form.lacking_ids(players, "These players have no ECF code", mend);
        form.fault(finding.map(|finding| finding.settled_by(CLUB.key, CLUB.example)));
    }
    club
}

fn player_line(
    player: &Player,
    pin: usize,
    name: Option<&String>,
    club: Option<&String>,
) -> EcfLine {
    let code = ecf_code(player);
    let is_new = code.is_none();
    let born = player
        .born
        .and_then(|born| if let Birth::Day(day) = born { Some(date(day)) } else { None });
    let sex = player.sex.map(|sex| if sex == Sex::Female { "F" } else { "M" }.to_owned());
    let fields = [
        ("PIN", Some(pin.to_string())),
        ("ECF CODE", code),
        ("NAME", name.cloned()),
        ("FIDE NO", id_of(player, Issuer::Fide).filter(|id| could_be_fides(id)).map(str::to_owned)),
        ("CLUB CODE", club.cloned().filter(|_| is_new)),
        ("DATE OF BIRTH", born.filter(|_| is_new)),
        ("GENDER", sex.filter(|_| is_new)),
    ];
    fields.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
