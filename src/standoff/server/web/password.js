// A server's owner may put a password on making tables and on the lab. It is asked for once.

import { button, h } from "standoff/kit/dom.js";
import { recall, remember } from "standoff/kit/memory.js";
import { call, Refusal, reason } from "./api.js";

/**
 * As `call`, for a route that may want the password.
 * @param {string} path
 * @param {{body: object, patience?: number}} request
 * @returns {Promise<any>}
 */
export async function callWithPassword(path, request) {
  /** @param {string} password */
  const send = (password) =>
    call(path, { ...request, body: { ...request.body, password: password || undefined } });
  try {
    return await send(recall("password"));
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
    remember("password", "");
    return ask(send);
  }
}

/**
 * A dialog of its own, since the form that is being sent may be in the page's sheet.
 * @param {(password: string) => Promise<unknown>} send
 */
function ask(send) {
  const input = h("input", {
    type: "password",
    autocomplete: "current-password",
    required: true,
    autofocus: true,
  });
  const trouble = h("p", { class: "trouble", role: "alert" });
  const submit = h("button", { type: "submit", class: "button primary" }, "Let me in");
  const form = h(
    "form",
    { class: "sheet-body" },
    h(
      "p",
      {},
      "It takes a password to make a table or run the lab here. Ask whoever runs this server.",
    ),
    h(
      "label",
      { class: "field" },
      "Password",
      input,
      h("small", {}, "This browser will remember it."),
    ),
    trouble,
    submit,
    button("Never mind", () => dialog.close()),
  );
  const title = h("h2", { id: "password-title" }, "What's the password?");
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "paper password", "aria-labelledby": title.id },
    h("div", { class: "sheet-page" }, h("header", {}, title), form),
  );
  document.body.append(dialog);
  dialog.showModal();

  return new Promise((resolve, reject) => {
    const giveUp = () => {
      if (!submit.disabled) reject(new Refusal("That needs this server's password.", 401));
    };
    dialog.onclose = () => {
      dialog.remove();
      giveUp();
    };
    form.onsubmit = async (event) => {
      event.preventDefault();
      submit.disabled = true;
      trouble.textContent = "";
      try {
        resolve(await send(input.value));
      } catch (error) {
        // Any other refusal is about the request, and belongs in the form that made it.
        if (error instanceof Refusal && [413, 422, 503].includes(error.status)) reject(error);
        else {
          trouble.textContent = reason(error);
          submit.disabled = false;
          return dialog.open ? input.select() : giveUp();
        }
      }
      remember("password", input.value);
      dialog.close();
    };
  });
}
