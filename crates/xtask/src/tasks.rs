//! The tasks, step by step.

use std::{
    env::{self, consts::EXE_SUFFIX},
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::{
    browser, bundle, help,
    install::need,
    one_file, program,
    shell::{RunCommand, Shell, say},
    tools::{self, WASM},
};

/// The browser tests that also run in Firefox: each of the jobs, and the one file.
const MAIN_SUBJECTS: [&str; 8] =
    ["book", "compare", "import", "one-file", "publish", "running", "standings", "teams-running"];

/// How the command is built.
#[derive(Clone, Copy, PartialEq)]
enum Profile {
    Debug,
    Release,
}

pub fn serve(shell: &mut Shell, dev: bool, port: u16) -> Result<()> {
    let mut trunk = trunk(shell, "serve", dev)?;
    say(format_args!("Building the app. It will be at http://127.0.0.1:{port}/ until Ctrl-C"));
    trunk.args(["--port", &port.to_string()]).run()
}

pub fn dist(shell: &mut Shell) -> Result<()> {
    let folder = shell.root.join("dist");
    build_app(shell, &folder, false)?;
    bundle::zip(&folder, &folder.with_extension("zip"))?;
    one_file::write(&folder, &shell.root.join(one_file::NAME))?;
    say("Open Wallchart.html with a double click, or copy dist/ or dist.zip to any static host");
    Ok(())
}

/// A quick build gets no service worker, which would go on showing the build before.
pub fn assemble(shell: &mut Shell) -> Result<()> {
    let folder = PathBuf::from(env::var_os("TRUNK_STAGING_DIR").context("only trunk runs this")?);
    let dev = env::var("TRUNK_PROFILE").is_ok_and(|profile| profile != "release");
    help::build(&shell.root, &folder)?;
    program::build(shell, &folder, dev)?;
    if dev { Ok(()) } else { bundle::stamp(&shell.root, &folder) }
}

pub fn test(shell: &mut Shell, subjects: &[String]) -> Result<()> {
    let everything = subjects.is_empty();
    let files: Vec<PathBuf> = if everything {
        say("Running the Rust tests");
        shell.command("cargo", &["test", "--workspace", "--exclude", "xtask"]).run()?;
        // Windows cannot replace a program while it runs, and this builds the tests alone.
        shell.command("cargo", &["test", "--package", "xtask", "--bins"]).run()?;
        let is_test = |file: &PathBuf| file.to_string_lossy().ends_with(".test.js");
        files_in(&shell.root.join(browser::FOLDER))?.filter(is_test).collect()
    } else {
        subjects.iter().map(|subject| file_of(subject)).collect()
    };
    let chromium = prepare_browser(shell, !everything, Profile::Debug)?;
    if everything || files.contains(&file_of("one-file")) {
        one_file::write(&shell.target().join("app"), &shell.target().join(one_file::NAME))?;
    }
    let run = |browser: &Path, files: &[PathBuf]| {
        say(format_args!("Running the browser tests in {}", browser.display()));
        let mut node = node(shell, browser, Profile::Debug);
        node.envs((!everything).then_some(("WALLCHART_QUICK_BUILD", "1")));
        node.args(["--test", "--test-reporter=spec", "--test-concurrency=1"]).args(files).run()
    };
    run(&chromium, &files)?;
    if everything {
        match browser::firefox(shell)? {
            Some(firefox) => run(&firefox, &MAIN_SUBJECTS.map(file_of))?,
            None => say("Firefox was not tried: install it, and the main tests run there too"),
        }
    }
    Ok(())
}

fn file_of(subject: &str) -> PathBuf {
    format!("{subject}.test.js").into()
}

/// Makes the pictures of the README and the guides, from the app as it now is.
pub fn pictures(shell: &mut Shell) -> Result<()> {
    let chromium = prepare_browser(shell, true, Profile::Debug)?;
    node(shell, &chromium, Profile::Debug).arg("pictures.js").run()
}

pub fn bench_app(shell: &mut Shell, tables: &[String]) -> Result<()> {
    let chromium = prepare_browser(shell, false, Profile::Release)?;
    node(shell, &chromium, Profile::Release).arg("bench.js").args(tables).run()
}

pub fn lint(shell: &mut Shell) -> Result<()> {
    tools::need_component(shell, "rustfmt", "fmt")?;
    tools::need_component(shell, "clippy", "clippy")?;
    tools::need_wasm_target(shell)?;
    browser::need_packages(shell)?;

    say("Checking the formatting of the Rust");
    shell.command("cargo", &["fmt", "--all", "--check"]).run()?;
    shell.command("cargo", &["fmt", "--check", "--manifest-path", "fuzz/Cargo.toml"]).run()?;
    say("Checking the JavaScript and the style sheets");
    browser::command(shell, "npm", &["run", "--silent", "lint"]).run()?;
    let native = ["--workspace", "--all-targets"].as_slice();
    for scope in [native, &["--package", "wallchart-web", "--target", WASM]] {
        say(format_args!("Running clippy {}", scope.join(" ")));
        shell.command("cargo", &["clippy"]).args(scope).args(["--", "-D", "warnings"]).run()?;
    }
    Ok(())
}

/// Makes fresh builds of the app and the command, and gives the browser to open the app in.
fn prepare_browser(shell: &mut Shell, dev: bool, command: Profile) -> Result<PathBuf> {
    browser::need_packages(shell)?;
    let chromium = browser::need_chromium(shell)?;
    build_app(shell, &shell.target().join("app"), dev)?;
    say("Building the command");
    shell
        .command("cargo", &["build"])
        .args((command == Profile::Release).then_some("--release"))
        .run()?;
    Ok(chromium)
}

/// Node, told where to find those.
fn node(shell: &Shell, browser: &Path, command: Profile) -> Command {
    let built = if command == Profile::Release { "release" } else { "debug" };
    let (mut node, target) = (browser::command(shell, "node", &[]), shell.target());
    node.env(browser::BROWSER_SETTING, browser)
        .env("WALLCHART_APP", target.join("app"))
        .env("WALLCHART_FILE", target.join(one_file::NAME))
        .env("WALLCHART_COMMAND", target.join(built).join(format!("wallchart{EXE_SUFFIX}")));
    node
}

fn build_app(shell: &mut Shell, folder: &Path, dev: bool) -> Result<()> {
    let mut trunk = trunk(shell, "build", dev)?;
    say("Building the app");
    trunk.args(["--public-url", "./", "--dist"]).arg(folder).run()?;
    bundle::stamp(&shell.root, folder)
}

fn trunk(shell: &mut Shell, action: &str, dev: bool) -> Result<Command> {
    need(shell, &tools::trunk())?;
    let release = if dev { "--release=false" } else { "--release=true" };
    Ok(shell.command("trunk", &[action, release]))
}

fn files_in(folder: &Path) -> Result<impl Iterator<Item = PathBuf> + use<>> {
    let mut files: Vec<PathBuf> = fs::read_dir(folder)?.flatten().map(|file| file.path()).collect();
    files.sort();
    Ok(files.into_iter())
}
