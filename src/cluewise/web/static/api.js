// Asking the server.

/** One request at a time: a newer one cancels the older, whose late parts are never delivered. */
export class Channel {
  #current = null;

  cancel() {
    this.#current?.abort();
  }

  /** Call `onPart` with each part as it arrives. Resolves to whether it was not cancelled. */
  async ask(task, request, onPart) {
    this.cancel();
    const { signal } = (this.#current = new AbortController());
    for await (const part of parts(task, request, signal)) {
      if (signal.aborted) break;
      onPart(part);
    }
    return !signal.aborted;
  }
}

const failure = (message) => ({ part: "task", problems: [{ message, line: null }] });

async function* parts(task, request, signal) {
  try {
    const response = await fetch(`/api/${task}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(request),
      signal,
    });
    if (!response.ok) return yield failure(await response.text());
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop();
      yield* lines.map((line) => JSON.parse(line));
    }
  } catch {
    yield failure("the server cannot be reached; is cluewise serve still running?");
  }
}

/** A problem as a sentence. */
export function sentence({ message, line }) {
  const text = line === null ? message : `line ${line}: ${message}`;
  return text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

export const sentences = (problems) => problems.map(sentence).join(" ");
