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

export function choice<T extends string>(name: string, options: Record<T, string>, onChange: (value: T) => void) {
  const items = Object.entries<string>(options).map(([value, label]) => html('option', { value }, label));
  const element = html('select', { 'aria-label': name }, ...items);
  element.onchange = () => onChange(element.value as T);
  return element;
}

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
