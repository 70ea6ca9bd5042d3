import { DATA_ELEMENT, type Snapshot } from './snapshot.ts';

/** The page may run its own script and style, and reach nothing. */
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/** One file that shows a snapshot offline. With every `<` escaped, no text in the data can end its element. */
export function snapshotPage(snapshot: Snapshot, viewer: { script: string; style: string }): string {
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
<script type="application/json" id="${DATA_ELEMENT}">${JSON.stringify(snapshot).replaceAll('<', '\\u003c')}</script>
<script>${viewer.script.replace(/<(?=\/script|script|!--)/gi, '\\x3c')}</script>
</body>
</html>
`;
}
