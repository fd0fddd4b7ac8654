// Small questions that several parts of the board ask of the table.

/** @import { Gang, Table } from "./types.js" */

/** @param {Table} table */
export function amountBlank(table) {
  return table.blanks.find((blank) => blank.kind === "amount");
}

/** @param {Table} table */
export function question(table) {
  return (!table.result && table.view.steps.at(-1)) || { step: "" };
}

/** @param {Table} table */
export function handIsOn(table) {
  return (
    !table.result && table.view.steps.some(({ step }) => ["showdown", "payout"].includes(step))
  );
}

/** @param {Gang} gang */
export function isOut(gang) {
  return gang.outlaws.every((outlaw) => !outlaw.alive);
}

/** @param {Gang} gang */
export function moneyOf(gang) {
  return gang.outlaws.reduce((sum, outlaw) => sum + outlaw.money, 0);
}

/** @param {number} place */
export function letter(place) {
  return "ABC".charAt(place);
}

/**
 * @param {Table} table
 * @param {number} seat
 * @param {number} place
 */
export function outlawName(table, seat, place) {
  return `${seat === table.seat ? "Your" : `${table.view.names[seat]}'s`} ${letter(place)}`;
}

/**
 * Whether it gives the totals of a duel.
 * @param {{kind: string}} event
 */
export function isRoll({ kind }) {
  return kind === "fired" || kind === "recounted";
}
