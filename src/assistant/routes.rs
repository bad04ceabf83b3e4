//! The JSON routes. Each puts one question to the library.

use hyper::StatusCode;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value as Json, json};

use super::server::Refusal;
use super::view::{admit, by_place, list, view};
use crate::format::Parser;
use crate::generate::Order;
use crate::logic::{Level, Rating, Rule, Step};
use crate::puzzle::{Kind, NamedKind, Plan, Variant};
use crate::report::{DiagnosisReport, MistakeReport, StepReport};
use crate::tutor::{Obstacle, Tutor};
use crate::{Limits, Puzzle, Solver};

/// Each step comes with a whole position, so a list of all steps is cut at this.
const MAX_STEPS: usize = 40;
const MAX_SIDE: usize = 50;

type Answer = Result<Json, Box<dyn std::error::Error>>;
pub(super) type Route = fn(&Question, &Limits) -> Answer;

const ROUTES: [(&str, Route); 7] = [
    ("read", read),
    ("blank", blank),
    ("diagnose", diagnose),
    ("rate", rate),
    ("check", check),
    ("hint", hint),
    ("generate", generate),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question<'a> {
    /// A document, or a string in any format.
    #[serde(borrow)]
    puzzle: Option<&'a RawValue>,
    kind: Option<String>,
    #[serde(default)]
    variants: Vec<String>,
    size: Option<(usize, usize)>,
    max_region: Option<usize>,
    level: Option<String>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    all: bool,
    rules: Option<Vec<String>>,
}

pub(super) fn find(name: &str) -> Option<Route> {
    ROUTES.iter().find(|(known, _)| *known == name).map(|&(_, route)| route)
}

pub(super) fn answer(route: Route, body: &[u8], limits: &Limits) -> Result<Json, Refusal> {
    let question = serde_json::from_slice(body)
        .map_err(|error| (StatusCode::BAD_REQUEST, format!("this is no question: {error}")))?;
    route(&question, limits).map_err(|error| (StatusCode::UNPROCESSABLE_ENTITY, error.to_string()))
}

impl Question<'_> {
    fn kind(&self) -> Result<Option<NamedKind>, crate::puzzle::PuzzleError> {
        self.kind.as_deref().map(str::parse).transpose()
    }

    fn variants(&self) -> Result<Vec<Variant>, crate::puzzle::PuzzleError> {
        self.variants.iter().map(|name| name.parse()).collect()
    }

    fn puzzle(&self) -> Result<Puzzle, Box<dyn std::error::Error>> {
        let raw = self.puzzle.ok_or("the field `puzzle` is missing")?.get();
        let parser = self
            .variants()?
            .into_iter()
            .fold(self.kind()?.into_iter().fold(Parser::new(), Parser::kind), Parser::variant);
        let puzzle = match serde_json::from_str::<String>(raw) {
            Ok(text) => parser.parse(&text)?,
            Err(_) => parser.parse(raw).map_err(|error| error.cause().to_string())?,
        };
        admit(&puzzle)?;
        Ok(puzzle)
    }

    /// An empty board. One that has regions gets rows for them.
    fn board(&self) -> Result<Puzzle, Box<dyn std::error::Error>> {
        let (kind, (rows, columns)) = (self.kind()?.ok_or("the field `kind` is missing")?, self.size.unwrap_or((9, 9)));
        let labels = (0..rows.min(MAX_SIDE)).flat_map(|row| std::iter::repeat_n(row, columns));
        let plan = match (Plan::named(kind), kind.kind()) {
            (Some(plan), _) => plan,
            _ if rows.max(columns) > MAX_SIDE => {
                return Err(format!("a board can have at most {MAX_SIDE} rows and columns").into());
            }
            (_, Kind::Suguru) => Plan::suguru(rows, columns, labels.map(Some)),
            (_, Kind::Jigsaw) if rows == columns => Plan::jigsaw(rows, labels),
            (_, Kind::Latin) if rows == columns => Plan::latin(rows),
            (_, Kind::Sudoku) if rows == columns => Plan::sudoku(rows),
            _ => return Err(format!("there is no empty {rows}×{columns} {kind}").into()),
        };
        Ok(Puzzle::empty(self.variants()?.into_iter().fold(plan, Plan::variant).build()?))
    }
}

fn read(question: &Question, _: &Limits) -> Answer {
    Ok(view(&question.puzzle()?)?)
}

fn blank(question: &Question, _: &Limits) -> Answer {
    Ok(view(&question.board()?)?)
}

fn diagnose(question: &Question, limits: &Limits) -> Answer {
    let puzzle = question.puzzle()?;
    let diagnosis = crate::diagnose::diagnose(&puzzle, &mut Solver::new(), limits);
    let mut json = serde_json::to_value(DiagnosisReport::new(&puzzle, &diagnosis))?;
    json["status"] = diagnosis.verdict().name().into();
    Ok(json)
}

fn obstructed(puzzle: &Puzzle, obstacle: &Obstacle) -> Json {
    match obstacle {
        Obstacle::Mistakes(mistakes) => {
            json!({"status": "mistake", "mistakes": MistakeReport::all(puzzle.model(), mistakes)})
        }
        Obstacle::Stopped(stop) => json!({"status": "unknown", "stopped": stop.to_string()}),
        Obstacle::NoSolution => json!({"status": "none"}),
    }
}

fn rate(question: &Question, limits: &Limits) -> Answer {
    let (puzzle, mut tutor) = (question.puzzle()?, Tutor::default());
    let rated = tutor.start(&puzzle, limits).and_then(|(start, verdict)| {
        let rated = tutor.explainer().rate(start, limits)?;
        Ok(json!({
            "status": if rated.is_solved() { "solved" } else { "stuck" },
            "verdict": verdict.name(),
            "level": rated.level().map(Level::name),
            "rating": rated.rating().map(Rating::value),
            "rules": rated.uses().map(|(rule, uses)| (rule.name(), uses)).collect::<Json>(),
        }))
    });
    Ok(rated.unwrap_or_else(|obstacle| obstructed(&puzzle, &obstacle)))
}

fn check(question: &Question, limits: &Limits) -> Answer {
    let puzzle = question.puzzle()?;
    Ok(match Tutor::default().position(&puzzle, limits) {
        Ok((position, verdict)) => {
            json!({"status": if position.open_cells() == 0 { "solved" } else { "sound" }, "verdict": verdict.name()})
        }
        Err(obstacle) => obstructed(&puzzle, &obstacle),
    })
}

fn hint(question: &Question, limits: &Limits) -> Answer {
    let rules =
        question.rules.as_ref().map(|names| names.iter().map(|name| name.parse::<Rule>()).collect()).transpose()?;
    let (puzzle, mut tutor) = (question.puzzle()?, Tutor::new(Solver::new(), rules.unwrap_or_default()));
    let board = admit(&puzzle)?;
    let hint = tutor.position(&puzzle, limits).and_then(|(mut position, verdict)| {
        let explainer = tutor.explainer();
        let steps =
            if question.all { explainer.all_steps(&position, limits) } else { explainer.hint(&position, limits) }?;
        let status = if !steps.is_empty() {
            "hint"
        } else if position.open_cells() == 0 {
            "solved"
        } else {
            "stuck"
        };
        let tell = |step: &Step| {
            let mut json = json!(StepReport::new(puzzle.model(), step));
            json["before"] = by_place(board, |cell| list(position.candidates(cell)));
            if !question.all {
                position.apply(step);
            }
            json
        };
        let steps: Json = steps.iter().take(if question.all { MAX_STEPS } else { 10 * MAX_STEPS }).map(tell).collect();
        Ok(json!({"status": status, "verdict": verdict.name(), "steps": steps}))
    });
    Ok(hint.unwrap_or_else(|obstacle| obstructed(&puzzle, &obstacle)))
}

fn generate(question: &Question, limits: &Limits) -> Answer {
    let order = if question.puzzle.is_some() {
        Order::on(&question.puzzle()?)
    } else {
        let (empty, kind) = (question.board()?, question.kind()?.unwrap_or(Kind::Sudoku.into()));
        let board = if kind.kind() == Kind::Suguru {
            empty.layout().board().ok_or("there is no board")?
        } else {
            admit(&empty)?
        };
        question.variants()?.into_iter().fold(Order::new(kind).size(board.rows(), board.columns()), Order::variant)
    };
    let order = question.max_region.into_iter().fold(order, Order::max_region);
    let order = question.level.as_deref().map(str::parse).transpose()?.into_iter().fold(order, Order::level);
    Ok(view(&order.make(question.seed, limits)?)?)
}
