//! Whole numbers of any size.

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

/// A number of solutions. It is displayed and parsed in decimal.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Number(pub(super) BigUint);

impl Number {
    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        self.0.to_u128()
    }

    /// Its decimal logarithm.
    pub fn log10(&self) -> f64 {
        let dropped = self.0.bits().saturating_sub(64);
        (&self.0 >> dropped).to_f64().unwrap_or(0.0).log10() + dropped as f64 * std::f64::consts::LOG10_2
    }

    /// The number with this logarithm, to five digits. `round` decides the last of them.
    pub(super) fn from_log10(log: f64, round: fn(f64) -> f64) -> Self {
        let zeros = (log.floor() - 4.0).max(0.0);
        Self(BigUint::from(round(10f64.powf(log - zeros)) as u64) * BigUint::from(10u8).pow(zeros as u32))
    }
}

impl From<u64> for Number {
    fn from(number: u64) -> Self {
        Self(number.into())
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Most counts are small, and a batch writes millions.
        match self.0.to_u64() {
            Some(small) => small.fmt(f),
            None => self.0.fmt(f),
        }
    }
}

/// Text that is not all decimal digits.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a whole number")]
pub struct NotANumber(String);

impl FromStr for Number {
    type Err = NotANumber;

    fn from_str(text: &str) -> Result<Self, NotANumber> {
        let digits = Some(text).filter(|text| text.bytes().all(|byte| byte.is_ascii_digit()));
        digits.and_then(|digits| digits.parse().ok()).map(Self).ok_or_else(|| NotANumber(text.into()))
    }
}
