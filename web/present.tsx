import { useView } from './app/view.ts';
import { mount } from './mount.tsx';
import PresentView from './present/PresentView.tsx';
import { runOrStop } from './run/store.ts';

/** The presentation view opened by its address, without the editor's code. Leaving it loads the whole page. */
useView.subscribe(({ screen }) => screen !== 'present' && location.reload());
addEventListener(
  'keydown',
  ({ key, ctrlKey, metaKey, repeat }) => key === 'Enter' && (ctrlKey || metaKey) && !repeat && runOrStop(),
);

await mount(<PresentView />);
