// Debounces taps and held keys, so that the second half of a double tap cannot answer a question
// that the player has not seen. A quick tap elsewhere goes through, and so does one on an unchanged
// control, such as a stepper or the next card in a hand.

/** Windows and macOS take two clicks within this time for a double one. */
const WINDOW_MS = 500;
/** How far a thumb strays between two taps, in pixels. */
const RADIUS = 40;
const OFFSETS = [-0.7 * RADIUS, 0, 0.7 * RADIUS];
const CONTROLS = "a, button, input, select, textarea, label, summary, [role=application]";

/**
 * The last tap that went through, and the signatures of the controls near it just before.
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
  // Time counts from the page's load, and the first half of a double tap may have opened it.
  if (at < WINDOW_MS) return suppress(event);
  if (last && at - last.at < WINDOW_MS && Math.hypot(x - last.x, y - last.y) < RADIUS) {
    if (last.around.get(control) !== signatureOf(control)) return suppress(event);
  }
  const near = OFFSETS.flatMap((dx) =>
    OFFSETS.flatMap((dy) => document.elementFromPoint(x + dx, y + dy) ?? []),
  );
  const around = [control, ...near.map(controlOf)];
  last = { x, y, at, around: new Map(around.map((one) => [one, signatureOf(one)])) };
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, repeat, target, ctrlKey, metaKey } = event;
  if (key !== "Enter" && key !== " ") {
    last = undefined; // any other key is deliberate
  } else if (repeat && target instanceof Element) {
    const types = target.matches(key === " " ? "input, textarea" : "textarea");
    const scrolls = key === " " && !target.closest(CONTROLS);
    if (ctrlKey || metaKey || !(types || scrolls)) suppress(event);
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
function signatureOf(control) {
  const prompt = control.closest("[data-prompt]")?.getAttribute("data-prompt");
  return `${prompt} ${control.getAttribute("aria-label") ?? control.textContent}`;
}

/**
 * A key or a screen reader has no point of its own, and its second press goes wherever the focus
 * has been put. So all of those count as one place.
 * @param {MouseEvent} event
 */
function pointOf({ detail, clientX, clientY }) {
  return detail === 0 ? { x: -2 * RADIUS, y: -2 * RADIUS } : { x: clientX, y: clientY };
}

/** @param {Event} event */
function suppress(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
