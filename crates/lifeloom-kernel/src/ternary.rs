//! Functions of three inputs.

/// A truth table, as `vpternlog` takes it: bit `4a + 2b + c` is the value at `(a, b, c)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ternary(pub u8);

impl Ternary {
    /// The tables of the inputs themselves. Bitwise logic on them gives the table of that logic.
    pub const INPUTS: [u8; 3] = [0xF0, 0xCC, 0xAA];

    /// The function applied to each bit. On three tables, that is composition.
    pub fn apply(self, [a, b, c]: [u8; 3]) -> u8 {
        let case = |bit: u8| (a >> bit & 1) << 2 | (b >> bit & 1) << 1 | c >> bit & 1;
        (0..8).fold(0, |result, bit| result | (self.0 >> case(bit) & 1) << bit)
    }

    /// The same function, for operands of which two have changed places.
    pub fn swapped(self, one: usize, other: usize) -> Self {
        let mut inputs = Self::INPUTS;
        inputs.swap(one, other);
        Self(self.apply(inputs))
    }
}

/// Arm's three-input instructions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TernaryForm {
    /// `b` where `a` is set, and `c` elsewhere.
    Select,
    /// `a ^ b ^ c`.
    Parity,
    /// `a ^ (b & !c)`.
    ClearAndXor,
}

impl TernaryForm {
    /// The form that computes `function`, and which of the function's operands are its `a`, `b` and `c`.
    pub fn of(function: Ternary) -> Option<(Self, [usize; 3])> {
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].into_iter().find_map(|order| {
            let [a, b, c] = order.map(|operand| Ternary::INPUTS[operand]);
            let forms = [(Self::Select, a & b | !a & c), (Self::Parity, a ^ b ^ c), (Self::ClearAndXor, a ^ (b & !c))];
            forms.into_iter().find(|&(_, table)| table == function.0).map(|(form, _)| (form, order))
        })
    }
}
