//! The names and remarks that stand beside the puzzles of a list with a header row.

use super::decode::to_text;
use super::text::REMARKS;
use crate::puzzle::Puzzle;

/// The columns that name a puzzle, best first.
const NAMES: [&str; 3] = ["name", "title", "id"];

#[derive(Debug)]
pub(super) struct Columns {
    separator: char,
    name: Option<usize>,
    remarks: Vec<(&'static str, usize)>,
}

impl Columns {
    /// Nothing if the header names no column that is kept.
    pub fn of(header: &[u8]) -> Option<Self> {
        let header = to_text(header);
        let separator = ['\t', ';', ','].into_iter().max_by_key(|&separator| header.matches(separator).count())?;
        let keys = fields(&header, separator);
        let column = |key: &str| keys.iter().position(|other| other.eq_ignore_ascii_case(key));
        let name = NAMES.into_iter().find_map(column);
        let remarks: Vec<_> = REMARKS.into_iter().filter_map(|key| Some((key, column(key)?))).collect();
        (name.is_some() || !remarks.is_empty()).then_some(Self { separator, name, remarks })
    }

    /// Gives the puzzle what its row says, unless it has a name or remarks of its own.
    pub fn annotate(&self, row: &[u8], puzzle: &mut Puzzle) {
        let fields = fields(&to_text(row), self.separator);
        if fields.len() < 2 || row.starts_with(b"{") {
            return;
        }
        let field = |column: usize| fields.get(column).filter(|field| !field.is_empty()).cloned();
        let remarks: serde_json::Map<_, _> =
            self.remarks.iter().filter_map(|&(key, column)| Some((key.into(), field(column)?.into()))).collect();
        let extras = puzzle.extras_mut();
        extras.name = extras.name.take().or(self.name.and_then(field));
        extras.meta =
            extras.meta.take().or((!remarks.is_empty()).then(|| serde_json::Value::from(remarks).to_string()));
    }
}

/// As spreadsheets write them: a field in quotes may hold the separator, and a quote as two.
fn fields(row: &str, separator: char) -> Vec<String> {
    let (mut fields, mut field, mut is_quoted) = (Vec::new(), String::new(), false);
    let mut letters = row.chars().peekable();
    while let Some(letter) = letters.next() {
        match letter {
            '"' if is_quoted && letters.next_if_eq(&'"').is_some() => field.push('"'),
            '"' if is_quoted || field.trim().is_empty() => is_quoted = !is_quoted,
            _ if letter == separator && !is_quoted => fields.push(std::mem::take(&mut field).trim().into()),
            _ => field.push(letter),
        }
    }
    fields.push(field.trim().into());
    fields
}
