// The language switch. The server does the wording, and reads the choice from a cookie.

import { byId } from "/dom.js";

const YEAR = 365 * 24 * 60 * 60;

byId("language").addEventListener("change", ({ target }) => {
  document.cookie = `language=${target.value}; max-age=${YEAR}; samesite=lax; path=/`;
  location.reload();
});
