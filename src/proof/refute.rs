//! Has `varisat` refute a formula, and writes the refutation as DRAT and as LRAT.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};

use varisat::{ExtendFormula, Lit, ProofFormat};
use varisat_lrat::WriteLrat;

use super::ProveError;
use crate::Limits;
use crate::engine::Cnf;

/// A failed write stops `varisat` cleanly only while it solves, and only once. So failures are kept aside until then.
struct Sink<'a> {
    file: &'a File,
    failure: &'a RefCell<Option<ProveError>>,
    may_fail: &'a Cell<bool>,
    limits: &'a Limits,
}

impl Write for Sink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut failure = self.failure.borrow_mut();
        if failure.is_none() {
            *failure =
                self.limits.check().map_err(ProveError::from).and_then(|()| Ok(self.file.write_all(bytes)?)).err();
        }
        if failure.is_some() && self.may_fail.take() { Err(io::ErrorKind::Other.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) fn refute(cnf: &Cnf, drat: &File, lrat: &File, limits: &Limits) -> Result<(), ProveError> {
    let (failure, solving, never) = (RefCell::new(None), Cell::new(false), Cell::new(false));
    let outcome = {
        let mut lrat = WriteLrat::new(Sink { file: lrat, failure: &failure, may_fail: &never, limits }, false);
        let mut solver = varisat::Solver::new();
        solver.write_proof(Sink { file: drat, failure: &failure, may_fail: &solving, limits }, ProofFormat::Drat);
        solver.add_proof_processor(&mut lrat);
        for (number, clause) in cnf.clauses().enumerate() {
            solver.add_clause(&clause.iter().map(|&literal| Lit::from_dimacs(literal as isize)).collect::<Vec<_>>());
            if number % 4096 == 0 {
                limits.check()?;
            }
        }
        solving.set(true);
        let outcome = solver.solve();
        solving.set(false);
        outcome.and_then(|satisfiable| solver.close_proof().map(|()| satisfiable))
    };
    match (failure.into_inner(), outcome) {
        (Some(failure), _) => Err(failure),
        (None, Ok(false)) => Ok(renumber(lrat, cnf.clauses().len() as u64)?),
        (None, Ok(true)) => {
            Err(ProveError::Disagreement("the SAT solver finds a solution that the engine missed".into()))
        }
        (None, Err(error)) => Err(ProveError::Disagreement(error.to_string())),
    }
}

/// When clauses contradict each other as they are added, `varisat` ignores the rest, and gives their numbers to its
/// lemmas. This moves the lemmas behind the whole formula.
fn renumber(mut lrat: &File, clauses: u64) -> io::Result<()> {
    lrat.rewind()?;
    let first = BufReader::new(lrat).lines().map_while(Result::ok).find(|line| !line.contains('d'));
    let first = first.and_then(|line| line.split(' ').next()?.parse::<u64>().ok()).filter(|&first| first <= clauses);
    let (Some(first), mut proof) = (first, String::new()) else { return Ok(()) };
    lrat.rewind().and_then(|()| lrat.read_to_string(&mut proof))?;
    lrat.rewind().and_then(|()| lrat.set_len(0))?;
    let mut out = io::BufWriter::new(lrat);
    for words in proof.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()) {
        let hints = words.iter().position(|&word| word == "0" || word == "d").unwrap_or(0);
        let spell = |(at, word): (usize, &&str)| match word.parse::<u64>() {
            Ok(number) if number >= first && (at == 0 || at > hints) => (number - first + clauses + 1).to_string(),
            _ => word.to_string(),
        };
        writeln!(out, "{}", words.iter().enumerate().map(spell).collect::<Vec<_>>().join(" "))?;
    }
    out.flush()
}
