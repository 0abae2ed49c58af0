import assert from "node:assert/strict";
import { eventually, labTest } from "./harness.js";
import { link, showPanel } from "./user.js";

/** Opens the editor on `rule`, and returns its parts. */
async function openEditor(page, rule) {
  await showPanel(page, "Rule");
  const root = page.locator("#editor");
  const text = root.getByLabel("Rule text");
  const editor = {
    root,
    text,
    button: (name, scope = root) => scope.getByRole("button", { name, exact: true }),
    group: (name) => root.getByRole("group", { name, exact: true }),
    shows: (pattern) => eventually(async () => assert.match(await text.inputValue(), pattern)),
    runs: (pattern) => eventually(async () => assert.match(await page.locator("#rule-name").textContent(), pattern)),
  };
  await editor.shows(/birth/);
  await text.fill(rule);
  await editor.button("Apply").click();
  await eventually(async () => assert.doesNotMatch(await page.locator("#rule-name").textContent(), /^life$/i));
  return editor;
}

const pressed = (scope) => scope.locator('[aria-pressed="true"]').allTextContents();

labTest("a pasted rule string fills the form, and a toggled count rewrites the string", async (page) => {
  const editor = await openEditor(page, "b36/s23");
  await eventually(async () => assert.deepEqual(await pressed(editor.group("Clause 1")), ["3", "6"]));
  assert.equal(await editor.text.inputValue(), "b36/s23");
  await editor.group("Clause 1").getByText("8", { exact: true }).click();
  await editor.shows(/^B368\/S23$/);
});

labTest("a mistake is marked in place while the last good rule runs", async (page) => {
  const editor = await openEditor(page, "B36/S23");
  const draft = "# é\nbirth touchin=3";
  await editor.text.fill(draft);
  assert.equal(await editor.root.locator("mark").textContent(), "touchin");
  assert.match(await editor.root.locator("#editor-mistake").textContent(), /^Line 2: .*did you mean `touching`/);
  await editor.runs(/B36\/S23/);
  assert.equal(await editor.text.inputValue(), draft);
});

labTest("a group is painted by a stroke and by keyboard, grown and renamed", async (page) => {
  const editor = await openEditor(page, "group g = (0,1); birth g=1");
  const cell = (name) => editor.button(name, editor.group("Cells of g"));
  await cell("1 left, 1 up").hover();
  await page.mouse.down();
  await cell("1 up").hover({ force: true });
  await page.mouse.up();
  await editor.shows(/\[o o \.\s+\. \. \.\s+\. o \.\]/);

  await editor.button("Grow g").click();
  await cell("2 left").waitFor();
  await cell("The cell itself").focus();
  for (const key of ["ArrowRight", "ArrowRight", "Space"]) await page.keyboard.press(key);
  await editor.shows(/\. \. \. \. o\n/);
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "2 right");

  await editor.root.getByLabel("Name of group 1").fill("wing");
  await page.keyboard.press("Enter");
  await editor.shows(/birth +wing=1/);
});

labTest("groups and clauses are added and removed", async (page) => {
  const editor = await openEditor(page, "birth touching=3");
  await editor.button("Add group").click();
  await editor.button("Also count a").click();
  await editor.shows(/birth +touching=3 a=0-4$/);
  await editor.button("Add clause").click();
  await editor.root.getByLabel("Kind of clause 2").selectOption("survive");
  await editor.button("touching is 2", editor.group("Clause 2")).click();
  await editor.button("Remove group a").click();
  await editor.shows(/^birth +touching=3\nsurvive touching=2$/);
});

labTest("a wide group is read-only, and its counts are typed", async (page) => {
  const editor = await openEditor(page, "group wide = disc(9); birth wide=90-100");
  await editor.root.getByRole("img", { name: "Cells of wide" }).waitFor();
  const counts = editor.root.getByLabel(/^Counts of wide/);
  await counts.fill("9999");
  await counts.press("Enter");
  await editor.root.getByText(/^List counts from 0/).waitFor();
  await counts.fill("80-95, 99");
  await counts.press("Enter");
  await editor.shows(/disc\(9\)\s+birth +wide=80-95,99/);
});

labTest("Mutate tries another rule, and Undo comes back", async (page) => {
  const editor = await openEditor(page, "B36/S23");
  await editor.button("Mutate").click();
  await editor.shows(/^(?!B36\/S23$)B\d+\/S\d+$/);
  await editor.button("Undo").click();
  await editor.shows(/^B36\/S23$/);
  await editor.runs(/B36\/S23/);
});

labTest("counts, Mutate and the painter work off the square grid, and leave comments alone", async (page) => {
  const typed = "# mine\nname it\nbirth touching=2 # two\nsurvive  touching=2";
  for (const [space, cell, painted] of [
    ["hex/torus:8x8", "1 up", /group near = touching - \(0,-1\)/],
    ["triangle/torus:16x8", "9 at corners", /group near = edges/],
    ["torus:6x6x6", "z 1", /group near = touching - \(0,0,1\)/],
    ["sphere:3"],
  ]) {
    await page.goto(link("empty", space));
    const editor = await openEditor(page, typed);
    const counted = typed.replace("=2 #", "=2-3 #");
    const expectCounted = () => eventually(async () => assert.equal(await editor.text.inputValue(), counted));
    await editor.button("touching is 3", editor.group("Clause 1")).click();
    await expectCounted();
    if (cell) {
      await editor.button(cell).click();
      await editor.shows(painted);
      await editor.button("near is 3").first().waitFor();
      await editor.button(cell).click();
      await expectCounted();
    } else {
      await editor.root.getByText(/^There is nothing to paint/).waitFor();
    }
    await editor.button("Mutate").click();
    await editor.shows(/^# mine\nname it\nbirth touching=(?!2-3 # two\nsurvive {2}touching=2$)\S+ # two\nsurvive {2}touching=\S+$/);
  }
});

labTest(
  "a click just after Apply changes the new rule, and never brings back the old",
  async (page) => {
    const editor = await openEditor(page, "# mine\nbirth touching=2\nsurvive touching=2");
    await editor.button("touching is 3", editor.group("Clause 1")).click();
    await editor.shows(/^# mine\nbirth touching=2-3\n/);
  },
  {
    labs: ["served"],
    // Each request is late, so the form is well behind the rule's name.
    prepare: (context) =>
      context.routeWebSocket(/./, (socket) => {
        const server = socket.connectToServer();
        socket.onMessage((message) => setTimeout(() => server.send(message), 500));
      }),
  },
);

labTest("a click that cannot be applied is taken back, with the reason", async (page) => {
  const editor = await openEditor(page, "group g = (0,1); birth g=1");
  await editor.button("1 down").click();
  await editor.root.getByText(/^Not changed: .*needs a cell/).waitFor();
  await eventually(async () => assert.equal(await editor.button("1 down").getAttribute("aria-pressed"), "true"));
});

labTest(
  "a tap paints one cell on a phone",
  async (page) => {
    const editor = await openEditor(page, "group g = (0,1); birth g=1");
    await editor.button("1 up").tap();
    await editor.shows(/\[\. o \.\s+\. \. \.\s+\. o \.\]/);
  },
  { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true },
);
