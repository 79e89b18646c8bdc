import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { createScrubber } from './scrubber.ts';

const hex = (code, width) => code.toString(16).padStart(width, '0');
const json = (text) => JSON.stringify(text).slice(1, -1);
const unicodeEscape = (unit) => `\\u${hex(unit.charCodeAt(0), 4)}`;
const goJson = (text) => json(text).replace(/[<>&\u2028\u2029]/g, unicodeEscape);
const pythonJson = (text) => json(text).replace(/[^ -~]/g, unicodeEscape);
const form = (text) => new URLSearchParams({ '': text }).toString().slice(1);
const lowerPercent = (text) => text.replace(/%../g, (sequence) => sequence.toLowerCase());
const ENTITIES = { '<': '&lt;', '>': '&gt;', '&': '&amp;', '"': '&quot;', "'": '&apos;' };

/** Each of these writes a secret so that all of it, and nothing else, must be replaced. */
const ESCAPED = {
  plain: (text) => text,
  URL: encodeURIComponent,
  'URL in lower case': (text) => lowerPercent(encodeURIComponent(text)),
  'URL twice': (text) => encodeURIComponent(encodeURIComponent(text)),
  path: encodeURI,
  form,
  'form in lower case': (text) => lowerPercent(form(text)),
  JSON: json,
  "Go's JSON": goJson,
  "Python's JSON": pythonJson,
  'JSON twice': (text) => json(json(text)),
  "Python's JSON in Go's": (text) => goJson(pythonJson(text)),
  "a form in Go's JSON, twice": (text) => goJson(goJson(form(text))),
  "Go's %+q": (text) =>
    text.replace(/["\\]|[^ -~]/gu, (character) => {
      const code = character.codePointAt(0);
      if (code > 0x7f) return code > 0xffff ? `\\U${hex(code, 8)}` : `\\u${hex(code, 4)}`;
      return code === 1 ? '\\x01' : json(character);
    }),
  "Python's bytes": (text) =>
    Buffer.from(text)
      .toString('latin1')
      .replace(/['\\]|[^ -~]/g, (byte) => (/['\\]/.test(byte) ? `\\${byte}` : `\\x${hex(byte.charCodeAt(0), 2)}`)),
  'single-quoted YAML': (text) => text.replaceAll("'", "''"),
  XML: (text) => text.replace(/[<>&"']/g, (character) => ENTITIES[character]),
  'XML by number': (text) => text.replace(/[^\w ]/gu, (character) => `&#x${hex(character.codePointAt(0), 1)};`),
  hex: (text) => Buffer.from(text).toString('hex'),
  'hex in upper case': (text) => Buffer.from(text).toString('hex').toUpperCase(),
  Base64: (text) => Buffer.from(text).toString('base64'),
  'URL-safe Base64': (text) => Buffer.from(text).toString('base64url'),
  'Base64 in a URL': (text) => encodeURIComponent(Buffer.from(text).toString('base64')),
};

const AWKWARD = [...'abXY019 \t\n"\'\\<>&%+/=:?#$~{}é€😀\u2028\x01', '%41', '\\n', '&amp;'];
const anySecret = fc
  .array(fc.constantFrom(...AWKWARD), { minLength: 2, maxLength: 40 })
  .map((parts) => `k${parts.join('')}z`);
const holds = (...args) => fc.assert(fc.property(...args), { seed: 1, numRuns: 40 });
/** What is left beside the marks, white space aside. */
const remainder = (text) => text.replace(/\[secret]|\s/g, '');

describe('whatever the secret', () => {
  test.each(Object.entries(ESCAPED))('nothing is left of it as %s, and the text around it stays', (_name, write) => {
    holds(anySecret, (secret) => {
      expect(remainder(createScrubber([secret]).text(`one«${write(secret)}»two`))).toBe('one«»two');
    });
  });

  test.each(['base64', 'base64url'])('it is found at any place in longer %s, as in a Basic header', (encoding) => {
    holds(anySecret, fc.constantFrom('u:', 'us:', 'use:'), fc.constantFrom('', '!', '!!'), (secret, user, rest) => {
      const left = remainder(createScrubber([secret]).text(Buffer.from(user + secret + rest).toString(encoding)));
      expect(left.replaceAll('=', '').length).toBeLessThanOrEqual(Math.ceil(((user + rest).length * 4) / 3) + 2);
    });
  });

  test.each(['QUOTE_DOUBLE', 'QUOTE_SINGLE', 'BLOCK_LITERAL', 'BLOCK_FOLDED'])('it is found in YAML as %s', (style) => {
    holds(anySecret, (start) => {
      const secret = `${start} is folded here`;
      const lines = stringify({ m: secret }, { defaultStringType: style, defaultKeyType: 'PLAIN', lineWidth: 24 });
      expect(remainder(createScrubber([secret]).lines(lines.split('\n')).join(''))).toMatch(/^m:(""|''|[|>]-)$/);
    });
  });

  test('others that contain it or overlap it go too, in either order', () => {
    holds(anySecret, anySecret, anySecret, fc.boolean(), (a, b, c, reversed) => {
      const secrets = [b, a + b, b + c];
      const scrubber = createScrubber(reversed ? secrets.reverse() : secrets);
      expect(remainder(scrubber.text(`«${a}${b}${c}»`))).toBe('«»');
    });
  });

  test('a cut through it leaves no start of it', () => {
    holds(anySecret, fc.constantFrom(...Object.values(ESCAPED)), fc.nat(), (secret, write, place) => {
      const limit = 21 + (place % write(secret).length);
      const cut = createScrubber([secret]).text(`${'«'.repeat(20)}${write(secret)}»`, limit);
      expect(cut.length).toBeLessThanOrEqual(limit);
      expect(cut).toMatch(/^«{20}[[secret\]\s]+$/);
    });
  });
});

const KEY = '-----BEGIN KEY-----\nMIIEvQIBADANBgkqhkiG9w0BAQEFAASC\nb3Jk\n-----END KEY-----\n';

test.each([
  ['the password of a URL', 'postgres://app:p%40ss@db/x', ['login p@ss failed'], ['login [secret] failed']],
  ['lines behind a prefix', KEY, ['I1 b3Jk', 'I2 fine'], ['I1 [secret]', 'I2 fine']],
  ['a piece that the program cut off', KEY, ['key MIIEvQIBADANBgkqhk...'], ['key [secret]...']],
  ['wrapped Base64', 'correct horse', ['> Y29ycmVjdCBo', 'b3JzZQ== <'], ['> [secret]', '[secret] <']],
  ['a name in lower case', 'Hunter2Hunter2', ['node-hunter2hunter2'], ['node-[secret]']],
  ["Go's bytes", 'pass', ['[112 97 115 115]'], ['[[secret]]']],
  ["a fake's header", 'pässe', ['call p?sse'], ['call [secret]']],
  ['an earlier mark', 'e', ['[secret] e'], ['[secret] [secret]']],
])('%s', (_name, secret, lines, expected) => {
  expect(createScrubber([secret]).lines(lines)).toEqual(expected);
});
