//! What the cells of a grid mean: values in one of several alphabets, candidates, or the labels of regions.

use std::collections::HashMap;

use super::grid::Grid;
use super::paragraph::{Page, Paragraph};
use super::token::{Mark, Token};
use crate::format::ReadError;
use crate::format::draft::Draft;
use crate::format::error::malformed;
use crate::model::{MAX_VALUE, Value, ValueSet};

fn rows<'a>(page: &'a Page, paragraph: &'a Paragraph) -> impl Iterator<Item = &'a [Token]> + Clone {
    paragraph.rows.iter().map(|&row| &page.lines[row].cells[..])
}

/// Labels repeat side by side all the time, and clues never should.
pub(super) fn are_regions(page: &Page, paragraph: &Paragraph) -> bool {
    let rows: Vec<&[Token]> = rows(page, paragraph).collect();
    let is_label = |cell: &Token| !cell.is_blank() && cell.mark == Mark::Plain;
    let repeats = |row: usize, column: usize| {
        let around =
            [(row.wrapping_sub(1), column), (row + 1, column), (row, column.wrapping_sub(1)), (row, column + 1)];
        let cell = &rows[row][column];
        is_label(cell)
            && around.iter().any(|&(row, column)| {
                rows.get(row).and_then(|row| row.get(column)).is_some_and(|other| other.text == cell.text)
            })
    };
    let repeated: usize =
        (0..rows.len()).map(|row| (0..rows[row].len()).filter(|&column| repeats(row, column)).count()).sum();
    let cells = rows.iter().copied().flatten();
    !is_flooded(page, paragraph)
        && repeated > 0
        && 5 * repeated >= 2 * cells.clone().count()
        && !are_candidates(cells, paragraph.width)
}

/// One symbol that fills half a board is a blank that we do not know.
fn is_flooded(page: &Page, paragraph: &Paragraph) -> bool {
    let cells = || rows(page, paragraph).flatten();
    let floods = |first: &Token| 2 * cells().filter(|cell| cell.text == first.text).count() > cells().count();
    cells().count() > 30 && cells().take(9).any(|cell| !cell.is_blank() && floods(cell))
}

/// Whether `solution` is full, and has most of the clues: a wrong one is still meant as the answer.
pub(super) fn solves(page: &Page, solution: &Paragraph, clues: &Paragraph) -> bool {
    let pairs = || rows(page, clues).flatten().zip(rows(page, solution).flatten());
    let given = || pairs().filter(|(clue, _)| !clue.is_blank());
    rows(page, clues).map(<[_]>::len).eq(rows(page, solution).map(<[_]>::len))
        && pairs().all(|(_, value)| !value.is_blank())
        && !is_flooded(page, solution)
        && (1..pairs().count()).contains(&given().count())
        && 4 * given().filter(|(clue, value)| clue.text == value.text).count() > 3 * given().count()
}

/// Whether each row is a whole 4×4 or 6×6 puzzle.
pub(super) fn are_small_lines(page: &Page, paragraph: &Paragraph) -> bool {
    let size = paragraph.width.isqrt();
    let is_small = |cell: &Token| cell.is_blank() || cell.text.parse::<usize>().is_ok_and(|value| value <= size);
    let repeats = |row: &[Token]| {
        (0..row.len()).any(|at| !row[at].is_blank() && row[..at].iter().any(|other| other.text == row[at].text))
    };
    let first = rows(page, paragraph).next().unwrap_or_default();
    let is_like_first = |row: &[Token]| row.iter().zip(first).any(|(a, b)| !a.is_blank() && a.text == b.text);
    [16, 36].contains(&paragraph.width)
        && rows(page, paragraph).flatten().all(is_small)
        && !are_regions(page, paragraph)
        && (paragraph.rows.len() != paragraph.width
            || rows(page, paragraph).any(repeats)
            || rows(page, paragraph).skip(1).any(is_like_first))
        && paragraph
            .rows
            .iter()
            .all(|&row| page.lines[row].fields.len() == 1 || paragraph.rows.len() == 1 && paragraph.width == 16)
}

/// Groups of digits that rise, some with more than one.
pub(super) fn are_candidates<'a>(cells: impl Iterator<Item = &'a Token> + Clone, size: usize) -> bool {
    let rises = |cell: &Token| {
        cell.is_blank() || digits(cell).is_some_and(|(digits, _)| digits.bytes().is_sorted_by(|a, b| a < b))
    };
    let is_long = |cell: &Token| cell.text.len() > 2;
    let is_plain = cells.clone().all(|cell| cell.mark == Mark::Plain && (cell.is_blank() || digits(cell).is_some()));
    size <= 9
        && is_plain
        && (cells.clone().all(rises) && cells.clone().any(|cell| cell.text.len() > 1)
            || cells.filter(|cell| is_long(cell)).count() > 3)
}

/// The digits of a group, and whether they are marked as an entry.
fn digits(cell: &Token) -> Option<(&str, bool)> {
    let digits = cell.text.trim_start_matches(['u', 'U', '+']);
    (!digits.is_empty() && digits.bytes().all(|byte| matches!(byte, b'1'..=b'9')))
        .then_some((digits, digits.len() < cell.text.len()))
}

pub(super) fn read_candidates(grid: &Grid, draft: &mut Draft) -> Result<(), ReadError> {
    let mut entries = vec![0; grid.places.len()];
    draft.clues = grid.places.iter().map(|cell| cell.as_ref().map(|_| 0)).collect();
    for (at, cell) in grid
        .places
        .iter()
        .enumerate()
        .filter_map(|(at, cell)| Some((at, cell.as_ref().filter(|cell| !cell.is_blank())?)))
    {
        let (digits, is_entry) =
            digits(cell).ok_or_else(|| cell.fault(malformed!("{:?} is not a group of digits", cell.text)))?;
        let values: ValueSet = digits.bytes().map(|digit| digit - b'0').collect();
        match values.single() {
            Some(value) if is_entry => entries[at] = value,
            Some(value) => draft.clues[at] = Some(value),
            None => draft.candidates.push((draft.place(at), values)),
        }
    }
    draft.entries = Some(entries);
    Ok(())
}

/// How single characters stand for values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alphabet {
    Numbers,
    /// `0` for 1, and `15` for 16.
    NumbersFromZero,
    /// `1` to `9`, and then `A` for 10.
    FromOne,
    /// `0` for 1, as in hexadecimal grids.
    FromZero,
    /// `A` for 1. With an `X` among them, that is no blank.
    Letters {
        has_x: bool,
    },
}

impl Alphabet {
    /// For a grid of `size` values.
    pub fn of(grid: &Grid, size: usize) -> Self {
        let count = |is: &dyn Fn(&str) -> bool| grid.tokens().filter(|cell| is(&cell.text)).count();
        let is_letter = |text: &str| {
            text.len() == 1
                && text.starts_with(|letter: char| letter.is_ascii_alphabetic() && letter != 'x' && letter != 'X')
        };
        let is_top = |text: &str| usize::from_str_radix(text, if is_letter(text) { 36 } else { 10 }) == Ok(size);
        let (zeros, blanks) = (count(&|text| text == "0"), grid.tokens().filter(|cell| cell.is_blank()).count());
        let has_zero = (1..=size).contains(&zeros) && count(&is_top) == 0 && (blanks > zeros || zeros == size);
        if size <= 9 || count(&is_letter) == 0 {
            let is_shifted =
                size > 9 && has_zero && count(&|text| text.parse::<usize>().is_ok_and(|number| number > 9)) > 0;
            if is_shifted { Self::NumbersFromZero } else { Self::Numbers }
        } else if count(&|text| text.parse::<u32>().is_ok_and(|number| number > 0)) == 0 {
            Self::Letters { has_x: size >= 24 && count(&|text| text.eq_ignore_ascii_case("x")) <= size }
        } else if has_zero {
            Self::FromZero
        } else {
            Self::FromOne
        }
    }

    /// 0 for a blank.
    pub fn value(self, cell: &Token) -> Result<Value, ReadError> {
        let symbol = Value::from_str_radix(&cell.text, 36).ok().filter(|_| cell.text.len() == 1);
        let value = match (self, symbol) {
            (Self::FromZero | Self::NumbersFromZero, Some(0)) => Some(1),
            (Self::Letters { has_x: true }, Some(33)) => Some(24),
            _ if cell.is_blank() || cell.mark == Mark::Hole => Some(0),
            (Self::FromZero, Some(symbol)) => Some(symbol + 1),
            (Self::NumbersFromZero, _) => {
                cell.text.parse::<Value>().ok().filter(|&value| value < MAX_VALUE).map(|value| value + 1)
            }
            (Self::FromOne, Some(symbol)) => Some(symbol),
            (Self::Letters { .. }, Some(symbol)) => symbol.checked_sub(9),
            _ => cell.text.parse().ok().filter(|&value| value <= MAX_VALUE),
        };
        value.ok_or_else(|| {
            cell.fault(match cell.text.parse::<u64>() {
                Ok(number) => malformed!("{number} is not a value: values are 1 to {MAX_VALUE}"),
                Err(_) => malformed!("{:?} is neither a value nor a blank (one of 0 . - _ * x)", cell.text),
            })
        })
    }

    pub fn values(self, grid: &Grid) -> Result<Vec<Value>, ReadError> {
        grid.places.iter().map(|cell| cell.as_ref().map_or(Ok(0), |cell| self.value(cell))).collect()
    }
}

/// Each place's region, and nothing for a hole. Case matters in labels.
pub(super) fn labels(grid: &Grid) -> Vec<Option<usize>> {
    let mut numbers = HashMap::new();
    let is_label = |cell: &&Token| cell.text.contains(char::is_alphanumeric);
    grid.places
        .iter()
        .zip(0..)
        .map(|(cell, at)| cell.as_ref().filter(is_label).map(|cell| *numbers.entry(&cell.text).or_insert(at)))
        .collect()
}
