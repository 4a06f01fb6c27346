use super::*;
use crate::{
    event::{Draft, Event, Rating, join_as_congress},
    fairness::{Aim, Comparison, Effect, Settings, Study},
    prizes::Ties,
};

const OPEN: &str = "field=even:players=24:top=2200:bottom=1400";

/// Answers as `key=text`, with spaces between.
fn request(text: &str) -> AdviceRequest {
    let mut request = AdviceRequest::default();
    for (key, text) in text.split(' ').filter_map(|answer| answer.split_once('=')) {
        request.set(key, text).unwrap();
    }
    request
}

fn run(study: &Study) -> Comparison {
    let mut comparison = Comparison::new(study.clone());
    comparison.add(study.run_several(0..study.batches()));
    comparison
}

/// The advice, and every study that it took.
fn searched(events: &[&Event], text: &str) -> (Advice, Vec<Study>) {
    let (mut adviser, mut studies) = (Adviser::new(events, request(text)).unwrap(), Vec::new());
    while let Some(study) = adviser.study().cloned() {
        adviser.add(run(&study));
        studies.push(study);
    }
    (adviser.advice().unwrap().clone(), studies)
}

fn advised(text: &str) -> Advice {
    searched(&[], text).0
}

fn tried(advice: &Advice) -> Vec<String> {
    advice.tried.iter().map(|tried| tried.plan.to_string()).collect()
}

/// The sections of an event that was played.
fn played(field: &str, plan: &str) -> Vec<Event> {
    let mut settings = Settings::default();
    settings.set("field", field).unwrap();
    Study::made_to_order(settings).unwrap().replay(&plan.parse().unwrap(), 1).unwrap()
}

#[test]
fn advice_holds_under_a_new_seed() {
    for (answers, expected) in [
        ("field=even:players=40 aim=even replays=400", "dubov"),
        ("field=even:players=24 aim=close-games legal=any replays=200", "crouch"),
        ("field=even:players=24 aim=best-wins systems=dubov,burstein replays=3000", "dutch"),
    ] {
        for seed in 1..=3 {
            let advice = advised(&format!("{answers} seed={seed}"));
            assert_eq!(advice.recommended().to_string(), expected, "{answers} seed={seed}");
        }
    }
}

/// The two differ in their lots, so their figures differ by luck alone.
#[test]
fn identical_candidates_show_no_clear_difference() {
    let twins = format!("{OPEN} legal=any system=random systems=random:seed=2 replays=400");
    for aim in Aim::ALL {
        let mut settings = Settings { replays: 400, ..request(OPEN).settings };
        settings.set("systems", "random,random:seed=2,random").unwrap();
        let trial = Trial::from(run(&Study::made_to_order(settings).unwrap()));
        assert_eq!(trial.choice(aim).plan(), 0, "{aim}");
        for twin in [1, 2] {
            let effect = trial.contrast(twin, aim.measure()).unwrap().effect;
            assert!(matches!(effect, Effect::Same | Effect::Unknown), "{aim}: {effect:?}");
        }
        let advice = advised(&format!("{twins} aim={aim}"));
        assert_ne!(advice.recommended().to_string(), "random:seed=2", "{aim}");
    }
}

#[test]
fn poor_candidates_are_dropped_early_and_the_winner_meets_fresh_luck() {
    let (advice, studies) = searched(&[], &format!("{OPEN} legal=any replays=400"));
    let replays = |name: &str| {
        let found = advice.tried.iter().find(|tried| tried.plan.to_string() == name);
        found.unwrap().estimate.unwrap().replays
    };
    assert_eq!(replays("monrad"), 20);
    assert_eq!(replays(&advice.recommended().to_string()), 400);

    let (last, earlier) = studies.split_last().unwrap();
    assert!(advice.is_confirmed && advice.trial.study() == last);
    assert!(earlier.iter().all(|study| study.settings().seed != last.settings().seed));
}

#[test]
fn only_what_is_allowed_is_tried() {
    let by_fide = advised(&format!("{OPEN} replays=40"));
    for plan in by_fide.tried.iter().map(|tried| &tried.plan) {
        assert!(["dutch", "dubov", "burstein"].contains(&plan.system.name()), "{plan}");
        assert!(matches!(plan.acceleration(), None | Some("baku")), "{plan}");
        assert!(plan.rounds.is_none() && plan.limits.is_empty(), "{plan}");
    }
    assert!(tried(&by_fide).contains(&"dutch:accelerate=baku".to_owned()));
    assert!(tried(&advised(&format!("{OPEN} legal=ecf replays=40"))).contains(&"british".into()));

    let refusal = Adviser::new(&[], request(&format!("{OPEN} systems=balanced"))).unwrap_err();
    assert!(refusal.0.contains("not a pairing system that FIDE allows"), "{refusal}");
}

#[test]
fn a_system_that_is_not_allowed_is_never_kept() {
    let event = played("even:players=20", "crouch").remove(0);
    let (advice, _) = searched(&[&event], "aim=close-games replays=40");
    assert_eq!(advice.in_use.system.name(), "crouch");
    assert!(tried(&advice).iter().all(|plan| !plan.starts_with("crouch")));
}

#[test]
fn the_system_in_use_is_as_stated_or_as_the_boards_show_or_else_the_federations_own() {
    let stated = played("even:players=40", "dubov").remove(0);
    let mut draft = stated.to_draft();
    draft.rules.pairing_system = None;
    let unnamed = draft.clone().validate().unwrap();
    (draft.games, draft.byes) = (Vec::new(), Vec::new());
    let in_use = |event: &Event| {
        let SystemInUse { system, source } = searched(&[event], "legal=uschess replays=2").0.in_use;
        (system.name(), source)
    };
    assert_eq!(in_use(&stated), ("dubov", SystemSource::Stated));
    assert_eq!(in_use(&unnamed), ("dubov", SystemSource::Boards));
    assert_eq!(in_use(&draft.validate().unwrap()), ("uschess", SystemSource::Usual));
}

#[test]
fn rounds_stay_within_the_time_that_there_is() {
    let event = played("even:players=24", "dutch").remove(0);
    let lengths = |most: u8| {
        let (advice, _) = searched(&[&event], &format!("rounds={most} replays=40"));
        let study = advice.trial.study();
        let mut lengths = Vec::from_iter(advice.tried.iter().map(|it| study.rounds_of(&it.plan)));
        lengths.sort_unstable();
        lengths.dedup();
        lengths
    };
    assert_eq!((lengths(4), lengths(5), lengths(7)), (vec![4], vec![5], vec![5, 6, 7]));
}

#[test]
fn a_small_entry_is_told_to_play_all_against_all_where_a_swiss_would_break_down() {
    let advice = advised("field=even:players=6 rounds=5 replays=200");
    assert!(advice.trial.unreliability(0).is_some());
    assert_eq!(advice.recommended().to_string(), "round-robin");
}

#[test]
fn close_games_take_the_sections_that_there_is_room_for_at_round_limits() {
    let advice = advised("field=bell:players=48 aim=close-games sections=3 replays=100");
    let limits = &advice.recommended().limits;
    assert!(limits.len() == 2 && limits.iter().all(|limit| limit.0 % 50 == 0), "{limits:?}");
    let too_few = advised("field=even:players=16 aim=close-games sections=3 replays=40");
    assert_eq!(too_few.recommended().limits, []);
}

#[test]
fn a_congress_is_one_entry_with_the_limits_that_it_has() {
    let mut sections = played("even:players=36:top=2190:bottom=1400", "dutch:limits=1900/1650");
    join_as_congress(&mut sections, "wells");
    sections.swap(0, 2);
    let (advice, _) = searched(&Vec::from_iter(&sections), "replays=40");
    assert_eq!(advice.trial.plans()[0].limits, [Rating(1900), Rating(1650)]);
    assert_eq!((advice.trial.study().starters().len(), advice.trial.years().count()), (36, 1));
}

#[test]
fn sections_that_do_not_go_by_rating_are_not_taken_as_one_entry() {
    let mut sections =
        [played("even:players=12", "dutch"), played("bell:players=14", "dutch")].concat();
    for (section, name) in sections.iter_mut().zip(["Under 12", "Under 16"]) {
        let mut draft = section.to_draft();
        draft.details.section = Some(name.to_owned());
        *section = draft.validate().unwrap();
    }
    join_as_congress(&mut sections, "by age");
    let refusal = Adviser::new(&Vec::from_iter(&sections), request("")).unwrap_err();
    assert!(refusal.0.contains("not divided by rating"), "{refusal}");
}

#[test]
fn several_years_weigh_equally_and_the_latest_gives_the_length() {
    let dated = |field, plan, day: &str| {
        let mut draft = played(field, plan)[0].to_draft();
        draft.details.first_day = day.parse().ok();
        draft.validate().unwrap()
    };
    let wide = dated("even:players=20:top=2400:bottom=1200", "dutch:rounds=4", "2025-05-03");
    let narrow = dated("even:players=30:top=1700:bottom=1500", "dutch:rounds=6", "2026-05-02");
    let (advice, _) = searched(&[&wide, &narrow], "aim=close-games replays=100");
    let years = Vec::from_iter(advice.trial.years());
    let shape =
        |year: &&Comparison| (year.study().starters().len(), year.study().rounds(), year.replays());
    assert_eq!(Vec::from_iter(years.iter().map(shape)), [(30, 6, 50), (20, 6, 50)]);

    let measure = Aim::CloseGames.measure();
    let gap = |year: &Comparison| year.tallies()[0].estimate(measure).unwrap().mean;
    let pooled = advice.trial.estimate(0, measure).unwrap().mean;
    assert!((pooled - gap(years[0]).midpoint(gap(years[1]))).abs() < 1e-9);
}

#[test]
fn this_years_entry_list_is_run_as_last_years_event_was() {
    let last_year = played("even:players=20", "dubov:rounds=6").remove(0);
    let players = played("bell:players=26", "dutch")[0].players().to_vec();
    let entries = Draft { players, ..Draft::default() }.validate().unwrap();
    let (advice, _) = searched(&[&entries, &last_year], "replays=4");
    assert_eq!(advice.trial.plans()[0].to_string(), "dubov:rounds=6");
    assert_eq!(advice.trial.study().starters().len(), 26);
}

#[test]
fn an_all_play_all_that_there_is_no_time_for_is_not_kept() {
    let event = played("even:players=14", "round-robin").remove(0);
    let (advice, _) = searched(&[&event], "rounds=5 replays=4");
    assert!(advice.recommended().is_swiss() && !advice.starts_from_system_in_use());
}

#[test]
fn a_proposed_prize_list_pays_the_fund_gives_outsiders_a_chance_and_seldom_rewards_less() {
    let advice = advised("field=even:players=40 fund=£500 replays=400");
    let [proposal] = &advice.prizes[..] else { panic!("one section has one list") };
    let list = proposal.proposed.study().settings().prizes.as_ref().unwrap();
    assert_eq!(list.write(list.fund()), "£500");
    let chance = |list| PrizeProposal::outsiders_chance(list).unwrap();
    assert!(chance(&proposal.proposed) > 4.0 * chance(&proposal.places_only), "{list}");
    assert!(PrizeProposal::inversions(&proposal.proposed).unwrap() <= 0.1, "{list}");
    let sharing_is_safe = PrizeProposal::inversions(&proposal.shared).unwrap() <= 0.1;
    assert_eq!(list.ties() == Ties::Shared, sharing_is_safe);
}

#[test]
fn any_entry_gets_lists_that_pay_its_whole_fund_with_somebody_in_every_band() {
    for answers in [
        "field=even:players=2 rounds=1",
        "field=even:players=9:top=1500:bottom=1500",
        "field=even:players=30:top=190:bottom=90",
        "field=two-groups:players=70",
        "field=bell:players=60 sections=3 aim=close-games",
    ] {
        let advice = advised(&format!("{answers} fund=1234.56 replays=8"));
        assert_eq!(advice.prizes.len(), advice.recommended().limits.len() + 1, "{answers}");
        let mut paid = 0;
        for study in advice.prizes.iter().map(|proposal| proposal.proposed.study()) {
            let list = study.settings().prizes.as_ref().unwrap();
            assert!((1..list.classes().len()).all(|band| !study.band(band).is_empty()), "{list}");
            paid += list.fund().hundredths();
        }
        assert_eq!(paid, 123_456, "{answers}");
    }
}

#[test]
fn every_answer_comes_back_from_its_text() {
    let typed = "aim=clear-winner legal=ecf system=british systems=dubov,dutch rounds=6 \
                 sections=2 fund=£600 replays=50 noise=80 seed=9";
    let pairs = request(typed).pairs().into_iter().map(|(key, text)| format!("{key}={text}"));
    assert_eq!(Vec::from_iter(pairs).join(" "), typed);
}
