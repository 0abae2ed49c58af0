//! Machine code in executable memory.

use crate::emit::Program;
use dynasmrt::cache_control::{prepare_for_execution, synchronize_icache};
use dynasmrt::mmap::{ExecutableBuffer, MutableBuffer};
use std::io;

#[cfg(target_arch = "x86_64")]
type EntryPoint = unsafe extern "sysv64" fn(*const u64, *mut u64, usize, *mut u64, *const u64);
#[cfg(not(target_arch = "x86_64"))]
type EntryPoint = unsafe extern "C" fn(*const u64, *mut u64, usize, *mut u64, *const u64);

/// A function with the arguments and the contract of [`Program::run`].
pub(crate) struct MachineCode {
    pub bytes: Vec<u8>,
    pub scratch_words: usize,
    /// What the scratch starts with.
    pub constants: Vec<u32>,
}

pub(crate) struct Native {
    buffer: ExecutableBuffer,
    /// The start of `buffer`.
    entry: EntryPoint,
    scratch_words: usize,
    constants: Vec<u32>,
}

impl Native {
    /// # Safety
    /// This processor has the instructions in `code`.
    pub unsafe fn load(code: &MachineCode) -> io::Result<Self> {
        // The pages are writable here and executable afterwards, never both.
        let mut writable = MutableBuffer::new(code.bytes.len())?;
        writable.set_len(code.bytes.len());
        writable.copy_from_slice(&code.bytes);
        let buffer = writable.make_exec()?;
        synchronize_icache(&buffer);
        // SAFETY: the buffer holds a function of this signature, and lives as long as the pointer.
        let entry = unsafe { std::mem::transmute::<*const u8, EntryPoint>(buffer.as_ptr()) };
        Ok(Self { buffer, entry, scratch_words: code.scratch_words, constants: code.constants.clone() })
    }
}

impl Program for Native {
    fn scratch_words(&self) -> usize {
        self.scratch_words
    }

    fn constants(&self) -> &[u32] {
        &self.constants
    }

    unsafe fn run(
        &self,
        source: *const u64,
        target: *mut u64,
        vectors: usize,
        scratch: *mut u64,
        auxiliary: *const u64,
    ) {
        // Arm asks this of each thread that runs new code.
        if cfg!(not(target_arch = "x86_64")) {
            prepare_for_execution(&self.buffer);
        }
        // SAFETY: the code is for this processor, and touches only the ports and slots that the caller vouches for.
        unsafe { (self.entry)(source, target, vectors, scratch, auxiliary) }
    }
}
