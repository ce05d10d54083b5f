// While a menu is open, the browser's Back goes back in the menu.

import { send } from "/sending.js";

let isInMenu = false;

/** One extra entry in the browser's history stands for all open menus. */
export function followMenu(isOpen) {
  if (isOpen && !isInMenu && !history.state?.menu)
    history.pushState({ menu: true }, "");
  isInMenu = isOpen;
}

addEventListener("popstate", ({ state }) => {
  const isPairingLink = location.hash !== "";
  if (state?.menu || isPairingLink) return;
  if (isInMenu) {
    // Not a new entry: Chrome's Back skips those that are made without a press.
    history.forward();
    send({ word: "back" });
  } else {
    history.back();
  }
});
