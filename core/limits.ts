const MB = 1024 * 1024;

export const LIMITS = {
  schemaBytes: 2 * MB,
  schemaDepth: 128,
  /** Vertex's own limit. */
  requestBytes: 30 * MB,
  snapshotBytes: 32 * MB,
  /** Measured as base64, as the API measures it. */
  imageBytes: 5 * MB,
  imagePixels: 8000,
  imagesPerRequest: 100,
  pdfPages: 600,
  cases: 5000,
  /** Of a batch job, whose table stays on disk. */
  jobCases: 500_000,
  /** Cases times variants times repeats. */
  jobRequests: 2_000_000,
  /** The draft itself is one of them. */
  variants: 4,
  repeats: 10,
  /** Of one case. */
  turns: 10,
} as const;

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

/** Encodes only when the count of characters leaves the answer open. */
export function exceedsBytes(text: string, limit: number): boolean {
  return text.length > limit || (text.length * 3 > limit && byteLength(text) > limit);
}

export const megabytes = (bytes: number): string => `${Number((bytes / MB).toFixed(1))} MB`;
