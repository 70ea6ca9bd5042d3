import { detectCode } from '../detect.ts';

const STATEMENT = /^(?:from [\w.]+ import |import [\w.]+(?: as \w+)?(?:, [\w.]+)*[ \t]*\r?$|class \w+\(.*\):)/m;
const CALL = /^[ \t]*(?:\w+ = |with )?(?:await )?[\w.()]+\.messages\.\w+\(\s*\w+=/m;
const OTHER_FILE = /\.(?:json[c5l]?|ya?ml|[cm]?[jt]sx?|sh|ps1)$/i;

export const mayBePython = (text: string, fileName = ''): boolean =>
  /\.py[iw]?$/i.test(fileName) ||
  detectCode(text) === 'pydantic' ||
  (!OTHER_FILE.test(fileName) && (STATEMENT.test(text) || CALL.test(text)));
