// Tests of the lab. A file's tests share one server and one browser.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { startLab } from "./lab.js";

let lab;
before(async () => (lab = await startLab()));
after(() => lab?.stop());

/**
 * Calls `body` with a page at `path`, and fails on any error in any page. `prepare` gets the browser context before
 * the page opens, and the other options are Playwright's for that context, such as `viewport`.
 */
export function labTest(name, body, { path = "/", prepare, ...options } = {}) {
  test(name, { timeout: 120_000 }, async () => {
    const { context, errors } = await lab.newContext(options);
    try {
      await prepare?.(context);
      const page = await context.newPage();
      await page.goto(path);
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(errors, []);
    }
  });
}

/** Repeats `check` until it stops throwing, and returns its result. */
export async function eventually(check) {
  for (const deadline = Date.now() + 20_000; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
