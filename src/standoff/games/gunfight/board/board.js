// The gunfight board. It draws the view and the aids, and offers the moves that it is sent.

import { stillHeld } from "standoff/kit/cards.js";
import { Frame } from "standoff/kit/frame.js";
import { liveSheet } from "standoff/kit/overlay.js";
import { Casualties } from "./casualties.js";
import { suggestions, worthShooting } from "./choices.js";
import { corner } from "./dock.js";
import { animate, placesOf, victimsOf } from "./effects.js";
import { TableMap } from "./map.js";
import { INCH, spotOf } from "./measure.js";
import { panels } from "./panels.js";
import { cardText, figureNamed, inFight } from "./pieces.js";
import { Previews } from "./previews.js";

export { soundOf } from "./effects.js";
export { guide } from "./guide.js";

/** @import { Board, Line, SecretsOf } from "standoff/kit/types.js" */
/** @import { Choice, Glossary, Preview, Scene, Table, XY } from "./types.js" */

/** For this long after a touch, other people's moves leave the map where it is. */
const AUTO_PAN_PAUSE_MS = 3000;

/** @type {<T>(record: Record<string, T>) => Record<string, T>} A figure may be called "constructor". */
const byName = (record) => Object.assign(Object.create(null), record);

/**
 * @param {HTMLElement} root
 * @param {Glossary} given
 * @param {(move: string) => unknown} play
 * @param {(move: string) => Promise<Preview | null>} preview
 * @returns {Board}
 */
export function mount(root, given, play, preview = async () => null) {
  const glossary = { ...given, characters: byName(given.characters) };
  const frame = new Frame(root);
  const map = new TableMap(root);
  const { camera } = map;
  root.classList.add("gunfight");

  /** @type {Scene | undefined} */
  let scene;
  let timer = 0;
  let redraw = () => {};
  const casualties = new Casualties(() => redraw());
  const previews = new Previews(preview, () => redraw());

  /** @type {(table: Table, log: Line[], choice: Choice) => Scene} */
  function draw(table, log, choice) {
    const { view } = table;
    const { sees, no_shot } = table.aids;
    const aids = { ...table.aids, sees: byName(sees), no_shot: byName(no_shot) };
    const top = casualties.shown(view.table);
    /** @type {Scene} */
    const drawn = {
      table,
      top,
      aids,
      glossary,
      asked: table.options.length ? (view.steps.at(-1)?.step ?? "") : "",
      actor: figureNamed(top, aids.active),
      choice,
      choose(next) {
        clearTimeout(timer);
        previews.forget();
        const now = draw(table, log, next);
        const figure = figureNamed(now.top, next.figure);
        const at = figure && inFight(figure) ? spotOf(figure) : (next.end ?? next.at);
        const shooter = now.aids.shots.some(({ target }) => target === next.figure) && now.actor;
        if (at) camera.reveal(shooter ? [at, spotOf(shooter)] : [at]);
      },
      play,
      preview: (move) => previews.of(move),
      open: (sheet) => liveSheet(() => sheet(scene ?? drawn)),
    };
    scene = drawn;
    redraw = () => draw(table, log, choice);
    frame.draw(table, log, panels(drawn, log, camera, findMe), corner(drawn, log));
    map.draw(drawn);
    return drawn;
  }

  function findMe() {
    const points = scene ? focusOf(scene) : [];
    if (points.length) camera.reveal(points, true);
    else camera.showAll();
  }

  // The board may be drawn before it has a size, and a phone may be turned on its side.
  let width = 0;
  function fit() {
    if (!scene || root.clientWidth === width) return;
    width = root.clientWidth;
    camera.start([scene.top.terrain.width, scene.top.terrain.depth]);
    findMe();
    camera.arrive();
  }
  new ResizeObserver(fit).observe(root);
  root.addEventListener("keydown", ({ key }) => key === "Escape" && scene?.choose({}));

  return {
    show(document, log, fresh) {
      const table = /** @type {Table} */ (document);
      const same = table.prompt === scene?.table.prompt;
      const moved = table.view.decisions !== scene?.table.view.decisions;
      if (moved || !same) previews.forget();
      const effects = frame.effects();
      const lines = effects ? log.slice(log.length - fresh) : [];
      for (const figure of scene ? victimsOf(scene, lines) : []) casualties.spare(figure);
      const now = draw(table, log, (same && scene?.choice) || {});
      fit();
      const busy = effects ? animate(map, effects, now, lines, casualties) : 0;
      if (same && now.asked) return;

      clearTimeout(timer);
      const idle = performance.now() - map.touchedAt > AUTO_PAN_PAUSE_MS && !now.choice.figure;
      // A replay or an undo moves the game with no fresh lines.
      const action = placesOf(now, moved ? log.slice(-(fresh || 3)) : []);
      if (moved && now.actor && !action.length) action.push(spotOf(now.actor));
      if (now.asked ? busy > 0 : idle || !same) camera.reveal(action);
      if (!now.asked) return;
      const since = map.touchedAt;
      if (busy && action.length)
        timer = setTimeout(() => since === map.touchedAt && findMe(), Math.min(busy, 1600));
      else findMe();
    },
  };
}

/** @type {(scene: Scene) => XY[]} What this player most needs to see, the most needed first. */
function focusOf(scene) {
  const { top, table, aids, actor, asked } = scene;
  if (asked === "place") return suggestions(scene).map(({ at }) => at);
  if (!actor) {
    const all = top.figures.filter((one) => inFight(one) && one.side >= 0);
    const own = all.filter((one) => one.side === table.seat);
    return (own.length ? own : all).map(spotOf);
  }
  const targets = worthShooting(scene)
    .slice(0, 2)
    .flatMap(({ target }) => figureNamed(top, target) ?? []);
  const { width, depth } = top.terrain;
  /** @type {XY[]} */
  const room = [
    [Math.max(0, actor.x - 5 * INCH), Math.max(0, actor.y - 5 * INCH)],
    [Math.min(width, actor.x + 5 * INCH), Math.min(depth, actor.y + 5 * INCH)],
  ];
  return [spotOf(actor), ...targets.map(spotOf), ...(aids.move?.rolled ? aids.move.outline : room)];
}

/** @type {SecretsOf<Table["view"]>} */
export function secretsOf(_seat, { hand }) {
  return stillHeld(hand.map(cardText));
}
