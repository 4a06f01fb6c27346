//! The teams still to be paired in a round, and the steps of 3.3.2.

use std::cmp::Reverse;

use super::field::TeamField;
use crate::{
    event::Points,
    pairing::matching::{Bits, FeasibleMatching, Graph},
};

pub(super) struct Unpaired<'a> {
    pub field: &'a TeamField,
    /// Joins the teams that may meet (C1). The vertex after the last team is the bye.
    pub graph: Graph,
    /// Its open vertices are the unpaired teams. It proves that they can all be paired (C3).
    pub rest: FeasibleMatching,
    /// What is left of each score group, from the highest, each in order of number. A group that
    /// has all floated up stays, empty.
    pub groups: Vec<Vec<usize>>,
    pub bye: Option<usize>,
    trial: FeasibleMatching,
}

/// The order in which teams are tried for the bye (3.4).
pub(super) fn bye_order(field: &TeamField, team: usize) -> (Points, Reverse<(usize, usize)>) {
    (field.teams[team].score(), Reverse((field.teams[team].opponents.len(), team)))
}

impl<'a> Unpaired<'a> {
    /// Gives the bye. `Err` holds some teams of which one must be left over, however the round is
    /// paired.
    pub(super) fn new(field: &'a TeamField) -> Result<Self, Vec<usize>> {
        let (graph, bye_vertex) = (who_may_meet(field), field.teams.len());
        let mut teams: Vec<usize> = field.present().collect();
        let is_odd = teams.len() % 2 == 1;
        let mut rest = FeasibleMatching::default();
        rest.reset_to(graph.size(), teams.iter().copied().chain(is_odd.then_some(bye_vertex)));
        if !rest.complete(&graph) {
            return Err(rest.stuck().filter(|&vertex| vertex != bye_vertex).collect());
        }
        let mut bye = None;
        if is_odd {
            teams.sort_by_cached_key(|&team| bye_order(field, team));
            bye = rest.take_first(&graph, bye_vertex, teams.iter().copied());
            teams.retain(|&team| Some(team) != bye);
        }
        let score = |team: usize| field.teams[team].score();
        teams.sort_by_cached_key(|&team| (Reverse(score(team)), team));
        let groups = teams.chunk_by(|&a, &b| score(a) == score(b)).map(Vec::from).collect();
        Ok(Self { field, graph, rest, groups, bye, trial: FeasibleMatching::default() })
    }

    /// Forms each bracket in turn. `visit` is given its score group and its upfloaters, while they
    /// are still among the unpaired.
    pub(super) fn for_each_bracket(&mut self, mut visit: impl FnMut(&mut Self, usize, &[usize])) {
        for top in 0..self.groups.len() {
            if self.groups[top].is_empty() {
                continue;
            }
            let upfloaters = self.upfloaters(top);
            visit(self, top, &upfloaters);
            let members = self.bracket(top, &upfloaters);
            let is_legal = self.rest.try_close(&self.graph, &members);
            debug_assert!(is_legal, "the upfloaters were chosen to leave the rest pairable");
            for group in &mut self.groups[top..] {
                group.retain(|&team| self.rest.open().contains(team));
            }
        }
    }

    /// A score group with some upfloaters, in order of number.
    pub(super) fn bracket(&self, top: usize, upfloaters: &[usize]) -> Vec<usize> {
        let mut members = [&self.groups[top], upfloaters].concat();
        members.sort();
        members
    }

    /// How many of these teams are left over when as many as possible meet each other.
    pub(super) fn left_over(&mut self, teams: &[usize]) -> usize {
        self.trial.reset_to(self.graph.size(), teams.iter().copied());
        self.trial.maximise(&self.graph)
    }

    /// Whether all the other unpaired teams can be paired without these.
    pub(super) fn can_spare(&mut self, teams: &[usize]) -> bool {
        self.rest.can_spare(&self.graph, teams)
    }
}

fn who_may_meet(field: &TeamField) -> Graph {
    let (mut graph, mut present) = (Graph::default(), Bits::default());
    let bye_vertex = field.teams.len();
    graph.reset(bye_vertex + 1);
    present.assign(graph.size(), field.present());
    for team in present.iter() {
        graph.set_row(team, &present);
        field.teams[team].opponents.iter().for_each(|&(met, _)| graph.cut_one_way(team, met));
        if field.teams[team].bye_bar.is_none() {
            graph.join(team, bye_vertex);
        }
    }
    for group in &field.kept_apart {
        group.iter().for_each(|&a| group.iter().for_each(|&b| graph.cut_one_way(a, b)));
    }
    graph
}
