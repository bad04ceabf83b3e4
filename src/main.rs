//! The `sugu` command. It uses the library's public API and nothing else.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
