// The card that says what a selection is.

import { element, find } from "../dom.js";
import { KINDS, describe, grouped, portrait, title } from "./specimen.js";

/** @import { Connection } from "../connection.js" */
/** @import { Box, Identity, Listing } from "../protocol.js" */

export class IdentityCard {
  #card = find("identity-card", HTMLElement);
  /** Counts questions, so that a late answer to an old one is dropped. */
  #asked = 0;
  #connection;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
    let subject = "";
    connection.onStatus(({ run, rule }) => {
      if (subject !== `${run} ${rule.text}`) this.hide();
      subject = `${run} ${rule.text}`;
    });
  }

  /** @param {Box} box */
  async show(box) {
    const question = ++this.#asked;
    this.#card.hidden = false;
    this.#card.replaceChildren(element("p", { class: "hint" }, "Watching it run…"));
    try {
      const identity = await this.#connection.request("identify", { box });
      if (question !== this.#asked) return;
      this.#card.replaceChildren(summary(identity), ...listed("Emits", identity.emits), ...listed("Leaves", identity.leaves));
    } catch (refusal) {
      if (question !== this.#asked) return;
      this.hide();
      throw refusal;
    }
  }

  hide() {
    this.#asked++;
    this.#card.hidden = true;
  }
}

/** @param {number} generations */
const span = (generations) => `${grouped(generations)} generation${generations === 1 ? "" : "s"}`;

/** @param {Identity} identity */
function summary({ kind, object, settles_at, generations }) {
  if (object) {
    const code = object.name && element("code", { title: object.code }, object.code);
    const words = element("div", {}, element("h3", {}, title(object)), element("p", {}, describe(object)), code);
    return element("div", { class: "specimen" }, portrait(object.cells), words);
  }
  if (kind === "dies") return element("h3", {}, settles_at ? `Dies out after ${span(settles_at)}` : "Nothing is alive here");
  if (kind === "settles") return element("h3", {}, settles_at ? `Settles after ${span(settles_at)}` : "Already settled");
  if (kind !== "unknown") return element("h3", {}, KINDS[kind]);
  const reason = `It had neither settled nor repeated after ${span(generations)}.`;
  return element("div", {}, element("h3", {}, "Unknown"), element("p", { class: "hint" }, reason));
}

/**
 * @param {string} heading
 * @param {Listing} listing
 */
function listed(heading, { shown, kinds }) {
  const items = shown.map((specimen) =>
    element("li", { title: describe(specimen) }, portrait(specimen.cells), specimen.count !== null && `${grouped(specimen.count)} × `, title(specimen)),
  );
  if (kinds > shown.length) items.push(element("li", { class: "hint" }, `and ${grouped(kinds - shown.length)} more kinds`));
  return kinds ? [element("p", { class: "hint" }, heading), element("ul", { "aria-label": heading }, ...items)] : [];
}
