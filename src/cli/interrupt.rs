//! Ctrl-C. Work is cancelled, so that each command can still report what it has.

use std::io::Write;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use sugu::Cancel;

use super::exit::Exit;

/// How long cancelled work gets to report. A thread that waits for input never notices the cancel.
const GRACE: Duration = Duration::from_millis(700);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The switch that Ctrl-C triggers. The first call installs the handler.
pub fn cancel() -> Cancel {
    static CANCEL: OnceLock<Cancel> = OnceLock::new();
    let install = || {
        let cancel = Cancel::new();
        let switch = cancel.clone();
        // Without a handler, Ctrl-C still ends the process, only less politely.
        let _ = ctrlc::set_handler(move || {
            INTERRUPTED.store(true, Ordering::Relaxed);
            switch.cancel();
            std::thread::sleep(GRACE);
            // Taking standard output first keeps the last record whole, unless its reader has stalled.
            std::thread::spawn(|| {
                let mut out = std::io::stdout().lock();
                let _ = out.flush();
                quit()
            });
            std::thread::sleep(GRACE / 4);
            quit()
        });
        cancel
    };
    CANCEL.get_or_init(install).clone()
}

pub fn happened() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

fn quit() {
    std::process::exit(Exit::Interrupted.code().into())
}
