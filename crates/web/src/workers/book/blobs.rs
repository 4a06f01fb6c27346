//! Files as they pass between the page and the worker.

use std::{
    cell::Cell,
    io::{self, BufWriter, Write},
};

use js_sys::{Array, Uint8Array, WeakMap};
use web_sys::{Blob, FileReaderSync};

use crate::words::cause;

/// The page's number for a `Blob`, from 1. A `Blob` never changes, but it arrives in the worker as
/// a new object each time.
pub(super) type Serial = u32;

thread_local! {
    static SERIALS: WeakMap = WeakMap::new();
    static LAST: Cell<Serial> = const { Cell::new(0) };
}

pub(super) fn new_serial() -> Serial {
    LAST.set(LAST.get() + 1);
    LAST.get()
}

pub(super) fn set_serial(blob: &Blob, serial: Serial) {
    SERIALS.with(|serials| drop(serials.set(blob, &serial.into())));
}

pub(super) fn serial_of(blob: &Blob) -> Serial {
    let known = SERIALS.with(|serials| serials.get(blob).as_f64());
    let serial = known.map_or_else(new_serial, |serial| serial as Serial);
    set_serial(blob, serial);
    serial
}

/// Only a worker can do this.
pub(super) fn bytes_of(blob: &Blob) -> Result<Vec<u8>, String> {
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(blob));
    Ok(Uint8Array::new(&buffer.map_err(cause)?.into()).to_vec())
}

/// Hands what is written to the browser piece by piece, which may keep it on disk.
pub fn blob_of<T>(write: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<(T, Blob)> {
    const PIECE: usize = 1 << 20;
    let mut out = BufWriter::with_capacity(PIECE, Pieces(Array::new()));
    let outcome = write(&mut out)?;
    out.flush()?;
    let blob = Blob::new_with_blob_sequence(&out.get_ref().0);
    Ok((outcome, blob.map_err(|error| io::Error::other(cause(error)))?))
}

struct Pieces(Array);

impl Write for Pieces {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.push(gloo::file::Blob::new(bytes).as_ref());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
