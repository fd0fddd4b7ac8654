// This browser's settings for sound, vibration and animation.

import { recall, remember } from "./storage.js";

/** The first choice of each is its default. */
export const PREFERENCES = {
  sound: { title: "Sound", choices: ["everything", "my move only", "off"] },
  vibration: { title: "Vibrate on my move", choices: ["on", "off"] },
  motion: { title: "Animation", choices: ["on", "off"] },
};

/** @typedef {keyof typeof PREFERENCES} Preference */

const reduced = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Preference} key */
export function preferred(key) {
  if (recall(key)) return recall(key);
  return key === "motion" && reduced.matches ? "off" : PREFERENCES[key].choices[0];
}

/**
 * @param {Preference} key
 * @param {string} choice
 */
export function prefer(key, choice) {
  remember(key, choice);
  updateMotionClass();
}

export function wantsMotion() {
  return preferred("motion") === "on";
}

/** Style sheets animate only under `.lively`. */
function updateMotionClass() {
  document.documentElement.classList.toggle("lively", wantsMotion());
}

reduced.addEventListener("change", updateMotionClass);
updateMotionClass();
