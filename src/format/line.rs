//! A grid on one line: 81 characters, or as many for another size, or 729 for a sukaku. Other fields may stand beside it.

use super::error::malformed;
use super::{Parser, ReadError, code, text};
use crate::puzzle::{Kind, Layout, Plan, Puzzle};

const CELLS: usize = 81;
const NOT_A_CELL: u8 = u8::MAX;

/// Written without branches, so that it is vectorised over a line.
#[inline]
fn clue(byte: u8) -> u8 {
    let digit = byte.wrapping_sub(b'0');
    let blank = (byte == b'.') | (byte == b'-') | (byte == b'_') | (byte == b'*') | (byte | 0x20 == b'x');
    if digit <= 9 { digit } else { NOT_A_CELL * u8::from(!blank) }
}

/// The test that the splitter makes of every line. What passes is a line of its own, right or wrong.
#[inline]
pub(super) fn starts_plainly(text: &[u8]) -> bool {
    text.len() >= CELLS && text[..32].iter().fold(true, |all, &byte| all & ((byte == b'.') | byte.is_ascii_digit()))
}

pub(super) fn recognises(text: &[u8]) -> bool {
    starts_plainly(text) || code::recognises(text)
}

#[inline]
pub(super) fn read(text: &[u8], parser: &mut Parser) -> Result<Puzzle, ReadError> {
    // What follows a separator is another field, such as a rating or the solution.
    let ends_well = matches!(text.get(CELLS), None | Some(b' ' | b'\t' | b',' | b';' | b'#' | b'|' | b':'));
    let clues: Vec<u8> = text.iter().take(CELLS).map(|&byte| clue(byte)).collect();
    let is_plain = clues.len() == CELLS && ends_well && clues.iter().fold(0, |all, clue| all | clue) != NOT_A_CELL;
    let solution = plain_solution(text.get(CELLS..).unwrap_or_default());
    let layout = match &parser.line_layout {
        _ if !is_plain && code::recognises(text) => return code::read(text, parser),
        _ if !is_plain || solution.is_none() => return text::read_line(text, parser),
        Some(layout) => layout.clone(),
        None => {
            let layout = layout(parser)?;
            parser.line_layout.insert(layout).clone()
        }
    };
    let mut puzzle = Puzzle::new(layout, clues)?;
    solution.flatten().into_iter().try_for_each(|solution| puzzle.set_stated_solution(solution))?;
    Ok(puzzle)
}

/// The solution among further fields, if there is one. Nothing if a long field is anything else, such as regions.
fn plain_solution(fields: &[u8]) -> Option<Option<Vec<u8>>> {
    let mut long = fields.split(|byte| b" \t,;#|:\"".contains(byte)).filter(|field| field.len() > CELLS / 2);
    let Some(field) = long.next() else { return Some(None) };
    let is_solution = field.len() == CELLS
        && field.iter().all(|digit| matches!(digit, b'1'..=b'9'))
        && field.windows(2).filter(|pair| pair[0] == pair[1]).count() < 16;
    (is_solution && long.next().is_none()).then(|| Some(field.iter().map(|&digit| clue(digit)).collect()))
}

fn layout(parser: &mut Parser) -> Result<Layout, ReadError> {
    let plan = match parser.kind {
        Some(named) if named.kind() == Kind::Latin => Plan::latin(9),
        Some(named) if named.kind() != Kind::Sudoku => {
            return Err(malformed!("a line of 81 cells cannot describe a {named}").into());
        }
        _ => Plan::sudoku(9),
    };
    Ok(parser.layout(parser.variants.iter().copied().fold(plan, Plan::variant))?)
}

pub(super) fn write(puzzle: &Puzzle) -> String {
    let clues = puzzle.model().clues();
    let is_classic = puzzle.layout().board().is_some_and(|board| board.plan == Plan::sudoku(9));
    if is_classic && puzzle.restrictions().next().is_none() && clues.iter().all(|&clue| clue <= 9) {
        clues.iter().map(|&clue| if clue == 0 { '.' } else { char::from(b'0' + clue) }).collect()
    } else {
        code::write(puzzle)
    }
}
