import { type ConformanceReport, worstOf } from './report.ts';

const COLOURS = { success: '#2e7d32', partial: '#9a6700', failure: '#c62828' };
const LETTER_WIDTH = 6.5;
const PADDING = 6;

/** Draws the badge without a library, because `verify` in every later release must produce exactly the same bytes. */
export function formatBadge({ suite, profiles }: ConformanceReport): string {
  const [first, second] = profiles;
  const scope = second ? `${profiles.length} profiles` : first?.name;
  const fields = [{ text: `scalesafe ${suite.version} ${scope}`, colour: '#444' }];
  for (const part of ['core', 'extended'] as const) {
    const result = worstOf(profiles.map((profile) => profile[part]));
    if (result) fields.push({ text: `${part}: ${result}`, colour: COLOURS[result] });
  }
  let width = 0;
  const shapes = fields.map(({ text, colour }) => {
    const [left, length] = [width, Math.round(text.length * LETTER_WIDTH)];
    width += length + 2 * PADDING;
    return (
      `<rect x="${left}" width="${width - left}" height="20" fill="${colour}"/>` +
      `<text x="${left + PADDING}" y="14" textLength="${length}" fill="#fff">${text}</text>`
    );
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="20" role="img" font-family="Verdana,sans-serif" font-size="11">`,
    `<title>${fields.map(({ text }) => text).join(', ')}</title>`,
    ...shapes,
    '</svg>\n',
  ].join('\n');
}
