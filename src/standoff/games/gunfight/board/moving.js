// A move to the chosen point: how it would go, and the buttons that make it.

import { button, h } from "standoff/kit/dom.js";
import { chanceTo, detail, losesAim, order, warning } from "./buttons.js";
import { defaultFacing, onEdge } from "./choices.js";
import {
  along,
  bearing,
  compass,
  distance,
  INCH,
  inches,
  pointText,
  reachToward,
  spotOf,
} from "./measure.js";
import { BYSTANDERS, diceCount, figureNamed } from "./pieces.js";

/** @import { Orders } from "./buttons.js" */
/** @import { Figure, Preview, Reach, Scene, XY } from "./types.js" */

/**
 * The outline stands in for the server's preview until that comes.
 * @param {Scene} scene
 * @param {Reach} reach
 * @param {XY} from
 * @param {XY} at
 */
export function plannedPath({ choice, preview }, reach, from, at) {
  const seen = preview(`move ${pointText(at)}`);
  const { far, sure, blocked } = reachToward(reach, from, at, choice.open);
  // Whatever stands beyond the best roll is not in the way yet.
  const cut = distance(from, at) > far + INCH && !blocked && !choice.open && seen?.refusal !== null;
  const refusal = cut ? null : seen ? seen.refusal : blocked;
  return { seen, far, sure, refusal, to: cut ? along(from, at, Math.max(far, 10)) : at };
}

/** @type {(reach: Reach) => string} */
const roll = ({ dice, falls }) => diceCount(dice.length) + (falls ? `, ${falls}% to fall` : "");

/** @type {(scene: Scene, seen: Preview | null | undefined) => string} */
function inFront({ top }, seen) {
  const enemies = seen?.targets?.flatMap((name) => {
    const { side, status } = figureNamed(top, name) ?? {};
    return side === BYSTANDERS ? [] : status === "out" ? `${name} (knocked out)` : name;
  });
  return enemies ? ` From there it can fire at ${enemies.join(", ") || "no enemy"}.` : "";
}

/** @type {(scene: Scene, mover: Figure, reach: Reach, at: XY, seen?: Preview | null) => string} */
function moveSummary({ aids, table }, { name }, reach, at, seen) {
  if (!seen) return "";
  const cost = table.view.rules.half_die && reach.dice.length === 1 ? "half the" : "the highest";
  const slowed = seen.obstacle ? `Crossing ${seen.obstacle} costs ${cost} die. ` : "";
  if (aids.whole_roll && !(reach.rolled && seen.percent))
    return `${slowed}${name} goes the whole roll, unless it ends by cover. `;
  if (!seen.percent) return `${slowed}Too far: ${name} goes as far as the dice allow. `;
  const short = distance(seen.end ?? at, at);
  if (short > INCH / 2) return `${slowed}No room there: ${name} stops ${inches(short)} short. `;
  return slowed + (reach.rolled ? "The roll covers it. " : "");
}

/** @type {(scene: Scene, mover: Figure, at: XY) => Orders} */
export function moving(scene, mover, at) {
  const { aids, choice, glossary, play, choose, preview } = scene;
  const [from, reach] = [spotOf(mover), aids.move];
  if (!reach) return { prompt: "" };
  const { seen, sure, refusal, to } = plannedPath(scene, reach, from, at);
  const length = distance(from, at);
  const prompt = [
    h("b", {}, inches(length)),
    ` ${choice.reason?.replace(/^be(hind|side) /, "to get $&") ?? `to the ${compass(bearing(from, at))}`}`,
  ];
  if (refusal) {
    const short = () => choose({ at: along(from, at, sure - 40) });
    const buttons = [sure > INCH && length > sure && button("Go up to it", short, "primary")];
    return { prompt, detail: detail(warning(refusal)), buttons };
  }

  const [leave, loot] = [`leave ${pointText(at)}`, mover.items.includes("loot")];
  const leaves = onEdge(scene, at) && !seen?.refusal;
  const firing = !leaves && aids.move_and_fire;
  const fired = firing ? preview(`move ${pointText(at)} and fire`) : null;
  const move = `move ${pointText(to)}`;
  const buttons = [
    leaves &&
      order(
        "Leave the table",
        chanceTo(loot ? "win" : "go for good", preview(leave)),
        () => play(leave),
        loot ? "primary" : "danger",
      ),
    !(leaves && loot) &&
      order("Move here", reach.rolled ? "" : chanceTo("arrive", seen), () => play(move), "primary"),
    firing && order("Move & fire", chanceTo("arrive", fired), () => play(`${move} and fire`)),
    length <= aids.reposition &&
      order("Step", "no roll", () =>
        choose({ tool: "turn", at, facing: defaultFacing(scene, at) }),
      ),
  ];
  const words = detail(
    moveSummary(scene, mover, reach, at, seen),
    !reach.rolled && `Move: ${roll(reach)}. `,
    firing && `Move & fire: ${roll(firing)}.`,
    inFront(scene, fired ?? seen),
    losesAim(mover),
    " ",
    choice.reason?.startsWith("beside") && warning("No straight path leads behind it from here."),
    !choice.reason && !seen?.obstacle && glossary.things[choice.thing ?? ""],
  );
  return { prompt, detail: words, buttons };
}
