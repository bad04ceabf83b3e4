//! Finds the lines that make up the first puzzle of a text: a head of titles and fields, and then its tables.
//!
//! The splitter and the reader both call [`survey`], so they agree on where a puzzle ends.

use super::line::{Class, Role};
use super::paragraph::{Page, Paragraph};
use super::{drawn, head, values};

/// More lines than this above a board are not its head.
const MAX_HEAD: usize = 2000;

#[derive(Debug, Default)]
pub(super) struct Passage {
    /// The lines before the body.
    pub head: usize,
    /// The rows and columns, if a line of two numbers gives them.
    pub shape: Option<(usize, usize)>,
    pub tables: Vec<(Role, Paragraph)>,
    /// The lines in all.
    pub end: usize,
}

/// With no tables, the line after the head is a whole puzzle, or JSON, or not there.
pub(super) fn survey(page: &mut Page, mut rows_of_kind: Option<usize>) -> Passage {
    let mut passage = Passage::default();
    let mut at = 0;
    while at < MAX_HEAD {
        match page.class(at) {
            None | Some(Class::Whole | Class::Json | Class::Section(_)) => break,
            Some(Class::Prose) if !page.is_row(at, false) => {
                rows_of_kind = head::rows_of_kind(&page.lines[at]).or(rows_of_kind)
            }
            Some(Class::Row) if is_short(page, at) => passage.shape = shape(page, at),
            _ if page.is_row(at, false) => match page.paragraph(at, false) {
                rules if rules.rows.is_empty() || is_underline(page, &rules) => at = rules.lines.end.max(at + 1) - 1,
                _ => break,
            },
            _ => {}
        }
        at += 1;
    }
    (passage.head, passage.end) = (at, at);
    if at < MAX_HEAD && page.is_row(at, false) {
        passage.take_unnamed(page, rows_of_kind);
    }
    passage.take_named(page, rows_of_kind);
    passage
}

/// A number or two above wider rows: a size, or the puzzle's number.
fn is_short(page: &mut Page, at: usize) -> bool {
    let next = page.skip_blanks(at + 1);
    let is_wider = page.class(next).is_some()
        && (page.lines[next].cells.len() > 3 || !matches!(page.lines[next].class, Class::Row | Class::Dashes));
    let line = &page.lines[at];
    let solid = line.fields.iter().filter(|field| !field.text.is_empty()).count();
    let fills_a_row = line.separator.is_some()
        && line.fields.len() > 2
        && shape(page, at).is_none_or(|(_, columns)| {
            columns != line.fields.len() || !line.fields[2..].iter().all(|field| field.text.is_empty()) || columns < 10
        });
    let is_number = line.text().len() < 4
        || solid == 2 && line.text().len() < 8 && line.cells.len() < 4
        || shape(page, at).is_some() && line.cells.len() != page.lines.get(next).map_or(0, |next| next.cells.len());
    line.bars.is_empty()
        && !fills_a_row
        && is_number
        && (is_wider || shape(page, at).is_some() && page.lines.get(next).is_some_and(|next| next.cells.len() == 3))
}

fn shape(page: &Page, at: usize) -> Option<(usize, usize)> {
    let text = page.lines[at].text();
    let numbers: Vec<&str> = text.split([' ', '\t', ',', ';', 'x', '×']).filter(|number| !number.is_empty()).collect();
    let size = |number: &str| number.parse().ok().filter(|size| (1..=256).contains(size));
    if let [rows, columns] = numbers[..] { size(rows).zip(size(columns)) } else { None }
}

fn is_underline(page: &Page, paragraph: &Paragraph) -> bool {
    matches!(paragraph.rows[..], [only] if page.lines[only].class == Class::Dashes && page.lines[only].fields.len() == 1)
        && paragraph.lines.start > 0
}

impl Paragraph {
    /// The rows of its `number`th table of `height` rows.
    fn part(&self, number: usize, height: usize) -> Option<Self> {
        let rows = self.rows.get(number * height..(number + 1) * height).filter(|rows| !rows.is_empty())?.to_vec();
        let start = if number == 0 { self.lines.start } else { rows[0] };
        let end = if (number + 1) * height == self.rows.len() { self.lines.end } else { rows[height - 1] + 1 };
        Some(Self { lines: start..end, rows, width: self.width, goes_on: false })
    }
}

/// The table at `start`, with the further paragraphs that make it whole if blank lines part its rows.
fn table(page: &mut Page, start: usize, height: Option<usize>, is_named: bool) -> Paragraph {
    let first = page.paragraph(start, is_named);
    let (mut joined, band) = (first.clone(), first.rows.len());
    let (mut wanted, mut is_ragged) = (height.unwrap_or(first.width), false);
    let may_join = band > 0 && !drawn::is_drawn(page, &first);
    while may_join && joined.rows.len() < wanted {
        let next = page.skip_blanks(joined.lines.end);
        let more = page.paragraph(next, is_named);
        if more.rows.is_empty()
            || more.width != first.width && (band != 3 || more.rows.len() != 3)
            || height.is_none() && band > 1 && values::are_regions(page, &more) != values::are_regions(page, &first)
        {
            break;
        }
        // The bands of a multi-sudoku differ in width.
        if height.is_none() && more.width >= first.width + 3 && band == 3 {
            (wanted, is_ragged) = (33, true);
        }
        joined.lines.end = more.lines.end;
        joined.rows.extend(more.rows);
    }
    if is_ragged || is_named && joined.rows.len() <= wanted || joined.rows.len().abs_diff(wanted) <= 1 {
        joined
    } else {
        first
    }
}

impl Passage {
    /// Takes a grid, and those after it that are its regions, its clues or its solution.
    fn take_unnamed(&mut self, page: &mut Page, rows_of_kind: Option<usize>) {
        let height = self.shape.map(|(rows, _)| rows).or(rows_of_kind);
        let all = table(page, self.end, height, false);
        let (count, is_drawn) = (all.rows.len(), drawn::is_drawn(page, &all));
        let is_pair = |height: &usize| {
            let halves = all.part(0, *height).zip(all.part(1, *height));
            halves.is_some_and(|(a, b)| values::are_regions(page, &a) != values::are_regions(page, &b))
        };
        let divides = |height: &usize| *height > 0 && (all.goes_on || count.is_multiple_of(*height));
        let is_regular =
            3 * all.rows.iter().filter(|&&row| page.lines[row].cells.len() == all.width).count() > 2 * count;
        let cut = match height {
            _ if is_drawn => None,
            None if values::are_small_lines(page, &all) => Some(1),
            Some(height) => Some(height).filter(divides),
            None if !is_regular => None,
            None => [all.width, count / 2, count / 3]
                .into_iter()
                .filter(divides)
                .find(is_pair)
                .or(Some(all.width).filter(divides)),
        };
        let height = cut.unwrap_or(count);
        let mut tables = vec![all.part(0, height).unwrap_or_else(|| all.clone())];
        let is_open = (height > 1 || self.shape.is_some() || all.width < 16) && !is_drawn;
        while is_open && tables.len() < 3 {
            let next = all.part(tables.len(), height).unwrap_or_else(|| {
                let start = page.skip_blanks(tables[tables.len() - 1].lines.end);
                let start = (start..start + 9)
                    .find(|&at| page.class(at) != Some(Class::Void) || values::are_regions(page, &tables[0]))
                    .unwrap_or(start);
                let next = table(page, start, Some(height), false);
                next.part(0, height).filter(|_| next.rows.len().is_multiple_of(height)).unwrap_or(next)
            });
            let are_regions = |table: &Paragraph| values::are_regions(page, table);
            let clues = tables.iter().find(|table| !are_regions(table));
            // Regions with a row too many or too few still belong here, so that the fault is reported.
            let pairs = tables.len() == 1
                && are_regions(&tables[0]) != are_regions(&next)
                && !next.rows.is_empty()
                && next.rows.len().abs_diff(height) <= 1;
            if !pairs && !clues.is_some_and(|clues| values::solves(page, &next, clues)) {
                break;
            }
            tables.push(next);
        }
        let is_lettered = tables[0]
            .rows
            .iter()
            .flat_map(|&row| &page.lines[row].cells)
            .all(|cell| !cell.text.contains(char::is_numeric));
        let has_company = tables.len() > 1
            || is_lettered
            || matches!(next_section(page, tables[0].lines.end), Some((_, Role::Clues)))
                && values::are_regions(page, &tables[0]);
        for table in tables {
            let role = match self.has(Role::Clues) {
                _ if has_company && !self.has(Role::Regions) && values::are_regions(page, &table) => Role::Regions,
                false => Role::Clues,
                true => Role::Solution,
            };
            self.end = table.lines.end;
            self.tables.push((role, table));
        }
    }

    fn take_named(&mut self, page: &mut Page, rows_of_kind: Option<usize>) {
        while let Some((at, role)) = next_section(page, self.end).filter(|&(_, role)| !self.has(role)) {
            let start = page.skip_blanks(at + 1);
            if self.tables.is_empty() && page.class(start) == Some(Class::Whole) && !page.is_row(start, true) {
                (self.head, self.end) = (start, start);
                return;
            }
            let mut table =
                table(page, start, self.tables.first().map(|(_, first)| first.rows.len()).or(rows_of_kind), true);
            // A table with no rows ends after its name.
            table.lines.end = table.lines.end.min(page.lines.len()).max(at + 1);
            self.end = table.lines.end;
            self.tables.push((role, table));
        }
    }

    fn has(&self, role: Role) -> bool {
        let is_grid = |role| matches!(role, Role::Clues | Role::Pencil);
        self.tables.iter().any(|&(other, _)| other == role || is_grid(other) && is_grid(role))
    }
}

fn next_section(page: &mut Page, from: usize) -> Option<(usize, Role)> {
    let at = page.skip_blanks(from);
    if let Some(Class::Section(role)) = page.class(at) { Some((at, role)) } else { None }
}
