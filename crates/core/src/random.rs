//! Random draws that are the same on every platform.
//!
//! There is no running stream. A [`DrawKey`] is built from the seed and from what the draws are for,
//! such as `DrawKey::new(seed).named("form").and(replay)`, so adding a draw in one place changes none
//! elsewhere. The mixing function and its constants are SplitMix64's (Steele, Lea and Flood, 2014).

const GOLDEN_GAMMA: u64 = 0x9e37_79b9_7f4a_7c15;

const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Names a set of draws. Keys that differ in any part give unrelated draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DrawKey(u64);

impl DrawKey {
    pub(crate) const fn new(seed: u64) -> Self {
        Self(mix(seed.wrapping_add(GOLDEN_GAMMA)))
    }

    /// Narrows the key to one replay, round or player. The order of the parts matters.
    pub(crate) fn and(self, part: impl Into<u64>) -> Self {
        Self::new(self.0.rotate_left(17) ^ Self::new(part.into()).0)
    }

    /// Narrows the key to one purpose.
    pub(crate) fn named(self, purpose: &str) -> Self {
        purpose.bytes().fold(self, Self::and)
    }

    /// One draw of 64 bits: a lot to sort by, or the seed of something else.
    pub(crate) const fn lot(self) -> u64 {
        self.0
    }

    /// As many draws as are wanted.
    pub(crate) const fn draws(self) -> Draws {
        Draws { state: self.0, spare_normal: None }
    }
}

/// The draws of one [`DrawKey`], in order.
#[derive(Clone, Debug)]
pub(crate) struct Draws {
    state: u64,
    spare_normal: Option<f64>,
}

impl Draws {
    pub(crate) fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(GOLDEN_GAMMA);
        mix(self.state)
    }

    /// From 0 to `count` − 1. No value is likelier than another by as much as one part in 2³².
    pub(crate) fn below(&mut self, count: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(count)) >> 64) as u32
    }

    /// At least 0 and less than 1.
    pub(crate) fn uniform(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Standard normal, by Marsaglia's polar method, which yields two at a time.
    pub(crate) fn normal(&mut self) -> f64 {
        if let Some(spare) = self.spare_normal.take() {
            return spare;
        }
        loop {
            let (x, y) = (2.0 * self.uniform() - 1.0, 2.0 * self.uniform() - 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                let stretch = (-2.0 * libm::log(square) / square).sqrt();
                self.spare_normal = Some(y * stretch);
                return x * stretch;
            }
        }
    }

    /// Every order is equally likely.
    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u32 + 1) as usize);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    #[test]
    fn the_stream_is_splitmix64() {
        let mut draws = DrawKey(1_234_567).draws();
        let published = [6_457_827_717_110_365_317, 3_203_168_211_198_807_973];
        assert_eq!([draws.bits(), draws.bits()], published);
    }

    #[test]
    fn keys_differ_with_every_part_and_with_their_order() {
        let parts = || 0..40u64;
        let keys = parts().flat_map(|seed| {
            parts().flat_map(move |a| parts().map(move |b| DrawKey::new(seed).and(a).and(b).lot()))
        });
        assert_eq!(keys.collect::<BTreeSet<u64>>().len(), 40 * 40 * 40);
        assert_ne!(DrawKey::new(1).named("form"), DrawKey::new(1).named("from"));
    }

    #[test]
    fn normal_draws_have_the_normal_mean_spread_and_tails() {
        let mut draws = DrawKey::new(1).draws();
        let values: Vec<f64> = (0..100_000).map(|_| draws.normal()).collect();
        let mean = |of: fn(f64) -> f64| values.iter().map(|&z| of(z)).sum::<f64>() / 1e5;
        assert!(mean(|z| z).abs() < 0.01);
        assert!((mean(|z| z * z) - 1.0).abs() < 0.015);
        assert!((mean(|z| f64::from(z.abs() > 1.96)) - 0.05).abs() < 0.002);
    }

    #[test]
    fn a_shuffle_gives_every_order_equally_often() {
        let mut times: BTreeMap<[u8; 3], u32> = BTreeMap::new();
        for replay in 0..60_000u32 {
            let mut items = [1, 2, 3];
            DrawKey::new(1).and(replay).draws().shuffle(&mut items);
            *times.entry(items).or_default() += 1;
        }
        assert_eq!(times.len(), 6);
        assert!(times.values().all(|count| count.abs_diff(10_000) < 300), "{times:?}");
    }
}
