// The cells in each block of a view. A thread takes one piece of a block, so none is long at work on a large one.

const PIECE_SHRINK = 6u;

@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;

@compute @workgroup_size(WORKGROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) within: u32) {
    let piece_shrink = min(given.shrink, PIECE_SHRINK);
    let side = 1 << piece_shrink;
    // The cells that are in both the blocks and the slab.
    let low = max(given.blocks.xy << vec2(given.shrink), vec2(0, given.first_layer));
    let high = min((given.blocks.xy + given.blocks.zw) << vec2(given.shrink), vec2(given.sides.x, given.first_layer + given.layers));
    let columns = u32(high.x - low.x + side - 1) >> piece_shrink;
    let number = thread_number(group, within);
    let corner = ((low >> vec2(piece_shrink)) + vec2<i32>(vec2(number % columns, number / columns))) << vec2(piece_shrink);
    let end = min(corner + side, high);
    var count = 0u;
    for (var y = max(corner.y, low.y); y < end.y; y++) {
        for (var x = corner.x & ~31; x < end.x; x += 32) {
            let start = (y - given.first_layer + given.halo) * row_words() + (x >> 5);
            var occupied = 0u;
            var alike = ~0u;
            for (var plane = 0; plane < given.planes; plane++) {
                let bits = source[start + plane * given.plane_words];
                occupied |= bits;
                alike &= bits ^ (((given.state >> u32(plane)) & 1u) - 1u);
            }
            // State 0 stands for all the others.
            count += countOneBits(select(alike, occupied, given.state == 0u) & cells_before(end.x - x) & ~cells_before(corner.x - x));
        }
    }
    if count != 0u {
        let block = (corner >> vec2(given.shrink)) - given.blocks.xy;
        atomicAdd(&counts[block.y * given.blocks.z + block.x], count);
    }
}
