import { expect, type Locator, type Page } from '@playwright/test';
import type { Scenario } from '../../core/api/scenarios.ts';
import type { Kind } from '../../core/reply/diagnosis.ts';
import { test as base } from './fixtures.ts';

/** The page as a user meets it: everything is found by its role and name. */
export class Playground {
  readonly page: Page;
  readonly editor: Locator;
  readonly problems: Locator;
  readonly result: Locator;
  readonly verdict: Locator;
  readonly value: Locator;
  readonly dialog: Locator;

  constructor(page: Page) {
    this.page = page;
    this.editor = page.locator('.monaco-editor .view-lines').first();
    this.problems = this.region('Problems');
    this.result = this.region('Result');
    this.verdict = this.region('Verdict');
    this.value = this.region('Value');
    this.dialog = page.getByRole('dialog');
  }

  region(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  async open(url: string): Promise<this> {
    await this.page.goto(url);
    await expect(this.button(/^Target: /)).toBeVisible();
    return this;
  }

  async tab(name: string | RegExp): Promise<void> {
    await this.page.getByRole('tab', { name }).last().click();
  }

  /** Opens a tool's schema. */
  async tool(name: string): Promise<void> {
    await this.page.getByRole('tablist', { name: 'Schemas' }).getByRole('tab', { name: 'Tools' }).click();
    await this.page.getByRole('list', { name: 'Tools' }).getByRole('button', { name }).click();
  }

  async example(title: string): Promise<void> {
    await this.button(/^Drafts: /).click();
    await this.button('Examples').click();
    await this.dialog.getByRole('option', { name: title }).click();
    await expect(this.button(`Drafts: ${title}`)).toBeVisible();
  }

  async newDraft(): Promise<void> {
    await this.button(/^Drafts: /).click();
    await this.button('New draft').click();
    await expect(this.dialog).toBeHidden();
    await expect(this.button('Drafts: Untitled')).toBeVisible();
  }

  async choose(menu: 'Model' | 'Location', id: string): Promise<void> {
    await this.button(new RegExp(`^${menu}: `)).click();
    await this.dialog.getByRole('combobox').fill(id);
    await this.page.keyboard.press('Enter');
    await expect(this.dialog).toBeHidden();
  }

  async setting(label: string, text: string): Promise<void> {
    if (!(await this.field(label).isVisible())) await this.page.getByText('More settings').click();
    await this.field(label).fill(text);
  }

  /** Pastes over the open schema. The event carries the text, since tests that run together share one clipboard. */
  async setSchema(schema: string | object): Promise<void> {
    await this.selectSchema();
    await this.page.evaluate(
      (text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', text);
        document.activeElement?.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
      },
      typeof schema === 'string' ? schema : JSON.stringify(schema, null, 2),
    );
  }

  /** The whole text of the open schema, of which the editor draws only a part. */
  async schema(): Promise<string> {
    await this.selectSchema();
    return this.page.evaluate(() => {
      const clipboardData = new DataTransfer();
      document.activeElement?.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true }));
      return clipboardData.getData('text/plain');
    });
  }

  private async selectSchema(): Promise<void> {
    await expect(this.page.getByTestId('plain-schema')).toBeHidden();
    await this.page.getByRole('textbox', { name: /to leave the editor/ }).focus();
    await this.page.keyboard.press('ControlOrMeta+A');
  }

  /** Opens the Request tab and gives the body on show. */
  async preview(): Promise<string> {
    await this.tab('Request');
    return (await this.field('Request body').textContent()) ?? '';
  }

  async simulate(scenario: Scenario): Promise<void> {
    await this.button('Target: Simulated').click();
    await this.field('Outcome of the next run').selectOption(scenario);
    await this.page.keyboard.press('Escape');
    await expect(this.dialog).toBeHidden();
  }

  /** Presses Run, or another button that starts a run, and waits for that run's verdict. */
  async run(kind: Kind = 'ok', button: string | RegExp = /^Run( anyway)?$/): Promise<void> {
    const [earlier] = await this.verdict.elementHandles();
    await this.button(button).click();
    await earlier?.waitForElementState('hidden');
    await expect(this.verdict).toHaveAttribute('data-kind', kind);
  }
}

/** `simulated` is the page on a server with no project; `vertex` is the page on one that calls the `google` stand-in. */
export const test = base.extend<{ simulated: Playground; vertex: Playground }>({
  simulated: async ({ page, simulatedApp }, use) => use(await new Playground(page).open(simulatedApp.url)),
  vertex: async ({ page, vertexApp }, use) => use(await new Playground(page).open(vertexApp.url)),
});

export { expect };
