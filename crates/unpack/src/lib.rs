//! The app's parts come as LZMA2, which is a quarter smaller than gzip and needs nothing of the host.
//! No browser reads it, so this small program does. `xtask/src/program.rs` is the other end.

use std::io::Read;

use lzma_rust2::Lzma2Reader;
use wasm_bindgen::prelude::wasm_bindgen;

/// That of the packer's preset.
const DICTIONARY_BYTES: u32 = 8 << 20;

/// `earlier` is the first part, which the others refer to. `None` if the file is damaged.
#[wasm_bindgen]
pub fn unpack(packed: &[u8], earlier: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut reader = Lzma2Reader::new(packed, DICTIONARY_BYTES, Some(earlier));
    reader.read_to_end(&mut bytes).ok().map(|_| bytes)
}
