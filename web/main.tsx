import { inWorker } from './analysis/client.ts';
import { keepAnalysed } from './analysis/store.ts';
import { App } from './app/App.tsx';
import { useView } from './app/view.ts';
import { loadEditor } from './editor/SchemaEditor.tsx';
import { mount } from './mount.tsx';
import { snapshotInAddress } from './share/address.ts';
import { openReading } from './share/open.ts';

// These start before anything is drawn, as the network is idle meanwhile. A failure shows where each is used.
inWorker.start();
if (useView.getState().screen === 'editor') loadEditor().catch(() => {});

await mount(<App />);
keepAnalysed();

const linked = snapshotInAddress();
if (linked) {
  // Taken out of the address, so that a reload keeps the reader's edits rather than opening it again.
  history.replaceState(null, '', '/');
  void linked.then(openReading);
}
