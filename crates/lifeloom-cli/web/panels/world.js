// Choosing the space and the start. Every change applies at once.

import { button, element, find, setText } from "../dom.js";
import { showWarnings } from "../toast.js";

/** @import { Connection } from "../connection.js" */
/** @import { Status } from "../protocol.js" */

/** A share of an unbounded space means nothing, so there these boxes stand in. */
const PLANE_SOUPS = new Map([["full", "512x512"], ["1/4", "256x256"], ["1/16", "128x128"], ["1/64", "64x64"]]);

export const randomSeed = () => String(Math.floor(Math.random() * 1e6));

/** @param {Connection} connection */
export function createWorldPanel(connection) {
  const [kind, size, shape] = ["space-kind", "space-size", "start-shape"].map((id) => find(id, HTMLSelectElement));
  const [name, density, seed] = ["space-text", "density", "seed"].map((id) => find(id, HTMLInputElement));
  const showDensity = () => setText(find("density-value", HTMLElement), `${Math.round(100 * density.valueAsNumber)}%`);
  let shown = "";

  /** @param {Status} status */
  const show = ({ space, field, start }) => {
    const [, spaceKind = space, sides] = /^(\w+):(.*)$/.exec(space) ?? [];
    name.value = space;
    choose(kind, spaceKind);
    if (sides) choose(size, sides);
    size.disabled = !sides;
    if (start) {
      choose(shape, [...PLANE_SOUPS].find(([, box]) => !field && box === start.shape)?.[0] ?? start.shape);
      [density.value, seed.value] = [String(start.density), start.seed];
    }
    density.disabled = /^(polyomino|empty)/.test(shape.value);
    showDensity();
  };
  /** @param {Promise<unknown>} request If it is refused, the controls go back to the truth. */
  const orRevert = (request) =>
    request.catch((refusal) => {
      if (connection.status) show(connection.status);
      throw refusal;
    });

  /** @param {string} space */
  const startIn = (space) => {
    const fitted = space === "plane" ? (PLANE_SOUPS.get(shape.value) ?? shape.value) : shape.value;
    const start = { shape: fitted, density: density.valueAsNumber, seed: seed.value.trim() || randomSeed() };
    return orRevert(connection.request("start", { space, start }).then(showWarnings));
  };
  const restart = () => connection.status && startIn(connection.status.space);
  /** @param {string} space */
  const moveTo = (space) => {
    const status = connection.status;
    const changesSoup = status?.start && PLANE_SOUPS.has(shape.value) && (space === "plane") !== (status.space === "plane");
    return changesSoup ? startIn(space) : orRevert(connection.request("space", { space }).then(showWarnings));
  };

  kind.onchange = size.onchange = () => moveTo(kind.value === "plane" ? "plane" : `${kind.value}:${size.value}`);
  name.onchange = () => moveTo(name.value.trim());
  shape.onchange = density.onchange = seed.onchange = button("restart").onclick = restart;
  density.oninput = showDensity;
  button("new-seed").onclick = () => {
    seed.value = randomSeed();
    return restart();
  };
  connection.onStatus((status) => {
    const setting = JSON.stringify([status.space, status.start]);
    if (setting !== shown) show(status);
    shown = setting;
  });
}

/**
 * Selects `value`, adding it to the list if it came from elsewhere.
 * @param {HTMLSelectElement} list
 * @param {string} value
 */
function choose(list, value) {
  list.querySelector(".added")?.remove();
  if (![...list.options].some((option) => option.value === value)) list.append(element("option", { class: "added", value }, value));
  list.value = value;
}
