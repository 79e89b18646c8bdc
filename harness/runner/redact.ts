const spellings = new Map<string, string[]>();

/** A secret as it would stand in a URL, a form, JSON or Base64. */
export const encodingsOf = (secret: string): string[] => [
  encodeURIComponent(secret),
  new URLSearchParams({ '': secret }).toString().slice(1),
  JSON.stringify(secret).slice(1, -1),
  Buffer.from(secret).toString('base64'),
];

/** Each line counts too, because logs come a line at a time. */
function spellingsOf(secret: string): string[] {
  if (!spellings.has(secret)) {
    const lines = secret.split(/\r?\n/).filter((line) => line.trim() !== '');
    spellings.set(secret, [...new Set([...encodingsOf(secret), secret, ...lines])]);
  }
  return spellings.get(secret) as string[];
}

export function withoutSecrets(text: string, secrets: readonly string[]): string {
  return secrets.flatMap(spellingsOf).reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text);
}
