import { asArray, asObject, asString } from '../../core/json/value.ts';
import { type Explain, type JobHttp, RETRIES, retrying } from './http.ts';
import type { Submission } from './service.ts';

const STORAGE_ORIGIN = 'https://storage.googleapis.com';

/** `path` has no slash at either end. */
export type StoragePlace = { bucket: string; path: string };

/** Strict, because the bucket goes into URLs and commands, and Vertex reads wildcards in the path. */
export function readStorageUrl(url: string): StoragePlace | undefined {
  const [, bucket, path = ''] = /^gs:\/\/([a-z0-9][a-z0-9._-]{0,221})(?:\/([^*?[\]#\p{Cc}]*))?$/u.exec(url) ?? [];
  return bucket === undefined ? undefined : { bucket, path: path.split('/').filter(Boolean).join('/') };
}

export const within = ({ bucket, path }: StoragePlace, name: string): StoragePlace => ({
  bucket,
  path: path ? `${path}/${name}` : name,
});

export const storageUrl = ({ bucket, path }: StoragePlace): string => `gs://${bucket}/${path}`;

/** Cloud Storage's JSON API. */
export class Storage {
  constructor(
    private readonly http: JobHttp,
    private readonly explain: Explain,
    private readonly origin = STORAGE_ORIGIN,
  ) {}

  async upload({ bucket, path }: StoragePlace, upload: Submission): Promise<void> {
    const { http, explain } = this;
    const url = `${this.origin}/upload/storage/v1/b/${bucket}/o?uploadType=media&name=${encodeURIComponent(path)}`;
    await retrying(RETRIES.brief, http.signal, () => http.text({ url, explain, upload, type: 'application/jsonl' }));
  }

  /** The objects in a folder, at any depth. */
  async list({ bucket, path }: StoragePlace): Promise<StoragePlace[]> {
    const { http, explain } = this;
    const objects: StoragePlace[] = [];
    let token: string | undefined;
    do {
      const query = `prefix=${encodeURIComponent(`${path}/`)}${token ? `&pageToken=${encodeURIComponent(token)}` : ''}`;
      const url = `${this.origin}/storage/v1/b/${bucket}/o?${query}`;
      const page = await retrying(RETRIES.patient, http.signal, () => http.json({ url, explain }));
      for (const item of asArray(page.items)) objects.push({ bucket, path: asString(asObject(item).name) ?? '' });
      token = asString(page.nextPageToken);
    } while (token);
    return objects;
  }

  lines({ bucket, path }: StoragePlace): AsyncIterable<string> {
    const url = `${this.origin}/storage/v1/b/${bucket}/o/${encodeURIComponent(path)}?alt=media`;
    return this.http.lines({ url, explain: this.explain });
  }
}
