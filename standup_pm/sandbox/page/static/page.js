// The frame of the page: who you are, where you are, and the message boxes.

import { blocks } from "./blocks.js";
import { byId, drawEach, h, onEnter } from "./dom.js";
import { drawMessages, isAtEnd, scrollToEnd } from "./messages.js";
import { drawModal } from "./modal.js";
import { act, go, refresh, session, setup, showLinked } from "./session.js";

const POLL_MS = 500;
const box = byId("composer").querySelector("textarea");
const dmsRead = {};
let shownPlace = "";

session.draw = (screen) => {
  const { channel } = screen;
  const atHome = channel.dm && session.tab === "home";
  if (channel.dm && !atHome) dmsRead[screen.person] = screen.dm_count;

  byId("clock").textContent = screen.clock;
  drawEach(byId("person"), screen.people, ({ id, name }) => h("option", { value: id }, name));
  if (byId("person").value !== screen.person) byId("person").value = screen.person;
  drawPlaces(screen);

  byId("title").textContent = channel.dm ? setup.app.name : `# ${channel.name}`;
  byId("members").textContent = channel.dm ? "" : `${channel.members} members`;
  box.placeholder = `Message ${channel.dm ? setup.app.name : `#${channel.name}`}, or type / for commands`;
  byId("tabs").hidden = !channel.dm;
  byId("home-tab").ariaSelected = atHome;
  byId("messages-tab").ariaSelected = !atHome;
  byId("home").hidden = !atHome;
  byId("messages").hidden = byId("composer").hidden = atHome;

  // Measured before the thread pane opens, because that narrows the conversation and makes it longer.
  const pane = byId("messages");
  const atEnd = isAtEnd(pane);
  byId("thread").hidden = !screen.thread.length;
  drawMessages(pane, screen.messages, false);
  if (atEnd || shownPlace !== channel.id + atHome) scrollToEnd(pane);
  shownPlace = channel.id + atHome;

  drawMessages(byId("replies"), screen.thread, true);
  drawEach(byId("home"), atHome && screen.home ? [screen.home] : [], (home) => blocks(home.blocks, home.id));
  drawModal(screen.modal);
};

function drawPlaces({ channels, channel, person, dm_count: dms }) {
  const places = [
    ...channels.map(({ id, name }) => ({ id, label: `# ${name}`, current: id === channel.id })),
    { label: setup.app.name, current: channel.dm, unread: dms - (dmsRead[person] ?? 0) },
  ];
  drawEach(byId("places"), places, ({ id, label, current, unread }) => {
    const onclick = () => (id ? go({ channel: id, thread: "" }) : openApp(unread > 0 ? "messages" : "home"));
    return h("button", { "aria-current": current && "page", onclick },
      !id && h("img", { src: "/static/icon.svg", alt: "" }),
      label,
      unread > 0 && h("span.unread", { "aria-label": `${unread} unread` }, `${unread}`));
  });
}

async function openApp(tab) {
  await go({ channel: "dm", thread: "", tab });
  await act({ do: "open_app", tab });
}

// The bot answers in threads, so the thread that a message starts is opened for the reader.
async function say(text) {
  const before = session.screen.messages.at(-1)?.ts ?? "";
  scrollToEnd(byId("messages"));
  const result = await act({ do: "say", text });
  const started = session.screen.messages.find((each) => each.ts > before);
  if (started?.repliers.length) await go({ thread: started.ts });
  return result;
}

function compose(form, send) {
  const textarea = form.querySelector("textarea");
  onEnter(textarea, () => form.requestSubmit());
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = textarea.value.trim();
    if (!text) return;
    textarea.value = "";
    drawHints();
    if ((await send(text)).problem) textarea.value ||= text;
  });
}

function drawHints() {
  const [typed = ""] = box.value.match(/^\/\S*$|(?<=^|\s)@\S*$/) ?? [];
  const { names, people } = session.screen;
  const all = [
    ...setup.commands.map(({ command, description }) => [command, description]),
    ...[setup.app.user, ...people.map(({ id }) => id)].map((id) => [`@${names[id]}`]),
  ];
  const hints = all.filter(([word]) => typed && word.toLowerCase().startsWith(typed.toLowerCase()));
  byId("hints").hidden = !hints.length;
  byId("hints").replaceChildren(...hints.map(([word, about]) => {
    const onclick = () => fill(`${box.value.slice(0, -typed.length)}${word} `);
    return h("button", { type: "button", onclick }, h("b", {}, word), about && h("span.aside", {}, about));
  }));
}

function fill(text) {
  box.value = text;
  box.focus();
  drawHints();
}

async function tryOut({ person, text, send, opens }) {
  box.value = "";
  await go({ person, channel: "", thread: "" });
  if (opens) await openApp(opens);
  else if (send) await say(text);
  else fill(text);
}

compose(byId("composer"), say);
compose(byId("replier"), (text) => act({ do: "say", text, thread: session.thread }));
box.addEventListener("input", drawHints);
byId("person").addEventListener("change", async ({ target }) => {
  const inApp = session.screen.channel.dm;
  await go({ person: target.value, ...(inApp && { channel: "dm" }) });
  if (inApp) await openApp(session.tab);
});
byId("home-tab").addEventListener("click", () => openApp("home"));
byId("messages-tab").addEventListener("click", () => openApp("messages"));
byId("close-thread").addEventListener("click", () => go({ thread: "" }));
byId("next-morning").addEventListener("click", async ({ target }) => {
  target.disabled = true;
  scrollToEnd(byId("messages"));
  await act({ do: "next_morning" });
  target.disabled = false;
});
byId("try").hidden = !setup.suggestions.length;
byId("suggestions").append(...setup.suggestions.map((each) =>
  h("li", {}, h("button", { title: each.text, onclick: () => tryOut(each) }, h("b", {}, each.title), h("span", {}, each.text)))));

await refresh();
await showLinked(new URL(location));
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  if (!document.hidden) await refresh();
}
