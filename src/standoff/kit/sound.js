// Sound effects, synthesized with Web Audio from tones and filtered noise.

/**
 * @typedef {object} Voice A tone or a hiss that fades out.
 * @property {OscillatorType | "noise"} wave
 * @property {number} from Hertz: a tone's pitch, or the middle of a hiss.
 * @property {number} [to] Where it slides to.
 * @property {number} duration Seconds.
 * @property {number} gain From 0 to 1.
 * @property {number} [at] Seconds after the sound starts.
 */

/**
 * @param {number[]} pitches
 * @param {number} gap
 * @returns {Voice[]}
 */
function tune(pitches, gap, duration = 0.35, gain = 0.3) {
  return pitches.map((from, index) => ({
    wave: "triangle",
    from,
    duration,
    gain,
    at: index * gap,
  }));
}

/**
 * @param {number[]} times
 * @param {number} from
 * @returns {Voice[]}
 */
function knocks(times, from) {
  return times.map((at) => ({ wave: "noise", from, duration: 0.04, gain: 0.7, at }));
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
  card: [{ wave: "noise", from: 1800, to: 4200, duration: 0.1, gain: 0.35 }],
  shot: [
    { wave: "noise", from: 1600, to: 120, duration: 0.5, gain: 1 },
    { wave: "sine", from: 150, to: 40, duration: 0.25, gain: 0.7 },
  ],
  hit: [{ wave: "triangle", from: 220, to: 60, duration: 0.22, gain: 0.6 }],
  miss: [{ wave: "sine", from: 2600, to: 700, duration: 0.4, gain: 0.12 }],
  zap: [{ wave: "sawtooth", from: 1800, to: 90, duration: 0.45, gain: 0.2 }],
  death: [...tune([110], 0, 1.4, 0.5), ...tune([262], 0, 1, 0.15)],
};

/** @typedef {keyof typeof SOUNDS} Sound */

const VOLUME = 0.6;

/** @type {AudioContext | undefined} */
let audio;
/** @type {AudioBuffer | undefined} */
let noise;

// Autoplay rules suspend audio until a tap or a key, and again after a phone call.
for (const gesture of ["click", "keydown"]) {
  document.addEventListener(gesture, resumeAudio, { capture: true });
}

function resumeAudio() {
  audio ??= window.AudioContext && new AudioContext();
  if (audio?.state !== "running") audio?.resume().catch(() => {});
}

/**
 * @param {Sound} name
 * @param {number} delay Seconds.
 */
export function sound(name, delay = 0) {
  if (!audio) resumeAudio();
  // Sounds queued on a suspended context would all play at once when it resumes.
  if (audio?.state !== "running") return;
  for (const voice of SOUNDS[name]) playVoice(audio, voice, audio.currentTime + delay);
}

/**
 * @param {AudioContext} context
 * @param {Voice} voice
 * @param {number} now
 */
function playVoice(context, { wave, from, to = from, duration, gain, at = 0 }, now) {
  const [start, end] = [now + at, now + at + duration];
  const pitched =
    wave === "noise"
      ? new BiquadFilterNode(context, { type: "bandpass" })
      : new OscillatorNode(context, { type: wave });
  const source = pitched instanceof OscillatorNode ? pitched : noiseSource(context, pitched);
  const envelope = new GainNode(context);
  pitched.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, end);
  envelope.gain.setValueAtTime(gain * VOLUME, start).exponentialRampToValueAtTime(0.001, end);
  pitched.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(end);
}

/**
 * @param {AudioContext} context
 * @param {AudioNode} filter
 */
function noiseSource(context, filter) {
  if (!noise) {
    noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = Float32Array.from({ length: noise.length }, () => 2 * Math.random() - 1);
    noise.copyToChannel(samples, 0);
  }
  const source = new AudioBufferSourceNode(context, { buffer: noise });
  source.connect(filter);
  return source;
}
