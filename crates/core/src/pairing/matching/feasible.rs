//! A matching without costs, by Edmonds' search for alternating paths.

use super::{Bits, Graph, NONE, refill};

/// One matching of the *open* vertices of a graph. While it is perfect it proves that they can all
/// be paired, and after each choice it is repaired rather than found again.
#[derive(Clone, Debug, Default)]
pub(crate) struct FeasibleMatching {
    mate: Vec<usize>,
    open: Bits,
    /// The open vertices without a mate.
    free: Bits,
    /// Former mates, while a trial may have to be undone.
    journal: Vec<(usize, usize)>,
    tree: AlternatingTree,
}

/// The alternating tree of one search. Outer vertices are an even way from the root.
#[derive(Clone, Debug, Default)]
struct AlternatingTree {
    unreached: Bits,
    outer: Bits,
    queue: Vec<usize>,
    grown: usize,
    shrunk: usize,
    came_from: Vec<usize>,
    blossom: Vec<usize>,
    seen: Bits,
}

impl FeasibleMatching {
    /// Opens all of `size` vertices, with no pairs.
    pub(crate) fn reset(&mut self, size: usize) {
        self.open.fill(size);
        self.unmatch_all(size);
    }

    /// Opens only some of `size` vertices, with no pairs.
    pub(crate) fn reset_to(&mut self, size: usize, open: impl IntoIterator<Item = usize>) {
        self.open.assign(size, open);
        self.unmatch_all(size);
    }

    fn unmatch_all(&mut self, size: usize) {
        refill(&mut self.mate, size, NONE);
        self.free.copy_from(&self.open);
    }

    pub(crate) fn open(&self) -> &Bits {
        &self.open
    }

    /// Also answers for a pair that [`FeasibleMatching::take_first`] closed.
    pub(crate) fn mate(&self, vertex: usize) -> Option<usize> {
        Some(self.mate[vertex]).filter(|&mate| mate != NONE)
    }

    pub(super) fn mates(&mut self) -> (&Bits, &mut [usize]) {
        (&self.open, &mut self.mate)
    }

    /// Finds a mate for every open vertex, if there is a way.
    pub(crate) fn complete(&mut self, graph: &Graph) -> bool {
        self.journal.clear();
        self.repair(graph)
    }

    fn repair(&mut self, graph: &Graph) -> bool {
        let mut start = 0;
        while let Some(vertex) = self.free.next_from(start) {
            if !self.augment(graph, vertex) {
                return false;
            }
            start = vertex;
        }
        true
    }

    /// Makes the matching as large as it can be, and returns the number left without a mate.
    /// A vertex that has a mate keeps one, so earlier vertices are served first.
    pub(crate) fn maximise(&mut self, graph: &Graph) -> usize {
        self.journal.clear();
        let mut start = 0;
        // The last free vertex has nobody to reach that has not failed to reach it.
        while let Some(vertex) =
            self.free.next_from(start).filter(|&vertex| self.free.next_from(vertex + 1).is_some())
        {
            self.augment(graph, vertex);
            start = vertex + 1;
        }
        self.free.iter().count()
    }

    /// After a failed [`FeasibleMatching::complete`]: a group of which somebody must stay without a mate.
    pub(crate) fn stuck(&self) -> impl Iterator<Item = usize> {
        self.tree.outer.iter()
    }

    /// Closes the vertices if the rest can be paired without them; otherwise changes nothing.
    pub(crate) fn try_close(&mut self, graph: &Graph, vertices: &[usize]) -> bool {
        self.journal.clear();
        for &vertex in vertices {
            self.open.remove(vertex);
        }
        for &vertex in vertices {
            let mate = self.mate[vertex];
            if self.open.contains(mate) {
                self.journal.push((mate, vertex));
                self.mate[mate] = NONE;
                self.free.insert(mate);
            }
        }
        let closed = self.repair(graph);
        if !closed {
            self.reopen(vertices);
        }
        closed
    }

    /// Whether the rest could be paired without these vertices.
    pub(crate) fn can_spare(&mut self, graph: &Graph, vertices: &[usize]) -> bool {
        let closed = self.try_close(graph, vertices);
        if closed {
            self.reopen(vertices);
        }
        closed
    }

    fn reopen(&mut self, vertices: &[usize]) {
        self.undo();
        vertices.iter().for_each(|&vertex| self.open.insert(vertex));
    }

    /// Takes back the last change to a perfect matching.
    pub(super) fn undo(&mut self) {
        while let Some((vertex, mate)) = self.journal.pop() {
            self.mate[vertex] = mate;
            self.free.remove(vertex);
        }
    }

    /// Each vertex that the last change gave a new mate, with the former one and the new one.
    pub(super) fn changes(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.journal.iter().map(|&(vertex, former)| (vertex, former, self.mate[vertex]))
    }

    /// Pairs a vertex with the first candidate that leaves the rest pairable, and closes both.
    pub(crate) fn take_first(
        &mut self,
        graph: &Graph,
        vertex: usize,
        candidates: impl IntoIterator<Item = usize>,
    ) -> Option<usize> {
        let chosen = self.move_to_first(graph, vertex, candidates)?;
        self.close_pair(vertex);
        Some(chosen)
    }

    pub(super) fn close_pair(&mut self, vertex: usize) {
        self.open.remove(vertex);
        self.open.remove(self.mate[vertex]);
    }

    /// Changes a perfect matching so that a vertex has the first candidate that it can have.
    pub(crate) fn move_to_first(
        &mut self,
        graph: &Graph,
        vertex: usize,
        candidates: impl IntoIterator<Item = usize>,
    ) -> Option<usize> {
        self.journal.clear();
        let former = self.mate[vertex];
        let mut planted = false;
        for candidate in candidates {
            if !self.open.contains(candidate) || !graph.joins(vertex, candidate) {
                continue;
            }
            let rival = self.mate[candidate];
            if candidate == former {
                return Some(candidate);
            } else if !planted && self.rejoin(graph, former, rival) {
                self.pair(vertex, candidate);
                return Some(candidate);
            }
            // Without `vertex`, those who can be left over in place of its mate are the outer ones.
            if !planted {
                self.plant(former);
                self.tree.unreached.remove(vertex);
                planted = true;
            }
            while !self.tree.outer.contains(candidate) && self.extend(graph, former) {}
            if self.tree.outer.contains(candidate) {
                self.flip_from(rival, former);
                self.pair(vertex, candidate);
                return Some(candidate);
            }
        }
        None
    }

    /// Finds new mates for two vertices who are to lose theirs: each other, or the two of one other pair.
    fn rejoin(&mut self, graph: &Graph, a: usize, b: usize) -> bool {
        if graph.joins(a, b) {
            self.pair(a, b);
            return true;
        }
        let leaving = [self.mate[a], self.mate[b]];
        let helps = |other: &usize| !leaving.contains(other) && graph.joins(self.mate[*other], b);
        let Some(other) = graph.neighbours(a, &self.open, 0).find(helps) else { return false };
        self.pair(self.mate[other], b);
        self.pair(a, other);
        true
    }

    fn pair(&mut self, a: usize, b: usize) {
        for (vertex, mate) in [(a, b), (b, a)] {
            self.journal.push((vertex, self.mate[vertex]));
            self.mate[vertex] = mate;
            self.free.remove(vertex);
        }
    }

    /// Finds the root a mate. Any free vertex below it must be one that can have none.
    fn augment(&mut self, graph: &Graph, root: usize) -> bool {
        if let Some(other) = graph.neighbours(root, &self.free, root).next() {
            self.pair(root, other);
            return true;
        }
        // In a dense graph a neighbour's mate can nearly always take another free vertex.
        let detour = |taken: usize| {
            Some((taken, graph.neighbours(self.mate[taken], &self.free, root + 1).next()?))
        };
        if let Some((taken, other)) = graph.neighbours(root, &self.open, 0).find_map(detour) {
            self.pair(self.mate[taken], other);
            self.pair(root, taken);
            return true;
        }
        self.plant(root);
        let mut looked = 1;
        while self.extend(graph, root) {
            for at in looked..self.tree.queue.len() {
                let outer = self.tree.queue[at];
                if let Some(other) = graph.neighbours(outer, &self.free, root + 1).next() {
                    self.tree.came_from[other] = outer;
                    self.flip_from(other, root);
                    return true;
                }
            }
            looked = self.tree.queue.len();
        }
        false
    }

    /// Flips the way from a vertex that is to get a new mate back to the root.
    fn flip_from(&mut self, mut vertex: usize, root: usize) {
        loop {
            let parent = self.tree.came_from[vertex];
            let next = self.mate[parent];
            self.pair(vertex, parent);
            if parent == root {
                return;
            }
            vertex = next;
        }
    }

    fn plant(&mut self, root: usize) {
        let (tree, size) = (&mut self.tree, self.mate.len());
        tree.unreached.copy_from(&self.open);
        tree.outer.reset(size);
        tree.came_from.resize(size, NONE);
        tree.blossom.resize(size, NONE);
        tree.queue.clear();
        (tree.grown, tree.shrunk) = (0, 0);
        tree.reach(root);
        tree.make_outer(root);
    }

    /// One step of the search; `false` when it is over. Growing is cheap and nearly always
    /// enough, so odd cycles are shrunk only when nothing is left to grow.
    fn extend(&mut self, graph: &Graph, root: usize) -> bool {
        let tree = &mut self.tree;
        let mut start = 0;
        if let Some(&outer) = tree.queue.get(tree.grown) {
            tree.grown += 1;
            while let Some(inner) = graph.neighbours(outer, &tree.unreached, start).next() {
                start = inner + 1;
                let mate = self.mate[inner];
                if mate != NONE {
                    tree.came_from[inner] = outer;
                    tree.reach(inner);
                    tree.reach(mate);
                    tree.make_outer(mate);
                }
            }
        } else if let Some(&outer) = tree.queue.get(tree.shrunk) {
            tree.shrunk += 1;
            while let Some(other) = graph.neighbours(outer, &tree.outer, start).next() {
                start = other + 1;
                if tree.base(outer) != tree.base(other) {
                    tree.shrink(&self.mate, root, outer, other);
                }
            }
        } else {
            return false;
        }
        true
    }
}

impl AlternatingTree {
    fn reach(&mut self, vertex: usize) {
        self.unreached.remove(vertex);
        self.blossom[vertex] = vertex;
    }

    fn make_outer(&mut self, vertex: usize) {
        self.outer.insert(vertex);
        self.queue.push(vertex);
    }

    fn base(&mut self, mut vertex: usize) -> usize {
        while self.blossom[vertex] != vertex {
            self.blossom[vertex] = self.blossom[self.blossom[vertex]];
            vertex = self.blossom[vertex];
        }
        vertex
    }

    fn shrink(&mut self, mate: &[usize], root: usize, a: usize, b: usize) {
        let base = self.meeting_point(mate, root, a, b);
        let mut absorbed = Vec::new();
        for (mut vertex, mut across) in [(a, b), (b, a)] {
            while self.base(vertex) != base {
                self.came_from[vertex] = across;
                across = mate[vertex];
                absorbed.extend([vertex, across]);
                vertex = self.came_from[across];
            }
        }
        for vertex in absorbed {
            if !self.outer.contains(vertex) {
                self.make_outer(vertex);
            }
            let old_base = self.base(vertex);
            self.blossom[old_base] = base;
        }
    }

    /// The base of the first blossom that the ways from `a` and from `b` to the root share.
    fn meeting_point(&mut self, mate: &[usize], root: usize, mut a: usize, mut b: usize) -> usize {
        self.seen.reset(mate.len());
        loop {
            if a != NONE {
                a = self.base(a);
                if self.seen.contains(a) {
                    return a;
                }
                self.seen.insert(a);
                a = if a == root { NONE } else { self.came_from[mate[a]] };
            }
            (a, b) = (b, a);
        }
    }
}
