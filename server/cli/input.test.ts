import { readFile, truncate, writeFile } from 'node:fs/promises';
import { expect, test, vi } from 'vitest';
import { fileForTest } from '../testing.ts';
import { rewriteFile } from './input.ts';

// Test files share their modules, and one that is loaded already would keep the real file system.
vi.hoisted(() => vi.resetModules());
vi.mock('node:fs/promises', { spy: true });

test('a shorter text leaves nothing of the longer one', async () => {
  const file = await fileForTest('a longer text');
  await rewriteFile(file, 'a longer text', 'é');
  expect(await readFile(file, 'utf8')).toBe('é');
});

test('when the disk fills in mid-write, the file is put back', async () => {
  const file = await fileForTest('before');
  vi.mocked(writeFile).mockImplementationOnce(async (path, text, options) => {
    await writeFile(path, text, options);
    await truncate(path, 10);
    throw Object.assign(new Error('No space'), { code: 'ENOSPC' });
  });
  await expect(rewriteFile(file, 'before', 'afterwards, and longer')).rejects.toThrow('the disk is full');
  expect(await readFile(file, 'utf8')).toBe('before');
});
