// The population of each state, and the box round them all. `counting.rs` reads the totals.

const WORDS_PER_THREAD = 64u;
// The totals start with the highest coordinate on each axis plus 1, and then the inverse of the lowest. So 0 means none.
const EXTREMES = 8u;
const STATES = 256u;

// After those, each state has the low and the high half of its count.
@group(0) @binding(2) var<storage, read_write> totals: array<atomic<u32>>;
var<workgroup> extremes: array<atomic<u32>, EXTREMES>;
var<workgroup> counts: array<atomic<u32>, STATES>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) within: u32) {
    let sides = vec4<u32>(given.sides);
    let plane_words = u32(given.plane_words);
    let words = u32(given.layers) * sides.z * sides.y * plane_words;
    var high = vec4(0u);
    var inverse_low = vec4(0u);
    var in_first_state = 0u;
    for (var turn = 0u; turn < WORDS_PER_THREAD; turn++) {
        let number = (thread_number(group, 0u) * WORDS_PER_THREAD) + turn * WORKGROUP + within;
        if number >= words {
            break;
        }
        let row = number / plane_words;
        let word = number % plane_words;
        let start = given.halo * layer_words() + i32(row) * row_words() + i32(word);
        var upper = 0u;
        for (var plane = 1; plane < given.planes; plane++) {
            upper |= source[start + plane * given.plane_words];
        }
        let occupied = source[start] | upper;
        if occupied == 0u {
            continue;
        }
        let first = vec4(32u * word, row % sides.y, row / sides.y % sides.z, row / sides.y / sides.z + u32(given.first_layer));
        high = max(high, first + vec4(firstLeadingBit(occupied), 0u, 0u, 0u) + 1u);
        inverse_low = max(inverse_low, ~(first + vec4(firstTrailingBit(occupied), 0u, 0u, 0u)));
        in_first_state += countOneBits(occupied & ~upper);
        // The other cells go a state at a time.
        while upper != 0u {
            let cell = firstTrailingBit(upper);
            var alike = upper;
            var state = 0u;
            for (var plane = 0; plane < given.planes; plane++) {
                let bits = source[start + plane * given.plane_words];
                let bit = (bits >> cell) & 1u;
                alike &= bits ^ (bit - 1u);
                state |= bit << u32(plane);
            }
            atomicAdd(&counts[state], countOneBits(alike));
            upper &= ~alike;
        }
    }
    atomicAdd(&counts[1], in_first_state);
    for (var axis = 0u; axis < 4u; axis++) {
        atomicMax(&extremes[axis], high[axis]);
        atomicMax(&extremes[4u + axis], inverse_low[axis]);
    }
    workgroupBarrier();
    if within < EXTREMES {
        atomicMax(&totals[within], atomicLoad(&extremes[within]));
    }
    for (var state = within; state < STATES; state += WORKGROUP) {
        let count = atomicLoad(&counts[state]);
        if count != 0u && atomicAdd(&totals[EXTREMES + 2u * state], count) > ~count {
            atomicAdd(&totals[EXTREMES + 2u * state + 1u], 1u);
        }
    }
}
