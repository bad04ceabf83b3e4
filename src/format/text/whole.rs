//! A puzzle that stands on one line, in any of the ways that the quick reader of lines leaves to this one.

use super::grid::{Grid, miscount_at};
use super::line::Line;
use super::tables::clues;
use super::token::Token;
use super::values::{self, Alphabet};
use crate::format::draft::Draft;
use crate::format::error::malformed;
use crate::format::{Format, Parser, ReadError};
use crate::model::ValueSet;

/// A grid, and beside it perhaps its solution or its regions.
pub(super) fn whole_line(line: &Line, draft: &mut Draft, parser: &Parser) -> Result<(), ReadError> {
    let run = line.long_run();
    let mut grid = square(run.map_or_else(|| line.cells.clone(), |run| run.split().collect()), line.number)?;
    if grid.rows == 27 {
        return sukaku(&grid, draft);
    }
    let is_other = |field: &&Token| {
        let is_long = |run: &Token| {
            field.text.len() == run.text.len()
                || 4 * field.text.len() > 3 * run.text.len() && !field.text.contains(char::is_alphabetic)
        };
        run.is_some_and(|run| field.span != run.span && is_long(run))
    };
    for field in line.fields.iter().filter(is_other) {
        if field.text.len() != grid.places.len() && grid.places.len() == 81 {
            return Err(field.fault(malformed!("the grid beside the puzzle has {} cells, not 81", field.text.len())));
        }
        let mut other = square(field.split().collect(), line.number)?;
        let is_full = |grid: &Grid| Alphabet::of(grid, grid.rows).values(grid).is_ok_and(|values| !values.contains(&0));
        let has_runs = |grid: &Grid| {
            4 * grid.tokens().zip(grid.tokens().skip(1)).filter(|(a, b)| !a.is_blank() && a.text == b.text).count()
                > grid.places.len()
        };
        if is_full(&grid) && !is_full(&other) && !has_runs(&other) {
            std::mem::swap(&mut grid, &mut other);
        }
        if has_runs(&other) {
            draft.regions = Some(values::labels(&other));
        } else if is_full(&other) {
            draft.solution = Some(Alphabet::of(&grid, grid.rows).values(&other)?);
        } else {
            return Err(
                field.fault(malformed!("this line has a second unsolved grid: give each puzzle a line of its own"))
            );
        }
    }
    clues(&grid, draft, (parser.format == Some(Format::Pencil)).then_some(true), false)
}

fn square(cells: Vec<Token>, line: usize) -> Result<Grid, ReadError> {
    let (count, size) = (cells.len(), cells.len().isqrt());
    // A line of 64 or 100 cells with a 9 as its largest is a slip in one of 81.
    let largest = cells
        .iter()
        .filter_map(|cell| usize::from_str_radix(&cell.text, 36).ok().filter(|_| !cell.is_blank()))
        .max()
        .unwrap_or(0);
    if size * size == count && size > 0 && (size != 8 || largest < 9) && (size != 10 || largest > 9 || largest == 0) {
        return Grid::new(cells.chunks(size).map(|row| row.iter().cloned().map(Some).collect()).collect());
    }
    let wanted = [81, 256, 625, 729].into_iter().min_by_key(|wanted| count.abs_diff(*wanted)).unwrap_or(81);
    let x = miscount_at(&cells, wanted);
    Err(ReadError::at(line + 1, x + 1, malformed!("this line has {count} cells, not {wanted}")))
}

/// Nine places for each cell, with a digit in each place that is a candidate.
fn sukaku(grid: &Grid, draft: &mut Draft) -> Result<(), ReadError> {
    (draft.rows, draft.columns, draft.clues) = (9, 9, vec![Some(0); 81]);
    for (at, places) in Alphabet::Numbers.values(grid)?.chunks(9).enumerate() {
        draft.candidates.push((
            draft.place(at),
            (1..=9).zip(places).filter(|(_, digit)| **digit != 0).map(|(value, _)| value).collect::<ValueSet>(),
        ));
    }
    match grid.tokens().zip((1..=9).cycle()).find(|(cell, value)| !cell.is_blank() && cell.text != value.to_string()) {
        Some((cell, value)) => {
            Err(cell.fault(malformed!("in a sukaku of 729 characters, this place is for a {value} or a blank")))
        }
        None => Ok(()),
    }
}
