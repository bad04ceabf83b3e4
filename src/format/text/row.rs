//! Reads one row of a [`List`].

use std::borrow::Cow;

use super::columns::{Column, fields};
use super::head;
use super::line::plain;
use super::list::List;
use crate::format::decode::to_text;
use crate::format::error::malformed;
use crate::format::{Cause, Parser, ReadError, telltale};
use crate::puzzle::{NamedKind, Puzzle, Variant};

/// What a field says where there is no further rule, or no solution.
const PLAIN: [&str; 11] = ["-", "n/a", "nan", "0", "no", "false", "none", "classic", "standard", "normal", "plain"];

/// What a row and its heading say.
#[derive(Default)]
struct Row<'a> {
    puzzle: &'a str,
    /// The characters before it.
    indent: usize,
    solution: &'a str,
    /// Fields as long as the puzzle, which may be its solution or its regions.
    grids: Vec<&'a str>,
    name: Option<&'a str>,
    meta: serde_json::Map<String, serde_json::Value>,
    kind: Option<NamedKind>,
    variants: Vec<Variant>,
}

impl List {
    pub(in crate::format) fn read(&self, text: &[u8], parser: &mut Parser) -> Result<Puzzle, ReadError> {
        let text = to_text(text);
        let mut row = Row { puzzle: &text, kind: self.kind, variants: self.variants.clone(), ..Row::default() };
        let fields = self.columns.as_ref().map_or(Vec::new(), |columns| fields(&text, columns.separator));
        let columns = self.columns.as_ref().map_or(&[][..], |columns| &columns.all);
        let outcome = match (row.fill(&text, &fields, columns), &self.fault) {
            (_, Some(fault)) => Err(malformed!("{fault}").into()),
            (Err(cause), _) => Err(cause.into()),
            (Ok(()), _) => row.read(self.hinted_rule, parser),
        };
        let name = row.name.map(str::to_owned);
        let meta = (!row.meta.is_empty()).then(|| serde_json::Value::from(row.meta).to_string());
        match outcome {
            Ok(mut puzzle) => {
                name.into_iter().for_each(|name| puzzle.set_name(name));
                meta.into_iter().for_each(|meta| _ = puzzle.extras_mut().meta.get_or_insert(meta));
                Ok(puzzle)
            }
            Err(mut error) => {
                (error.0.name, error.0.meta) = (name, meta);
                Err(error)
            }
        }
    }
}

impl<'a> Row<'a> {
    fn fill(&mut self, text: &str, fields: &'a [(usize, Cow<str>)], columns: &[Column]) -> Result<(), Cause> {
        if let Some(at) = columns.iter().position(|&column| column == Column::Puzzle) {
            (self.indent, self.puzzle) =
                fields.get(at).map_or((0, ""), |(start, field)| (text[..*start].chars().count(), field));
        }
        let mut outcome = Ok(());
        for (at, (_, field)) in fields.iter().enumerate().filter(|(_, (_, field))| !field.is_empty()) {
            let is_plain = || PLAIN.iter().any(|plain| plain.eq_ignore_ascii_case(field));
            match columns.get(at).copied().unwrap_or(Column::Other) {
                Column::Name => self.name = Some(field),
                Column::Solution if !is_plain() => self.solution = field,
                Column::Remark(key) => _ = self.meta.insert(key.into(), field[..].into()),
                Column::Rules(key) if !is_plain() => outcome = outcome.and(self.take_rules(key, field)),
                Column::Rule(rule) if !is_plain() => {
                    outcome = outcome.and(Err(malformed!(
                        "the column of the rule {rule:?} is not read: name variants in a column `variants`"
                    )));
                }
                Column::Other if field.len() == self.puzzle.len() && !field.contains(' ') => self.grids.push(field),
                _ => {}
            }
        }
        outcome
    }

    fn take_rules(&mut self, key: &str, field: &str) -> Result<(), Cause> {
        let field = field.to_lowercase();
        let words = field.split([' ', ',', ';', '+']).filter(|word| !word.is_empty());
        for word in words {
            match (word.parse(), word.parse()) {
                (Ok(kind), _) => self.kind = Some(kind),
                (_, Ok(variant)) => self.variants.push(variant),
                // A type may be anything, such as "daily".
                _ if key == "type" && telltale::in_rules(&field).next().is_none() && word != "x" => {
                    self.meta.insert(key.into(), field[..].into());
                }
                (Err(unknown), _) if key == "kind" => return Err(Cause::Puzzle(unknown)),
                (_, Err(unknown)) => return Err(Cause::Puzzle(unknown)),
            }
        }
        Ok(())
    }

    fn read(&self, hinted_rule: Option<&'static str>, parser: &mut Parser) -> Result<Puzzle, ReadError> {
        if self.puzzle.is_empty() {
            return Err(malformed!("this row has no puzzle").into());
        }
        // Beside a grid, its solution and its regions are read in the same alphabet.
        let is_beside = self.solution.len() == self.puzzle.len();
        let beside = self.grids.iter().copied().chain(is_beside.then_some(self.solution));
        let line = beside.fold(self.puzzle.to_owned(), |line, grid| line + "," + grid);
        let mut puzzle = parser.parse_as(line.as_bytes(), self.kind, &self.variants).map_err(|mut error| {
            let column = error.0.column.filter(|&column| column <= self.puzzle.len() + 1);
            error.0.column = column.map(|column| column + self.indent);
            error
        })?;
        let variants = puzzle.layout().board().map_or(&[][..], |board| board.variants());
        if let Some(variant) = self.variants.iter().find(|variant| !variants.contains(variant)) {
            return Err(malformed!("this puzzle has rules of its own, and {variant} is none of them").into());
        }
        let hinted_rule = self.name.and_then(head::hinted_rule).or(hinted_rule);
        let has_kind = self.kind.or(parser.kind).is_some() || puzzle.layout().kind().has_regions();
        hinted_rule.into_iter().try_for_each(|rule| telltale::settle(rule, has_kind, !variants.is_empty()))?;
        if !self.solution.is_empty() && puzzle.stated_solution().is_none() {
            let (cells, digit) =
                (puzzle.model().cell_count(), |letter: char| letter.to_digit(10).map(|digit| digit as u8));
            let values = plain(self.solution)
                .into_iter()
                .map(digit)
                .collect::<Option<Vec<_>>>()
                .filter(|values| values.len() == cells);
            let fault = || malformed!("the solution {:?} is not a digit for each of {cells} cells", self.solution);
            puzzle.set_stated_solution(values.ok_or_else(fault)?)?;
        }
        Ok(puzzle)
    }
}
