//! The vector in plain Rust: the reference for the other paths, and the path of every other processor.

use std::ops::{BitAnd, BitOr};

use super::{Block, Kernel, Lanes, Vector};

#[inline(never)]
pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Block>()
}

impl Block {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.0, other.0);
        Self([combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])])
    }
}

impl BitAnd for Block {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }
}

impl BitOr for Block {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }
}

impl Vector for Block {
    #[inline(always)]
    fn load(block: &Block) -> Self {
        *block
    }

    #[inline(always)]
    fn block(self) -> Block {
        self
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn add_words(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_add)
    }

    #[inline(always)]
    fn sub_words(self, other: Self) -> Self {
        self.zip(other, u64::wrapping_sub)
    }

    #[inline(always)]
    fn load_lanes(lanes: &Lanes) -> Self {
        bytemuck::cast(*lanes)
    }

    #[inline(always)]
    fn lanes(self) -> Lanes {
        bytemuck::cast(self)
    }

    #[inline(always)]
    fn shl<const BY: i32>(self) -> Self {
        Self::load_lanes(&Lanes(self.lanes().0.map(|lane| lane << BY)))
    }

    #[inline(always)]
    fn shr<const BY: i32>(self) -> Self {
        Self::load_lanes(&Lanes(self.lanes().0.map(|lane| lane >> BY)))
    }

    #[inline(always)]
    fn busy_lanes(self) -> u32 {
        self.lanes().0.iter().rev().fold(0, |busy, &lane| busy << 1 | u32::from(lane != 0))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }

    #[inline(always)]
    fn busy_words(self) -> u64 {
        let [a, b, c, d] = self.0;
        u64::from(a != 0) | u64::from(b != 0) << 1 | u64::from(c != 0) << 2 | u64::from(d != 0) << 3
    }
}
