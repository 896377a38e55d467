// A list of messages: a conversation, or a thread.

import { blocks } from "./blocks.js";
import { menu } from "./controls.js";
import { drawEach, h, onEnter } from "./dom.js";
import { act, go, session, setup } from "./session.js";
import { emoji, richText } from "./text.js";

const AVATAR_COLOURS = 6;

export function drawMessages(pane, messages, inThread) {
  const atEnd = isAtEnd(pane);
  const rows = messages.flatMap((each, index) => {
    if (inThread) return index === 1 ? [{ rule: replies(messages.length - 1) }, each] : [each];
    return each.day === messages[index - 1]?.day ? [each] : [{ rule: each.day }, each];
  });
  drawEach(pane, rows, (row) => (row.rule ? h("div.rule", {}, h("span", {}, row.rule)) : message(row, inThread)));
  if (atEnd) scrollToEnd(pane);
}

export function isAtEnd(pane, allowing = 0) {
  return pane.scrollHeight - pane.scrollTop - pane.clientHeight < 60 + allowing;
}

export function scrollToEnd(pane) {
  pane.scrollTop = pane.scrollHeight;
}

const replies = (count) => (count === 1 ? "1 reply" : `${count} replies`);

function message(it, inThread) {
  const openThread = () => go({ thread: it.ts });
  const body = blocks(it.blocks, it.ts);
  const gone = it.subtype === "tombstone";
  const node = h("article", { "data-ts": it.ts, "data-subtype": it.subtype, "aria-label": `${it.author} at ${it.time}` },
    it.ephemeral && h("div.private.aside", {}, "Only visible to you"),
    gone ? h("span.avatar", { "aria-hidden": "true" }) : avatar(it.user, it.author),
    h("div.body", {},
      !gone && h("header", {},
        h("b", {}, it.author),
        it.app && h("span.badge", {}, "APP"),
        h("span.aside", {}, it.time, it.edited && " (edited)")),
      body,
      it.attachments.map(({ title, rich }) => h("blockquote.text", {}, h("b", {}, title), richText(rich))),
      it.files.map(file),
      Object.entries(it.reactions).map(([name, count]) =>
        h("span.reaction", { role: "img", "aria-label": `${name} reaction` }, `${emoji(name)} ${count}`)),
      !inThread && it.repliers.length > 0 && h("button.replies", { onclick: openThread },
        [...new Set(it.repliers)].map((user) => avatar(user, session.screen.names[user] ?? "")),
        replies(it.repliers.length))));
  node.classList.toggle("ephemeral", it.ephemeral);

  const entries = [
    !inThread && ["Reply in thread", openThread],
    it.typed !== null && ["Edit message", () => edit(it, body)],
    it.typed !== null && ["Delete message", () => act({ do: "delete", ts: it.ts })],
    ...Object.entries(setup.shortcuts).map(([id, name]) => [name, () => act({ do: "shortcut", id, ts: it.ts })]),
  ];
  if (!it.ephemeral && !gone) node.append(h("div.tools", {}, menu("Message actions", entries.filter(Boolean))));
  return node;
}

function avatar(user, name) {
  if (user === setup.app.user) return h("img.avatar", { src: "/static/icon.svg", alt: "" });
  const colour = Object.keys(session.screen.names).indexOf(user) % AVATAR_COLOURS;
  return h("span.avatar", { "data-colour": colour, "aria-hidden": "true" }, [...name][0]);
}

function file({ id, name, title, mimetype, alt_txt: alt, mode }) {
  if (mode === "tombstone") return h("div.aside", {}, "This file was deleted.");
  if (!/^image\/(png|jpeg|gif)$/.test(mimetype)) return h("a.file", { href: `/files/${id}`, download: name }, name);
  // A picture that loads at the end of the list would otherwise push itself out of view.
  const onload = ({ target }) => {
    const pane = target.closest(".scroller");
    if (pane && isAtEnd(pane, target.height)) scrollToEnd(pane);
  };
  return h("figure", {}, h("figcaption", {}, title), h("img", { src: `/files/${id}`, alt, onload }));
}

function edit(it, body) {
  const box = h("textarea", { "aria-label": "Edit message" }, it.typed);
  const cancel = () => editor.replaceWith(body);
  const save = () => {
    cancel();
    act({ do: "edit", ts: it.ts, text: box.value });
  };
  const editor = h("div.editor", {}, box, h("div.actions", {},
    h("button", { onclick: cancel }, "Cancel"), h("button.primary", { onclick: save }, "Save")));
  onEnter(box, save);
  body.replaceWith(editor);
  box.focus();
}
