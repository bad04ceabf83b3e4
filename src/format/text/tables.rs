//! Fills a draft from the tables of a passage.

use super::grid::{self, Grid};
use super::head::Head;
use super::line::Role;
use super::paragraph::Page;
use super::passage::Passage;
use super::token::{Mark, Token};
use super::values::{self, Alphabet};
use super::{drawn, not_a_puzzle};
use crate::format::draft::{Draft, tiles};
use crate::format::error::malformed;
use crate::format::{Format, Parser, ReadError, walls};
use crate::model::Value;
use crate::puzzle::{Kind, NamedKind, Plan, place_name};

/// Unless `is_pencil` says, it shows from the cells whether they are candidates.
pub(super) fn clues(
    grid: &Grid,
    draft: &mut Draft,
    is_pencil: Option<bool>,
    has_no_clues: bool,
) -> Result<(), ReadError> {
    (draft.rows, draft.columns) = (grid.rows, grid.columns);
    let is_plain = draft.regions.is_none() && grid.rows == grid.columns;
    if is_pencil.unwrap_or_else(|| is_plain && !has_no_clues && values::are_candidates(grid.tokens(), grid.rows)) {
        return values::read_candidates(grid, draft);
    }
    // On our own boards, what is not in brackets was worked out.
    let is_ours = has_no_clues || grid.tokens().any(|cell| matches!(cell.mark, Mark::Clue | Mark::Remark));
    let (alphabet, mut worked_out) = (Alphabet::of(grid, grid.rows), vec![0; grid.places.len()]);
    draft.clues.clear();
    for (cell, worked_out) in grid.places.iter().zip(&mut worked_out) {
        draft.clues.push(match cell {
            Some(cell) if cell.mark == Mark::Hole => None,
            Some(cell) if is_ours && cell.mark != Mark::Clue => {
                let top = if is_plain && !grid.places.iter().any(Option::is_none) { grid.rows } else { 9 };
                *worked_out = cell.text.parse::<Value>().ok().filter(|&value| usize::from(value) <= top).unwrap_or(0);
                Some(0)
            }
            _ => cell.as_ref().map(|cell| alphabet.value(cell)).transpose()?,
        });
    }
    let filled: Vec<Value> =
        draft.clues.iter().zip(&worked_out).map(|(clue, value)| clue.unwrap_or(0).max(*value)).collect();
    if is_ours
        && draft.clues.contains(&Some(0))
        && draft.clues.iter().zip(&filled).all(|(clue, &value)| clue.is_none() || value != 0)
    {
        draft.solution = Some(filled);
    } else {
        draft.entries = Some(worked_out);
    }
    Ok(())
}

pub(super) fn tables(page: &Page, passage: &Passage, head: &mut Head, parser: &Parser) -> Result<(), ReadError> {
    let named = head.draft.kind.or(parser.kind);
    let kind = named.map(NamedKind::kind);
    let multi = head
        .draft
        .grids
        .clone()
        .map(|grids| Plan::multi(head.draft.size.unwrap_or(9), grids))
        .or(named.and_then(Plan::named));
    let columns = passage.shape.map(|(_, columns)| columns).or(head.columns);
    let mut grids = Vec::new();
    for (role, paragraph) in &passage.tables {
        let fault = |cause| {
            ReadError::at(
                paragraph.rows.last().map_or(paragraph.lines.start.min(page.lines.len()), |row| row + 1),
                1,
                cause,
            )
        };
        let mut grid = if paragraph.rows.is_empty() {
            return Err(fault(malformed!("a table has a name here, but no rows")));
        } else if drawn::is_drawn(page, paragraph) {
            let (grid, regions) = drawn::read(page, paragraph)?;
            // Even tiles are the lines of a sudoku, and only some of them its boxes.
            match tiles(&regions, grid.columns)
                .filter(|_| grid.rows == grid.columns && !kind.is_some_and(Kind::has_regions))
            {
                Some((tall, wide)) if tall * wide == grid.rows && kind != Some(Kind::Latin) && tall.min(wide) > 1 => {
                    head.draft.box_shape = Some((tall, wide))
                }
                Some(_) => {}
                None if kind == Some(Kind::Multi) => {}
                None => head.draft.regions = Some(regions),
            }
            grid
        } else {
            let boxes = grid::framed_boxes(page, paragraph)
                .filter(|_| passage.tables.len() == 1 && matches!(kind, None | Some(Kind::Sudoku)));
            let grid = Grid::arrange(page, paragraph, columns, multi.as_ref())?;
            head.draft.box_shape = head.draft.box_shape.or(boxes.filter(|_| {
                multi.is_none() && grid.rows == grid.columns && grid.tokens().count() == grid.places.len()
            }));
            grid
        };
        // A stray number is no 1×1 sudoku.
        if grid.places.len() == 1
            && passage.tables.len() == 1
            && head.draft.kind.is_none()
            && paragraph.lines.len() == 1
        {
            return Err(not_a_puzzle(page));
        }
        if passage.tables.len() == 1
            && grid.rows == 1
            && head.draft.regions.is_none()
            && [16, 36].contains(&grid.columns)
        {
            (grid.rows, grid.columns) = (grid.columns.isqrt(), grid.columns.isqrt());
        }
        let (rows, columns) = passage
            .shape
            .or(grids.first().map(|(_, first): &(Role, Grid)| (first.rows, first.columns)))
            .unwrap_or((grid.rows, grid.columns));
        if (grid.rows, grid.columns) != (rows, columns) {
            return Err(fault(malformed!(
                "this table is {}×{}, but the board is {rows}×{columns}",
                grid.rows,
                grid.columns
            )));
        }
        grids.push((*role, grid));
    }
    fill(&grids, head, kind, parser.format == Some(Format::Pencil))
}

fn fill(grids: &[(Role, Grid)], head: &mut Head, kind: Option<Kind>, is_pencil: bool) -> Result<(), ReadError> {
    let (draft, table) = (&mut head.draft, |role| grids.iter().find(|(other, _)| *other == role).map(|(_, grid)| grid));
    let any = &grids[0].1;
    (draft.rows, draft.columns, draft.clues) = (any.rows, any.columns, vec![Some(0); any.places.len()]);
    if let Some(grid) = table(Role::Regions) {
        let labels = match draft.regions.take() {
            // A table that is itself drawn has its regions in its walls.
            Some(drawn) if grid.tokens().all(Token::is_blank) => draft.regions.insert(drawn),
            _ => draft.regions.insert(values::labels(grid)),
        };
        if !head.scattered && matches!(kind, None | Some(Kind::Suguru)) {
            check_connected(grid, labels)?;
        }
    }
    let is_pencil = is_pencil || table(Role::Pencil).is_some();
    let given = table(Role::Clues).or(table(Role::Pencil));
    match given {
        Some(grid) => clues(grid, draft, (is_pencil || head.is_typed).then_some(is_pencil), head.has_no_clues)?,
        None if draft.regions.is_none() => {
            return Err(malformed!("there is neither a table of clues nor one of regions").into());
        }
        None => {}
    }
    let alphabet = |grid| {
        Alphabet::of(
            given
                .filter(|given| matches!(Alphabet::of(given, any.rows), Alphabet::FromZero | Alphabet::NumbersFromZero))
                .unwrap_or(grid),
            any.rows,
        )
    };
    if let Some(grid) = table(Role::Solution) {
        draft.solution = Some(alphabet(grid).values(grid)?);
    }
    if let Some(grid) = table(Role::Entries) {
        let entries = alphabet(grid).values(grid)?.into_iter().zip(&draft.clues);
        draft.entries = Some(entries.map(|(entry, &clue)| if clue == Some(entry) { 0 } else { entry }).collect());
    }
    Ok(())
}

/// One label in two places is more often a slip, or a letter used again, than one region.
fn check_connected(grid: &Grid, labels: &[Option<usize>]) -> Result<(), ReadError> {
    let parted: Vec<bool> = walls::borders(grid.rows, grid.columns).map(|(a, b)| labels[a] != labels[b]).collect();
    let pieces = walls::regions(grid.rows, grid.columns, &parted, |at| labels[at].is_none());
    let regions = Plan::suguru(grid.rows, grid.columns, labels.iter().copied()).regions;
    let Some(at) = (0..labels.len()).find(|&at| pieces[at] != regions[at]) else { return Ok(()) };
    let name = |at: usize| place_name((at / grid.columns, at % grid.columns));
    let first = labels.iter().position(|label| *label == labels[at]).unwrap_or(at);
    let cause = malformed!(
        "{} has the label of {}, but they are not joined: give each region a label of its own, or write `scattered: yes` above the board",
        name(at),
        name(first)
    );
    Err(match &grid.places[at] {
        Some(cell) => cell.fault(cause),
        None => cause.into(),
    })
}
