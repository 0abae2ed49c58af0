// The catalogue, a click from running.

import { element, find } from "../dom.js";
import { isNarrow, showPanel } from "./panels.js";

/** @import { Connection } from "../connection.js" */
/** @import { GalleryEntry } from "../protocol.js" */

/** @param {Connection} connection */
export async function createGallery(connection) {
  /** @type {GalleryEntry[]} */
  const entries = await (await fetch("/api/gallery")).json();
  const cards = entries.map(({ name, description, space, start }) => {
    const run = async () => {
      if (isNarrow()) showPanel("");
      await connection.request("start", { rule: name, space, start });
      await connection.request("run", { running: true });
    };
    const picture = element("img", { src: `/api/thumbnail/${encodeURIComponent(name)}`, alt: "", loading: "lazy" });
    const words = element("span", {}, element("b", {}, name), " ", element("span", {}, description));
    return element("button", { class: "entry", onclick: run }, element("span", { class: "thumbnail" }, picture), words);
  });
  find("gallery", HTMLElement).append(...cards);

  /** @type {string | null | undefined} */
  let marked;
  connection.onStatus(({ rule }) => {
    if (rule.short === marked) return;
    marked = rule.short;
    cards.forEach((card, index) => (card.ariaCurrent = String(entries[index].name === marked)));
  });
}
