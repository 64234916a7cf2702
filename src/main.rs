//! The `tilejudge` command.

fn main() -> std::process::ExitCode {
    tilejudge::cli::main()
}
