import { HttpResponse, http } from '../msw/index.ts';
import { TOKEN } from './account.ts';

const LIFETIME_SECONDS = 86_400;

/** The calls by which Azure's client libraries get a token. Any credentials will do. */
export function signIn(clock: { now(): number }) {
  function token() {
    const expiresOn = Math.floor(clock.now() / 1000) + LIFETIME_SECONDS;
    const lifetime = { expires_in: `${LIFETIME_SECONDS}`, expires_on: `${expiresOn}` };
    return HttpResponse.json({ token_type: 'Bearer', access_token: TOKEN, ...lifetime });
  }

  return [
    http.post('*/oauth2/token', token),
    // This is the endpoint of a managed identity.
    http.get('*/msi/token', token),
    http.get('*/.well-known/openid-configuration', ({ request }) => {
      const issuer = request.url.replace(/\/\.well-known.*/, '');
      const endpoints = {
        authorization_endpoint: `${issuer}/oauth2/authorize`,
        token_endpoint: `${issuer}/oauth2/token`,
      };
      return HttpResponse.json({ issuer, ...endpoints });
    }),
    // An empty list of clouds leaves a client with the addresses that it was configured with.
    http.get('*/metadata/endpoints', () => HttpResponse.json([])),
  ];
}
