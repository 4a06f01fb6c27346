//! Puts a tool on the shell's path: one that is there already, or one installed into the cache.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail};

use crate::{
    shell::{RunCommand, Shell, say},
    tools::Tool,
};

/// Installs the tool into the folder. `None` if this computer does not offer that way.
type InstallMethod = fn(&Shell, &Tool, &Path) -> Option<Result<()>>;

/// The quickest first.
const WAYS: [InstallMethod; 3] = [from_conda, from_makers, from_source];

pub fn need(shell: &mut Shell, tool: &Tool) -> Result<()> {
    if shell.find(tool.program).is_some_and(|found| suits(shell, tool, &found)) {
        return Ok(());
    }
    let folder = shell.cache.join(format!("{}-{}", tool.program, tool.version));
    let mut ways = WAYS.iter();
    loop {
        if let Some(programs) = installed(shell, tool, &folder) {
            return shell.put_first_on_path(&programs);
        }
        let Some(way) = ways.next() else {
            bail!("{} {} could not be installed: put it on PATH", tool.program, tool.version);
        };
        if folder.exists() {
            let removed = fs::remove_dir_all(&folder);
            removed.with_context(|| format!("cannot clear {}", folder.display()))?;
        }
        if let Some(Err(cause)) = way(shell, tool, &folder) {
            say(format_args!("That did not work: {cause:#}"));
        }
    }
}

/// Whether programs may be fetched from their makers' sites, as well as from package registries.
pub fn may_download() -> bool {
    env::var_os("WALLCHART_REGISTRIES_ONLY").is_none_or(|value| value.is_empty())
}

fn suits(shell: &Shell, tool: &Tool, program: &Path) -> bool {
    shell.ask(program, &["--version"]).is_some_and(|answer| tool.is_suited_by(&answer))
}

/// The folder that holds the working program. Each way has its own layout, and an archive may
/// wrap it in one more folder.
fn installed(shell: &Shell, tool: &Tool, folder: &Path) -> Option<PathBuf> {
    let inner = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    let file = format!("{}{}", tool.program, env::consts::EXE_SUFFIX);
    [folder.to_owned()]
        .into_iter()
        .chain(inner)
        .flat_map(|place| [place.join("bin"), place])
        .find(|place| place.join(&file).is_file() && suits(shell, tool, &place.join(&file)))
}

fn announce(tool: &Tool, how: &str, folder: &Path) {
    say(format_args!(
        "Installing {} {} in {}: {how}",
        tool.program,
        tool.version,
        folder.display()
    ));
}

fn from_conda(shell: &Shell, tool: &Tool, folder: &Path) -> Option<Result<()>> {
    let package = tool.conda.as_deref()?;
    let conda = ["micromamba", "mamba", "conda"].into_iter().find_map(|name| shell.find(name))?;
    announce(tool, "from conda-forge", folder);
    let words = ["create", "--yes", "--quiet", "--override-channels", "-c", "conda-forge", package];
    Some(shell.command(conda, &words).arg("--prefix").arg(folder).run())
}

fn from_makers(shell: &Shell, tool: &Tool, folder: &Path) -> Option<Result<()>> {
    let address = tool.download.as_deref().filter(|_| may_download())?;
    shell.find("curl").and(shell.find("tar"))?;
    announce(tool, "its makers' build", folder);
    Some(unpack(shell, address, folder))
}

/// Linux, macOS and Windows all come with curl and tar, and the tar of Windows reads zip files.
fn unpack(shell: &Shell, address: &str, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let fetch = ["--fail", "--location", "--progress-bar", "--connect-timeout", "15", address];
    shell.command("curl", &fetch).args(["--output", "archive"]).current_dir(folder).run()?;
    shell.command("tar", &["-xf", "archive"]).current_dir(folder).run()?;
    Ok(fs::remove_file(folder.join("archive"))?)
}

fn from_source(shell: &Shell, tool: &Tool, folder: &Path) -> Option<Result<()>> {
    let package = tool.cargo?;
    announce(tool, "building it takes a few minutes, this once", folder);
    // Unoptimised, it is built in a fraction of the time and is still quick enough.
    let mut cargo = shell.command("cargo", &["install", "--debug", "--version", &tool.version]);
    Some(cargo.args(package).arg("--root").arg(folder).env("CARGO_PROFILE_DEV_DEBUG", "0").run())
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;
    use crate::tools::Accepts;

    #[test]
    fn a_program_is_found_inside_an_unpacked_archive_only_at_the_right_version() {
        let scratch = tempfile::tempdir().unwrap();
        let at = |path: &str| scratch.path().join(path);
        fs::create_dir_all(at("gadget-1.2/bin")).unwrap();
        fs::write(at("gadget-1.2/bin/gadget"), "#!/bin/sh\necho gadget 1.2\n").unwrap();
        fs::set_permissions(at("gadget-1.2/bin/gadget"), fs::Permissions::from_mode(0o755))
            .unwrap();
        let shell = Shell::new().unwrap();
        let mut pack = shell.command("tar", &["-czf", "gadget.tar.gz", "gadget-1.2"]);
        pack.current_dir(scratch.path()).run().unwrap();

        unpack(&shell, &format!("file://{}", at("gadget.tar.gz").display()), &at("cache")).unwrap();

        let gadget = |version: &str| Tool {
            program: "gadget",
            version: version.to_owned(),
            accepts: Accepts::Exactly,
            download: None,
            conda: None,
            cargo: None,
        };
        let find = |version| installed(&shell, &gadget(version), &at("cache"));
        assert_eq!(find("1.2"), Some(at("cache/gadget-1.2/bin")));
        assert_eq!(find("1.3"), None);
    }
}
