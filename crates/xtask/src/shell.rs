//! Runs programs in the project's root, with the installed tools on the path.

use std::{
    env,
    ffi::{OsStr, OsString},
    fmt::Display,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

pub struct Shell {
    pub root: PathBuf,
    /// Where tools are installed. It is outside the project, so that every clone shares it.
    pub cache: PathBuf,
    path: OsString,
}

impl Shell {
    pub fn new() -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2);
        let root = root.context("xtask is not inside the project")?.to_owned();
        let set = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let caches = set("XDG_CACHE_HOME")
            .or_else(|| set("LOCALAPPDATA"))
            .or_else(|| Some(env::home_dir()?.join(".cache")))
            .unwrap_or_else(|| root.join("target"));
        let cache = set("WALLCHART_TOOLS").unwrap_or_else(|| caches.join("wallchart-tools"));
        let path = env::var_os("PATH").unwrap_or_default();
        Ok(Self { root, cache: std::path::absolute(cache)?, path })
    }

    /// Cargo's build folder.
    pub fn target(&self) -> PathBuf {
        self.root.join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
    }

    pub fn find(&self, program: impl AsRef<OsStr>) -> Option<PathBuf> {
        which::which_in(program, Some(&self.path), &self.root).ok()
    }

    pub fn put_first_on_path(&mut self, folder: &Path) -> Result<()> {
        let rest = env::split_paths(&self.path);
        self.path = env::join_paths([folder.to_owned()].into_iter().chain(rest))?;
        Ok(())
    }

    /// Looking the program up first lets Windows run `npm`, which is a script there.
    pub fn command(&self, program: impl AsRef<OsStr>, words: &[&str]) -> Command {
        let program = program.as_ref();
        let mut command = Command::new(self.find(program).unwrap_or_else(|| program.into()));
        command.args(words).current_dir(&self.root).env("PATH", &self.path);
        // Build scripts watch these, so xtask's own values would make cargo build everything twice.
        for (name, _) in env::vars_os() {
            if name.to_str().is_some_and(describes_this_package) {
                command.env_remove(name);
            }
        }
        command
    }

    /// What the program prints, if it runs and succeeds.
    pub fn ask(&self, program: impl AsRef<OsStr>, words: &[&str]) -> Option<String> {
        let done = self.command(program, words).stderr(Stdio::null()).output().ok()?;
        done.status.success().then(|| String::from_utf8_lossy(&done.stdout).trim().to_owned())
    }
}

fn describes_this_package(variable: &str) -> bool {
    variable.starts_with("CARGO_PKG_") || variable.starts_with("CARGO_MANIFEST_")
}

pub trait RunCommand {
    /// Runs to the end, and fails if the program does.
    fn run(&mut self) -> Result<()>;
}

impl RunCommand for Command {
    fn run(&mut self) -> Result<()> {
        let name = Path::new(self.get_program()).file_stem().unwrap_or_default();
        let words: Vec<&OsStr> = [name].into_iter().chain(self.get_args()).collect();
        let line = words.join(OsStr::new(" ")).display().to_string();
        let status = self.status().with_context(|| format!("cannot start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }
}

pub fn say(news: impl Display) {
    eprintln!("==> {news}");
}
