//! Results as the command line and the assistant give them in JSON: with cells by name, and in sentences.

use serde::{Serialize, Serializer};

use crate::diagnose::Diagnosis;
use crate::logic::Step;
use crate::model::{Candidate, Cell, Value};
use crate::tutor::Mistake;
use crate::{Model, Puzzle, Verdict};

type Named = (String, Value);

fn names(model: &Model, cells: &[Cell]) -> Vec<String> {
    cells.iter().map(|&cell| model.cell_name(cell)).collect()
}

fn named(model: &Model, candidates: &[Candidate]) -> Vec<Named> {
    candidates.iter().map(|candidate| (model.cell_name(candidate.cell()), candidate.value())).collect()
}

/// Cell names with values, in the order of the cells.
#[derive(Clone, Debug)]
struct ByCell(Vec<(String, Vec<Value>)>);

impl Serialize for ByCell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, values)| (name, values)))
    }
}

/// A [`Diagnosis`], to be serialised.
#[derive(Clone, Debug, Default, Serialize)]
pub struct DiagnosisReport {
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
        let mut report = Self { stopped: diagnosis.stopped().map(|stop| stop.to_string()), ..Self::default() };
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
                let values = diagnosis.possible().iter().map(|values| values.iter().collect());
                report.possible = Some(ByCell(model.cells().map(|cell| model.cell_name(cell)).zip(values).collect()));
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

/// A [`Step`], to be serialised.
#[derive(Clone, Debug, Serialize)]
pub struct StepReport<'a> {
    rule: &'static str,
    name: &'a str,
    rating: f64,
    place: &'a str,
    text: &'a str,
    cells: Vec<String>,
    candidates: Vec<Named>,
    eliminations: Vec<Named>,
    placements: Vec<Named>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    links: Vec<LinkReport>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    consequences: Vec<ConsequenceReport<'a>>,
}

#[derive(Clone, Debug, Serialize)]
struct LinkReport {
    from: Vec<Named>,
    to: Vec<Named>,
    strong: bool,
}

#[derive(Clone, Debug, Serialize)]
struct ConsequenceReport<'a> {
    depth: usize,
    placement: Option<Named>,
    text: &'a str,
}

impl<'a> StepReport<'a> {
    /// The report on a step in a position of `model`.
    pub fn new(model: &Model, step: &'a Step) -> Self {
        let links = step.links().iter();
        let consequences = step.consequences().iter().map(|line| ConsequenceReport {
            depth: line.depth(),
            placement: named(model, line.placement().as_slice()).pop(),
            text: line.text(),
        });
        Self {
            rule: step.rule().name(),
            name: step.name(),
            rating: step.rating().value(),
            place: step.place(),
            text: step.text(),
            cells: names(model, step.cells()),
            candidates: named(model, step.candidates()),
            eliminations: named(model, step.eliminations()),
            placements: named(model, step.placements()),
            links: links
                .map(|link| LinkReport {
                    from: named(model, link.from()),
                    to: named(model, link.to()),
                    strong: link.is_strong(),
                })
                .collect(),
            consequences: consequences.collect(),
        }
    }
}

/// A [`Mistake`], to be serialised.
#[derive(Clone, Debug, Serialize)]
pub struct MistakeReport {
    cell: String,
    entry: Option<Value>,
    text: String,
}

impl MistakeReport {
    /// The reports on mistakes in a position of `model`.
    pub fn all(model: &Model, mistakes: &[Mistake]) -> Vec<Self> {
        mistakes
            .iter()
            .map(|mistake| Self {
                cell: model.cell_name(mistake.cell()),
                entry: mistake.entry(),
                text: mistake.to_string(),
            })
            .collect()
    }
}
