import assert from "node:assert/strict";
import { labTest } from "./harness.js";
import { GLIDER_RLE, expectFigure, figure, goTo, link, openFile, pause, saveFile } from "./user.js";

const SOUP = { path: link("full") };

labTest("an opened pattern is saved in every format", async (page) => {
  await pause(page);
  await openFile(page, "glider.rle", GLIDER_RLE);
  await expectFigure(page, "Population", 5);
  const contents = {
    RLE: /^bo\$2bo\$3o!$/m,
    Macrocell: /^\[M2\]/,
    ".loom": /born|birth|B3/i,
    PNG: /^\x89PNG/,
    GIF: /^GIF89a/,
  };
  const names = [];
  for (const [format, expected] of Object.entries(contents)) {
    const { name, content } = await saveFile(page, format);
    assert.match(content.toString("latin1"), expected);
    names.push(name.split(".").pop());
  }
  assert.deepEqual(names, ["rle", "mc", "loom", "png", "gif"]);
}, SOUP);

labTest("a saved run goes on where it was", async (page) => {
  await pause(page);
  await goTo(page, 20);
  const { name, content } = await saveFile(page, "RLE");
  await goTo(page, 50);
  const population = await figure(page, "Population");
  await openFile(page, name, content);
  await expectFigure(page, "Generation", 20);
  await goTo(page, 50);
  assert.equal(await figure(page, "Population"), population);
}, SOUP);

labTest("a dropped file opens, and a broken one changes nothing", async (page) => {
  await pause(page);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "glider.rle"));
    return transfer;
  }, GLIDER_RLE);
  await page.getByRole("application", { name: "Field" }).dispatchEvent("drop", { dataTransfer });
  await expectFigure(page, "Population", 5);
  await openFile(page, "broken.rle", "x = 3, y = 3\n3o$?!\n");
  await page.getByRole("status").getByText("`?`").waitFor();
  assert.equal(await figure(page, "Population"), 5);
}, SOUP);

labTest("names and comments from files stay text", async (page) => {
  await pause(page);
  const [file, title, comment] = ["<i>file", "<b>title</b>", "<img src=x alt=comment>"];
  await openFile(page, `${file}.rle`, `#N ${title}\n#C ${comment}\n${GLIDER_RLE}`);
  await page.getByText(`Opened ${file}.rle`).waitFor();
  await page.getByRole("heading", { name: title }).waitFor();
  await page.getByRole("banner").getByText(title).waitFor();
  await page.getByText(comment).waitFor();
}, SOUP);
