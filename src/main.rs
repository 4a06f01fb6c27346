fn main() -> std::process::ExitCode {
    wallchart_cli::run()
}
