// Reaches the engine behind the local server. A static site has another file in this one's place.

import { word } from "./words.js";

const post = (path, body) => fetch(path, { method: "POST", body, referrerPolicy: "origin" });

/** Ends the search that is running. Its reply then comes with the best that it has found. */
export function stop() {
  post("stop").catch(console.warn);
}

export async function ask(request, onProgress) {
  try {
    const response = await post("engine", JSON.stringify(request));
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      const lines = part.value.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop();
      for (const { reply, progress } of lines.map((line) => JSON.parse(line))) {
        if (reply) return reply;
        onProgress(progress);
      }
    }
  } catch (error) {
    console.warn(error);
  }
  throw new Error(word("unreachable"));
}
