import { expect, test } from 'vitest';
import { FORMAT_CHECKS } from './formats.ts';

test.each([
  ['date', ['2024-02-29', '2000-02-29'], ['2023-02-29', '1900-02-29', '2024-13-01', '2024-1-1', '']],
  ['time', ['09:30:00Z', '09:30:00.5+05:30', '15:59:60-08:00'], ['09:30:00', '24:00:00Z', '22:59:60Z']],
  ['date-time', ['2024-01-01t09:30:00z'], ['2024-01-01 09:30:00Z', '2024-01-01T09:30:00', '2024-01-01']],
  ['duration', ['P1Y2M3DT4H5M6S', 'PT5M', 'P2W'], ['P', 'PT', 'P1DT', 'P1H', 'P1Y2W', 'P2D1Y']],
  ['email', ['a.b+c@example.com', '"a b"@example.com', 'a@[192.0.2.1]'], ['a', '@b.c', 'a..b@c.d', 'a@b_c.d']],
  ['idn-email', ['émile@exämple.com'], ['émile']],
  ['hostname', ['example.com', 'localhost'], ['', '-a.com', 'a..b', 'a_b', `${'a'.repeat(64)}.com`]],
  ['ipv4', ['192.0.2.1'], ['256.0.0.1', '1.2.3', '01.2.3.4', '1.2.3.4.5']],
  ['ipv6', ['::', '2001:db8::1', '::ffff:192.0.2.1', '1:2:3:4:5:6:7:8'], [':::', '1::2::3', '1:2', '192.0.2.1']],
  ['uri', ['https://u@example.com:80/a?b#c', 'urn:a:b', 'http://[::1]/'], ['/a', 'a b:c', 'http://a/%zz', 'a:b#c#d']],
  ['uri-reference', ['', '../a', '#b', '//example.com'], ['://', 'a\\b']],
  ['iri', ['https://exämple.com/ü'], ['ü']],
  ['uri-template', ['/a/{b}{?c,d*}'], ['/a/{b', '{}']],
  ['uuid', ['123e4567-e89b-12d3-A456-426614174000'], ['123e4567e89b12d3a456426614174000']],
  ['json-pointer', ['', '/a~0b/'], ['a', '/~2']],
  ['relative-json-pointer', ['0', '1/a', '2#'], ['', '/a', '01']],
  ['regex', ['^a+$'], ['(']],
])('%s', (name, valid, invalid) => {
  expect([...valid, ...invalid].filter(FORMAT_CHECKS.get(name).test)).toEqual(valid);
});

test('every format gets through a megabyte that nearly fits', () => {
  const texts = ['P1', 'a:a', 'a://a', '{a'].map((start) => `${start.padEnd(2 ** 20, start.at(-1))} \\`);
  const accepting = [...FORMAT_CHECKS].filter(([, format]) => texts.some(format.test));
  expect(accepting).toEqual([]);
});
