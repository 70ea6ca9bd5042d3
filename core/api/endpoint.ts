export const TARGETS = ['vertex', 'claude', 'simulator'] as const;
export type Target = (typeof TARGETS)[number];

export const API_VERSIONS = ['vertex-2023-10-16', '2026-10-21'] as const;

/** Both are strict, because they go into a URL, and the location into a host name. */
export const isModelId = (id: string): boolean => /^[a-z0-9][a-z0-9._@-]{0,127}$/i.test(id);
export const isLocation = (name: string): boolean => /^(?:global|us|eu|[a-z]{2,20}-[a-z]{2,20}\d{1,2})$/.test(name);

export function vertexOrigin(location: string): string {
  if (location === 'global') return 'https://aiplatform.googleapis.com';
  if (location === 'us' || location === 'eu') return `https://aiplatform.${location}.rep.googleapis.com`;
  return `https://${location}-aiplatform.googleapis.com`;
}

export type VertexCall = { project: string; location: string; model: string; stream: boolean; origin?: string };

export function vertexUrl({ project, location, model, stream, origin }: VertexCall): string {
  const resource = `projects/${project}/locations/${location}/publishers/anthropic/models/${model}`;
  return `${origin ?? vertexOrigin(location)}/v1/${resource}:${stream ? 'streamRawPredict' : 'rawPredict'}`;
}

/** Google counts tokens in fewer places than it serves, so this is the nearest that keeps the data in its region. */
export function countingLocation(location: string): string {
  if (/^(?:eu|europe-.*)$/.test(location)) return 'eu';
  if (/^us(?:-|$)/.test(location)) return 'us';
  return location === 'asia-southeast1' ? location : 'global';
}
