//! An order that is refined by one comparison after another (FIDE C.07, article 4.2).

use std::{cmp::Ordering, ops::Range};

use crate::sorting::CompactSort;

/// Competitors, by index, with those who are still level side by side and in ascending order.
pub(crate) struct Ties {
    order: Vec<usize>,
    /// From 1. Those who are level share the best place of their range.
    pub ranks: Vec<u32>,
}

impl Ties {
    /// All are level.
    pub fn new(count: usize) -> Self {
        Self { order: (0..count).collect(), ranks: vec![1; count] }
    }

    /// Each set of two or more who are level.
    pub fn sets(&self) -> impl Iterator<Item = &[usize]> {
        let level = self.order.chunk_by(|&a, &b| self.ranks[a] == self.ranks[b]);
        level.filter(|tied| tied.len() > 1)
    }

    /// Puts each set in order, the best first.
    pub fn refine(&mut self, mut compare: impl FnMut(usize, usize) -> Ordering) {
        let range = |tied: &[usize]| {
            let start = self.ranks[tied[0]] as usize - 1;
            start..start + tied.len()
        };
        for tie in self.sets().map(range).collect::<Vec<Range<usize>>>() {
            // The sort is stable.
            self.order[tie.clone()].compact_sort_by(|&a, &b| compare(a, b));
            let mut ahead = 0;
            for part in self.order[tie].chunk_by(|&a, &b| compare(a, b).is_eq()) {
                part.iter().for_each(|&index| self.ranks[index] += ahead);
                ahead += part.len() as u32;
            }
        }
    }
}
