//! Proves a puzzle with an outside SAT solver: one run finds a solution, and a second looks for another.
//!
//! The time is that of the two processes, from start to exit. Writing the formula is not counted.

use std::io::{BufWriter, Read, Seek};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait_timeout::ChildExt;

use super::{Attempt, BenchError};
use crate::engine::Cnf;
use crate::{Limits, Model, Stop, Verdict};

const POLL: Duration = Duration::from_millis(50);

pub(super) fn check(
    command: &[String],
    model: &Model,
    allowed: Duration,
    limits: &Limits,
) -> Result<Attempt, BenchError> {
    let fault = |why: &dyn std::fmt::Display| BenchError::Outside(format!("{}: {why}", command.join(" ")));
    let mut cnf = Cnf::compile(model).map_err(|error| fault(&error))?;
    let (mut time, mut first) = (Duration::ZERO, None);
    let verdict = loop {
        let output = run(command, &cnf, allowed.saturating_sub(time), limits, &mut time);
        let Some(output) = output.map_err(|error| fault(&error))? else { break Verdict::Unknown(Stop::Timeout) };
        // Ctrl-C reaches the solver too, which then leaves without an answer.
        limits.check()?;
        match (first.take(), cnf.read_answer(&output).map_err(|error| fault(&error))?) {
            (None, None) => break Verdict::None,
            (Some(only), None) => break Verdict::Unique(only),
            (Some(first), Some(second)) => break Verdict::Multiple(first, second),
            (None, Some(solution)) => cnf.forbid(first.insert(solution)),
        }
    };
    Ok(Attempt { verdict, time, guesses: None })
}

/// What the solver printed, unless it had to be killed.
fn run(
    command: &[String],
    cnf: &Cnf,
    allowed: Duration,
    limits: &Limits,
    time: &mut Duration,
) -> std::io::Result<Option<String>> {
    let (program, arguments) = command.split_first().ok_or(std::io::Error::other("the command is empty"))?;
    let (formula, mut output) = (tempfile::Builder::new().suffix(".cnf").tempfile()?, tempfile::tempfile()?);
    cnf.write_dimacs(BufWriter::new(&formula))?;
    let mut command = Command::new(program);
    command.args(arguments).arg(formula.path()).stdin(Stdio::null()).stderr(Stdio::null()).stdout(output.try_clone()?);
    let (limits, started) = (limits.clone().with_timeout(allowed), Instant::now());
    let mut child = command.spawn()?;
    while child.wait_timeout(POLL.min(allowed))?.is_none() {
        if limits.check().is_err() {
            *time += started.elapsed();
            return child.kill().and_then(|()| child.wait()).map(|_| None);
        }
    }
    *time += started.elapsed();
    let mut bytes = Vec::new();
    output.rewind().and_then(|()| output.read_to_end(&mut bytes))?;
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}
