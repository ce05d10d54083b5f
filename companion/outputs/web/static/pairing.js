// The secret of a paired phone. It comes after the # of the pairing link.

const KEY = "secret";
const [UNPAIRED, REMOTE_OFF] = [401, 404];
let offered = null;
let accepted = remembered();

/** Takes the secret out of the address bar. True if there was one. */
export function takeFromLink() {
  const text = location.hash.slice(1);
  if (!/^[\w-]{1,100}$/.test(text)) return false;
  offered = text;
  history.replaceState(null, "", location.pathname);
  return true;
}

export const authorization = (secret = accepted) => ({
  Authorization: `Bearer ${secret}`,
});

/**
 * The remote's stream, or else the watchers'. A link's secret is kept only once the
 * table has accepted it, so that no other site can unpair us with a made-up link.
 */
export async function openStream(signal, onUnpaired) {
  const secrets = [offered, accepted].filter(Boolean);
  for (const secret of secrets) {
    const headers = authorization(secret);
    const response = await fetch("/page/remote", { headers, signal });
    if (response.ok) keep(secret);
    if (![UNPAIRED, REMOTE_OFF].includes(response.status)) return response;
    if (response.status === UNPAIRED && secret === accepted) keep(null);
  }
  if (secrets.length > 0 && !accepted) onUnpaired();
  offered = null;
  return fetch("/page/events", { signal });
}

export function keep(secret) {
  const before = accepted;
  [accepted, offered] = [secret, null];
  try {
    if (secret) localStorage.setItem(KEY, secret);
    // Another tab may have been paired anew.
    else if (remembered() === before) localStorage.removeItem(KEY);
  } catch {
    // With storage blocked, the phone is paired for as long as the page is open.
  }
}

function remembered() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}
