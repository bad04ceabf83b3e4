//! The lines above a board: titles, and fields such as `kind: suguru`.

use super::line::{Class, Line, Role};
use crate::format::draft::Draft;
use crate::format::error::malformed;
use crate::format::{Cause, ReadError, telltale};
use crate::model::{MAX_VALUE, Value, ValueSet};
use crate::puzzle::{NamedKind, Place, Plan, Variant, parse_place};

/// Fields that say something about the puzzle and change nothing in it. They go into `meta`.
pub(super) const REMARKS: [&str; 10] =
    ["author", "source", "date", "level", "difficulty", "rating", "seed", "description", "comment", "info"];
const FIELDS: [&str; 18] = [
    "name",
    "title",
    "kind",
    "type",
    "variant",
    "variants",
    "box",
    "size",
    "columns",
    "grids",
    "group",
    "candidates",
    "notes",
    "marks",
    "meta",
    "scattered",
    "rules",
    "clues",
];
/// Rules that must not pass for titles.
pub(super) const FOREIGN: [&str; 8] = ["cage", "cages", "killer", "thermo", "arrow", "arrows", "sums", "kropki"];

/// The table that a line such as `regions:` or `[problem]` announces.
pub(super) fn section(text: &str) -> Option<Role> {
    let name = text.trim_matches(|letter: char| "[]:,;\"".contains(letter) || letter.is_whitespace());
    [
        (Role::Clues, &["clues", "problem", "givens"][..]),
        (Role::Pencil, &["pencil"]),
        (Role::Regions, &["regions", "areas"]),
        (Role::Solution, &["solution", "answer"]),
        (Role::Entries, &["entries", "state"]),
    ]
    .into_iter()
    .find_map(|(role, names)| names.iter().any(|known| known.eq_ignore_ascii_case(name)).then_some(role))
}

/// The key and the value of a line such as `kind: suguru`.
pub(super) fn field(text: &str) -> Option<(&'static str, &str)> {
    let (key, value) = text.split_once([':', '：'])?;
    let key = key.trim_matches(|letter: char| letter.is_whitespace() || "\"\u{feff}".contains(letter));
    FIELDS
        .iter()
        .chain(&REMARKS)
        .chain(&FOREIGN)
        .find(|known| known.eq_ignore_ascii_case(key))
        .map(|&key| (key, value.trim()))
}

/// The number of rows, if the line names a board that has one.
pub(super) fn rows_of_kind(line: &Line) -> Option<usize> {
    let text = line.text();
    let (_, kind) = field(&text).filter(|(key, _)| *key == "kind")?;
    Plan::named(kind.parse().ok()?).map(|plan| plan.rows)
}

/// What the head says beside what goes into the draft.
#[derive(Default)]
pub(super) struct Head {
    pub draft: Draft,
    pub columns: Option<usize>,
    /// Whether a suguru's region may be in several pieces.
    pub scattered: bool,
    /// Whether the tables have names, so that clues are never taken for candidates.
    pub is_typed: bool,
    pub hinted_rule: Option<&'static str>,
    /// Whether the values on the board were all worked out.
    pub has_no_clues: bool,
    /// As it was written, since numbers and order would not survive parsing.
    pub meta: Option<String>,
}

impl Head {
    /// In a passage that is `typed`, with named tables, a line that looks like a field must be one.
    pub fn read(lines: &[Line], is_typed: bool) -> Result<Self, ReadError> {
        let (mut head, mut prose) = (Self { is_typed, ..Self::default() }, Vec::new());
        let is_typed = is_typed || lines.iter().any(|line| field(&line.raw).is_some_and(|(key, _)| key == "kind"));
        let mut is_new_paragraph = false;
        for line in lines {
            let fault = |cause| ReadError::at(line.number + 1, 1, cause);
            let raw = line.raw.trim_matches(|letter: char| letter.is_whitespace() || ",;\u{feff}".contains(letter));
            match (line.class, field(raw)) {
                (Class::Comment, _) => head.sudocue(raw),
                (Class::Prose, Some((key, value)))
                    if ["name", "title", "meta"].contains(&key) || REMARKS.contains(&key) =>
                {
                    head.field(key, value).map_err(fault)?
                }
                (Class::Prose, Some((key, _))) => {
                    let text = line.text();
                    head.field(key, field(text.trim_end_matches([',', ';'])).map_or("", |(_, value)| value))
                        .map_err(fault)?;
                }
                (Class::Prose | Class::Letters, _) => {
                    if let Some((key, _)) = raw.split_once(':').filter(|(key, _)| {
                        is_typed && key.bytes().all(|byte| byte.is_ascii_lowercase()) && !key.starts_with("http")
                    }) {
                        return Err(fault(malformed!(
                            "there is no field `{key}`: the fields are {}",
                            FIELDS.join(", ")
                        )));
                    }
                    // Earlier paragraphs are about the puzzle before.
                    if std::mem::take(&mut is_new_paragraph) {
                        prose.clear();
                    }
                    prose.push(raw.strip_prefix('"').and_then(|title| title.strip_suffix('"')).unwrap_or(raw));
                }
                (class, _) => is_new_paragraph |= class == Class::Blank,
            }
        }
        for text in prose.into_iter().filter(|text| !text.eq_ignore_ascii_case("[puzzle]")) {
            head.hinted_rule = head.hinted_rule.or(hinted_rule(text));
            match text.strip_prefix("by ").or(text.strip_prefix("By ")) {
                Some(author) => head.draft.remark("author", author),
                None if head.draft.name.is_none() => head.draft.name = Some(title(text).into()),
                None => head.draft.remark("comment", text),
            }
        }
        Ok(head)
    }

    /// Whether it has a rule or a player's progress that could only be for one puzzle.
    pub fn describes_a_board(&self) -> bool {
        let Draft { box_shape, size, grids, groups, candidates, notes, marks, .. } = &self.draft;
        box_shape.is_some()
            || size.is_some()
            || grids.is_some()
            || !groups.is_empty()
            || [candidates, notes, marks].iter().any(|lists| !lists.is_empty())
    }

    /// In SudoCue's files the letter after `#` names a field.
    fn sudocue(&mut self, comment: &str) {
        let keys = [
            ("#A", "author"),
            ("#D", "name"),
            ("#C", "comment"),
            ("#B", "date"),
            ("#S", "source"),
            ("#U", "source"),
            ("#L", "level"),
        ];
        match keys.iter().find_map(|&(mark, key)| Some((key, comment.strip_prefix(mark)?.trim()))) {
            Some(("name", name)) => self.draft.name = Some(name.into()),
            Some((key, text)) => self.draft.remark(key, text),
            None => {}
        }
    }

    pub fn field(&mut self, key: &str, value: &str) -> Result<(), Cause> {
        let draft = &mut self.draft;
        let words = || value.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let number = |text: &str| {
            text.trim().parse::<usize>().map_err(|_| malformed!("`{key}` has {text:?} in the place of a number"))
        };
        let pair = || {
            value
                .split_once(['x', 'X', '×'])
                .map_or_else(|| number(value).map(|both| (both, both)), |(a, b)| Ok((number(a)?, number(b)?)))
        };
        let places = || words().map(place).collect::<Result<Vec<_>, _>>();
        let lists = || value.split_whitespace().map(cell_with_values).collect::<Result<Vec<_>, _>>();
        let text = || serde_json::from_str(value).unwrap_or_else(|_| value.to_owned());
        match key {
            "name" | "title" => draft.name = Some(text()),
            "kind" | "type" => draft.kind = Some(value.parse::<NamedKind>()?),
            "variant" | "variants" | "rules" => {
                let variants =
                    words().filter(|word| !["none", "classic", "standard"].contains(word)).map(str::parse::<Variant>);
                draft.variants.get_or_insert_default().extend(variants.collect::<Result<Vec<_>, _>>()?);
            }
            "box" => draft.box_shape = Some(pair()?),
            "size" => draft.size = Some(pair()?.0),
            "columns" => self.columns = Some(number(value)?),
            "grids" => draft.grids.get_or_insert_default().extend(places()?),
            "group" => draft.groups.push(places()?),
            "candidates" => draft.candidates.extend(lists()?),
            "notes" => draft.notes.extend(lists()?),
            "marks" => draft.marks.extend(lists()?),
            "scattered" => self.scattered = value.eq_ignore_ascii_case("yes"),
            "clues" if value == "none" => self.has_no_clues = true,
            "clues" => return Err(malformed!("the clues go on the lines below `clues:`")),
            "meta" => {
                serde_json::from_str::<serde::de::IgnoredAny>(value)
                    .map_err(|error| malformed!("`meta` is not JSON: {error}"))?;
                draft.meta.extend(serde_json::from_str::<serde_json::Map<_, _>>(value).unwrap_or_default());
                self.meta = Some(value.into());
            }
            _ if FOREIGN.contains(&key) => return Err(Cause::Inexpressible(format!("the rule {key:?}"))),
            _ => draft.remark(key, &text()),
        }
        Ok(())
    }
}

/// The rule that a title speaks of. Our own headings and whole sentences are about something else.
pub(super) fn hinted_rule(text: &str) -> Option<&'static str> {
    telltale::in_title(text).filter(|_| title(text) == text && !text.ends_with('.'))
}

/// The name in a title, which may be one of our own headings: `name (9×9 sudoku): unique`.
fn title(text: &str) -> &str {
    let is_layout = |rest: &str| {
        rest.contains("): ")
            && (rest.starts_with(|first: char| first.is_ascii_digit())
                || rest.starts_with("multi")
                || NamedKind::boards().any(|board| rest.starts_with(board.name())))
    };
    text.match_indices(" (").find(|&(at, _)| is_layout(&text[at + 2..])).map_or(text, |(at, _)| &text[..at])
}

fn place(name: &str) -> Result<Place, Cause> {
    parse_place(name).ok_or_else(|| malformed!("{name:?} is no cell name like R1C1"))
}

/// Such as `R1C2=1,3,5`.
fn cell_with_values(word: &str) -> Result<(Place, ValueSet), Cause> {
    let fault = || malformed!("{word:?} is not a cell with its values, such as R1C2=1,3,5");
    let (name, values) = word.split_once('=').ok_or_else(fault)?;
    let value =
        |number: &str| number.parse::<Value>().ok().filter(|value| (1..=MAX_VALUE).contains(value)).ok_or_else(fault);
    Ok((place(name)?, values.split(',').filter(|number| !number.is_empty()).map(value).collect::<Result<_, _>>()?))
}
