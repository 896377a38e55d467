// Block Kit's layout blocks. `surface` is the ts of the message, or the id of the view, that holds them.

import { control, field } from "./controls.js";
import { h } from "./dom.js";
import { richText } from "./text.js";

export const blocks = (list, surface) => h("div.blocks", {}, list.map((each) => block(each, surface)));

const text = (object) => object && h("div.text", {}, richText(object.rich));

function block(it, surface) {
  const element = (each) => {
    if (each.type === "text_object") return text(each);
    return each.type === "image" ? image(each) : control(each, it, surface);
  };
  switch (it.type) {
    case "header": return h("h3", {}, it.text.text);
    case "divider": return h("hr");
    case "rich_text": return h("div.text", {}, richText(it.elements));
    case "context": return h("div.context", {}, it.elements.map(element));
    case "actions": return h("div.actions", {}, it.elements.map(element));
    case "image": return h("figure", {}, it.title && h("figcaption", {}, it.title.text), image(it));
    case "input": return field(it);
    default: {
      const body = h("div", {}, text(it.text), it.fields && h("div.fields", {}, it.fields.map(text)));
      return h("div.section", {}, body, it.accessory && element(it.accessory));
    }
  }
}

// Only uploads are shown: the page fetches nothing from outside.
function image({ slack_file: file, alt_text: alt }) {
  return file?.id ? h("img", { src: `/files/${file.id}`, alt }) : h("span.aside", { role: "img", "aria-label": alt }, alt);
}
