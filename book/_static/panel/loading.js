// What the workers share: fetching their files, and telling a failed download from our own error.

/** An error that is not the book's own. */
class Outside extends Error {
  /**
   * @param {"download" | "browser"} kind
   * @param {unknown} error
   */
  constructor(kind, error) {
    super(error instanceof Error ? error.message : String(error));
    this.kind = kind;
  }
}

/**
 * @template T
 * @param {Promise<T>} work It fetches a file or a script, and does nothing else.
 */
export async function fetched(work) {
  try {
    return await work;
  } catch (error) {
    // A script arrived, but in a newer JavaScript than the browser knows.
    throw new Outside(error instanceof SyntaxError ? "browser" : "download", error);
  }
}

/**
 * @template T
 * @param {() => Promise<T>} work It starts a library, which an old or restricted browser cannot.
 */
export async function supported(work) {
  try {
    return await work();
  } catch (error) {
    throw new Outside("browser", error);
  }
}

/**
 * @param {string} address From this folder.
 * @param {(share: number) => void} [progress]
 */
export function download(address, progress) {
  return fetched(
    fetch(new URL(address, import.meta.url)).then((response) => {
      const name = address.split("/").at(-1);
      if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
      // A school's filter, or a host that lacks the file, may answer with a page of its own.
      if (response.headers.get("Content-Type")?.startsWith("text/html")) {
        throw new Error(`a web page came in place of ${name}`);
      }
      const size = Number(response.headers.get("Content-Length"));
      if (!progress || !size) return response.arrayBuffer();
      let received = 0;
      const counter = new TransformStream({
        transform(chunk, onward) {
          received += chunk.length;
          progress(Math.min(1, received / size));
          onward.enqueue(chunk);
        },
      });
      return new Response(response.body?.pipeThrough(counter)).arrayBuffer();
    }),
  );
}

/** @param {unknown} error Reported by a worker to its page. */
export function fail(error) {
  const text = error instanceof Outside ? error.message : String(error);
  const cause = error instanceof Outside ? error.kind : "book";
  postMessage({ failed: text.trim().split("\n").at(-1), cause });
}

/** @param {string} failed Each browser has its own words for a stack that has run out. */
export function isOverflow(failed) {
  return /call stack|recursion/i.test(failed);
}

/**
 * What went wrong and what to try, without a full stop.
 * @param {string} what
 * @param {string} failed
 * @param {string} [cause]
 */
export function explained(what, failed, cause) {
  if (cause === "download") {
    return `${what} could not be loaded (${failed}). Check your connection and try again`;
  }
  if (cause === "browser") {
    return `${what} could not start in this browser (${failed}). Try a newer one`;
  }
  if (isOverflow(failed)) {
    return `${what} stopped (${failed}). See whether a function calls itself for ever`;
  }
  if (/memory|allocat/i.test(failed)) return `${what} stopped (${failed}). Try something smaller`;
  return `${what} stopped on an error in the code (${failed}). Try something different`;
}
