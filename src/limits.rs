//! Deadlines and cancellation, shared by everything that can run for long.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// Why work ended before it had the whole answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// As many solutions were found as were asked for.
    #[error("limit")]
    Limit,
    /// The deadline passed.
    #[error("timeout")]
    Timeout,
    /// A [`Cancel`] was triggered.
    #[error("interrupt")]
    Interrupt,
}

/// A switch that stops work from another thread. Clones share the switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been triggered.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops all work under this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// When to give up. Calls that are handed the same limits share one deadline.
///
/// ```
/// use std::time::Duration;
/// use sugu::{Cancel, Limits, Stop};
///
/// let cancel = Cancel::new();
/// let limits = Limits::none().with_timeout(Duration::from_secs(60)).with_cancel(cancel.clone());
/// assert_eq!(limits.check(), Ok(()));
/// cancel.cancel();
/// assert_eq!(limits.check(), Err(Stop::Interrupt));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Limits {
    deadline: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Limits {
    /// Never give up.
    pub fn none() -> Self {
        Self::default()
    }

    /// Give up this long from now, or at the deadline already set if that is sooner.
    #[must_use]
    pub fn with_timeout(self, timeout: Duration) -> Self {
        // A time too far off to represent is never reached.
        Self { deadline: Instant::now().checked_add(timeout).into_iter().chain(self.deadline).min(), ..self }
    }

    /// Give up when `cancel` is triggered.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel: Some(cancel), ..self }
    }

    /// Whether work may go on.
    ///
    /// # Errors
    /// The reason why it may not.
    pub fn check(&self) -> Result<(), Stop> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Stop::Interrupt)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stop::Timeout)
        } else {
            Ok(())
        }
    }

    pub(crate) fn can_stop(&self) -> bool {
        self.deadline.is_some() || self.cancel.is_some()
    }
}
