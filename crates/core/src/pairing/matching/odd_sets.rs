use super::{Bits, NONE, blossom::Solver, refill};

/// The blossoms that had a price when a matching was proved best. They nest, and every best
/// matching leaves each of them by exactly one edge.
#[derive(Clone, Debug, Default)]
pub(super) struct OddSets {
    sets: Vec<OddSet>,
    /// The smallest set that holds each vertex.
    innermost: Vec<usize>,
    set_of_blossom: Vec<usize>,
    chain: Vec<(usize, i64)>,
}

#[derive(Clone, Copy, Debug)]
struct OddSet {
    parent: usize,
    /// The number of sets that hold it, itself included, and the sum of their prices.
    depth: i64,
    price: i64,
}

const OUTSIDE: OddSet = OddSet { parent: NONE, depth: 0, price: 0 };

impl OddSets {
    pub(super) fn reset(&mut self, size: usize) {
        refill(&mut self.sets, 1, OUTSIDE);
        refill(&mut self.innermost, size, 0);
    }

    pub(super) fn read(&mut self, solver: &Solver, open: &Bits) {
        let size = self.innermost.len();
        self.reset(size);
        refill(&mut self.set_of_blossom, size, NONE);
        for vertex in open.iter() {
            self.chain.clear();
            self.chain.extend(solver.priced_blossoms(vertex));
            let mut parent = 0;
            for &(blossom, price) in self.chain.iter().rev() {
                if self.set_of_blossom[blossom] == NONE {
                    self.set_of_blossom[blossom] = self.sets.len();
                    let around = self.sets[parent];
                    self.sets.push(OddSet {
                        parent,
                        depth: around.depth + 1,
                        price: around.price + price,
                    });
                }
                parent = self.set_of_blossom[blossom];
            }
            self.innermost[vertex] = parent;
        }
    }

    pub(super) fn count(&self) -> usize {
        self.sets.len() - 1
    }

    /// The number of sets that an edge leaves.
    #[inline]
    pub(super) fn crossings(&self, a: usize, b: usize) -> i64 {
        let (first, second) = (self.innermost[a], self.innermost[b]);
        if first == second {
            0
        } else {
            self.sets[first].depth + self.sets[second].depth - 2 * self.around_both(a, b).depth
        }
    }

    /// The sum of the prices of the sets that hold both ends of an edge.
    #[inline]
    pub(super) fn shared_price(&self, a: usize, b: usize) -> i64 {
        self.around_both(a, b).price
    }

    #[inline]
    fn around_both(&self, a: usize, b: usize) -> OddSet {
        let (mut first, mut second) = (self.innermost[a], self.innermost[b]);
        // A set is numbered after those that hold it.
        while first != second {
            (first, second) = (first.min(second), self.sets[first.max(second)].parent);
        }
        self.sets[first]
    }
}
