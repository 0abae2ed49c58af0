//! Decision diagrams: functions of a few digits, as layers of nodes that each read one digit.

use hashbrown::HashMap;

/// A function from digits to a byte. Every path from the root passes through every level, and the children at the last
/// level are the values. Equal functions of the same digits are equal diagrams.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagram {
    radix: usize,
    /// The number of each level's first node, and then the count of all. The root is node 0.
    level_starts: Vec<u32>,
    /// By node, then digit.
    children: Vec<u32>,
}

impl Diagram {
    /// Digits are below this.
    pub fn radix(&self) -> usize {
        self.radix
    }

    /// The bits that a digit takes.
    pub fn digit_bits(&self) -> usize {
        self.radix.max(2).next_power_of_two().ilog2() as usize
    }

    /// The number of digits.
    pub fn levels(&self) -> usize {
        self.level_starts.len() - 1
    }

    pub fn root(&self) -> u32 {
        0
    }

    /// The numbers of the nodes that read one digit.
    pub fn nodes_at(&self, level: usize) -> std::ops::Range<u32> {
        self.level_starts[level]..self.level_starts[level + 1]
    }

    /// Where each digit leads from `node`.
    #[inline]
    pub fn children(&self, node: u32) -> &[u32] {
        &self.children[node as usize * self.radix..][..self.radix]
    }

    /// The children, as places in this list, and then the values. A node has room for every digit that its bits can
    /// spell, so that no input leads outside.
    pub fn flattened(&self) -> Vec<u32> {
        let bits = self.digit_bits();
        let mut children = Vec::new();
        for level in 0..self.levels() {
            let scale = if level + 1 == self.levels() { 0 } else { bits };
            for own in self.nodes_at(level).map(|node| self.children(node)) {
                children.extend((0..1 << bits).map(|digit| own.get(digit).unwrap_or(&own[0]) << scale));
            }
        }
        children
    }

    /// The value when each level reads `digit(level)`.
    #[inline]
    pub fn value(&self, mut digit: impl FnMut(usize) -> u8) -> u8 {
        (0..self.levels()).fold(self.root(), |node, level| self.children(node)[usize::from(digit(level))]) as u8
    }
}

/// Takes a [`Diagram`]'s nodes, children first.
pub struct DiagramBuilder {
    radix: usize,
    /// For each level, its nodes by their children.
    known: Vec<HashMap<Vec<u32>, u32>>,
    children: Vec<u32>,
}

impl DiagramBuilder {
    pub fn new(radix: usize, levels: usize) -> Self {
        Self { radix, known: vec![HashMap::new(); levels], children: Vec::new() }
    }

    /// The node with a child for each digit: nodes of the next level, or values if this is the last.
    pub fn node(&mut self, level: usize, children: &[u32]) -> u32 {
        assert_eq!(children.len(), self.radix, "a node has a child for each digit");
        let next = self.len() as u32;
        *self.known[level].entry_ref(children).or_insert_with(|| {
            self.children.extend_from_slice(children);
            next
        })
    }

    /// The number of distinct nodes so far.
    pub fn len(&self) -> usize {
        self.children.len() / self.radix
    }

    pub fn is_empty(&self) -> bool {
        self.children.is_empty()
    }

    /// The diagram under `root`, which is of level 0. Its nodes are numbered afresh, a level at a time.
    pub fn finish(self, root: u32) -> Diagram {
        let levels = self.known.len();
        let mut diagram = Diagram { radix: self.radix, level_starts: vec![0], children: Vec::new() };
        let mut numbers = vec![None; self.len()];
        let mut order = vec![root];
        for level in 0..levels {
            let nodes = diagram.level_starts[level] as usize..order.len();
            diagram.level_starts.push(nodes.end as u32);
            for place in nodes {
                for &child in &self.children[order[place] as usize * self.radix..][..self.radix] {
                    let number = || {
                        order.push(child);
                        order.len() as u32 - 1
                    };
                    let is_value = level + 1 == levels;
                    diagram.children.push(if is_value {
                        child
                    } else {
                        *numbers[child as usize].get_or_insert_with(number)
                    });
                }
            }
        }
        diagram
    }
}
