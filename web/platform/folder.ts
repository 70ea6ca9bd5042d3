import type { DraftOnDisk, ListedDraft, SaveRequest, SaveResult, UnreadableDraft } from '../../core/folder/protocol.ts';
import { bytesOf } from '../../core/import/bytes.ts';
import { fetchServer, succeeded } from './server.ts';

/** Calls for the served folder. Each names the folder, since another may be served at this address later. */
export class FolderClient {
  constructor(readonly id: string) {}

  private call(path: string, options?: Parameters<typeof fetchServer>[1]): Promise<Response> {
    return succeeded(fetchServer(`/api/folders/${this.id}/${path}`, options));
  }

  async list(): Promise<ListedDraft[]> {
    return (await this.call('drafts')).json();
  }

  /** Undefined if it is still at the known version. */
  async read(path: string, known = ''): Promise<DraftOnDisk | UnreadableDraft | undefined> {
    const response = await this.call(`draft?${new URLSearchParams({ path, known })}`);
    return response.status === 204 ? undefined : response.json();
  }

  async save(request: SaveRequest): Promise<SaveResult> {
    const headers = { 'content-type': 'application/json' };
    return (await this.call('draft', { method: 'PUT', headers, body: JSON.stringify(request) })).json();
  }

  /** Gives the new path. */
  async rename(path: string, name: string): Promise<string> {
    const headers = { 'content-type': 'application/json' };
    const response = await this.call('rename', { method: 'POST', headers, body: JSON.stringify({ path, name }) });
    return (await response.json()).path;
  }

  async delete(path: string, revision: string): Promise<void> {
    await this.call(`draft?${new URLSearchParams({ path, revision })}`, { method: 'DELETE' });
  }

  async download(hash: string): Promise<string> {
    return (await this.call(`attachments/${hash}`)).text();
  }

  async upload(base64: string): Promise<void> {
    const headers = { 'content-type': 'application/octet-stream' };
    await this.call('attachments', { method: 'POST', headers, body: bytesOf(base64) });
  }
}
