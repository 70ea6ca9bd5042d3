import { asString, type Json } from '../../json/value.ts';
import { walk } from '../../schema/walk.ts';
import { lines, paragraphs } from '../layout.ts';
import type { PipPackage } from '../packages.ts';
import { GAP, type Imports } from './syntax.ts';

const PACKAGES = new Map<string | undefined, PipPackage>([
  ['date-time', 'rfc3339-validator'],
  ['time', 'rfc3339-validator'],
  ['duration', 'isoduration'],
  ['hostname', 'fqdn'],
  ['idn-hostname', 'idna'],
  ['uri', 'rfc3986-validator'],
  ['uri-reference', 'rfc3986-validator'],
  ['iri', 'rfc3987-syntax'],
  ['iri-reference', 'rfc3987-syntax'],
  ['uri-template', 'uri-template'],
  ['json-pointer', 'jsonpointer'],
  ['relative-json-pointer', 'jsonpointer'],
]);

/** The packages that `jsonschema` needs for the formats in these schemas. Without one, it lets any value pass. */
export function formatPackages(schemas: Json[]): PipPackage[] {
  const sites = schemas.flatMap((schema) => walk(schema));
  return [...new Set(sites.flatMap(({ schema }) => PACKAGES.get(asString(schema.format)) ?? []))].sort();
}

const MULTIPLE_OF = `def multiple_of(validator, step, value, schema):
    # jsonschema divides floats, by which 19.99 is no multiple of 0.01.
    if validator.is_type(value, "number") and Fraction(str(value)) % Fraction(str(step)):
        yield jsonschema.ValidationError(f"{value} is not a multiple of {step}")`;

const WITH_MULTIPLE_OF = `    dialect = jsonschema.validators.extend(dialect, {"multipleOf": multiple_of})
    # A reference to a root with "$schema" would switch back to the stock validator.
    schema = {key: value for key, value in schema.items() if key != "$schema"}`;

/** `validator_for`, which gives the function that checks a value against one of these schemas. */
export function validatorSource(schemas: Json[], imports: Imports): string {
  imports.module('jsonschema');
  for (const name of formatPackages(schemas))
    imports.module(name.replace('-', '_'), 'noqa: F401 (jsonschema checks formats with it)');
  const hasMultiple = schemas.some((each) => walk(each).some(({ schema }) => schema.multipleOf !== undefined));
  if (hasMultiple) imports.from('fractions', 'Fraction');
  const source = lines(
    'def validator_for(schema):',
    '    dialect = jsonschema.validators.validator_for(schema)',
    '    dialect.check_schema(schema, format_checker=jsonschema.FormatChecker(["regex"]))',
    hasMultiple && WITH_MULTIPLE_OF,
    // A plain `FormatChecker()` would hold `time` to draft 3, which has no offset.
    '    formats = jsonschema.Draft202012Validator.FORMAT_CHECKER',
    '    validator = dialect(schema, format_checker=formats)\n',
    '    def checked(value):\n        validator.validate(value)\n        return value\n',
    '    return checked',
  );
  return paragraphs([hasMultiple && MULTIPLE_OF, source], GAP);
}
