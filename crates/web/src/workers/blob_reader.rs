//! A file of any size, read in a worker a piece at a time.

use std::io::{self, Read, Seek, SeekFrom};

use js_sys::Uint8Array;
use web_sys::{Blob, FileReaderSync};

use crate::words::cause;

const PIECE: u64 = 1 << 22;

pub(super) struct BlobReader<F> {
    blob: Blob,
    place: u64,
    /// The piece that the browser last gave, and where it begins.
    piece: (u64, Uint8Array),
    fetched: u64,
    /// Is told what share of the file has been fetched.
    progress: F,
}

impl<F: FnMut(f64)> BlobReader<F> {
    pub fn new(blob: Blob, progress: F) -> Self {
        Self { blob, place: 0, piece: (0, Uint8Array::new_with_length(0)), fetched: 0, progress }
    }

    fn fetch(&mut self) -> io::Result<()> {
        let slice =
            self.blob.slice_with_f64_and_f64(self.place as f64, (self.place + PIECE) as f64);
        let buffer = slice.and_then(|slice| FileReaderSync::new()?.read_as_array_buffer(&slice));
        let bytes =
            Uint8Array::new(&buffer.map_err(|error| io::Error::other(cause(error)))?.into());
        (self.progress)((self.fetched as f64 / self.blob.size().max(1.0)).min(1.0));
        self.fetched += u64::from(bytes.length());
        self.piece = (self.place, bytes);
        Ok(())
    }
}

impl<F: FnMut(f64)> Read for BlobReader<F> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if !(self.piece.0..self.piece.0 + u64::from(self.piece.1.length())).contains(&self.place) {
            self.fetch()?;
        }
        let start = (self.place - self.piece.0) as u32;
        let count = into.len().min((self.piece.1.length() - start) as usize);
        self.piece.1.subarray(start, start + count as u32).copy_to(&mut into[..count]);
        self.place += count as u64;
        Ok(count)
    }
}

impl<F> Seek for BlobReader<F> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let place = match to {
            SeekFrom::Start(place) => Some(place),
            SeekFrom::End(step) => (self.blob.size() as u64).checked_add_signed(step),
            SeekFrom::Current(step) => self.place.checked_add_signed(step),
        };
        self.place = place.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.place)
    }
}
