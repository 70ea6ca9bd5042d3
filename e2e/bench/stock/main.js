import * as monaco from 'monaco-editor';
import EditorWorker from 'monaco-editor/editor/editor.worker?worker';
import JsonWorker from 'monaco-editor/languages/features/json/json.worker?worker';

self.MonacoEnvironment = { getWorker: (_, label) => (label === 'json' ? new JsonWorker() : new EditorWorker()) };
monaco.editor.create(document.getElementById('editor'), { language: 'json', value: '{\n  "type": "object",\n}' });
monaco.editor.onDidChangeMarkers(() => document.body.setAttribute('data-diagnosed', ''));
