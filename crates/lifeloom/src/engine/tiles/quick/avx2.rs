//! A pass for the commonest case, a rule of range 1 on the plane, in AVX2.
//!
//! With a margin of 2, a tile's top two rows are lane 0 of vectors 2 and 3, and its bottom two are lane 7 of
//! vectors 0 and 1. The margin's rows are those same lanes of the other two vectors.

use super::field::{Field, Tile};
use super::pass::{GATHERED, HALFWAY, RESULTS};
use crate::cpu::has_avx2;
use crate::engine::window::{BATCH, Batch, Rows, SquareKernels};
use bytemuck::cast;
use lifeloom_kernel::Backend;
use std::arch::x86_64::*;

const TILE_WORDS: u32 = size_of::<Tile>() as u32 / 8;
const MAX_TILES: usize = (u32::MAX / TILE_WORDS) as usize;
/// The columns of a tile's own cells, and the two at each side of them.
const OWN: u32 = 0x3fff_fffc;
const LEFT: u32 = 0b11 << 2;
const RIGHT: u32 = 0b11 << 28;

#[inline(always)]
fn vector(rows: Rows) -> __m256i {
    cast(rows)
}

/// The portable kernel keeps to the general pass, so that the tests cover both on any processor.
#[inline(always)]
pub(super) fn suits(field: &Field, kernels: &SquareKernels) -> bool {
    let is_common = field.grid.margin == 2 && field.grid.is_plane() && field.tiles.len() <= MAX_TILES;
    is_common && kernels.backend() != Backend::Portable && has_avx2()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn run(field: &mut Field, kernels: &mut SquareKernels, batches: &mut [Batch], backgrounds: [bool; 2]) {
    for (numbers, result) in field.awake.chunks(BATCH).zip(RESULTS..) {
        gather(field, numbers, &mut batches[GATHERED]);
        kernels.step(batches, GATHERED, HALFWAY, numbers.len(), backgrounds[0]);
        kernels.step(batches, HALFWAY, result, numbers.len(), backgrounds[1]);
    }
    keep(field, &batches[RESULTS..]);
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline]
fn gather(field: &Field, numbers: &[u32], batch: &mut Batch) {
    assert!(field.tiles.len() <= MAX_TILES);
    // SAFETY: awake tiles and links are tiles' numbers, since only `clear` drops tiles, and it keeps the first alone.
    // So this is given a tile's place in words, which `MAX_TILES` keeps within 32 bits.
    let tile = |words: u32| unsafe { &*field.tiles.as_ptr().cast::<u64>().add(words as usize).cast::<Tile>() };
    for (&number, index) in numbers.iter().zip(0..BATCH) {
        let middle = tile(number * TILE_WORDS);
        // One multiplication places two links.
        let pairs = cast::<_, [u64; 4]>(middle.links).map(|pair| pair * u64::from(TILE_WORDS));
        let [[north_west, north], [north_east, west], [east, south_west], [south, south_east]] =
            pairs.map(|pair| [tile(pair as u32), tile((pair >> 32) as u32)]);
        for v in 0..4 {
            let column = |above: &Tile, own: &Tile, below: &Tile| {
                let rows = vector(own.cells[v]);
                if v < 2 {
                    _mm256_blend_epi32::<0x01>(rows, _mm256_set1_epi32(above.cells[v][7] as i32))
                } else {
                    _mm256_blend_epi32::<0x80>(rows, _mm256_set1_epi32(below.cells[v][0] as i32))
                }
            };
            let sides = _mm256_or_si256(
                _mm256_srli_epi32::<28>(column(north_west, west, south_west)),
                _mm256_slli_epi32::<28>(column(north_east, east, south_east)),
            );
            batch.vectors[v][index] = cast(_mm256_or_si256(sides, column(north, middle, south)));
        }
    }
}

/// Stores the results, and lists the tiles that changed and the neighbours whose margins did.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline]
fn keep(field: &mut Field, results: &[Batch]) {
    match field.tiles.len() {
        ..=64 => keep_few::<2>(field, results),
        65..=128 => keep_few::<4>(field, results),
        _ => keep_many(field, results),
    }
}

/// For up to 32 times `WORDS` tiles, whose alarms fit in registers, a bit each.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline]
fn keep_few<const WORDS: usize>(field: &mut Field, results: &[Batch]) {
    let (mut selves, mut neighbours) = (_mm256_setzero_si256(), [_mm256_setzero_si256(); WORDS]);
    // A shift of less than 0 or more than 31 gives nothing.
    let bit = |numbers, first| _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_sub_epi32(numbers, first));
    store(field, results, |_, itself, others| {
        selves = _mm256_or_si256(selves, bit(itself, _mm256_setr_epi32(0, 32, 64, 96, 0, 32, 64, 96)));
        for (word, bits) in neighbours.iter_mut().enumerate() {
            *bits = _mm256_or_si256(*bits, bit(others, _mm256_set1_epi32(32 * word as i32)));
        }
    });
    // Each word's lanes are merged, into the lane of its number.
    let [a, b, c, d] = std::array::from_fn(|word| neighbours.get(word).copied().unwrap_or(_mm256_setzero_si256()));
    let pair = |a, b| _mm256_or_si256(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
    let (low, high) = (pair(a, b), pair(c, d));
    let words = _mm256_or_si256(_mm256_unpacklo_epi64(low, high), _mm256_unpackhi_epi64(low, high));
    let [first, second]: [u128; 2] = cast(_mm256_or_si256(words, selves));
    field.list_awake_with(first | second);
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline]
fn keep_many(field: &mut Field, results: &[Batch]) {
    let mut alarms = std::mem::take(&mut field.alarms);
    let (selves, neighbours) = alarms.reserve(field.awake.len());
    store(field, results, |index, itself, others| {
        (selves[index], neighbours[index]) = (_mm256_cvtsi256_si32(itself) as u32, cast(others));
    });
    field.alarms = alarms;
    field.list_awake_with(0);
}

/// Stores the results. `wake` gets each tile's place in the list, its number in every lane, and its links, with
/// `NOWHERE` for each that may sleep.
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
#[inline]
fn store(field: &mut Field, results: &[Batch], mut wake: impl FnMut(usize, __m256i, __m256i)) {
    let Field { tiles, awake, spreading, .. } = field;
    let tiles = &mut tiles[..];
    let own = [vector([0, OWN, OWN, OWN, OWN, OWN, OWN, OWN]), vector([OWN, OWN, OWN, OWN, OWN, OWN, OWN, 0])];
    let parts = vector([LEFT, OWN, RIGHT, LEFT, RIGHT, LEFT, OWN, RIGHT]);
    let is_zero = |lanes| _mm256_cmpeq_epi32(lanes, _mm256_setzero_si256());
    for ((numbers, batch), first) in awake.chunks(BATCH).zip(results).zip((0..).step_by(BATCH)) {
        for (&number, index) in numbers.iter().zip(0..BATCH) {
            let tile = &mut tiles[number as usize];
            let mut flips = _mm256_setzero_si256();
            for v in 0..4 {
                let new = _mm256_and_si256(vector(batch.vectors[v][index]), own[v / 2]);
                flips = _mm256_or_si256(flips, _mm256_xor_si256(new, vector(tile.cells[v])));
                tile.cells[v] = cast(new);
            }
            let mut anywhere = _mm256_or_si256(flips, _mm256_permute2x128_si256::<1>(flips, flips));
            anywhere = _mm256_or_si256(anywhere, _mm256_shuffle_epi32::<0b01_00_11_10>(anywhere));
            anywhere = _mm256_or_si256(anywhere, _mm256_shuffle_epi32::<0b10_11_00_01>(anywhere));
            let ends =
                _mm256_castps_si256(_mm256_permutevar_ps(_mm256_castsi256_ps(flips), vector([0, 0, 0, 0, 3, 3, 3, 3])));
            let spared = is_zero(_mm256_and_si256(_mm256_blend_epi32::<0b0001_1000>(ends, anywhere), parts));
            let itself = _mm256_andnot_si256(is_zero(anywhere), _mm256_set1_epi32(number as i32));
            wake(first + index, itself, _mm256_andnot_si256(spared, vector(tile.links)));
            let directions = !_mm256_movemask_ps(_mm256_castsi256_ps(spared)) as u8;
            if tile.missing & directions != 0 {
                spreading.push((number, directions));
            }
        }
    }
}
