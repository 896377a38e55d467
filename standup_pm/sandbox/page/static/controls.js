// Block Kit's interactive elements.

import { confirmed } from "./confirm.js";
import { h } from "./dom.js";
import { act, session } from "./session.js";
import { link } from "./text.js";

const INPUT_TYPES = { number_input: "number", timepicker: "time", datepicker: "date" };

// An element that tells the app as soon as it is used.
export function control(element, block, surface) {
  const press = async (value) => {
    const { title, text, confirm, deny, style } = element.confirm ?? {};
    if (title && !(await confirmed(title.text, text.rich, confirm.text, deny.text, style))) return;
    await act({ do: "press", surface, block: block.block_id, action: element.action_id, value });
  };
  if (element.type === "button") {
    const onclick = () => {
      if (element.url) link(element.url, "").click?.();
      press();
    };
    return h("button", { type: "button", class: element.style, onclick }, element.text.text);
  }
  if (element.type === "overflow") {
    return menu("More options", element.options.map((option) => [option.text.text, () => press(option.value)]));
  }
  const node = input(element, element.placeholder?.text);
  node.addEventListener("change", () => valueOf(node) !== "" && press(valueOf(node)));
  return node;
}

export function menu(label, entries) {
  const item = ([text, choose]) => {
    const onclick = () => {
      list.hidePopover();
      choose();
    };
    return h("button", { type: "button", role: "menuitem", onclick }, text);
  };
  const list = h("div.menu", { role: "menu", popover: true }, entries.map(item));
  const onclick = () => {
    list.showPopover();
    const { right, bottom } = opener.getBoundingClientRect();
    list.style.left = `${Math.max(8, right - list.offsetWidth)}px`;
    list.style.top = `${Math.min(bottom + 4, innerHeight - list.offsetHeight - 8)}px`;
  };
  const opener = h("button.more", { type: "button", "aria-label": label, "aria-haspopup": "menu", onclick }, "···");
  return h("span", {}, opener, list);
}

// An element whose value is sent with its form.
export function field(block) {
  const node = input(block.element, block.label.text);
  node.dataset.field = block.block_id;
  return h("div.field", { "data-label": block.label.text },
    h("div", {}, h("b", {}, block.label.text), block.optional && h("span.aside", {}, " (optional)")),
    node,
    block.hint && h("div.aside", {}, block.hint.text),
    h("div.error", { role: "alert" }));
}

export function valueOf(node) {
  if (node.matches("[role=group]")) return [...node.querySelectorAll(":checked")].map((box) => box.value);
  if (node.matches("[role=radiogroup]")) return node.querySelector(":checked")?.value ?? "";
  return node.value;
}

function input(element, label) {
  const named = { "aria-label": label };
  const initial = element.initial_options ?? element.initial_users?.map((value) => ({ value }))
    ?? [element.initial_option ?? { value: element.initial_user }];
  const chosen = (value) => initial.some((option) => option.value === value);
  const select = (options) => h("select", named,
    h("option", { value: "" }, element.placeholder?.text ?? "Select…"),
    options.map(([value, text]) => h("option", { value, selected: chosen(value) }, text)));
  const people = session.screen.people.map(({ id, name }) => ({ value: id, text: { text: name } }));
  const boxes = (role, type, name = crypto.randomUUID()) => h("div.choices", { ...named, role, "data-kind": element.type },
    (element.options ?? people).map(({ value, text, description }) => h("label", {},
      h("input", { type, name, value, checked: chosen(value) }),
      text.text,
      description && h("span.aside", {}, description.text))));

  switch (element.type) {
    case "users_select": return select(session.screen.people.map(({ id, name }) => [id, name]));
    case "static_select": return select(element.options.map(({ value, text }) => [value, text.text]));
    case "radio_buttons": return boxes("radiogroup", "radio");
    case "checkboxes":
    case "multi_users_select":
    case "multi_static_select": return boxes("group", "checkbox");
    default: {
      const value = element.initial_value ?? element.initial_time ?? element.initial_date;
      const shared = { ...named, placeholder: element.placeholder?.text };
      if (element.multiline) return h("textarea", { ...shared, rows: 3 }, value);
      return h("input", { ...shared, type: INPUT_TYPES[element.type] ?? "text", value });
    }
  }
}
