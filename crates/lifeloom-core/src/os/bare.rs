//! Memory, threads and files where there is no operating system: one thread, and everything on the heap.

use bytemuck::Zeroable;
use std::io::{self, Cursor};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

/// A quarter of what 32 bits can address, since a browser may grant no more than half.
pub fn memory_allowance() -> u64 {
    1 << 30
}

pub fn cores() -> usize {
    1
}

pub(crate) struct Pool;

impl Pool {
    pub fn new(_threads: usize) -> Self {
        Self
    }

    pub fn threads(&self) -> usize {
        1
    }

    pub fn side_by_side<T>(&self, items: &mut [T], work: impl Fn(usize, &mut T)) {
        items.iter_mut().enumerate().for_each(|(number, item)| work(number, item));
    }

    pub fn for_each<T>(&self, items: &mut [T], work: impl Fn(&mut T)) {
        items.iter_mut().for_each(work);
    }
}

/// No other thread could use the time.
pub(crate) fn sleep(_time: std::time::Duration) {}

/// The only stack is the one that the program was linked with.
pub(crate) fn with_stack<T>(_bytes: usize, _work: impl FnOnce() -> T) -> Option<T> {
    None
}

pub(crate) fn open_file(_path: &str) -> io::Result<io::Empty> {
    Err(io::Error::other("there are no files here"))
}

pub(crate) fn read_if_file(_path: &Path, _limit: u64) -> Option<io::Result<Vec<u8>>> {
    None
}

pub(crate) fn folders_in_variable(_name: &str) -> Vec<PathBuf> {
    Vec::new()
}

pub(crate) type ScratchFile = Cursor<Vec<u8>>;

pub(crate) fn scratch_file() -> io::Result<ScratchFile> {
    Ok(Cursor::default())
}

pub(crate) fn scratch_place() -> String {
    "memory".into()
}

/// A large zeroed array.
pub(crate) struct Pages<T>(Vec<T>);

impl<T: Zeroable> Pages<T> {
    pub fn new(len: usize) -> io::Result<Self> {
        let mut pages = Self(Vec::new());
        pages.grow(len).map(|()| pages)
    }

    pub fn grow(&mut self, len: usize) -> io::Result<()> {
        self.0.try_reserve_exact(len - self.0.len())?;
        self.0.resize_with(len, T::zeroed);
        Ok(())
    }

    pub fn prefetch(&self, _index: usize) {}
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
