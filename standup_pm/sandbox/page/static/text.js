// Slack's rich text.

import { h } from "./dom.js";
import { session, setup, showLinked } from "./session.js";

const STYLES = { code: "code", bold: "b", italic: "i", strike: "s" };

export const emoji = (name) => setup.emoji[name] ?? `:${name}:`;
export const richText = (containers) => containers.map(container);

function container(part) {
  if (part.type === "rich_text_list") {
    const items = part.elements.map((item) => h("li", {}, item.elements.map(styled)));
    const tag = part.style === "ordered" ? "ol" : "ul";
    return h(tag, { start: (part.offset ?? 0) + 1, "data-indent": part.indent }, items);
  }
  const tag = { rich_text_quote: "blockquote", rich_text_preformatted: "pre" }[part.type] ?? "p";
  return h(tag, {}, part.elements.map(styled));
}

function styled(part) {
  const tags = Object.keys(STYLES).filter((style) => part.style?.[style]).map((style) => STYLES[style]);
  return tags.reduce((inner, tag) => h(tag, {}, inner), leaf(part));
}

function leaf(part) {
  const nameOf = (id) => session.screen.names[id] ?? id;
  switch (part.type) {
    case "user": return h("span.mention", {}, `@${nameOf(part.user_id)}`);
    case "channel": return h("span.mention", {}, `#${nameOf(part.channel_id)}`);
    case "usergroup": return h("span.mention", {}, `@${part.usergroup_id}`);
    case "broadcast": return h("span.mention.broadcast", {}, `@${part.range}`);
    case "emoji": return emoji(part.name);
    default: return part.url ? link(part.url, part.text ?? part.url) : part.text;
  }
}

export function link(url, label) {
  if (url.startsWith(`${setup.slack_url}/archives/`)) {
    const address = new URL(url);
    const onclick = (event) => {
      event.preventDefault();
      showLinked(address);
    };
    return h("a", { href: address.pathname + address.search, onclick }, label);
  }
  return /^(https?|mailto):/i.test(url) ? h("a", { href: url, target: "_blank", rel: "noreferrer" }, label) : label;
}
