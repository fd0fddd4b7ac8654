// Every sound, made on the spot from tones and filtered noise.

/**
 * @typedef {object} Voice A tone or a hiss that fades out.
 * @property {OscillatorType | "noise"} wave
 * @property {number} from Hertz: a tone's pitch, or the middle of a hiss.
 * @property {number} [to] Where it slides to.
 * @property {number} lasts Seconds.
 * @property {number} loud From 0 to 1.
 * @property {number} [at] Seconds after the sound starts.
 */

/**
 * @param {number[]} pitches
 * @param {number} gap
 * @returns {Voice[]}
 */
function tune(pitches, gap, lasts = 0.35, loud = 0.3) {
  return pitches.map((from, index) => ({ wave: "triangle", from, lasts, loud, at: index * gap }));
}

/**
 * @param {number[]} times
 * @param {number} from
 * @returns {Voice[]}
 */
function knocks(times, from) {
  return times.map((at) => ({ wave: "noise", from, lasts: 0.04, loud: 0.7, at }));
}

/** @satisfies {Record<string, Voice[]>} */
const SOUNDS = {
  turn: tune([659, 988], 0.11),
  hurry: tune([880, 880, 880], 0.16, 0.08),
  chat: tune([784], 0, 0.12, 0.15),
  win: tune([392, 523, 659, 784, 1047], 0.12, 0.6),
  lose: tune([392, 311, 262, 196], 0.2, 0.5),
  heal: tune([523, 659, 784], 0.07, 0.2, 0.2),
  coins: tune([2093, 2637, 2349], 0.05, 0.12, 0.12),
  click: knocks([0, 0.07], 2600),
  step: knocks([0], 500),
  dice: knocks([0, 0.09, 0.16, 0.27, 0.33, 0.45], 1500),
  card: [{ wave: "noise", from: 1800, to: 4200, lasts: 0.1, loud: 0.35 }],
  shot: [
    { wave: "noise", from: 1600, to: 120, lasts: 0.5, loud: 1 },
    { wave: "sine", from: 150, to: 40, lasts: 0.25, loud: 0.7 },
  ],
  hit: [{ wave: "triangle", from: 220, to: 60, lasts: 0.22, loud: 0.6 }],
  miss: [{ wave: "sine", from: 2600, to: 700, lasts: 0.4, loud: 0.12 }],
  zap: [{ wave: "sawtooth", from: 1800, to: 90, lasts: 0.45, loud: 0.2 }],
  death: [...tune([110], 0, 1.4, 0.5), ...tune([262], 0, 1, 0.15)],
};

/** @typedef {keyof typeof SOUNDS} Sound */

const VOLUME = 0.6;

/** @type {AudioContext | undefined} */
let speakers;
/** @type {AudioBuffer | undefined} */
let noise;

// A browser lets a page make sound only from a tap or a key onward, and again after a phone call.
for (const gesture of ["click", "keydown"]) {
  document.addEventListener(gesture, wake, { capture: true });
}

function wake() {
  speakers ??= window.AudioContext && new AudioContext();
  if (speakers?.state !== "running") speakers?.resume().catch(() => {});
}

/**
 * @param {Sound} name
 * @param {number} delay Seconds.
 */
export function sound(name, delay = 0) {
  if (!speakers) wake();
  // What is asked of sleeping speakers would all come out together when they wake.
  if (speakers?.state !== "running") return;
  for (const voice of SOUNDS[name]) sing(speakers, voice, speakers.currentTime + delay);
}

/**
 * @param {AudioContext} context
 * @param {Voice} voice
 * @param {number} now
 */
function sing(context, { wave, from, to = from, lasts, loud, at = 0 }, now) {
  const [start, end] = [now + at, now + at + lasts];
  const pitched =
    wave === "noise"
      ? new BiquadFilterNode(context, { type: "bandpass" })
      : new OscillatorNode(context, { type: wave });
  const source = pitched instanceof OscillatorNode ? pitched : hiss(context, pitched);
  const fader = new GainNode(context);
  pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  fader.gain.setValueAtTime(loud * VOLUME, start).exponentialRampToValueAtTime(0.001, end);
  pitched.connect(fader).connect(context.destination);
  source.start(start);
  source.stop(end);
}

/**
 * @param {AudioContext} context
 * @param {AudioNode} filter
 */
function hiss(context, filter) {
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1);
    noise.copyToChannel(samples, 0);
  }
  const source = new AudioBufferSourceNode(context, { buffer: noise });
  source.connect(filter);
  return source;
}
