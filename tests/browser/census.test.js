import assert from "node:assert/strict";
import { eventually, labTest } from "./harness.js";
import { GLIDER_RLE, button, expectFigure, link, openFile, press, region, rewind, showPanel } from "./user.js";

const EMPTY = { path: link("empty") };
const expectText = (locator, pattern) => eventually(async () => assert.match(await locator.innerText(), pattern));
const soups = async (page) => Number((await page.getByText(/^[\d,]+ soups/).textContent()).split(" ")[0].replaceAll(",", ""));

async function identify(page, rle, population) {
  await openFile(page, "pattern.rle", rle);
  await expectFigure(page, "Population", population);
  await page.keyboard.press("Control+a");
  await press(page, "Identify");
  return region(page, "Identity");
}

async function startCensus(page) {
  await rewind(page);
  await showPanel(page, "Census");
  await press(page, "Take a census");
}

labTest("Identify names a ship, and says what a methuselah leaves and a gun emits", async (page) => {
  await rewind(page);
  await expectText(await identify(page, GLIDER_RLE, 5), /glider\s+Ship, c\/4 diagonal, period 4\s+xq4_153/);
  await expectText(await identify(page, "x = 8, y = 3\n6bo$2o$bo3b3o!", 7), /Dies out after 130 generations/);
  await expectText(await identify(page, "x = 3, y = 3\nb2o$2o$bo!", 5), /Settles after 1,103 generations\s+Leaves\s+8 ×\s+block\s+6 ×\s+glider/);
  const gun = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
  await expectText(await identify(page, `x = 36, y = 9\n${gun}`, 36), /Gun, period 30.*Emits\s+glider/s);
  await page.keyboard.press("Escape");
  await region(page, "Identity").waitFor({ state: "hidden" });
}, EMPTY);

labTest("a census fills in and stops, and a click puts an object on the field", async (page) => {
  await startCensus(page);
  const glider = region(page, "Objects").getByRole("button", { name: /^glider Ship, c\/4 diagonal, period 4 \d/ });
  await glider.waitFor();
  const first = await soups(page);
  await eventually(async () => assert.ok((await soups(page)) > first));
  await press(page, "Stop");
  await button(page, "Take a census").waitFor();
  await glider.click();
  await press(page, "Place");
  await expectFigure(page, "Population", 5);
}, EMPTY);

labTest("a census stops when its page goes, and is forgotten when the rule changes", async (page) => {
  await startCensus(page);
  await region(page, "Objects").waitFor();
  await page.reload();
  await region(page, "Objects").waitFor();
  await press(page, "Take a census");
  await button(page, "Stop").waitFor();
  await showPanel(page, "Gallery");
  await page.getByRole("button", { name: /^sandy-d / }).click();
  await showPanel(page, "Census");
  await button(page, "Take a census").waitFor();
  await region(page, "Objects").waitFor({ state: "hidden" });
}, EMPTY);

labTest("a census of an explosive rule says so, and lists its finds apart", async (page) => {
  await startCensus(page);
  await page.getByText("Nearly all soups explode").waitFor();
  await region(page, "Finds").getByRole("button").first().waitFor();
}, { path: link("empty", "torus:64x64", "B2/S") });
