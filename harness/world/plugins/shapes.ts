import { z } from 'zod';
import { CLOUD_REQUESTS, type CloudApi, type CloudNaming } from '../platforms/cloud-api.ts';

// A plugin may be plain JavaScript, so nothing that it hands over is taken to have its declared type.

export function validated<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  if (value instanceof Promise) {
    value.catch(() => {});
    throw new Error(`${what} is a promise. Remove \`async\`.`);
  }
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const causes = result.error.issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new Error(`${what} is not valid (${causes.join('; ')}).`);
}

export const aFunction = <T>() => z.custom<T>((value) => typeof value === 'function', 'expected a function');

const texts = z.record(z.string(), z.string());
const size = z.int().min(0).optional();

// A handler is known by its shape, because `instanceof` would refuse one from the plugin's own copy of msw.
const handler = z.custom<CloudApi['handlers'][number]>(
  (value) => typeof (value as { run?: unknown })?.run === 'function',
  'expected an msw handler, such as http.get(...)',
);

const host = z
  .string()
  .regex(
    /^(\*\.(?=.+\.))?[a-z\d-]+(\.[a-z\d-]+)*$/,
    'expected a name in lower case with no scheme, port or path, such as api.example.com or *.example.com',
  )
  .refine(
    (name) => !/^(127\.[\d.]+|localhost)$/.test(name),
    'clients use no proxy for loopback. Give them the `url` of `variables`',
  );

export const apiSchema: z.ZodType<CloudApi> = z.strictObject({
  handlers: z.array(handler).min(1),
  name: aFunction<CloudApi['name']>(),
  identify: aFunction<CloudApi['identify']>(),
  variables: aFunction<CloudApi['variables']>(),
  hosts: z.array(host).optional(),
  secrets: z.array(z.string().min(1)).optional(),
  refuse: aFunction<CloudApi['refuse']>(),
  page: aFunction<NonNullable<CloudApi['page']>>().optional(),
  client: aFunction<NonNullable<CloudApi['client']>>().optional(),
});

const isRead = (name: string) => name.endsWith('read');

export const namingSchema = z.strictObject({
  names: z
    .array(z.enum(Object.keys(CLOUD_REQUESTS) as CloudNaming['names']))
    .min(1)
    .refine((names) => names.every(isRead) || !names.some(isRead), 'a request is a read or a write, not both'),
  group: z.string().optional(),
  instance: z.string().optional(),
  groups: z.array(z.string()).optional(),
  instances: z.array(z.string()).optional(),
  summary: z.string().optional(),
});

export const identitySchema = z.strictObject({
  providerId: z.string().min(1),
  labels: texts.optional(),
  annotations: texts.optional(),
});

export const variablesSchema = z.record(
  z.string().regex(/^(?!(PATH|HOME|KUBECONFIG|SCALESAFE_\w*)$)[A-Za-z_]\w*$/),
  z.string(),
  { error: ({ code }) => (code === 'invalid_key' ? 'not a name, or one that the harness sets' : undefined) },
);

export const replySchema: z.ZodType<Response> = z
  .instanceof(Response, { error: 'expected a Response, such as HttpResponse.json(...)' })
  .refine(({ status }) => status > 0, { error: 'only a contract may drop a connection', abort: true })
  .refine(({ headers }) => !headers.has('x-msw-intention'), 'there is no server to pass a request through to');

export const refusalSchema: z.ZodType<Response> = replySchema.refine(
  ({ status }) => status >= 400,
  'expected a status of 400 or more',
);

export const creationSchema = z
  .strictObject({
    name: z
      .string()
      .regex(/^[a-z\d]([a-z\d.-]*[a-z\d])?$/, 'expected a name that a Node can have')
      .optional(),
  })
  .optional();

export const settingsSchema = z.strictObject({
  desired: size,
  min: size,
  max: size,
  protectNew: z.boolean().optional(),
});
