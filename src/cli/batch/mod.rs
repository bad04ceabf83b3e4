//! Runs a command over every puzzle of the inputs: on all cores, in bounded memory, with output in input order.
//!
//! Each thread takes the next chunk of text, parses it, answers its puzzles and hands the output to the [`Sequencer`].
//! Chunks start at one puzzle and grow while they are quick, so that slow puzzles still spread over the threads.

mod job;
mod progress;
mod sequencer;

use std::io::IsTerminal;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

pub use job::{Job, Outcome, Style};
use progress::{Progress, Totals};
use sequencer::Sequencer;
use sugu::{Cancel, Limits, Puzzle, Solver};

use super::exit::{Exit, complain};
use super::input::Inputs;
use super::interrupt;
use super::options::BatchOptions;

/// Long enough that taking a chunk costs nothing, and short enough that no thread is left with a long tail.
const CHUNK_TIME: Duration = Duration::from_millis(4);
const MAX_CHUNK: usize = 1024;

/// What one thread answers puzzles with.
pub struct Worker {
    pub solver: Solver,
    /// For the puzzle at hand.
    pub limits: Limits,
}

struct Batch<'a> {
    options: &'a BatchOptions,
    style: Style,
    cancel: Cancel,
    /// With the number of chunks taken from it.
    inputs: Mutex<(Inputs, u64)>,
    sequencer: Sequencer<'a>,
    progress: &'a Progress,
}

/// Calls `answer` once for each puzzle that can be read.
pub fn run(options: &BatchOptions, answer: impl Fn(&Puzzle, &mut Worker, &mut Job) -> Outcome + Sync) -> Exit {
    let style = match options {
        BatchOptions { json: true, .. } => Style::Json,
        _ if options.boards || std::io::stdout().is_terminal() => {
            Style::Boards { colour: anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never }
        }
        _ => Style::Lines,
    };
    let inputs = Inputs::new(&options.input.inputs);
    let progress = &Progress::new(options.quiet, inputs.size());
    let cancel = interrupt::cancel();
    let sequencer = Sequencer::new(progress, cancel.clone());
    let batch = Batch { options, style, cancel, inputs: Mutex::new((inputs, 0)), sequencer, progress };

    let totals = std::thread::scope(|scope| {
        // If the system grants fewer threads, those do the work.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, || batch.work(&answer)).ok();
        let others: Vec<_> = (1..options.work.threads()).map_while(spawn).collect();
        let join =
            |other: std::thread::ScopedJoinHandle<_>| other.join().unwrap_or_else(|bug| std::panic::resume_unwind(bug));
        let own = batch.work(&answer);
        others.into_iter().map(join).fold(own, Totals::merge)
    });
    progress.finish();
    let exit = match batch.sequencer.failure() {
        // The reader has all that it wanted.
        Some(error) if error.kind() == std::io::ErrorKind::BrokenPipe => Exit::Done,
        Some(error) => {
            complain(format_args!("cannot write the results: {error}"));
            Exit::Failure
        }
        None => {
            progress.summarise(&totals);
            totals.exit
        }
    };
    if interrupt::happened() { Exit::Interrupted } else { exit }
}

impl Batch<'_> {
    fn work(&self, answer: &impl Fn(&Puzzle, &mut Worker, &mut Job) -> Outcome) -> Totals {
        let mut parser = self.options.input.parser();
        let mut job = Job::new(self);
        let work = &self.options.work;
        let mut worker = Worker { solver: work.solver(), limits: work.limits(&self.cancel) };
        let mut totals = Totals::default();
        let mut chunk_size = 1;
        let _guard = sequencer::AbortOnPanic(&self.sequencer);
        loop {
            let mut inputs = self.inputs.lock().unwrap_or_else(PoisonError::into_inner);
            let next = if self.cancel.is_cancelled() { None } else { inputs.0.next_chunk(chunk_size) };
            let Some((file, chunk)) = next else { return totals };
            job.start_chunk(inputs.1, file);
            inputs.1 += 1;
            drop(inputs);

            let (started, puzzles, bytes) = (Instant::now(), chunk.len(), chunk.text_len() + chunk.len());
            for (line, puzzle) in chunk.parse(&mut parser) {
                if self.cancel.is_cancelled() {
                    job.cut_short();
                    break;
                }
                job.start_puzzle(line);
                if work.timeout.is_some() {
                    worker.limits = work.limits(&self.cancel);
                }
                totals.add(match puzzle {
                    Ok(puzzle) => answer(&puzzle, &mut worker, &mut job),
                    Err(error) => job.refuse(&error),
                });
                job.stream();
            }
            let affordable = puzzles as f64 * CHUNK_TIME.as_secs_f64() / started.elapsed().as_secs_f64().max(1e-6);
            chunk_size = (affordable as usize).clamp(1, MAX_CHUNK.min(2 * chunk_size));
            job.finish_chunk();
            self.progress.advance(puzzles, bytes);
        }
    }
}
