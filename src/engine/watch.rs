//! The limits as an engine sees them: with one more reason to stop, that the search should be spread over threads.

use std::cell::Cell;
use std::ops::Range;
use std::time::{Duration, Instant};

use crate::limits::{Limits, Stop};

/// Spreading a search starts it again. That is not worth it for a young search, and throws away too much of an old one.
const SPREAD_AGE: Range<Duration> = Duration::from_millis(8)..Duration::from_millis(250);

/// Clause learning is left alone for this much longer, since every thread would have to load the formula again.
const LEARNING_TIME: Duration = Duration::from_millis(80);

/// The signal to start again on several threads. Engines have no other use for this reason.
pub(super) const SPREAD: Stop = Stop::Limit;

#[derive(Clone, Debug)]
pub(super) struct Watch<'a> {
    limits: &'a Limits,
    may_spread: bool,
    /// Set at the first check, which most searches never reach.
    born: Cell<Option<Instant>>,
    /// Once stopped, always stopped, so that later checks give the same reason.
    spread: Cell<bool>,
}

impl<'a> Watch<'a> {
    pub fn new(limits: &'a Limits, may_spread: bool) -> Self {
        Self {
            limits,
            may_spread: may_spread && limits.threads().is_some(),
            born: Cell::new(None),
            spread: Cell::new(false),
        }
    }

    pub fn can_stop(&self) -> bool {
        self.may_spread || self.limits.can_stop()
    }

    /// Notes that clause learning starts now.
    pub fn start_learning(&self) {
        self.born.set(self.may_spread.then(|| Instant::now() + LEARNING_TIME));
    }

    /// For a search that is not yet ready to be spread.
    pub fn check_limits(&self) -> Result<(), Stop> {
        self.limits.check()
    }

    pub fn check(&self) -> Result<(), Stop> {
        self.limits.check()?;
        if self.may_spread && !self.spread.get() {
            let now = Instant::now();
            let born = self.born.get().unwrap_or(now);
            self.born.set(Some(born));
            self.spread
                .set(SPREAD_AGE.contains(&now.saturating_duration_since(born)) && self.limits.thread_count() > 1);
        }
        if self.spread.get() { Err(SPREAD) } else { Ok(()) }
    }
}
