import { Playground } from '../support/playground.ts';
import { median, type Section } from './measure.ts';
import { longestTask, openEditor, type Stage, withBrowser } from './page.ts';

/** Opens a schema whose first line ends in a constraint, with the caret inside that keyword. */
async function editing(stage: Stage, text: string) {
  const page = await openEditor(stage);
  await new Playground(page).setSchema(text.replace('{', '{ "not": {},'));
  await page.getByText('The API rejects not').first().waitFor();
  await page.keyboard.press('Control+Home');
  for (let step = 0; step < '{ "not'.length; step++) await page.keyboard.press('ArrowRight');
  await page.waitForTimeout(1500);
  /** Each key turns the keyword into another and back, which changes the first finding. */
  const type = async (count: number): Promise<void> => {
    for (let key = 0; key < count; key++) {
      await page.keyboard.press(key % 2 ? 'Backspace' : 'x');
      await page.waitForTimeout(250);
    }
  };
  return { page, type };
}

export const typing: Section = (cases) =>
  withBrowser(async (stage) => {
    const all = cases
      .schemas()
      .filter(({ schema }) => !schema.not)
      .flatMap(({ schema }) => ['  ', '\t'].map((indent) => JSON.stringify(schema, null, indent)));
    const nearest = (kilobytes: number): string =>
      all.toSorted((a, b) => Math.abs(a.length - kilobytes * 1024) - Math.abs(b.length - kilobytes * 1024))[0];
    const size = (text: string): string => `${Math.round(text.length / 1024)} KB`;

    const usual = await editing(stage, nearest(50));
    await usual.page.evaluate(`
      window.delays = [];
      addEventListener('keydown', (event) => { window.pressed = event.timeStamp; }, true);
      new MutationObserver(() => {
        if (window.pressed) delays.push(performance.now() - pressed);
        window.pressed = 0;
      }).observe(document.querySelector('[aria-label=Problems] ul'), { childList: true, subtree: true, characterData: true });`);
    await usual.type(60);
    const delays = (await usual.page.evaluate<number[]>('delays')).sort((a, b) => a - b);
    const slow = delays[Math.ceil(delays.length * 0.95) - 1];
    await usual.page.close();

    const large = await editing(stage, nearest(500));
    const tasks: number[] = [];
    while (tasks.length < 3) tasks.push(await longestTask(stage.browser, large.page, () => large.type(10)));
    return [
      {
        work: `Keystroke to findings at ${size(nearest(50))}, 95th percentile`,
        ours: slow,
        target: 'under 50 ms',
        isMet: slow < 50,
      },
      {
        work: `Longest task while typing at ${size(nearest(500))}`,
        ours: median(tasks),
        target: 'under 50 ms',
        isMet: median(tasks) < 50,
      },
    ];
  });
