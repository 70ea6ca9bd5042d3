// vite.config.ts builds this worker into the one folder whose scripts may compile WebAssembly.
import { readImport } from '../../../core/import/read.ts';
import { serveJobs } from '../../platform/workers/jobs.ts';

type Bundle = typeof import('../../../core/draft-file/bundle.ts');
const bundle = (): Promise<Bundle> => import('../../../core/draft-file/bundle.ts');
const packDraft: Bundle['packDraft'] = async (...args) => (await bundle()).packDraft(...args);
const openDraftFiles: Bundle['openDraftFiles'] = async (files) => (await bundle()).openDraftFiles(files);

const jobs = { packDraft, openDraftFiles, readImport };
export type ImportJobs = typeof jobs;

serveJobs(jobs);
