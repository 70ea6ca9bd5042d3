import { useView } from '../app/view.ts';
import { editDraft } from '../draft/store.ts';

export function setAdapt(adapt: boolean): void {
  editDraft({ adapt });
  if (adapt) useView.setState({ resultTab: 'adapted' });
}
