import { asString, type Json, type JsonObject, numberOf } from '../../json/value.ts';
import { type Code, call, joined, lines, list, paragraphs, quote } from '../layout.ts';
import { boundsOf, type Field, type Model, type Type, type TypeOf } from '../model.ts';
import { namer, snakeCase } from '../names.ts';
import { needsPythonEngine, pythonPattern } from './pattern.ts';
import { GAP, type Imports, literal, print, text } from './syntax.ts';

const FORMATS = new Map([
  ['date-time', ['datetime', 'datetime']],
  ['date', ['datetime', 'date']],
  ['time', ['datetime', 'time']],
  ['duration', ['datetime', 'timedelta']],
  ['email', ['pydantic', 'EmailStr']],
  ['uri', ['pydantic', 'AnyUrl']],
  ['ipv4', ['ipaddress', 'IPv4Address']],
  ['ipv6', ['ipaddress', 'IPv6Address']],
  ['uuid', ['uuid', 'UUID']],
]);
const BOUNDS = { gte: 'ge', gt: 'gt', lte: 'le', lt: 'lt', multipleOf: 'multiple_of' };
const PLAIN = { null: 'None', boolean: 'bool', integer: 'int', number: 'float' };

/** Python's keywords, what annotations refer to, and BaseModel's own attributes. */
const RESERVED = new Set(
  `and as assert async await break class continue def del elif else except finally for from global if import in is lambda
  nonlocal not or pass raise return try while with yield bool datetime dict float int list re str tuple construct copy
  from_orm json parse_file parse_obj parse_raw schema schema_json update_forward_refs validate`.split(/\s+/),
);

function attributeName(name: string): string {
  const snake = snakeCase(name);
  if (!/^\p{XID_Start}/u.test(snake) || /^model_(?:co|dump|extra|fields|json|p|rebuild|validate)/.test(snake))
    return `field_${snake}`;
  return RESERVED.has(snake) ? `${snake}_` : snake;
}

function docstring(description: string): string {
  const rows = description.split('\n').map((row) => quote(row).slice(1, -1));
  if (rows.length === 1) return `    """${rows[0]}"""`;
  return `    """${rows.map((row, index) => (index > 0 && row ? `    ${row}` : row)).join('\n')}\n    """`;
}

const sizes = (least: Json | undefined, most: Json | undefined): Code[] => [
  ...(numberOf(least) ? [`min_length=${numberOf(least)}`] : []),
  ...(numberOf(most) === undefined ? [] : [`max_length=${numberOf(most)}`]),
];

const takesNull = (type: Type): boolean =>
  type.kind === 'any' || type.kind === 'null' || (type.kind === 'union' && type.members.some(takesNull));

/** A type, and the arguments of the `Field` that goes with it. */
type Annotation = { code: Code; options: Code[] };

export function pydanticSource(model: Model, imports: Imports, newName: (wanted: string) => string): string {
  const blocks: string[] = [];
  const pydantic = (name: string): string => imports.from('pydantic', name);
  const typing = (name: string): string => imports.from('typing', name);
  /** Classes that may name one further down, and so are incomplete until they are built again. */
  const unfinished: string[] = [];
  let looksAhead = false;
  let hasBareOptional = false;

  function stringOf({ format, pattern, minLength, maxLength }: JsonObject): Annotation {
    const options = sizes(minLength, maxLength);
    const regex = typeof pattern === 'string' ? pythonPattern(pattern) : undefined;
    if (regex !== undefined) {
      const written = /^[ -!#-~]*\\[ -!#-~]*$/.test(regex) ? `r"${regex}"` : quote(regex);
      options.push(`pattern=${needsPythonEngine(regex) ? `${imports.module('re')}.compile(${written})` : written}`);
    } else if (pattern !== undefined) model.unchecked.add('pattern');
    const [module, name = ''] = FORMATS.get(asString(format) ?? '') ?? [];
    if (module && options.length === 0)
      return {
        code: module === 'datetime' ? `${imports.module(module)}.${name}` : imports.from(module, name),
        options,
      };
    if (module || format === 'hostname') model.unchecked.add(`format: ${format}`);
    if (typeof format === 'string') options.push(['json_schema_extra=', literal({ format })]);
    return { code: 'str', options };
  }

  function annotationOf(type: Type): Annotation {
    const bare = (code: Code): Annotation => ({ code, options: [] });
    switch (type.kind) {
      case 'never':
        model.unchecked.add('false');
        return bare(typing('Any'));
      case 'any':
        return bare(typing('Any'));
      case 'string':
        return stringOf(type.keywords);
      case 'number':
      case 'integer': {
        const bounds = boundsOf(type.keywords);
        const isUsable = ([, value]: [string, Json]): boolean =>
          type.kind === 'number' || Number.isInteger(numberOf(value));
        if (!bounds.every(isUsable)) model.unchecked.add('a fraction as an integer’s bound');
        const options = new Map(bounds.filter(isUsable).map(([name, value]) => [name, literal(value)]));
        return { code: PLAIN[type.kind], options: [...options].map(([name, value]) => [BOUNDS[name], '=', value]) };
      }
      case 'literal':
        return bare(
          list(
            `${typing('Literal')}[`,
            type.values.map((value) => literal(value)),
            ']',
          ),
        );
      case 'array':
        if (type.keywords.uniqueItems) model.unchecked.add('uniqueItems');
        return {
          code: ['list[', inline(type.items), ']'],
          options: sizes(type.keywords.minItems, type.keywords.maxItems),
        };
      case 'tuple':
        if (type.rest.kind === 'never' && type.least === type.positions.length && type.least > 0)
          return bare(list('tuple[', type.positions.map(inline), ']'));
        model.unchecked.add('prefixItems');
        return bare(`list[${typing('Any')}]`);
      case 'object':
        return bare(isMap(type) ? ['dict[str, ', inline(type.rest), ']'] : classOf(type, newName(type.hint)));
      case 'union':
        if (type.members.every(({ kind }) => kind === 'null')) return bare('None');
        return bare(joined(type.members.map(inline), ' | '));
      case 'reference':
        if (type.isAhead) imports.from('__future__', 'annotations');
        looksAhead ||= type.isAhead;
        return bare(type.name);
      default:
        return bare(PLAIN[type.kind]);
    }
  }

  const isMap = ({ fields, rest }: TypeOf<'object'>): boolean => fields.length === 0 && rest.kind !== 'never';

  /** A class has its description as its docstring. */
  function described(type: Type): Annotation {
    const { code, options } = annotationOf(type);
    const isTold = type.description && (type.kind !== 'object' || isMap(type));
    return { code, options: isTold ? [...options, ['description=', text(type.description ?? '')]] : options };
  }

  const annotated = ({ code, options }: Annotation): Code =>
    options.length === 0 ? code : list(`${typing('Annotated')}[`, [code, call(pydantic('Field'), ...options)], ']');
  const inline = (type: Type): Code => annotated(described(type));

  function fieldOf({ name, type, required }: Field, attribute: string): string {
    const { code, options } = described(type);
    if (attribute !== name) options.unshift(`alias=${quote(name)}`);
    const initial = required ? undefined : literal(type.default ?? null);
    hasBareOptional ||= initial === 'None' && !takesNull(type);
    const value =
      options.length > 0 ? call(pydantic('Field'), ...(initial ? [['default=', initial]] : []), ...options) : initial;
    return print([attribute, ': ', code, value ? [' = ', value] : ''], '    ');
  }

  function classOf({ fields, rest, description }: TypeOf<'object'>, name: string): string {
    const isOwnName = ({ name }: Field): boolean => attributeName(name) === name;
    const unique = namer(fields.filter(isOwnName).map((field) => field.name));
    const members = fields.map((each) => fieldOf(each, isOwnName(each) ? each.name : unique(attributeName(each.name))));
    if (rest.kind !== 'never' && rest.kind !== 'any')
      members.push(print(['__pydantic_extra__: dict[str, ', inline(rest), ']'], '    '));
    const config = `    model_config = ${pydantic('ConfigDict')}(extra="${rest.kind === 'never' ? 'forbid' : 'allow'}")`;
    const body = paragraphs([description && docstring(description), config, lines(...members)]);
    return declare(name, 'BaseModel', body);
  }

  function declare(name: string, base: string, body: string): string {
    blocks.push(`class ${name}(${pydantic(base)}):\n${body}`);
    if (looksAhead || unfinished.length > 0) unfinished.push(name);
    return name;
  }

  for (const definition of model.definitions) {
    const { name, type } = definition;
    looksAhead = false;
    if (type.kind === 'object' && !isMap(type)) classOf(type, name);
    else {
      const code = inline(type);
      // An alias is evaluated at once, so it cannot name what is defined further down.
      const isAlias = !looksAhead && !definition.isRecursive && definition !== model.definitions.at(-1);
      if (isAlias) blocks.push(print([name, ' = ', code]));
      else declare(name, 'RootModel', print(['root: ', code], '    '));
    }
  }
  const rebuilds = lines(...unfinished.slice(0, -1).map((name) => `${name}.model_rebuild()`));
  const remark = hasBareOptional && '# A default of None lets a field be absent. Only its type can let it be null.';
  return lines(remark, paragraphs([...blocks, rebuilds], GAP));
}
