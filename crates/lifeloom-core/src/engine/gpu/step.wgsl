// What a stepping shader needs round its rule. `shader.rs` adds `WRAPS`, `IS_ALIGNED` and `main`.

@group(0) @binding(2) var<storage, read_write> next: array<u32>;

// In place of a coordinate or a place: beyond a wall.
const OUTSIDE = -1;

// Where a coordinate leads on an axis. Drivers disagree about the remainder of a negative number.
fn located(at: i32, side: i32) -> i32 {
    if !WRAPS {
        return select(OUTSIDE, at, at >= 0 && at < side);
    }
    return select(side - 1 - i32(u32(-1 - at) % u32(side)), i32(u32(at) % u32(side)), at >= 0);
}

fn all_if(condition: bool) -> u32 {
    return select(0u, ~0u, condition);
}

// Where a row starts in its layer.
fn row_start(a: i32, b: i32) -> i32 {
    let along = vec2(located(a, given.sides.y), located(b, given.sides.z));
    return select(OUTSIDE, (along.y * given.sides.y + along.x) * row_words(), all(along >= vec2(0)));
}

// Where a layer is in the slab. Without a halo, the slab is the whole field.
fn first_stored_layer(layer: i32) -> i32 {
    return select(layer - given.first_layer + given.halo, located(layer, given.sides.w), WRAPS && given.halo == 0);
}

fn next_stored_layer(stored: i32) -> i32 {
    return select(stored + 1, 0, WRAPS && stored + 1 == given.layers + 2 * given.halo);
}

fn is_layer_inside(layer: i32) -> bool {
    return WRAPS || (layer >= 0 && layer < given.sides.w);
}

// What `cells` needs to find a word of a row, which may lie beyond either end.
fn word_place(word: i32) -> i32 {
    if WRAPS && !IS_ALIGNED {
        return located(32 * word, given.sides.x);
    }
    return located(word, (given.sides.x + 31) >> 5);
}

fn cells(layer_start: i32, row: i32, plane: i32, place: i32) -> u32 {
    let start = layer_start + row + plane * given.plane_words;
    if !WRAPS {
        return source[max(start + place, 0)] & all_if((layer_start | row | place) >= 0);
    }
    if IS_ALIGNED {
        return source[start + place];
    }
    // The word is made of pieces, each of which ends with a stored word or with the row.
    var x = place;
    var bits = 0u;
    for (var filled = 0; filled < 32;) {
        let piece = min(32 - (x & 31), given.sides.x - x);
        bits |= (source[start + (x >> 5)] >> u32(x & 31)) << u32(filled);
        filled += piece;
        x = select(x + piece, 0, x + piece == given.sides.x);
    }
    return bits;
}

// A bit for each of the 32 cells from `x` that is between the walls.
fn between_walls(x: i32) -> u32 {
    return cells_before(given.sides.x - x) & ~cells_before(-x);
}

fn store(layer: i32, a: i32, b: i32, plane: i32, word: i32, bits: u32) {
    if a < given.sides.y && 32 * word < given.sides.x {
        let row = ((layer - given.first_layer + given.halo) * given.sides.z + b) * given.sides.y + a;
        next[row * row_words() + plane * given.plane_words + word] = bits & cells_before(given.sides.x - 32 * word);
    }
}
