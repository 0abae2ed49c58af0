//! The lab's messages, one a line, sent to a world with no network in between.

#![no_main]
#![allow(dead_code)]

#[path = "../../crates/lifeloom-cli/src/numbers.rs"]
mod numbers;

/// The server is part of a binary, so its files are compiled again here.
#[path = "../../crates/lifeloom-cli/src/serve"]
mod serve {
    mod census;
    mod clock;
    mod editing;
    mod edits;
    mod family;
    mod files;
    pub mod frames;
    mod history;
    mod identify;
    pub mod lab;
    pub mod messages;
    mod requests;
    mod scene;
    mod specimens;
    mod starts;
    mod survey;

    mod routes {
        pub async fn aside<T>(_turns: &tokio::sync::Semaphore, work: impl FnOnce() -> T) -> T {
            work()
        }
    }
}

mod start {
    /// Fixed, so that a fault comes back when its input is run again.
    pub fn fresh_seed() -> u64 {
        1
    }
}

use serve::frames::frame;
use serve::lab::{Lab, Resources};
use serve::messages::{Envelope, Request, failure};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut lab = Lab::new(Resources { threads: 1, memory: 16 << 20 }, None, None).unwrap();
    let mut shown = Vec::new();
    for Envelope { text, request, .. } in String::from_utf8_lossy(bytes).lines().filter_map(Envelope::read) {
        // These go on in threads of their own, whose work would be put down to later inputs.
        if matches!(request, Ok(Request::Census { .. } | Request::Survey { .. })) {
            continue;
        }
        match request.and_then(|request| lab.answer(request)) {
            Ok(_) => drop(frame(lab.snapshot("fuzz"), &mut shown)),
            Err(error) => drop(failure(&error, text.as_deref())),
        }
    }
});
