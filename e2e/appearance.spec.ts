import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './support/playground.ts';

for (const [colorScheme, width] of [
  ['light', 1440],
  ['dark', 390],
] as const) {
  test.describe(`${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height: 844 } });

    test('a run fits the window and passes the accessibility checks', async ({ simulated, page }) => {
      await simulated.example('Cut off at max_tokens');
      await simulated.run('truncated');
      await expect(simulated.verdict).toBeInViewport({ ratio: 1 });
      await expect(simulated.button('Run')).toBeInViewport({ ratio: 1 });
      await expect(page.locator('html')).toHaveAttribute('data-theme', colorScheme);
      const { violations } = await new AxeBuilder({ page })
        .exclude('.monaco-editor')
        .withTags(['wcag2a', 'wcag2aa'])
        .analyze();
      expect(violations.map(({ id, nodes }) => [id, nodes[0].html])).toEqual([]);
    });
  });
}
