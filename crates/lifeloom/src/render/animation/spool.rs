//! The temporary file in which frames wait, compressed.

use crate::error::{Error, Result};
use flate2::{Compression, read::DeflateDecoder, write::DeflateEncoder};
use std::fs::File;
use std::io::{self, Read, Seek, Write};

#[derive(Debug)]
pub(super) struct Spool(DeflateEncoder<File>);

pub(super) struct Rewound(DeflateDecoder<File>);

impl Spool {
    pub fn new() -> Result<Self> {
        Ok(Self(DeflateEncoder::new(tempfile::tempfile().map_err(failure)?, Compression::fast())))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.0.write_all(bytes).map_err(failure)
    }

    pub fn rewind(self) -> Result<Rewound> {
        let mut file = self.0.finish().map_err(failure)?;
        file.rewind().map_err(failure)?;
        Ok(Rewound(DeflateDecoder::new(file)))
    }
}

impl Rewound {
    pub fn read(&mut self, bytes: &mut [u8]) -> Result<()> {
        self.0.read_exact(bytes).map_err(failure)
    }
}

fn failure(cause: io::Error) -> Error {
    Error::system(format!("cannot keep the animation's frames in {}: {cause}", std::env::temp_dir().display()))
}
