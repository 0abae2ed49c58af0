//! The names of spaces, which must read back, and edge lists.

#![no_main]

use lifeloom::{Space, internal::space_without_files};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(space) = space_without_files(&String::from_utf8_lossy(bytes)) {
        assert_eq!(space_without_files(&space.to_string()).unwrap(), space);
        space.bounds();
        space.contains([0; 4]);
    }
    let edges = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&edges, bytes).unwrap();
    if let Ok(graph) = format!("graph:{}", edges.path().display()).parse::<Space>() {
        assert!(graph.contains(graph.bounds().unwrap().max), "the highest number is on an edge");
    }
});
