//! The lab's host in a browser. `js/worker.js` calls it: one worker keeps a [`Tab`], and others [`carry_out`] its orders.

mod tab;

pub use tab::Tab;

use js_sys::Function;
use lifeloom_core::error::Error;
use lifeloom_core::os::memory_allowance;
use lifeloom_lab::{Order, Product, Resources, failure};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

fn resources() -> Resources {
    /// Short enough to type.
    const SEEDS: f64 = 1e9;
    // The other half is for the copies that stepping back, saving and growing make.
    let memory = memory_allowance() / 2;
    Resources { threads: 1, memory, prefers_gpu: false, fresh_seed: || (js_sys::Math::random() * SEEDS) as u64 }
}

/// It is thrown as the JSON of `{error: Failure}`. Anything else that is thrown is a crash.
pub struct Refusal(Error);

type Refusable<T> = Result<T, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Refusal> for JsValue {
    fn from(Refusal(error): Refusal) -> Self {
        failure(&error, None).to_string().into()
    }
}

/// Gives JSON, or a picture's bytes. A search calls `post` with each batch.
#[wasm_bindgen(js_name = carryOut, unchecked_return_type = "string | Uint8Array<ArrayBuffer>")]
pub fn carry_out(order: &str, post: &Function) -> Refusable<JsValue> {
    let order: Order =
        serde_json::from_str(order).map_err(|cause| Error::system(format!("a malformed order: {cause}")))?;
    let post = |batch: String| drop(post.call1(&JsValue::NULL, &batch.into()));
    Ok(match order.carry_out(resources(), post)? {
        Product::Json(reply) => reply.to_string().into(),
        Product::Picture(bytes) => js_sys::Uint8Array::from(&bytes[..]).into(),
    })
}
