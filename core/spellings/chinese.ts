const DIGITS = ['〇零', '一壹', '二贰两貳兩', '三叁參', '四肆', '五伍', '六陆陸', '七柒', '八捌', '九玖'];
const UNITS: Record<string, number> = { 十: 10, 拾: 10, 百: 100, 佰: 100, 千: 1000, 仟: 1000 };
const GROUPS: Record<string, number> = { 万: 1e4, 萬: 1e4, 亿: 1e8, 億: 1e8 };
const FRACTIONS: Record<string, number> = { 角: 0.1, 分: 0.01 };

export const CHINESE_DIGIT = `[${DIGITS.join('')}]`;
export const CHINESE_UNIT = `[${Object.keys({ ...UNITS, ...GROUPS }).join('')}]`;

const digitOf = (character: string): number => DIGITS.findIndex((forms) => forms.includes(character));

/** Reads `二〇二六`, `三十一`, `1亿2000万`, `3万5` and `壹仟贰佰捌拾元伍角`. */
export function chineseNumber(text: string): number {
  let [total, group, digits, lastUnit] = [0, 0, '', 1];
  for (const character of text) {
    const unit = UNITS[character] ?? GROUPS[character];
    const fraction = FRACTIONS[character] ?? (/[元圆]/.test(character) ? 1 : undefined);
    if (unit === undefined && fraction === undefined) {
      digits += /[\d.]/.test(character) ? character : digitOf(character);
      continue;
    }
    if (character in UNITS) group += Number(digits || 1) * (unit as number);
    else if (unit === undefined) [total, group] = [total + group + Number(digits) * (fraction as number), 0];
    else
      [total, group] = [
        total < unit ? (total + group + Number(digits)) * unit : total + (group + Number(digits)) * unit,
        0,
      ];
    [digits, lastUnit] = ['', unit ?? 1];
  }
  // A last digit without a unit is of the next lower one: `三万五` is 35,000.
  const scale = digits.length === 1 ? Math.max(lastUnit / 10, 1) : 1;
  return Number((total + group + Number(digits) * scale).toPrecision(15));
}
