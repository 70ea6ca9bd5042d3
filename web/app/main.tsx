import './boot.ts';
import '../features/editor/early.ts';
import { snapshotInAddress } from '../features/share/address.ts';
import { openReading } from '../features/share/open.ts';
import { keepAnalysed } from '../state/analysis.ts';
import { App } from './App.tsx';
import { mount } from './mount.tsx';

await mount(<App />, keepAnalysed);

// Once open it is taken out of the address, so that a reload keeps the reader's edits rather than opening it again.
void snapshotInAddress()
  ?.then(openReading)
  .then((isOpen) => isOpen && history.replaceState(null, '', location.pathname));
