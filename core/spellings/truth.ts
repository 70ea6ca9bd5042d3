import type { Reading } from './reading.ts';

export function truthReadings(cell: string): Reading[] {
  if (/^(?:true|t|yes|y|1|wahr|ja|vrai|oui|verdadero|sí|是)$/i.test(cell)) return [{ value: 'true' }];
  return /^(?:false|f|no|n|0|falsch|nein|faux|non|falso|否)$/i.test(cell) ? [{ value: 'false' }] : [];
}
