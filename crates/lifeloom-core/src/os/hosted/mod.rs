//! Memory, threads and files on an ordinary computer.

mod memory;
mod pages;
mod threads;

pub use memory::memory_allowance;
pub(crate) use pages::Pages;
pub(crate) use std::fs::File as ScratchFile;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
pub(crate) use std::thread::sleep;
pub(crate) use tempfile::tempfile as scratch_file;
pub use threads::cores;
pub(crate) use threads::{Pool, with_stack};

pub(crate) fn open_file(path: &str) -> io::Result<impl Read> {
    std::fs::File::open(path)
}

/// The bytes of an ordinary file, if there is one at `path`.
pub(crate) fn read_if_file(path: &Path, limit: u64) -> Option<io::Result<Vec<u8>>> {
    let length = path.metadata().ok().filter(|found| found.is_file())?.len();
    let too_large = || io::Error::other(format!("it is larger than the limit of {}", bytesize::ByteSize(limit)));
    Some(if length > limit { Err(too_large()) } else { std::fs::read(path) })
}

/// The folders that an environment variable lists, as `PATH` does.
pub(crate) fn folders_in_variable(name: &str) -> Vec<PathBuf> {
    let list = std::env::var_os(name).unwrap_or_default();
    std::env::split_paths(&list).filter(|folder| !folder.as_os_str().is_empty()).collect()
}

/// Where scratch files are, for messages.
pub(crate) fn scratch_place() -> String {
    std::env::temp_dir().display().to_string()
}
