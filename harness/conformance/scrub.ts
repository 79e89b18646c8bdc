const SHORTEST_LINE = 8;

/** A bundle is made to be published, so it is cleared of each secret in the forms that a request or a log gives it. */
export function scrubber(secrets: readonly string[]): <T>(data: T) => T {
  const forms = secrets
    .flatMap((secret) => [
      secret,
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret),
      new URLSearchParams({ '': secret }).toString().slice(1),
      Buffer.from(secret).toString('base64'),
      ...secret.split('\n').filter((line) => line.length >= SHORTEST_LINE),
    ])
    .sort((a, b) => b.length - a.length);
  const clear = (_key: string, value: unknown) =>
    typeof value === 'string' ? forms.reduce((text, form) => text.replaceAll(form, '[secret]'), value) : value;
  return (data) => JSON.parse(JSON.stringify(data, clear));
}
