//! George Koltanowski's Swiss (Koltanowski's Chess Annual, 1955), which needs no ratings.
//! The order of his aims is ours.

use std::cmp::Reverse;

use crate::{
    event::Outcome,
    pairing::{
        Criterion, Deadlock, FieldState, PairingSheet, Preference, SystemListing,
        bracket_problem::Bracket,
        matching::Optimum,
        order_nearest::OpponentChoice,
        ranked_players::RankedPlayers,
        score_groups::{BracketStyle, BracketView, GroupByGroup, floating},
        sheet::Engine,
        system::{Authority, SEED},
    },
};

pub(super) const LISTING: SystemListing = SystemListing {
    name: "koltanowski",
    title: "Koltanowski (1955)",
    summary: "No ratings: on equal scores, those who have just won meet those who have just lost, and club mates are kept apart early.",
    settings: &[SEED],
    authority: Authority::Lots,
    build: |system| {
        Box::new(Koltanowski {
            seed: system.number(SEED.key).unwrap_or_default(),
            ..Koltanowski::default()
        })
    },
};

const CRITERIA: [Criterion; 7] = {
    let [a, b, c, d] = floating([""; 3]);
    let club = Criterion::new("", "more club mates would meet in the first half of the event");
    [
        a,
        b,
        c,
        d,
        Criterion::COLOUR_REFUSED,
        club,
        Criterion::new("", "fewer of the last round's winners would meet its losers"),
    ]
};

#[derive(Clone, Debug, Default)]
struct Koltanowski {
    seed: u64,
    ranked: RankedPlayers,
    group_by_group: GroupByGroup,
}

impl Engine for Koltanowski {
    fn pair(&mut self, field: &FieldState, sheet: &mut PairingSheet) -> Result<(), Deadlock> {
        let (ranked, lots) = (&mut self.ranked, field.lots(self.seed));
        ranked.rank(
            field,
            |player| lots.and(field.no(player).0).lot(),
            |player| field.players[player].record.colours.evening_out(),
        );
        ranked.connect(field, |_, _| None, |player| !field.players[player].barred_from_bye())?;
        ranked.settle_bye(
            sheet,
            "it goes by lot to one of the lowest scorers who has not had a win without playing",
            |_, index| Reverse(index),
        );
        self.group_by_group.pair(field, ranked, &mut Screening, sheet);
        Ok(())
    }

    fn due(&self, field: &FieldState, player: usize) -> Option<Preference> {
        field.players[player].record.colours.evening_out()
    }
}

struct Screening;

impl BracketStyle for Screening {
    fn criteria(&self) -> &'static [Criterion] {
        &CRITERIA
    }

    fn price(
        &self,
        view: &BracketView<'_>,
        higher: usize,
        lower: usize,
        count: &mut impl FnMut(usize),
    ) {
        if !view.is_pair(higher, lower) {
            return;
        }
        let (field, [first, second]) =
            (view.field, [higher, lower].map(|member| view.player(member)));
        let is_early =
            field.conditions.rounds.is_none_or(|rounds| 2 * field.rounds_done < rounds.into());
        let [one, other] = [first, second].map(|player| {
            player.rounds_ago(1).and_then(|past| past.played()).map(|(_, outcome)| outcome)
        });
        let costs = [
            view.is_clash_here(higher, lower),
            is_early && first.entrant.club.is_some() && first.entrant.club == second.entrant.club,
            field.rounds_done > 0
                && (one.min(other), one.max(other)) != (Some(Outcome::Loss), Some(Outcome::Win)),
        ];
        (0..costs.len()).filter(|&criterion| costs[criterion]).for_each(count);
    }

    fn narrow(&mut self, view: &BracketView<'_>, optimum: &mut Optimum) {
        OpponentChoice::Nearest.narrow(view, optimum);
    }

    fn obvious(
        &self,
        bracket: &Bracket,
        _: &[usize],
        member: usize,
    ) -> Option<(usize, &'static str)> {
        Some((OpponentChoice::Nearest.obvious(bracket, member)?, "they were drawn together by lot"))
    }

    fn seat(
        &self,
        field: &FieldState,
        ranked: &RankedPlayers,
        sheet: &mut PairingSheet,
        higher: usize,
        lower: usize,
    ) {
        sheet.seat_evenly(field, ranked.players[higher], ranked.players[lower]);
    }
}
