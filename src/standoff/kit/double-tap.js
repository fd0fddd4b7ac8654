// Keeps the second half of a double tap, or a held key, from answering a question that its owner
// has not seen. A quick tap elsewhere goes through, and so does one on a control that is still what
// it was, such as a stepper or the next card in a hand.

/** Windows and macOS take two clicks within this time for a double one. */
const WINDOW_MS = 500;
/** How far a thumb strays between two taps, in pixels. */
const REACH = 40;
const OFFSETS = [-0.7 * REACH, 0, 0.7 * REACH];
const CONTROLS = "a, button, input, select, textarea, label, summary, [role=application]";

/**
 * The last tap that went through, and what the controls round it meant just before it.
 * @type {{x: number, y: number, at: number, around: Map<Element, string>} | undefined}
 */
let last;

export function guardAgainstDoubleTaps() {
  window.addEventListener("click", onClick, { capture: true });
  window.addEventListener("keydown", onKey, { capture: true });
}

/** On a slow network, a player taps again just as the answer to the first tap arrives. */
export function noteNewQuestion() {
  if (last) last.at = Math.max(last.at, performance.now());
}

/** @param {MouseEvent} event */
function onClick(event) {
  if (!event.isTrusted || !(event.target instanceof Element)) return;
  const control = controlOf(event.target);
  const { x, y } = pointOf(event);
  const at = event.timeStamp;
  // Time starts with the page, which the first half of a double tap may have opened.
  if (at < WINDOW_MS) return swallow(event);
  if (last && at - last.at < WINDOW_MS && Math.hypot(x - last.x, y - last.y) < REACH) {
    if (last.around.get(control) !== meaningOf(control)) return swallow(event);
  }
  const near = OFFSETS.flatMap((dx) =>
    OFFSETS.flatMap((dy) => document.elementFromPoint(x + dx, y + dy) ?? []),
  );
  const around = [control, ...near.map(controlOf)];
  last = { x, y, at, around: new Map(around.map((one) => [one, meaningOf(one)])) };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, repeat, target, ctrlKey, metaKey } = event;
  if (key !== "Enter" && key !== " ") {
    last = undefined; // whoever presses Tab is looking
  } else if (repeat && target instanceof Element) {
    const types = target.matches(key === " " ? "input, textarea" : "textarea");
    const scrolls = key === " " && !target.closest(CONTROLS);
    if (ctrlKey || metaKey || !(types || scrolls)) swallow(event);
  }
}

/** @param {Element} element */
function controlOf(element) {
  const control = element.closest(CONTROLS) ?? element;
  return (control instanceof HTMLLabelElement && control.control) || control;
}

/**
 * A redraw reuses elements, so the same button may now say something else, or say the same to a
 * new question.
 * @param {Element} control
 */
function meaningOf(control) {
  const prompt = control.closest("[data-prompt]")?.getAttribute("data-prompt");
  return `${prompt} ${control.getAttribute("aria-label") ?? control.textContent}`;
}

/**
 * A key or a screen reader has no point of its own, and its second press goes wherever the focus
 * has been put. So all of those count as one place.
 * @param {MouseEvent} event
 */
function pointOf({ detail, clientX, clientY }) {
  return detail === 0 ? { x: -2 * REACH, y: -2 * REACH } : { x: clientX, y: clientY };
}

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
