//! The lab's messages, one a line, sent to a world with no network in between.

#![no_main]
#![allow(dead_code)]

#[path = "../../crates/lifeloom-cli/src/numbers.rs"]
mod numbers;

/// The server is part of a binary, so its files are compiled again here.
#[path = "../../crates/lifeloom-cli/src/serve"]
mod serve {
    pub mod census;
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
    pub mod requests;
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

mod mutation;

use serve::frames::frame;
use serve::lab::{Lab, Resources};
use serve::messages::{Envelope, Request, failure};
use serve::requests::Answer;
use std::task::{Context, Waker};
use std::thread::{scope, sleep};
use std::time::Duration;

/// How long a census, a survey or an identification goes on.
const TURN: Duration = Duration::from_millis(4);

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    mutation::mutate(bytes, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut lab = Lab::new(Resources { threads: 1, memory: 1 << 20 }, None, None).unwrap();
    let mut shown = Vec::new();
    for Envelope { text, request, .. } in String::from_utf8_lossy(bytes).lines().filter_map(Envelope::read) {
        let starts_work = matches!(request, Ok(Request::Census { side: Some(_) } | Request::Survey { plan: Some(_) }));
        match request.and_then(|request| lab.answer(request)) {
            Ok(Answer::Pending(question)) => scope(|scope| {
                scope.spawn(|| std::pin::pin!(question.answer()).poll(&mut Context::from_waker(Waker::noop())));
                sleep(TURN);
                lab.identifying.cancel();
            }),
            Ok(_) if starts_work => finish_work(&lab),
            Ok(_) => drop(frame(lab.snapshot("fuzz"), &mut shown)),
            Err(error) => drop(failure(&error, text.as_deref())),
        }
    }
});

/// Waits for the lab's other threads, whose faults would be put down to later inputs.
fn finish_work(lab: &Lab) {
    sleep(TURN);
    lab.rest();
    let reports = || lab.census.iter().map(|census| census.report()).chain(lab.survey_report());
    while reports().any(|report| report["running"] == true) {
        sleep(TURN / 8);
    }
}
