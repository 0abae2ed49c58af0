//! The latest kernels. Engines are often rebuilt for a rule and a size that were just in use.

use crate::backend::Backend;
use crate::circuit::Circuit;
use crate::kernel::{Kernel, Ports};
use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

const REMEMBERED: usize = 8;
/// A larger circuit is not worth its memory.
const MAX_NODES: usize = 10_000;

/// The kernel for these arguments, from `make` unless it is remembered.
pub(crate) fn kernel(circuit: &Circuit, ports: &Ports, backend: Backend, make: impl FnOnce() -> Kernel) -> Kernel {
    static RECENT: Mutex<VecDeque<(Circuit, Ports, Kernel)>> = Mutex::new(VecDeque::new());
    let recent = || RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let is_same = |(known, at, kernel): &&(Circuit, Ports, Kernel)| {
        kernel.backend() == backend && at == ports && known.outputs == circuit.outputs && known.nodes == circuit.nodes
    };
    if let Some((.., kernel)) = recent().iter().find(is_same) {
        return kernel.clone();
    }
    let kernel = make();
    if circuit.nodes.len() <= MAX_NODES {
        let entry = (circuit.clone(), ports.clone(), kernel.clone());
        let mut recent = recent();
        recent.truncate(REMEMBERED - 1);
        recent.push_front(entry);
    }
    kernel
}
