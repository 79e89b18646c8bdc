import type { ApiReply } from '../api.ts';

import { bind } from './bind.ts';
import { create } from './create.ts';
import { decode } from './decode.ts';
import { deleteOptions, remove } from './delete.ts';
import { evict } from './evict.ts';
import { withValue } from './json.ts';
import { list } from './list.ts';
import { find, type Operation, read } from './operation.ts';
import { patcherFor } from './patch.ts';
import { readScale, writeScale } from './scale.ts';
import { NAMESPACES } from './state.ts';
import { conflict, methodNotAllowed, success } from './status.ts';
import { replace, update } from './update.ts';

const ok = (body: unknown) => ({ status: 200, body });
const created = (body: unknown) => ({ status: 201, body });

/** Carries out any verb but watch. */
export function perform(operation: Operation, body: unknown, mediaType: string): ApiReply {
  const { verb, type, name, subresource, query } = operation;
  const scale = subresource === 'scale' ? type.scale : undefined;
  switch (subresource ? `${verb} ${subresource}` : verb) {
    case 'list':
      return ok(list(operation));
    case 'get':
    case 'get status':
    case 'get scale':
      return ok(scale ? readScale(operation, scale) : read(operation));
    case 'create':
      if (name) break;
      return created(create(operation, decode(operation, body)));
    case 'create binding':
    case 'create eviction':
      (subresource === 'binding' ? bind : evict)(operation, body);
      return created(success({ code: 201 }));
    case 'update':
    case 'update status':
    case 'update finalize':
    case 'update scale':
      if (!name) break;
      return scale ? ok(writeScale(operation, scale, () => body)) : put(operation, body);
    case 'patch':
    case 'patch status':
    case 'patch scale': {
      if (!name) break;
      const patch = patcherFor(type, mediaType);
      if (scale) return ok(writeScale(operation, scale, (current) => patch(current, body)));
      const current = read(operation);
      return ok(update(operation, current, decode(operation, patch(current, body))));
    }
    case 'delete':
      return ok(remove(operation, deleteOptions(body, query)));
    case 'deletecollection': {
      if (type === NAMESPACES) break;
      const options = deleteOptions(body, query);
      const selected = list(operation);
      for (const { metadata } of selected.items) remove({ ...operation, name: metadata.name }, options);
      return ok(selected);
    }
  }
  throw methodNotAllowed();
}

function put(operation: Operation, body: unknown): ApiReply {
  const given = decode(operation, body);
  if (operation.type.createsOnUpdate && !find(operation)) {
    const { uid } = given.metadata;
    if (uid) throw conflict(operation.type, operation.name, `Precondition failed: there is no object with uid ${uid}`);
    return created(create(operation, withValue(given, 'metadata.resourceVersion', undefined)));
  }
  return ok(replace(operation, read(operation), given));
}
