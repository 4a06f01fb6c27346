//! For each section that FIDE rates, a Tournament Report File that has all that a report needs.

use wallchart_core::{
    event::{Date, Details, Draft, Event, Issuer, Round},
    pairing::virtual_points,
    rating::TimeControl,
    standings::Standings,
};

use super::{
    Finding, Question, QuestionKind, ascii,
    checks::{ENTER_RESULTS, last_day},
    details::{CITY, CODES, Detail, FIRST_DAY, LAST_DAY, NAME, NAMES, ROUND_DAYS, TIME},
    file_name,
    form::{Form, Settled},
};
use crate::{
    countries::fide_code,
    trf,
    whose::{EventRatings, could_be_fides, id_of, list_by_ids, stated_list},
};

const SECTIONS: Detail = Detail::new("sections", "Sections that FIDE rates", "Open,Major");
const FEDERATION: Detail = Detail::new("federation", "Federation", "ENG").senders();
const ARBITER: Detail = Detail::new("arbiter", "Chief arbiter", "Marlow, Ann");
const ARBITER_ID: Detail = Detail::new("arbiter-id", "Chief arbiter’s FIDE ID", "412345");
const TIME_CODE: Detail = Detail::new("time-code", "Time control in seconds", "5400+30");
const RATINGS: Detail = Detail::new("ratings", "The players’ ratings are", "ecf")
    .helped("Only FIDE’s own ratings are sent as FIDE ratings.")
    .among(&[
        ("fide", "FIDE ratings"),
        ("ecf", "ECF ratings"),
        ("uschess", "US Chess ratings"),
        ("dwz", "DWZ ratings"),
        ("local", "Other ratings"),
    ]);

pub(super) const DETAILS: &[Detail] = &[
    SECTIONS, NAME, CITY, FIRST_DAY, LAST_DAY, TIME, TIME_CODE, ARBITER, ARBITER_ID, CODES,
    RATINGS, NAMES, ROUND_DAYS, FEDERATION,
];

const LONGEST_NAME: usize = 33;

pub(super) fn write(form: &mut Form) -> Vec<(String, Vec<u8>)> {
    let mut sections = chosen_sections(form);
    check_results(form, &sections);
    sections.retain(|&at| match trf::fitted(&form.sections[at]) {
        Ok(fitted) => {
            form.sections[at] = fitted;
            true
        }
        Err(error) => {
            form.fault(unwritable(form, at, error));
            false
        }
    });
    let mut drafts = Vec::from_iter(sections.iter().map(|&at| form.sections[at].to_draft()));
    describe(form, &sections, &mut drafts);
    set_days(form, &sections, &mut drafts);
    set_players(form, &sections, &mut drafts);

    let mut files = Vec::new();
    for (&at, mut draft) in sections.iter().zip(drafts) {
        let section = &form.sections[at];
        if section.team_play().is_none() {
            draft.rules.kind = Some(section.kind());
            // FIDE's checker takes virtual points only from line 250, whatever line 192 says.
            if draft.rules.acceleration.is_empty() {
                draft.rules.acceleration = virtual_points(section);
            }
            draft.rules.tiebreaks =
                draft.rules.tiebreaks.take().or_else(|| usual_tiebreaks(section));
        }
        let Details { name, section, .. } = &draft.details;
        let section = section.as_deref().filter(|_| form.sections.len() > 1);
        let name = file_name(&[name, section.unwrap_or_default()], "trf", &files);
        let event = draft.validate().map_err(|faults| faults.to_string());
        if let Ok(event) = &event
            && let (Some(first), Some(last)) = (event.details().first_day, event.details().last_day)
        {
            form.check_days(at, event, [first, last]);
        }
        match event.and_then(|it| trf::write::write(&it, true).map_err(|it| it.to_string())) {
            Ok(text) => files.push((name, text.into_bytes())),
            Err(cause) => form.fault(unwritable(form, at, cause)),
        }
    }
    form.warn(Finding::new("FIDE rates only an event that was registered beforehand"));
    files
}

/// FIDE's checker works the places out again, and must be told how. `None` if published places stand
/// that these would not give.
fn usual_tiebreaks(section: &Event) -> Option<String> {
    let mut draft = section.to_draft();
    draft.rules.published = None;
    let afresh = draft.validate().ok()?;
    let [own, usual] = [section, &afresh].map(Standings::of);
    let agree = (0..section.players().len()).all(|at| own.place(at).rank == usual.place(at).rank);
    agree.then(|| usual.list().to_string())
}

fn unwritable(form: &Form, at: usize, cause: impl ToString) -> Finding {
    let cause = cause.to_string();
    let cause = cause.split("; CSV").next().unwrap_or_default();
    Finding::new(format!("{} cannot be put in FIDE’s file: {cause}", form.label(at)))
}

/// It is named or seeded as FIDE-rated, or nine in ten of its players have a FIDE ID.
fn seems_fide_rated(section: &Event) -> bool {
    let players = section.players();
    let numbered = players.iter().filter(|it| id_of(it, Issuer::Fide).is_some()).count();
    Issuer::named_in(section.details().section.as_deref().unwrap_or_default()) == Some(Issuer::Fide)
        || section.rules().seeded_by.first().is_some_and(|kind| kind.list == Issuer::Fide)
        || 10 * numbered >= 9 * players.len()
}

fn chosen_sections(form: &mut Form) -> Vec<usize> {
    const IS_SENT: &str = "sent";
    let (all, played) = (Vec::from_iter(0..form.sections.len()), form.with_games());
    if all.len() == 1 {
        return all;
    }
    let is_usual = |at: &&usize| match form.last_told(**at, IS_SENT) {
        Some(told) => told == "yes",
        None => seems_fide_rated(&form.sections[**at]),
    };
    let usual = Vec::from_iter(played.iter().filter(is_usual).copied());
    let usual = if usual.is_empty() { played.clone() } else { usual };
    form.questions.push(Question {
        offered: Vec::from_iter(usual.iter().map(|at| (at + 1).to_string())).join(","),
        kind: QuestionKind::Sections(form.labels(&all)),
        ..SECTIONS.question()
    });
    let mut chosen = match form.answer(SECTIONS.key).map(str::to_owned) {
        Some(names) => {
            let names = names.split(',').filter(|name| !name.trim().is_empty());
            let named = Vec::from_iter(names.filter_map(|name| form.section_named(name)));
            all.iter().copied().filter(|at| named.contains(at)).collect()
        }
        None => usual,
    };
    let finding = |text| Finding::new(text).settled_by(SECTIONS.key, SECTIONS.example);
    let unplayed = Vec::from_iter(chosen.extract_if(.., |at| !played.contains(at)));
    form.fault(finding("No game has been played in").about(form.labels(&unplayed)));
    form.fault((chosen.is_empty() && unplayed.is_empty()).then(|| finding("No section is chosen")));
    let others = Vec::from_iter(played.into_iter().filter(|at| !chosen.contains(at)));
    form.warn(finding("These sections are not sent to FIDE").about(form.labels(&others)));
    form.remember(&chosen, IS_SENT, "yes");
    form.remember(&others, IS_SENT, "no");
    chosen
}

fn check_results(form: &mut Form, sections: &[usize]) {
    form.check_games(sections);
    form.check_ids(sections, "numbers that FIDE could have given", could_be_fides);
    let mend = "FIDE needs one for everybody, rated or not. Add each to the player’s details; \
                your federation can register a player who has none.";
    form.fault(form.lacking_ids(&form.players(sections), "These players have no FIDE ID", mend));
    let unfinished = form.games(sections, |game| !game.result.is_decided());
    form.fault(Finding::new("These games have no result").mend(ENTER_RESULTS).about(unfinished));
}

fn describe(form: &mut Form, sections: &[usize], drafts: &mut [Draft]) {
    let names = form.ask_each(NAME, sections, |it| Some(it.details().name.clone()));
    let cities = form.ask_each(CITY, sections, |it| it.details().venue.clone());
    let arbiters = form.ask_each(ARBITER, sections, |it| it.details().arbiter.clone());
    let arbiters = with_their_ids(form, sections, &arbiters);
    let times = form.times(sections);
    let stated =
        |&at: &usize| form.sections[at].details().federation.as_deref().and_then(fide_code);
    let federation = form.ask(FEDERATION, sections.iter().find_map(stated).map(str::to_owned));
    form.check(&federation, "a country or FIDE’s code for one", |it| fide_code(it).is_some());
    let federation = fide_code(&form.required(&federation)).map(str::to_owned);
    for (index, (&at, Draft { details, .. })) in sections.iter().zip(drafts).enumerate() {
        let (time, control) = &times[index];
        details.name = form.required(&names[index]);
        details.venue = Some(form.required(&cities[index]));
        (details.federation, details.arbiter) = (federation.clone(), Some(arbiters[index].clone()));
        let answered = form.answer_for(TIME_CODE, at).or(form.answer(TIME_CODE.key)).map(ascii);
        let own = details.time_code.take().filter(|_| !time.is_told);
        details.time_code = answered.or(own).or_else(|| time_code(control.as_ref()?));
        details.time_control.clone_from(&time.text);
        if let (None, Some(text)) = (&details.time_code, &time.text) {
            let cause = format!("The time control “{text}” is sent only in words");
            form.warn(
                Finding::new(cause).mend("FIDE may also ask for it in seconds, such as 5400+30."),
            );
        }
    }
}

/// Each section's chief arbiter. An id that is asked for is remembered with the name that it is for.
fn with_their_ids(form: &mut Form, sections: &[usize], arbiters: &[Settled]) -> Vec<String> {
    let mut names = Vec::from_iter(arbiters.iter().map(|arbiter| form.required(arbiter)));
    let has_id = |name: &str| name.split(|it: char| !it.is_ascii_digit()).any(could_be_fides);
    let lacking = Vec::from_iter((0..names.len()).filter(|&index| !has_id(&names[index])));
    let key = |name: &str| format!("FIDE ID of {name}");
    let known = |&index: &usize| {
        let (at, key) = (sections[index], key(&names[index]));
        let known = form.last_told(at, &key).or(form.senders.get(&key).map(String::as_str));
        // Two arbiters are asked apart.
        let hint = names[index].clone();
        (at, Question { hint, ..ARBITER_ID.question() }, known.map(str::to_owned))
    };
    let ids = form.ask_these(ARBITER_ID, lacking.iter().map(known).collect());
    for (index, id) in lacking.into_iter().zip(ids) {
        form.check(&id, "a number of six digits or more", could_be_fides);
        let (at, name) = (sections[index], &mut names[index]);
        form.remembered[at].retain(|key, _| !key.starts_with(ARBITER_ID.key));
        match &id.text {
            Some(number) => {
                form.remember(&[at], &key(name), number);
                form.senders.insert(key(name), number.clone());
                *name = format!("{name} ({number})");
            }
            None => {
                form.warn(id.finding("FIDE may ask for the chief arbiter’s FIDE ID".to_owned()))
            }
        }
    }
    names
}

/// For line 222, which has no way to write a delay or an increment that begins later.
fn time_code(control: &TimeControl) -> Option<String> {
    let added = (control.increment > 0.0).then(|| format!("+{}", control.increment));
    let periods = control.periods.iter().map(|period| {
        let moves = period.moves.map(|moves| format!("{moves}/")).unwrap_or_default();
        format!(
            "{moves}{}{}",
            (60.0 * period.minutes).round(),
            added.as_deref().unwrap_or_default()
        )
    });
    (!control.is_delay && !control.begins_late).then(|| Vec::from_iter(periods).join(":"))
}

fn set_days(form: &mut Form, sections: &[usize], drafts: &mut [Draft]) {
    // A section that does not give its days has those of the congress.
    let earliest = form.sections.iter().filter_map(Event::start).min();
    let latest = form.sections.iter().filter_map(last_day).max();
    let firsts =
        form.ask_each(FIRST_DAY, sections, |it| Some(it.start().or(earliest)?.to_string()));
    let lasts = form.ask_each(LAST_DAY, sections, |it| Some(last_day(it).or(latest)?.to_string()));
    let mut asked = Vec::new();
    for (index, (&at, Draft { details, .. })) in sections.iter().zip(&mut *drafts).enumerate() {
        (details.first_day, details.last_day) = (form.day(&firsts[index]), form.day(&lasts[index]));
        let only_day = details.first_day.filter(|_| details.first_day == details.last_day);
        let section = &form.sections[at];
        let day_of = |round: Round| {
            let games = section.games().iter().filter(|game| game.round == Some(round));
            let stated = details.round_dates.get(&round).copied();
            stated.or_else(|| games.filter_map(|game| game.date).min()).or(only_day)
        };
        let days = Vec::from_iter(Round::up_to(section.rounds_begun()).map(day_of));
        let texts = days.iter().map(|day| day.map(|day| day.to_string()).unwrap_or_default());
        let known = days.iter().any(Option::is_some).then(|| Vec::from_iter(texts).join(","));
        let kind = QuestionKind::RoundDays(section.rounds_begun());
        asked.push((at, Question { kind, ..ROUND_DAYS.question() }, known));
    }
    let settled = form.ask_these(ROUND_DAYS, asked);
    for ((&at, draft), settled) in sections.iter().zip(drafts).zip(settled) {
        let rounds = form.sections[at].rounds_begun();
        let texts = Vec::from_iter(settled.text.iter().flat_map(|it| it.split(',')).map(str::trim));
        let is_a_day = |text: &&str| text.is_empty() || text.parse::<Date>().is_ok();
        form.check(&settled, "dates such as 2026-11-07", |_| texts.iter().all(is_a_day));
        let text_of = |round: Round| texts.get(usize::from(round.number() - 1)).copied();
        let undated = Round::up_to(rounds).filter(|&it| text_of(it).is_none_or(str::is_empty));
        let finding = settled.finding(format!("“{}” is missing for", settled.question.label));
        form.fault(finding.about(undated.map(|round| format!("round {round}"))));
        let days = Round::up_to(rounds).filter_map(|it| Some((it, text_of(it)?.parse().ok()?)));
        draft.details.round_dates = days.collect();
    }
}

/// FIDE gets its own ids and ratings, and of the others only those of the list that seeded the section.
fn set_players(form: &mut Form, sections: &[usize], drafts: &mut [Draft]) {
    let names = form.names(&form.players(sections), LONGEST_NAME);
    let is_unstated = |&&at: &&usize| {
        let section = &form.sections[at];
        stated_list(section).is_none() && section.players().iter().any(|it| it.rating.is_some())
    };
    let unstated = Vec::from_iter(sections.iter().filter(is_unstated).copied());
    let likeliest = |it: &Event| Some(list_by_ids(it).unwrap_or(Issuer::Local).key().to_owned());
    let lists = form.ask_each(RATINGS, &unstated, likeliest);
    let mut countries = Vec::new();
    for (&at, draft) in sections.iter().zip(drafts) {
        if let Some((_, list)) = unstated.iter().zip(&lists).find(|it| *it.0 == at) {
            draft.rules.rating_system.clone_from(&list.text);
            let taken = if list.text.as_deref() == Some("fide") { "to be" } else { "not to be" };
            let text = format!("The players’ ratings are taken {taken} FIDE’s own");
            form.warn((!list.is_told).then(|| list.finding(text)));
        }
        let national = draft.clone().validate().ok().and_then(|event| {
            let ratings = EventRatings::new(&event, Issuer::Local);
            let mut players = event.players().iter();
            let is_needed = players.any(|it| ratings.on(it, Issuer::Fide) != it.rating);
            Some(ratings.national_list()).filter(|&list| is_needed && list != Issuer::Local)
        });
        for player in &mut draft.players {
            let kept = [Issuer::Fide].into_iter().chain(national);
            let ids = kept.filter_map(|issuer| Some((issuer, id_of(player, issuer)?.to_owned())));
            (player.ids, player.id) = (ids.collect(), None);
            if let Some(country) = player.federation.take() {
                player.federation = fide_code(&country).map(str::to_owned);
                let item = || format!("{} ({country})", player.name);
                countries.extend(player.federation.is_none().then(item));
            }
            player.name = names.get(&player.name).unwrap_or(&player.name).clone();
        }
    }
    let text = "These players’ federations are left out, since FIDE has no code for them";
    form.warn(Finding::new(text).about(countries));
}
