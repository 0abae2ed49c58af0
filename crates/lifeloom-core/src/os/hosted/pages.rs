//! Large arrays for random access: zeroed, on huge pages where the system has them, and grown in place.

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};
use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

const HUGE_PAGE: usize = 2 << 20;

/// Its items are never dropped.
pub(crate) struct Pages<T> {
    map: MmapRaw,
    len: usize,
    items: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    pub fn new(len: usize) -> io::Result<Self> {
        let pages = Self { map: MmapMut::map_anon(Self::bytes(len))?.into(), len, items: PhantomData };
        pages.ask_for_huge_pages();
        Ok(pages)
    }

    /// Whole huge pages get an aligned address.
    fn bytes(len: usize) -> usize {
        let bytes = len * size_of::<T>();
        if bytes >= HUGE_PAGE / 2 { bytes.next_multiple_of(HUGE_PAGE) } else { bytes }
    }

    #[cfg(target_os = "linux")]
    pub fn grow(&mut self, len: usize) -> io::Result<()> {
        // SAFETY: the map is anonymous, so it has no file to outgrow, and `&mut self` rules out borrows of it.
        unsafe { self.map.remap(Self::bytes(len), memmap2::RemapOptions::new().may_move(true))? };
        self.len = len;
        self.ask_for_huge_pages();
        Ok(())
    }

    #[cfg(not(target_os = "linux"))]
    pub fn grow(&mut self, len: usize) -> io::Result<()> {
        let mut larger = Self::new(len)?;
        larger[..self.len].swap_with_slice(self);
        *self = larger;
        Ok(())
    }

    /// It is only a hint, so a refusal is harmless.
    fn ask_for_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.map.advise(memmap2::Advice::HugePage);
    }

    /// Starts to bring an item into the cache. Any index will do.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        let _address = self.map.as_ptr().cast::<T>().wrapping_add(index);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a prefetch never faults, and every x86-64 processor has the instruction.
        unsafe {
            std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(_address.cast())
        }
    }
}

impl<T: Zeroable> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is page-aligned and holds `len` items, which began as zeros, and so are valid.
        unsafe { std::slice::from_raw_parts(self.map.as_ptr().cast(), self.len) }
    }
}

impl<T: Zeroable> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and the borrow is exclusive.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.len) }
    }
}
