//! What the library's tests cannot reach: each shape, slabs, the check, and a lost card. They need an adapter, and a
//! software one will do.

use super::program::Program;
use super::shader::Shader;
use super::*;
use crate::engine::{EngineExt, Running};
use crate::render::{Colours, Palette, counted_view, view};
use crate::rule::Rule;
use crate::settings::Settings;
use crate::start::Soup;
use crate::world::{World, WorldExt, setup};

const STAR_WARS: &str = "345/2/4";

fn case(rule: &str, space: &str) -> (Rule, Setup, Pattern) {
    let (rule, space) = (Rule::parse(rule).unwrap(), space.parse().unwrap());
    let soup = "full".parse::<Soup>().unwrap().generate(&space, 0.3, 1).unwrap();
    let setup = setup(&rule, &space, &Settings::default()).unwrap();
    (rule, setup, soup)
}

/// Holds `gpu` to `reference` for two passes of the deepest shape and a generation more.
fn agree(setup: &Setup, soup: &Pattern, gpu: &mut Gpu, depth: usize) {
    let mut oracle = Engine::Reference.start(setup, soup).unwrap().stepper;
    let (generations, background) = (2 * depth as u64 + 1, Background::under(&setup.law).at(0));
    assert_eq!(
        gpu.step(generations, background, &Control::new()),
        oracle.step(generations, background, &Control::new())
    );
    let window = Bounds { min: [0; 4], max: gpu.field.layout.bounds().max.map(|last| last / 3) };
    assert!(gpu.pattern_in(&window).cropped(&window) == oracle.pattern().cropped(&window), "{}", setup.space);
    assert_eq!((gpu.populations(), gpu.bounds()), (oracle.populations(), oracle.bounds()), "{}", setup.space);
    assert!(gpu.pattern() == oracle.pattern() && !oracle.pattern().is_empty(), "{}", setup.space);
}

#[test]
fn every_shape_agrees_with_the_reference() {
    for (rule, space) in [
        ("W110", "box:301"),
        ("B3/S23", "torus:224x50"),
        ("B5..7/S4..8", "torus:64x9x10"),
        ("B5..7/S4..8", "box:45x7x8"),
        ("B9..14/S8..20", "box:40x5x4x6"),
    ] {
        let (_, setup, soup) = case(rule, space);
        for shape in ThreadShape::candidates(&setup.law) {
            let mut gpu = Gpu::new(Card::shared().unwrap(), &setup, &soup, vec![shape], usize::MAX).unwrap();
            agree(&setup, &soup, &mut gpu, shape.depth);
            assert!(gpu.tuner.shapes_used().contains(&shape), "{shape:?} on {space}: {:?}", lifeloom_kernel::warning());
        }
    }
}

#[test]
fn a_field_larger_than_a_buffer_is_split() {
    for (rule, space, layers, slabs) in [
        ("B3/S23", "torus:224x50", 30, 4),
        (STAR_WARS, "box:70x61", 47, 2),
        ("group a = moore(1); birth a=3; survive a=2-3; update 0.9", "torus:33x20", 7, 4),
        ("B5..7/S4..8", "torus:64x9x10", 7, 4),
    ] {
        let (_, setup, soup) = case(rule, space);
        let words = layers * layout_of(&setup).layer_words();
        let mut gpu =
            Gpu::new(Card::shared().unwrap(), &setup, &soup, ThreadShape::candidates(&setup.law), words).unwrap();
        assert_eq!(gpu.field.slabs.len(), slabs, "{space}");
        agree(&setup, &soup, &mut gpu, 4);
    }
}

#[test]
fn a_layer_larger_than_a_buffer_is_refused() {
    let (_, setup, soup) = case("B3/S23", "torus:640x50");
    let refusal = Gpu::new(Card::shared().unwrap(), &setup, &soup, Vec::new(), 50).err().unwrap().to_string();
    assert!(
        refusal.contains("torus:640x50 is too large for the graphics card") && refusal.contains("a layer takes 80 B"),
        "{refusal}"
    );
}

#[test]
fn the_card_counts_the_view_that_the_cells_give() {
    let (rule, setup, soup) = case(STAR_WARS, "torus:331x203");
    let gpu =
        Gpu::new(Card::shared().unwrap(), &setup, &soup, Vec::new(), 90 * layout_of(&setup).layer_words()).unwrap();
    let world = World::new(&rule, &setup.space, &soup, &Settings::default()).unwrap();
    let mut world = world.running_on(Running { engine: Engine::Gpu, stepper: Box::new(gpu) });
    assert_eq!(world.advance(&9u8.into(), &Control::new()), None);
    let colours = Colours::new(&Palette::default(), &rule, &setup.space);
    assert!(colours.is_by_state());
    for shrink in [3, 4, 5, 6, 7, 15] {
        for (first, size) in [([-2, -1], [50, 30]), ([1, 1], [3, 2]), ([-9, 0], [9, 4]), ([0, 1 << 40], [2, 2])] {
            let counted = counted_view(&world, &colours, first, size, shrink).unwrap();
            assert_eq!(counted, view(&world.pattern(), &colours, first, size, shrink), "{shrink} from {first:?}");
        }
    }
}

#[test]
fn a_wrong_shader_fails_its_check() {
    let [(_, life, _), (_, high_life, _)] = ["B3/S23", "B36/S23"].map(|rule| case(rule, "torus:64x64"));
    let shader = Shader::new(&high_life.law, &layout_of(&life), true, ThreadShape::SINGLE, false).unwrap();
    let refusal = Program::new(&Card::shared().unwrap(), &life, &shader, ThreadShape::SINGLE, false).err().unwrap();
    assert!(refusal.to_string().contains("disagreed with the interpreter"));
}

#[test]
fn a_lost_card_leaves_the_last_generation_that_was_copied() {
    let (rule, setup, soup) = case("B026/S1", "torus:64x64");
    let on_the_processor = |generations: u8| {
        let mut world = World::new(&rule, &setup.space, &soup, &Settings::default()).unwrap();
        world.advance(&generations.into(), &Control::new());
        (world.pattern(), world.generation().clone(), world.background())
    };
    let state = |world: &World| (world.pattern(), world.generation().clone(), world.background());
    for is_found_by_reading in [false, true] {
        let card = Arc::new(Card::open().unwrap());
        let gpu = Gpu::new(card.clone(), &setup, &soup, Vec::new(), usize::MAX).unwrap();
        let world = World::new(&rule, &setup.space, &soup, &Settings::default().engine(Engine::Dense)).unwrap();
        let mut world = world.running_on(Running { engine: Engine::Gpu, stepper: Box::new(gpu) });
        world.advance(&4u8.into(), &Control::new());
        assert!(state(&world) == on_the_processor(4));
        world.advance(&3u8.into(), &Control::new());
        card.device.destroy();
        if is_found_by_reading {
            assert!(state(&world) == on_the_processor(4));
        }
        assert_eq!(world.advance(&2u8.into(), &Control::new()), Some(Stop::DeviceLost));
        assert!(state(&world) == on_the_processor(4));
        assert_eq!((world.advance(&5u8.into(), &Control::new()), world.adapter()), (None, None));
        assert!(state(&world) == on_the_processor(9));
        assert!(world.card_failure().unwrap().ends_with("back at generation 4"));
    }
}

#[test]
fn an_edit_that_reloads_the_world_reports_a_lost_card() {
    /// A lost engine that leaves edits to the world, as `gpu` does with a huge tree.
    struct Lost;
    impl Stepper for Lost {
        fn step(&mut self, _: u64, _: bool, _: &Control) -> Stepped {
            Stepped { generations: 0, stop: Some(Stop::DeviceLost) }
        }
        fn population(&self) -> BigUint {
            BigUint::ZERO
        }
        fn pattern(&self) -> Pattern {
            Pattern::default()
        }
        fn loss(&self) -> Option<Loss> {
            Some(Loss { generations: 3, cause: "unplugged".into() })
        }
    }
    let (rule, setup, soup) = case("B3/S23", "torus:64x64");
    let world = World::new(&rule, &setup.space, &soup, &Settings::default().engine(Engine::Dense)).unwrap();
    let mut world =
        world.at_generation(7u8.into()).running_on(Running { engine: Engine::Gpu, stepper: Box::new(Lost) });
    assert!(world.paint(&soup, true).unwrap_err().to_string().ends_with("back at generation 4"));
    assert!(world.pattern().is_empty());
    world.paint(&soup, true).unwrap();
    assert!(world.pattern() == soup && *world.generation() == 4u8.into());
}

#[test]
fn under_auto_a_lost_card_costs_no_generation() {
    for rule in ["B026/S1", "group a = moore(1); birth a=3; survive a=2-3; update 0.9"] {
        let (rule, setup, soup) = case(rule, "torus:64x64");
        let card = Arc::new(Card::open().unwrap());
        let mut gpu = Gpu::new(card.clone(), &setup, &soup, Vec::new(), usize::MAX).unwrap();
        gpu.replay_after_a_loss();
        let [world, mut oracle] =
            [(); 2].map(|()| World::new(&rule, &setup.space, &soup, &Settings::default()).unwrap().with_seed(3));
        let mut world = world.running_on(Running { engine: Engine::Gpu, stepper: Box::new(gpu) });
        for (generations, loses_the_card) in [(5u8, false), (3, true), (4, false)] {
            assert_eq!([&mut world, &mut oracle].map(|it| it.advance(&generations.into(), &Control::new())), [None; 2]);
            if loses_the_card {
                card.device.destroy();
            }
            assert!(world.pattern() == oracle.pattern() && world.generation() == oracle.generation());
        }
        assert_eq!((world.adapter(), world.card_failure()), (None, None));
    }
}

#[test]
fn only_real_hardware_is_prepared() {
    assert_eq!(*prepare(&case("B3/S23", "torus:64x64").1).wait(), Card::shared().unwrap().is_hardware);
}

#[test]
fn a_cancelled_pass_leaves_the_field_whole() {
    let (_, setup, soup) = case("B3/S23", "torus:2048x2048");
    let mut gpu = Gpu::new(Card::shared().unwrap(), &setup, &soup, Vec::new(), usize::MAX).unwrap();
    let cancelled = Control::new();
    let program = gpu.tuner.program(1, false, &cancelled).unwrap();
    program.groups_per_batch = 1;
    cancelled.cancel();
    assert_eq!(gpu.field.run(program, 1, Draws::default(), &cancelled).unwrap(), 0);
    let mut dense = Engine::Dense.start(&setup, &soup).unwrap().stepper;
    assert_eq!(gpu.step(3, false, &Control::new()), dense.step(3, false, &Control::new()));
    assert!(gpu.pattern() == dense.pattern());
}

/// docs/gpu.md gives these figures.
#[test]
fn the_first_shapes_take_these_instructions_for_a_cell() {
    for (rule, space, figure) in [
        ("B3/S23", "torus:64x64", "0.65"),
        ("wire", "torus:64x64", "0.80"),
        (STAR_WARS, "torus:64x64", "0.94"),
        ("bays-4555", "torus:64x8x8", "1.50"),
    ] {
        let (_, setup, _) = case(rule, space);
        let shape = ThreadShape::candidates(&setup.law)[0];
        let shader = Shader::new(&setup.law, &layout_of(&setup), true, shape, false).unwrap();
        let cells = layout::WORD_CELLS * shape.words * shape.rows * shape.depth;
        assert_eq!(format!("{:.2}", shader.instructions as f64 / cells as f64), figure, "{rule}");
    }
}
