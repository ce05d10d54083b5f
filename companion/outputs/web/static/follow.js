// Follows a stream of server-sent events, and shows the state of the connection.
// `EventSource` can neither send a header nor tell why it was turned away.

import { byId, given, setText } from "/dom.js";

const STALE_AFTER = 10000;
const RETRY_AFTER = { stale: 1500, full: 5000 };
const TOO_MANY = 503;

export class Follower {
  #open;
  #draw;
  #connection;
  #timer;
  #status;

  /**
   * `open(signal)` fetches the stream, and `draw(value)` gets each event. A value's
   * `status` is shown in place of "Live".
   */
  constructor(open, draw) {
    this.#open = open;
    this.#draw = draw;
    // A phone that wakes up has a dead connection, and does not know it yet.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden) this.connect();
    });
  }

  async connect() {
    this.#connection?.abort();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    this.#expectMore();
    let state = "stale";
    try {
      const response = await this.#open(signal);
      if (response.status === TOO_MANY) state = "full";
      if (response.ok) await this.#read(response.body);
    } catch (error) {
      if (!signal.aborted) console.warn(error);
    }
    if (!signal.aborted) this.#lose(state);
  }

  async #read(body) {
    const reader = body.getReader();
    const decoder = new TextDecoder();
    let unfinished = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const text = unfinished + decoder.decode(part.value, { stream: true });
      const events = text.split("\n\n");
      unfinished = events.pop();
      for (const event of events) this.#hear(event);
    }
  }

  #hear(event) {
    this.#expectMore();
    const value = event.startsWith("data: ") ? JSON.parse(event.slice(6)) : null;
    if (value) this.#status = value.status;
    show("live", this.#status);
    if (value) this.#draw(value);
  }

  #expectMore() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lose("stale"), STALE_AFTER);
  }

  #lose(state) {
    this.#connection.abort();
    show(state);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.connect(), RETRY_AFTER[state]);
  }
}

function show(state, words) {
  document.body.dataset.link = state;
  setText(byId("link"), words ?? given.words[state]);
}
