//! The lab's messages, one a line, sent to a world with no network in between.

#![no_main]

mod mutation;

use lifeloom_lab::{Answer, Envelope, Lab, Painter, Resources, Search};
use serde_json::json;
use std::thread;
use std::time::Duration;

/// How long a census, a survey or an identification goes on.
const JOB_TIME: Duration = Duration::from_millis(4);
/// The seed is fixed, so that a fault comes back when its input is run again.
const RESOURCES: Resources = Resources { threads: 1, memory: 1 << 20, prefers_gpu: false, fresh_seed: || 1 };

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    mutation::mutate(bytes, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut lab = Lab::new(RESOURCES, Default::default(), None, None).unwrap();
    let mut painter = Painter::default();
    for Envelope { request, reply_to } in String::from_utf8_lossy(bytes).lines().filter_map(Envelope::read) {
        let reply = request.and_then(|request| match lab.answer(request)? {
            Answer::Reply(reply) => {
                painter.paint(lab.snapshot());
                Ok(reply)
            }
            Answer::Identify(job) => job.run(JOB_TIME),
            Answer::Pack(job) => job.run(),
            Answer::Search(search) => {
                search_briefly(*search, &mut lab);
                Ok(json!({}))
            }
        });
        reply_to.message(reply);
    }
});

/// A deadline would let the search finish its batch, which takes too long here.
fn search_briefly(mut search: Search, lab: &mut Lab) {
    let control = search.control().clone();
    thread::scope(|scope| {
        scope.spawn(|| {
            thread::sleep(JOB_TIME);
            control.cancel();
        });
        search.work(None, |progress| lab.record(progress));
    });
}
