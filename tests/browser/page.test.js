import assert from "node:assert/strict";
import { labTest } from "./harness.js";

labTest("the page opens", async (page) => {
  assert.match(await page.title(), /Lifeloom/);
});
