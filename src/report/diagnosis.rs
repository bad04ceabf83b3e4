//! The report on a diagnosis.

use serde::Serialize;

use super::{ByCell, Named, named, names};
use crate::diagnose::Diagnosis;
use crate::{Puzzle, Verdict};

/// A [`Diagnosis`], to be serialised.
#[derive(Clone, Debug, Default, Serialize)]
pub struct DiagnosisReport {
    status: &'static str,
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    conflict: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    regions: Option<Vec<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    possible: Option<ByCell>,
    #[serde(skip_serializing_if = "Option::is_none")]
    add: Option<Vec<Named>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    redundant: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    minimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stopped: Option<String>,
}

impl DiagnosisReport {
    /// The report on the diagnosis of `puzzle`.
    pub fn new(puzzle: &Puzzle, diagnosis: &Diagnosis) -> Self {
        let (model, is_whole) = (puzzle.model(), diagnosis.stopped().is_none());
        let (status, stopped) = (diagnosis.verdict().name(), diagnosis.stopped().map(|stop| stop.to_string()));
        let mut report = Self { status, stopped, ..Self::default() };
        let text = match diagnosis.verdict() {
            Verdict::Unknown(_) => "There is no verdict.".into(),
            Verdict::Unique(_) => {
                let redundant = report.redundant.insert(names(model, diagnosis.redundant()));
                report.minimal = (is_whole || !redundant.is_empty()).then_some(redundant.is_empty());
                match &redundant[..] {
                    [] if is_whole => "The puzzle is minimal: every clue is needed.".into(),
                    [] => "No clue that could go has been found.".into(),
                    [only] => format!("The clue at {only} could go."),
                    all => format!("Any one of the clues at {} could go.", listed(all)),
                }
            }
            Verdict::Multiple(..) => {
                report.possible = Some(ByCell::new(model, diagnosis.possible().iter().copied().enumerate()));
                report.add = Some(named(model, diagnosis.add())).filter(|add| !add.is_empty());
                let clues: Vec<_> =
                    report.add.iter().flatten().map(|(cell, value)| format!("{value} at {cell}")).collect();
                let is_wrong = puzzle.stated_solution().is_some_and(|stated| !model.audit(stated).is_empty());
                let warning = if is_wrong { " The stated solution is none of them." } else { "" };
                let advice =
                    if clues.is_empty() { String::new() } else { format!(" To leave one, add {}.", listed(&clues)) };
                format!("There are several solutions.{warning}{advice}")
            }
            Verdict::None => {
                let conflict = report.conflict.insert(names(model, diagnosis.conflict()));
                let regions =
                    report.regions.insert(diagnosis.regions().iter().map(|cells| names(model, cells)).collect());
                let corners: Vec<String> = regions.iter().flat_map(|cells| cells.first().cloned()).collect();
                let what = if regions.iter().all(|cells| cells.len() == 1) { "cell" } else { "region" };
                match (&conflict[..], &corners[..], model.clashes(model.clues()).first()) {
                    ([], [only], _) => format!("Even with no clues, the {what} at {only} cannot be filled."),
                    ([], all, _) => format!("Even with no clues, the {what}s at {} cannot all be filled.", listed(all)),
                    (cells, _, Some(clash)) if cells.len() == clash.cells().len() => {
                        format!("A rule is broken: {clash}.")
                    }
                    ([only], ..) => format!("No solution has the clue at {only}."),
                    (all, ..) => format!("The clues at {} cannot all stand.", listed(all)),
                }
            }
        };
        Self { text: if is_whole { text } else { text + " The diagnosis was cut short." }, ..report }
    }

    /// The findings in a sentence or two.
    pub fn text(&self) -> &str {
        &self.text
    }
}

fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}
