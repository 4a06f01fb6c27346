use super::*;
use crate::{
    event::{Bye, ByeKind, Draft, Game, GameResult, Player, Rating, StartNo},
    pairing::{Board, System, pair},
    random::DrawKey,
    standings::Standings,
};

/// Players A, B, C and so on. `/` parts the rounds. `BA+` is a win for B with White, `DC=` a draw and
/// `AB-` a loss; `En` is away with notice, `Ec` plays for the club and `Eo` is the odd player out.
fn event(players: u8, system: &str, rounds: &str) -> Event {
    let no = |letter: u8| StartNo(u32::from(letter - b'A') + 1);
    let mut draft = Draft::default();
    draft.rules.pairing_system = Some(system.to_owned());
    draft.players.extend((b'A'..b'A' + players).map(|it| Player::new(no(it), char::from(it))));
    for (round, text) in Round::up_to(99).zip(rounds.split('/')) {
        for word in text.split_whitespace() {
            match *word.as_bytes() {
                [white, black, mark] => {
                    let result = match mark {
                        b'+' => GameResult::FIRST_WINS,
                        b'=' => GameResult::DRAW,
                        b'F' => GameResult::Forfeit(true, false),
                        _ => GameResult::SECOND_WINS,
                    };
                    draft.games.push(Game::new(no(white), no(black), result).in_round(round));
                }
                [player, mark] => {
                    let kinds = [(b'n', ByeKind::Half), (b'c', ByeKind::Full)];
                    let kind =
                        kinds.iter().find(|it| it.0 == mark).map_or(ByeKind::Pairing, |it| it.1);
                    draft.byes.push(Bye::new(no(player), Some(round), kind));
                }
                _ => panic!("{word}"),
            }
        }
    }
    draft.validate().unwrap()
}

fn table(event: &Event) -> String {
    let standings = Standings::of(event);
    let line = |player| format!("{} {}", event.label_at(player), standings.total(player));
    Vec::from_iter(standings.places().iter().map(|place| line(place.player))).join(", ")
}

fn next(event: &Event) -> String {
    let pairing = pair(event, &System::of_event(event).unwrap(), None).unwrap();
    let board = |it: &Board| format!("{}{}", event.label(it.white), event.label(it.black));
    let byes = pairing.byes.iter().map(|&no| event.label(no).to_owned());
    Vec::from_iter(pairing.boards.iter().map(board).chain(byes)).join(" ")
}

const EXAMPLE: &str = "BA+ DC= En";

#[test]
fn one_pass_scores_with_the_values_of_the_list_before() {
    let first = event(5, "keizer:top=12", EXAMPLE);
    assert_eq!(table(&first), "B 23, C 14½, D 14, A 12, E 10⅔");
    assert_eq!(next(&first), "CB AD E");

    let second = event(5, "keizer:top=12", &format!("{EXAMPLE} / CB= AD= Eo"));
    let lines = second.keizer().unwrap().lines(1, 2);
    assert_eq!(Vec::from_iter(lines.iter().map(|it| it.points.to_string())), ["12", "9", "5½"]);
}

#[test]
fn until_stable_scores_with_the_lists_own_values() {
    let event = event(5, "keizer:top=12:rescore=stable", EXAMPLE);
    assert_eq!(table(&event), "B 20, C 16, D 15½, E 12, A 8");
    assert_eq!(event.keizer().unwrap().after(1).rescoring, Rescoring::Stable(3));
}

/// Caissa Amsterdam's list has 50 + 49 for the top player's win, and 48 + 23½ for the third's draw.
#[test]
fn caissas_published_figures_come_out() {
    assert_eq!(table(&event(4, "keizer:top=50", "BA- DC=")), "A 99, C 71½, D 71, B 49");
}

/// Schaakclub Haren's leader has 80 + 71, both being new values: the loser has sunk to tenth.
#[test]
fn harens_published_figure_comes_out() {
    let event = event(18, "keizer:top=80:rescore=stable", "BA- DC- FE- HG- JI- LK- NM- PO- RQ-");
    assert!(table(&event).starts_with("A 151, "), "{}", table(&event));
    let lines = event.keizer().unwrap().lines(0, 1);
    assert_eq!(Vec::from_iter(lines.iter().map(|it| it.value.to_string())), ["80", "71"]);
}

#[test]
fn the_top_value_is_half_as_much_again_as_the_players_rounded_up() {
    assert_eq!(table(&event(5, "keizer", "")), "A 8, B 7, C 6, D 5, E 4");
    assert_eq!(next(&event(5, "keizer", "")), "BA DC E");
}

#[test]
fn each_share_can_be_set_and_only_the_first_absences_score() {
    let system = "keizer:top=60:own=no:notice=1/6:absent=1/4:odd=1/2:club=0.7";
    let night = event(6, system, "AB= Cn Dc Eo");
    assert_eq!(table(&night), "D 39.9, B 30, A 29½, E 28, F 13.75, C 9⅔");

    let limited = event(3, "keizer:top=12:absences=1", "AB= Cn / AB= Cn");
    let lines = limited.keizer().unwrap().lines(2, 2);
    assert_eq!(Vec::from_iter(lines.iter().map(|it| it.points.to_string())), ["10", "3⅓", "0"]);
}

#[test]
fn equal_totals_keep_their_earlier_order() {
    let event = event(4, "keizer:top=4:own=no", "DC+ / AB= ");
    assert_eq!(event.keizer().unwrap().after(1).order, [3, 0, 1, 2]);
    let standings = Standings::of(&event);
    assert!(standings.places().iter().all(|place| !place.shared));
}

#[test]
fn the_first_list_of_a_file_goes_by_rating_unless_numbers_are_asked_for() {
    let rated = |system| {
        let mut draft = event(2, system, "").to_draft();
        draft.players[1].rating = Some(Rating(1500));
        table(&draft.validate().unwrap())
    };
    assert_eq!([rated("keizer"), rated("keizer:start=numbers")], ["B 3, A 2", "A 3, B 2"]);
}

#[test]
fn a_repeat_waits_for_the_gap_and_reverses_the_colours_but_a_forfeit_is_no_meeting() {
    let after = |system, first| next(&event(4, system, &format!("{first} DC=")));
    assert_eq!(after("keizer:top=100:gap=0", "BA="), "AB CD");
    assert_eq!(after("keizer:top=100:gap=1", "BA="), "CA DB");
    assert_eq!(after("keizer:top=100:gap=0:meetings=1", "BA="), "CA DB");
    assert_eq!(next(&event(2, "keizer", "ABF")), "BA");
}

#[test]
fn every_total_is_the_sum_of_its_lines_however_the_passes_end() {
    let mut endings = [false; 3];
    for seed in 0..300 {
        let mut draws = DrawKey::new(seed).draws();
        let rounds = (0..4).map(|_| {
            let mut players = *b"ABCDEFGH";
            draws.shuffle(&mut players);
            let game =
                |(two, mark): (&[u8], char)| format!("{}{mark} ", String::from_utf8_lossy(two));
            String::from_iter(players.chunks(2).zip("++=".chars()).map(game))
        });
        let system = "keizer:own=no:rescore=stable:passes=6";
        let event = event(8, system, &Vec::from_iter(rounds).join("/"));
        let keizer = event.keizer().unwrap();
        for round in 1..=4 {
            let list = keizer.after(round);
            assert!(list.order.is_sorted_by_key(|&player| Reverse(list.totals[player])));
            for player in 0..8 {
                let sum: Total = keizer.lines(player, round).iter().map(|it| it.points).sum();
                assert_eq!(sum, list.totals[player]);
            }
            match list.rescoring {
                Rescoring::Stable(_) => {
                    assert_eq!(list.halves, keizer.deal(&list.order));
                    endings[0] = true;
                }
                Rescoring::Averaged => endings[1] = true,
                Rescoring::Stopped(_) => endings[2] = true,
                Rescoring::OnePass => panic!(),
            }
        }
    }
    assert_eq!(endings, [true; 3]);
}
