// "Are you sure?"

import { h } from "./dom.js";
import { richText } from "./text.js";

export function confirmed(title, rich, yes, no, style = "primary") {
  const dialog = h("dialog", { role: "alertdialog", "aria-label": title },
    h("form", { method: "dialog" },
      h("h2", {}, title),
      h("div.blocks.text", {}, richText(rich)),
      h("footer", {}, h("button", {}, no), h("button", { class: style, value: "yes" }, yes))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue === "yes");
  }));
}
