//! Boards as people type, paste and draw them.
//!
//! Each [`line`](mod@line) is classed and cut into cells. Rows that follow each other are a [`paragraph`]. A
//! [`passage`] is one puzzle: its [`head`], and paragraphs of clues, regions and so on. Each of those is set in a
//! [`grid`], whose [`values`] fill a draft.

mod cut;
mod drawn;
mod grid;
mod head;
mod janko;
mod line;
mod paragraph;
mod passage;
mod values;
mod write;

pub(super) use cut::{Context, Cut, cut};
use grid::Grid;
use head::Head;
pub(super) use line::lines;
use line::{Class, Line, Mark, Role, Token};
use paragraph::Page;
use passage::Passage;
use values::Alphabet;
#[cfg(feature = "render")]
pub(crate) use write::unseen_rules;
pub(super) use write::{write, write_pencil};

use super::draft::{Draft, tiles};
use super::error::malformed;
use super::{Cause, Format, Parser, ReadError, walls};
use crate::model::{Value, ValueSet};
use crate::puzzle::{Kind, NamedKind, Plan, Puzzle, place_name};

pub(super) fn read(text: &[u8], parser: &mut Parser) -> Result<Puzzle, ReadError> {
    let mut page = Page::new(text, true);
    let (mut head, passage) = if janko::starts(&mut page) {
        janko::read(&mut page)?
    } else {
        let passage = passage::survey(&mut page, parser.kind.and_then(Plan::named).map(|plan| plan.rows));
        let is_typed = matches!(page.class(passage.head), Some(Class::Section(_)));
        (Head::read(&page.lines[..passage.head.min(page.lines.len())], is_typed)?, passage)
    };
    let is_line = passage.tables.is_empty() && page.class(passage.head) == Some(Class::Whole);
    let after = page.skip_blanks(passage.end + usize::from(is_line));
    if (after..after + 2000).map_while(|at| page.class(at)).any(|class| matches!(class, Class::Row | Class::Whole)) {
        return Err(ReadError::at(
            after + 1,
            1,
            malformed!("this does not belong to the board above: leave a blank line and a title between puzzles"),
        ));
    }
    if let Some(rule) = head.hinted_rule.filter(|_| {
        head.draft.variants.is_none() && head.draft.kind.or(parser.kind).is_none() && parser.variants.is_empty()
    }) {
        let advice = "give the rules with --variant, or if it is a plain puzzle say so with --kind";
        return Err(Cause::Ambiguous(format!(
            "the title says {rule:?}, so this could be a variant or a plain puzzle: {advice}"
        ))
        .into());
    }
    if is_line {
        let line = &page.lines[passage.head];
        if let Some(format) = line.foreign_format() {
            return foreign(format, line, head, parser);
        }
        whole_line(line, &mut head.draft, parser)?;
    } else if passage.tables.is_empty() {
        return Err(not_a_puzzle(&page));
    } else {
        tables(&page, &passage, &mut head, parser)?;
    }
    let meta = head
        .meta
        .filter(|meta| serde_json::from_str::<serde_json::Map<_, _>>(meta).unwrap_or_default() == head.draft.meta);
    let mut puzzle = head.draft.finish(parser)?;
    meta.into_iter().for_each(|meta| puzzle.extras_mut().meta = Some(meta));
    Ok(puzzle)
}

/// Reads one line as a whole grid, whatever it looks like.
#[cold]
pub(super) fn read_line(text: &[u8], parser: &mut Parser) -> Result<Puzzle, ReadError> {
    if lines(text).count() > 1 {
        return read(text, parser);
    }
    let mut draft = Draft::default();
    whole_line(&Line::new(0, text, 0..text.len()), &mut draft, parser)?;
    Ok(draft.finish(parser)?)
}

fn not_a_puzzle(page: &Page) -> ReadError {
    let text = page.lines.first().map_or(String::new(), Line::text);
    let (start, more) = (text.chars().take(40).collect::<String>(), if text.chars().count() > 40 { "…" } else { "" });
    match page.lines.iter().find(|line| head::field(&line.raw).is_some()) {
        Some(line) => ReadError::at(
            line.number + 1,
            1,
            malformed!(
                "fields stand above the one board that they are for: for a list of lines, use --kind and --variant"
            ),
        ),
        None if text.to_lowercase().contains("variant") => {
            malformed!("{start:?}{more} is not read: give variants with --variant").into()
        }
        None => malformed!("{start:?}{more} is not a puzzle in any format that sugu reads").into(),
    }
}

/// A link or an id with a title above it.
fn foreign(format: Format, line: &Line, head: Head, parser: &mut Parser) -> Result<Puzzle, ReadError> {
    let Draft { name, kind, variants, groups, candidates, .. } = head.draft;
    let at_line = |cause| ReadError::at(line.number + 1, 1, cause);
    if kind.is_some() || variants.is_some() || !groups.is_empty() || !candidates.is_empty() {
        return Err(at_line(malformed!("this line has its own rules, so no field above it can add any")));
    }
    let text = line.text();
    let mut puzzle = (format.row().read)(text.trim_matches(['"', '<', '>']).as_bytes(), parser)
        .map_err(|error| at_line(error.0.cause))?;
    name.into_iter().for_each(|name| puzzle.set_name(name));
    Ok(puzzle)
}

/// A grid, and beside it perhaps its solution or its regions.
fn whole_line(line: &Line, draft: &mut Draft, parser: &Parser) -> Result<(), ReadError> {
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
    let x = cells.get(wanted).map_or(cells.last().map_or(0, |last| last.span.end), |surplus| surplus.span.start);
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

/// Unless `is_pencil` says, it shows from the cells whether they are candidates.
fn clues(grid: &Grid, draft: &mut Draft, is_pencil: Option<bool>, has_no_clues: bool) -> Result<(), ReadError> {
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

fn tables(page: &Page, passage: &Passage, head: &mut Head, parser: &Parser) -> Result<(), ReadError> {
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
