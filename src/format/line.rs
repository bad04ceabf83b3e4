//! A 9×9 puzzle as one line of 81 characters.

use super::error::malformed;
use super::{Parser, ReadError};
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

/// Whatever starts like a line is taken for one, so that a slip in it gets a precise error.
pub(super) fn recognises(text: &[u8]) -> bool {
    text.len() >= 16 && text[..16].iter().filter(|&&byte| clue(byte) != NOT_A_CELL).count() >= 12
}

pub(super) fn read(text: &[u8], parser: &mut Parser) -> Result<Puzzle, ReadError> {
    // What follows a separator is another field, such as a rating or the solution.
    let ends_well = matches!(text.get(CELLS), None | Some(b' ' | b'\t' | b',' | b';' | b'#'));
    let clues: Vec<u8> = text.iter().take(CELLS).map(|&byte| clue(byte)).collect();
    if clues.len() < CELLS || !ends_well || clues.iter().fold(0, |all, clue| all | clue) == NOT_A_CELL {
        return Err(fault(text));
    }
    let layout = match &parser.line_layout {
        Some(layout) => layout.clone(),
        None => {
            let layout = layout(parser)?;
            parser.line_layout.insert(layout).clone()
        }
    };
    let mut puzzle = Puzzle::new(layout, clues)?;
    let mut fields = text[CELLS..].split(|byte| !byte.is_ascii_digit());
    if let Some(solution) = fields.find(|field| field.len() == CELLS) {
        puzzle.set_stated_solution(solution.iter().map(|&digit| clue(digit)).collect())?;
    }
    Ok(puzzle)
}

fn layout(parser: &mut Parser) -> Result<Layout, ReadError> {
    let plan = match parser.kind {
        Some(named) if named.kind() == Kind::Latin => Plan::latin(9),
        Some(named) if named.kind() != Kind::Sudoku => {
            return Err(malformed!("a line of 81 cells cannot describe a {named}: use a JSON document").into());
        }
        _ => Plan::sudoku(9),
    };
    Ok(parser.layout(parser.variants.iter().copied().fold(plan, Plan::variant))?)
}

fn fault(text: &[u8]) -> ReadError {
    let cells = text.iter().take_while(|&&byte| clue(byte) != NOT_A_CELL).count();
    let cause = match String::from_utf8_lossy(&text[cells..text.len().min(cells + 4)]).chars().next() {
        Some(other) if cells <= CELLS && !" \t,;#".contains(other) => {
            malformed!("{other:?} is neither a digit nor a blank (one of 0 . - _ * x)")
        }
        _ if cells == 1 => malformed!("this line has one cell, not {CELLS}"),
        _ => malformed!("this line has {cells} cells, not {CELLS}"),
    };
    ReadError::at(1, cells.min(CELLS) + 1, cause)
}
