use std::process::ExitCode;

fn main() -> ExitCode {
    groundsheet::run(std::env::args_os()).into()
}
