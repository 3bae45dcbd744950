// Forms keep their choices in the browser's local storage.

/** @param {string} name */
const storageKey = (name) => `landgrab-form ${name}`;

/**
 * @param {string} name
 * @returns {any} Null if nothing is stored.
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(storageKey(name)) ?? "null");
  } catch {
    return null; // The browser gives this page no storage.
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(storageKey(name), JSON.stringify(value));
  } catch {
    // The choices then last only as long as the page.
  }
}

/**
 * Restores a form's named controls, and stores them as they change. Controls inside an element
 * with `data-forget` are left alone.
 * @param {string} name
 * @param {HTMLFormElement} form
 */
export function rememberChoices(name, form) {
  const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([
    ...form.querySelectorAll("[name]:not([data-forget] *)"),
  ]);
  const stored = recall(name) ?? {};
  for (const control of controls.filter((it) => it.name in stored)) {
    const value = stored[control.name];
    // A bot that an earlier server offered may be gone.
    const isOffered =
      control instanceof HTMLInputElement ||
      [...control.options].some((option) => option.value === value && !option.disabled);
    if (!isOffered) continue;
    control.value = value;
    control.dispatchEvent(new Event("change"));
  }
  const store = () => remember(name, Object.fromEntries(controls.map((it) => [it.name, it.value])));
  form.addEventListener("input", store);
  form.addEventListener("change", store);
}
