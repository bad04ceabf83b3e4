//! Words in a title or a rules text that give away a rule which the puzzle itself does not state.

use super::Cause;

/// Names of rules and variants, as words in lower case.
const NAMES: [&str; 27] = [
    "anti king",
    "antiking",
    "antiknight",
    "argyle",
    "arrow",
    "asterisk",
    "consecutive",
    "diagonal",
    "disjoint",
    "futoshiki",
    "girandola",
    "greater than",
    "hyper sudoku",
    "hypersudoku",
    "killer",
    "knight",
    "kropki",
    "nonconsecutive",
    "odd even",
    "renban",
    "sandwich",
    "sudoku x",
    "sudokux",
    "thermo",
    "thermometer",
    "windoku",
    "x sudoku",
];

/// Words that are innocent in a title, but not in a statement of the rules.
const TERMS: [&str; 6] = ["cage", "diagonally", "king", "palindrome", "sum", "whisper"];

/// Those names that a variant can account for.
const OF_VARIANTS: [&str; 12] = [
    "anti king",
    "antiking",
    "antiknight",
    "diagonal",
    "disjoint",
    "hyper sudoku",
    "hypersudoku",
    "knight",
    "sudoku x",
    "sudokux",
    "windoku",
    "x sudoku",
];

/// Refuses a puzzle whose title speaks of `rule`, unless its kind or its variants were given.
pub(super) fn settle(rule: &str, has_kind: bool, has_variants: bool) -> Result<(), Cause> {
    let advice = match OF_VARIANTS.contains(&rule) {
        _ if has_kind => return Ok(()),
        true if has_variants => return Ok(()),
        true => "give the rules with --variant, or if it is a plain puzzle say so with --kind",
        false => "sugu has no such variant, and if the puzzle has no such rule, say so with --kind",
    };
    Err(Cause::Ambiguous(format!("the title says {rule:?}, so this could be a variant or a plain puzzle: {advice}")))
}

pub(super) fn in_title(title: &str) -> Option<&'static str> {
    said(title, &NAMES).next()
}

pub(super) fn in_rules(rules: &str) -> impl Iterator<Item = &'static str> {
    said(rules, &NAMES).chain(said(rules, &TERMS))
}

/// The phrases that stand in `text` as whole words, singular or plural.
fn said(text: &str, phrases: &'static [&str]) -> impl Iterator<Item = &'static str> + use<> {
    let lower = text.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty());
    let text = words.fold(String::from(" "), |text, word| text + word + " ");
    let stands = move |phrase: &&str| {
        text.match_indices(phrase).any(|(at, _)| {
            let after = &text[at + phrase.len()..];
            text[..at].ends_with(' ') && after.strip_prefix('s').unwrap_or(after).starts_with(' ')
        })
    };
    phrases.iter().copied().filter(stands)
}
