//! Prizes that cannot be shared.

use super::{Finisher, PrizeId, PrizePayer, payer::by_performance};

/// A trophy and who wins it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trophy {
    /// Which one.
    pub prize: PrizeId,
    /// The winner; or nobody; or all who are level after the tie-breaks, and need a play-off or lot.
    pub players: Vec<usize>,
}

/// Class by class in the order of the list, passing over those who already have one.
pub(super) fn award(payer: &PrizePayer<'_>, finishers: &[Finisher]) -> Vec<Trophy> {
    let nobody = vec![false; payer.eligible.len()];
    let (mut trophies, mut has_one) = (Vec::new(), nobody.clone());
    for (class, offered) in payer.list.classes.iter().enumerate().filter(|it| it.1.team.is_none()) {
        trophies.extend(match offered.trophy_is_on_top() {
            true => of_class(payer, class, finishers, &mut nobody.clone()),
            false => of_class(payer, class, finishers, &mut has_one),
        });
    }
    trophies
}

/// Passes over those who have one, and marks those who get one.
pub(super) fn of_class(
    payer: &PrizePayer<'_>,
    class: usize,
    finishers: &[Finisher],
    has_one: &mut [bool],
) -> Vec<Trophy> {
    let (offered, mut trophies) = (&payer.list.classes[class], Vec::new());
    let mut rivals =
        if offered.by_performance { by_performance(finishers) } else { finishers.to_vec() };
    rivals.retain(|rival| payer.eligible[rival.player] >> class & 1 == 1 && !has_one[rival.player]);
    let is_level = |a: &Finisher, b: &Finisher| {
        a.rank == b.rank && (!offered.by_performance || a.surplus == b.surplus)
    };
    for (place, _) in offered.prizes.iter().enumerate().filter(|(_, prize)| prize.trophy.is_some())
    {
        let level =
            |&at: &usize| rivals.get(place).is_some_and(|rival| is_level(rival, &rivals[at]));
        let level: Vec<usize> = (0..rivals.len()).filter(level).collect();
        let is_certain = level
            .iter()
            .all(|&at| offered.prizes.get(at).is_some_and(|prize| prize.trophy.is_some()));
        let players: Vec<usize> = level.into_iter().map(|at| rivals[at].player).collect();
        players.iter().for_each(|&player| has_one[player] |= is_certain);
        trophies.push(Trophy { prize: PrizeId { class, place }, players });
    }
    trophies
}
