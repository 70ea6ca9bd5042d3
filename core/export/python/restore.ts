import type { Plan } from '../../adapt/plan.ts';
import { call, paragraphs, quote } from '../layout.ts';
import { type RestoreSyntax, restorersOf } from '../restorers.ts';
import { GAP, literal, print } from './syntax.ts';

const BASE = `class RestoreError(ValueError):
    """The schema was reshaped to fit the API, and this reply cannot be turned back."""


def require(condition, path, reason):
    if not condition:
        raise RestoreError(f"Cannot restore {path}: {reason}")


def keep(value, path):
    return value`;

const HELPERS: RestoreSyntax['helpers'] = {
  box: `def unbox(box, path, inner):
    """Restores a list that stands for one value or none."""
    is_box = isinstance(box, list) and len(box) <= 1
    require(is_box, path, "expected a list of at most one item")
    return inner(box[0], path) if box else None`,
  kind: `def kind_of(value):
    kinds = {dict: "object", list: "array", str: "string", bool: "boolean"}
    return "null" if value is None else kinds.get(type(value), "number")


def fits(value, signature):
    if "allowed" not in signature or not isinstance(value, dict):
        return signature["type"] in ("any", kind_of(value))
    required, allowed = set(signature.get("required", [])), set(signature["allowed"])
    return required <= value.keys() <= allowed and all(
        any(tag == value[key] and kind_of(tag) == kind_of(value[key]) for tag in tags)
        for key, tags in signature.get("tags", [])
    )`,
  text: `def from_json_text():
    def convert(value, path):
        def unique(pairs):
            require(len(dict(pairs)) == len(pairs), path, "a key is given twice")
            return dict(pairs)

        def refuse(what):
            raise RestoreError(f"Cannot restore {path}: not JSON ({what})")

        require(isinstance(value, str), path, "expected JSON in a string")
        try:
            return json.loads(value, object_pairs_hook=unique, parse_constant=refuse)
        except json.JSONDecodeError as error:
            refuse(error)

    return convert`,
  array: `def each_item(inner):
    def convert(value, path):
        require(isinstance(value, list), path, "expected a list")
        return [inner(item, f"{path}[{index}]") for index, item in enumerate(value)]

    return convert`,
  object: `def field(key, name=None, boxed=False, null_if_absent=False, inner=keep):
    """A boxed field is written as a list, which is empty when the field is absent."""
    return key, (key if name is None else name, boxed, null_if_absent, inner)


def with_fields(*fields):
    plans = dict(fields)

    def convert(value, path):
        require(isinstance(value, dict), path, "expected an object")
        restored = {}
        for key, written in value.items():
            name, boxed, null_if_absent, inner = plans.get(key, field(key)[1])
            if null_if_absent and written is None:
                continue
            at = f"{path}.{name}"
            require(name not in restored, at, "it is given twice")
            if not boxed:
                restored[name] = inner(written, at)
            elif written != []:
                restored[name] = unbox(written, at, inner)
        return restored

    return convert`,
  nullable: `def from_nullable_list(inner=keep):
    return lambda value, path: unbox(value, path, inner)`,
  wrapped: `def unwrap(key, inner=keep):
    def convert(value, path):
        is_wrapper = isinstance(value, dict) and value.keys() == {key}
        require(is_wrapper, path, f"expected an object with only {key!r}")
        return inner(value[key], path)

    return convert`,
  union: `def by_branch(*branches):
    def convert(value, path):
        fitting = (inner for signature, inner in branches if fits(value, signature))
        return next(fitting, keep)(value, path)

    return convert`,
  slots: `def from_slots(*slots):
    """A union is written as a list for each branch, of which one has an item."""

    def convert(value, path):
        require(isinstance(value, dict), path, "expected an object")
        boxes = [(value.get(key), inner) for key, inner in slots]
        filled = [(box, inner) for box, inner in boxes if isinstance(box, list) and box]
        require(len(filled) == 1, path, "exactly one of the lists must have an item")
        box, inner = filled[0]
        return unbox(box, path, inner)

    return convert`,
  map: `def from_entries(inner=keep):
    def convert(value, path):
        entries = inner(value, path)
        require(isinstance(entries, list), path, "expected a list of entries")
        restored = {}
        for entry in entries:
            is_entry = isinstance(entry, dict) and entry.keys() == {"key", "value"}
            key = entry["key"] if is_entry else None
            require(isinstance(key, str), path, "expected a key and a value")
            require(key not in restored, path, f"the key {key!r} is given twice")
            restored[key] = entry["value"]
        return restored

    return convert`,
  tuple: `def from_positions(keys, inner=keep):
    def convert(value, path):
        value = inner(value, path)
        require(isinstance(value, dict), path, "expected an object")
        rest, present = value.get("rest", []), value.keys() - {"rest"}
        require(isinstance(rest, list), path, "expected a list in 'rest'")
        given = keys if rest else keys[: len(present)]
        require(present == set(given), path, "a position of the tuple is skipped")
        return [value[key] for key in given] + rest

    return convert`,
  spread: `def with_further_keys(key, listed, inner=keep):
    """The map under key joins the listed properties."""

    def convert(value, path):
        value = inner(value, path)
        require(isinstance(value, dict), path, "expected an object")
        further = value.get(key, {})
        require(isinstance(further, dict), path, f"expected an object in {key!r}")
        repeated = [name for name in listed if name in further]
        require(not repeated, path, f"{repeated} cannot be among the further keys")
        return {name: held for name, held in value.items() if name != key} | further

    return convert`,
};

const SYNTAX: RestoreSyntax = {
  helpers: HELPERS,
  literal,
  call: (name, items) => call(name, ...items),
  field: (key, options) => call('field', quote(key), ...options.map(([name, value]) => [name, '=', value])),
};

/** A function for each plan, under the name given with it. The source expects `json` to be imported. */
export function restoreSource(plans: [name: string, plan: Plan][]): string {
  if (plans.length === 0) return '';
  const { helpers, parts, roots } = restorersOf(
    plans.map(([, plan]) => plan),
    SYNTAX,
  );
  const functions = plans.map(
    ([name], index) =>
      `def ${name}(value):\n${print(['convert = ', roots[index] ?? ''], '    ')}\n    return convert(value, "$")`,
  );
  const shared = parts.map((part, index) => print([`part${index + 1} = `, part])).join('\n');
  return paragraphs([BASE, ...helpers, shared, ...functions], GAP);
}
