import PresentView from '../features/present/PresentView.tsx';
import { useView } from '../state/view.ts';
import { mount } from './mount.tsx';

/** The presentation view opened by its address, without the editor's code. Leaving it loads the whole page. */
useView.subscribe(({ screen }) => screen !== 'present' && location.reload());

await mount(<PresentView />);
