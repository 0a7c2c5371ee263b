const TIMEOUT_MS = 20000;

export const docketApi = document.body.dataset.api;
/** Ends the address of a call about the page's own codebook. */
export const codebook = `?codebook=${document.body.dataset.codebook}`;

/** A request that failed. Status 0 means that no reply came. */
export class ApiError extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }

  /** Whether sending the same request later may work. */
  get passing() {
    return [0, 401, 408, 429].includes(this.status) || this.status >= 500;
  }
}

/** Makes a retry harmless. crypto.randomUUID would need HTTPS. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * GET, or with a body POST.
 * @param {string} url
 * @param {object} [body]
 */
export async function call(url, body, method = body ? "POST" : "GET") {
  const token = document.cookie.match(/(?:^|; )docketsift_csrf=([^;]*)/)?.[1] ?? "";
  let response, reply;
  try {
    response = await fetch(url, {
      method,
      headers: { "Content-Type": "application/json", "X-CSRFToken": token },
      body: body && JSON.stringify(body),
      redirect: "error",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    // A proxy's own page is no acknowledgement, even with status 200.
    reply = response.status === 204 ? {} : await response.json();
  } catch {
    throw new ApiError(0, "The server cannot be reached.");
  }
  if (response.status === 401) throw new ApiError(401, "You are signed out.");
  if (!response.ok) throw new ApiError(response.status, reply.detail ?? JSON.stringify(reply));
  return reply;
}

const keys = new Map();

/** The same request sent again keeps its key. @param {unknown} request */
export function keyFor(request) {
  const name = JSON.stringify(request);
  if (!keys.has(name)) keys.set(name, newKey());
  return keys.get(name);
}
