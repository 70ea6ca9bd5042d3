import { editDraft } from './draft.ts';
import { useView } from './view.ts';

export function setAdapt(adapt: boolean): void {
  editDraft({ adapt });
  if (adapt) useView.setState({ resultTab: 'adapted' });
}
