/** A shorter piece of Base64 or hex says next to nothing, and would be found all over ordinary text. */
const SHORTEST_ENCODED = 4;

/** The texts that give a secret away. Escapes are not among them, since those are undone in the text that is searched. */
export function spellingsOf(secret: string): string[] {
  const wholes = [secret, secret.trim(), ...passwordsIn(secret)];
  // A logger may put a prefix before each line. A line such as `}` says nothing.
  const lines = secret.split(/[\r\n]+/).flatMap((line) => (/[\p{L}\p{N}]/u.test(line) ? line.trim() : []));
  const encoded = wholes
    .flatMap((whole) => [whole, JSON.stringify(whole).slice(1, -1), inForm(whole), base64(Buffer.from(whole))])
    .flatMap((text) => encodingsOf(Buffer.from(text)))
    .filter(({ length }) => length >= SHORTEST_ENCODED);
  // A fake names an unmodelled call in a header, which can hold only ASCII.
  const inHeader = secret.replace(/[^ -~]/g, '?');
  return [...new Set([inHeader, ...wholes, ...lines, ...encoded])].filter(Boolean);
}

/** A program that is given a URL takes it apart, and may then show the password alone. */
function passwordsIn(secret: string): string[] {
  const password = /^\w[\w+.-]*:\/\/[^:/@]*:([^/]+)@/.exec(secret)?.[1];
  return password
    ? [password, `${new URLSearchParams(`=${password.replace(/[+&]/g, encodeURIComponent)}`).get('')}`]
    : [];
}

const inForm = (text: string) => new URLSearchParams({ '': text }).toString().slice(1);
const base64 = (bytes: Buffer) => bytes.toString('base64');

function encodingsOf(bytes: Buffer): string[] {
  // Within longer data, such as a Basic header, a secret begins at any of three places in a group of Base64. The
  // characters at its two ends then depend on its neighbours, and are left out.
  const inner = [0, 1, 2].map((offset) =>
    base64(Buffer.concat([Buffer.alloc(offset), bytes])).slice(
      Math.ceil((offset * 4) / 3),
      Math.floor(((offset + bytes.length) * 4) / 3),
    ),
  );
  const standard = [base64(bytes), base64(bytes).replace(/=+$/, ''), ...inner];
  const urlSafe = standard.map((text) => text.replaceAll('+', '-').replaceAll('/', '_'));
  const hex = bytes.toString('hex');
  // The last is how Go prints a []byte.
  return [
    ...standard,
    ...urlSafe,
    hex,
    hex.toUpperCase(),
    ...(bytes.length >= SHORTEST_ENCODED ? [bytes.join(' ')] : []),
  ];
}
