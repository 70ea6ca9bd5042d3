import { asString, type Json, type JsonObject, numberOf } from '../../json/value.ts';
import { type Code, call, escapeInvisible, joined, lines, list, quote } from '../layout.ts';
import { boundsOf, type Definition, type Model, type Type, type TypeOf } from '../model.ts';
import { key, literal, print, record, text } from './syntax.ts';

const FORMATS = new Map([
  ['date-time', 'z.iso.datetime({ offset: true })'],
  ['date', 'z.iso.date()'],
  ['duration', 'z.iso.duration()'],
  ['email', 'z.email()'],
  ['hostname', 'z.hostname()'],
  ['uri', 'z.url()'],
  ['ipv4', 'z.ipv4()'],
  ['ipv6', 'z.ipv6()'],
  // `z.uuid()` would also ask for a known version and variant, which JSON Schema does not.
  ['uuid', 'z.guid()'],
]);

/** `source` has its slashes and line ends escaped. Some real patterns are legal only without the `u` flag. */
function regexOf(pattern: string): string | undefined {
  for (const flags of /\\[pPu]\{|[^\0-\uffff]/u.test(pattern) ? ['u', ''] : ['']) {
    try {
      return `/${escapeInvisible(new RegExp(pattern, flags).source)}/${flags}`;
    } catch {}
  }
  return undefined;
}

const sizes = (least: Json | undefined, most: Json | undefined): string =>
  (numberOf(least) ? `.min(${numberOf(least)})` : '') + (numberOf(most) === undefined ? '' : `.max(${numberOf(most)})`);

/** Inference cannot follow a cycle, so a recursive schema has its type written out. */
function typeText(type: Type): Code {
  switch (type.kind) {
    case 'any':
      return 'unknown';
    case 'integer':
      return 'number';
    case 'literal':
      return joined(
        type.values.map((value) => (typeof value === 'string' ? quote(value) : literal(value))),
        ' | ',
      );
    case 'array':
      return ['Array<', typeText(type.items), '>'];
    case 'tuple':
      return 'unknown[]';
    case 'union':
      return joined(type.members.map(typeText), ' | ');
    case 'reference':
      return type.name;
    case 'object': {
      const members = type.fields.map((field) => [
        key(field.name),
        field.required ? ': ' : '?: ',
        typeText(field.type),
      ]);
      if (type.rest.kind !== 'never')
        members.push(['[key: string]: ', members.length > 0 ? 'unknown' : typeText(type.rest)]);
      return list('{', members, '}', { broken: true, separator: ';' });
    }
    default:
      return type.kind;
  }
}

export function zodSource({ definitions, unchecked }: Model): string {
  function stringOf({ format, pattern, minLength, maxLength }: JsonObject): Code {
    const base = FORMATS.get(asString(format) ?? '');
    const regex = typeof pattern === 'string' ? regexOf(pattern) : '';
    if (regex === undefined) unchecked.add('pattern');
    if (format === 'time') unchecked.add('format: time');
    const named = !base && typeof format === 'string' ? `.meta({ format: ${quote(format)} })` : '';
    return [base ?? 'z.string()', sizes(minLength, maxLength), regex ? `.regex(${regex})` : '', named];
  }

  function objectOf({ fields, rest }: TypeOf<'object'>): Code {
    if (fields.length === 0 && rest.kind !== 'never') return call('z.record', 'z.string()', codeOf(rest));
    const shape = record(
      fields.map(({ name, type, required }) => [key(name), ': ', codeOf(type, !required)]),
      true,
    );
    if (rest.kind === 'never') return ['z.strictObject(', shape, ')'];
    return rest.kind === 'any'
      ? ['z.looseObject(', shape, ')']
      : ['z.object(', shape, ').catchall(', codeOf(rest), ')'];
  }

  function formOf(type: Type): Code {
    switch (type.kind) {
      case 'any':
        return 'z.unknown()';
      case 'string':
        return stringOf(type.keywords);
      case 'number':
      case 'integer': {
        const bounds = boundsOf(type.keywords).map(([name, value]) => [`.${name}(`, literal(value), ')']);
        return [type.kind === 'integer' ? 'z.int()' : 'z.number()', bounds];
      }
      case 'literal': {
        const [only, second] = type.values;
        if (second === undefined) return ['z.literal(', literal(only ?? null), ')'];
        const isEnum = type.values.every((value) => typeof value === 'string' && !/^\d|^__proto__$/.test(value));
        return [isEnum ? 'z.enum(' : 'z.literal(', literal(type.values), ')'];
      }
      case 'array':
        if (type.keywords.uniqueItems) unchecked.add('uniqueItems');
        return ['z.array(', codeOf(type.items), ')', sizes(type.keywords.minItems, type.keywords.maxItems)];
      case 'tuple': {
        const positions = type.positions.map((each, index) => codeOf(each, index >= type.least));
        return [
          'z.tuple(',
          list('[', positions, ']'),
          type.rest.kind === 'never' ? '' : [', ', codeOf(type.rest)],
          ')',
        ];
      }
      case 'object':
        return objectOf(type);
      case 'union': {
        const members = type.members.filter(({ kind }) => kind !== 'null').map((member) => codeOf(member));
        if (members.length === 0) return 'z.null()';
        const some = members.length === 1 ? members : ['z.union(', list('[', members, ']'), ')'];
        return [some, members.length < type.members.length ? '.nullable()' : ''];
      }
      case 'reference':
        return type.isAhead ? `z.lazy(() => ${type.name})` : type.name;
      default:
        return `z.${type.kind}()`;
    }
  }

  /** A default is only noted: `.default()` would add values that the model never wrote. */
  function codeOf(type: Type, isOptional = false): Code {
    return [
      formOf(type),
      isOptional ? '.optional()' : '',
      type.description ? ['.describe(', text(type.description), ')'] : '',
      type.default === undefined ? '' : ['.meta(', literal({ default: type.default }), ')'],
    ];
  }

  function declare({ name, type, isRecursive }: Definition, index: number): string {
    // The id keeps a definition under `$defs` when Zod writes JSON Schema.
    const code = [codeOf(type), index < definitions.length - 1 ? `.meta({ id: "${name}" })` : ''];
    return isRecursive
      ? lines(
          print([`type ${name} = `, typeText(type), ';']),
          print([`const ${name}: z.ZodType<${name}> = `, code, ';']),
        )
      : lines(print([`const ${name} = `, code, ';']), `type ${name} = z.infer<typeof ${name}>;`);
  }

  return definitions.map(declare).join('\n\n');
}
