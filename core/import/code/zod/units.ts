import { findAll, type Node, type Source } from '../syntax.ts';
import { calleeOf } from './candidates.ts';
import { type Declaration, isZod, resolved } from './declarations.ts';
import type { Absent, Unit } from './in-sandbox.ts';
import { stripTypes } from './sandbox.ts';

/** Functions of other packages that only wrap or convert the schema they are given. */
const PASSES_ON = /^(?:zodToJsonSchema|zodSchema|jsonSchema)$/;
const WRAPS = /^(?:optional|nullable|nullish|array|describe|meta|default|readonly)$/;
const HOLDS = /^(?:object|strictObject|looseObject|extend|safeExtend|array|optional|nullable|union|tuple|record|or)$/;

/** Whether a name is used whole as a schema, so that "any value" can stand in and the rest still be read. */
function standsForSchema(source: Source, name: Node): boolean {
  if (name.parent?.name === 'MemberExpression') return WRAPS.test(calleeOf(source, name.parent.parent));
  if (name.prevSibling?.name === 'Spread' || (name.nextSibling?.name === ']' && name.parent?.name === 'Property'))
    return false;
  let holder = name.parent;
  if (holder?.name === 'Property') holder = holder.parent?.parent ?? null;
  else if (holder?.name === 'ArrayExpression') holder = holder.parent;
  else if (!/^(?:array|optional|nullable|record|or)$/.test(calleeOf(source, holder?.parent))) return false;
  return holder?.name === 'ArgList' && HOLDS.test(calleeOf(source, holder.parent));
}

export function describeAbsence(name: string, declaration: Declaration | undefined): string {
  if (declaration?.origin) return `${name} is imported from "${declaration.origin.module}"`;
  return declaration ? `${name} has a value only when the program runs` : `${name} is not declared in this source`;
}

/** Whether a call sets a default that a function computes anew for each value, such as the time. */
export function isComputedDefault(source: Source, call: Node): boolean {
  const given = call.getChild('ArgList')?.firstChild?.nextSibling;
  return /^(?:default|prefault|catch)$/.test(calleeOf(source, call)) && /Function/.test(given?.name ?? '');
}

/** Callbacks never shape a schema, so they are blanked: what they need from elsewhere cannot then stop the rest. */
function withoutCallbacks(source: Source, { code = '', value, node }: Declaration): string {
  let blanked = code;
  for (const call of findAll(value ?? node, 'CallExpression')) {
    const name = calleeOf(source, call);
    const isCallback = /^(?:refine|superRefine|transform)$/.test(name) || isComputedDefault(source, call);
    if (!isCallback) continue;
    const written = `.${name}${source.of(call.getChild('ArgList'))}`;
    blanked = blanked.replace(written, () => `.${name}(() => globalThis.computed${written.replace(/[^\n]/g, '')})`);
  }
  return blanked;
}

/** Each declaration as a function of the names around it, which the sandbox supplies on demand. */
export function toUnits(runnable: Declaration[]): Unit[] {
  const indexes = new Map(runnable.map((declaration, index) => [declaration, index]));
  return runnable.map((declaration) => {
    const { home, node, bindings, code = '' } = declaration;
    const { source } = home;
    const names = new Map<string, Unit['names'][number][1]>();
    function bind(name: string, target: Declaration | undefined, mention: Node, isSchema: boolean): void {
      const earlier = names.get(name) as Absent | undefined;
      if (target && isZod(target)) names.set(name, { zod: target.origin?.member ?? '*' });
      else if (target?.code) names.set(name, indexes.get(target) ?? -1);
      else if (PASSES_ON.test(name) && mention.parent?.name === 'CallExpression') names.set(name, { passesOn: true });
      else if (!earlier || (earlier.standsForSchema && !isSchema)) {
        const message = describeAbsence(bindings && target ? target.name : name, target);
        names.set(name, { file: home.path, line: source.lineOf(mention), message, standsForSchema: isSchema });
      }
    }
    for (const [name, target] of bindings ?? []) bind(name, resolved(target), target.node, false);
    for (const mention of home.mentions(declaration)) {
      const name = source.of(mention);
      bind(name, home.find(name, node.parent ?? source.root), mention, standsForSchema(source, mention));
    }
    return { name: declaration.name, code: bindings ? code : withoutCallbacks(source, declaration), names: [...names] };
  });
}

export function compile({ name, code }: Unit, index: number): string {
  return `compiled[${index}] = function (scope) { with (scope) return (() => { ${stripTypes(code)}\n; return ${name} })() }, ''`;
}
