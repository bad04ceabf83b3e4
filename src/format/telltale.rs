//! Words in a title or a rules text that give away a rule which the puzzle itself does not state.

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
