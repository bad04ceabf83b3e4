//! Puzzles of a row each under a heading that is about them all: a header row, or a title or fields that speak of rules.

use super::columns::{Column, Columns, LEAST_PUZZLE, fields};
use super::cut::Cut;
use super::head::Head;
use super::line::{Class, Line};
use super::paragraph::Page;
use crate::format::decode::to_text;
use crate::format::line::starts_plainly;
use crate::puzzle::{NamedKind, Variant};

/// The lines that may stand above a header row, and those below it of which one must have a puzzle.
const MAX_HEADING: usize = 12;
const FIRST_ROWS: usize = 20;

#[derive(Debug)]
pub(in crate::format) struct List {
    /// As it was written.
    pub heading: Vec<u8>,
    /// With none, the list is whole lines, and ends at a blank one.
    pub(super) columns: Option<Columns>,
    pub(super) kind: Option<NamedKind>,
    pub(super) variants: Vec<Variant>,
    pub(super) hinted_rule: Option<&'static str>,
    /// What is wrong with the heading, and so with every row.
    pub(super) fault: Option<String>,
}

impl List {
    /// The list whose heading starts the page.
    pub(super) fn at(page: &mut Page, text: &[u8]) -> Option<Self> {
        for at in 0..MAX_HEADING {
            let class = page.class(at)?;
            let columns = Columns::of(&page.lines[at].raw).filter(|_| class != Class::Whole);
            if let Some(columns) = columns.and_then(|columns| borne_out(columns, page, at)) {
                return Some(Self::new(&page.lines[..at], &text[..page.lines[at].bytes.end], Some(columns)));
            }
            match class {
                Class::Blank | Class::Comment if at == 0 => break,
                Class::Prose | Class::Letters | Class::Blank | Class::Comment | Class::Void => {}
                Class::Whole if at > 0 => {
                    let list = Self::new(&page.lines[..at], &text[..page.lines[at - 1].bytes.end], None);
                    let has_rules = list.kind.is_some()
                        || !list.variants.is_empty()
                        || list.hinted_rule.is_some()
                        || list.fault.is_some();
                    let mut below = (at + 1..at + FIRST_ROWS).map_while(|below| page.class(below));
                    return (has_rules && below.find(|&class| class != Class::Comment) == Some(Class::Whole))
                        .then_some(list);
                }
                _ => break,
            }
        }
        None
    }

    fn new(lines: &[Line], heading: &[u8], columns: Option<Columns>) -> Self {
        let (head, fault) = match Head::read(lines, false) {
            Ok(head) if head.describes_a_board() => {
                (head, Some("of the fields above a list, only `kind` and `variants` are for all its puzzles".into()))
            }
            Ok(head) => (head, None),
            Err(error) => (Head::default(), Some(format!("above this list, {}", error.cause()))),
        };
        let (kind, variants) = (head.draft.kind, head.draft.variants.unwrap_or_default());
        Self { heading: heading.into(), columns, kind, variants, hinted_rule: head.hinted_rule, fault }
    }

    /// Whether a list goes on past blank lines and other puzzles.
    pub fn is_table(&self) -> bool {
        self.columns.is_some()
    }

    /// Cuts off the first row of `text`, whose first line is whole, if it is one. Nothing if that takes more of the text.
    pub fn cut(&self, text: &[u8], is_all: bool) -> Option<Option<Cut>> {
        let is_comment = text.starts_with(b"#") || text.starts_with(b"%") || text.starts_with(b"//");
        let Some(columns) = &self.columns else {
            let length = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
            let is_row = starts_plainly(&text[..length]) || Line::new(0, text, 0..length).class == Class::Whole;
            return Some(if is_comment { Some(Cut::Skip(length)) } else { is_row.then_some(Cut::Row(length)) });
        };
        let length = columns.row_length(text, is_all)?;
        let row = to_text(&text[..length]);
        let (fields, at) = (fields(&row, columns.separator), columns.find(Column::Puzzle));
        let has_puzzle = at.and_then(|at| fields.get(at)).is_some_and(|(_, field)| field.len() >= LEAST_PUZZLE);
        Some(match has_puzzle {
            _ if fields.iter().all(|(_, field)| field.is_empty()) => Some(Cut::Skip(length)),
            // A name may start as a comment does.
            _ if fields.len() < 2 || is_comment && (!has_puzzle || at == Some(0)) => None,
            false if Columns::of(&row).is_some() => None,
            _ => Some(Cut::Row(length)),
        })
    }
}

/// The columns of the header row at `at`, if a row below has a puzzle. If no column is named for it, that shows which.
fn borne_out(mut columns: Columns, page: &mut Page, at: usize) -> Option<Columns> {
    let named = columns.find(Column::Puzzle);
    for below in at + 1..=at + FIRST_ROWS {
        page.class(below)?;
        let fields = fields(&page.lines[below].raw, columns.separator);
        let has_puzzle = |&column: &usize| {
            let field = fields.get(column).map_or("", |(_, field)| field);
            named.is_some() && field.len() >= LEAST_PUZZLE && !field.contains(' ')
                || Line::new(0, field.as_bytes(), 0..field.len()).class == Class::Whole
        };
        let mut choices = (0..columns.all.len()).filter(|&column| match named {
            Some(named) => column == named,
            None => columns.all[column] == Column::Other,
        });
        if let Some(column) = choices.find(has_puzzle).filter(|_| fields.len() > 1) {
            columns.all[column] = Column::Puzzle;
            return Some(columns);
        }
    }
    None
}
