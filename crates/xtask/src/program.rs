//! The app's WebAssembly: one program, split into parts that are fetched as they are needed.

use std::{collections::BTreeMap, convert::Infallible, fs, io::Write, path::Path};

use anyhow::{Result, anyhow};
use lzma_rust2::{Lzma2Options, Lzma2Writer};
use rayon::prelude::*;
use wasm_encoder::{Module, reencode::Reencode};
use wasm_split_cli_support::{Options, transform};

use crate::{
    install::need,
    shell::{RunCommand, Shell, say},
    tools::{self, WASM},
};

/// The script that starts the program.
pub const START: &str = "start.js";

/// For a smaller file, reading the first part takes the packer too long to be worth it.
const WORTH_A_DICTIONARY: usize = 30_000;

/// Writes the parts, the unpacker and [`START`] into a folder. A quick build is not packed.
pub fn build(shell: &mut Shell, folder: &Path, dev: bool) -> Result<()> {
    tools::need_wasm_target(shell)?;
    need(shell, &tools::wasm_bindgen(shell)?)?;
    let (profile, built) = if dev { ("dev", "debug") } else { ("web", "web") };
    let build = ["build", "--locked", "-p", "wallchart-web", "-p", "wallchart-unpack"];
    shell.command("cargo", &build).args(["--target", WASM, "--profile", profile]).run()?;
    let built = shell.target().join(WASM).join(built);

    say("Splitting the program into its parts");
    let scratch = tempfile::tempdir_in(&built)?;
    let (whole, main) = (fs::read(built.join("app.wasm"))?, scratch.path().join("main.wasm"));
    let mut options = Options::new(&whole);
    (options.output_dir, options.main_out_path) = (scratch.path(), &main);
    let split = transform(options).map_err(|cause| anyhow!("cannot split the program: {cause}"))?;
    let (bindings, main) = bind(shell, &main, scratch.path())?;
    let unpacker = bind(shell, &built.join("wallchart_unpack.wasm"), scratch.path())?;
    fs::write(folder.join("unpack.wasm"), stripped(&unpacker.1)?)?;

    let main = if dev { main } else { stripped(&main)? };
    let write_main = || {
        let bytes = if dev { main.clone() } else { packed(&main, None)? };
        anyhow::Ok(fs::write(folder.join("main.bin"), bytes)?)
    };
    let write_part = |path: &Path| {
        let mut bytes = fs::read(path)?;
        if !dev {
            bytes = stripped(&bytes)?;
            bytes = packed(&bytes, (bytes.len() > WORTH_A_DICTIONARY).then_some(&main))?;
        }
        let name = path.strip_prefix(scratch.path())?.with_extension("bin");
        anyhow::Ok(fs::write(folder.join(name), bytes)?)
    };
    let write_parts = || split.split_modules.par_iter().try_for_each(|path| write_part(path));
    let (first, others) = rayon::join(write_main, write_parts);
    first.and(others)?;

    let files = |stems: Vec<String>| Vec::from_iter(stems.iter().map(|it| format!("{it}.bin")));
    let parts = split.prefetch_map.into_iter().map(|(part, stems)| (part, files(stems)));
    let parts = BTreeMap::from_iter(parts);
    let script = [
        format!("const PARTS = {parts:?};\nconst IS_PACKED = {};", !dev),
        format!("const bindings = {bindings};\nconst unpackerBindings = {};", unpacker.0),
        fs::read_to_string(shell.root.join("www").join(START))?,
    ];
    Ok(fs::write(folder.join(START), script.join("\n"))?)
}

/// wasm-bindgen's script, as a function, and its module. The script calls `require` for the
/// functions that load the other parts.
fn bind(shell: &Shell, module: &Path, scratch: &Path) -> Result<(String, Vec<u8>)> {
    let options = ["--target", "no-modules", "--keep-lld-exports", "--out-name", "bound"];
    let mut bindgen = shell.command("wasm-bindgen", &options);
    bindgen.args(["--no-demangle", "--out-dir"]).args([scratch, module]).run()?;
    let script = fs::read_to_string(scratch.join("bound.js"))?;
    let function = format!("function (require) {{\n{script}\nreturn wasm_bindgen;\n}}");
    Ok((function, fs::read(scratch.join("bound_bg.wasm"))?))
}

/// Without its names, and without the padding that the linker leaves in numbers that may move.
fn stripped(module: &[u8]) -> Result<Vec<u8>> {
    struct WithoutNames;
    impl Reencode for WithoutNames {
        type Error = Infallible;

        fn parse_custom_section(
            &mut self,
            _: &mut Module,
            _: wasmparser::CustomSectionReader<'_>,
        ) -> Result<(), wasm_encoder::reencode::Error> {
            Ok(())
        }
    }
    let mut written = Module::new();
    WithoutNames.parse_core_module(&mut written, wasmparser::Parser::new(0), module)?;
    Ok(written.finish())
}

/// As `wallchart-unpack` reads it.
fn packed(bytes: &[u8], earlier: Option<&[u8]>) -> Result<Vec<u8>> {
    let mut options = Lzma2Options::with_preset(6);
    // Instructions are not aligned, so a byte's position says nothing about it.
    (options.lzma_options.lc, options.lzma_options.pb) = (4, 0);
    options.lzma_options.preset_dict = earlier.map(<[u8]>::to_vec);
    let mut writer = Lzma2Writer::new(Vec::new(), options);
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}
