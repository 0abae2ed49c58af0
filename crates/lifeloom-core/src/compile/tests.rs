use super::*;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// Each lane has its own density, so that every count is met, from the lowest to the highest.
fn check_every_candidate(text: &str, space: &str) {
    let law = Rule::parse(text).unwrap().bind(&space.parse().unwrap()).unwrap();
    let mut random = ChaCha8Rng::seed_from_u64(1);
    for background in [false, true] {
        for Stencil { circuit, inputs, .. } in counting::stencils(&weights::in_lowest_terms(&law), background, 2000) {
            let offsets: Vec<_> = inputs.iter().map(|input| input.offset).collect();
            let mut outcomes = [0; 2];
            for _ in 0..12 {
                let mut word =
                    |_| (0..64).fold(0, |word, lane| word | u64::from(random.next_u32() % 63 < lane) << lane);
                let mut words: Vec<u64> = offsets.iter().map(&mut word).collect();
                words[offsets.binary_search(&[0; 4]).unwrap()] = random.next_u64();
                let output = circuit.evaluate(|number| words[number])[0];
                for lane in 0..64 {
                    let stored = |offset| words[offsets.binary_search(&offset).unwrap()] >> lane & 1 == 1;
                    let next = law.next_from(|offset| stored(offset) ^ background);
                    assert_eq!(output >> lane & 1 == 1, next ^ law.next_from(|_| background), "{text}");
                    outcomes[usize::from(next)] += 1;
                }
            }
            assert!(!outcomes.contains(&0), "{text} gives one outcome only");
        }
    }
}

#[test]
fn every_candidate_for_a_wide_rule_agrees_with_the_law() {
    let many_groups: String = (1..=7).map(|k| format!("group g{k} = ({k},0) (0,{k}) (-{k},1)*2;")).collect();
    for text in [
        "group a = disc(2); group b = ring(3,5); birth a=7-9 b=0-40; survive a=6-12 b=10-45",
        "group a = moore(2); birth a=0-11; survive a=9,12-13,15",
        "group a = moore(2)*6 + (3,0)*-9; birth a=-9..-4,31-47; survive a=1-5,50-100",
        "group a = moore(2); group b = moore(3); birth a=23 b=44-48; survive a=0-21,24",
        "group a = moore(4); group b = disc(4); birth a=0,35-45 b=0-36; survive a=40-80 b=30,33-40",
        "group a = moore(1) + (2,0)*-3 (0,2)*7 (0,0)*-2 (2,2) (-2,1)*-1; alive a=-3..2; birth a=6",
        "group a = moore(2); group unread = disc(3); birth a=1-24",
        &format!("{many_groups} birth g1=1-2 g7=0-2; survive g2=2-4 g3=0-2 g4=1-4; alive g5=0 g6=3"),
    ] {
        check_every_candidate(text, "plane");
    }
    check_every_candidate("comets", "open:4");
}

#[test]
fn counts_are_exact_up_to_the_last_that_matters() {
    for count in 0..=26 {
        let next = count + 1;
        check_every_candidate(&format!("group a = moore(1); birth a={count}"), "open:3");
        check_every_candidate(&format!("group a = moore(1); survive a={count}..26"), "open:3");
        let signed = "group a = moore(1) + (2,0,0)*-3 (-2,0,0)*-3 (0,2,0)*2 (0,-2,0)*2; group b = edges";
        check_every_candidate(&format!("{signed}; alive a={count}..{next}; survive b=1"), "open:3");
    }
}

#[test]
fn life_shares_its_row_sums() {
    // Life alone, with no sharing, is not known to fit in fewer than about 25 gates.
    assert!(gate_count(&Rule::parse("B3/S23").unwrap(), &Space::plane()).unwrap() <= 20);
}

#[test]
fn a_batch_leaves_few_cells_over() {
    let law = Rule::parse("B3/S23").unwrap().bind(&Space::plane()).unwrap();
    let cell = compile(&law, false, Backend::Avx2).unwrap().cell.clone();
    // A call costs 16 cycles, and each cell in it 4.
    let compiled = Compiled { cell, rows: 8, cycles: 6.0, lone_cycles: 20.0 };
    for (length, batch, calls) in [(1, 1, 1), (5, 5, 1), (12, 6, 2), (15, 5, 3), (64, 8, 8), (65, 8, 9)] {
        assert_eq!(compiled.batching(length), (batch, 4.0 + 16.0 * f64::from(calls) / length as f64));
    }
}

fn gates(rule: &str) -> usize {
    gate_count(&Rule::parse(rule).unwrap(), &Space::plane()).unwrap()
}

#[test]
fn a_common_weight_costs_nothing() {
    assert_eq!(
        gates("group a = moore(2)*7; birth a=49-63; survive a=40-80"),
        gates("group a = moore(2); birth a=7-9; survive a=6-11")
    );
}

#[test]
fn counts_near_the_highest_are_as_cheap_as_those_near_the_lowest() {
    let (low, high) = (gates("group a = moore(3); survive a=0-1"), gates("group a = moore(3); survive a=47-48"));
    let middle = gates("group a = moore(3); survive a=24-25");
    assert!(high <= low + 2 && high < middle * 3 / 4, "{low}, {middle} and {high} gates");
}

#[test]
fn each_back_end_has_its_own_estimate() {
    let law = Rule::parse("B3/S23").unwrap().bind(&Space::plane()).unwrap();
    let cycles = [Backend::Avx512, Backend::Avx2, Backend::Wasm, Backend::Portable]
        .map(|it| compile(&law, false, it).unwrap().cycles);
    assert!(cycles.is_sorted_by(|a, b| a < b), "{cycles:?}");
}
