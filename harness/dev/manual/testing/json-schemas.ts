import { z } from 'zod';
import { baselineSchema } from '../../../commands/run/baseline/baseline.ts';
import { contractSchema, invariantSchema, templateKeys } from '../../../contract/contract.ts';
import { controllerSchema } from '../../../world/controllers/controller-file.ts';

const PARAMETER = { type: 'string', pattern: '\\$[A-Za-z]' };

export const toJsonSchema = (schema) => z.toJSONSchema(schema, { io: 'input', target: 'draft-7' });
export const writtenContract = contractSchema.omit({ case: true }).partial({ role: true }).extend(templateKeys);

/** Extends a JSON Schema so that it accepts a `$parameter` wherever it accepts a plain value. */
function withParameters(schema) {
  if (typeof schema !== 'object' || schema === null) return schema;
  if (Array.isArray(schema)) return schema.map(withParameters);
  const { description, default: fallback, ...rest } = schema;
  if (['integer', 'number', 'boolean'].includes(rest.type) || rest.enum || (rest.type === 'string' && rest.pattern)) {
    return { description, default: fallback, anyOf: [rest, PARAMETER] };
  }
  const entries = Object.entries(schema).map(([key, value]) => {
    if (key === 'properties')
      return [key, Object.fromEntries(Object.entries(value).map(([name, one]) => [name, withParameters(one)]))];
    return [key, ['items', 'anyOf', 'additionalProperties'].includes(key) ? withParameters(value) : value];
  });
  return Object.fromEntries(entries);
}

export function jsonSchemas() {
  const contract = toJsonSchema(writtenContract);
  for (const key of ['given', 'steps', 'expect']) contract.properties[key] = withParameters(contract.properties[key]);
  contract.oneOf = [{ required: ['role'] }, { required: ['roles'] }];
  return {
    contract,
    invariant: toJsonSchema(invariantSchema),
    controller: toJsonSchema(controllerSchema),
    baseline: toJsonSchema(baselineSchema),
  };
}
