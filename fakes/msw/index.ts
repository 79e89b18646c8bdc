// Import msw through this file. As it loads it looks for `localStorage`, and from Node 25 on looking prints a warning.
// Modules are evaluated in the order of these lines, so the global is hidden for exactly as long as msw loads.
import { restoreLocalStorage } from './hide-local-storage.ts';

export { getResponse, type HttpHandler, HttpResponse, http } from 'msw';

restoreLocalStorage();
