// The Lab form's fields for a sweep: which rule or number, and its values.

import { h } from "standoff/kit/dom.js";
import { field } from "../common/fields.js";

/** @import { Value } from "standoff/kit/types.js" */
/** @import { Setting } from "../common/types.js" */

const MAX_VALUES = 8;

/** @param {Record<string, Value[]>} last */
export function sweepFields(last) {
  const [[lastKey, lastValues] = ["", []]] = Object.entries(last);
  /** It stays chosen while a pack's numbers are on their way. */
  let key = lastKey;
  /** @type {Setting[]} */
  let settings = [];
  const which = h("select", { name: "vary" });
  const typed = h("input", { name: "values" });
  const values = field(
    "Its values",
    typed,
    `Up to ${MAX_VALUES}, as 2, 3, 5 or 2..5. Each is set against the first.`,
  );
  const chosen = () => settings.find((one) => one.key === key);
  const fit = () => {
    values.hidden = chosen()?.choices.length !== 0;
  };
  if (lastKey !== "pack") typed.value = lastValues.join(", ");
  which.oninput = () => {
    key = which.value;
    const rule = chosen();
    if (rule) typed.value = nearby(rule).join(", ");
    fit();
  };
  const words = () => typed.value.replace(/\s*(\.{2,}|…)\s*|\b[-–]\b/g, "..").split(/[\s,;]+/);
  return {
    element: [field("Try several values of one rule", which), values],
    /**
     * @param {Setting[]} rules With the counts of the pack's cards.
     * @param {Setting[]} numbers The pack's others.
     */
    offer(rules, numbers) {
      settings = [...rules, ...numbers];
      const groups = Object.entries({
        "House rules": rules.filter((one) => !one.key.includes(".")),
        Copies: rules.filter((one) => one.key.includes(".")),
        "Numbers in the pack": numbers,
      });
      const options = groups
        .filter(([, members]) => members.length > 0)
        .map(([label, members]) =>
          h(
            "optgroup",
            { label },
            members.map((one) => h("option", { value: one.key }, one.title)),
          ),
        );
      which.replaceChildren(h("option", { value: "" }, "None"), ...options);
      which.value = chosen()?.key ?? "";
      fit();
    },
    /**
     * @param {Record<string, Value>} rules A file that is chosen there is tried too.
     * @returns {Record<string, Value[]>} What is not a number is left for the server to refuse.
     */
    values(rules) {
      const rule = chosen();
      if (!rule) return {};
      if (rule.choices.length === 0) return { [key]: words().filter(Boolean).flatMap(valuesOf) };
      const first = rule.longest_file ? [rule.default, rules[key] ?? rule.default] : [rule.default];
      return { [key]: [...new Set([...first, ...rule.choices])].slice(0, MAX_VALUES) };
    },
    rangeError() {
      const bad = !values.hidden && words().find((word) => word && valuesOf(word).length === 0);
      return bad ? `A range runs upward, in steps of 1 or more, unlike "${bad}".` : "";
    },
  };
}

/**
 * @param {string} word A value, or a range as the commands take it: A..B, or A..B:STEP.
 * @returns {Value[]} Of a long range, just enough to be refused. Of an invalid range, none.
 */
function valuesOf(word) {
  const range = /^(\d{1,9})\.\.(\d{1,9})(?::(\d{1,9}))?$/.exec(word);
  if (!range) return [/^-?\d{1,9}$/.test(word) ? Number(word) : word];
  const [low = 0, high = 0, step = 1] = range.slice(1).filter(Boolean).map(Number);
  if (low > high || !step) return [];
  const length = Math.min(Math.floor((high - low) / step) + 1, MAX_VALUES + 1);
  return Array.from({ length }, (_, at) => low + at * step);
}

/** @param {Setting} rule Its default, and some values on either side. */
function nearby({ default: usual, low, high }) {
  const middle = typeof usual === "number" ? usual : low + 1;
  const step = 10 ** Math.max(0, String(middle).length - 2) * (middle >= 20 ? 5 : 1);
  const around = [-2, -1, 0, 1, 2].map((away) => middle + away * step);
  return [...(usual === null ? ["auto"] : []), ...around.filter((n) => low <= n && n <= high)];
}
