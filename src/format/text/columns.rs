//! The columns of a spreadsheet that has a puzzle in each row.

use std::borrow::Cow;

use super::head::{FOREIGN, REMARKS};
use crate::format::telltale;

/// The shortest text of a puzzle: a 4×4 grid.
pub(super) const LEAST_PUZZLE: usize = 16;
/// A quote that is still open after so many lines is a slip.
const MAX_ROW_LINES: usize = 50;

pub(super) const PUZZLE: [&str; 10] =
    ["puzzle", "puzzles", "quiz", "quizzes", "question", "sudoku", "suguru", "grid", "problem", "clues"];
pub(super) const SOLUTION: [&str; 4] = ["solution", "solutions", "answer", "answers"];
/// Best first.
const NAME: [&str; 4] = ["name", "title", "id", "#"];
const RULES: [&str; 5] = ["kind", "type", "variant", "variants", "rules"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Puzzle,
    Solution,
    Name,
    /// Text for `meta`, under this key.
    Remark(&'static str),
    /// A kind or variants.
    Rules(&'static str),
    /// Named after a rule, which a row has unless this field says no.
    Rule(&'static str),
    Other,
}

#[derive(Debug)]
pub(super) struct Columns {
    pub separator: char,
    pub all: Vec<Column>,
}

impl Columns {
    /// Nothing unless the line could be a header row.
    pub fn of(line: &str) -> Option<Self> {
        let separator = ['\t', ';', ','].into_iter().max_by_key(|&separator| line.matches(separator).count())?;
        let keys: Vec<String> = fields(line, separator).iter().map(|(_, key)| key.to_lowercase()).collect();
        let among = |known: &[&'static str], key: &str| known.iter().copied().find(|&known| known == key);
        let column = |key: &String| {
            let rule = || among(&FOREIGN, key).or(telltale::in_title(key)).map(Column::Rule);
            let solution = among(&SOLUTION, key).map(|_| Column::Solution);
            let known = among(&REMARKS, key).map(Column::Remark).or(among(&RULES, key).map(Column::Rules));
            known.or(solution).or_else(rule).unwrap_or(Column::Other)
        };
        let mut all: Vec<Column> = keys.iter().map(column).collect();
        for (names, column) in [(&PUZZLE[..], Column::Puzzle), (&NAME, Column::Name)] {
            names
                .iter()
                .find_map(|name| keys.iter().position(|key| key == name))
                .into_iter()
                .for_each(|at| all[at] = column);
        }
        let is_header = keys.iter().filter(|key| !key.is_empty()).count() > 1
            && keys.iter().all(|key| key.len() < 40 && !key.contains("sugu1."))
            && all.iter().any(|column| matches!(column, Column::Puzzle | Column::Solution | Column::Name));
        is_header.then_some(Self { separator, all })
    }

    pub fn find(&self, wanted: Column) -> Option<usize> {
        self.all.iter().position(|&column| column == wanted)
    }

    /// The bytes of the first row, which goes past its line if a quoted field does. Nothing if that takes more text.
    pub fn row_length(&self, text: &[u8], is_all: bool) -> Option<usize> {
        let first_line = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
        if !text[..first_line].contains(&b'"') {
            return Some(first_line);
        }
        let (separator, mut is_quoted, mut lines) = (self.separator as u8, false, 0);
        for (at, &byte) in text.iter().enumerate() {
            let (before, after) = (at.checked_sub(1).map(|before| text[before]), text.get(at + 1).copied());
            let is_edge = |next: Option<u8>| next.is_none_or(|next| next == separator || b"\"\r\n".contains(&next));
            match byte {
                b'"' if !is_quoted => is_quoted = is_edge(before),
                b'"' if lines > 0 && !is_edge(after) => return Some(first_line),
                b'"' => is_quoted = false,
                b'\n' | b'\r' if !is_quoted => return Some(at),
                b'\n' | b'\r' if lines == MAX_ROW_LINES => return Some(first_line),
                b'\n' | b'\r' => lines += 1,
                _ => {}
            }
        }
        is_all.then_some(if is_quoted { first_line } else { text.len() })
    }
}

/// Each field with the byte at which it starts. One in quotes may hold the separator, and a quote as two.
pub(super) fn fields(row: &str, separator: char) -> Vec<(usize, Cow<'_, str>)> {
    let (mut fields, mut start) = (Vec::new(), 0);
    while let Some(rest) = row.get(start..) {
        let quoted = rest.trim_start_matches(' ').strip_prefix('"').and_then(|inner| {
            let mut quotes = inner.match_indices('"').map(|(at, _)| at).peekable();
            let close = std::iter::from_fn(|| quotes.next().map(|at| (at, quotes.next_if_eq(&(at + 1)))))
                .find_map(|(at, twin)| twin.is_none().then_some(at))?;
            Some((rest.len() - inner.len(), close))
        });
        let after = quoted.map_or(0, |(open, length)| open + length);
        let end = rest[after..].find(separator).map_or(rest.len(), |at| after + at);
        fields.push(match quoted.filter(|_| rest[after..end].trim_end() == "\"") {
            Some((open, _)) => (start + open, rest[open..after].trim().replace("\"\"", "\"").into()),
            None => (start, rest[..end].trim().into()),
        });
        start += end + 1;
    }
    fields
}
