// The invitation to a table: a QR code, a join code and a link.

import { h } from "standoff/kit/dom.js";
import { notify } from "standoff/kit/overlay.js";
import { field } from "../common/fields.js";

/** @import { TableInfo } from "standoff/kit/types.js" */

function isLocal() {
  return /^(localhost|127\.|0\.0\.0\.0|\[::1\])/.test(location.hostname);
}

/**
 * An address that reached the server from another machine is known to work; localhost is not.
 * @param {TableInfo} info
 */
function address(info) {
  const here = new URL(".", location.href).href.replace(/\/$/, "");
  return info.phones_can_join || isLocal() ? info.address : here;
}

/** @param {TableInfo} info */
export function inviteLink(info) {
  return `${address(info)}/?t=${info.id}`;
}

/** @param {TableInfo} info The QR code, with the join code for those who would rather type. */
export function qrAndCode(info) {
  const src = `api/tables/${info.id}/qr.svg`;
  // The server draws its own address, which is no use to others if it is not the one that works.
  const scannable = address(info) === info.address;
  const halves = info.code.match(/.{1,3}/g) ?? [];
  return h(
    "div",
    { class: "qr-and-code" },
    scannable && h("img", { class: "qr", src, alt: "The invitation, as a QR code" }),
    h(
      "p",
      {},
      scannable ? "Scan it, or go to " : "Go to ",
      h("b", { class: "address" }, address(info).replace(/^http:\/\//, "")),
      " and type ",
      h("strong", { class: "code" }, ...halves.map((half) => h("span", {}, half))),
    ),
  );
}

/** @param {TableInfo} info */
export function loopbackWarning(info) {
  if (!isLocal() || info.phones_can_join) return null;
  return h(
    "small",
    { class: "error" },
    "Phones cannot join: this link works on this computer only. Connect it to your network, ",
    "and start the server with ",
    h("code", {}, "--host 0.0.0.0"),
    ".",
  );
}

/** @param {TableInfo} info */
export function invitation(info, label = "Send friends this link") {
  return [qrAndCode(info), linkField(label, inviteLink(info)), loopbackWarning(info)];
}

/**
 * @param {string} label
 * @param {string} link
 */
export function linkField(label, link) {
  const input = h("input", { readonly: true, value: link });
  const onclick = (/** @type {Event} */ { currentTarget }) =>
    copy(/** @type {Element} */ (currentTarget).parentElement?.querySelector("input"));
  return h(
    "div",
    { class: "row" },
    field(label, input),
    h("button", { class: "button", onclick }, "Copy"),
  );
}

/** @param {HTMLInputElement | null | undefined} input */
async function copy(input) {
  if (!input) return;
  input.select();
  // Plain HTTP on a home network has no clipboard API, but the old command works there.
  const copied = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  notify(copied || document.execCommand("copy") ? "Link copied." : "Copy the selected link.");
}
