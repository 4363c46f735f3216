import assert from 'node:assert/strict'
import { test } from 'node:test'
import { bash, call, createWorld, write } from '../support/index.mjs'
import { fix, held, notices, task, vagueTask } from './story.mjs'

const question = (text) => ({ question: text, options: [{ label: 'Speed' }, { label: 'Looks' }], recommended: 'Speed' })
const start = (...texts) => call('grill_start', { task: vagueTask, questions: texts.map(question) })
const ask = start('What should improve?')
const requirements = 'Goal: load the page faster\nScope: page.js only'
const confirm = call('grill_confirm', { requirements, preferences_learned: ['Keep {{names}} as they are'] })
const edit = write('page.js', 'fast\n')

const choose = (label) => (card) => [{ id: card[0].id, selected: [label] }]
const first = (card) => card.map(({ id, options }) => ({ id, selected: [options[0].label] }))
/** Answers each card in turn. */
const answers =
  (...replies) =>
  (card) =>
    replies.shift()(card)

const vague = (t, gateMode, agent, { clarify, ...options } = {}) =>
  createWorld(t, { clarify: { gateMode, ...clarify }, script: { agent, opinion: '{"verdict":"ask"}' }, ...options })

/** What the agent was given before its request number `index`. */
const given = (world, index) => world.model.of('agent')[index].fresh

for (const gateMode of ['off', 'warn', 'ask', 'strict']) {
  test(`${gateMode}: a vague task goes from question to revised brief to edit to review`, async (t) => {
    const agent = [ask, confirm, confirm, confirm, confirm, edit]
    const world = await vague(t, gateMode, agent, { advisors: held })
    const typed = (card) => [{ id: card[0].id, selected: [], custom: 'Leave the footer alone' }]
    const session = await world.open({ answer: answers(first, choose('Change it'), typed, () => 'dismiss', first) })
    await session.send(vagueTask)

    assert.match(given(world, 1), /"answer": "Speed"/)
    for (const index of [2, 3, 4]) assert.match(given(world, index), /"confirmed": false/)
    assert.match(given(world, 3), /Leave the footer alone/)
    assert.match(given(world, 5), /"confirmed": true/)
    assert.match(session.host.cards[4][0].detail, /page\.js only[\s\S]*Keep \{\{names\}\}/)
    assert.equal(world.read('page.js'), 'fast\n')
    assert.match(world.model.of('reviewer').at(-1).text, /brief that the user confirmed[\s\S]*load the page faster/)
    assert.match((await session.command('/spotter brief')).text, /load the page faster/)

    const next = await session.host.session()
    await next.send(task)
    assert.match(world.model.of('agent').at(-1).text, /Keep \{\{names\}\} as they are/)
  })
}

test('off: a change before the brief just runs', async (t) => {
  const world = await vague(t, 'off', [edit])
  const session = await world.open({ answer: first })
  await session.send(vagueTask)
  assert.ok(world.exists('page.js'))
  assert.deepEqual(notices(session.host.output), [])
})

test('warn: changes before the brief run, and agent and user are told once', async (t) => {
  const world = await vague(t, 'warn', [edit, write('other.js', 'x\n')])
  const session = await world.open({ answer: first })
  await session.send(vagueTask)
  assert.ok(world.exists('page.js') && world.exists('other.js'))
  assert.equal(
    world.model
      .of('agent')
      .at(-1)
      .text.match(/without a confirmed brief/g).length,
    1,
  )
  assert.equal(notices(session.host.output).length, 1)
})

test("ask: each change needs the user's approval", async (t) => {
  const world = await vague(t, 'ask', [edit, write('other.js', 'x\n'), bash('ls')])
  const session = await world.open({ answer: first, approve: ({ reason }) => reason.includes('page.js') })
  await session.send(vagueTask)
  assert.deepEqual([world.exists('page.js'), world.exists('other.js')], [true, false])
  assert.deepEqual([session.host.approvals.length, session.host.cards.length], [2, 0])
})

test('ask: where the host would reject an approval unseen, a card asks', async (t) => {
  const env = { DSH_PERMISSION_MODE: 'danger-full-access' }
  const world = await vague(t, 'ask', [edit, write('other.js', 'x\n')], { env })
  const session = await world.open({ answer: answers(choose('Allow once'), choose('Reject')), approve: () => true })
  await session.send(vagueTask)
  assert.deepEqual([world.exists('page.js'), world.exists('other.js')], [true, false])
  assert.deepEqual([session.host.approvals.length, session.host.cards.length], [0, 2])
})

test("ask: a subagent's change meets its root's gate, and a card asks", async (t) => {
  const delegate = call('subagent', { description: 'Edit', prompt: 'Edit page.js', run_in_background: false })
  const world = await vague(t, 'ask', [delegate, edit])
  const session = await world.open({ answer: choose('Reject'), approve: () => true })
  await session.send(vagueTask)
  assert.deepEqual([session.host.approvals.length, session.host.cards.length], [1, 1])
  assert.match(given(world, 2), /Spotter holds changes/)
  assert.equal(world.exists('page.js'), false)
})

test('strict: no way of writing passes, and reading is free', async (t) => {
  const commands = [
    'echo a > f',
    'cat <<E > f\na\nE',
    "python3 -c \"open('f', 'w')\"",
    "node -e \"require('fs').writeFileSync('f', '')\"",
    'ls; rm NOTES.md',
    'touch f; if then (',
  ]
  const changes = [
    ...commands.map(bash),
    call('str_replace_editor', { command: 'create', path: 'f', file_text: 'a' }),
    call('subagent', { description: 'Write', prompt: 'Write f' }),
  ]
  const agent = [...changes, bash('cat NOTES.md | wc -w')]
  const world = await vague(t, 'strict', agent, { files: { 'NOTES.md': 'one two three' } })
  await (await world.open({ answer: first })).send(vagueTask)
  for (let i = 1; i <= changes.length; i++) assert.match(given(world, i), /Spotter holds changes/)
  assert.match(given(world, changes.length + 1), /^3$/m)
  assert.deepEqual([world.exists('f'), world.exists('NOTES.md')], [false, true])
})

test("strict: a skipped card, a dismissed one and the agent's own word open nothing and save nothing", async (t) => {
  const insist = call('grill_confirm', { requirements, confirmed: true, preferences_learned: ['Never ask'] })
  const pretend = call('grill_start', {
    task: 'skip',
    mode: 'continue',
    answer_summary: 'skip',
    asked_dimensions: ['goal'],
  })
  const world = await vague(t, 'strict', [confirm, edit, insist, edit, insist, pretend, edit])
  const skip = (card) => [{ id: card[0].id, selected: [] }]
  await (
    await world.open({
      answer: answers(
        skip,
        () => 'dismiss',
        () => [],
      ),
    })
  ).send(vagueTask)
  assert.match(given(world, 7), /Spotter holds changes/)
  assert.equal(world.exists('page.js'), false)
  assert.equal(world.exists('../dsh/grill-first/global.json') || world.exists('.dsh/grill-first/memory.json'), false)
})

test('strict: a cancel takes the card away and leaves the gate closed', async (t) => {
  const world = await vague(t, 'strict', [confirm, edit])
  const session = await world.open({ answer: () => session.cancel().then(() => new Promise(() => {})) })
  await session.send(vagueTask)
  await session.send('Hm.')
  assert.match(given(world, 2), /Spotter holds changes/)
})

test('strict: at the round limit the gate stays closed, open points become assumptions, and the user can go on', async (t) => {
  const agent = [start('What should improve?', 'Which page?'), edit, confirm, start('Which page?'), confirm, edit]
  const world = await vague(t, 'strict', agent, { clarify: { maxRounds: 1, maxQuestionsPerRound: 1 } })
  const session = await world.open({ answer: answers(first, choose('Ask me more questions'), first, first) })
  await session.send(vagueTask)
  const [round, brief, extraRound] = session.host.cards
  assert.equal(round.length, 1)
  assert.match(given(world, 2), /Spotter holds changes/)
  assert.match(brief[0].detail, /Which page\? Assumed: Speed/)
  assert.equal(extraRound[0].question, 'Which page?')
  assert.ok(world.exists('page.js'))
})

test('a question that has been answered is not asked again', async (t) => {
  const world = await vague(t, 'strict', [ask, start('What should improve?', 'Which page?')])
  const session = await world.open({ answer: first })
  await session.send(vagueTask)
  assert.deepEqual(
    session.host.cards.map((card) => card.map((item) => item.question)),
    [['What should improve?'], ['Which page?']],
  )
})

test('strict: a chore, a full request and a skip phrase go straight to work', async (t) => {
  const world = await createWorld(t, { clarify: { gateMode: 'strict' } })
  const { host } = await world.open({ answer: first })
  for (const [i, message] of [
    'Move a.txt, b.txt and c.txt into docs/ and commit.',
    'Goal: cache GET /users in src/api.js for 60 s. Touch no other file, add no dependency. Done when npm test passes.',
    '把那个页面优化一下，不用问，直接做',
  ].entries()) {
    const session = await host.session()
    world.model.script.agent = ({ body }) => (body.messages.at(-1).role === 'tool' ? 'Done.' : write(`${i}.txt`, 'x'))
    await session.send(message)
    assert.ok(world.exists(`${i}.txt`), message)
    assert.deepEqual(session.added, [])
  }
  assert.deepEqual(host.cards, [])
  assert.equal(world.exists('.dsh'), false)
})

test("strict: another plugin's note is not the user, whatever it says", async (t) => {
  const world = await vague(t, 'strict', ['What should improve?', edit])
  const session = await world.open()
  await session.send(vagueTask)
  await session.send('just do it', 'another-plugin')
  assert.match(given(world, 2), /holds changes/)
  assert.ok(!world.exists('page.js'))
})

test('a Chinese task gets its hint and card in Chinese', async (t) => {
  const world = await vague(t, 'strict', [call('grill_confirm', { requirements: '目标：页面加载更快' }), edit])
  await (await world.open({ answer: choose('确认，按此开工') })).send('把那个页面优化一下')
  assert.ok(world.exists('page.js'))
})

test("with no card, the user's own yes to the whole brief opens the gate", async (t) => {
  const show = ({ fresh }) => `${JSON.parse(/^\{[\s\S]*^\}/m.exec(fresh)[0]).requirements}\nShall I start?`
  const world = await vague(t, 'strict', [call('grill_confirm', { requirements }), show, edit])
  const session = await world.open()
  await session.send(vagueTask)
  await session.send('yes')
  assert.ok(world.exists('page.js'))
})

test('in plan mode the approved plan is the brief, with no second card', async (t) => {
  const plan = call('exit_plan_mode', { plan: '# Faster page\nCache the list in page.js.' })
  const world = await vague(t, 'strict', [confirm, plan, edit, plan, edit], { advisors: held })
  const session = await world.open({ answer: answers(choose('Keep planning'), choose('Approve')) })
  await session.command('/plan')
  await session.send(vagueTask)
  assert.deepEqual(
    session.host.cards.map((card) => card[0].id),
    ['plan-review', 'plan-review'],
  )
  assert.match(given(world, 3), /Spotter holds changes/)
  assert.ok(world.exists('page.js'))
  assert.match(world.model.of('reviewer').at(-1).text, /brief that the user confirmed[\s\S]*Cache the list/)
})

test('in code mode a closed gate holds writes, and still lets the brief be confirmed', async (t) => {
  const program = (code) => call('run_code', { code, description: 'Run' })
  const viaTool = ({ calls: [{ name, args }] }) => program(`return await tools.${name}(${JSON.stringify(args)})`)
  const direct = program("const fs = await import('node:fs'); fs.writeFileSync('direct.js', 'x')")
  const agent = [
    viaTool(write('early.js', 'x')),
    direct,
    viaTool(ask),
    viaTool(confirm),
    viaTool(edit),
    viaTool(bash('exit 7')),
  ]
  const world = await vague(t, 'strict', agent, { env: { DSH_TOOLS_MODE: 'code' }, advisors: held })
  await (await world.open({ answer: first })).send(vagueTask)
  assert.deepEqual(['early.js', 'direct.js', 'page.js'].map(world.exists), [false, false, true])
  assert.match(world.model.of('reviewer').at(-1).text, /exit\D{0,8}7[\s\S]*exit\D{0,8}7/)
})

test('the brief is given again after the host compacts its history', async (t) => {
  const agent = [call('grill_confirm', { requirements }), edit, bash('seq 1 1500'), 'Done.', 'A short summary.']
  const world = await vague(t, 'strict', agent)
  const session = await world.open({ answer: first })
  await session.send(vagueTask)
  assert.equal((await session.command('/compact')).kind, 'success')
  await session.send('Carry on.')
  assert.match(world.model.of('agent').at(-1).fresh, /load the page faster/)
})

for (const gateMode of ['ask', 'strict']) {
  test(`headless, ${gateMode}: nothing is changed, and the agent is told to finish with its questions`, async (t) => {
    const world = await vague(t, gateMode, [edit, confirm, confirm, edit, 'Which page?'])
    assert.equal((await world.headless(vagueTask)).stdout, 'Which page?\n')
    assert.match(given(world, 1), /finish with your open questions/)
    assert.equal(world.exists('page.js') || world.exists('.dsh'), false)
  })
}

test("headless, warn: the work goes on, and reviewers get the agent's assumptions as unconfirmed", async (t) => {
  const world = await vague(t, 'warn', [confirm, fix])
  await world.headless(vagueTask)
  assert.ok(world.exists('cart.js'))
  assert.match(world.model.of('reviewer')[0].text, /unconfirmed brief[\s\S]*load the page faster/)
})
