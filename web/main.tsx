import './boot.ts';
import './editor/early.ts';
import { keepAnalysed } from './analysis/store.ts';
import { App } from './app/App.tsx';
import { mount } from './mount.tsx';
import { snapshotInAddress } from './share/address.ts';
import { openReading } from './share/open.ts';

await mount(<App />, keepAnalysed);

const linked = snapshotInAddress();
if (linked) {
  // Taken out of the address, so that a reload keeps the reader's edits rather than opening it again.
  history.replaceState(null, '', '/');
  void linked.then(openReading);
}
