import { assistant, object, testRule, user } from '../testing.ts';
import { cacheControl } from './cache-control.ts';

const short = { type: 'ephemeral' };
const long = { type: 'ephemeral', ttl: '1h' };
const text = (cache_control, words = 'Text') => ({ type: 'text', text: words, cache_control });
const tool = (cache_control, more) => ({ name: 'find', input_schema: object({}), cache_control, ...more });
const four = [short, short, short, short].map((marker) => text(marker));

testRule(cacheControl, {
  valid: [
    { body: { system: [...four, text(null)] } },
    { body: { messages: [user([text(short)])], system: [text(long)], tools: [tool(long)] } },
    { body: { cache_control: short, system: [text(long)] } },
    { body: { cache_control: long, messages: [user([text(long)])] } },
    { body: { messages: [user([{ type: 'tool_result', cache_control: short, content: [text(long)] }])] } },
    { body: { tools: [tool(undefined, { defer_loading: true })] } },
  ],
  invalid: [
    { body: { system: four, tools: [tool(short)] }, pointer: '/system/3/cache_control' },
    { body: { system: four, cache_control: short }, pointer: '/cache_control', fixed: { system: four } },
    { body: { messages: [user(four)], cache_control: short }, severity: 'warning' },
    { body: { system: [text(long)], tools: [tool(short)] }, pointer: '/system/0/cache_control' },
    { body: { cache_control: long, system: [text(short)] }, pointer: '/cache_control' },
    { body: { cache_control: short, messages: [user([text(long)])] }, pointer: '/cache_control' },
    { body: { tools: [tool(short, { defer_loading: true })] }, pointer: '/tools/0/cache_control' },
    { body: { messages: [user('Hi'), assistant([{ type: 'thinking', cache_control: short }]), user('More')] } },
    { body: { messages: [user([text(short, ''), text()])] } },
    { body: { system: [text({ type: 'ephemeral', ttl: '24h' })] }, severity: 'warning' },
  ],
});
