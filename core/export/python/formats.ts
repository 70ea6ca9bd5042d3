import { asString, type Json } from '../../json/value.ts';
import { walk } from '../../schema/walk.ts';
import type { PipPackage } from '../packages.ts';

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
