import { DOCUMENTS_ELEMENT, type PageDocuments } from './page-documents.ts';
import { DATA_ELEMENT, type Snapshot } from './snapshot.ts';

/** The page may run its own script, worker and style, and reach nothing. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; worker-src blob:; style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'";

/** The element that holds the script of the worker that finds sources. */
export const WORKER_ELEMENT = 'formwork-worker';

export type ViewerFiles = { script: string; style: string; worker?: string };

/** With every `<` escaped, no text in the data can end its element. */
const dataElement = (id: string, data: unknown): string =>
  `<script type="application/json" id="${id}">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>`;

/** One file that shows a snapshot offline. */
export function snapshotPage(snapshot: Snapshot, viewer: ViewerFiles, documents: PageDocuments = {}): string {
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Formwork</title>
<style>${viewer.style}</style>
</head>
<body>
<div id="root"><noscript>This page needs JavaScript.</noscript></div>
${dataElement(DATA_ELEMENT, snapshot)}
${dataElement(DOCUMENTS_ELEMENT, documents)}
${dataElement(WORKER_ELEMENT, viewer.worker ?? '')}
<script>${viewer.script.replace(/<(?=\/script|script|!--)/gi, '\\x3c')}</script>
</body>
</html>
`;
}
