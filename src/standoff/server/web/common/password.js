// A server's owner may put a password on making tables and on the lab. It is asked for once.

import { button, h } from "standoff/kit/dom.js";
import { recall, remember } from "standoff/kit/storage.js";
import { ApiError, callApi, errorMessage } from "./api.js";
import { field } from "./fields.js";

/**
 * As `callApi`, for a route that may want the password.
 * @param {string} path
 * @param {{body: object, timeoutMs?: number}} request
 * @returns {Promise<any>}
 */
export async function callWithPassword(path, request) {
  /** @param {string} password */
  const send = (password) =>
    callApi(path, { ...request, body: { ...request.body, password: password || undefined } });
  try {
    return await send(recall("password"));
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    remember("password", "");
    return promptForPassword(send);
  }
}

/**
 * A dialog of its own, since the form that is being sent may be in the page's sheet.
 * @param {(password: string) => Promise<unknown>} send
 */
function promptForPassword(send) {
  const input = h("input", {
    type: "password",
    autocomplete: "current-password",
    required: true,
    autofocus: true,
  });
  const errorText = h("p", { class: "error", role: "alert" });
  const submit = h("button", { type: "submit", class: "button primary" }, "Let me in");
  const form = h(
    "form",
    { class: "sheet-body" },
    h(
      "p",
      {},
      "It takes a password to make a table or run the lab here. Ask whoever runs this server.",
    ),
    field("Password", input, "This browser will remember it."),
    errorText,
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
    const cancel = () => {
      if (!submit.disabled) reject(new ApiError("That needs this server's password.", 401));
    };
    dialog.onclose = () => {
      dialog.remove();
      cancel();
    };
    form.onsubmit = async (event) => {
      event.preventDefault();
      submit.disabled = true;
      errorText.textContent = "";
      try {
        resolve(await send(input.value));
      } catch (error) {
        // Any other error is about the request, and belongs in the form that made it.
        if (error instanceof ApiError && [413, 422, 503].includes(error.status)) reject(error);
        else {
          errorText.textContent = errorMessage(error);
          submit.disabled = false;
          return dialog.open ? input.select() : cancel();
        }
      }
      remember("password", input.value);
      dialog.close();
    };
  });
}
