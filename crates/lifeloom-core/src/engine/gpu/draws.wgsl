// The draws that `chance/` defines.

fn rotated(word: u32, by: u32) -> u32 {
    return (word << by) | (word >> (32u - by));
}

fn mixed(block: vec4<u32>, first: u32, second: u32) -> vec4<u32> {
    let a = block.x + block.y;
    let c = block.z + block.w;
    return vec4(a, rotated(block.w, second) ^ c, c, rotated(block.y, first) ^ a);
}

fn first_rounds(block: vec4<u32>) -> vec4<u32> {
    return mixed(mixed(mixed(mixed(block, 10u, 26u), 11u, 21u), 13u, 27u), 23u, 5u);
}

fn threefry(key: vec4<u32>, counter: vec4<u32>) -> vec4<u32> {
    let fifth = 0x1BD11BDAu ^ key.x ^ key.y ^ key.z ^ key.w;
    var block = first_rounds(counter + key) + vec4(key.yzw, fifth + 1u);
    block = mixed(mixed(mixed(mixed(block, 6u, 20u), 17u, 11u), 25u, 10u), 18u, 20u) + vec4(key.zw, fifth, key.x + 2u);
    block = first_rounds(block) + vec4(key.w, fifth, key.x, key.y + 3u);
    return mixed(block, 6u, 20u).xwzy;
}

fn draw_key(number: u32) -> vec4<u32> {
    return threefry(vec4(given.seed, 0u, 0u), vec4(given.generation, number, 0u));
}

// A bit for each cell that passes, in the run at this word, y, z and w.
fn passing(key: vec4<u32>, threshold: u32, run: vec4<i32>) -> u32 {
    var counter = vec4(u32(run.x), u32(run.y), u32(run.z) + u32(run.w) * 65537u, given.world * 8u);
    var passed = 0u;
    var undecided = ~0u;
    for (var rest = threshold; rest != 0u && undecided != 0u; rest <<= 4u) {
        let words = threefry(key, counter);
        for (var place = 0u; place < 4u; place++) {
            let wanted = all_if(((rest << place) >> 31u) != 0u);
            passed |= undecided & wanted & ~words[place];
            undecided &= ~(words[place] ^ wanted);
        }
        counter.w++;
    }
    return passed;
}
