import './boot.ts';
import './editor/early.ts';
import { keepAnalysed } from './analysis/store.ts';
import { App } from './app/App.tsx';
import { mount } from './mount.tsx';
import { snapshotInAddress } from './share/address.ts';
import { openReading } from './share/open.ts';

await mount(<App />, keepAnalysed);

// Once open it is taken out of the address, so that a reload keeps the reader's edits rather than opening it again.
void snapshotInAddress()
  ?.then(openReading)
  .then((isOpen) => isOpen && history.replaceState(null, '', location.pathname));
