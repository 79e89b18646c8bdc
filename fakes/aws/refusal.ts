/** An error reply of the API. Actions throw it before they change anything. */
export class Refusal extends Error {
  readonly code: string;
  readonly status: number;

  constructor(code: string, message: string, status = 400) {
    super(message);
    this.code = code;
    this.status = status;
  }
}

/** A part of a request that AWS may well accept, but whose effect the fake cannot reproduce. */
export class Unmodelled extends Error {}

/** An action of a provisioner's, in an account whose instances all belong to groups. */
export class NoRegion extends Error {}

export function invalid(message: string): never {
  throw new Refusal('ValidationError', message);
}
