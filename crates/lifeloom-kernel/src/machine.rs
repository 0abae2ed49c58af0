//! What each back end's processor offers, and roughly how fast it is.

use crate::allocate::allocate;
use crate::backend::{Backend, has_sha3};
use crate::circuit::Circuit;
use crate::fuse::fuse;
use crate::netlist::Netlist;
use crate::ports::VECTOR_BYTES;
use crate::tape::Tape;
use crate::ternary::{Ternary, TernaryForm};

/// The rates are round figures for recent cores. They need only put circuits and schedules in the right order.
#[derive(Clone, Copy)]
pub(crate) struct Machine {
    pub registers: usize,
    pub register_bytes: usize,
    /// Which functions of three inputs take one instruction, if any do.
    pub has_ternary: Option<fn(Ternary) -> bool>,
    pub gates_per_cycle: f64,
    pub loads_per_cycle: f64,
    pub stores_per_cycle: f64,
}

impl Machine {
    pub const AVX2: Self = Self {
        registers: 16,
        register_bytes: 32,
        has_ternary: None,
        gates_per_cycle: 4.0,
        loads_per_cycle: 2.0,
        stores_per_cycle: 1.0,
    };
    /// Most cores take wide instructions at half the rate.
    pub const AVX512: Self = Self {
        registers: 32,
        register_bytes: 64,
        has_ternary: Some(|_| true),
        gates_per_cycle: 2.0,
        loads_per_cycle: 1.0,
        stores_per_cycle: 0.5,
    };
    /// What x86-64 has, less the registers that a browser keeps for itself. A schedule that fits spills little anywhere.
    pub const WASM: Self = Self { registers: 14, register_bytes: 16, ..Self::AVX2 };
    /// The interpreter's registers are in memory, so every instruction loads and stores.
    pub const PORTABLE: Self =
        Self { registers: 32, gates_per_cycle: 0.5, loads_per_cycle: 0.5, stores_per_cycle: 0.5, ..Self::AVX2 };

    /// The last register is kept for operands from memory. The extension `sha3` brings `eor3` and `bcax`.
    pub fn neon(sha3: bool) -> Self {
        let any_form: fn(Ternary) -> bool = |function| TernaryForm::of(function).is_some();
        let selection = |function| TernaryForm::of(function).is_some_and(|(form, _)| form == TernaryForm::Select);
        Self {
            registers: 31,
            register_bytes: 16,
            has_ternary: Some(if sha3 { any_form } else { selection }),
            ..Self::AVX2
        }
    }

    pub fn of(backend: Backend) -> Self {
        match backend {
            Backend::Avx512 => Self::AVX512,
            Backend::Avx2 => Self::AVX2,
            Backend::Neon => Self::neon(has_sha3()),
            Backend::Wasm => Self::WASM,
            Backend::Portable => Self::PORTABLE,
        }
    }

    pub fn lanes(&self) -> usize {
        self.register_bytes / size_of::<u32>()
    }

    pub fn netlist(&self, circuit: &Circuit) -> Netlist {
        self.has_ternary.map_or_else(|| Netlist::plain(circuit), |has| fuse(circuit, has))
    }

    /// `circuit` in this machine's instructions and registers.
    pub fn tape(&self, circuit: &Circuit) -> Tape {
        allocate(&self.netlist(circuit), self)
    }
}

/// A rough count of processor cycles for one vector on `backend`, for comparing circuits.
pub fn estimate_cycles(circuit: &Circuit, backend: Backend) -> f64 {
    let machine = Machine::of(backend);
    machine.tape(circuit).cycles(&machine) * VECTOR_BYTES as f64 / machine.register_bytes as f64
}
