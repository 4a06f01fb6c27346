//! The programs that the tasks need, and the versions that will do.

use std::{
    env::consts::{ARCH, OS},
    fs,
};

use anyhow::{Context, Result};

use crate::shell::{RunCommand, Shell, say};

pub const WASM: &str = "wasm32-unknown-unknown";

pub struct Tool {
    pub program: &'static str,
    /// The version to install.
    pub version: String,
    /// Whether a version that is already there will do.
    pub accepts: Accepts,
    /// The address of its makers' own build for this computer, as a `.tar.gz` or `.zip`.
    pub download: Option<String>,
    /// Its package on conda-forge, with the version.
    pub conda: Option<String>,
    /// The words for `cargo install`.
    pub cargo: Option<&'static [&'static str]>,
}

pub enum Accepts {
    Exactly,
    OrLater,
}

impl Tool {
    /// `answer` is what the program prints for `--version`.
    pub fn is_suited_by(&self, answer: &str) -> bool {
        let (found, wanted) = (numbers(answer), numbers(&self.version));
        match self.accepts {
            Accepts::Exactly => found == wanted,
            Accepts::OrLater => found >= wanted,
        }
    }
}

/// The first run of numbers with dots between them.
fn numbers(text: &str) -> Vec<u32> {
    let mut runs = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    let first = runs.find(|run| run.starts_with(|letter: char| letter.is_ascii_digit()));
    first.unwrap_or_default().split('.').map_while(|part| part.parse().ok()).collect()
}

pub fn trunk() -> Tool {
    let version = "0.21.14";
    let file = match (OS, ARCH) {
        ("linux", "x86_64" | "aarch64") => Some("unknown-linux-gnu.tar.gz"),
        ("macos", _) => Some("apple-darwin.tar.gz"),
        ("windows", "x86_64") => Some("pc-windows-msvc.zip"),
        _ => None,
    };
    Tool {
        program: "trunk",
        version: version.to_owned(),
        accepts: Accepts::OrLater,
        download: file
            .map(|file| release("trunk-rs/trunk", &format!("v{version}/trunk-{ARCH}-{file}"))),
        conda: Some(format!("trunk={version}")),
        cargo: Some(&["trunk", "--locked"]),
    }
}

/// The program must be of the same version as the library in `Cargo.lock`.
pub fn wasm_bindgen(shell: &Shell) -> Result<Tool> {
    let lock =
        fs::read_to_string(shell.root.join("Cargo.lock")).context("cannot read Cargo.lock")?;
    let mut entry = lock.lines().skip_while(|line| *line != r#"name = "wasm-bindgen""#);
    let version = entry.nth(1).and_then(|line| line.split('"').nth(1));
    let version = version.context("Cargo.lock does not name wasm-bindgen")?;
    let system = match (OS, ARCH) {
        ("linux", "x86_64") => Some("unknown-linux-musl"),
        ("linux", "aarch64") => Some("unknown-linux-gnu"),
        ("macos", _) => Some("apple-darwin"),
        ("windows", "x86_64") => Some("pc-windows-msvc"),
        _ => None,
    };
    let file = |system| format!("{version}/wasm-bindgen-{version}-{ARCH}-{system}.tar.gz");
    Ok(Tool {
        program: "wasm-bindgen",
        version: version.to_owned(),
        accepts: Accepts::Exactly,
        download: system.map(|system| release("wasm-bindgen/wasm-bindgen", &file(system))),
        conda: None,
        cargo: Some(&["wasm-bindgen-cli", "--bin", "wasm-bindgen"]),
    })
}

pub fn node() -> Tool {
    Tool {
        program: "node",
        version: "20".to_owned(),
        accepts: Accepts::OrLater,
        download: None,
        conda: Some("nodejs>=20".to_owned()),
        cargo: None,
    }
}

fn release(repository: &str, file: &str) -> String {
    format!("https://github.com/{repository}/releases/download/{file}")
}

pub fn need_wasm_target(shell: &Shell) -> Result<()> {
    let folder = shell.ask("rustc", &["--print", "target-libdir", "--target", WASM]);
    if folder.is_some_and(|folder| fs::exists(folder).unwrap_or(false)) {
        return Ok(());
    }
    say("Adding Rust's WebAssembly target");
    let added = shell.command("rustup", &["target", "add", WASM]).run();
    added.with_context(|| format!("install Rust's {WASM} target, then try again"))
}

/// `subcommand` is what the component adds to cargo.
pub fn need_component(shell: &Shell, component: &str, subcommand: &str) -> Result<()> {
    if shell.ask("cargo", &[subcommand, "--version"]).is_some() {
        return Ok(());
    }
    say(format_args!("Adding {component}"));
    shell.command("rustup", &["component", "add", component]).run()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_later_version_will_do_but_not_an_earlier() {
        assert!(node().is_suited_by("v20.20.2"));
        assert!(!trunk().is_suited_by("trunk 0.21.9"));
        assert!(!trunk().is_suited_by("no version here"));
    }

    #[test]
    fn wasm_bindgen_must_be_the_version_in_the_lock_file() {
        let tool = wasm_bindgen(&Shell::new().unwrap()).unwrap();
        assert!(tool.is_suited_by(&format!("wasm-bindgen {} (1a2b3c)", tool.version)));
        assert!(!tool.is_suited_by("wasm-bindgen 0.2.9999"));
    }
}
