// Text fields. A field's `defaultValue` is the text that the level has for it, and its `value` may
// be a draft that has not been applied.

/** @type {(selector: string) => HTMLInputElement[]} */
export const all = (selector) => Array.from(document.querySelectorAll(selector));

/** @type {(id: string) => HTMLInputElement} */
export const byId = (id) => all(`#${id}`)[0];

/**
 * A draft stays until the level's own text changes.
 * @type {(field: HTMLInputElement, text: string) => void}
 */
export function showText(field, text) {
  if (field.defaultValue !== text) field.value = field.defaultValue = text;
}

/**
 * Returns whether there was a draft.
 * @type {(field: unknown) => boolean}
 */
export function dropDraft(field) {
  const isText = field instanceof HTMLInputElement && ["text", "number"].includes(field.type);
  if (!isText || field.value === field.defaultValue) return false;
  field.value = field.defaultValue;
  return true;
}
