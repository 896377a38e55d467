"""Replies for the stand-in model, written as events."""

from office import prompt_of


def event(kind, quote, **fields):
    """An event for the message that holds `within`, or else `quote`. `about` names an open item by a word."""
    return {
        "kind": kind,
        "quote": quote,
        "item": None,
        "title": None,
        "who": None,
        "date": None,
        "flag": None,
    } | fields


def reading(*events):
    """A model that gives each of these events whenever its message is in the batch, and has no words for answers."""

    def answer(request):
        data = prompt_of(request)
        if "messages" not in data:
            return {"look_ups": []} if "subjects" in data else {"sentences": [], "unknown": None}
        found = []
        for message in data["messages"]:
            for each in map(dict, events):
                if each.pop("within", each["quote"]) in message["text"]:
                    if word := each.pop("about", None):
                        lines = [line for line in data["open"] + data["decisions"] if word in line]
                        each["item"] = lines[0].split()[0].rstrip(":")
                    found.append(each | {"message": message["id"]})
        return {"events": found}

    return answer


def batches(groq):
    """The data of each request to read."""
    return [data for data in map(prompt_of, groq.requests) if "messages" in data]


def look_up(kind, topic="", **fields):
    return {"kind": kind, "topic": topic, "people": [], "first": None, "last": None} | fields


def answering(word, *look_ups):
    """A model that chooses these look-ups, or leaves that to the rules, and reads nothing.

    `word` is given the evidence, and returns the reply, or one sentence with the piece that it cites.
    """

    def answer(request):
        data = prompt_of(request)
        if "messages" in data:
            return {"events": None}
        if "subjects" in data:
            return {"look_ups": list(look_ups)}
        reply = word(data["evidence"])
        if isinstance(reply, dict):
            return reply
        return {"sentences": [{"text": reply[0], "cites": [reply[1]["id"]]}], "unknown": None}

    return answer
