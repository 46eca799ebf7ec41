/** The switches and radio buttons of a dialog. */

/**
 * @param {HTMLDialogElement} dialog
 * @param {Record<string, unknown>} values by the inputs' names
 */
export function showChoices(dialog, values) {
  for (const input of dialog.querySelectorAll("input")) {
    const value = values[input.name];
    input.checked = input.type === "checkbox" ? Boolean(value) : input.value === String(value);
  }
}
