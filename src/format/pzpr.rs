//! The links and files of the pzpr editor (pzv.jp, puzz.link), for suguru and sudoku.

use super::draft::Draft;
use super::error::malformed;
use super::walls::{exactly, pack, regions, stray, unpack, walls, write_runs};
use super::{Cause, Parser, ReadError};
use crate::model::Value;
use crate::puzzle::{Kind, Plan, Puzzle};

const BASE_32: &[u8] = b"0123456789abcdefghijklmnopqrstuv";
pub(super) const FILE_MARK: &str = "pzprv3";

pub(super) fn recognises(text: &[u8]) -> bool {
    text.starts_with(FILE_MARK.as_bytes()) || std::str::from_utf8(text).ok().and_then(query).is_some()
}

/// What follows the question mark of a link.
fn query(text: &str) -> Option<&str> {
    let (page, query) = text.split_once('?').filter(|_| !text.contains(char::is_whitespace))?;
    let is_editor = page.ends_with("/p") || page.ends_with("/p.html") || query.starts_with("suguru/");
    query.split(['&', '#']).next().filter(|_| is_editor)
}

pub(super) fn read(text: &[u8], parser: &mut Parser) -> Result<Puzzle, ReadError> {
    let text = String::from_utf8_lossy(text);
    let draft = match query(&text) {
        Some(query) => link(query),
        None if text.starts_with(FILE_MARK) => file(&text),
        None => Err(malformed!("expected a link such as https://puzz.link/p?suguru/6/6/…")),
    };
    Ok(draft?.finish(parser)?)
}

fn start(kind: &str, rows: &str, columns: &str) -> Result<(Kind, Draft), Cause> {
    let kind = match kind.trim_end_matches("_edit") {
        "suguru" => Kind::Suguru,
        "sudoku" => Kind::Sudoku,
        other => return Err(Cause::Inexpressible(format!("the puzzle type {other:?}"))),
    };
    let size = |text: &str| text.parse().map_err(|_| Cause::Inexpressible(format!("the variant {text:?}")));
    let (columns, rows) = (size(columns)?, size(rows)?);
    Ok((kind, Draft { kind: Some(kind.into()), ..Draft::new(rows, columns)? }))
}

fn link(query: &str) -> Result<Draft, Cause> {
    let parts: Vec<&str> = query.splitn(4, '/').collect();
    let [kind, columns, rows, body] = parts[..] else { return Err(malformed!("the link is cut off")) };
    let ((kind, mut draft), mut rest) = (start(kind, rows, columns)?, body.trim_end_matches('/').as_bytes());
    let (rows, columns, mut walls) = (draft.rows, draft.columns, Vec::new());
    if kind == Kind::Suguru {
        walls = unpack(&mut rest, rows * (columns - 1), BASE_32, "walls")?;
        walls.extend(unpack(&mut rest, (rows - 1) * columns, BASE_32, "walls")?);
    }
    draft.set_clues(clues(&mut rest, rows * columns)?);
    if kind == Kind::Suguru {
        let holes = if rest.is_empty() { Vec::new() } else { unpack(&mut rest, rows * columns, BASE_32, "holes")? };
        draft.regions = Some(regions(rows, columns, &walls, |at| holes.get(at) == Some(&true)));
    }
    if rest.is_empty() { Ok(draft) } else { Err(malformed!("the link goes on past the end of its board")) }
}

fn clues(text: &mut &[u8], count: usize) -> Result<Vec<Value>, Cause> {
    let hex = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as Value).ok_or_else(|| stray(byte, "clues"));
    let mut clues = Vec::with_capacity(count);
    while clues.len() < count
        && let Some(&byte) = text.split_off_first()
    {
        match byte {
            b'g'..=b'z' => clues.resize(clues.len() + usize::from(byte - b'f'), 0),
            // A clue of unknown value says nothing in a puzzle that fills every cell.
            b'.' => clues.push(0),
            b'-' => {
                let digits = text.split_off(..2).ok_or(malformed!("the clues are cut off"))?;
                clues.push(16 * hex(digits[0])? + hex(digits[1])?);
            }
            _ => clues.push(hex(byte)?),
        }
    }
    exactly(clues, count)
}

fn file(text: &str) -> Result<Draft, Cause> {
    let mut words =
        text.split(|letter: char| letter.is_whitespace() || letter == '/').filter(|word| !word.is_empty()).skip(1);
    let mut take = |count: usize, what: &str| {
        let taken: Vec<&str> = words.by_ref().take(count).collect();
        if taken.len() == count { Ok(taken) } else { Err(malformed!("the file is cut off in its {what}")) }
    };
    let head = take(3, "head")?;
    let (kind, mut draft) = start(head[0], head[1], head[2])?;
    let (rows, columns) = (draft.rows, draft.columns);
    let walls = take(if kind == Kind::Suguru { 2 * rows * columns - rows - columns } else { 0 }, "walls")?;
    let wall = |word: &&str| {
        word.parse::<u8>().ok().filter(|&bit| bit < 2).ok_or_else(|| malformed!("{word:?} is not a wall"))
    };
    let walls: Vec<bool> = walls.iter().map(|word| Ok(wall(word)? == 1)).collect::<Result<_, Cause>>()?;
    // Pencil marks follow a value in brackets.
    let value = |word: &&str| match word.split('[').next().unwrap_or("") {
        "" | "." | "-" | "#" | "+" => Ok(0),
        number => number.parse::<Value>().map_err(|_| malformed!("{word:?} is not a value")),
    };
    let clues = take(rows * columns, "clues")?;
    draft.set_clues(clues.iter().map(value).collect::<Result<Vec<_>, _>>()?);
    draft.regions = (kind == Kind::Suguru).then(|| regions(rows, columns, &walls, |at| clues[at] == "#"));
    let entries: Vec<&str> = words.take(rows * columns).take_while(|word| !word.contains(':')).collect();
    draft.entries = (!entries.is_empty()).then(|| entries.iter().map(value).collect()).transpose()?;
    Ok(draft)
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, &'static str> {
    let board = puzzle.layout().board().ok_or("a bare graph")?;
    let plan = &board.plan;
    let (rows, columns) = (plan.rows, plan.columns);

    let clues = write_runs(board, puzzle.model().clues(), b'g', |clue| {
        if clue < 16 { format!("{clue:x}") } else { format!("-{clue:02x}") }
    });
    let body = match plan.kind {
        _ if !plan.variants.is_empty() => Err("variants"),
        _ if !plan.groups.is_empty() => Err("further groups"),
        _ if puzzle.restrictions().next().is_some() => Err("restricted candidates"),
        Kind::Sudoku if *plan == Plan::sudoku(rows) && [4, 6, 9, 16, 25].contains(&rows) => Ok(clues),
        Kind::Sudoku => Err("boxes of this shape"),
        Kind::Suguru => {
            let walls = walls(plan).ok_or("a region in several pieces")?;
            let (right, below) = walls.split_at(rows * (columns - 1));
            let holes: Vec<bool> = plan.regions.iter().map(Option::is_none).collect();
            let holes = if holes.contains(&true) { pack(&holes, BASE_32) } else { String::new() };
            Ok([pack(right, BASE_32), pack(below, BASE_32), clues, holes].concat())
        }
        Kind::Jigsaw => Err("a jigsaw"),
        Kind::Latin => Err("a Latin square"),
        _ => Err("a multi-sudoku"),
    }?;
    Ok(format!("https://pzprxs.vercel.app/p?{}/{columns}/{rows}/{body}", plan.kind))
}
