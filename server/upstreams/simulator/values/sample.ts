import { FOLD_HINT } from '../../../../core/adapt/fit/regroup.ts';
import { stringify } from '../../../../core/json/stringify.ts';
import { asArray, asObject, asString, type Json } from '../../../../core/json/value.ts';
import { RECURSION_HINT } from '../../../../core/schema/rewrites.ts';
import { createValidityTest } from '../../../../core/schema/validate/validate.ts';
import { type Filler, type Sample, sampleArray, sampleFold, sampleObject } from './containers.ts';
import { MAX_CHARACTERS, MAX_DEPTH, MAX_VALUES, SampleTooLarge } from './limits.ts';
import { sampleNumber } from './numbers.ts';
import { declaredKeys, type Parts, SampleReader, typesOf, valuesOf } from './parts.ts';
import { Random } from './random.ts';
import { sampleString } from './strings.ts';
import { kindsShownBy, type Topic, terms, wordsOf } from './topic.ts';

export { SampleTooLarge };

type Place = Omit<Topic, 'prose' | 'random'> & { ancestors: Json[]; depth: number };
/** `attempt` counts earlier failures at this place; a `frugal` value holds only what it must. */
type Mode = { attempt: number; frugal: boolean };

/** Past this many values, only what the schema demands is added. */
const COMFORTABLE_VALUES = 300;
const ATTEMPTS = 8;
/** The values that failed attempts may use up in all. */
const MAX_WASTE = 10_000;
/** The server waits for a sample, so patterns that backtrack are soon given up. */
const PATTERN_PATIENCE = 8;
const SAME_SUBJECT = /^(name|contact|address|detail|info|profile|value)$/;
const SMALL_OBJECT: Json = { type: 'object', properties: { status: {}, note: {} } };

const isFold = (parts: Parts): boolean => parts.some(({ description }) => asString(description)?.includes(FOLD_HINT));

class Sampler {
  private readonly random: Random;
  private readonly reader: SampleReader;
  private readonly isValid: (value: unknown, schema: Json) => boolean;
  /** Schemas that defeated every attempt once, and so get just one from then on. */
  private readonly hopeless = new Set<Json | undefined>();
  private subjects: number;
  private values = 0;
  private characters = 0;
  private waste = 0;

  constructor(
    private readonly root: Json,
    seed: number,
  ) {
    this.random = new Random(seed);
    this.reader = new SampleReader(root);
    this.isValid = createValidityTest(root, { patience: PATTERN_PATIENCE });
    this.subjects = this.random.between(0, 9999);
  }

  run(): Json {
    if (this.reader.smallest(this.root) > MAX_VALUES) throw new SampleTooLarge();
    return this.sample([this.root], {
      name: [],
      context: [],
      subject: this.subjects,
      serial: 0,
      ancestors: [],
      depth: 0,
    }).value;
  }

  private sample(schemas: Json[], place: Place): Sample {
    const { values, characters } = this;
    for (let attempt = 0; ; attempt++) {
      const frugal = this.isFrugal(schemas, place);
      const written = this.reader.gather(
        schemas,
        (branches) => this.choose(branches, attempt, frugal),
        attempt % 2 === 1,
      );
      const parts = written.map((part) => this.reader.effective(part));
      const fits = (value: Json): boolean => written.every((part) => this.isValid(value, part));
      if (++this.values > MAX_VALUES || place.depth > MAX_DEPTH) throw new SampleTooLarge();
      const inner = { ...place, subject: place.subject + attempt, ancestors: [...place.ancestors, ...schemas] };
      const value = this.build(parts, inner, { attempt, frugal }, fits);
      if (typeof value === 'string') this.characters += value.length;
      if (this.characters > 4 * MAX_CHARACTERS) throw new SampleTooLarge();
      // The end of an unrolled recursion says too little to sample well, so it is left out wherever it may be.
      if (parts.some(({ description }) => asString(description)?.includes(RECURSION_HINT)))
        return { value, valid: false };
      const valid = fits(value);
      if (valid) return { value, valid };
      if (attempt + 1 >= ATTEMPTS) this.hopeless.add(schemas[0]);
      if (this.hopeless.has(schemas[0]) || this.waste > MAX_WASTE) return { value, valid };
      this.waste += this.values - values + ((this.characters - characters) >> 6);
      Object.assign(this, { values, characters });
    }
  }

  private isFrugal(schemas: Json[], { ancestors, depth }: Place): boolean {
    const recurs = schemas.some((schema) => typeof schema === 'object' && ancestors.includes(schema));
    return recurs || this.values > COMFORTABLE_VALUES || depth > 16;
  }

  private choose(branches: Json[], attempt: number, frugal: boolean): Json | undefined {
    const sizes = branches.map((branch) => this.reader.smallest(branch));
    const least = Math.min(...sizes);
    const limit = frugal && attempt === 0 ? least : least + COMFORTABLE_VALUES;
    const affordable = branches.filter((_, index) => (sizes[index] as number) <= limit);
    const filled = affordable.filter((branch) => asObject(branch).type !== 'null' && asObject(branch).const !== null);
    const preferred = filled.length > 0 && attempt < ATTEMPTS / 2 ? filled : affordable;
    return preferred.length > 0 ? this.random.rotate(preferred, branches) : undefined;
  }

  private build(parts: Parts, place: Place, mode: Mode, fits: (value: Json) => boolean): Json {
    const { random } = this;
    const [constant] = valuesOf(parts, 'const');
    if (constant !== undefined) return constant;
    const members = asArray(valuesOf(parts, 'enum')[0]);
    for (const _ of members) {
      const member = random.rotate(members);
      if (member !== null && fits(member)) return member;
    }
    if (members.length > 0) return members.includes(null) ? null : (members[0] as Json);

    const notes = [...valuesOf(parts, 'title'), ...valuesOf(parts, 'description')];
    const prose = notes.flatMap((note) => wordsOf(asString(note)?.replace(/^Must also satisfy: .*/m, '') ?? ''));
    const topic: Topic = { ...place, prose, random };
    const types = [...typesOf(parts), ...(valuesOf(parts, 'nullable').includes(true) ? ['null'] : [])];
    // Of several types a scalar is the smallest, and may be the only way out of a recursion.
    const scalar =
      mode.frugal && mode.attempt === 0 ? types.find((type) => type !== 'object' && type !== 'array') : undefined;
    const type = scalar ?? types[mode.attempt < 2 ? 0 : mode.attempt % types.length];
    if (type === 'null') return null;
    if (type === 'boolean') return mode.attempt > 0 ? mode.attempt % 2 === 0 : random.between(0, 3) > 0;
    if (type === 'integer' || type === 'number') return sampleNumber(parts, type === 'integer', topic, fits);
    if (type === 'array')
      return (isFold(parts) ? sampleFold : sampleArray)(parts, this.filler(parts, place, prose, mode));
    if (type === 'object') return sampleObject(parts, this.filler(parts, place, prose, mode));
    if (!valuesOf(parts, 'contentMediaType').includes('application/json')) return sampleString(parts, topic, fits);
    const [content = SMALL_OBJECT] = valuesOf(parts, 'contentSchema');
    return stringify(this.sample([content], { ...place, depth: place.depth + 1 }).value);
  }

  private filler(parts: Parts, place: Place, prose: string[], { attempt, frugal }: Mode): Filler {
    const depth = place.depth + 1;
    const own = [...terms(place.name, true), ...prose.slice(0, 6), ...kindsShownBy(declaredKeys(parts))];
    const context = [...own, ...place.context].slice(0, 24);
    // A long first field should not cost the sample its other top-level fields.
    const room = COMFORTABLE_VALUES * (place.depth === 0 ? 10 : 1);
    const isPart = place.depth === 0 || SAME_SUBJECT.test(place.name.at(-1) ?? '');
    let subject = isPart ? place.subject : undefined;
    return {
      random: this.random,
      attempt,
      hasRoomFor: (schemas) =>
        !frugal && this.values < room && schemas.every((schema) => this.reader.smallest(schema) < COMFORTABLE_VALUES),
      member: (schemas, key) => {
        subject ??= ++this.subjects;
        return this.sample(schemas, { ...place, name: wordsOf(key), context, subject, depth });
      },
      key: (schemas) => this.sample(schemas, { ...place, name: ['key'], context, subject: ++this.subjects, depth }),
      item: (schemas, serial) => {
        const name = place.name.length > 0 ? place.name : prose.slice(0, 6);
        return this.sample(schemas, {
          ...place,
          name,
          context: [...prose.slice(0, 6), ...place.context].slice(0, 24),
          subject: ++this.subjects,
          serial: serial || place.serial,
          depth,
        });
      },
    };
  }
}

/**
 * A believable value for a schema, the same for the same seed. It is valid for what Claude's subset accepts, and a
 * best effort beyond that. Throws `SampleTooLarge` when no value of a modest size can fit.
 */
export function sampleValue(root: Json, seed: number): Json {
  try {
    return new Sampler(root, seed).run();
  } catch (thrown) {
    throw thrown instanceof RangeError ? new SampleTooLarge() : thrown;
  }
}
