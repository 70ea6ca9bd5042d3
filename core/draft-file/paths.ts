const stepsOf = (path: string): string[] => path.split('/').filter((step) => step !== '' && step !== '.');

/** The path of what the file `from` calls `written`. */
export function resolvePath(from: string, written: string): string {
  const target = written.replaceAll('\\', '/');
  const whole = /^(?:\/|[a-z]:\/)/i.test(target) ? target : from.replace(/[^/]*$/, '') + target;
  const steps: string[] = [];
  for (const step of stepsOf(whole)) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    else steps.push(step);
  }
  return (/^\/{1,2}/.exec(whole)?.[0] ?? '') + steps.join('/');
}

/** What the file `from` calls `path`. */
export function relativePath(from: string, path: string): string {
  const [folder, target] = [stepsOf(from).slice(0, -1), stepsOf(path)];
  const differing = folder.findIndex((step, index) => step !== target[index]);
  const shared = differing < 0 ? folder.length : differing;
  return [...folder.slice(shared).map(() => '..'), ...target.slice(shared)].join('/');
}

export const extensionOf = (path: string): string => /\.[^./]*$/.exec(path)?.[0].toLowerCase() ?? '';

const MAX_NAME_LENGTH = 100;

/** A name that every file system takes, and that cannot lead to another folder. */
export function safeName(name: string): string {
  const safe = name.replace(/[^\p{L}\p{M}\p{N} ()+,._-]+/gu, '-').slice(-MAX_NAME_LENGTH);
  return (
    safe.replace(/^[ .-]+|[ .]+$|\p{Surrogate}/gu, '').replace(/^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$&_') ||
    'file'
  );
}
