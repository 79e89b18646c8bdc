import { selectContracts } from '../../contract/select-contracts.ts';

/** The invariants that judge every run. Reading them is slow, so tests share this copy. */
export const INVARIANTS = selectContracts(['healthy']).invariants;
