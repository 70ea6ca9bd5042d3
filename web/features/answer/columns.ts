import { childOf, type JsonNode } from '../../../core/json/tree.ts';
import { columnWidth } from './widths.ts';

/** `width` is the least that it needs, in em. */
export type Column = { key: string; width: number; isNumeric: boolean };

/** Room for a sign, decimals or a currency that another row has and the longest number lacks. */
const NUMBER_SLACK = '0';
const NUMERIC_TEXT = /^-?\d+\.\d+$/;

export const keysOfRows = (rows: JsonNode[]): string[] => [
  ...new Set(rows.flatMap(({ children = [] }) => children.map(({ key = '' }) => key))),
];

const isNumeric = ({ value, children }: JsonNode): boolean =>
  typeof value === 'string' ? NUMERIC_TEXT.test(value) : !children && value !== null && typeof value !== 'boolean';

/** `textOf` gives a cell as it is shown. Formatting is slow, so of the numbers only the extremes are asked for. */
export function measureColumn(
  rows: JsonNode[],
  key: string,
  heading: string,
  textOf: (cell: JsonNode, row: number) => string,
): Column {
  const cells = rows.flatMap((row, index) => {
    const node = childOf(row, key);
    return node && node.value !== null ? { node, index } : [];
  });
  const numbers = cells.filter(({ node }) => isNumeric(node));
  const most = (size: (node: JsonNode) => number): typeof numbers =>
    numbers.length > 0 ? [numbers.reduce((best, cell) => (size(cell.node) > size(best.node) ? cell : best))] : [];
  const extremes = [...most(({ start, end }) => end - start), ...most(({ value }) => Math.abs(Number(value)))];
  const texts = [
    ...cells.flatMap(({ node, index }) => (isNumeric(node) ? [] : textOf(node, index))),
    ...extremes.map(({ node, index }) => textOf(node, index) + NUMBER_SLACK),
  ];
  return { key, width: columnWidth(heading, texts), isNumeric: numbers.length > 0 && numbers.length === cells.length };
}
