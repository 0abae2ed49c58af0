//! Has the browser compile a module, and puts its function in this module's table, where Rust can call it. The table
//! must be linked as exported and growable, as `.cargo/config.toml` asks.

use super::assemble::{FUNCTION, MEMORY};
use crate::emit::{EmitFailure, Program};
use js_sys::WebAssembly::{Instance, Module, Table};
use js_sys::wasm_bindgen::{self, JsCast, JsValue};
use js_sys::{Object, Reflect, Uint8Array};
use std::cell::RefCell;

thread_local! {
    /// A table never shrinks, so the slots of dropped programs are used again.
    static FREE_SLOTS: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
}

type Entry = unsafe extern "C" fn(source: *const u64, target: *mut u64, auxiliary: *const u64, turns: usize);

pub(super) struct Loaded {
    slot: u32,
    /// The turns of its loop for each vector, or each record.
    turns_each: usize,
}

impl Loaded {
    pub fn new(module: &[u8], turns_each: usize) -> Result<Self, EmitFailure> {
        let refused = |cause| EmitFailure::Refused(std::io::Error::other(format!("{cause:?}")));
        install(module).map(|slot| Self { slot, turns_each }).map_err(refused)
    }
}

fn install(module: &[u8]) -> Result<u32, JsValue> {
    let [imports, environment] = [Object::new(), Object::new()];
    Reflect::set(&imports, &MEMORY[0].into(), &environment)?;
    Reflect::set(&environment, &MEMORY[1].into(), &wasm_bindgen::memory())?;
    let instance = Instance::new(&Module::new(&Uint8Array::from(module))?, &imports)?;
    let function = Reflect::get(&instance.exports(), &FUNCTION.into())?;
    let table: Table = wasm_bindgen::function_table().unchecked_into();
    let slot = FREE_SLOTS.with_borrow_mut(Vec::pop).map_or_else(|| table.grow(1), Ok)?;
    table.set(slot, function.unchecked_ref())?;
    Ok(slot)
}

impl Program for Loaded {
    fn scratch_words(&self) -> usize {
        0
    }

    unsafe fn run(&self, source: *const u64, target: *mut u64, vectors: usize, _: *mut u64, auxiliary: *const u64) {
        // SAFETY: in WebAssembly a function's pointer is its slot in the table, and this one has the type `Entry`. It
        // touches only the ports, which the caller vouches for.
        unsafe { std::mem::transmute::<u32, Entry>(self.slot)(source, target, auxiliary, vectors * self.turns_each) }
    }
}

impl Drop for Loaded {
    fn drop(&mut self) {
        FREE_SLOTS.with_borrow_mut(|slots| slots.push(self.slot));
    }
}
