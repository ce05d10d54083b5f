// This browser's language. The server does the wording, and reads it from a cookie.

import { byId } from "/dom.js";

const YEAR = 365 * 24 * 60 * 60;

export function speak(code) {
  document.cookie = `language=${code}; max-age=${YEAR}; samesite=lax; path=/`;
  if (code !== document.documentElement.lang) location.reload();
}

byId("language").addEventListener("change", ({ target }) => speak(target.value));
