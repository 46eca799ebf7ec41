/** Tells a right-click from a finger's long press, which asks for the browser's menu too. */

/**
 * @param {HTMLElement} element
 * @param {() => void} act takes the place of that menu
 */
export function onRightClick(element, act) {
  let isMeant = false;
  element.addEventListener("pointerdown", ({ button, ctrlKey, pointerType }) => {
    // Only on a Mac does the menu follow a click with Ctrl.
    isMeant = pointerType !== "touch" && (button === 2 || ctrlKey);
  });
  element.addEventListener("contextmenu", (event) => {
    if (!isMeant) return;
    isMeant = false;
    event.preventDefault();
    act();
  });
}
