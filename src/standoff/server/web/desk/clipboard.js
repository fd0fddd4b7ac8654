// Text with a copy-to-clipboard button for each of its parts.

import { classes, h } from "standoff/kit/dom.js";
import { notify } from "standoff/kit/overlay.js";

/**
 * @param {string} text
 * @returns {Promise<boolean>}
 */
async function copy(text) {
  const refused = await navigator.clipboard?.writeText(text).catch(() => true);
  if (navigator.clipboard && !refused) return true;
  // Plain HTTP on a home network has no clipboard API, but the old command works there.
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

/**
 * @param {string[]} parts
 * @param {string} what Such as "the reply".
 * @param {object} [options]
 * @param {boolean} [options.folded] Whether to leave the text out.
 * @param {(at: number) => boolean} [options.isCopied]
 * @param {(at: number) => void} [options.onCopy]
 */
export function copyable(parts, what, { folded, isCopied, onCopy } = {}) {
  const next = parts.findIndex((_, at) => !isCopied?.(at));
  return parts.map((text, at) => {
    const name = parts.length > 1 ? `part ${at + 1} of ${parts.length} of ${what}` : what;
    /** @param {Event} event */
    async function onclick({ currentTarget }) {
      // Some browsers copy only while something is selected.
      const part = /** @type {HTMLElement} */ (currentTarget).parentElement;
      if (part) getSelection()?.selectAllChildren(part.querySelector("pre") ?? part);
      if (!(await copy(text))) return notify("This browser would not copy it. Copy it by hand.");
      getSelection()?.removeAllRanges();
      notify(`Copied ${name}.`);
      onCopy?.(at);
    }
    const style = classes({ button: true, primary: at === next });
    const label = parts.length > 1 ? `Copy part ${at + 1} of ${parts.length}` : "Copy";
    const described = { "aria-label": `Copy ${name}` };
    return h(
      "div",
      { class: "part" },
      !folded && h("pre", { tabindex: 0, role: "group", "aria-label": `Text of ${name}` }, text),
      h("button", { class: style, onclick, ...described }, label),
    );
  });
}
