// The app's open modal.

import { blocks } from "./blocks.js";
import { valueOf } from "./controls.js";
import { h } from "./dom.js";
import { act } from "./session.js";

let dialog = null;

export function drawModal(view) {
  if (dialog?.dataset.hash === view?.hash) return;
  dialog?.remove();
  dialog = view && build(view);
  if (!dialog) return;
  document.body.append(dialog);
  dialog.showModal();
}

function build(view) {
  const close = () => act({ do: "close" });
  const form = h("form", { novalidate: true, onsubmit: submit },
    h("h2", {}, view.title.text),
    blocks(view.blocks, view.id),
    h("footer", { "data-label": "" },
      h("div.error", { role: "alert" }),
      h("button", { type: "button", onclick: close }, view.close?.text ?? "Close"),
      view.submit && h("button.primary", {}, view.submit.text)));
  return h("dialog", { "aria-label": view.title.text, "data-hash": view.hash, onclose: close }, form);
}

async function submit(event) {
  event.preventDefault();
  const form = event.target;
  const entered = [...form.querySelectorAll("[data-field]")].map((node) => [node.dataset.field, valueOf(node)]);
  const { errors = {} } = await act({ do: "submit", fields: Object.fromEntries(entered) });
  for (const field of form.querySelectorAll("[data-label]")) {
    field.querySelector(".error").textContent = errors[field.dataset.label] ?? "";
  }
  form.querySelector(".error:not(:empty)")?.scrollIntoView({ block: "nearest" });
}
