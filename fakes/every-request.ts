/** A predicate for msw. The path `*` would mean the same, but msw compiles a path anew for each request. */
export const everyRequest = (): boolean => true;
