import type { Status } from '../page-data.ts';

// All of the page's elements are built here. A string always becomes a text node and is never parsed as markup, which
// the page's Content Security Policy forbids as well.

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

/** Colour codes, control characters, and marks that would reorder the text around them. */
const COLOUR_CODE = /\p{Cc}\[[\d;]*m/gu;
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]|[\p{Cs}\uFFFE\uFFFF]/gu;

export function fill<T extends Element>(parent: T, ...children: Child[]): T {
  parent.replaceChildren();
  for (const child of children) {
    if (typeof child === 'string') parent.append(child.replace(COLOUR_CODE, '').replace(UNPRINTABLE, '\uFFFD'));
    else if (child) parent.append(child);
  }
  return parent;
}

function build<T extends Element>(element: T, attributes: Attributes, children: Child[]): T {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(name, `${value}`);
  }
  return fill(element, ...children);
}

export function html<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: Attributes, ...children: Child[]) {
  return build(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(tag: Tag, attributes: Attributes, ...children: Child[]) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function button(label: string, action: () => unknown, name?: string): HTMLButtonElement {
  const element = html('button', { type: 'button', 'aria-label': name, title: name }, label);
  element.onclick = action;
  return element;
}

export function copyButton(label: string, text: () => string): HTMLButtonElement {
  const element = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      element.textContent = 'Copied';
      setTimeout(() => fill(element, label), 1500);
    } catch {
      // A page served over plain HTTP has no clipboard.
      prompt('Copy this:', text());
    }
  });
  return element;
}

/** A drop-down list. It starts on `chosen`, or on its first option if it has no such option. */
export function choice(
  name: string,
  options: Record<string, string>,
  chosen: string | undefined,
  onChange: (value: string) => void,
): HTMLSelectElement {
  const items = Object.entries(options).map(([value, label]) =>
    html('option', { value, selected: value === chosen ? '' : undefined }, label),
  );
  const element = html('select', { 'aria-label': name }, ...items);
  element.onchange = () => onChange(element.value);
  return element;
}

export function searchBox(name: string, placeholder: string, value: string | undefined, onChange: () => void) {
  const element = html('input', { type: 'search', 'aria-label': name, placeholder, value });
  element.oninput = onChange;
  return element;
}

/** Whether a key is meant for a field, and so is not one of the page's shortcuts. */
export const isTyping = ({ target }: KeyboardEvent): boolean => (target as Element).matches('input, select');

/** A notice that something which the reader asked for is not there. */
export const warning = (text: string): HTMLElement =>
  html('p', { class: 'card callout inconclusive', role: 'alert' }, text);

const SIGNS = { pass: '✓', fail: '✕', inconclusive: '?', error: '!', unsupported: '–', flaky: '≈', known: '•' };

export const badge = (status: Status, extra = ''): HTMLElement =>
  html('span', { class: `badge ${status} ${extra}` }, `${SIGNS[status]} ${status}`);

export function themeButton(): HTMLButtonElement {
  const { dataset } = document.documentElement;
  const system = () => (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
  const toggle = () => {
    dataset.theme = (dataset.theme ?? system()) === 'dark' ? 'light' : 'dark';
  };
  return button('◐', toggle, 'Switch between light and dark');
}
