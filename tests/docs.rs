//! The manual's examples are run, and must print what the manual says.
//!
//! In a `console` block, a line that starts with `$ sugu` is a command and the lines below it are its output.

#![cfg(feature = "cli")]

#[path = "common/run.rs"]
mod run;

use std::path::Path;

fn pages() -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension() == Some("md".as_ref())).chain([root.join("README.md")]);
    pages.map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn examples_print_what_they_show() {
    let mut examples = 0;
    for page in pages() {
        for block in page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap()) {
            let (command, shown) = block.split_once('\n').unwrap();
            let arguments =
                command.strip_prefix("$ sugu ").or(command.strip_prefix("$ cargo run --release -- ")).unwrap();
            assert_eq!(run::sugu(&format!("{arguments} --boards"), "").out, shown, "{command}");
            examples += 1;
        }
    }
    assert!(examples > 8);
}

#[test]
fn commands_in_tables_run() {
    let pages = pages();
    let cells = pages
        .iter()
        .flat_map(|page| page.lines())
        .filter(|line| line.starts_with('|'))
        .flat_map(|line| line.split('`'));
    let commands: Vec<_> =
        cells.filter_map(|cell| cell.strip_prefix("sugu ")).filter(|command| command.contains("instances/")).collect();
    assert!(commands.len() > 3);
    for command in commands {
        let run = run::sugu(command, "");
        assert!(run.code <= 1 && !run.out.is_empty(), "{command}: {}", run.err);
    }
}
