// The rule editor: text and a form that follow each other and the running world.
// Half a rule is often a rule too, and a deadly one, so typed text is only checked until the user applies it.

import { RequestError } from "../host.js";
import { element } from "../dom.js";
import { createUpdateSlider } from "./chance.js";
import { heading } from "./controls.js";
import { currentDraft, discardedDraft, setDiscarded, setDraft } from "./draft.js";
import { createForm } from "./form.js";
import { followNames, withBuiltInNames } from "./outline.js";
import { brief, createSource } from "./source.js";

/** @typedef {import("./outline.js").Outline} Outline */

/** How long typing must rest before the text is checked, in milliseconds. */
const TYPING_REST = 250;

/**
 * Fills `root` with the editor. Returns the function that puts text in it, as if typed.
 * @param {HTMLElement} root
 * @param {import("../connection.js").Connection} connection
 */
export function createEditor(root, connection) {
  /** Counts the changes made in the form, so that an answer about an older one is dropped. */
  let edits = 0;
  /** The text of the server's rule when it was last fetched, which tells an echo from news. */
  let known = "";
  /** The rule and the run in the last status. */
  let seen = "";
  /** @type {?Outline} The form as it was when it last showed the running rule. */
  let lastGood = null;
  /** Whether Undo should bring back discarded text, because the rule and the run are as they were then. */
  let isDiscardLatest = false;
  let queue = Promise.resolve();
  let typingTimer = 0;

  const source = createSource(onInput, onApply);
  const form = createForm((outline) => {
    const edit = ++edits;
    enqueue(() => applyOutline(outline, edit));
  });
  const mutate = element("button", { type: "button", class: "primary", title: "Try a nearby rule with the same symmetry", onclick: () => send("mutate") }, "Mutate");
  const undo = element("button", { type: "button", title: "Take back the last change", onclick: () => (isDiscardLatest ? restoreDraft() : send("undo")) }, "Undo");
  const apply = element("button", { type: "button", class: "primary", title: "Ctrl+Enter", onclick: onApply }, "Apply");
  const discard = element("button", { type: "button", onclick: () => (currentDraft() === null ? restoreDraft() : discardDraft()) });
  const problem = element("p", { class: "editor-problem editor-refusal", role: "alert" });
  const standing = element("span", { class: "editor-hint" });
  const draftRow = element("div", { class: "editor-row editor-draft" }, standing, discard, apply);
  const hint = "Type or paste any rule, such as B36/S23, and apply it.";
  const text = element("section", {}, heading("Rule", hint, undo, mutate), source.node, draftRow);
  source.show(currentDraft() ?? "");
  showStanding();
  root.append(element("div", { class: "editor" }, text, form.node, createUpdateSlider(connection), problem));
  root.addEventListener("keydown", (event) => {
    if (!isDiscardLatest || event.key !== "z" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    restoreDraft();
  });

  /** Requests go one at a time, so that the last edit is the one that stays. @param {() => Promise<void>} job */
  function enqueue(job) {
    queue = queue.then(job).catch((error) => report(brief(failureOf(error).message)));
  }

  /** @param {string} message Empty if all is well. */
  function report(message) {
    problem.textContent = message;
  }

  /** @param {"mutate" | "undo"} type */
  function send(type) {
    enqueue(async () => void (await connection.request(type, {})));
  }

  function showStanding() {
    const hasDraft = currentDraft() !== null;
    const canRestore = !hasDraft && discardedDraft() !== null;
    apply.disabled = !hasDraft;
    discard.disabled = !hasDraft && !canRestore;
    discard.textContent = canRestore ? "Restore" : "Discard";
    discard.title = canRestore ? "Bring back the text that you discarded" : "Show the running rule again";
    undo.disabled = !isDiscardLatest && !connection.status?.can.undo;
    standing.textContent = hasDraft ? "Not applied yet." : "This is the running rule.";
  }

  function onInput() {
    isDiscardLatest = false;
    setDraft(source.text() === known ? null : source.text());
    showStanding();
    clearTimeout(typingTimer);
    if (currentDraft() === null) source.accept([]);
    else typingTimer = window.setTimeout(() => enqueue(checkDraft), TYPING_REST);
  }

  /** Until the form shows the new rule, a click there would put the old one back, so it takes none. */
  function onApply() {
    form.node.inert = true;
    enqueue(() => applyDraft().finally(() => (form.node.inert = false)));
  }

  /** @param {string[]} warnings */
  function endDraft(warnings) {
    setDraft(null);
    showStanding();
    source.accept(warnings);
  }

  function discardDraft() {
    setDiscarded(currentDraft());
    isDiscardLatest = true;
    source.show(known);
    endDraft([]);
  }

  function restoreDraft() {
    const text = discardedDraft() ?? known;
    setDiscarded(null);
    typeIn(text);
  }

  /** @param {string} text */
  function typeIn(text) {
    source.show(text);
    onInput();
  }

  /**
   * Sends the draft, and marks its mistake. Gives null if there is one, or if the text has changed meanwhile.
   * @param {"check" | "rule"} type
   * @param {() => Promise<void>} [onAccepted]
   */
  async function sendDraft(type, onAccepted) {
    const text = currentDraft();
    if (text === null) return null;
    try {
      const { warnings } = await connection.request(type, { text });
      await onAccepted?.();
      return text === currentDraft() ? warnings : null;
    } catch (error) {
      if (text === currentDraft()) source.refuse(failureOf(error));
      return null;
    }
  }

  async function checkDraft() {
    const warnings = await sendDraft("check");
    if (warnings) source.accept(warnings);
  }

  async function applyDraft() {
    const warnings = await sendDraft("rule", followServer);
    if (warnings) endDraft(warnings);
  }

  /** The running rule, whose text is shown unless a draft is in its place. */
  async function fetchOutline() {
    const outline = /** @type {Outline} */ ((await connection.request("outline", {})).outline);
    if (outline.text !== known && currentDraft() === null) source.show(outline.text);
    known = outline.text;
    return outline;
  }

  /** @param {Outline} changed @param {number} edit */
  async function applyOutline(changed, edit) {
    if (edit !== edits) return;
    const sent = structuredClone(changed);
    try {
      const { text, groupNames } = await connection.request("compose", { outline: withBuiltInNames(sent) });
      const { warnings } = await connection.request("rule", { text });
      followNames(sent, groupNames);
      lastGood = sent;
      await fetchOutline();
      if (edit !== edits) return;
      if (currentDraft() === null) source.accept(warnings);
      report("");
      // The form keeps its own outline, which remembers the counts and weights that the text has no place for.
      followNames(changed, groupNames);
      form.show(changed);
    } catch (error) {
      if (edit !== edits) return;
      report(`Not changed: ${brief(failureOf(error).message)}`);
      // A button that stayed lit would show a rule that is not running.
      if (lastGood) form.show(structuredClone(lastGood));
    }
  }

  /** Shows in the form a rule that came from elsewhere: the text, the gallery, a file, Mutate or Undo. */
  async function followServer(isNewRun = false) {
    const [before, edit] = [known, edits];
    const outline = await fetchOutline();
    if (edit !== edits || (outline.text === before && !isNewRun)) return;
    report("");
    mutate.disabled = outline.isTable;
    lastGood = structuredClone(outline);
    form.show(outline);
  }

  /** @param {import("../protocol.js").Status} status */
  function onStatus({ rule, run, world, family, can }) {
    undo.disabled = !isDiscardLatest && !can.undo;
    const now = `${world} ${run} ${family} ${rule.key} ${rule.textKey}`;
    if (now === seen) return;
    const isNewRun = !seen.startsWith(`${world} ${run} ${family} `);
    seen = now;
    isDiscardLatest = false;
    enqueue(() => followServer(isNewRun));
    // What was a mistake in one space may be right in the next.
    enqueue(checkDraft);
  }

  connection.onStatus(onStatus);
  return typeIn;
}

/** @param {unknown} error @returns {import("../protocol.js").Failure} */
function failureOf(error) {
  return error instanceof RequestError ? error.failure : { message: String(error) };
}
