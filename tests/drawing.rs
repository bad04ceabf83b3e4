//! Pictures and booklets.

#![cfg(feature = "cli")]

mod common;
#[path = "common/run.rs"]
mod run;

use std::fs;

use sugu::render::{DrawError, Picture};

const NASTY: &str = "</text><script>&\"\\N) Tj \u{1b}[2J é 数";

#[test]
fn every_instance_is_drawn_with_all_its_clues() {
    for (path, puzzle) in common::instances() {
        let picture = Picture::new(&puzzle).title(None);
        if puzzle.layout().board().is_none() {
            assert_eq!(picture.svg(), Err(DrawError::NoBoard));
            assert!(picture.dot().contains(" -- "));
            continue;
        }
        let clues = puzzle.model().clues().iter().filter(|&&clue| clue != 0).count();
        assert_eq!(picture.svg().unwrap().matches("\"middle\" fill=\"#000000\"").count(), clues, "{path:?}");
        assert!(picture.pdf().unwrap().starts_with(b"%PDF"));
    }
}

#[test]
fn walls_are_black_and_thick_and_other_lines_are_not() {
    let puzzle = sugu::format::parse(". . .\n. . .\n\na a b\na a b").unwrap();
    let pixels = tiny_skia::Pixmap::decode_png(&Picture::new(&puzzle).png().unwrap()).unwrap();
    let darkness = |column: u32| (0..20).filter(|x| pixels.pixel(20 + 90 * column + x, 75).unwrap().red() < 40).count();
    assert!(darkness(1) == 0 && darkness(2) >= 6, "{} {}", darkness(1), darkness(2));
}

#[test]
fn a_name_stays_text() {
    let mut puzzle = common::instance("suguru");
    puzzle.set_name(NASTY);
    let (svg, dot) = (Picture::new(&puzzle).svg().unwrap(), Picture::new(&puzzle).dot());
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;&amp;") && !svg.contains("<script") && !svg.contains('\u{1b}'));
    assert!(dot.contains(r#"<script>&amp;\"\\N"#), "{dot}");
}

#[test]
fn a_collection_becomes_a_file_each_and_never_one_picture() {
    let scratch = tempfile::tempdir().unwrap();
    let draw = |out: &str| {
        run::sugu(
            &format!("draw instances/suguru.txt instances/graph.json --out {}/{out}", scratch.path().display()),
            "",
        )
        .code
    };
    assert_eq!((draw("both.svg"), draw("folder")), (2, 0));
    let mut files: Vec<_> =
        fs::read_dir(scratch.path().join("folder")).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    files.sort();
    assert_eq!(
        (files, scratch.path().join("both.svg").exists()),
        (vec!["0001-suguru.svg".into(), "0002-graph.dot".into()], false)
    );
}

#[test]
fn a_folder_is_one_however_many_puzzles_there_are() {
    let scratch = tempfile::tempdir().unwrap();
    for folder in ["pictures", "v1.0/"] {
        let path = scratch.path().join(folder);
        assert_eq!(run::sugu(&format!("draw instances/suguru.txt --out {}", path.display()), "").code, 0);
        assert!(path.join("0001-suguru.svg").is_file());
    }
}

#[test]
#[ignore = "needs pdftotext, from Poppler"]
fn a_booklet_has_names_levels_and_answers() {
    let (scratch, mut puzzle) = (tempfile::tempdir().unwrap(), common::instance("suguru"));
    puzzle.set_name("é 数 ) Tj");
    let path = scratch.path().join("book.pdf");
    let run = run::sugu(
        &format!("draw --per-page 4 --paper letter --out {}", path.display()),
        &(sugu::format::to_json(&puzzle) + "\n").repeat(9),
    );
    assert_eq!(run.code, 0);
    let text = String::from_utf8(std::process::Command::new("pdftotext").arg(&path).arg("-").output().unwrap().stdout)
        .unwrap();
    let counts = ["\u{c}", "medium", "Answers", "é 数 ) Tj"].map(|part| text.matches(part).count());
    assert_eq!(counts, [4, 9, 1, 18], "{text}");
}
