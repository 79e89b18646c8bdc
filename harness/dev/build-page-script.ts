import { writeFile } from 'node:fs/promises';
import { BUILT_SCRIPT, bundleScript } from '../reports/html/page-script.ts';

// The last step of `npm run build`. It prints nothing, because `npm pack` and `npm start` share its standard output.
await writeFile(BUILT_SCRIPT, await bundleScript());
