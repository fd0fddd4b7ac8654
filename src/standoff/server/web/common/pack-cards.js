// The list of a pack's cards, each with its picture and help.

import { capitalised, h, list, svg } from "standoff/kit/dom.js";

/** @import { Face, Pack } from "./types.js" */

/** @param {Pack} pack */
function sections({ faces }) {
  const keys = [...new Set(faces.map(({ section }) => section))];
  return keys.map((key) => ({
    title: key.replaceAll("_", " "),
    faces: faces.filter(({ section }) => section === key),
  }));
}

/**
 * Such as "17 cards, 8 characters". Copies do not count.
 * @param {Pack} pack
 */
export function formatSize(pack) {
  const sizes = sections(pack).map(({ title, faces: { length } }) =>
    length === 1 ? `1 ${title.replace(/(ss)es$|s$/, "$1")}` : `${length} ${title}`,
  );
  return sizes.join(", ");
}

/** @param {Pack} pack */
export function packTitle({ name, about }) {
  const title = h("b", { dir: "auto" }, name);
  return h("p", { class: "pack-about" }, title, h("small", { dir: "auto" }, about));
}

/**
 * @param {string} gameId
 * @param {Face} face
 */
function row(gameId, { name, copies, help, note, icon }) {
  const use = svg("use", { href: `static/games/${gameId}/board/art.svg#${icon}` });
  const words = h(
    "span",
    {},
    h("b", {}, h("bdi", {}, name), (copies ?? 1) > 1 && ` ×${copies}`),
    h("small", {}, help),
    note && h("small", { dir: "auto" }, h("i", {}, note)),
  );
  const picture = svg("svg", { class: "picture", viewBox: "0 0 64 64", "aria-hidden": true }, use);
  return h("span", { class: "entry" }, picture, words);
}

/**
 * @param {string} gameId
 * @param {Pack} pack
 */
export function cardList(gameId, pack) {
  const save = h("a", { class: "button", download: `${gameId}-${pack.fingerprint}.toml` });
  save.append("Download this pack");
  save.href = `data:application/toml;charset=utf-8,${encodeURIComponent(pack.text)}`;
  return h(
    "div",
    { class: "pack-cards" },
    h("p", {}, save, h("small", {}, `Fingerprint ${pack.fingerprint}`)),
    ...sections(pack).map(({ title, faces }, _, all) => {
      const rows = faces.map((face) => row(gameId, face));
      return [all.length > 1 && h("h3", {}, capitalised(title)), list("ul", {}, rows)];
    }),
  );
}
