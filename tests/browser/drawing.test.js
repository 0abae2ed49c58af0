import assert from "node:assert/strict";
import { eventually, labTest } from "./harness.js";
import { GLIDER, GLIDER_RLE, drag, draw, expectCells, expectFigure, figure, link, moved, pause, press, rewind } from "./user.js";

const EMPTY = { path: link("empty") };

labTest("a drawn glider moves", async (page) => {
  await rewind(page);
  await draw(page, moved(GLIDER, [20, 20]));
  await expectCells(page, moved(GLIDER, [20, 20]));
  await press(page, "Run");
  await eventually(async () => assert.ok((await figure(page, "Generation")) >= 4));
  await pause(page);
  let generation = await figure(page, "Generation");
  while (generation % 4) {
    await press(page, "Step");
    await expectFigure(page, "Generation", ++generation);
  }
  const wrapped = moved(GLIDER, [20 + generation / 4, 20 + generation / 4]).map((cell) => cell.map((at) => at % 64));
  await expectCells(page, wrapped.sort((a, b) => a[1] - b[1] || a[0] - b[0]));
}, EMPTY);

labTest("a fast stroke has no gaps, and is erased and undone whole", async (page) => {
  await rewind(page);
  const line = Array.from({ length: 41 }, (_, x) => [10 + x, 30]);
  await press(page, "Draw");
  await drag(page, [10, 30], [30, 30], [50, 30]);
  await expectCells(page, line);
  await press(page, "Erase");
  await drag(page, [20, 30], [50, 30]);
  await expectCells(page, line.slice(0, 10));
  await press(page, "Undo");
  await expectCells(page, line);
  await press(page, "Undo");
  await expectCells(page, []);
  await press(page, "Redo");
  await expectCells(page, line);
}, EMPTY);

labTest("RLE is pasted from the clipboard, turned, and cut back to it", async (page) => {
  await rewind(page);
  await page.evaluate((text) => navigator.clipboard.writeText(text), GLIDER_RLE);
  await page.keyboard.press("ControlOrMeta+V");
  await page.getByRole("group", { name: "Pasted pattern" }).waitFor();
  await drag(page, [21, 31]);
  await expectCells(page, moved(GLIDER, [20, 30]));

  await press(page, "Select");
  await drag(page, [20, 30], [22, 32]);
  await press(page, "Rotate");
  await expectCells(page, moved([[0, 0], [0, 1], [2, 1], [0, 2], [1, 2]], [20, 30]));
  await press(page, "Cut");
  await expectCells(page, []);
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /^o\$obo\$2o!$/m);
}, EMPTY);
