// Asking the server. The page's own address has the secret that it wants.

/** @typedef {Record<string, string | number | undefined>} Query */

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  const response = await fetch(`api/${path}`, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Query} query
 * @returns {Promise<Answers[Name]>}
 */
export function ask(name, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return request(`${name}?${new URLSearchParams(given.map(([key, value]) => [key, String(value)]))}`);
}

/** @type {Promise<unknown>} */
let lastCommand = Promise.resolve();

/**
 * Commands wait for each other, so that quick presses arrive in their order.
 * @template {keyof Commands} Name
 * @param {Name} name
 * @param {Commands[Name][0]} body
 * @returns {Promise<Commands[Name][1]>}
 */
export function command(name, body) {
  const answer = lastCommand.then(() => request(name, { method: "POST", body: JSON.stringify(body) }));
  lastCommand = answer.catch(() => {});
  return answer;
}
