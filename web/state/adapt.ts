import { editDraft } from './draft.ts';
import { selectResultTab } from './view.ts';

export function setAdapt(adapt: boolean): void {
  editDraft({ adapt });
  if (adapt) selectResultTab('adapted');
}
