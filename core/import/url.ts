import { isLocation, isModelId } from '../api/endpoint.ts';
import type { CallOptions } from '../rules/request-context.ts';

const VERTEX_PATH = /\/locations\/([^/\s]+)\/publishers\/anthropic\/models\/([^:\s]+):/;

/** The model and location of a Vertex URL anywhere in a text. Docs write placeholders there in capitals. */
export function whereIn(text: string): { where: CallOptions; notes: string[] } {
  const [url, location = '', written = ''] = VERTEX_PATH.exec(text) ?? [];
  if (!url) return { where: {}, notes: [] };
  const model = written.replace('%40', '@');
  const where = {
    model: isModelId(model) && /[a-z]/.test(model) ? model : undefined,
    location: isLocation(location) ? location : undefined,
  };
  const notes = ['The URL’s project was not imported: Formwork uses its own.'];
  if (!where.model) notes.push(`The URL’s \`${written}\` is not a model id, so it was not imported.`);
  if (!where.location) notes.push(`The URL’s \`${location}\` is not a location, so it was not imported.`);
  return { where, notes };
}
