//! Sorts that keep the app's download small.
//!
//! The standard sorts are compiled afresh for each call, which came to a tenth of the app's code.
//! In the browser these all share one copy. Elsewhere they are the standard sorts. Pairing, which
//! sorts in its inner loops, calls those directly.

use std::cmp::Ordering;

const IS_SHARED: bool = cfg!(target_family = "wasm");

/// Each gives the same order as the slice's own method of that name.
pub trait CompactSort<T> {
    /// As [`slice::sort_by`].
    fn compact_sort_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// As [`slice::sort_by_cached_key`].
    fn compact_sort_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    /// As [`slice::sort_unstable`].
    fn compact_sort_unstable(&mut self)
    where
        T: Ord;

    /// As [`slice::sort_by_key`].
    fn compact_sort_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.compact_sort_by(|a, b| key(a).cmp(&key(b)));
    }

    /// As [`slice::sort`].
    fn compact_sort(&mut self)
    where
        T: Ord,
    {
        self.compact_sort_by(T::cmp);
    }
}

impl<T> CompactSort<T> for [T] {
    fn compact_sort_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        if !IS_SHARED {
            return self.sort_by(compare);
        }
        let order = order(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        arrange(order, &mut |a, b| self.swap(a, b));
    }

    fn compact_sort_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        if !IS_SHARED {
            return self.sort_by_cached_key(key);
        }
        let keys = Vec::from_iter(self.iter().map(key));
        arrange(order(keys.len(), &mut |a, b| keys[a].cmp(&keys[b])), &mut |a, b| self.swap(a, b));
    }

    fn compact_sort_unstable(&mut self)
    where
        T: Ord,
    {
        if IS_SHARED { self.compact_sort() } else { self.sort_unstable() }
    }
}

/// For each position, the index of the item that belongs there.
#[inline(never)]
fn order(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by(|&a, &b| compare(a, b));
    order
}

/// Follows each cycle of the permutation once.
#[inline(never)]
fn arrange(mut order: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..order.len() {
        let mut at = start;
        while order[at] != start {
            let from = std::mem::replace(&mut order[at], at);
            swap(at, from);
            at = from;
        }
        order[at] = at;
    }
}

#[test]
fn the_shared_sort_gives_the_standard_order_with_ties_left_as_they_stood() {
    for count in 0..200_usize {
        let items = Vec::from_iter((0..count).map(|at| ((at * at * 31 + count) % 17, at)));
        let (mut shared, mut standard) = (items.clone(), items.clone());
        let order = order(count, &mut |a, b| items[a].0.cmp(&items[b].0));
        arrange(order, &mut |a, b| shared.swap(a, b));
        standard.sort_by_key(|item| item.0);
        assert_eq!(shared, standard);
    }
}
