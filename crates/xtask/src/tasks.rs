//! The tasks, step by step.

use std::{
    env::consts::EXE_SUFFIX,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::{
    browser, bundle,
    install::need,
    shell::{RunCommand, Shell, say},
    tools::{self, WASM},
};

/// What Rust's WebAssembly target uses. A stripped module no longer lists them for wasm-opt.
const WASM_FEATURES: [&str; 6] = [
    "--enable-bulk-memory",
    "--enable-multivalue",
    "--enable-mutable-globals",
    "--enable-nontrapping-float-to-int",
    "--enable-reference-types",
    "--enable-sign-ext",
];

pub fn serve(shell: &mut Shell, dev: bool, port: u16) -> Result<()> {
    let mut trunk = trunk(shell, "serve", dev)?;
    say(format_args!("Building the app. It will be at http://127.0.0.1:{port}/ until Ctrl-C"));
    trunk.args(["--port", &port.to_string()]).run()
}

pub fn dist(shell: &mut Shell) -> Result<()> {
    let folder = shell.root.join("dist");
    build_app(shell, &folder, false)?;
    bundle::zip(&folder, &folder.with_extension("zip"))?;
    say(format_args!(
        "The app is in {0} and {0}.zip: copy either to any static host",
        folder.display()
    ));
    Ok(())
}

/// A quick build gets no service worker, which would go on showing the build before.
pub fn stamp(shell: &Shell) -> Result<()> {
    match std::env::var_os("TRUNK_STAGING_DIR") {
        Some(folder)
            if std::env::var("TRUNK_PROFILE").is_ok_and(|profile| profile == "release") =>
        {
            bundle::stamp(&shell.root, Path::new(&folder))
        }
        _ => Ok(()),
    }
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
        subjects.iter().map(|subject| format!("{subject}.test.js").into()).collect()
    };
    let mut node = node_with_app(shell, !everything, "dev")?;
    say("Running the browser tests");
    node.args(["--test", "--test-reporter=spec", "--test-concurrency=1"]).args(files).run()
}

pub fn bench_app(shell: &mut Shell, tables: &[String]) -> Result<()> {
    node_with_app(shell, false, "release")?.arg("bench.js").args(tables).run()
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

/// Node, told where to find a browser and fresh builds of the app and the command.
fn node_with_app(shell: &mut Shell, dev: bool, command_profile: &str) -> Result<Command> {
    browser::need_packages(shell)?;
    let chromium = browser::need_chromium(shell)?;
    let app = shell.target().join("app");
    build_app(shell, &app, dev)?;
    say("Building the command");
    shell.command("cargo", &["build", "--profile", command_profile]).run()?;
    let built = if command_profile == "dev" { "debug" } else { command_profile };
    let command = shell.target().join(built).join(format!("wallchart{EXE_SUFFIX}"));

    let mut node = browser::command(shell, "node", &[]);
    node.env(browser::BROWSER_SETTING, chromium)
        .env("WALLCHART_APP", app)
        .env("WALLCHART_COMMAND", command);
    Ok(node)
}

fn build_app(shell: &mut Shell, folder: &Path, dev: bool) -> Result<()> {
    let mut trunk = trunk(shell, "build", dev)?;
    say("Building the app");
    trunk.args(["--public-url", "./", "--dist"]).arg(folder).run()?;
    if !dev {
        shrink(shell, folder)?;
    }
    bundle::stamp(&shell.root, folder)
}

/// Trunk would fail without wasm-opt. Here it is a bonus, so it runs afterwards.
fn shrink(shell: &mut Shell, folder: &Path) -> Result<()> {
    if let Err(cause) = need(shell, &tools::wasm_opt()) {
        say(format_args!("The app will work, but is a little larger, because {cause:#}"));
        return Ok(());
    }
    say("Shrinking the app with wasm-opt");
    for (path, file) in bundle::files_under(folder)? {
        let name = path.rsplit('/').next().unwrap_or(&path);
        if name.ends_with(".wasm") {
            let is_page = name.starts_with("app") || name.starts_with("whole");
            let mut wasm_opt = shell.command("wasm-opt", &WASM_FEATURES);
            wasm_opt.arg(if is_page { "-Oz" } else { "-O2" });
            wasm_opt.arg(&file).arg("--output").arg(&file).run()?;
        }
    }
    Ok(())
}

fn trunk(shell: &mut Shell, action: &str, dev: bool) -> Result<Command> {
    tools::need_wasm_target(shell)?;
    need(shell, &tools::trunk())?;
    need(shell, &tools::wasm_bindgen(shell)?)?;
    // Offline, trunk fetches no tools of its own, but neither does the cargo that it runs.
    shell.command("cargo", &["fetch", "--locked"]).run()?;
    let release = if dev { "--release=false" } else { "--release=true" };
    Ok(shell.command("trunk", &[action, "--offline=true", release]))
}

fn files_in(folder: &Path) -> Result<impl Iterator<Item = PathBuf> + use<>> {
    let mut files: Vec<PathBuf> = fs::read_dir(folder)?.flatten().map(|file| file.path()).collect();
    files.sort();
    Ok(files.into_iter())
}
