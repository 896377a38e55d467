// Where the reader is, what the server last said is there, and the way to act on it.

import { byId } from "./dom.js";

export const setup = await (await fetch("/setup")).json();
export const session = { person: "", channel: "", thread: "", tab: "messages", screen: null, draw() {} };

const UNREACHABLE = "The demo is no longer running.";
let asked = 0;
let drawn = 0;
let working = 0;

export async function refresh() {
  const turn = ++asked;
  const address = stateAddress();
  const screen = await fetch(address)
    .then((response) => response.json())
    .catch(() => null);
  if (!screen) byId("problem").textContent = UNREACHABLE;
  if (!screen || turn < drawn || address !== stateAddress()) return;
  drawn = turn;
  if (byId("problem").textContent === UNREACHABLE) byId("problem").textContent = "";
  Object.assign(session, { screen, person: screen.person });
  session.draw(screen);
}

function stateAddress() {
  const { person, channel, thread } = session;
  return `/state?${new URLSearchParams({ person, channel, thread })}`;
}

export async function go(where) {
  Object.assign(session, where);
  await refresh();
}

// Resolves once the bot has finished all the work that the action gave it, or has rejected a form.
export async function act(action) {
  const who = action.do === "next_morning" ? {} : { person: session.person, channel: session.screen.channel.id };
  byId("problem").textContent = "";
  showWorking(+1);
  try {
    const result = await post("/act", { ...who, ...action });
    if (result.problem) byId("problem").textContent = result.problem;
    else if (!Object.keys(result.errors ?? {}).length) await Promise.all([refresh(), post("/settle", {})]);
    await refresh();
    return result;
  } finally {
    showWorking(-1);
  }
}

async function post(path, body) {
  try {
    const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
    return await response.json().catch(() => ({ problem: "Something went wrong. See the demo's terminal." }));
  } catch {
    return { problem: UNREACHABLE };
  }
}

function showWorking(change) {
  working += change;
  byId("status").textContent = working ? `${setup.app.name} is working…` : "";
}

export async function showLinked(address) {
  const [, channel, seconds, micros] = address.pathname.match(/^\/archives\/(\w+)\/p(\d+)(\d{6})$/) ?? [];
  if (!channel) return;
  const thread = address.searchParams.get("thread_ts");
  const staying = channel === session.screen?.channel.id ? session.thread : "";
  await go({ channel, thread: thread ?? staying, tab: "messages" });
  const message = byId(thread ? "replies" : "messages").querySelector(`[data-ts="${seconds}.${micros}"]`);
  document.querySelector(".linked")?.classList.remove("linked");
  byId("problem").textContent = message ? "" : "That message is not there, or not for you to see.";
  message?.classList.add("linked");
  message?.scrollIntoView({ block: "center" });
}
