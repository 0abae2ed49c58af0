// What every shader shares. `layout.rs` says how the cells lie, and its `Parameters` must match these.

const WORKGROUP = 64u;

struct Parameters {
    // The cells along x, along the two middle axes, and along the last.
    sides: vec4<i32>,
    // The slab's first layer, how many it has, and how many more it keeps on each side.
    first_layer: i32,
    layers: i32,
    halo: i32,
    // The words from one plane of a row to the next.
    plane_words: i32,
    planes: i32,
    // The workgroups that earlier dispatches have done.
    first_group: u32,
    // The layers that one thread steps.
    strip: i32,
    world: u32,
    seed: vec2<u32>,
    generation: vec2<u32>,
    // The blocks to count: the first, and how many there are.
    blocks: vec4<i32>,
    shrink: u32,
    state: u32,
}

@group(0) @binding(0) var<uniform> given: Parameters;
@group(0) @binding(1) var<storage, read> source: array<u32>;
@group(0) @binding(3) var<storage, read> table: array<u32>;

fn thread_number(group: vec3<u32>, within: u32) -> u32 {
    return (given.first_group + group.x) * WORKGROUP + within;
}

fn row_words() -> i32 {
    return given.planes * given.plane_words;
}

fn layer_words() -> i32 {
    return given.sides.y * given.sides.z * row_words();
}

// A bit for each cell of a word that is before `end`, which counts from the word's first cell.
fn cells_before(end: i32) -> u32 {
    return select(0u, ~0u >> u32(32 - clamp(end, 1, 32)), end > 0);
}
