import { formatJson } from '../../../core/json/format.ts';
import { readJson } from '../../../core/json/parse.ts';
import { monaco, textOf } from './monaco.ts';

/** In place of Monaco's JSON support, which brings a worker and every editor feature, and colours nothing until they arrive. */

const STRING = /"(?:[^"\\]|\\.)*"/.source;

monaco.languages.register({ id: 'json' });

monaco.languages.setMonarchTokensProvider('json', {
  tokenizer: {
    root: [
      [new RegExp(`${STRING}(?=\\s*:)`), 'string.key'],
      [new RegExp(`${STRING}?`), 'string.value'],
      [/-?\d[\d.eE+-]*/, 'number'],
      [/\b(?:true|false|null)\b/, 'keyword'],
      [/\/\/.*/, 'comment'],
    ],
  },
});

monaco.languages.setLanguageConfiguration('json', {
  brackets: [
    ['{', '}'],
    ['[', ']'],
  ],
  autoClosingPairs: ['{}', '[]', '""'].map(([open = '', close = '']) => ({ open, close, notIn: ['string'] })),
  wordPattern: /[^[\]{}:",\s]+/,
});

monaco.languages.registerDocumentFormattingEditProvider('json', {
  provideDocumentFormattingEdits: (model) =>
    readJson(textOf(model)) === undefined
      ? []
      : [{ range: model.getFullModelRange(), text: `${formatJson(textOf(model))}\n` }],
});
