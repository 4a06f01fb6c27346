//! What the browser tests run on: Node, their npm packages, Chromium and Firefox.

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};

use crate::{
    install::{may_download, need},
    shell::{RunCommand, Shell, say},
    tools,
};

pub const FOLDER: &str = "tests/browser";

/// Names the browser, for this program and for the tests.
pub const BROWSER_SETTING: &str = "WALLCHART_BROWSER";

const USUAL_BROWSERS: [&str; 10] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
];

const USUAL_FIREFOXES: [&str; 4] = [
    "firefox-esr",
    "firefox",
    "/Applications/Firefox.app/Contents/MacOS/firefox",
    r"C:\Program Files\Mozilla Firefox\firefox.exe",
];

/// A command that runs in the tests' folder.
pub fn command(shell: &Shell, program: &str, words: &[&str]) -> Command {
    let mut command = shell.command(program, words);
    command.current_dir(shell.root.join(FOLDER));
    command
}

pub fn need_packages(shell: &mut Shell) -> Result<()> {
    need(shell, &tools::node())?;
    let folder = shell.root.join(FOLDER);
    let lock = fs::read(folder.join("package-lock.json"))?;
    let installed_from = folder.join("node_modules/.installed-from");
    if fs::read(&installed_from).is_ok_and(|earlier| earlier == lock) {
        return Ok(());
    }
    say("Installing the npm packages of the browser tests");
    command(shell, "npm", &["ci"]).run()?;
    Ok(fs::write(installed_from, lock)?)
}

pub fn need_chromium(shell: &Shell) -> Result<PathBuf> {
    if let Some(chosen) = env::var_os(BROWSER_SETTING) {
        let missing = || format!("{BROWSER_SETTING} is {}, which is no program", chosen.display());
        return shell.find(&chosen).with_context(missing);
    }
    let find = || {
        let script = "require('playwright-core').chromium.executablePath()";
        let playwrights = || command(shell, "node", &["--print", script]).output().ok();
        let usual = USUAL_BROWSERS.iter().find_map(|name| shell.find(name));
        usual.or_else(|| shell.find(String::from_utf8_lossy(&playwrights()?.stdout).trim()))
    };
    let ways: [fn(&Shell) -> Result<()>; 2] =
        [|shell| from_apt(shell, "chromium"), from_playwright];
    for way in ways {
        if find().is_some() {
            break;
        }
        if let Err(cause) = way(shell) {
            say(format_args!("{cause:#}"));
        }
    }
    find().with_context(|| format!("install Chromium or Chrome, or name one in {BROWSER_SETTING}"))
}

/// `None` where there is none, and none can be installed.
pub fn firefox(shell: &Shell) -> Result<Option<PathBuf>> {
    let find = || USUAL_FIREFOXES.iter().find_map(|name| shell.find(name));
    if find().is_none() {
        from_apt(shell, "firefox-esr")?;
    }
    Ok(find())
}

fn from_apt(shell: &Shell, package: &str) -> Result<()> {
    if shell.find("apt-get").is_none() || shell.ask("id", &["-u"]).as_deref() != Some("0") {
        return Ok(());
    }
    say(format_args!("Installing {package} with apt-get"));
    shell.command("apt-get", &["update"]).run()?;
    let mut apt = shell.command("apt-get", &["install", "-y", "--no-install-recommends"]);
    apt.args([package, "fonts-liberation"]).env("DEBIAN_FRONTEND", "noninteractive").run()
}

fn from_playwright(shell: &Shell) -> Result<()> {
    ensure!(may_download(), "Not downloading Chromium: WALLCHART_REGISTRIES_ONLY is set");
    say("Downloading Playwright's Chromium");
    command(shell, "npm", &["exec", "--", "playwright-core", "install", "chromium"]).run()
}
