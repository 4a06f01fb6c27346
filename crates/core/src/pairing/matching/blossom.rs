//! A perfect matching of least cost, by Edmonds' primal-dual method, growing one tree at a time.
//!
//! Every vertex and every blossom (an odd set) has a price. An edge's *slack* is twice its cost,
//! less the prices of everything that holds just one of its ends. Slack is never negative, and
//! matched edges have none. Costs are doubled so that prices stay whole numbers.

use super::{Bits, Graph, NONE, first_prices::HeadStart, refill};

/// More vertices than this without a mate are worth a [`HeadStart`]. The tests' graphs are small.
const MANY: usize = if cfg!(test) { 2 } else { 16 };

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum TreeLabel {
    Unreached,
    Outer,
    /// Reached by this edge, whose second end is inside.
    Inner(usize, usize),
}

/// A member of a blossom's odd cycle. The first holds the base; edges at odd indices are matched.
#[derive(Clone, Copy, Debug)]
struct CycleMember {
    node: usize,
    /// From this member to the next.
    edge: (usize, usize),
}

/// A vertex, or from `size` upwards a blossom.
#[derive(Clone, Copy, Debug)]
struct Node {
    parent: usize,
    base: usize,
    label: TreeLabel,
    price: i64,
}

/// A vertex's cheapest edge to an outer vertex. Outer prices all rise together, so the edge's
/// cost less that price, plus the rise so far, does not change.
#[derive(Clone, Copy, Debug)]
struct CandidateEdge {
    from: usize,
    value: i64,
}

const NO_OFFER: CandidateEdge = CandidateEdge { from: NONE, value: i64::MAX };

enum DualStep {
    Tight(usize, usize),
    Expand(usize),
}

/// The solver's buffers, and afterwards the prices that prove its answer.
#[derive(Clone, Debug, Default)]
pub(super) struct Solver {
    size: usize,
    nodes: Vec<Node>,
    cycle_members: Vec<Vec<CycleMember>>,
    unused: Vec<usize>,
    /// The outermost node that holds each vertex.
    top: Vec<usize>,
    /// A vertex's own price plus those of the blossoms that hold it.
    potential: Vec<i64>,
    offers: Vec<CandidateEdge>,
    /// Outer vertices whose offer comes from what is now their own blossom.
    stale: Vec<usize>,
    risen: i64,
    queue: Vec<usize>,
    stack: Vec<usize>,
    seen: Bits,
    hopeful: Bits,
    head_start: HeadStart,
}

/// What is to be solved. `mate` brings a perfect matching of the open vertices, and takes the best.
pub(super) struct Problem<'a, C> {
    pub graph: &'a Graph,
    pub open: &'a Bits,
    pub mate: &'a mut [usize],
    pub cost: C,
}

impl<C: Fn(usize, usize) -> i64> Problem<'_, C> {
    #[inline]
    fn doubled(&self, a: usize, b: usize) -> i64 {
        2 * (self.cost)(a, b)
    }
}

impl Solver {
    pub(super) fn solve<C: Fn(usize, usize) -> i64>(&mut self, problem: &mut Problem<'_, C>) {
        self.size = problem.graph.size();
        self.nodes.clear();
        self.nodes.extend((0..self.size).map(|base| Node {
            parent: NONE,
            base,
            label: TreeLabel::Unreached,
            price: 0,
        }));
        self.top.clear();
        self.top.extend(0..self.size);
        self.unused.clear();
        self.start_greedily(problem);
        self.take_detours(problem);
        if problem.open.iter().filter(|&vertex| problem.mate[vertex] == NONE).count() > MANY {
            self.head_start.run(problem, &mut self.potential);
            self.take_free_mates(problem);
            self.take_detours(problem);
        }
        for root in problem.open.iter() {
            if problem.mate[root] == NONE {
                self.augment(problem, root);
            }
        }
    }

    pub(super) fn potential(&self, vertex: usize) -> i64 {
        self.potential[vertex]
    }

    /// The blossoms with a price that hold a vertex, innermost first, each with that price.
    pub(super) fn priced_blossoms(&self, vertex: usize) -> impl Iterator<Item = (usize, i64)> {
        let parent = |&node: &usize| Some(self.nodes[node].parent).filter(|&parent| parent != NONE);
        let holders = std::iter::successors(parent(&vertex), parent);
        holders
            .map(|node| (node - self.size, self.nodes[node].price))
            .filter(|&(_, price)| price > 0)
    }

    fn start_greedily<C: Fn(usize, usize) -> i64>(&mut self, problem: &mut Problem<'_, C>) {
        let (graph, open) = (problem.graph, problem.open);
        refill(&mut self.potential, self.size, 0);
        for vertex in open.iter() {
            let held = (problem.cost)(vertex, problem.mate[vertex]);
            if held > 0 {
                let costs =
                    graph.neighbours(vertex, open, 0).map(|other| (problem.cost)(vertex, other));
                self.potential[vertex] = costs.min().unwrap_or(0);
            }
        }
        for vertex in open.iter() {
            let mate = problem.mate[vertex];
            if mate != NONE && self.slack(problem, vertex, mate) > 0 {
                (problem.mate[vertex], problem.mate[mate]) = (NONE, NONE);
            }
        }
        self.take_free_mates(problem);
    }

    /// Raises each vertex without a mate as far as it can go, and matches it if that reaches another.
    fn take_free_mates<C: Fn(usize, usize) -> i64>(&mut self, problem: &mut Problem<'_, C>) {
        let (graph, open) = (problem.graph, problem.open);
        for vertex in open.iter() {
            if problem.mate[vertex] != NONE {
                continue;
            }
            let offers = graph.neighbours(vertex, open, 0).map(|other| {
                (self.slack(problem, vertex, other), problem.mate[other] != NONE, other)
            });
            let Some((slack, taken, other)) = offers.min() else { continue };
            self.potential[vertex] += slack;
            if !taken {
                (problem.mate[vertex], problem.mate[other]) = (other, vertex);
            }
        }
    }

    /// Gives mates by alternating ways of three tight edges. In a dense graph those serve nearly
    /// everybody, where a search would first shrink large blossoms.
    fn take_detours<C: Fn(usize, usize) -> i64>(&mut self, problem: &mut Problem<'_, C>) {
        let (graph, open) = (problem.graph, problem.open);
        let (mut free, mut hopeful) =
            (std::mem::take(&mut self.seen), std::mem::take(&mut self.hopeful));
        free.assign(self.size, open.iter().filter(|&vertex| problem.mate[vertex] == NONE));
        hopeful.assign(self.size, open.iter().filter(|&vertex| problem.mate[vertex] != NONE));
        while let Some(root) = free.next_from(0) {
            free.remove(root);
            let mut start = 0;
            while let Some(taken) = graph
                .neighbours(root, &hopeful, start)
                .find(|&taken| self.slack(problem, root, taken) == 0)
            {
                start = taken + 1;
                hopeful.remove(taken);
                let rival = problem.mate[taken];
                if let Some(other) = graph
                    .neighbours(rival, &free, 0)
                    .find(|&other| self.slack(problem, rival, other) == 0)
                {
                    free.remove(other);
                    hopeful.remove(rival);
                    (problem.mate[root], problem.mate[taken]) = (taken, root);
                    (problem.mate[rival], problem.mate[other]) = (other, rival);
                    break;
                }
            }
        }
        (self.seen, self.hopeful) = (free, hopeful);
    }

    /// For an edge between two outermost nodes.
    #[inline]
    fn slack<C: Fn(usize, usize) -> i64>(
        &self,
        problem: &Problem<'_, C>,
        a: usize,
        b: usize,
    ) -> i64 {
        problem.doubled(a, b) - self.potential[a] - self.potential[b]
    }

    #[inline]
    fn label_of(&self, vertex: usize) -> TreeLabel {
        self.nodes[self.top[vertex]].label
    }

    fn augment<C: Fn(usize, usize) -> i64>(&mut self, problem: &mut Problem<'_, C>, root: usize) {
        self.nodes.iter_mut().for_each(|node| node.label = TreeLabel::Unreached);
        refill(&mut self.offers, self.size, NO_OFFER);
        self.risen = 0;
        self.queue.clear();
        self.make_outer(self.top[root]);
        loop {
            while let Some(outer) = self.queue.pop() {
                if self.scan(problem, outer) {
                    return;
                }
            }
            // A perfect matching is known to exist, so there is always a step.
            match self.reprice(problem) {
                Some(DualStep::Tight(outer, other)) if !self.follow(problem.mate, outer, other) => {
                }
                Some(DualStep::Expand(blossom)) => self.expand(blossom),
                _ => return,
            }
        }
    }

    /// Follows an outer vertex's tight edges and offers the rest. `true` once the root has a mate.
    fn scan<C: Fn(usize, usize) -> i64>(
        &mut self,
        problem: &mut Problem<'_, C>,
        outer: usize,
    ) -> bool {
        self.offers[outer] = NO_OFFER;
        for other in problem.graph.neighbours(outer, problem.open, 0) {
            if self.top[other] == self.top[outer] {
                continue;
            }
            let (slack, label) = (self.slack(problem, outer, other), self.label_of(other));
            if slack == 0 && !matches!(label, TreeLabel::Inner(..)) {
                if self.follow(problem.mate, outer, other) {
                    return true;
                }
                if label == TreeLabel::Outer {
                    continue;
                }
            }
            let (holder, from) =
                if label == TreeLabel::Outer { (outer, other) } else { (other, outer) };
            self.offer(holder, from, slack);
        }
        false
    }

    #[inline]
    fn offer(&mut self, holder: usize, from: usize, slack: i64) {
        let value = slack + self.potential[holder] + self.risen;
        if value < self.offers[holder].value {
            self.offers[holder] = CandidateEdge { from, value };
        }
    }

    /// Moves the tree's prices as far as they can go, and says what stopped them.
    fn reprice<C: Fn(usize, usize) -> i64>(
        &mut self,
        problem: &Problem<'_, C>,
    ) -> Option<DualStep> {
        let (mut change, mut step) = (i64::MAX, None);
        self.stale.clear();
        for vertex in problem.open.iter() {
            let (top, label) = (self.top[vertex], self.label_of(vertex));
            if matches!(label, TreeLabel::Inner(..)) {
                if top != vertex && self.nodes[top].price < change {
                    (change, step) = (self.nodes[top].price, Some(DualStep::Expand(top)));
                }
            } else if self.room(vertex, label) >= change {
            } else if self.top[self.offers[vertex].from] == top {
                self.stale.push(vertex);
            } else {
                (change, step) = (
                    self.room(vertex, label),
                    Some(DualStep::Tight(self.offers[vertex].from, vertex)),
                );
            }
        }
        // A stale offer is no dearer than the true one, so it is renewed only if it could still win.
        while let Some(vertex) = self.stale.pop() {
            let label = self.label_of(vertex);
            if self.room(vertex, label) < change {
                self.renew_offer(problem, vertex);
            }
            if self.room(vertex, label) < change {
                (change, step) = (
                    self.room(vertex, label),
                    Some(DualStep::Tight(self.offers[vertex].from, vertex)),
                );
            }
        }
        if step.is_some() && change > 0 {
            self.risen += change;
            let signed = |label: TreeLabel| match label {
                TreeLabel::Outer => change,
                TreeLabel::Inner(..) => -change,
                TreeLabel::Unreached => 0,
            };
            for vertex in problem.open.iter() {
                self.potential[vertex] += signed(self.label_of(vertex));
            }
            for blossom in
                self.nodes[self.size..].iter_mut().filter(|blossom| blossom.parent == NONE)
            {
                blossom.price += signed(blossom.label);
            }
        }
        step
    }

    /// How far prices can move before a vertex's offer is tight. Between outer ones both ends move.
    #[inline]
    fn room(&self, vertex: usize, label: TreeLabel) -> i64 {
        match self.offers[vertex] {
            CandidateEdge { from: NONE, .. } => i64::MAX,
            CandidateEdge { value, .. } => {
                (value - self.risen - self.potential[vertex])
                    >> u32::from(label == TreeLabel::Outer)
            }
        }
    }

    fn renew_offer<C: Fn(usize, usize) -> i64>(&mut self, problem: &Problem<'_, C>, outer: usize) {
        self.offers[outer] = NO_OFFER;
        for other in problem.graph.neighbours(outer, problem.open, 0) {
            if self.top[other] != self.top[outer] && self.label_of(other) == TreeLabel::Outer {
                self.offer(outer, other, self.slack(problem, outer, other));
            }
        }
    }

    /// Takes a tight edge from an outer vertex. `true` if that gave the root a mate.
    fn follow(&mut self, mate: &mut [usize], outer: usize, other: usize) -> bool {
        let node = self.top[other];
        let beyond = mate[self.nodes[node].base];
        if self.nodes[node].label == TreeLabel::Outer {
            self.shrink(mate, outer, other);
        } else if beyond == NONE {
            self.flip(mate, outer, other);
            return true;
        } else {
            self.nodes[node].label = TreeLabel::Inner(outer, other);
            self.make_outer(self.top[beyond]);
        }
        false
    }

    fn make_outer(&mut self, node: usize) {
        self.nodes[node].label = TreeLabel::Outer;
        self.for_each_vertex(node, |solver, vertex| solver.queue.push(vertex));
    }

    fn for_each_vertex(&mut self, node: usize, mut visit: impl FnMut(&mut Self, usize)) {
        self.stack.push(node);
        while let Some(node) = self.stack.pop() {
            match node.checked_sub(self.size) {
                Some(blossom) => self.stack.extend(
                    self.cycle_members[blossom].iter().map(|cycle_member| cycle_member.node),
                ),
                None => visit(self, node),
            }
        }
    }

    /// The edge from a node of the tree to its parent there; the root has none.
    fn upward(&self, mate: &[usize], node: usize) -> Option<(usize, usize)> {
        let Node { base, label, .. } = self.nodes[node];
        match label {
            TreeLabel::Inner(outside, inside) => Some((inside, outside)),
            TreeLabel::Unreached | TreeLabel::Outer => {
                (mate[base] != NONE).then(|| (base, mate[base]))
            }
        }
    }

    fn shrink(&mut self, mate: &[usize], a: usize, b: usize) {
        self.seen.reset(self.nodes.len());
        let (mut climber, mut waiting) = (self.top[a], self.top[b]);
        while climber == NONE || !self.seen.contains(climber) {
            if climber != NONE {
                self.seen.insert(climber);
                climber = self.upward(mate, climber).map_or(NONE, |(_, above)| self.top[above]);
            }
            (climber, waiting) = (waiting, climber);
        }
        let (stem, blossom) = (climber, self.new_blossom(self.nodes[climber].base));

        let mut cycle_members = std::mem::take(&mut self.cycle_members[blossom - self.size]);
        cycle_members.clear();
        cycle_members.push(CycleMember { node: self.top[a], edge: (a, b) });
        let step = |node: usize| {
            self.upward(mate, node).filter(|_| node != stem).map(|edge| CycleMember { node, edge })
        };
        let climb = |from: usize| {
            std::iter::successors(step(self.top[from]), |cycle_member| {
                step(self.top[cycle_member.edge.1])
            })
        };
        cycle_members.extend(climb(a).map(|CycleMember { edge: (below, above), .. }| {
            CycleMember { node: self.top[above], edge: (above, below) }
        }));
        cycle_members.reverse();
        cycle_members.extend(climb(b));

        for cycle_member in &cycle_members {
            if self.nodes[cycle_member.node].label != TreeLabel::Outer {
                self.make_outer(cycle_member.node);
            }
            self.nodes[cycle_member.node].parent = blossom;
        }
        self.cycle_members[blossom - self.size] = cycle_members;
        self.for_each_vertex(blossom, |solver, vertex| solver.top[vertex] = blossom);
    }

    fn new_blossom(&mut self, base: usize) -> usize {
        let node = Node { parent: NONE, base, label: TreeLabel::Outer, price: 0 };
        let blossom = self.unused.pop().unwrap_or(self.nodes.len());
        self.nodes.resize(self.nodes.len().max(blossom + 1), node);
        self.cycle_members
            .resize(self.cycle_members.len().max(blossom + 1 - self.size), Vec::new());
        self.nodes[blossom] = node;
        blossom
    }

    /// Dissolves an inner blossom whose price has fallen to nothing, keeping the way through it.
    fn expand(&mut self, blossom: usize) {
        let TreeLabel::Inner(outside, inside) = self.nodes[blossom].label else { return };
        let mut at = self.cycle_member_holding(blossom, inside);
        let cycle_members = std::mem::take(&mut self.cycle_members[blossom - self.size]);
        for &CycleMember { node, .. } in &cycle_members {
            (self.nodes[node].parent, self.nodes[node].label) = (NONE, TreeLabel::Unreached);
            self.for_each_vertex(node, |solver, vertex| solver.top[vertex] = node);
        }
        self.nodes[cycle_members[at].node].label = TreeLabel::Inner(outside, inside);
        while at != 0 {
            let (outer, next, (from, to)) = if at % 2 == 1 {
                (at + 1, (at + 2) % cycle_members.len(), cycle_members[at + 1].edge)
            } else {
                (at - 1, at - 2, (cycle_members[at - 2].edge.1, cycle_members[at - 2].edge.0))
            };
            self.make_outer(cycle_members[outer].node);
            self.nodes[cycle_members[next].node].label = TreeLabel::Inner(from, to);
            at = next;
        }
        self.cycle_members[blossom - self.size] = cycle_members;
        self.nodes[blossom].label = TreeLabel::Unreached;
        self.unused.push(blossom);
    }

    fn cycle_member_holding(&self, blossom: usize, vertex: usize) -> usize {
        let mut node = vertex;
        while self.nodes[node].parent != blossom {
            node = self.nodes[node].parent;
        }
        self.cycle_members[blossom - self.size]
            .iter()
            .position(|cycle_member| cycle_member.node == node)
            .unwrap_or(0)
    }

    /// Matches the edge, and flips the way from it back to the root.
    fn flip(&mut self, mate: &mut [usize], mut outer: usize, mut other: usize) {
        loop {
            let above = self
                .upward(mate, self.top[outer])
                .and_then(|(_, inner)| self.upward(mate, self.top[inner]));
            (mate[outer], mate[other]) = (other, outer);
            self.rebase(mate, outer);
            self.rebase(mate, other);
            let Some(edge) = above else { return };
            (other, outer) = edge;
        }
    }

    /// Pairs the rest of a vertex's outermost blossom among themselves.
    fn rebase(&mut self, mate: &mut [usize], vertex: usize) {
        let mut waiting = Vec::new();
        let mut next = Some((self.top[vertex], vertex));
        while let Some((node, base)) = next {
            if node >= self.size && self.nodes[node].base != base {
                let at = self.cycle_member_holding(node, base);
                let cycle_members = &mut self.cycle_members[node - self.size];
                cycle_members.rotate_left(at);
                self.nodes[node].base = base;
                waiting.push((cycle_members[0].node, base));
                for two in cycle_members[1..].chunks_exact(2) {
                    let (a, b) = two[0].edge;
                    (mate[a], mate[b]) = (b, a);
                    waiting.extend(
                        [(two[0].node, a), (two[1].node, b)]
                            .into_iter()
                            .filter(|&(node, _)| node >= self.size),
                    );
                }
            }
            next = waiting.pop();
        }
    }
}
