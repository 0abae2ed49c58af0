//! Orders in which to compute a circuit's nodes. The order decides how many registers are needed.

use crate::netlist::Netlist;

/// The orders worth trying. Each lists the live nodes, operands first.
pub(crate) fn candidate_orders(netlist: &Netlist) -> [Vec<usize>; 3] {
    let as_built = netlist.live.clone();
    let depth_first = depth_first(netlist);
    let eager = freeing_registers_early(netlist, &depth_first);
    [as_built, depth_first, eager]
}

/// Each output in turn, deepest operand first.
fn depth_first(netlist: &Netlist) -> Vec<usize> {
    let mut depths: Vec<usize> = Vec::new();
    for node in &netlist.nodes {
        depths.push(node.operands().map(|operand| depths[operand] + 1).max().unwrap_or(0));
    }
    let mut done = vec![false; netlist.nodes.len()];
    let mut order = Vec::new();
    let mut stack: Vec<usize> = netlist.outputs.iter().rev().map(|output| output.node).collect();
    while let Some(&node) = stack.last() {
        let missing = netlist.nodes[node].operands().filter(|&operand| !done[operand]);
        if let Some(operand) = missing.max_by_key(|&operand| depths[operand]) {
            stack.push(operand);
        } else {
            stack.pop();
            if !std::mem::replace(&mut done[node], true) {
                order.push(node);
            }
        }
    }
    order
}

/// Follows `base`, but runs at once any ready node that is the last reader of an operand.
fn freeing_registers_early(netlist: &Netlist, base: &[usize]) -> Vec<usize> {
    let mut readers = vec![Vec::new(); netlist.nodes.len()];
    for &node in base {
        netlist.nodes[node].operands().for_each(|operand| readers[operand].push(node));
    }
    let mut done = vec![false; netlist.nodes.len()];
    let mut order = Vec::new();
    for &next in base {
        let mut pending = vec![next];
        while let Some(node) = pending.pop() {
            if std::mem::replace(&mut done[node], true) {
                continue;
            }
            order.push(node);
            let operands = || netlist.nodes[node].operands();
            operands().for_each(|operand| readers[operand].retain(|&reader| reader != node));
            for &reader in operands().chain([node]).flat_map(|touched| &readers[touched]) {
                let needs = || netlist.nodes[reader].operands();
                if needs().all(|need| done[need]) && needs().any(|need| readers[need].len() == 1) {
                    pending.push(reader);
                }
            }
        }
    }
    order
}
